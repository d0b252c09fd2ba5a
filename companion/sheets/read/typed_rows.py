"""A pencilled sheet, typed in a row at a time."""

import re

from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Value
from companion.rules.standard import COLUMNS
from companion.sheets.cells import is_struck_out, tidy, whole_number
from companion.sheets.check.written_sheet import Sum, Written
from companion.sheets.read.labels import row_labelled


def split_label(line: str) -> tuple[Row | None, str]:
    """The row that a line starts by naming, if it does, and the rest of the line."""
    words = tidy(line).split()
    for size in range(min(4, len(words)), 0, -1):
        if (
            re.search("[a-z]", words[size - 1])
            and not re.search(r"[x*]\d*$", words[size - 1])
            and (row := row_labelled(" ".join(words[:size])))
        ):
            return row, " ".join(words[size:])
    return None, line


def read_values(line: str) -> list[Value]:
    """Numbers, with . for an open cell, x or a dash for a zero, and 25x12 for a run."""
    values: list[Value] = []
    for word in re.findall(r"[^\s,;]+", tidy(line)):
        run = re.fullmatch(r"(.+?)[x*\u00d7]([0-9]{1,2})", word)
        cell, times = (run[1], int(run[2])) if run else (word, 1)
        value = 0 if is_struck_out(cell) else whole_number(cell)
        if value is None and cell != ".":
            raise UnreadableError(f"{quote(word)} is not a number. Type . for an open cell, and 25x3 for a run.")
        values += [value] * times
    return values


def read_row(line: str, row: Row, rules: HouseRules) -> list[Value]:
    values = read_values(line)
    if len(values) != len(COLUMNS):
        raise UnreadableError(f"{row.label} has twelve cells, and that is {len(values)}. Type . for an open one.")
    wrong = [
        f"Column {column}: {reason}"
        for column, value in zip(COLUMNS, values, strict=True)
        if value is not None and (reason := why_impossible(value, row, rules))
    ]
    if wrong:
        advice = " If yours scores otherwise, start again with --rule split-score=N." if row is SPLIT_STRAIGHT else ""
        raise IllegalError(" ".join(wrong[:3]) + advice)
    return values


def read_totals(line: str) -> list[Sum]:
    """The twelve column totals, the grand total, or both in that order."""
    grand = whole_number(line, thousands=True)
    cells = [Written(value) for value in ([grand] if grand is not None else read_values(line))]
    if len(cells) not in (0, 1, len(COLUMNS), len(COLUMNS) + 1):
        raise UnreadableError(f"That is {len(cells)} numbers. Type the grand total, twelve column totals, or both.")
    columns, last = (cells[: len(COLUMNS)], cells[len(COLUMNS) :]) if len(cells) > 1 else ([], cells)
    return [Sum("the pencilled total", ("column",), columns), Sum("the pencilled grand total", ("grand",), last)]
