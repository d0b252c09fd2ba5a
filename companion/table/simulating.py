"""Having the coach play alone, and keeping its games. This loads numpy."""

from collections.abc import Iterator
from pathlib import Path

from companion.coach.simulate import Simulated, simulate
from companion.files.writing import SaveError, save
from companion.record import folder
from companion.record.writer import new_record
from companion.rules.game import Game
from companion.rules.house import HouseRules


def _prepare(out: Path, seed: int, force: bool) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(out, error) from None
    if not force and any(out.glob(f"seed-{seed}-game-*")):
        raise SaveError(
            f"{out} already holds games of seed {seed}. Add --force to replace them, or choose another folder."
        )


def simulated_games(
    games: int, seed: int, rules: HouseRules, early_restarts: bool, out: Path | None, force: bool
) -> Iterator[Game]:
    """Give each game as it ends. With `out`, each is also saved in that folder."""
    if out:
        _prepare(out, seed, force)
    return _played(simulate(games, seed, rules, early_restarts), seed, out)


def _played(results: Iterator[Simulated], seed: int, out: Path | None) -> Iterator[Game]:
    for number, (game, lines) in enumerate(results, 1):
        if out:
            record = new_record(Game.new(game.names, game.rules), lines)
            save(out / f"seed-{seed}-game-{number:05}{folder.SUFFIX}", record.encode("utf-8"))
        yield game
