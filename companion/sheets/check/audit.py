"""Judging written sheets: every impossible value and wrong sum at once, with the right figure."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from companion.rules.errors import Problem, Remedy, UnreadableError, has_error, quote
from companion.rules.hands import SCORES, SPLIT_STRAIGHT
from companion.rules.house import HAND, HouseRules
from companion.rules.lines import SUMS
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import fixed_score, possible_in_words, why_impossible
from companion.rules.sheet import TARGET, Sheet, Value
from companion.rules.turn import Spot
from companion.rules.words import signed
from companion.sheets.cells import NO_STORED_VALUE, Content, Odd, is_struck_out, tidy, whole_number
from companion.sheets.check.written_sheet import Sum, Written, WrittenSheet

_NOTICES = ("struck-out", "wrong-surplus", "passed-over")
_BONUS_MARKS = dict.fromkeys(("yes", "y", "\u2713", "\u2714"), True) | dict.fromkeys(("no", "n"), False)


class Audited(NamedTuple):
    written: WrittenSheet
    #: Impossible numbers stand here as they are written, and unreadable cells are open.
    sheet: Sheet
    problems: list[Problem]
    #: Whether every score cell is possible. A wrong sum doesn't touch that.
    is_sound: bool


def problem_at(
    sheet: WrittenSheet, cell: Written, code: str, message: str, rule: str | None = None, remedy: Remedy | None = None
) -> Problem:
    tab = f" (tab {quote(sheet.tab)})" if sheet.tab not in (None, sheet.name) and sheet.tab else ""
    severity: Literal["error", "notice"] = "notice" if code in _NOTICES else "error"
    return Problem(severity, code, f"{sheet.name}{tab}, {message}", sheet.file, None, cell.address, rule, remedy)


def audit(written: WrittenSheet, rules: HouseRules) -> Audited:
    shape = rules.shape
    if {row: len(cells) for row, cells in written.rows.items()} != dict.fromkeys(shape.rows, len(shape.columns)):
        raise UnreadableError(
            f"The sheet of {quote(written.name)} has other rows or columns than the rest; give one game at a time."
        )
    problems: list[Problem] = []
    values: dict[Row, list[Value]] = {row: [] for row in shape.rows}
    unreadable: set[Spot] = set()
    for row in shape.rows:
        for column, cell in zip(shape.columns, written.rows[row], strict=True):
            spot, value = Spot(row, column), whole_number(cell.content)
            if is_struck_out(cell.content):
                value, message = 0, f"{spot.label}: {_shown(cell.content)} is taken as a zero."
                problems.append(problem_at(written, cell, "struck-out", message))
            elif value is None and cell.content is not None:
                unreadable.add(spot)
                message = f"{spot.label}: {_why_no_score(cell.content, row, rules)}"
                problems.append(problem_at(written, cell, "no-score", message))
            elif value is not None and (reason := why_impossible(value, row, rules)):
                remedy = None if value in values[row] else _other_score(written.rows[row], row, rules)
                problems.append(problem_at(written, cell, "impossible", f"{spot.label}: {reason}", remedy=remedy))
            values[row].append(value)
    sheet = Sheet.of(shape, values)
    is_sound = not has_error(problems)
    for each in written.sums:
        problems += _check_sum(written, each, sheet, unreadable)
    problems += _check_beside(written, sheet, {spot.row for spot in unreadable})
    return Audited(written, sheet, problems, is_sound)


def stated_totals(written: WrittenSheet) -> list[int]:
    """Give what a sheet says that its grand total is, or that its column totals add up to, right or wrong."""
    lines = (line for line in written.sums if {"grand", "column"} & {*line.kinds})
    figures = ([line.corner] if line.corner else line.cells for line in lines)
    return [sum(whole_number(cell.content, thousands=True) or 0 for cell in cells) for cells in figures]


def _other_score(cells: Sequence[Written], row: Row, rules: HouseRules) -> Remedy | None:
    """The house rule that would allow it, if a hand of fixed score has some other score all along its row."""
    scores = [number for cell in cells if (number := whole_number(cell.content))]
    if (
        not fixed_score(row, rules)
        or len(scores) < min(2, len(cells))
        or len(set(scores)) > 1
        or scores[0] not in SCORES
    ):
        return None
    hand = rules.shape.hand(row)._replace(points=scores[0])
    is_plain_split = row == SPLIT_STRAIGHT and row.key not in dict(rules.hands)
    setting = ("split-score", str(scores[0])) if is_plain_split else (HAND + row.key, hand.definition)
    return Remedy.of_rules([setting])


def _why_no_score(content: Content, row: Row, rules: HouseRules) -> str:
    if content == NO_STORED_VALUE:
        return f"{_shown(content)} is not a score. Open the file in Excel and save it."
    return f"{_shown(content)} is not a score. It can hold {possible_in_words(row, rules)}."


def _shown(content: Content | None) -> str:
    if isinstance(content, Odd):
        return content.what
    return quote(content) if isinstance(content, str) else f"{content:g}"


def _figure(cell: Written, kind: str, sheet: Sheet) -> int | None:
    words = tidy(cell.content) if isinstance(cell.content, str) else ""
    if kind == "bonus" and words in _BONUS_MARKS:
        return sheet.shape.bonus * _BONUS_MARKS[words]
    if kind == "surplus" and (deficit := re.fullmatch(r"\(([0-9]{1,3})\)", words)):  # as accountants write it
        return -int(deficit[1])
    return 0 if is_struck_out(cell.content) else whole_number(cell.content, thousands=kind == "grand")


def _check_sum(written: WrittenSheet, line: Sum, sheet: Sheet, unreadable: set[Spot]) -> Iterator[Problem]:
    cells = {column: cell for column, cell in enumerate(line.cells, 1) if cell.content not in (None, NO_STORED_VALUE)}

    @cache
    def wrong(kind: str) -> list[int]:
        return [column for column, cell in cells.items() if _figure(cell, kind, sheet) != SUMS[kind](sheet, column)]

    def distance(kind: str) -> int:
        return sum(abs((_figure(cell, kind, sheet) or 0) - SUMS[kind](sheet, column)) for column, cell in cells.items())

    kinds = [kind for kind in line.kinds if kind != "grand" or len(cells) == 1] or line.kinds
    kind = min(kinds, key=lambda each: (len(wrong(each)), distance(each) if len(cells) == 1 else 0))
    if line.corner:
        yield from _check_corner(written, line.label, line.corner, kind, sheet) if not unreadable else ()
        return
    built_on = {"lower": sheet.shape.lower, "column": sheet.shape.rows, "grand": sheet.shape.rows}.get(kind, UPPER)
    for column in wrong(kind):
        columns = sheet.shape.columns if kind == "grand" else [column]
        if any(Spot(row, each) in unreadable for row in built_on for each in columns):
            continue
        figure = _figure(cells[column], kind, sheet)
        says = _shown(cells[column].content) if figure is None else signed(figure) if kind == "surplus" else figure
        place = line.label if kind == "grand" else f"{line.label}, column {column}"
        message = f"{place}: it says {says}, and {_working(kind, sheet, column)}."
        remedy = _other_bonus(cells, kind, sheet) if column == wrong(kind)[0] else None
        code = "wrong-surplus" if kind == "surplus" else "wrong-sum"
        yield problem_at(written, cells[column], code, message, "R4" if "bonus" in kind else None, remedy)


def _other_bonus(cells: dict[int, Written], kind: str, sheet: Sheet) -> Remedy | None:
    """The house rule that would allow it, if every column that earns the bonus was given the same other one."""
    if "bonus" not in kind:
        return None
    given = [
        (_figure(cell, kind, sheet) or 0) - (0 if kind == "bonus" else sheet.upper(column))
        for column, cell in cells.items()
        if sheet.upper(column) >= TARGET
    ]
    is_a_rule = len(given) > 1 and len(set(given)) == 1 and given[0] in SCORES and given[0] != sheet.shape.bonus
    return Remedy.of_rules([("bonus", str(given[0]))]) if is_a_rule else None


def _check_corner(written: WrittenSheet, label: str, cell: Written, kind: str, sheet: Sheet) -> Iterator[Problem]:
    right = sum(SUMS["column" if kind == "grand" else kind](sheet, column) for column in sheet.shape.columns)
    if kind != "surplus" and (figure := _figure(cell, "grand", sheet)) not in (right, sheet.total):
        yield problem_at(
            written, cell, "wrong-sum", f"{label}, all columns: it says {figure}, and the cells give {right}."
        )


def _working(kind: str, sheet: Sheet, column: int) -> str:
    right, upper = SUMS[kind](sheet, column), sheet.upper(column)
    if "bonus" in kind and upper < TARGET:
        return f"{upper} is short of {TARGET}, so it is {right}"
    if "bonus" in kind:
        return f"{upper} earns {sheet.shape.bonus}" if kind == "bonus" else f"{upper} + {sheet.shape.bonus} is {right}"
    return f"the cells give {signed(right) if kind == 'surplus' else right}"


def _check_beside(written: WrittenSheet, sheet: Sheet, unreadable: set[Row]) -> Iterator[Problem]:
    """A number after the last cell is the row's total, or else a sign that the row has slipped."""
    # Our own sheets have their flags there, which LibreOffice may store as 0.
    for row, cell in ({} if written.stamp else written.beside).items():
        figure, right = whole_number(cell.content), sum(value or 0 for value in sheet.row(row))
        if figure in (None, right) or row in unreadable:
            continue
        if written.beside_is_total:
            message = f"the total of {row.label}: it says {figure}, and the cells give {right}."
            yield problem_at(written, cell, "wrong-sum", message)
        else:
            message = f"{row.label}: {figure} is past column {sheet.shape.columns[-1]}, and was not counted."
            yield problem_at(written, cell, "passed-over", message)
