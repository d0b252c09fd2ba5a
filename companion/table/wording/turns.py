"""Turns and positions in the players' words."""

from companion.record.reader import Adjusted, Outcome
from companion.rules.cell_edits import Pencilled
from companion.rules.columns import needs, out_of_reach
from companion.rules.dice import Dice
from companion.rules.game import ROLLS, Game, Player
from companion.rules.hands import CHANCE
from companion.rules.owing import rolls_shown
from companion.rules.placements import Placement, offers
from companion.rules.referee import Played
from companion.rules.rows import UPPER, Row
from companion.rules.seats import Seats
from companion.rules.shape import STANDARD
from companion.rules.sheet import TARGET, Sheet
from companion.rules.standing import DOT
from companion.rules.turn import Action, Call, Spot, Turn
from companion.rules.words import count, listed, signed


def written(played: Played, in_full: bool = True) -> str:
    """Say what a turn wrote where. `in_full` adds what the pencil needs: surpluses, and why that column."""
    turn, sheet = played.turn, played.sheet
    if turn.spot is None:
        return "veto: the sheets are wiped" if turn.action is Action.VETO else "a miss, so nothing is written"
    words = f"{played.score} in {turn.spot.label}"
    if turn.action is Action.FORFEIT:
        words = f"forfeit, {words}"
    if in_full and turn.spot.row.face:
        words += f", surplus {signed(sheet.surplus(turn.spot.column))}" + (f" ({played.why})" if played.why else "")
    if turn.zero_to:
        words += f"; its zero moves to {turn.zero_to.label}"
        if in_full and turn.zero_to.row.face:
            words += f", surplus {signed(sheet.surplus(turn.zero_to.column))}"
    return words


def confirmation(played: Played) -> str:
    words = f"{played.turn.name or 'Table'}: {written(played)}."
    rolls = rolls_shown(played.after, played.player)
    if played.turn.borrowed and rolls < ROLLS and not played.after.is_over:
        words += f" Next turn: {count(rolls, 'roll')}."
    return words


def adjustment(adjusted: Adjusted) -> str:
    """Word a step that is no turn."""
    before, change, after = adjusted
    if isinstance(change, Seats):
        left = [player.name for player in after.players if player.has_left and player.name in _seated(before)]
        return f"At the table: {listed(_seated(after))}" + (f"; {listed(left)} left" if left else "")
    if not change.is_catch_up:
        return "; ".join(map(cell_change, change.cells))
    gains = [(new.name, new.turns - old.turns) for old, new in zip(before.players, after.players, strict=True)]
    turns = [f"{more_turns(gain)} for {name}" for name, gain in gains if gain]
    return f"Caught up from paper, with {listed(turns) if turns else 'no more turns'}"


def briefly(step: Outcome) -> str:
    return adjustment(step) if isinstance(step, Adjusted) else possessive(step)


def more_turns(gain: int) -> str:
    return count(gain, "more turn") if gain >= 0 else count(-gain, "turn") + " fewer"


def _seated(game: Game) -> list[str]:
    return [player.name for player in game.seated]


def cell_change(cell: Pencilled) -> str:
    return f"{cell.name}'s {cell.spot.label} is now {held(cell.new)}, and was {held(cell.old)}"


def held(value: int | None) -> str:
    return "open" if value is None else str(value)


def possessive(played: Played) -> str:
    if played.turn.action is Action.VETO:
        return "the veto"
    if played.turn.spot is None:
        return f"{played.turn.name}'s missed extra round"
    return f"{played.turn.name}'s {written(played, in_full=False)}"


def veto_notice(game: Game, veto: str) -> list[str]:
    """Offer the veto while it is open. `veto` is how the front end's players call it."""
    if not game.may_veto:
        return []
    advantages = listed(f"{player.name} {player.sheet.advantages}" for player in game.seated)
    is_usual = game.shape.columns == STANDARD.columns  # the players' rule of thumb is for twelve
    return [f"Anyone may now {veto} to start over. Advantages{' (3 to 5 is good)' * is_usual}: {advantages}."]


def notices(game: Game) -> list[str]:
    """Say what can be typed just now: the veto, or the zeros that an extra round may replace."""
    items = veto_notice(game, "type veto")
    if game.phase == "extra":
        sheet = game.player.sheet
        zeros = [
            f"{row.short} col {','.join(map(str, at))}"
            for row in game.shape.rows
            if (at := sheet.columns_holding(row, 0))
        ]
        items.append(f"{game.player.name} can replace a zero in: {DOT.join(zeros)}. Or type miss.")
    return items


