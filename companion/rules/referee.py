"""The one referee: a game and a turn give a new game, or a refusal."""

from typing import NamedTuple

from companion.rules.columns import choose_column
from companion.rules.dice import DICE, Dice, five_alike, spell
from companion.rules.errors import AmbiguousError, IllegalError, OutOfTurnError, Remedy, Ruling, ZeroMustMoveError
from companion.rules.game import ROLLS, Game, Player
from companion.rules.hands import FULL_HOUSE, SPLIT_STRAIGHT, YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.placements import points
from companion.rules.rolling import follow, mcguffin_error
from companion.rules.rows import Row
from companion.rules.rulings import house_rule_error
from companion.rules.scoring import fixed_score, score, why_impossible
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Action, Spot, Turn
from companion.rules.words import a_or_an, listed, of_a_face


class Played(NamedTuple):
    """An accepted turn, with its player and columns filled in."""

    before: Game
    turn: Turn
    after: Game
    score: int = 0
    #: Why we picked that upper column, if the player left it to us.
    why: str = ""

    @property
    def player(self) -> Player:
        """Whoever took the turn, as they stand after it."""
        return self.after.players[self.before.seat]

    @property
    def round(self) -> int:
        """The turn's round. Extra rounds count on from the last cell."""
        return self.before.player.turns + 1

    @property
    def sheet(self) -> Sheet:
        return self.player.sheet

    @property
    def is_joker(self) -> bool:
        """Whether the dice scored only by R8."""
        dice, spot = self.turn.dice, self.turn.spot
        return bool(dice and spot and self.score and not score(dice, spot.row, self.before.rules))

    @property
    def is_mega_yahtzee(self) -> bool:
        """Whether the turn shows five alike after every Yahtzee cell was scored: the thirteenth, of twelve (R8)."""
        turn = self.turn
        if turn.dice:
            is_five_alike = five_alike(turn.dice) and turn.action is not Action.FORFEIT
        else:
            is_five_alike = bool(turn.spot and turn.spot.row.face and self.score == DICE * turn.spot.row.face)
        return is_five_alike and self.before.player.sheet.has_every_yahtzee


def play(game: Game, turn: Turn, choose: bool = True) -> Played:
    """Judge a turn. Without `choose`, as in a record, it must name its upper columns itself."""
    if turn.action is Action.VETO:
        return _veto(game, turn)
    check_player(game, turn)
    follow(game, turn)
    _check_action(game, turn)
    player = game.player
    if turn.spot is None:
        return Played(game, turn._replace(name=player.name), _advance(game, turn, player.sheet))

    value = _value(game, turn, turn.spot.row)
    spot, why = _cell(game, turn, turn.spot, value, choose)
    sheet = player.sheet.write(spot.row, spot.column, value)
    zero_to = turn.zero_to
    if zero_to:
        zero_to, _ = _locate(sheet, zero_to, 0, None, choose)
        if (held := sheet.at(*zero_to)) is not None:
            raise IllegalError(f"A zero moves to an open cell, and {zero_to.label} holds {held}.", "R5")
        sheet = sheet.write(zero_to.row, zero_to.column, 0)

    # A score that follows from the dice or the row is left out, so a new house rule rescores it.
    implied = not value or turn.dice or fixed_score(spot.row, game.rules)
    action = Action.ZERO if turn.score == 0 else turn.action
    settled = Turn(turn.events, action, spot, None if implied else value, zero_to, player.name)
    return Played(game, settled, _advance(game, turn, sheet), value, why)


def check_player(game: Game, turn: Turn) -> None:
    """Refuse a turn, whole or in part, that is not this player's to take."""
    if game.is_over:
        raise IllegalError("The game is over.", remedy=Remedy("To change it, use undo or fix."))
    due = game.player.name
    if turn.name and turn.name != due and game.seat_of(turn.name) != game.seat:
        if game.named(turn.name).has_left:
            raise OutOfTurnError(f"{turn.name} has left the table.", Ruling("R1"), Remedy("To come back, use seat."))
        raise OutOfTurnError(
            f"It is {due}'s turn, not {turn.name}'s. If {due}'s was forgotten, enter it first.",
            "R1",
            Remedy("For an earlier one, use insert."),
        )


def _check_action(game: Game, turn: Turn) -> None:
    if turn.action is None:
        raise AmbiguousError("That turn has no row. Add one, as in 66644 fh.")
    if game.phase != "extra":
        if turn.action is Action.MISS:
            raise IllegalError("Only an extra round can miss. Score the dice, or type zero ROW.", "R4")
    elif turn.action is Action.FORFEIT:
        raise house_rule_error("An extra round has no forfeit: it replaces a zero or writes nothing. Type miss.", "R4")
    elif turn.action is Action.ZERO or turn.score == 0:
        raise IllegalError("An extra round replaces a zero or writes nothing. Type miss.", "R4")
    elif turn.zero_to:
        raise IllegalError("In an extra round the zero vanishes, so don't say where it goes.", "R4")


