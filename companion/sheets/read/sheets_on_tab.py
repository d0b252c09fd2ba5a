"""Reading one tab: its grids, what stands around each, and whatever is left over."""

from collections.abc import Iterator
from string import ascii_lowercase
from typing import NamedTuple

from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER
from companion.sheets.cells import Box, Content, Place, Tab, tidy
from companion.sheets.check.written_sheet import Sum, WrittenSheet
from companion.sheets.read.find.area import Area
from companion.sheets.read.find.dates import Dated, dates_on
from companion.sheets.read.find.fitting_rules import wrong_shape
from companion.sheets.read.find.grids import find_grids
from companion.sheets.read.find.leftovers import Leftover, leftover_columns, leftover_rows
from companion.sheets.read.find.loose_numbers import leftover_blocks
from companion.sheets.read.find.names import Name, as_name, names_on
from companion.sheets.read.find.own_sheets import OwnPage, note_keys
from companion.sheets.read.find.totals import sums_in
from companion.sheets.read.labels import LIST_NUMBER, sum_labelled


class ReadGrid(NamedTuple):
    area: Area
    page: OwnPage | None
    sums: list[Sum]
    leftovers: list[Leftover]
    #: Why it is not of the game's shape, if it isn't.
    fault: str | None
    name: Name = Name()
    dated: Dated = Dated()

    @property
    def filled(self) -> int:
        return len(self.contents)

    @property
    def contents(self) -> list[Content]:
        cells = (cell.content for row in self.area.grid.rows.values() for cell in self.area.across(row))
        return [content for content in cells if content is not None]

    def merged_cells(self) -> Iterator[Box]:
        """The merged ranges, as they stand in the file, that join a score cell with another."""
        tab, grid = self.area.tab, self.area.grid
        for box in tab.merged:
            if box.top <= grid.bottom and box.left < self.area.after and box.right >= self.area.first:
                rows = [row for row in grid.rows.values() if box.top <= row <= box.bottom]
                columns = [column for column in grid.columns if box.left <= column <= box.right]
                if len(rows) * len(columns) > 1:
                    yield tab.box(box)

    def written(self, file: str) -> WrittenSheet:
        area, page, grid = self.area, self.page, self.area.grid
        heading = area.tab.at(grid.top, area.after) if grid.heading is not None else None
        is_total = isinstance(heading, str) and sum_labelled(heading) == "total"
        rows = {label: grid.rows[label] for label in area.rules.shape.rows}
        return WrittenSheet(
            name=self.name.text,
            rows={label: area.across(row) for label, row in rows.items()},
            sums=self.sums,
            file=file,
            tab=area.tab.name,
            beside={
                label: area.cell(row, area.after)
                for label, row in rows.items()
                if is_total or (heading is None and area.is_mine(area.after) and area.is_free(row, area.after))
            },
            beside_is_total=is_total,
            split_text=LIST_NUMBER.sub("", area.lead(rows[SPLIT_STRAIGHT])) if SPLIT_STRAIGHT in rows else "",
            notes={key: area.cell(row, area.first) for key, row in (page.notes if page else _notes(area)).items()},
            stamp=page.stamp if page else None,
            day=self.dated.day,
            unclear_day=self.dated.unclear,
            name_guessed_from=self.name.guessed_from,
            standings=page.standings if page else (),
        )


def _notes(area: Area) -> dict[str, int]:
    """The rows of our own notes, on a sheet whose small print was deleted."""
    keys = note_keys()
    labels = ((row, area.tab.at(row, area.grid.label_column)) for row in area.rows if row > area.grid.bottom)
    return {keys[tidy(label)]: row for row, label in labels if isinstance(label, str) and tidy(label) in keys}


class ReadTab(NamedTuple):
    tab: Tab
    grids: list[ReadGrid]
    #: What is left over, apart from any grid.
    blocks: list[Leftover]
    claimed: set[Place]


def read_tab(tab: Tab, pages: list[OwnPage], rules: HouseRules) -> ReadTab:
    claimed: set[Place] = set()
    tab = _numbered_for_letters(tab, rules.columns)
    found = find_grids(tab, rules)
    # A list of the rows with no scores and no heading is a key to them. It is kept only to say why it is no grid.
    real = [grid for grid in found if grid.has_scores or (grid.heading is not None and UPPER[0] in grid.rows)]
    keys = [Area(grid, [grid], rules, claimed) for grid in found if not any(grid is each for each in real)]
    areas = [Area(grid, real, rules, claimed) for grid in real]
    sums = sums_in(areas)
    boxes = [area.grid.box for area in areas]
    dates = dates_on(tab, boxes, claimed)
    pages_of = [_page_of(area, pages) for area in areas]
    rows = [list(leftover_rows(area)) for area in areas]
    grids = [
        ReadGrid(area, page, own, [*left, *leftover_columns(area, bool(page))], wrong_shape(area), dated=dated)
        for area, page, own, left, dated in zip(areas, pages_of, sums, rows, dates, strict=True)
    ]
    grids = [grid._replace(name=name) for grid, name in zip(grids, _names(tab, grids, claimed), strict=True)]
    grids += [ReadGrid(area, None, [], [], wrong_shape(area) or "it holds no scores") for area in keys]
    return ReadTab(tab, grids, list(leftover_blocks(tab, claimed, rules, bool(areas))), claimed)


def _numbered_for_letters(tab: Tab, columns: int) -> Tab:
    """Put numbers for a heading that letters the game's columns A, B, C."""
    letters, rows = ascii_lowercase[:columns], dict(tab.rows)
    for row, column, text in tab.texts() if columns > 2 else ():
        if text in ("A", "a") and [tidy(str(tab.at(row, column + step))) for step in range(columns)] == [*letters]:
            rows[row] = rows[row] | {column + step: step + 1 for step in range(columns)}
    return tab._replace(rows=rows)


def _page_of(area: Area, pages: list[OwnPage]) -> OwnPage | None:
    """Our own small print, if it is the next thing below this grid."""
    if area.tab.is_turned:
        return None
    return next((page for page in pages if area.grid.bottom < page.place[0] and area.reach.holds(*page.place)), None)


def _names(tab: Tab, grids: list[ReadGrid], claimed: set[Place]) -> list[Name]:
    known: list[Name | None] = []
    for grid in grids:
        player = grid.area.grid.player
        name = as_name(str(grid.area.tab.at(*player)) if player else grid.page.name if grid.page else "")
        known.append(Name(name, is_written=True) if name else None)
    if all(known):
        return list(filter(None, known))
    names = names_on(tab, [grid.area.grid.box for grid in grids], claimed)
    return [sure or name for sure, name in zip(known, names, strict=True)]
