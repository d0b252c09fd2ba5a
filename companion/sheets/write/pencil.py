"""What a printed sheet puts in ink, and what it leaves to the pencil because play can still change it."""

from typing import NamedTuple

from companion.rules.columns import closing_hands, out_of_reach
from companion.rules.game import ROLLS, Game, Player
from companion.rules.lines import Line
from companion.rules.owing import rolls_shown
from companion.rules.rows import UPPER
from companion.rules.sheet import TARGET, Sheet
from companion.rules.standing import outcome
from companion.rules.words import listed, of_a_face, signed, spelt


class Entry(NamedTuple):
    text: str
    is_settled: bool


def is_final(game: Game, player: Player) -> bool:
    """Whether nothing on the player's sheet can change any more."""
    return game.is_over or (player.sheet.is_full and not player.extra_rounds_left)


def entries(line: Line, sheet: Sheet, final: bool) -> list[Entry]:
    """What each cell of the line says. A zero can move (R5), so neither it nor a sum that holds it is settled."""
    if line.shows == "grand":
        return [Entry(str(sheet.total) if sheet.filled else "", final)]
    lower = sheet.shape.lower
    sections = {"heading": (), "lower": lower, "column": sheet.shape.rows}
    rows = (line.row,) if line.row else sections.get(line.shows, UPPER)
    found = []
    for column, value in enumerate(line.values(sheet), 1):
        is_settled = final or all(sheet.at(row, column) for row in rows)
        text = str(value) if value or (line.row and value == 0) else ""
        if line.shows == "surplus" and value:
            text = signed(value)
        elif line.shows == "perfect":
            text = line.label if value else "" if is_settled else _need(sheet, column)
        found.append(Entry(text, is_settled))
    return found


def _need(sheet: Sheet, column: int) -> str:
    """What a column that has been started still needs, in two short lines at most."""
    rows, gap = sheet.upper_rows_holding(column, None), TARGET - sheet.upper(column)
    if len(rows) == len(UPPER):
        return ""
    if gap < 0:
        return f"past {TARGET}"
    if column in out_of_reach(sheet):
        return f"{gap} short"
    if len(rows) == 1 and (way := closing_hands(sheet, column)):
        return f"needs\n{of_a_face(way[0][1], rows[0].face)}"
    return f"needs {gap}" if gap else f"on {TARGET}"


def settled_rounds(player: Player, final: bool) -> int:
    """The extra rounds that the player can no longer lose. A Perfect that holds a zero may yet be spoilt."""
    sheet = player.sheet
    if final or sheet.is_full:
        return player.extra_rounds
    safe = [column for column in sheet.shape.columns if not sheet.upper_rows_holding(column, 0)]
    return sheet.shape.rounds_for(sum(map(sheet.is_perfect, safe)))


def status(game: Game, player: Player) -> str:
    """How the game stood when the page was printed, or who won; nothing before the first turn."""
    left = [f"{player.name} has left the table."] if player.has_left else []
    if game.is_over:
        return " ".join([f"{outcome(game, game.winners)}.", *left])
    if not any(each.sheet.filled for each in game.players):
        return " ".join(left)
    due = game.player
    when = f"round {game.round} of {game.shape.cells}" if game.round else f"extra round {due.played + 1}"
    return " ".join([f"Printed in {when}, at {due.name}'s turn.", *_debts(game), *left])


def _debts(game: Game) -> list[str]:
    owed = {player.name: ROLLS - rolls_shown(game, player) for player in game.seated}
    if owing := [f"{name} owes {spelt(rolls, 'roll')}" for name, rolls in owed.items() if rolls]:
        return [f"{listed(owing)}."]
    return ["No rolls are owed."] if game.rules.max_borrowed and game.rules.remind_owed else []
