"""Turns and positions in the players' words."""

from companion.cli.output import DOT
from companion.rules.columns import needs, out_of_reach
from companion.rules.game import MAX_EXTRA_ROUNDS, ROLLS, Game, Player
from companion.rules.placements import Placement, offers
from companion.rules.referee import Played
from companion.rules.rolling import follow
from companion.rules.rows import ROWS, Row
from companion.rules.scoring import Dice
from companion.rules.sheet import BONUS, PERFECTS_PER_ROUND, TARGET, Sheet
from companion.rules.turn import Action
from companion.rules.words import count, listed, signed


def written(played: Played, in_full: bool = True) -> str:
    """What a turn wrote where. `in_full` adds what the pencil needs: surpluses, and why that column."""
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
    if played.turn.borrowed and not played.after.is_over:
        words += f" Next turn: {count(ROLLS - played.turn.borrowed, 'roll')}."
    return words


def possessive(played: Played) -> str:
    return f"{played.turn.name or 'the table'}'s {written(played, in_full=False)}"


def put_back(old: Played | None, new: Played) -> list[str]:
    """What the pencil must restore in the cells that a turn no longer writes."""
    left = [spot for spot in old.turn.cells if spot not in new.turn.cells] if old else []
    return [
        f"Rub out {spot.label}." if new.sheet.at(*spot) is None else f"{spot.label} is a zero again." for spot in left
    ]


def news(played: Played) -> list[str]:
    """What is worth calling out about a turn."""
    turn, game = played.turn, played.before
    if turn.action is Action.VETO:
        return ["Play starts again at round 1. To have the sheets back, type undo."]
    old, new = game.player, played.player
    items = ["Jinx! The throw repeated, so it was thrown again for free."] if follow(game, turn).replays else []
    for spot in turn.cells:
        column = spot.column
        if new.sheet.is_sinkhole(*spot):
            items.append(f"Sinkhole! Column {column}'s surplus covers the zero.")
        if new.sheet.is_perfect(column) and not old.sheet.is_perfect(column):
            items.append(f"Perfect! Column {column} closes on exactly {TARGET}.")
        elif new.sheet.bonus(column) > old.sheet.bonus(column):
            items.append(f"Column {column} earns its {BONUS}.")
    if new.extra_rounds > old.extra_rounds:
        items.append(f"That earns {new.name} an extra round.")
    if new.sheet.has_joker and not old.sheet.has_joker:
        items.append("Mega Yahtzee! Five alike is now a joker for any lower cell.")
    if played.is_joker:
        items.append("Joker!")
    if new.sheet.perfect_game and new.sheet.perfect_game != old.sheet.perfect_game:
        items.append(f"A Perfect Game for {new.name}, with {new.sheet.perfect_game}!")
    if played.after.phase == "extra" != game.phase:
        due = [f"{each.name} {each.extra_rounds_left}" for each in played.after.players if each.extra_rounds_left]
        items.append(f"The sheets are full. Extra rounds: {listed(due)}.")
    return list(dict.fromkeys(items))


def notices(game: Game) -> list[str]:
    """What the table should know about the game as it stands."""
    items = []
    if game.may_veto:
        advantages = listed(f"{player.name} {player.sheet.advantages}" for player in game.players)
        items.append(f"Anyone may now type veto to start over. Advantages (3 to 5 is good): {advantages}.")
    if game.phase == "extra":
        sheet = game.player.sheet
        zeros = [f"{row.short} {','.join(map(str, at))}" for row in ROWS if (at := sheet.columns_holding(row, 0))]
        items.append(f"{game.player.name} can replace a zero in: {DOT.join(zeros)}. Or type miss.")
    return items


def outcome(game: Game, winners: list[str]) -> str:
    first, *others = game.standings
    if len(winners) > 1:
        return f"{listed(winners)} share the win with {first.sheet.total}"
    margin = f", by {first.sheet.total - others[0].sheet.total}" if others else ""
    return f"{first.name} wins with {first.sheet.total}{margin}"


def whose_turn(game: Game) -> str:
    if game.is_over:
        return f"Game over: {outcome(game, game.winners)}!"
    player = game.player
    stage = f"round {game.round}" if game.round else f"extra round {player.played + 1} of {player.earned}"
    parts = [f"{player.name}'s turn", stage + (" (McGuffin)" if game.phase == "mcguffin" else "")]
    if player.rolls < ROLLS:
        parts.append("ONLY ONE ROLL" if player.rolls == 1 else "ONLY TWO ROLLS")
    if player.sheet.has_joker:
        parts.append("joker")
    return DOT.join(parts)


def owes(player: Player) -> str:
    return f"owes {count(ROLLS - player.rolls, 'roll')}"


def standings(game: Game) -> str:
    return ", ".join(f"{player.name} {player.sheet.total}" for player in game.standings)


def progress(player: Player) -> str:
    sheet = player.sheet
    extra = count(player.extra_rounds, "extra round")
    if not sheet.is_full and player.extra_rounds < MAX_EXTRA_ROUNDS:
        extra += f" (next {sheet.perfects % PERFECTS_PER_ROUND}/{PERFECTS_PER_ROUND})"
    parts = [
        f"Total {sheet.total}",
        count(sheet.perfects, "Perfect") + ("*" if sheet.perfects else ""),
        extra,
        count(sheet.zeros, "zero"),
    ]
    return DOT.join(parts)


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
    """One line of what the dice can score."""
    best: dict[Row, Placement] = {}
    for offer in offers(game, dice):
        if offer.spot.row not in best or best[offer.spot.row].takes_zero:
            best[offer.spot.row] = offer
    extra = game.phase == "extra"
    items = [
        f"{row.key if row is Row.CHANCE else row.short} {offer.score}"
        + (" (a zero's cell)" if offer.takes_zero and not extra else "")
        for row, offer in best.items()
    ]
    otherwise = "miss" if extra else "zero ROW"
    return DOT.join([*items, f"or {otherwise}" if items else otherwise])


def offer_line(game: Game, offer: Placement) -> str:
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
    return f"{row.label:<14}  column {column:<2}  {offer.score:>3}  {', '.join(effects)}".rstrip()
