"""The coach's commands. numpy is imported only once one of them runs."""

from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import (
    ForceOption,
    GameOption,
    JsonOption,
    PaperOption,
    PaperSize,
    RuleOption,
    output_path,
    rule_settings,
)
from companion.cli.output import console, print_json, say, warn
from companion.cli.table import Table
from companion.files.writing import SaveError, save
from companion.record import folder
from companion.record.notation import read_turn
from companion.record.typed import quoting
from companion.record.writer import new_record
from companion.rules.game import Game
from companion.rules.words import count


def hint(
    context: typer.Context,
    rolls: Annotated[list[str] | None, typer.Argument(metavar="[ROLLS]...", help="The turn so far.")] = None,
    rolls_left: Annotated[int | None, typer.Option(metavar="N", help="By default, it follows from the rolls.")] = None,
    json: JsonOption = False,
    game: GameOption = None,
) -> None:
    """Ask what to hold and where to write it. With no dice, ask what the sheet needs.

    Example: companion hint 66421 66+522
    """
    from companion.cli.advising import say_hint
    from companion.cli.entry import joined

    table = Table.of(context, game)
    table.check_up_to_date()
    line = " ".join(rolls or ())
    with quoting(f"hint {line}"):
        say_hint(table.record.game, joined(table.pieces, read_turn(line)).turn, rolls_left, json)


def review(
    context: typer.Context,
    pdf: Annotated[Path | None, typer.Option(metavar="OUT", help="Also write the review as a PDF.")] = None,
    paper: PaperOption = PaperSize.LETTER,
    force: ForceOption = False,
    json: JsonOption = False,
    game: GameOption = None,
) -> None:
    """Go over the game: what luck gave, and what the choices cost.

    Example: companion review --pdf review.pdf
    """
    from companion.cli.reviewing import review_pdf, say_review
    from companion.coach.review import review as go_over

    record = Table.of(context, game).record
    path = output_path(pdf, force) if pdf else None
    verdicts = go_over(record.played[record.since_veto :])
    if path:
        save(path, review_pdf(record.game, verdicts, paper.value))
    say_review(record.game, verdicts, json)
    if path:
        say(f"Wrote {path.resolve()}", stderr=json)


def simulate(
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(min=0, metavar="S", help="The same seed gives the same games.")] = 1,
    rule: RuleOption = None,
    early_restarts: Annotated[
        bool, typer.Option("--early-restarts", help="Read R3 loosely: any roll with no hand may restart the turn.")
    ] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each game here as a record.")] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Have the coach play alone with fair dice, to see what a house rule does.

    Example: companion simulate --games 20 --seed 1 --rule split-score=40
    """
    from rich.progress import track

    from companion.coach import simulate as coach
    from companion.coach.advice import caveats

    rules = folder.default_rules().updated(rule_settings(rule))
    if out:
        _prepare(out, seed, force)
    tally, screen = coach.Tally(), console(stderr=True)
    results = coach.simulate(games, seed, rules, early_restarts)
    for game, lines in track(results, "Playing", games, console=screen, transient=True, disable=not screen.is_terminal):
        tally.add(game)
        if out:
            record = new_record(Game.new(game.names, rules), lines)
            save(out / f"seed-{seed}-game-{tally.games:05}{folder.SUFFIX}", record.encode("utf-8"))
        if not screen.is_terminal and tally.games % max(games // 10, 100) == 0:
            warn(f"Played {tally.games} of {games}")
    if json:
        figures = {key: round(figure, 2) for key, figure in (tally.totals() | tally.per_game()).items()}
        print_json({"games": games, "seed": seed, **figures, "rules": rules.settings(), "notes": caveats(rules)})
    else:
        totals = "mean {mean:.1f}, standard error {se:.1f}, standard deviation {sd:.1f}".format(**tally.totals())
        usual = ", ".join(f"{mean:.1f} {key.replace('_', ' ')}" for key, mean in tally.per_game().items())
        say(f"{count(games, 'game')}: {totals}.", f"In an average game: {usual}.", *caveats(rules))


def _prepare(out: Path, seed: int, force: bool) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(out, error) from None
    if not force and any(out.glob(f"seed-{seed}-game-*")):
        raise SaveError(
            f"{out} already holds games of seed {seed}. Add --force to replace them, or choose another folder."
        )
