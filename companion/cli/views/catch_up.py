"""What a catch-up will change, and the rows that it asks about."""

from collections.abc import Sequence
from itertools import groupby

from companion.cli.output import say
from companion.cli.views import messages
from companion.rules.game import ROLLS, Game
from companion.rules.paper import Pencilled
from companion.rules.rows import Row
from companion.rules.sheet import Value
from companion.rules.words import count
from companion.table import summary
from companion.table.catch_up import Dispute, Outlook


def row_lines(game: Game, name: str, row: Row, cells: Sequence[Value]) -> list[str]:
    """A row as it stands, under the column numbers."""
    width = max(len(each.label) for each in game.shape.rows)
    values = ("\u00b7" if value is None else value for value in cells)
    return [
        f"{name[:width]:<{width}}" + "".join(f"{column:>4}" for column in game.shape.columns),
        f"{row.label:<{width}}" + "".join(f"{value:>4}" for value in values),
    ]


def dispute_line(dispute: Dispute) -> str:
    cell, origin = dispute
    paper = "no score" if cell.new is None else cell.new
    line = f"{cell.name}'s {cell.spot.label}: the paper has {paper}, and the screen has {cell.old}, {origin}."
    return line + (" That zero has not moved to another cell." if cell.old == 0 else "")


def say_outlook(before: Game, outlook: Outlook) -> None:
    """Show each player's new cells by row, and where the game will then stand."""
    for old, new in zip(before.players, outlook.game.players, strict=True):
        if new == old:
            continue
        facts = [messages.more_turns(new.turns - old.turns)]
        facts += [count(new.played, "extra round") + " played"] if new.played != old.played else []
        facts += [messages.owes(new)] if new.rolls < ROLLS and not outlook.game.is_over else []
        say(f"{old.name}: {', '.join(facts)}. The total goes from {old.sheet.total} to {new.sheet.total}.")
        own = (cell for cell in outlook.paper.cells if cell.name == old.name)
        rows = groupby(own, lambda cell: cell.spot.row)
        say(*(f"  {row.label}: {', '.join(map(_cell, cells))}" for row, cells in rows))
    say(f"Then: {summary.whose_turn(outlook.game)}")


def _cell(cell: Pencilled) -> str:
    was = "" if cell.old is None else f" (was {cell.old})"
    return f"{'no score' if cell.new is None else cell.new} in col {cell.spot.column}{was}"
