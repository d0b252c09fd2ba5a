"""Finding the sums that people wrote, and what each is a sum of."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from companion.rules.dice import DICE
from companion.rules.lines import SUMS
from companion.rules.rows import UPPER
from companion.rules.sheet import TARGET
from companion.sheets.cells import Content, tidy, whole_number
from companion.sheets.check.written_sheet import Sum, Written
from companion.sheets.read.find.area import Area, label_in
from companion.sheets.read.find.score_patterns import is_count
from companion.sheets.read.labels import WITHOUT_BONUS, sum_labelled

#: How many rows above a grid its own sums may stand.
_HEADROOM = 4
_UNLABELLED_KINDS = ("upper", "upper-with-bonus", "column", "lower", "bonus", "surplus")

#: A sum's label: its column, its text and its kind.
_Label = tuple[int, str, str]


def sums_in(areas: Sequence[Area]) -> list[list[Sum]]:
    """Find the sums of each grid on a tab.

    A sum between two grids is the lower grid's if the top grid has that kind of sum above it, or else the upper's.
    """
    labels = [_labels(area) for area in areas]
    on_top = {
        kind
        for area, found in zip(areas, labels, strict=True)
        for row, (_, _, kind) in found.items()
        if not area.has_grid_above and area.grid.top - _HEADROOM <= row < area.grid.top
    }
    if not any(
        kind == "surplus" and row > area.grid.top and not area.has_grid_below
        for area, found in zip(areas, labels, strict=True)
        for row, (_, _, kind) in found.items()
    ):
        on_top.add("surplus")

    def is_own(area: Area, row: int, kind: str) -> bool:
        if row < area.grid.top:
            return not area.has_grid_above or (kind in on_top and row >= area.grid.top - _HEADROOM)
        return not (
            area.has_grid_below and kind in on_top and row > max(area.grid.bottom, area.reach.bottom - _HEADROOM)
        )

    sums = [
        list(_labelled_sums(area, {row: label for row, label in found.items() if is_own(area, row, label[2])}))
        for area, found in zip(areas, labels, strict=True)
    ]
    for area, found in zip(areas, sums, strict=True):
        if not any("surplus" in each.kinds for each in found):
            found[:0] = _unlabelled_surplus(area)
    return [[*found, *_unlabelled_sums(area)] for area, found in zip(areas, sums, strict=True)]


def _labels(area: Area) -> dict[int, _Label]:
    grid = area.grid
    return {
        row + grid.shift: (column, text, kind)
        for row in area.rows
        if row + grid.shift not in grid.rows.values() and row != grid.heading and area.is_players(row + grid.shift)
        for column, text in reversed(area.texts(row))
        if (kind := sum_labelled(text))
        and tidy(str(area.tab.at(row, column - 1))) not in ("name:", "player:")
        and ((kind == "grand" and column >= area.first) or _is_in_lead(area, row, column))
    }


def _is_in_lead(area: Area, row: int, column: int) -> bool:
    is_before_labels = column == area.grid.label_column - 1 and area.tab.at(row, column + 1) is None
    return area.grid.label_column <= column < area.first or is_before_labels


def _labelled_sums(area: Area, labels: dict[int, _Label]) -> Iterator[Sum]:
    kinds = {row: kind for row, (_, _, kind) in labels.items()}
    for row, (start, text, kind) in labels.items():
        label, cells = " ".join(text.split()).rstrip(":"), area.across(row)
        columns = _figures_after(area, row, start)
        figures = [area.cell(row, column) for column in columns]
        inline = re.fullmatch(r"(\D+?)[\s:=]+(\d[\d,. ]*)", label)
        if kind == "grand" and inline and not figures:
            yield Sum(inline[1], ("grand",), [Written(inline[2], area.tab.address(row, start))])
        elif kind == "grand" and (len(figures) < 2 or start >= area.first):
            before_note = takewhile(lambda cell: not _is_remark(cell.content), cells)
            odd = [cell for cell in before_note if cell.content not in (None, text) and start < area.first]
            yield Sum(label, ("grand",), (figures or odd)[:1])
        elif row > area.grid.top or kind == "surplus" or len(figures) > 2:
            meanings = _meanings(area, row, kinds)
            yield Sum(label, meanings, cells)
            if area.after in columns:
                yield Sum(label, meanings, cells, area.cell(row, area.after))
            columns += area.grid.columns
        area.claim(row, [start, *columns])
        area.sum_rows.add(row)


def _figures_after(area: Area, row: int, start: int) -> list[int]:
    """The columns with numbers after a sum's label, up to any note that stands beside it."""
    columns = []
    for column, content in area.tab.rows.get(row, {}).items():
        if start < column <= min(max(area.after + 1, start + 3), area.reach.right):
            if column >= area.after and area.is_tally(column):
                break
            if whole_number(content, thousands=True) is not None:
                columns.append(column)
            elif isinstance(content, str) and (column >= area.after or (column >= area.first and _is_remark(content))):
                break
    return columns


