"""The booklet from which somebody who has never played Yahtzee can play by these house rules."""

from collections.abc import Iterator

from companion.record.house_rules_file import RuleSet
from companion.rules.hands import STANDARD_HANDS, YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.placements import offers
from companion.rules.rows import FIVES, UPPER
from companion.rules.sheet import TARGET
from companion.rules.words import listed, signed, spelt
from companion.sheets.layout import layout
from companion.sheets.write.booklet_pdf import Chapter, Part, Picture, Throw
from companion.table.pack.examples import (
    after_the_mcguffin,
    dice_with_no_hand,
    hardest_hands,
    played_out,
    throws,
    turn_for,
    wrote,
)
from companion.table.pack.rule_chapters import rule_chapters

TITLE = "How we play Mega Yahtzee"


def booklet(shared: RuleSet) -> list[Chapter]:
    rules = shared.rules
    own = [Chapter("Our own rules", shared.own)] if shared.own else []
    return [
        Chapter("The game", list(_the_game(rules))),
        Chapter("The sheet", list(_the_sheet(rules))),
        Chapter("A turn", list(_a_turn(rules))),
        Chapter("What the dice score", list(_the_scores(rules))),
        *rule_chapters(rules),
        Chapter("The end", list(_the_end(rules))),
        *own,
        Chapter("How to play well: the surplus, and Perfect 63s", list(_strategy(rules)), starts_page=True),
    ]


def _the_game(rules: HouseRules) -> Iterator[Part]:
    cells = rules.shape.cells
    yield (
        "You need five dice, and for each player a sheet, a pencil and an eraser. Any number can play. "
        "Choose who starts, and take turns round the table. A round is one turn each."
    )
    yield (
        "On your turn you roll the dice, and then write one score in one empty cell of your own sheet. "
        f"A sheet has {cells} cells, so a game has {cells} rounds. The highest total wins. "
        "You can stop after any turn and go on another day, and you are welcome to give each other advice."
    )


