"""Taking things back and putting them right."""

from collections.abc import Callable
from typing import Annotated

import typer

from companion.cli import questions, telling
from companion.cli.options import GameOption, YesOption
from companion.cli.output import say
from companion.cli.table import OutOfDateError, Table
from companion.record import corrections
from companion.record.corrections import Change, Correction
from companion.record.journal import Step
from companion.record.reader import BadLineError, Record
from companion.record.typed import quoting
from companion.record.writer import appended
from companion.rules.errors import IllegalError
from companion.rules.names import name_key
from companion.rules.words import count

Steps = Annotated[int, typer.Argument(min=1, help="How many steps.")]
Cell = Annotated[list[str], typer.Argument(metavar="ROW [COLUMN]")]


def undo(context: typer.Context, steps: Steps = 1, game: GameOption = None) -> None:
    """Take back the latest turn, veto or correction.

    Example: companion undo
    """
    table = Table.of(context, game)
    before = _step(table, "undo", steps, lambda record: record.journal.done)
    table.report(f"Took back {_named(before.journal.done[-steps:], before)}. To have it back, type redo.")


def redo(context: typer.Context, steps: Steps = 1, game: GameOption = None) -> None:
    """Put back what undo took.

    Example: companion redo
    """
    table = Table.of(context, game)
    _step(table, "redo", steps, lambda record: record.journal.undone)
    table.report(f"Put back {_named(table.record.journal.done[-steps:], table.record)}.")


def _step(table: Table, word: str, steps: int, available: Callable[[Record], list[Step]]) -> Record:
    def rewrite(record: Record) -> str:
        if (most := len(available(record))) < steps:
            raise IllegalError(
                f"You can {word} only {count(most, 'step')}." if most else f"There is nothing to {word}."
            )
        return appended(record, [word] * steps)

    try:
        return table.change(rewrite)
    except BadLineError as error:
        raise IllegalError(
            f"Can't {word} that under the present house rules: {error.problem.message}", error.rule
        ) from None


def _named(steps: list[Step], record: Record) -> str:
    if len(steps) > 1:
        return count(len(steps), "step")
    return "a correction" if steps[0].is_correction else telling.possessive(record.played[-1])


def move(context: typer.Context, words: Cell, game: GameOption = None) -> None:
    """Put the latest turn's dice somewhere else (R1).

    Example: companion move 3k
    """
    with quoting(" ".join(["move", *words])):
        _amend(Table.of(context, game), lambda record: corrections.move(record, " ".join(words)))


def caught(context: typer.Context, words: Cell, game: GameOption = None) -> None:
    """Turn the latest turn into a forfeit, with its zero in that row (R7).

    Example: companion caught y
    """
    with quoting(" ".join(["caught", *words])):
        _amend(Table.of(context, game), lambda record: corrections.caught(record, " ".join(words)))


def borrowed(context: typer.Context, game: GameOption = None) -> None:
    """Add a forgotten borrowed roll to the latest turn (R7).

    Example: companion borrowed
    """
    _amend(Table.of(context, game), corrections.borrowed)


def _amend(table: Table, correct: Callable[[Record], Correction]) -> None:
    before = table.change(lambda record: appended(record, correct(record).lines))
    _, old, new = correct(before).changes[0]
    table.report(telling.confirmation(new), telling.put_back(old, new) + telling.news(new))


def fix(
    context: typer.Context,
    words: Annotated[
        list[str], typer.Argument(metavar="NAME ROW COLUMN WORDS...", help="The cell, then the right turn.")
    ],
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Retype the earlier turn that last wrote a cell. Later turns keep their cells.

    Example: companion fix Ann fh 1 66644 3k
    """
    table = Table.of(context, game)
    with quoting(" ".join(["fix", *words])):
        _propose(table, corrections.fix(table.record, *_name_and_rest(table, words)), yes)


def insert(
    context: typer.Context,
    round_number: Annotated[int, typer.Argument(metavar="ROUND", min=1)],
    words: Annotated[list[str], typer.Argument(metavar="NAME WORDS...", help="Whose turn it was, then the turn.")],
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Add a turn that nobody typed, and hand each later entry to the right player.

    Example: companion insert 1 Ben 12345 ls
    """
    table = Table.of(context, game)
    with quoting(" ".join(["insert", str(round_number), *words])):
        _propose(table, corrections.insert(table.record, round_number, *_name_and_rest(table, words)), yes)


def _name_and_rest(table: Table, words: list[str]) -> tuple[str, str]:
    """A name of several words needs no quotes."""
    names = [name_key(name) for name in table.record.game.names]
    sizes = (size for size in range(len(words), 0, -1) if name_key(" ".join(words[:size]).rstrip(":")) in names)
    size = next(sizes, 1)
    return " ".join(words[:size]).rstrip(":"), " ".join(words[size:])


def _propose(table: Table, correction: Correction, yes: bool) -> None:
    shown = table.record
    say(*map(_describe, correction.changes))
    say(f"Totals: {telling.standings(shown.game)} become {telling.standings(correction.game)}.")
    if not yes and table.mode != "pipe" and questions.has_terminal() and not questions.confirm("Make this change?"):
        say("Nothing was changed.")
        return

    def rewrite(record: Record) -> str:
        if record.text != shown.text:
            raise OutOfDateError(record.game)
        return appended(record, correction.lines)

    table.catch_up()
    table.change(rewrite)
    first, *later = correction.changes
    moved = [f"{count(len(later), 'later turn')} changed hands or cells."] if later else []
    table.report(telling.confirmation(first.new), [*moved, "To take this back, type undo."])


def _describe(change: Change) -> str:
    _, old, new = change
    when = f"Round {new.before.round}" if new.before.round else "Extra round"
    if old is None:
        return f"{when}: {telling.possessive(new)} is added."
    if old.turn.name == new.turn.name:
        rolls = ""
        if old.turn.borrowed != new.turn.borrowed:
            rolls = f" It borrows {count(new.turn.borrowed, 'roll')}, not {old.turn.borrowed}."
        was, now = telling.possessive(old), telling.written(new, in_full=False)
        return f"{when}: {was} becomes {now}.{rolls}"
    moved = f", as {new.turn.ending}" if old.turn.ending != new.turn.ending else ""
    return f"{when}: {telling.possessive(old)} goes to {new.turn.name}{moved}."
