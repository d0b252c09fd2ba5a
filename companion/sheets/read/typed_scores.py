"""A pencilled sheet, typed in a row at a time."""

import re
from collections.abc import Sequence

from companion.rules.errors import IllegalError, Remedy, UnreadableError, quote
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HouseRules
from companion.rules.rows import Row, names_of, squashed
from companion.rules.scoring import possible_values, why_impossible
from companion.rules.shape import Shape
from companion.rules.sheet import Value
from companion.rules.words import count, spelt
from companion.sheets.cells import is_struck_out, tidy, whole_number
from companion.sheets.check.written_sheet import Sum, Written
from companion.sheets.read.labels import row_labelled

_LONGEST_LABEL = 15  # words


def split_label(line: str, shape: Shape) -> tuple[Row | None, str]:
    """The row that a line starts by naming, if it does, and the rest of the line."""
    words = tidy(line).split()
    own = {squashed(name): row for row in shape.rows for name in names_of(row)}
    for size in range(min(_LONGEST_LABEL, len(words)), 0, -1):
        label = " ".join(words[:size])
        row = own.get(squashed(label))
        if not row and size <= 4 and re.search("[a-z]", words[size - 1]) and not re.search(r"[x*]\d*$", label):
            row = None if "=" in label else row_labelled(label)
        if row and not shape.has(row):
            raise UnreadableError(f"{row.label} is not played in this game.")
        if row:
            return row, " ".join(words[size:])
    return None, line


def read_values(line: str) -> list[Value]:
    """Read numbers, with . for an open cell, x or a dash for a zero, and 25x12 for a run."""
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
    """Read every cell of a row."""
    values = read_values(line)
    if len(values) != rules.columns:
        raise UnreadableError(
            f"{row.label} has {spelt(rules.columns, 'cell')}, and that is {len(values)}. Type . for an open one."
        )
    return _possible(
        values, row, rules, Remedy("If yours scores otherwise, start again with {}.", "rule", ("split-score=N",))
    )


def read_new_cells(line: str, row: Row, rules: HouseRules, held: Sequence[Value]) -> list[Value]:
    """Read what is new in a row that holds these cells, and give the whole row.

    Scores go into the open cells from the left, and . passes one over. `7=20` is for column 7, whatever it holds,
    and the next score goes on from there. A value for every column is the whole row.
    """
    words = re.findall(r"[^\s,;]+", re.sub(r" ?= ?", "=", tidy(line)))
    if "=" not in line and len(whole := read_values(line)) == len(held):
        return _possible(whole, row, rules)
    cells, place = list(held), 0
    for word in words:
        column, equals, typed = word.rpartition("=")
        if equals and (column not in map(str, rules.shape.columns) or not typed):
            raise UnreadableError(f"{quote(word)} should be a column from 1 to {len(held)} and its score, as in 1=0.")
        for number, value in enumerate(read_values(typed)):
            if equals and not number:
                place = int(column) - 1
            elif None in held[place:]:
                place = held.index(None, place)
            else:
                raise _no_room(row, rules, held)
            cells[place] = value
            place += 1
    return _possible(cells, row, rules)


def _no_room(row: Row, rules: HouseRules, held: Sequence[Value]) -> UnreadableError:
    column = held.index(0) + 1 if 0 in held else 1
    example = f"{column}={possible_values(row, rules)[-1]}"
    return UnreadableError(
        f"That runs past the {count(held.count(None), 'open cell')} of {row.label}. "
        f"Type only what is new, and for a cell that is filled, its column too: {example}."
    )


def _possible(values: list[Value], row: Row, rules: HouseRules, for_the_split: Remedy | None = None) -> list[Value]:
    wrong = [
        f"Column {column}: {reason}"
        for column, value in enumerate(values, 1)
        if value is not None and (reason := why_impossible(value, row, rules))
    ]
    if wrong:
        raise IllegalError(" ".join(wrong[:3]), remedy=for_the_split if row == SPLIT_STRAIGHT else None)
    return values


def read_totals(line: str, shape: Shape) -> list[Sum]:
    """Read the column totals, the grand total, or both in that order."""
    width = len(shape.columns)
    plain = line.split()
    is_by_column = 1 < len(plain) in (width, width + 1) and all(len(word) > 1 for word in plain)
    grand = None if is_by_column else whole_number(line, thousands=True)
    cells = [Written(value) for value in ([grand] if grand is not None else read_values(line))]
    if len(cells) not in (0, 1, width, width + 1):
        raise UnreadableError(
            f"That is {len(cells)} numbers. Type the grand total, {spelt(width, 'column total')}, or both."
        )
    columns, last = (cells[:width], cells[width:]) if len(cells) > 1 else ([], cells)
    return [Sum("the pencilled total", ("column",), columns), Sum("the pencilled grand total", ("grand",), last)]
