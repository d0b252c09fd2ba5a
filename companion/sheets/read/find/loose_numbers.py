"""Accounting for the numbers that stand apart from every grid, block by block."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HouseRules
from companion.sheets.cells import Box, Place, Tab, tidy, whole_number
from companion.sheets.read.find.area import label_in
from companion.sheets.read.find.leftovers import GAP, HAND_WORDS, SHORTEST_ROW, Leftover
from companion.sheets.read.find.score_patterns import fits, holds_upper_section, is_count, may_be_scores, telltale_row
from companion.sheets.read.labels import NOTE_WORDS, row_labelled


class _Run(NamedTuple):
    """Numbers that follow one another along a row."""

    row: int
    numbers: dict[int, int]


def leftover_blocks(tab: Tab, claimed: set[Place], rules: HouseRules, has_grids: bool) -> Iterator[Leftover]:
    """Account for the rest of a tab's numbers. A tab with no grid is about something else, unless it looks like one."""
    for block in _blocks(tab, claimed):
        rows, columns = [run.row for run in block], [column for run in block for column in run.numbers]
        box = Box(min(rows), min(columns), max(rows), max(columns))
        if {"note", "notes"} & set(_heading_of(tab, box).replace(":", "").split(" | ")):
            continue
        if _is_like_a_grid(tab, block, box, rules):
            yield Leftover(box, True)
        elif has_grids and (runs := [run for run in block if not _is_note(tab, run, box)]):
            columns = [column for run in runs for column in run.numbers]
            box = Box(runs[0].row, min(columns), runs[-1].row, max(columns))
            if any(_are_scores(list(run.numbers.values()), _label_of(tab, run), rules) for run in runs):
                yield Leftover(box, True)
            elif not _heading_of(tab, box) and any(len(run.numbers) > 5 or not _label_of(tab, run) for run in runs):
                yield Leftover(box, False)


def _blocks(tab: Tab, claimed: set[Place]) -> list[list[_Run]]:
    runs: list[_Run] = []
    for row, cells in tab.rows.items():
        last = None
        for column, content in cells.items():
            number = None if (row, column) in claimed else whole_number(content, thousands=True)
            if number is None:
                last = None if isinstance(content, str) and len(content) > 3 else last
                continue
            if last is None or column - last > GAP + 1:
                runs.append(_Run(row, {}))
            runs[-1].numbers[column] = number
            last = column
    blocks: list[list[_Run]] = []
    growing: list[tuple[list[_Run], list[int]]] = []  # each with its first and last column
    for run in runs:
        first, last = min(run.numbers), max(run.numbers)
        growing = [each for each in growing if run.row - each[0][-1].row <= GAP + 1]
        if near := next((each for each in growing if each[1][0] - GAP <= last and first <= each[1][1] + GAP), None):
            near[0].append(run)
            near[1][:] = min(near[1][0], first), max(near[1][1], last)
        else:
            blocks.append([run])
            growing.append((blocks[-1], [first, last]))
    return blocks


def _label_of(tab: Tab, run: _Run) -> str:
    """The words in the few cells before a run."""
    first = min(run.numbers)
    return _words(tab, ((run.row, column) for column in range(first - 4, first)))


def _heading_of(tab: Tab, box: Box) -> str:
    return _words(tab, product((box.top - 2, box.top - 1), range(box.left - 2, box.right + 1)))


def _words(tab: Tab, places: Iterable[Place]) -> str:
    return " | ".join(text for text in tab.words(places) if whole_number(text) is None)


def _is_note(tab: Tab, run: _Run, box: Box) -> bool:
    numbers = list(run.numbers.values())
    if len(numbers) < SHORTEST_ROW or is_count(numbers) or not any(numbers):
        return True
    label, is_telltale = _label_of(tab, run), len(numbers) > 5 and telltale_row(numbers)
    return bool(NOTE_WORDS.search(label) or (not is_telltale and NOTE_WORDS.search(_heading_of(tab, box))))


def _are_scores(numbers: Sequence[int], label: str, rules: HouseRules) -> bool:
    is_hand = HAND_WORDS.search(label) or len(set(numbers) - {0}) == 1 or len(numbers) == rules.columns > 5
    return any(
        all(fits(number, row, rules) for number in numbers) for row in rules.shape.rows if row != SPLIT_STRAIGHT
    ) or bool(is_hand and may_be_scores(numbers))


def _is_like_a_grid(tab: Tab, block: Sequence[_Run], box: Box, rules: HouseRules) -> bool:
    """Whether a block is like some rows of a sheet, either way up, even with no labels or with foreign ones."""
    rows: dict[int, list[int]] = {}
    columns: dict[int, list[int]] = {}
    for run in block:
        for column, number in run.numbers.items():
            rows.setdefault(run.row, []).append(number)
            columns.setdefault(column, []).append(number)
    if any(len({*map(telltale_row, lines.values())} - {None}) >= 3 for lines in (rows, columns)):
        return True
    if NOTE_WORDS.search(tidy(tab.name or "")):
        return False
    if any(map(holds_upper_section, (*rows.values(), *columns.values()))):
        return True
    if NOTE_WORDS.search(_heading_of(tab, box)):
        return False
    labelled = {
        label
        for run in block
        if len(run.numbers) > 1 and (label := row_labelled(label_in(_label_of(tab, run)), rules.shape))
        if all(fits(number, label, rules) for number in run.numbers.values())
    }
    return len(labelled) > 1 or (bool(labelled) and max(map(len, rows.values())) > SHORTEST_ROW)
