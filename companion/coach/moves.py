"""Between the coach's moves, which know no zeros or lower columns, and real turns on a real sheet."""

from companion.coach.board import board_for
from companion.coach.columns import column_state
from companion.rules.columns import choose_column, home_for_zero
from companion.rules.game import Game
from companion.rules.placements import points
from companion.rules.referee import Played, play
from companion.rules.rows import UPPER
from companion.rules.sheet import Sheet
from companion.rules.turn import Action, Spot, Turn


def _alike(sheet: Sheet, column: int) -> list[int]:
    state = column_state(sheet, column)
    return [each for each in sheet.shape.columns if column_state(sheet, each) == state]


def play_move(game: Game, so_far: Turn, move: int) -> Played:
    """End the turn with that move, through the referee."""
    sheet, extra = game.player.sheet, game.phase == "extra"
    board = board_for(game.rules)
    if board.move_row[move] == board.no_row:
        ending = Turn(so_far.events, Action.MISS) if extra else Turn(so_far.events, Action.ZERO, home_for_zero(sheet))
        return play(game, ending)
    row = game.shape.rows[board.move_row[move]]
    value = points(game, so_far.dice or (), row)
    columns = _alike(sheet, int(board.move_column[move]) + 1) if row.face else game.shape.columns
    open_columns = [column for column in columns if sheet.at(row, column) is None]
    usable = open_columns or [column for column in columns if sheet.at(row, column) == 0]
    column = choose_column(sheet, row, value, usable).column if len(usable) > 1 else usable[0]
    zero_to = None if open_columns or extra else home_for_zero(sheet.write(row, column, value))
    return play(game, Turn(so_far.events, Action.SCORE, Spot(row, column), zero_to=zero_to))


def move_of(played: Played, as_weighed: bool = True) -> int:
    """The move that a real turn amounts to. Of alike columns, only the first is weighed."""
    spot, board = played.turn.spot, board_for(played.before.rules)
    if spot is None or not played.score:
        return len(board.move_row) - 1
    if not spot.row.face:
        return len(UPPER) * board.columns + played.before.shape.places[spot.row.key] - len(UPPER)
    column = _alike(played.before.player.sheet, spot.column)[0] if as_weighed else spot.column
    return played.before.shape.places[spot.row.key] * board.columns + column - 1
