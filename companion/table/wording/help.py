"""What `help` shows at the table, in this game's own rows and columns. It fits one screen."""

from textwrap import wrap

from companion.rules.dice import DICE, sets_of, spell
from companion.rules.hands import FULL_HOUSE, STANDARD_ROWS, YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import Row

_WIDTH, _HEIGHT = 79, 22
_HINTS = {"ss": "small", "sp": "split", "ls": "large", "c": "chance"}


def usual_entry(rules: HouseRules) -> str:
    """Give dice and a row that this game takes: `66644 fh`, if it has the usual Full House."""
    shape = rules.shape
    if shape.has(FULL_HOUSE) and shape.hand(FULL_HOUSE).is_made_by((6, 6, 6, 4, 4)):
        return "66644 fh"
    hand = min(shape.hands, key=lambda hand: len(hand.row.short) > 2)
    dice = next(dice for dice in reversed(sets_of(DICE)) if hand.is_made_by(dice))
    return f"{spell(dice)} {hand.row.short}" if len(hand.row.short) <= 2 else "66644 6s"


def help_lines(rules: HouseRules) -> list[str]:
    shape, last = rules.shape, rules.columns
    hard = YAHTZEE.short if shape.has(YAHTZEE) else "1s"
    borrowing = "a fourth roll" + ("; borrow twice for a fifth" if rules.max_borrowed > 1 else "")
    played = {"borrow": rules.max_borrowed, "mcguffin": rules.mcguffin_rounds, "jinx": rules.jinx}
    calls = [call for call, is_played in played.items() if is_played]
    turns = {
        usual_entry(rules): "the dice and a row; the column is picked for you",
        f"55553 5s col {last}": "with a column of your own; col can be left out",
        "66644": "dice alone list what fits; type a number to pick",
        "6s =18": "no dice: only the score is checked",
        f"zero {hard}": "a zero",
        f"66661 6s col 1 zero {hard}": f"take a zero's cell; that zero moves to {hard}",
        "66421 66+522 66+643 6s": "every roll, if you like; held dice before the +",
        **({"borrow 66666 6s": borrowing} if rules.max_borrowed else {}),
        **({", ".join(calls): "alone, as they happen; cancel forgets them"} if calls else {}),
        f"forfeit {hard}, miss, veto": "caught rolling; a missed extra round; start over",
    }
    amending = ["move 4s", f"caught {hard}", *(["borrowed"] if rules.max_borrowed else [])]
    commands = {
        "undo, redo": "take back a step, or put it back",
        ", ".join(amending): f"change the latest turn; or move col {last}",
        "fix Ann 5s col 1 =15": "put a cell right, with its score or the right turn",
        "insert 2 Ben 66644 6s": "add Ben's round 2, which nobody typed",
        "?  or  ? 66421, review": "ask the coach",
        "more, show, log, recap": "what didn't fit; all sheets; all turns; the story",
        "export game.pdf, catch-up": "print it to play on in pencil; bring that back in",
        "rules, seat, rename, quit": "all is saved already; note TEXT adds a remark",
    }
    rows = wrap("Rows: " + " ".join(map(_named, shape.rows)), _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    first, second = ([f"{typed:<29}{meaning}" for typed, meaning in part.items()] for part in (turns, commands))
    gap = [""] * (len(first + rows + second) + 2 <= _HEIGHT)
    return [line.replace("\u00a0", " ") for line in (*first, *gap, *rows, *gap, *second)]


def _named(row: Row) -> str:
    hint = _HINTS.get(row.short) if row in STANDARD_ROWS else row.key
    return f"{row.short}\u00a0({hint})" if hint not in (None, row.short) else row.short
