"""The labels on a sheet, as people write them."""

import re
from functools import lru_cache

from companion.rules.hands import (
    CHANCE,
    FOUR_KIND,
    FULL_HOUSE,
    LARGE_STRAIGHT,
    SMALL_STRAIGHT,
    SPLIT_STRAIGHT,
    STANDARD_ROWS,
    THREE_KIND,
    YAHTZEE,
)
from companion.rules.rows import FIVES, FOURS, ONES, SIXES, THREES, TWOS, Row, names_of
from companion.rules.shape import STANDARD, Shape
from companion.rules.words import NUMBERS
from companion.sheets.cells import Content, tidy, whole_number

_KIND = r"(?:(?:of?)?a?k(?:i?nd)?|alike|x)s?"
_STRAIGHT = r"(?:s|st|str\w{0,6}|run|seq\w*)?"
# Beyond the names that the notation knows. Each is matched with all spaces and punctuation taken out.
_SPELLINGS = {
    ONES: r"ace|one",
    TWOS: r"two|deuces?",
    THREES: r"three|treys?",
    FOURS: r"four",
    FIVES: r"five",
    SIXES: r"sixs?",
    THREE_KIND: rf"(?:3|three){_KIND}|trips|triples?",
    FOUR_KIND: rf"(?:4|four){_KIND}|quads?",
    FULL_HOUSE: r"f(?:u?ll?)?h(?:ouse|se|s)?s?",
    SMALL_STRAIGHT: rf"(?:sm|sml|smll|small|short|low|little|s(?=[str])(?!p)){_STRAIGHT}",
    SPLIT_STRAIGHT: rf"(?:sp|spl|splt|split){_STRAIGHT}",
    LARGE_STRAIGHT: rf"(?:lg|lrg|lge|lar|large|long|high|big|l(?=s)){_STRAIGHT}",
    YAHTZEE: rf"ya?h?tz?h?z[eiy]*s?|yahts?e*|yacht|(?:5|five){_KIND}",
    CHANCE: r"ch|chnce?|chances",
}
#: A group for each standard row, in order.
_ANY_ROW = re.compile(
    "|".join(
        f"({'|'.join(name.replace(' ', '') for name in names_of(row))}|{_SPELLINGS[row]})" for row in STANDARD_ROWS
    )
)
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|[=:].*| - [^,;]*$|(?<=[a-z!.]) (?:score )?[0-9][0-9-]* ?(?:pts?\.?|points)?$")
_HOW_TO_SCORE = re.compile(r" (?:(?:sequence|run) of|count|add|(?:5|five) of a kind)\b.*")
_HEADING = re.compile(
    r"(?:game|gm|g|column|col|c|round|no|nr)?[ .#]*(?:no[ .]*)?([0-9]{1,2})(?:[.,]0*|st|nd|rd|th)?(?: game)?"
)
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
LIST_NUMBER = re.compile(r"^\d+[.)] (?!of\b|kind)")
_LONGEST = 120
_TOTAL = {"total", "totals", "subtotal", "subtotals", "sum", "tot"}
_FILLER = {"sub", "score", "points", "section", "of", "the", "all"}
_GRAND = {"grand", "final", "overall", "game"}
_NO_SUM = re.compile(r"\b(?:yahtzees?|running|extra|rounds|(?:need|needed|short|left) (?:for|of|to) (?:the )?bonus)\b")
WITHOUT_BONUS = re.compile(r"\b(?:before|without|excl\w*|no|pre)\W+bonus|sub")
#: What stands beside or above the numbers of a tally.
TALLY_WORDS = re.compile(
    r"\b(?:tally|so far|mcguffins?|rounds|turns?|rolls?|count(?:s|er|ed|down)?|yahtzees|perfects|tick|cross|days?|"
    r"restarts?|veto|(?:number|no\.?) of|used|done|played)\b"
)
#: The same for any numbers that are plainly no scores.
NOTE_WORDS = re.compile(
    TALLY_WORDS.pattern + r"|%|\b(?:need(?:s|ed)?|short|left|to go|running|cumulative|averages?|avg|mean|par|best|"
    r"worst|records?|highest|lowest|high scores?|wins?|winners?|won|loss(?:es)?|lost|games|years?|months?|weeks?|"
    r"dates?|times?|rank|place|standings|lead|ahead|behind|diff\w*|margin|perfect|earned|owe[sd]|borrow\w*|"
    r"max(?:imum)?|min(?:imum)?|probab\w+|percent\w*|notes?|page|phone|zeroe?s|filled|open|sinkholes?|jinx\w*|"
    r"target|history|previous|last (?:game|time)|stat(?:s|istics)|advantages?|dice|surplus|"
    r"totals|results|rules|scoring)\b"
)
#: What stands in the corner of a grid, or at the start of its heading.
HEADING_WORDS = re.compile(
    r"\b(?:section|upper|lower|rows?|col(?:umn)?s?|categor\w+|game|box|hands?|how to|combinations?|name|player)\b"
)


