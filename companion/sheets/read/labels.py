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
    THREE_KIND,
    YAHTZEE,
)
from companion.rules.rows import FIVES, FOURS, ONES, SIXES, THREES, TWOS, Row, names_of
from companion.rules.standard import ROWS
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
_PATTERNS = [
    (row, re.compile("|".join([*(name.replace(" ", "") for name in names_of(row)), _SPELLINGS[row]]))) for row in ROWS
]
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|[=:].*| - [^,;]*$|(?<=[a-z!.]) (?:score )?[0-9][0-9-]* ?(?:pts?\.?|points)?$")
_HOW_TO_SCORE = re.compile(r" (?:(?:sequence|run) of|count|add|(?:5|five) of a kind)\b.*")
_HEADING = re.compile(
    r"(?:game|gm|g|column|col|c|round|no|nr)?[ .#]*(?:no[ .]*)?([0-9]{1,2})(?:[.,]0*|st|nd|rd|th)?(?: game)?"
)
LIST_NUMBER = re.compile(r"^\d+[.)] (?!of\b|kind)")
_LONGEST = 120


@lru_cache(maxsize=4096)
def row_labelled(text: str) -> Row | None:
    if len(text) > _LONGEST:
        return None
    # How to score the row may follow on further lines of the cell, but "Yahtzee" over "Bonus" is no row.
    lines = [text] if "bonus" in text.lower() else text.splitlines()
    return next(filter(None, (_row_named(" ".join(lines[:end])) for end in range(len(lines), 0, -1))), None)


def _row_named(text: str) -> Row | None:
    whole = LIST_NUMBER.sub("", tidy(text))
    readings = (
        whole,
        _ASIDE.sub("", whole),
        _HOW_TO_SCORE.sub("", whole),
        re.sub(r"^(str\w*)\W+(\w+)\W*$", r"\2\1", whole),  # Straight (small)
        whole.partition("/")[0],
    )
    for reading in readings:
        squashed = re.sub(r"[\W_]", "", reading)
        if row := next((row for row, pattern in _PATTERNS if pattern.fullmatch(squashed)), None):
            return row
    return None


def column_headed(content: Content) -> int | None:
    """The number in a heading such as 1, #1 or Game 1."""
    found = _HEADING.fullmatch(tidy(content)) if isinstance(content, str) else None
    number = int(found[1]) if found else whole_number(content)
    return number if number and 0 < number < 100 else None
