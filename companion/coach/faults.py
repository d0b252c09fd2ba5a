"""What kind of mistake a costly choice was, in the players' words. Choices of one kind make a habit."""

from collections import Counter
from typing import NamedTuple

from companion.rules.dice import Dice
from companion.rules.referee import Played
from companion.rules.rows import Row
from companion.rules.sheet import TARGET


class Fault(NamedTuple):
    #: The same for every choice of its kind. A {} stands for the subjects of them all, such as "5s and 6s".
    words: str
    lesson: str
    subject: str = ""


NO_RESTART = Fault("a McGuffin restart was passed up", "Starting the turn again costs nothing.")
NO_FREE_THROW = Fault("a jinx's free throw was passed up", "It costs no roll.")
NO_BORROWING = Fault(
    "a borrowed roll was passed up", "A good chance of a hand that you need is worth a shorter next turn."
)
BAD_BORROWING = Fault("a roll was borrowed for too little", "The shorter next turn cost more than the roll could gain.")

_RUN = "part of a straight"
_KEEP_FOR_THE_SHEET = "Keep the dice that go towards the cells that your sheet needs most."


def placing_fault(chosen: Played, better: Played) -> Fault:
    """Name the mistake of writing the dice as `chosen` does, and not as `better`."""
    row, right = _row_scored(chosen), _row_scored(better)
    if row is None:
        lesson = "A zero leaves you with one more cell that may never be scored."
        return Fault("a zero was taken instead of {}", lesson, right.label if right else "a score")
    if row.face:
        return _upper_fault(row, chosen.score, right)
    if chosen.before.shape.hand(row).pattern.kind == "any":
        return Fault(f"{row.label} was spent too soon", "Keep it for a high roll that fits nothing else.")
    if right and not right.face:
        lesson = "Take the hand that will be harder to get again."
        return Fault(f"{row.label} was taken instead of {{}}", lesson, right.label)
    if right and better.score >= right.par:
        lesson = f"In the upper section they carry a column towards {TARGET}."
        return Fault(f"good {{}} went into {row.label}", lesson, right.short)
    return Fault(f"{row.label} was spent on poor dice", "Its cells are worth keeping for a better roll.")


def _row_scored(played: Played) -> Row | None:
    return played.turn.spot.row if played.turn.spot and played.score else None


def _upper_fault(row: Row, score: int, right: Row | None) -> Fault:
    if right == row:
        hand = "short hands" if score < row.par else "threes of a kind" if score == row.par else "fours of a kind"
        lesson = f"Close a column on {TARGET} if you can. Otherwise pair a surplus with a short hand."
        return Fault("{} went into the wrong column", lesson, hand)
    if score < row.par:
        lesson = "A short hand leaves its column needing a four of a kind, unless a surplus covers it."
        return Fault("short hands of {} went into the upper section", lesson, row.short)
    if right and not right.face:
        lesson = "The lower section needed those dice more. Keep the two sections level."
        return Fault("the upper section was chosen instead of {}", lesson, right.label)
    return Fault("{} were written where no column needed them", "The cell was worth keeping for later.", row.short)


def rolling_on_fault(stopped: Played) -> Fault:
    """Name the mistake of rolling again, when it was better to stop and write the dice as `stopped` does."""
    row = _row_scored(stopped)
    return Fault(
        "dice that made {} were rolled again",
        "Stop when you have a hand that you need.",
        row.label if row else "enough",
    )


def holding_fault(held: Dice, better: Dice) -> Fault:
    kept, right = _kind_of_hold(held), _kind_of_hold(better)
    if right == _RUN != kept:
        return Fault("a likely straight was given up for {}", "Three or four in a run are a good start.", kept)
    if kept == _RUN != right:
        return Fault("a straight was chased instead of {}", _KEEP_FOR_THE_SHEET, right)
    return Fault(f"keeping {kept} instead of {{}}", _KEEP_FOR_THE_SHEET, "other dice" if right == kept else right)


def _kind_of_hold(held: Dice) -> str:
    groups = sorted(Counter(held).values(), reverse=True)
    match groups:
        case []:
            return "nothing"
        case [1]:
            return "one die"
        case [1, 1]:
            return "two odd dice"
        case [1, *_]:
            return _RUN
        case [2]:
            return "a low pair" if held[0] <= 3 else "a high pair"
        case [2, 2]:
            return "two pairs"
        case [_]:
            return "three or four alike"
    return "a spare die with the alike ones"
