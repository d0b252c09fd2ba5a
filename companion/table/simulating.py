"""Having the coach play alone, and keeping its games. This loads numpy."""

from collections.abc import Iterator
from math import hypot
from pathlib import Path
from typing import NamedTuple

from companion.coach.greedy import greedy_totals
from companion.coach.practice import Progress
from companion.coach.simulate import Simulated, simulate
from companion.coach.tally import Tally
from companion.files.writing import SaveError, make_folder, save
from companion.record.home import SUFFIX
from companion.record.writer import new_record
from companion.rules.errors import Remedy
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.table.coaching import prepare_coach

_GREEDY_GAMES = 200


class Comparison(NamedTuple):
    """What some house rules do to the game."""

    with_them: Tally
    without: Tally
    #: The totals, under those rules, of a player who takes the most points each turn.
    greedy: list[int]

    @classmethod
    def of(cls, with_them: Tally, without: Tally, seed: int, early_restarts: bool) -> "Comparison":
        games = min(with_them.games, _GREEDY_GAMES)
        return cls(with_them, without, greedy_totals(games, seed, with_them.rules, early_restarts).tolist())

    @property
    def error(self) -> float:
        """The standard error of the change in the mean total."""
        return hypot(self.with_them.totals()["se"], self.without.totals()["se"])

    @property
    def new_rows(self) -> list[Row]:
        """The rows that the rules add or redefine."""
        return [hand.row for hand in self.with_them.rules.shape.hands if hand not in self.without.rules.shape.hands]


def yardstick(rules: HouseRules, usual: HouseRules) -> HouseRules:
    """Give the rules to compare with: the usual ones at the same length, unless the length is all that differs."""
    as_long = usual.updated([("columns", rules.columns)])
    return usual if as_long == rules else as_long


def _make_room(out: Path, seed: int, force: bool) -> None:
    make_folder(out)
    if not force and any(out.glob(f"seed-{seed}-game-*")):
        raise SaveError(
            f"{out} already holds games of seed {seed}.",
            remedy=Remedy("Add {} to replace them, or choose another folder.", "force"),
        )


def simulated_games(
    games: int, seed: int, rules: HouseRules, early_restarts: bool, out: Path | None, force: bool, tell: Progress
) -> Iterator[Game]:
    """Give each game as it ends. With `out`, each is also saved in that folder."""
    if out:
        _make_room(out, seed, force)
    prepare_coach(rules, tell)
    return _played(simulate(games, seed, rules, early_restarts), seed, out)


def _played(results: Iterator[Simulated], seed: int, out: Path | None) -> Iterator[Game]:
    for number, (game, lines) in enumerate(results, 1):
        if out:
            record = new_record(Game.new(game.names, game.rules), lines)
            save(out / f"seed-{seed}-game-{number:05}{SUFFIX}", record.encode("utf-8"))
        yield game
