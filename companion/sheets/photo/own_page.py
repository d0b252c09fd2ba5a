"""Knowing one of our own pages: by the heights of its rows, and then by its code or else by its labels."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.rules.errors import Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.lines import Line
from companion.rules.rows import UPPER
from companion.sheets.layout import TEMPLATES
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Band, Box, page_geometry
from companion.sheets.photo.design import SAME, likenesses
from companion.sheets.photo.doubts import TOTALS
from companion.sheets.photo.flat import FINE, Flat, cut
from companion.sheets.photo.grid import Grid
from companion.sheets.photo.labels import find_labels, label_mark
from companion.sheets.photo.light import bare_paper, evened
from companion.sheets.photo.network import Floats
from companion.sheets.photo.pictures import Grey, first_page
from companion.sheets.photo.qr import code_in
from companion.sheets.photo.refusals import HIDDEN, LinesError, blamed

_UPPER_LINES = 10  # from the upper heading to the lower, which are the same under any rules
_CODE_SHADE = 0.69  # of the paper's light; the first release had a title there, which is lighter
_OTHER_SHAPE = "its code can't be read, and its rows are not those of the rules in hand; take a sharper picture"
_ITS_RULES = Remedy("Give the rules that it was printed with, as {}.", "rule", ("columns=N", "hand-NAME=HAND"))


class OwnPage(NamedTuple):
    #: Those that it was printed under, as far as its code or its grid shows.
    rules: HouseRules
    #: None on a page of the first release, or if it can't be read.
    code: PageCode | None
    has_code: bool
    #: What is read under each of the grid's lines.
    lines: dict[int, Line]

    def grand(self, flat: Flat, columns: list[int]) -> Box:
        """Give the box of the grand total."""
        page = page_geometry(self.rules, "letter")
        printed, seen = page.sums["column"][-1], flat.box(max(self.lines), columns[-1])
        across = (seen.right - flat.box(max(self.lines), columns[0]).x) / printed.width / len(columns)
        left = seen.right - (printed.right - page.grand.x) * across
        return Box(
            left + 0.6, seen.bottom, page.grand.width * across - 1.2, page.grand.height * seen.height / printed.height
        )


def heading_of(grid: Grid) -> int | None:
    """Give the number of the line above the upper heading, if the rows have the heights of ours."""
    printed = np.log([band.label.height for band in _bands(HouseRules())[:_UPPER_LINES]])
    heights = np.log(np.diff(grid.ys))
    for top in range(len(heights) - _UPPER_LINES):
        steps = np.abs(np.diff(heights[top : top + _UPPER_LINES] - printed))
        if steps[[0, 6]].max() < 0.42 and np.delete(steps, [0, 6]).max() < 0.2:  # score rows vary with the rules
            return top
    return None


def mended(grid: Grid) -> Grid:
    """Put right the lines of our page that small print, or a row of cramped totals, may hide or seem to add."""
    if heading_of(grid) is None:
        grid = next((each for each in _with_sums_ruled(grid) if heading_of(each) is not None), grid)
    top = heading_of(grid)
    line = len(grid.ys) if top is None else top + _UPPER_LINES + 2
    while line < len(grid.ys) - 1:
        before, first, second = np.diff(grid.ys[line - 2 : line + 2])
        if max(first, second) < 0.68 * before < first + second < 1.15 * before:
            grid = grid.with_level_lines(line - 1, line + 1)
        line += 1
    return grid


def _with_sums_ruled(grid: Grid) -> Iterator[Grid]:
    """Rule the Total and Perfect rows anew, wherever two headings are as far apart as ours."""
    heading, *_, total, perfect, _ = (band.label.height for band in _bands(HouseRules())[:_UPPER_LINES])
    ys, heights = grid.ys, np.diff(grid.ys)
    for top, height in enumerate(heights):
        for lower in range(top + len(UPPER) + 2, min(top + _UPPER_LINES + 2, len(heights))):
            span = ys[lower] - ys[sums := top + len(UPPER) + 1]
            if np.abs(np.log([heights[lower] / height, span / height * heading / (total + perfect)])).max() < 0.3:
                yield grid.with_level_lines(sums, lower, ys[sums] + span * total / (total + perfect))


def own_page(flat: Flat, columns: list[int], in_hand: HouseRules) -> OwnPage | None:
    """Find which of our pages a grid is. None if it is none."""
    grid = flat.grid
    if (top := heading_of(grid)) is None:
        return None
    corner = _corner(grid, top)
    small = cv2.resize(corner, (90, 90), interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((61, 61), np.uint8))  # with any shadow, but not the code
    has_code = bool(small[29:61, 29:61].mean() < _CODE_SHADE * paper[29:61, 29:61].mean())
    if has_code and (code := code_in(corner)):
        if not code.rules and not code.has_rules(in_hand):
            raise UnreadableError(
                "it was printed under other house rules, too many for its code to hold", remedy=_ITS_RULES
            )
        return _laid_out(top, code.rules or in_hand, code, has_code)
    printed = _label_marks(HouseRules())[: len(UPPER)]
    if np.median(_agreement(flat, range(top + 1, top + 1 + len(UPPER)), columns[0], printed)) < SAME:
        return None
    for rules in dict.fromkeys([in_hand, HouseRules()] if has_code else [HouseRules()]):
        rules = rules._replace(columns=len(columns)) if has_code and len(columns) <= HouseRules().columns else rules
        page = _laid_out(top, rules, None, has_code)
        is_short = max(page.lines) + 1 >= len(grid.ys)
        lacks_scores = max(at for at, line in page.lines.items() if line.row) + 1 >= len(grid.ys)
        if lacks_scores and not has_code and len(columns) == rules.columns:
            raise blamed(flat, LinesError(HIDDEN))
        # With no code the rows can only be the standard ones, so one spoilt label is let pass.
        if not is_short and sorted(_agreement(flat, page.lines, columns[0], _label_marks(rules)))[not has_code] > SAME:
            return page
    if not has_code:  # a sheet that is only like the first release's
        return None
    raise blamed(flat, LinesError(_OTHER_SHAPE, remedy=_ITS_RULES))


def _agreement(flat: Flat, rows: Iterable[int], first: int, printed: Grey) -> Floats:
    """Say how like its print each of these rows' labels is."""
    _, marks = find_labels(flat, list(rows), first)
    return np.diag(likenesses(printed, marks))


