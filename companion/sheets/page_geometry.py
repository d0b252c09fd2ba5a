"""Where everything stands on a printed sheet. The PDF is drawn from this, and a photo is read by it.

A blank page and a page printed in mid-game have the same geometry. In the standard game the grid and the tick boxes
must stay where the first release put them, since people keep its blanks in a drawer.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.rows import Row
from companion.sheets.layout import layout

Paper = Literal["letter", "a4"]

# All lengths are millimetres.
PAPERS: dict[Paper, tuple[float, float]] = {"letter": (215.9, 279.4), "a4": (210.0, 297.0)}
MARGIN = 10.0
_GRID_WIDTH = 12 * 11.4
_WIDEST_CELL = 18.0
_TALLEST_ROW = 13.0
_HEAD = 22.0
_HEIGHTS = {"heading": 5.5, "perfect": 6.5, "grand": 14.0}
_SUM_HEIGHT = 9.2
_LABEL_SHARE = 0.56
_WIDEST_LABEL = 58.0
_GRAND_WIDTH = 36.0
_TICK = 4.6
_TICK_STEP = 7.0
_MOST_MCGUFFIN_TICKS = 28
_GROUP_WIDTH = 37.0
_TICKS_IN_A_ROW = 6
_HEAVY_ABOVE = ("heading", "upper", "upper-with-bonus", "grand")


class Box(NamedTuple):
    """Measured from the top left corner of the paper."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class Band(NamedTuple):
    """One line of the sheet: its label, its "How to Score", and a cell for each column. The grand total has one."""

    line: Line
    label: Box
    how: Box
    cells: tuple[Box, ...]


class Ticks(NamedTuple):
    label: Box
    boxes: tuple[Box, ...]


class Geometry(NamedTuple):
    width: float
    height: float
    #: From the surplus at the top to the grand total.
    bands: tuple[Band, ...]
    #: The heavy rules, each a box with no width or no height.
    heavy: tuple[Box, ...]
    #: Those of "mcguffin", "earned", "played" and "owed" that the rules call for.
    ticks: dict[str, Ticks]
    #: The strip of McGuffin boxes. With too many rounds for boxes, a count is written on it.
    mcguffin: Box
    title: Box
    status: Box
    name: Box
    date: Box
    #: The QR code fills this square. The paper around it is bare.
    code: Box

    def cell(self, row: Row, column: int) -> Box:
        """A score cell. Columns count from 1."""
        return self.cells[row, column]

    @property
    def cells(self) -> dict[tuple[Row, int], Box]:
        """Every score cell, by its row and its column from 1."""
        return {
            (band.line.row, column): box
            for band in self.bands
            if band.line.row
            for column, box in enumerate(band.cells, 1)
        }

    @property
    def sums(self) -> dict[str, tuple[Box, ...]]:
        """The cells of "surplus", "upper", "perfect", "upper-with-bonus", "lower" and "column", from the left."""
        return {
            band.line.shows: band.cells
            for band in self.bands
            if not band.line.row and band.line.shows not in ("heading", "grand")
        }

    @property
    def grand(self) -> Box:
        return self.bands[-1].cells[0]

    @property
    def frame(self) -> Box:
        """The heavy rectangle, from the top of the upper heading to the foot of the column totals."""
        top = next(band.label.y for band in self.bands if band.line.shows == "heading")
        return Box(MARGIN, top, self.width - 2 * MARGIN, self.grand.y - top)


@lru_cache(maxsize=32)
def page_geometry(rules: HouseRules, paper: Paper) -> Geometry:
    """Lay out the page for these rules on this paper."""
    width, height = PAPERS[paper]
    right = width - MARGIN
    left = right - _GRID_WIDTH  # of the twelve columns, which the head keeps to under any rules
    bands = _bands(rules, right, height - MARGIN)
    strip = Box(left, MARGIN + 14, _GRID_WIDTH, _TICK)
    beside_code = MARGIN + _HEAD + 2
    ticks = _foot_ticks(rules, bands[-1])
    if rules.mcguffin_rounds:
        label = Box(beside_code, strip.y, left - beside_code, _TICK)
        ticks["mcguffin"] = Ticks(label, _mcguffin_boxes(rules.mcguffin_rounds, strip))
    return Geometry(
        width,
        height,
        bands,
        _heavy_rules(bands),
        ticks,
        mcguffin=strip,
        title=Box(beside_code, MARGIN - 1, left - beside_code, 14),
        status=Box(left, MARGIN - 1.5, _GRID_WIDTH, 4),
        name=Box(left + 14, MARGIN + 2, 76, 9),
        date=Box(right - 32, MARGIN + 2, 32, 9),
        code=Box(MARGIN, MARGIN, _HEAD, _HEAD),
    )


