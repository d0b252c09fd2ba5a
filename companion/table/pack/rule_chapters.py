"""The booklet's chapter on each rule that is in force, with a worked example."""

from collections.abc import Iterator

from companion.rules.dice import DICE, spell
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER
from companion.rules.scoring import possible_values
from companion.rules.sheet import TARGET, Sheet
from companion.rules.words import NUMBERS, a_or_an, count, listed, spelt
from companion.sheets.write.booklet_pdf import Chapter, Part, Throw
from companion.table.pack.examples import (
    after_the_mcguffin,
    dice_for,
    dice_with_no_hand,
    hardest_hands,
    played_out,
    sheet_of_perfects,
    throws,
    turn_for,
    wrote,
)


def rule_chapters(rules: HouseRules) -> list[Chapter]:
    """A rule that is switched off has nothing to say, and so gets no chapter."""
    writers = {
        "Zeros, and how they move": _zeros,
        f"The bonus, and Perfect {TARGET}s" if rules.bonus else f"Perfect {TARGET}s": _perfects,
        "Extra rounds": _extra_rounds,
        "The McGuffin": _mcguffin,
        "The jinx": _jinx,
        "Borrowed rolls": _borrowing,
        "Rolling too often": _forfeit,
        "The Mega Yahtzee": _joker,
    }
    return [Chapter(heading, parts) for heading, write in writers.items() if (parts := list(write(rules)))]


def _zeros(rules: HouseRules) -> Iterator[Part]:
    hand = hardest_hands(rules)[0]
    zero, taken = played_out(rules, f"zero {hand.row.key}", f"{turn_for(hand, rules)} zero 1s col 1")
    yield (
        "If the dice are no use, write a 0 in any empty cell. You may do so even when they could score. "
        "A zero is not there for good: later, dice that score in its cell may take that cell. "
        "Rub the zero out, and write it in any other empty cell, in the same turn. It can move again and again."
    )
    yield f"On a bad turn, Ann writes {wrote(zero)}."
    words = f"She writes {wrote(taken)}, and moves the zero to an empty cell in {taken.turn.cells[1].row.label}."
    yield from throws(taken, ("Later", words))


def _perfects(rules: HouseRules) -> Iterator[Part]:
    sheet = Sheet.of(rules.shape)
    for row in UPPER[:-1]:
        sheet = sheet.write(row, 1, row.par)
    if rules.bonus:
        yield f"A column whose six upper cells add up to {TARGET} or more earns a bonus of {rules.bonus}."
    yield f"A column with all six upper cells filled and exactly {TARGET} in them is Perfect."
    yield f"Ann has {sheet.upper(1)} in a column's upper cells, with only its Sixes left to fill."
    for label, dice in (("With three 6s", "66621"), ("With four", "66661"), ("With two", "66321")):
        [played] = played_out(rules, f"{dice} 6s col 1", sheet=sheet)
        earned = [f"the bonus of {rules.bonus}"] if played.sheet.bonus(1) else []
        earned += ["a Perfect"] if played.sheet.is_perfect(1) else []
        words = f"{played.score} makes {played.sheet.upper(1)}, which earns {listed(earned) or 'nothing more'}."
        yield from throws(played, (label, words))


def _extra_rounds(rules: HouseRules) -> Iterator[Part]:
    if not rules.shape.most_extra_rounds:
        return
    hand, perfects = hardest_hands(rules)[0], rules.perfects_per_round
    sheet = sheet_of_perfects(rules, perfects).write(hand.row, 1, 0)
    [played] = played_out(rules, turn_for(hand, rules), sheet=sheet)
    earning = f"Every {NUMBERS[perfects]} Perfect columns earn" if perfects > 1 else "Every Perfect column earns"
    chain = "can earn one more" if rules.extra_rounds_chain else "earns nothing more"
    yield (
        f"{earning} an extra round. Count them when your sheet is full, and play them, in turn, when all sheets are. "
        "In an extra round you have three rolls to replace one of your zeros with a score that the dice really make "
        "there. That zero is gone for good. If you miss, you write nothing, and with no zero left you stop. "
        f"A column that becomes Perfect in an extra round {chain}."
    )
    yield f"Ann's full sheet has {spelt(sheet.perfects, 'Perfect')}, and a zero in {hand.row.label}."
    gain = played.sheet.total - sheet.total
    yield from throws(played, ("Her extra round", f"She rubs out the zero, and gains {count(gain, 'point')}."))


