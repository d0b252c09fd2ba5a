"""Finding the sums that people wrote, and what each is a sum of."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from companion.rules.dice import DICE
from companion.rules.lines import SUMS
from companion.rules.rows import UPPER, Row
from companion.rules.sheet import TARGET
from companion.sheets.cells import Content, tidy, whole_number
from companion.sheets.check.written_sheet import Sum, Written
from companion.sheets.read.find.area import Area, label_in
from companion.sheets.read.find.score_patterns import is_count
from companion.sheets.read.labels import WITHOUT_BONUS, sum_labelled

#: How many rows above a grid its own sums may stand.
_HEADROOM = 4
_UNLABELLED_KINDS = ("upper", "upper-with-bonus", "column", "lower", "bonus", "surplus")
_EITHER = ("upper", "upper-with-bonus")
#: What a label may mean wherever it stands, the likeliest first.
_PLAIN_MEANINGS = {
    "bonus or total": ("upper-with-bonus", "bonus", "column"),
    "total": ("column", "lower", "upper-with-bonus", "upper", "grand"),
    "grand": ("column", "grand"),
    "column": ("column", "grand"),
}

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
    row = _row_for_a_surplus(area)
    numbers = list(area.free_numbers(row, area.grid.columns).values())
    cells = [cell for cell in area.across(row) if cell.content is not None]
    if not numbers or 2 * len(numbers) < len(cells) or max(map(abs, numbers)) > TARGET or area.grid.player:
        return
    if _looks_like_a_surplus(area, row, numbers, cells) or _fitting_kinds(area, row, ["surplus"]):
        area.claim(row, area.grid.columns)
        yield Sum("the surplus", ("surplus",), area.across(row))


def _row_for_a_surplus(area: Area) -> int:
    above = (row for step in (1, 2, 3) if (row := area.grid.top - step) >= area.reach.top)
    return next((row for row in above if _fitting_kinds(area, row, ["surplus"])), area.grid.top - 1)


def _looks_like_a_surplus(area: Area, row: int, numbers: Sequence[int], cells: Sequence[Written]) -> bool:
    if any(re.match(r"[+(-]", tidy(str(cell.content))) for cell in cells):
        return True
    is_bare = not area.lead(row) and len(numbers) == len(cells) and not is_count(numbers)
    return is_bare and (len(numbers) < 4 or min(numbers) < DICE)  # so many large ones are more like scores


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
    follows = max((label for label in rows if rows[label] < row), key=rows.__getitem__, default=None)
    if kind == "upper" or (kind == "total" and follows in UPPER):
        return _meanings_of_upper(area, row, kind, follows, others)
    if kind == "total" and "lower" in others.values():
        return "column", "upper-with-bonus", "upper", "grand"
    return _PLAIN_MEANINGS.get(kind, (kind,))


def _meanings_of_upper(area: Area, row: int, kind: str, follows: Row | None, others: dict[int, str]) -> tuple[str, ...]:
    """Say whether a sum of the upper section is with the bonus, without it, or may be either."""
    lead = tidy(area.lead(row))
    if "before" in lead or WITHOUT_BONUS.search(lead):
        return ("upper",)
    section = area.grid.rows[follows] if follows else -1
    is_after_a_sum = any(section < at < row for at in others)
    says_bonus = bool(re.search(rf"bonus|\b{area.rules.bonus}\b", lead))
    if not says_bonus and _is_before_the_bonus(row, others):
        return _EITHER if is_after_a_sum else ("upper",)
    return _with_bonus(kind) if says_bonus or is_after_a_sum or _is_lower(follows) else _first_sum(others)


def _is_before_the_bonus(row: int, others: dict[int, str]) -> bool:
    return any(at > row and "bonus" in other for at, other in others.items())


def _is_lower(row: Row | None) -> bool:
    return row is not None and not row.face


def _with_bonus(kind: str) -> tuple[str, ...]:
    return ("upper-with-bonus", "column") if kind == "total" else ("upper-with-bonus",)


def _first_sum(others: dict[int, str]) -> tuple[str, ...]:
    """The first sum under the upper rows lacks the bonus, if a later one is there to have it."""
    return ("upper",) if "upper" in others.values() else _EITHER
