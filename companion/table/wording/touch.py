"""What the page asks and answers while a turn is played on the sheet."""

from companion.rules.game import Game, Player
from companion.rules.placements import Placement
from companion.rules.referee import Played
from companion.rules.rows import Row
from companion.rules.turn import Action, Spot
from companion.rules.words import signed
from companion.table.wording.turns import offer_effects

HOW_TO_BEGIN = "Roll, and then tap your five dice."
HOW_TO_WRITE = "Tap a lit row for its marked column, or any lit cell."


def where_zero_goes(game: Game, action: Action) -> str:
    name = game.player.name
    return f"{name} forfeits. Where does the zero go?" if action is Action.FORFEIT else f"Where does {name}'s zero go?"


def where_zero_moves(spot: Spot) -> str:
    return f"{spot.label} held a zero. Where does the zero go?"


def where_turn_moves(latest: Played) -> str:
    return f"Move {latest.player.name}'s turn: where does it go instead?"


def other_sheet(tapped: str, lit: str) -> str:
    return f"That is {tapped}'s sheet. The lit cells are on {lit}'s."


def not_lit(game: Game, spot: Spot) -> str:
    held = game.player.sheet.at(*spot) if spot.column else None
    reason = f"{spot.label} can't take it" if held is None else f"{spot.label} holds {held or 'a zero'}"
    return f"{reason}. Tap a lit cell."


def not_a_cell(player: Player, row: Row, is_to_play: bool) -> str:
    if is_to_play:
        return f"{player.name}'s {row.label} row has no cell for this turn."
    return "To put a cell right, tap the cell itself."


def choice(game: Game, offer: Placement) -> str:
    """Say all that a lit cell would do."""
    return ", ".join(filter(None, [f"{offer.score} in {offer.spot.label}", offer_effects(game, offer)]))


def is_perfect(game: Game, offer: Placement) -> bool:
    """Whether a cell would close its column on exactly 63."""
    row, column = offer.spot
    return bool(row.face) and game.player.sheet.write(row, column, offer.score).is_perfect(column)


def surplus_change(game: Game, offer: Placement) -> str:
    """Say in a few characters what an upper cell would do to its column's surplus."""
    (row, column), sheet = offer.spot, game.player.sheet
    if not row.face:
        return ""
    old, new = signed(sheet.surplus(column)), signed(sheet.write(row, column, offer.score).surplus(column))
    return f"stays {old}" if old == new else f"{old} to {new}"