@lru_cache(maxsize=4096)
def row_labelled(text: str, shape: Shape = STANDARD) -> Row | None:
    """The row that a label names: one of the game's own, or else a standard row, even one that the game lacks."""
    if len(text) > _LONGEST:
        return None
    # How to score the row may follow on further lines of the cell, but "Yahtzee" over "Bonus" is no row.
    lines = [text] if "bonus" in text.lower() else text.splitlines()
    readings = [each for end in range(len(lines), 0, -1) for each in _readings(" ".join(lines[:end]))]
    own = _own_names(shape)
    for reading in readings:
        letters = _letters(reading)
        if own and (row := own.get(letters) or own.get(_letters(spelt_out(reading)).removesuffix("s"))):
            return row
        if found := _ANY_ROW.fullmatch(letters):
            return STANDARD_ROWS[(found.lastindex or 1) - 1]
    return None


def is_own_name(text: str, row: Row) -> bool:
    """Whether a label is one of the row's proper names, and no loose spelling of it."""
    names = set(map(_letters, names_of(row)))
    return any(_letters(reading) in names for reading in _readings(text)[:2])


def bare_label(text: str) -> str:
    """A label in lower case, without its number in a list or any how-to-score text."""
    return _ASIDE.sub("", LIST_NUMBER.sub("", tidy(text.strip().splitlines()[0]))).strip()


def spelt_out(text: str) -> str:
    return re.sub(r"(?<![0-9])[1-6](?![0-9])", lambda digit: NUMBERS[int(digit[0])], text)


@lru_cache(maxsize=64)
def _own_names(shape: Shape) -> dict[str, Row]:
    """The family's own hands, by their names; and by those without a plural s, where that means nothing else."""
    rows = [row for row in shape.lower if row not in STANDARD_ROWS]
    singular = {_letters(row.key).removesuffix("s"): row for row in rows}
    free = {name: row for name, row in singular.items() if not _ANY_ROW.fullmatch(name)}
    return free | {_letters(row.key): row for row in rows}


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def _readings(text: str) -> list[str]:
    whole = LIST_NUMBER.sub("", tidy(text))
    readings = (
        whole,
        _ASIDE.sub("", whole),
        _HOW_TO_SCORE.sub("", whole),
        re.sub(r"^(str\w*)\W+(\w+)\W*$", r"\2\1", whole),  # Straight (small)
        whole.partition("/")[0],
    )
    return list(dict.fromkeys(readings))


def column_headed(content: Content | None) -> int | None:
    """The number in a heading such as 1, #1 or Game 1."""
    if isinstance(content, str) and content.lstrip().startswith("+"):  # a surplus
        return None
    if content in _ROMAN:
        return _ROMAN.index(str(content)) + 1
    found = _HEADING.fullmatch(tidy(content)) if isinstance(content, str) else None
    number = int(found[1]) if found else whole_number(content)
    return number if number and 0 < number < 100 else None


@lru_cache(maxsize=4096)
def sum_labelled(text: str) -> str | None:
    """The kind of sum that a label names. All but a few kinds need the label's place to pin them down."""
    words = set(re.findall(r"[a-z]+", tidy(text)))
    if len(text) > _LONGEST or _NO_SUM.search(tidy(text)):
        return None
    if words & {"surplus", "deficit"} or tidy(text).replace(" ", "") in ("+/-", "\u00b1"):
        return "surplus"
    if "bonus" in words and not WITHOUT_BONUS.search(tidy(text)):
        return "bonus or total" if words & _TOTAL else "bonus"
    outside_brackets = set(re.findall(r"[a-z]+", re.sub(r"\(.*?\)", "", tidy(text))))
    if _names_the_grand_total(outside_brackets, says_total=bool(words & _TOTAL)):
        return "grand"
    return _kind_of_total(words, outside_brackets, "bonus" in tidy(text))


def _names_the_grand_total(words: set[str], says_total: bool) -> bool:
    return bool(words & _GRAND) and words <= _GRAND | _TOTAL | _FILLER and (says_total or "score" in words)


def _kind_of_total(words: set[str], outside_brackets: set[str], mentions_bonus: bool) -> str | None:
    if not words & _TOTAL or outside_brackets & {"perfect", "perfects", "best"}:
        return None
    is_upper, is_lower = words & {"upper", "top"}, words & {"lower", "bottom"}
    if outside_brackets & {"column", "columns", "combined"} or (is_upper and is_lower):
        return "column"
    if is_lower:
        return "lower"
    if is_upper or mentions_bonus:
        return "upper"
    return "total" if outside_brackets <= _TOTAL | _FILLER else None