def _the_sheet(rules: HouseRules) -> Iterator[Part]:
    [hand, *_] = hardest_hands(rules)[len(rules.shape.hands) // 2 :]
    turns = played_out(rules, "55552 5s", "33316 3s", turn_for(hand, rules))
    if rules.columns > 1:
        columns = f"There are {spelt(rules.columns, 'column')}, and you may use any empty cell of a row, in any order."
    else:
        columns = "There is one column, so each row is used once, in any order."
    yield (
        "Each row is one way to score. The six upper rows count one number each, and the lower rows are hands, "
        f"as in poker. {columns} The coloured lines are for adding up."
    )
    yield f"This is Ann's sheet after three turns. She has written {'; '.join(map(wrote, turns))}."
    yield Picture(turns[-1].sheet, layout(rules).lines, [spot for played in turns for spot in played.turn.cells])


def _a_turn(rules: HouseRules) -> Iterator[Part]:
    [played] = played_out(after_the_mcguffin(rules), "55421 55+563 555+52 5s")
    yield (
        "Roll all five dice. Then keep any that you like, and roll the others again; and then once more. "
        "That is three rolls at most. You may stop sooner, and you may roll a die that you kept before. "
        "In the pictures, the shaded dice are those that were kept."
    )
    yield from throws(
        played,
        ("First roll", "Ann likes the two 5s."),
        ("Second roll", "She keeps them, and gets another."),
        ("Third roll", f"Four 5s. She writes {wrote(played)}."),
    )
    dice = played.turn.dice or ()
    others = [f"{offer.score} in {offer.spot.row.label}" for offer in offers(played.before, dice)]
    others.remove(f"{played.score} in {FIVES.label}")
    yield f"The same dice could have been {listed(others, 'or')} instead, but a turn fills only one cell."
    yield (
        "You may change your mind about the cell until your turn is over, and never later. "
        "No Touchie: nobody else touches the dice until you say that you are done."
    )


def _the_scores(rules: HouseRules) -> Iterator[Part]:
    four, two = (played_out(rules, line)[0] for line in ("33336 3s", "33336 6s"))
    yield "In an upper row any dice will do. Add up those that show the row's number, and all of them must count."
    yield Throw("Threes", (3, 3, 3, 3, 6), f"Four 3s score {four.score}. You may not call them three, for 9.")
    yield Throw("Sixes", (3, 3, 3, 3, 6), f"The same dice have one 6, which scores {two.score}.")
    yield "In a lower row the dice must make the hand. Their order does not matter."
    for hand in rules.shape.hands:
        [played] = played_out(rules, turn_for(hand, rules))
        score = f"Always {played.score}" if hand.points else f"Add all five dice: here {played.score}"
        yield Throw(hand.row.label, played.turn.dice or (), f"{hand.takes.capitalize()}. {score}.")
    if next(hand for hand in STANDARD_HANDS if hand.row == YAHTZEE) in rules.shape.hands and rules.columns > 1:
        yield "A second Yahtzee goes in a second Yahtzee cell, and earns no bonus."


def _the_end(rules: HouseRules) -> Iterator[Part]:
    extra = ", and any extra rounds are played" if rules.shape.most_extra_rounds else ""
    bonus = ", any bonus" if rules.bonus else ""
    columns = "each column" if rules.columns > 1 else "your column"
    together = " Then add the columns together." if rules.columns > 1 else ""
    yield (
        f"The game ends when every sheet is full{extra}. Add up {columns}: the upper cells{bonus} and the lower cells."
        f"{together} The highest total wins, and a tie is shared."
    )
    yield "The workbook that came with this booklet does all the adding, if you type the scores into it."


def _strategy(rules: HouseRules) -> Iterator[Part]:
    column = rules.columns
    endings = ("55551 5s", "22346 2s", "33126 3s", "44412 4s", "11156 1s", "66623 6s")
    turns = played_out(rules, *(f"{ending} col {column}" for ending in endings))
    prizes = [f"earns {rules.bonus}"] if rules.bonus else []
    prizes += ["brings an extra round nearer"] if rules.shape.most_extra_rounds else []
    why = f"A Perfect {listed(prizes)}." if prizes else "Under our rules a Perfect wins only the glory."
    yield (
        f"Three of each number make exactly {TARGET}, so three is par for an upper cell. {why} "
        "In the box above a column, pencil how far it is over or under par so far. That is its surplus. "
        "Then you can see at a glance what the column can afford."
    )
    yield f"Here is how Ann fills {f'column {column}' if column > 1 else 'her column'}, over six turns."
    for played in turns:
        [(row, _)] = played.turn.cells
        gain = played.score - row.par
        against = f"{abs(gain)} {'over' if gain > 0 else 'under'} par" if gain else "par"
        words = f"{played.score} is {against}. The surplus is {signed(played.sheet.surplus(column))}."
        is_perfect = played.sheet.is_perfect(column)
        yield Throw(row.label, played.turn.dice or (), f"{words} A Perfect {TARGET}!" if is_perfect else words)
    upper_lines = layout(rules).lines[: len(UPPER) + 4]
    yield Picture(turns[-1].sheet, upper_lines, [spot for played in turns for spot in played.turn.cells])
    yield from _advice(rules)


def _advice(rules: HouseRules) -> Iterator[str]:
    if rules.columns > 1:
        yield (
            f"Our method. Four of a kind goes in column {rules.columns}, the next one to its left, and so on, so that "
            "those columns have a surplus. Three of a kind goes from the left. A short hand, of two or fewer, goes "
            "where a surplus covers it, or else waits for a later four. Above all, a hand that closes a column on "
            f"exactly {TARGET} goes there."
        )
    _, sinkhole = played_out(rules, f"55551 5s col {rules.columns}", f"zero 1s col {rules.columns}")
    left = signed(sinkhole.sheet.surplus(rules.columns))
    yield (
        f"A surplus can even cover a zero: four 5s and no 1s at all still leave {left}. We call that a Sinkhole. "
        "Low numbers are the cheapest to be short of, and high ones give the most surplus."
    )
    if rules.mcguffin_rounds and dice_with_no_hand(rules):
        yield "Use the McGuffin rounds to collect fours of a kind for the upper rows, while a miss costs least."
    hard = listed(hand.row.label for hand in hardest_hands(rules)[:2])
    yield (
        "Fill the upper and the lower rows at the same pace, since good dice are wasted once either part is full. "
        f"When you must take a zero, put it where you are least likely to score: {hard}."
    )