def _is_remark(content: Content | None) -> bool:
    """Whether a cell holds several words, and so is no mistyped figure."""
    return isinstance(content, str) and bool(re.match(r"[^\W\d_]+ [^\W\d_]+", content.strip()))


def _unlabelled_surplus(area: Area) -> Iterator[Sum]:
    """Find a surplus with no label. It stands just above the column numbers, perhaps after the player's name."""
    above = (area.grid.top - step for step in (1, 2, 3))
    lines = ((row, list(area.free_numbers(row, area.grid.columns).values())) for row in above if row >= area.reach.top)
    row = next((row for row, line in lines if line and _fitting_kinds(area, row, ["surplus"])), area.grid.top - 1)
    numbers = list(area.free_numbers(row, area.grid.columns).values())
    cells = [cell for cell in area.across(row) if cell.content is not None]
    if not numbers or 2 * len(numbers) < len(cells) or max(map(abs, numbers)) > TARGET or area.grid.player:
        return
    is_signed = any(re.match(r"[+(-]", tidy(str(cell.content))) for cell in cells)
    is_bare = not area.lead(row) and len(numbers) == len(cells) and not is_count(numbers)
    is_bare = is_bare and (len(numbers) < 4 or min(numbers) < DICE)  # so many large ones are more like scores
    if is_signed or is_bare or _fitting_kinds(area, row, ["surplus"]):
        area.claim(row, area.grid.columns)
        yield Sum("the surplus", ("surplus",), area.across(row))


def _unlabelled_sums(area: Area) -> Iterator[Sum]:
    """Find the rows with no known label whose figures show them to be sums."""
    grid = area.grid
    for row in area.rows:
        is_near = grid.top < row <= grid.bottom + 10 and not area.is_among_hands(row) and row != grid.heading
        if is_near and (kinds := _fitting_kinds(area, row, _UNLABELLED_KINDS)):
            area.claim(row, grid.columns)
            area.sum_rows.add(row)
            yield Sum(label_in(area.lead(row)) or "the sum", kinds, area.across(row))


def _fitting_kinds(area: Area, row: int, kinds: Sequence[str]) -> tuple[str, ...]:
    numbers = area.free_numbers(row, area.grid.columns)
    figures = {place: numbers[column] for place, column in enumerate(area.grid.columns, 1) if numbers.get(column)}
    if not figures or len(area.grid.columns) != len(area.rules.shape.columns):
        return ()

    def is_kind(kind: str) -> bool:
        right = sum(SUMS[kind](area.sheet, place) == figure for place, figure in figures.items())
        # A hand's score may equal a sum by chance, so it takes more to tell them apart under a label.
        return 4 * right >= 3 * len(figures) and (right > 2 or max(figures.values()) > 100 or not area.lead(row))

    return tuple(filter(is_kind, kinds))


def _meanings(area: Area, row: int, kinds: dict[int, str]) -> tuple[str, ...]:
    """What a sum may be, from its label, its place and the other sums. The audit takes the one that fits best."""
    kind, rows = kinds[row], area.grid.rows
    others = {at: other for at, other in kinds.items() if at != row}
    follows = max((each for each in rows if rows[each] < row), key=rows.__getitem__, default=None)
    if kind == "bonus or total":
        return "upper-with-bonus", "bonus", "column"
    if kind == "total" and follows not in UPPER:
        meanings = ("column", "lower", "upper-with-bonus", "upper", "grand")
        return tuple(each for each in meanings if each != "lower" or "lower" not in others.values())
    if kind not in ("total", "upper"):
        return ("column", "grand") if kind in ("grand", "column") else (kind,)
    lead = tidy(area.lead(row))
    if "before" in lead or WITHOUT_BONUS.search(lead):
        return ("upper",)
    says_bonus = "bonus" in lead or re.search(rf"\b{area.rules.bonus}\b", lead) is not None
    section = rows[follows] if follows else -1
    if not says_bonus and any(at > row and "bonus" in other for at, other in others.items()):
        return ("upper",) if not any(section < at < row for at in others) else ("upper", "upper-with-bonus")
    if says_bonus or (follows and not follows.face) or any(section < at < row for at in others):
        return ("upper-with-bonus", "column") if kind == "total" else ("upper-with-bonus",)
    return ("upper",) if "upper" in others.values() else ("upper", "upper-with-bonus")
