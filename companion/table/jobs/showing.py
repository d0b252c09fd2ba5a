"""Looking at the game in hand. Nothing is changed."""

from companion.record.game_json import game_state
from companion.record.reader import BadLineError
from companion.rules.words import listed
from companion.table.blocks import Sheets
from companion.table.replies import Report
from companion.table.table import Table


def show(table: Table) -> Report:
    """Give the sheets. After a record's bad line, programs get the game as it stood before that line."""
    try:
        game = table.game
    except BadLineError as error:
        return Report("", [], game_state(error.game, [error.problem]), failure=error)
    return Report(listed(game.names), [Sheets(game)], game_state(game))