def owes(player: Player) -> str:
    return f"owes {count(ROLLS - player.rolls, 'roll')}"


def progress(player: Player) -> str:
    sheet = player.sheet
    if sheet.only_total is not None:
        return f"Total {sheet.total}"
    perfects = count(sheet.perfects, "Perfect") + ("*" if sheet.perfects else "")
    return DOT.join([f"Total {sheet.total}", perfects, *prospects(player), *["left the table"] * player.has_left])


def prospects(player: Player, is_brief: bool = False) -> list[str]:
    """Say how a player stands for extra rounds, and how many zeros there are for them to replace."""
    sheet = player.sheet
    parts = [count(player.extra_rounds, "extra round")] if player.extra_rounds else []
    if not sheet.is_full and player.extra_rounds < sheet.shape.most_extra_rounds:
        lacking = sheet.shape.perfects_per_round - sheet.perfects % sheet.shape.perfects_per_round
        unsettled = [at for at in sheet.shape.columns if not all(sheet.at(row, at) for row in UPPER)]
        if lacking <= sum(not sheet.is_perfect(column) for column in unsettled):
            wanted = f"{lacking} more" if is_brief and parts else count(lacking, "more Perfect")
            parts.append(f"{wanted} for {'another' if parts else 'an extra round'}")
    return [*parts, count(sheet.zeros, "zero")] if sheet.zeros else parts


def sheet_needs(sheet: Sheet) -> list[str]:
    lost = out_of_reach(sheet)
    items = needs(sheet)
    for hopeful in (False, True):
        if columns := [column for column in lost if lost[column] == hopeful]:
            unless = " unless a zero moves" if hopeful else ""
            noun = "column" if len(columns) == 1 else "columns"
            items.append(f"{TARGET} is out of reach in {noun} {listed(columns)}{unless}")
    return items


def fits(game: Game, dice: Dice) -> str:
    """Say in one line what the dice can score."""
    best: dict[Row, Placement] = {}
    for offer in offers(game, dice):
        if offer.spot.row not in best or best[offer.spot.row].takes_zero:
            best[offer.spot.row] = offer
    extra = game.phase == "extra"
    items = [
        f"{row.key if row == CHANCE else row.short} ={offer.score}"
        + (" (a zero's cell)" if offer.takes_zero and not extra else "")
        for row, offer in best.items()
    ]
    otherwise = "miss" if extra else "zero ROW"
    return DOT.join([*items, f"or {otherwise}" if items else otherwise])


def offer_effects(game: Game, offer: Placement) -> str:
    """Say what a placement does besides scoring."""
    (row, column), sheet = offer.spot, game.player.sheet
    after = sheet.write(row, column, offer.score)
    effects = []
    if row.face:
        old, new = signed(sheet.surplus(column)), signed(after.surplus(column))
        effects.append(f"surplus stays {old}" if old == new else f"surplus {old} to {new}")
        if after.is_perfect(column):
            effects.append("Perfect!")
    if offer.takes_zero:
        effects.append("takes a zero's cell")
    return ", ".join(effects)


def offer_line(game: Game, offer: Placement) -> str:
    width = max(len(each.label) for each in game.shape.rows) + len(", column 12")
    return f"{offer.score:>3} in {offer.spot.label:<{width}}  {offer_effects(game, offer)}".rstrip()


def piece(game: Game, so_far: Turn, is_jinxed: bool) -> str:
    """Call out the latest piece of a turn. A plain roll needs no words."""
    name, last = game.player.name, so_far.events[-1]
    if last is Call.BORROW and not game.rules.remind_owed:
        return f"Borrowed: {name} has another roll."
    if last is Call.BORROW:
        return f"Borrowed: {name} has {ROLLS + so_far.borrowed} rolls now, and {ROLLS - so_far.borrowed} next turn."
    if last is Call.MCGUFFIN:
        return f"McGuffin! {name} starts the turn again."
    if last is Call.JINX:
        return f"Jinx! {name} throws the same three dice again, for free."
    return "Jinx! Those three dice may be thrown again for free." if is_jinxed else ""


def column_or_score(number: int) -> str:
    return f"Is {number} the column or the score?"


def where_zero_goes(spot: Spot) -> str:
    return f"{spot.label} holds a zero. Where does it go?"