def _bands(rules: HouseRules) -> tuple[Band, ...]:
    """Give the printed lines, from the upper heading to the column totals."""
    return page_geometry(rules, "letter").bands[1:-1]


def _is_read(band: Band) -> bool:
    return bool(band.line.row) or band.line.shows in TOTALS


def _laid_out(top: int, rules: HouseRules, code: PageCode | None, has_code: bool) -> OwnPage:
    lines = {at: band.line for at, band in enumerate(_bands(rules), top) if _is_read(band)}
    return OwnPage(rules, code, has_code, lines)


def _corner(grid: Grid, top: int) -> Grey:
    """Cut out the code with room around it, at about 13 pixels to a printed millimetre."""
    page, heights = page_geometry(HouseRules(), "letter"), np.diff(grid.ys[top : top + _UPPER_LINES + 1])
    across = (grid.xs[grid.columns[-1] + 1] - grid.xs[grid.columns[0]]) / page.frame.width
    # The three lines under Sixes are as high under any rules. A tilt makes the top of the page larger or smaller.
    down = heights[7:].sum() / sum(band.label.height for band in _bands(HouseRules())[7:_UPPER_LINES])
    down *= (heights[1:4].sum() / heights[4:7].sum()) ** 3
    left, above = grid.xs[grid.columns[0]] - 9 * across, grid.ys[top] - (page.frame.y - page.code.y + 9) * down
    patch = grid.straightened(left, above, left + 40 * across, above + 40 * down, 13 / min(across, down))
    return np.asarray(cv2.resize(patch, (540, 540), interpolation=cv2.INTER_AREA), np.uint8)


@lru_cache(maxsize=4)
def _label_marks(rules: HouseRules) -> Grey:
    if rules == HouseRules():  # ready made, which saves loading the library that draws
        pdf = (TEMPLATES / "blank-letter.pdf").read_bytes()
    else:
        from companion.sheets.write.pdf import write_pdf

        pdf = write_pdf(Game.new(["Blank"], rules), [PageCode.blank(rules, "letter")], False)
    page = first_page(pdf, FINE)
    labels = [cut(page, band.label, -0.9) for band in _bands(rules) if _is_read(band)]
    return np.array([label_mark(evened(label, bare_paper(label, 2.6 * FINE))) for label in labels])