def _bands(rules: HouseRules, right: float, bottom: float) -> tuple[Band, ...]:
    lines, columns = layout(rules).lines, rules.columns
    cell = min(_GRID_WIDTH / columns, _WIDEST_CELL)
    left = right - cell * columns
    label = min((left - MARGIN) * _LABEL_SHARE, _WIDEST_LABEL)
    sums = sum(_HEIGHTS.get(line.shows, _SUM_HEIGHT) for line in lines if not line.row)
    y = MARGIN + _HEAD
    row_height = min((bottom - y - sums) / len(rules.shape.rows), _TALLEST_ROW)
    bands = []
    for line in lines:
        height = row_height if line.row else _HEIGHTS.get(line.shows, _SUM_HEIGHT)
        cells = tuple(Box(left + place * cell, y, cell, height) for place in range(columns))
        how = Box(MARGIN + label, y, left - MARGIN - label, height)
        bands.append(Band(line, Box(MARGIN, y, label, height), how, cells))
        y += height
    return (*bands[:-1], _grand_band(bands[-1]))


def _grand_band(band: Band) -> Band:
    """The grand total stands under the first columns, or at the right where few columns leave no room for the ticks."""
    first = band.cells[0]
    if first.width < _WIDEST_CELL:
        return band._replace(cells=(first._replace(width=first.width * (_GRAND_WIDTH // first.width)),))
    total = first._replace(x=band.cells[-1].right - _GRAND_WIDTH, width=_GRAND_WIDTH)
    how = total._replace(x=total.x - 26, width=26)
    return Band(band.line, how._replace(x=how.x - 28, width=28), how, (total,))


def _heavy_rules(bands: tuple[Band, ...]) -> tuple[Box, ...]:
    """Heavier rules part the sections, and every third column, so that the eye keeps its place."""
    cells, grand, total = bands[0].cells, bands[-1].label, bands[-1].cells[0]
    tops = [band.label.y for band in bands if band.line.shows in _HEAVY_ABOVE]
    downs = (MARGIN, *(cell.x for cell in cells[::3]), cells[-1].right)
    return (
        *(Box(MARGIN, y, cells[-1].right - MARGIN, 0) for y in tops),
        *(Box(x, tops[0], 0, grand.y - tops[0]) for x in downs),
        *(Box(x, grand.y, 0, grand.height) for x in (grand.x, total.x, total.right)),
        Box(grand.x, grand.bottom, total.right - grand.x, 0),
    )


def _mcguffin_boxes(rounds: int, strip: Box) -> tuple[Box, ...]:
    if rounds > _MOST_MCGUFFIN_TICKS:
        return ()
    step = min(_TICK_STEP, (strip.width - _TICK) / max(rounds - 1, 1))
    return tuple(Box(strip.x + number * step, strip.y, _TICK, _TICK) for number in range(rounds))


def _foot_ticks(rules: HouseRules, grand: Band) -> dict[str, Ticks]:
    rounds = rules.shape.most_extra_rounds
    counts = {"earned": rounds, "played": rounds, "owed": rules.max_borrowed}
    x = grand.cells[0].right + 5 if grand.label.x == MARGIN else MARGIN + 1.2
    groups = {}
    for key, count in counts.items():
        if count:
            groups[key] = _tick_group(x, grand.label.y, count, is_tight=rounds > _TICKS_IN_A_ROW)
            x += _GROUP_WIDTH
    return groups


def _tick_group(x: float, y: float, count: int, is_tight: bool) -> Ticks:
    step = _TICK_STEP if count < 5 else 5.4
    label, top = (y + 0.8, y + 5.2) if is_tight else (y + 2.5, y + 8.5)
    places = (divmod(number, _TICKS_IN_A_ROW) for number in range(count))
    boxes = tuple(Box(x + across * step, top + down * step, _TICK, _TICK) for down, across in places)
    return Ticks(Box(x - 1.2, label, 35, 4.5), boxes)