def _mcguffin(rules: HouseRules) -> Iterator[Part]:
    if not (rounds := rules.mcguffin_rounds):
        return
    first = "the first round" if rounds == 1 else f"the first {rounds} rounds"
    free = [hand.row.label for hand in rules.shape.hands if hand.pattern.kind == "any"]
    real = [hand for hand in hardest_hands(rules) if hand.pattern.kind != "any"]
    if nothing := dice_with_no_hand(rules):
        [played] = played_out(rules, f"{spell(nothing)} mcguffin 44412 4s")
        but = f" other than {listed(free)}" if free else ""
        yield (
            f"In {first if rounds < rules.shape.cells else 'every round'}, if your last roll makes no hand, you may "
            "call McGuffin and start your turn afresh, as often as it happens. "
            + (f"A hand is any lower row{but}." if real else "No row of our sheet counts as a hand.")
        )
        yield from throws(
            played,
            ("Third roll", "No hand. Ann calls McGuffin, and has three new rolls."),
            ("She ends on", f"She writes {wrote(played)}."),
        )
        for hand in real[-1:]:
            yield Throw("But not on", dice_for(hand, rules), f"That is {a_or_an(hand.row.label)}, so the turn stands.")
    else:
        yield "With our hands every roll makes one, so no turn is ever started afresh."
    if rounds <= rules.shape.cells:
        yield (
            f"When everybody has played round {rounds}, and before the next turn, anyone may veto the game and start "
            "over: all sheets are wiped, and you begin again at round 1."
        )


def _jinx(rules: HouseRules) -> Iterator[Part]:
    if not rules.jinx:
        return
    [played] = played_out(after_the_mcguffin(rules), "66421 66+235 66+532 66+641 6s")
    yield (
        "If you keep the same two dice for your second and third rolls, and the other three show the same numbers "
        "both times, that is a jinx. Roll those three again for free, and again for as long as they repeat. "
        "It works only with two dice kept."
    )
    yield from throws(
        played,
        ("First roll", "Ann keeps the two 6s."),
        ("Second roll", "A 2, a 3 and a 5."),
        ("Third roll", "The same three numbers. Jinx!"),
        ("Free roll", f"She writes {wrote(played)}."),
    )


def _borrowing(rules: HouseRules) -> Iterator[Part]:
    is_barred_early = bool(rules.mcguffin_rounds) and not rules.borrow_in_mcguffin
    if not rules.max_borrowed or (is_barred_early and rules.mcguffin_rounds >= rules.shape.cells):
        return
    [played] = played_out(after_the_mcguffin(rules), "44431 444+62 444+51 borrow 444+42 4s")
    fifth = "You may borrow a fifth too, and then it has one." if rules.max_borrowed > 1 else "There is no fifth."
    barred = ["on a turn that is paying one back", *(["in the McGuffin rounds"] if is_barred_early else [])]
    last_turn = ""
    if rules.shape.most_extra_rounds:
        barred.append("in an extra round")
        debt = "comes out of your first extra round" if rules.extra_round_rolls == "owed" else "is forgiven"
        last_turn = f" A roll borrowed on your last turn {debt}."
    yield (
        "After your third roll you may say that you are borrowing a fourth. Your next turn then has only two rolls. "
        f"{fifth} There is no borrowing {listed(barred, 'or')}.{last_turn}"
    )
    yield from throws(
        played,
        ("First roll", "Ann keeps the three 4s."),
        ("Second roll", "No luck."),
        ("Third roll", "Still none. She says that she is borrowing a roll."),
        ("Fourth roll", f"She writes {wrote(played)}. Her next turn has {spelt(played.player.rolls, 'roll')}."),
    )
    if not rules.remind_owed:
        yield "We don't remind anybody of a roll that they owe. You may try to get away with it, at your own risk."


def _forfeit(rules: HouseRules) -> Iterator[Part]:
    hand = hardest_hands(rules)[0]
    [played] = played_out(rules, f"66666 forfeit {hand.row.key}")
    yield (
        "If you are caught rolling more often than you may, you forfeit the turn: write a zero in an empty cell of "
        "your choice. Once the next player has rolled it is too late to catch you, and the score stands."
    )
    yield from throws(played, ("One roll too many", f"Ben sees it in time, so Ann writes {wrote(played)}."))


def _joker(rules: HouseRules) -> Iterator[Part]:
    five = (4,) * DICE
    unmade = [hand for hand in hardest_hands(rules) if not hand.is_made_by(five) and hand.row != YAHTZEE]
    if not (rules.joker and rules.shape.has(YAHTZEE) and unmade):
        return
    sheet = Sheet.of(rules.shape, {YAHTZEE: [possible_values(YAHTZEE, rules)[-1]] * rules.columns})
    [played] = played_out(rules, f"{spell(five)} {unmade[0].row.key}", sheet=sheet)
    cells = "every one of your Yahtzee cells holds" if rules.columns > 1 else "your Yahtzee cell holds"
    yield (
        f"Once {cells} a score, and not a zero, five alike is a joker. "
        "It may go in any lower cell, and scores there as if it were that hand."
    )
    yield from throws(played, ("One more", f"Ann's Yahtzee row is full, so she writes {wrote(played)}."))