def _value(game: Game, turn: Turn, row: Row) -> int:
    if turn.action is not Action.SCORE or turn.score == 0:
        return 0
    dice = turn.dice
    if dice is None:
        value = turn.score or fixed_score(row, game.rules)
        if value is None:
            raise IllegalError(f"{row.label} needs the dice, or the score as in {row.short} =SCORE.")
        if reason := why_impossible(value, row, game.rules):
            raise IllegalError(reason)
        return value
    value = points(game, dice, row)
    if not value and not row.face:
        raise _not_that_hand(game, dice, row)
    if turn.score not in (None, value):
        reason = f"{spell(dice)} scores {value} in {row.label}, not {turn.score}"
        if row.face:
            have = of_a_face(dice.count(row.face), row.face)
            raise IllegalError(f"{reason}: it has {have}, and all dice count.", "R9")
        raise IllegalError(f"{reason}.")
    return value


def _not_that_hand(game: Game, dice: Dice, row: Row) -> IllegalError:
    reason = f"{spell(dice)} is not {a_or_an(row.label)}: that takes {game.shape.hand(row).takes}."
    if row == SPLIT_STRAIGHT and score(dice, row, game.rules._replace(split_shapes="any")):
        remedy = Remedy("To change it, type: rules set split-shapes any")
        return IllegalError(f"{reason} That is a house rule.", remedy=remedy)
    if not five_alike(dice) or not game.shape.has(YAHTZEE):
        return IllegalError(reason)
    if game.player.sheet.has_every_yahtzee:
        return house_rule_error(f"{reason} There is no joker in this game.", "R8", "joker", "yes")
    if game.rules.joker:
        reason += " Five alike is a joker once every Yahtzee cell is scored."
    if row == FULL_HOUSE:
        until = "Until then it" if game.rules.joker else "Five alike"
        return house_rule_error(f"{reason} {until} is no Full House.", "R8", "yahtzee-full-house", "yes")
    return IllegalError(reason, "R8" if game.rules.joker else None)


def _cell(game: Game, turn: Turn, spot: Spot, value: int, choose: bool) -> tuple[Spot, str]:
    sheet = game.player.sheet
    extra = game.phase == "extra"
    replaces = extra or turn.zero_to is not None
    rule = "R4" if extra else "R5"
    if replaces and not value:
        raise IllegalError(f"Only dice that score in {spot.row.label} can take a zero's cell there.", rule)
    if not spot.column:
        cells = sheet.row(spot.row)
        if replaces and 0 not in cells:
            raise IllegalError(f"{spot.row.label} has no zero to replace.", rule)
        if value and not replaces and None not in cells and 0 in cells:
            raise _zero_must_move(f"Only a zero is left in {spot.row.label}")
    spot, why = _locate(sheet, spot, value, 0 if replaces else None, choose)
    held = sheet.at(*spot)
    if replaces and held != 0:
        state = "is open" if held is None else f"holds {held}"
        raise IllegalError(f"{spot.label} {state}, so it has no zero to replace.", rule)
    if not replaces and held is not None:
        if value and not held:
            raise _zero_must_move(f"{spot.label} holds a zero")
        others = sheet.columns_holding(spot.row, None)
        rest = f"Open in that row: {listed(others)}." if others else "That row is full."
        raise IllegalError(f"{spot.label} already holds {held}. {rest}", "R1")
    return spot, why


def _zero_must_move(reason: str) -> ZeroMustMoveError:
    return ZeroMustMoveError(f"{reason}. To take its cell, add where it goes: zero ROW.", "R5")


def _locate(sheet: Sheet, spot: Spot, value: int, holding: Value, choose: bool) -> tuple[Spot, str]:
    """Fill in a column that was left to us, from those of the row that hold `holding`."""
    if spot.column:
        return spot, ""
    columns = sheet.columns_holding(spot.row, holding)
    if not columns:
        raise IllegalError(f"{spot.row.label} is full. Choose another row.", "R1")
    if spot.row.face and not choose:
        raise AmbiguousError(f"A record names the column of an upper cell, as in {spot} {columns[0]}.")
    choice = choose_column(sheet, spot.row, value, columns)
    return Spot(spot.row, choice.column), choice.why if len(columns) > 1 else "the only one left"


def rolls_after(rules: HouseRules, sheet: Sheet, borrowed: int) -> int:
    """The rolls of the next turn, for a player with this sheet who has just borrowed so many (R7)."""
    return ROLLS if sheet.is_full and rules.extra_round_rolls == "three" else ROLLS - borrowed


def _advance(game: Game, turn: Turn, sheet: Sheet) -> Game:
    player = game.player
    extra = game.phase == "extra"
    earned = player.earned
    if sheet.is_full and (not extra or game.rules.extra_rounds_chain):
        earned = max(earned, sheet.rounds_earned)
    players = list(game.players)
    rolls = rolls_after(game.rules, sheet, turn.borrowed)
    players[game.seat] = Player(player.name, sheet, rolls, earned, player.played + extra)
    if game.is_settling:
        return Game.from_first_seat(game.rules, players)
    return Game.at(game.rules, players, game.seat + 1)


def _veto(game: Game, turn: Turn) -> Played:
    name = game.names[game.seat_of(turn.name)] if turn.name else None
    if not game.may_veto:
        last = game.rules.mcguffin_rounds
        when = (
            f"comes between round {last} and the next turn"
            if 0 < last <= game.shape.cells
            else "is switched off in this game"
        )
        raise mcguffin_error(game, f"The veto {when}.")
    blank = Sheet.of(game.shape)
    fresh = Game.at(game.rules, [Player(each.name, blank, has_left=each.has_left) for each in game.players], game.seat)
    return Played(game, turn._replace(name=name), fresh)
