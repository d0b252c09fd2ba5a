"""From a file to the written sheets in it."""

import re
from pathlib import Path

from companion.rules.errors import Problem, UnreadableError, quote
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HouseRules
from companion.rules.names import MAX_NAME
from companion.sheets.cells import Tab, tidy
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found, Written, WrittenSheet
from companion.sheets.layout import layout
from companion.sheets.read.area import Area
from companion.sheets.read.find_captions import as_name, day_in, name_in
from companion.sheets.read.find_grid import find_grids, labels_first
from companion.sheets.read.find_totals import sum_labelled, sums_in
from companion.sheets.read.formats import read_tabs
from companion.sheets.read.labels import LIST_NUMBER
from companion.sheets.small_print import Stamp

_SPARE_TAB = re.compile(r"(?:blank|template|empty|spare|player)\b.*")


def read_sheets(data: bytes, path: Path, rules: RulesInForce, encoding: str | None = None) -> Found:
    """Every player's sheet in a file, and notices of anything that was passed over."""
    place = str(path)
    sheets: list[WrittenSheet] = []
    skipped: list[str] = []
    reasons = ["no score grid was found; it needs the fourteen row labels, Ones to Chance, down one column"]
    try:
        tabs = [labels_first(tab) for tab in read_tabs(data, encoding)]
        for tab in tabs:
            where = f"tab {quote(tab.name)}" if tab.name else "part of the file"
            if tab.hidden and not all(each.hidden for each in tabs):
                if _has_grid(tab):
                    skipped.append(f"The hidden {where} was passed over.")
                continue
            place = f"{path} ({where})" if tab.name and len(tabs) > 1 else str(path)
            grids, passed_over = find_grids(tab)
            sheets += [_sheet(Area(tab, grid, grids), path) for grid in grids]
            reasons += [reason for reason, _ in passed_over]
            skipped += [f"The {where} was passed over: {why}." for why, has_scores in passed_over if has_scores]
        if not sheets:
            place = str(path)
            raise UnreadableError(reasons[-1])
    except UnreadableError as error:
        raise UnreadableError(f"{place} can't be used: {error.message.removesuffix('.')}.") from None

    used = [sheet for sheet in sheets if not _is_spare(sheet)]
    if any(cell.content is not None for sheet in used for cells in sheet.rows.values() for cell in cells):
        skipped += ["An empty sheet with no name was passed over."] * (len(sheets) - len(used))
        sheets = used
    return Found(_all_named(sheets, path), [Problem("notice", message, str(path)) for message in skipped])


def _has_grid(tab: Tab) -> bool:
    try:
        return bool(find_grids(tab).grids)
    except UnreadableError:
        return True


def _is_spare(sheet: WrittenSheet) -> bool:
    empty = all(cell.content is None for cells in sheet.rows.values() for cell in cells)
    return empty and not sheet.stamp and (not sheet.name or bool(_SPARE_TAB.fullmatch(tidy(sheet.name))))


def _all_named(sheets: list[WrittenSheet], path: Path) -> list[WrittenSheet]:
    several = sum(not sheet.name for sheet in sheets) > 1
    stem = as_name(path.stem)[: MAX_NAME - 2].strip() or "Player"
    return [
        sheet
        if sheet.name
        else sheet._replace(name=f"{stem} {number}" if several else stem, name_guessed_from="the file's name")
        for number, sheet in enumerate(sheets, 1)
    ]


def _sheet(area: Area, path: Path) -> WrittenSheet:
    tab, grid = area.tab, area.grid
    heading = tab.at(grid.top, area.after) if grid.heading is not None else None
    is_total = isinstance(heading, str) and sum_labelled(heading) == "total"
    stamp = next(filter(None, (Stamp.read(text) for row in area.below for _, text in area.texts(row))), None)
    return WrittenSheet(
        name=name_in(area, is_ours=stamp is not None),
        rows={label: area.across(row) for label, row in grid.rows.items()},
        sums=list(sums_in(area)),
        file=str(path),
        tab=tab.name,
        beside={label: area.cell(row, area.after) for label, row in grid.rows.items() if is_total or heading is None},
        beside_is_total=is_total,
        split_text=LIST_NUMBER.sub("", area.lead(grid.rows[SPLIT_STRAIGHT])),
        notes=_notes(area),
        stamp=stamp,
        day=day_in(area),
    )


def _notes(area: Area) -> dict[str, Written]:
    keys = {tidy(note.label): key for key, note in layout(HouseRules()).notes.items()}
    labels = ((row, area.tab.at(row, area.grid.label_column)) for row in area.below)
    return {
        keys[tidy(label)]: area.cell(row, area.grid.columns[0])
        for row, label in labels
        if isinstance(label, str) and tidy(label) in keys
    }
