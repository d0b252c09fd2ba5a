"""From a file to the written sheets in it. Everything in the file that may be a score is counted or reported."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.rules.errors import Problem, Remedy, UnreadableError, quote
from companion.rules.house import HouseRules
from companion.rules.names import MAX_NAME
from companion.sheets.cells import Box, Content, Tab, address, tidy, whole_number
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import FILE_NAME, ORDER_OF_SHEETS, TAB_NAME, Found, unusable
from companion.sheets.read.find.area import label_in
from companion.sheets.read.find.dates import MONTH, Dated, captioned_dates
from companion.sheets.read.find.fitting_rules import (
    ORDINARY_COLUMNS,
    Setting,
    added_hands,
    in_pieces,
    settings_to_fit,
    stated_bonus,
)
from companion.sheets.read.find.grids import find_grids
from companion.sheets.read.find.leftovers import Leftover
from companion.sheets.read.find.names import Name, as_name, listed_names, name_in_title
from companion.sheets.read.find.own_sheets import own_pages
from companion.sheets.read.formats.by_content import read_tabs
from companion.sheets.read.labels import row_labelled
from companion.sheets.read.sheets_on_tab import ReadGrid, ReadTab, read_tab

_COPY = re.compile(r"\b(?:copy|backup|example|sample)\b|\(\d\)$")
#: Taking this out of a copy's name leaves its number.
_COPY_NUMBER = re.compile(r"\D+")
_SPARE_TAB = re.compile(
    rf"{_COPY.pattern}|\b(?:blank|template|empty|spare|player|master|unused|new|original|next|print|clean|fresh|extra)\b"
)
_MOST_LEFTOVERS = 20


class _Finding(NamedTuple):
    box: Box
    is_error: bool
    code: str
    words: str
    remedy: Remedy | None = None


def open_tabs(data: bytes, path: Path, encoding: str | None = None) -> list[Tab]:
    try:
        return read_tabs(data, encoding)
    except UnreadableError as error:
        raise unusable(str(path), error.message) from None


def read_sheets(tabs: Sequence[Tab], path: Path, rules: RulesInForce) -> Found:
    """Find every player's sheet in a file's tabs, and report what was passed over."""
    file, shown = str(path), [tab for tab in tabs if not tab.hidden] or tabs
    read = _read(shown, file, rules)
    grids = [grid for tab in read for grid in tab.grids]
    _refuse_misfits(read, file)
    players = _players([grid for grid in grids if not grid.fault])
    problems = list(_problems(read, players, file))
    for tab in tabs:
        if not any(tab is each for each in shown) and _has_scores(tab, players[0].area.rules):
            message = f"The hidden tab {quote(tab.name or '')} was passed over."
            problems.append(Problem("notice", "passed-over", message, file))
    players = _all_dated(_fill_missing_names(players, read, path), read)
    return Found([grid.written(file) for grid in players], problems)


def _read(tabs: Sequence[Tab], file: str, rules: RulesInForce) -> list[ReadTab]:
    """Read each tab by the rules in its own small print, or else in the file's first."""
    try:
        own = []
        for tab in tabs:
            own.append(own_pages(tab))
        first = next((page.stamp for pages, _ in own for page in pages), None)
        read = []
        for pages, tab in own:
            read.append(read_tab(tab, pages, rules.given(pages[0].stamp if pages else first)))
    except UnreadableError as error:
        raise unusable(tab.in_file(file, len(tabs)), error.message) from None
    return read


def _has_scores(tab: Tab, rules: HouseRules) -> bool:
    try:
        return any(grid.has_scores for grid in find_grids(tab, rules))
    except UnreadableError:
        return True


def _refuse_misfits(read: Sequence[ReadTab], file: str) -> None:
    """Refuse a file whose scores are in grids of another shape, with the rules that would fit them."""
    grids = [grid for tab in read for grid in tab.grids]
    good, misfits = [grid for grid in grids if not grid.fault], [grid for grid in grids if grid.fault]
    if suspects := _suspects(good, misfits):
        raise _about_misfit(suspects, misfits, any(grid.filled for grid in good), file, len(read))
    if not good:
        raise unusable(file, _why_no_grid(read))


def _suspects(good: Sequence[ReadGrid], misfits: list[ReadGrid]) -> list[ReadGrid]:
    """Give the grids of the wrong shape that may be players' sheets."""
    scored = [grid for grid in misfits if grid.area.grid.has_scores]
    if any(grid.filled for grid in good):
        # With more columns than an ordinary card, a grid of the wrong shape is surely a player's, and damaged.
        return [grid for grid in scored if len(grid.area.grid.columns) > ORDINARY_COLUMNS]
    return scored or ([] if good else misfits)


def _about_misfit(
    suspects: Sequence[ReadGrid], misfits: Sequence[ReadGrid], has_good_scores: bool, file: str, tabs: int
) -> UnreadableError:
    grid = max(suspects, key=lambda grid: (len(grid.area.grid.rows), len(grid.area.grid.columns) > 0))
    pieces = in_pieces([part.area for part in (grid, *misfits)])
    settings = [] if has_good_scores or pieces else _settings_for(grid, misfits)
    remedy = Remedy.of_rules(settings) if settings else None
    return unusable(grid.area.tab.in_file(file, tabs), pieces or grid.fault or "", remedy)


def _settings_for(grid: ReadGrid, misfits: Sequence[ReadGrid]) -> list[Setting]:
    alike = [grid, *(other for other in misfits if other is not grid and other.fault == grid.fault)]
    added = [left.added for misfit in alike for left in misfit.leftovers if left.added]
    return settings_to_fit([misfit.area for misfit in alike], added)


def _why_no_grid(read: Sequence[ReadTab]) -> str:
    if unlabelled := next((left for tab in read for left in tab.blocks if left.may_hold_scores), None):
        return f"{unlabelled.box} looks like scores, but has no row labels that we know; add Ones to Chance"
    labels = {row_labelled(text) for tab in read for _, _, text in tab.tab.texts() if not text.isdigit()} - {None}
    if len(labels) > 2:
        return "no score grid was found; it needs the row labels, Ones to Chance, down one column or along one row"
    return "it is neither a score sheet nor a table of games with their players' totals"


def _players(grids: list[ReadGrid]) -> list[ReadGrid]:
    """Leave out the empty grids that are nobody's: a template, or the unused half of a blank workbook."""
    # A template may be filled with zeros, or have formulas that give them.
    filled = [
        0 if grid.filled > 5 and not any(map(_is_more_than_zero, grid.contents)) else grid.filled for grid in grids
    ]

    def is_spare(grid: ReadGrid) -> bool:
        if grid.name.is_written and not grid.name.guessed_from:
            return not grid.page and bool(_SPARE_TAB.search(tidy(grid.name.text))) and max(filled) > 1
        # Everybody has a turn in the first round, so after that an empty grid with no name in it is not in the game.
        return not grid.name.text or bool(_SPARE_TAB.search(tidy(grid.name.text))) or max(filled) > 1

    kept = [grid for grid, cells in zip(grids, filled, strict=True) if cells or not any(filled) or not is_spare(grid)]
    originals = [grid.contents for grid in kept if not _may_be_copy(grid)]
    return [grid for grid in kept if not (_may_be_copy(grid) and grid.filled > 5 and grid.contents in originals)]


def _may_be_copy(grid: ReadGrid) -> bool:
    """Whether all that names a grid is a tab such as "Ann (2)" or "Backup"."""
    return not grid.name.is_written and bool(grid.name.text and _COPY.search(tidy(grid.area.tab.name or "")))


def _is_more_than_zero(content: Content) -> bool:
    return whole_number(content) != 0


def _problems(read: Sequence[ReadTab], players: Sequence[ReadGrid], file: str) -> Iterator[Problem]:
    rules = players[0].area.rules
    hands = added_hands([left.added for grid in players for left in grid.leftovers if left.added], rules)
    for tab in read:
        found: list[_Finding] = []
        leftovers = list(tab.blocks)
        for grid in tab.grids:
            is_player = any(grid is each for each in players)
            found += _about_players(grid) if is_player else _about_others(grid)
            leftovers += [left for left in grid.leftovers if is_player or (left.may_hold_scores and not grid.fault)]
        leftovers.sort(key=lambda left: (not left.may_hold_scores, left.box))
        found += [_about_leftover(left, hands) for left in leftovers[:_MOST_LEFTOVERS]]
        where = f"On tab {quote(tab.tab.name)}, " if tab.tab.name and len(read) > 1 else ""
        for box, is_error, code, words, remedy in found:
            message = where + words if where else words[0].upper() + words[1:]
            cell = address(box.top, max(box.left, 0))
            yield Problem("error" if is_error else "notice", code, message, file, cell=cell, remedy=remedy)
    if bonus := stated_bonus(players[0].area):
        message = f"The sheet states a bonus of {bonus[0][1]}, and is counted with {rules.bonus}."
        yield Problem("notice", "other-bonus", message, file, remedy=Remedy.of_rules(bonus))


def _about_others(grid: ReadGrid) -> Iterator[_Finding]:
    box, name = grid.area.grid.box, grid.name.text
    if grid.fault and grid.area.grid.has_scores:
        yield _Finding(box, True, "uncounted", f"the grid at {box} was not counted: {grid.fault}.")
    elif not grid.fault and _may_be_copy(grid) and any(map(_is_more_than_zero, grid.contents)):
        yield _Finding(box, False, "passed-over", f"the grid at {box} is a copy of another, and was passed over.")
    elif not grid.fault and name and not _SPARE_TAB.search(tidy(name)):
        advice = "If it is one, write Name: and the name above it."
        yield _Finding(box, False, "passed-over", f"the empty sheet of {quote(name)} is taken as no player's. {advice}")


def _about_players(grid: ReadGrid) -> Iterator[_Finding]:
    tab, numbering = grid.area.tab, grid.area.grid.numbering
    for box in grid.merged_cells():
        words = f"the score cells {box} are merged, so only one of them holds anything. Unmerge them and fill in each."
        yield _Finding(box, tab.at(*tab.place(box.top, box.left)) is not None, "merged", words)
    if numbering.rival is not None and numbering.heading is not None:
        box = tab.box(Box(numbering.heading, grid.area.first, numbering.heading, grid.area.after - 1))
        other = tab.address(numbering.rival, grid.area.first)
        words = f"{box} is taken for the heading, though the numbers at {other} might be. Label any tally."
        yield _Finding(box, False, "heading", words)


def _about_leftover(left: Leftover, hands: dict[str, Setting | None]) -> _Finding:
    remedy = None
    if left.added:
        label = quote(label_in(left.added.lead))
        words = f"the row {label} at {left.box} is none of the game's, and was not counted."
        if hand := hands.get(left.added.lead):
            advice = "In place of any, you may say which dice make it. " if hand[1].startswith("any ") else ""
            remedy = Remedy.of_rules([hand], advice + "To count it, add {}")
        else:
            remedy = Remedy(
                "Correct its label or delete it, or make it a house rule with {}", "rule", ("hand-NAME=...",)
            )
    elif left.may_hold_scores:
        words = (
            f"the numbers at {left.box} may be scores, but are in no player's grid, and were not counted. "
            "Move them into a grid with its own labels, or delete them, or write Note beside or above them."
        )
    else:
        words = f"the numbers at {left.box} are no part of any grid, and were passed over."
    return _Finding(
        left.box, left.may_hold_scores, "uncounted" if left.may_hold_scores else "passed-over", words, remedy
    )


def _fill_missing_names(players: list[ReadGrid], read: Sequence[ReadTab], path: Path) -> list[ReadGrid]:
    """Suggest names where the tabs state none: from a list of the players anywhere in the file, or its own name."""
    players = _doubt_shared_tab_names(_without_shared_titles(_name_copies(players)))
    if not any(grid.name.text for grid in players):
        for tab in read:
            names = listed_names(tab.tab, [grid.area.grid.box for grid in tab.grids], tab.claimed)
            if len(names) == len(players):
                return [grid._replace(name=name) for grid, name in zip(players, names, strict=True)]
    numbered = enumerate(players, 1)
    return [
        grid if grid.name.text else grid._replace(name=_stand_in(number, players, path)) for number, grid in numbered
    ]


def _name_copies(players: list[ReadGrid]) -> list[ReadGrid]:
    """Tabs such as "Ann (2)" and "Ben (2)" are another game. One alone may have been meant for somebody else."""
    copies = Counter(_COPY_NUMBER.sub("", grid.area.tab.name or "") for grid in players if _may_be_copy(grid))

    def name_of(grid: ReadGrid) -> Name:
        tab = grid.area.tab.name or ""
        return Name(grid.name.text if copies[_COPY_NUMBER.sub("", tab)] > 1 else as_name(tab), TAB_NAME)

    return [grid._replace(name=name_of(grid)) if _may_be_copy(grid) else grid for grid in players]


def _without_shared_titles(players: list[ReadGrid]) -> list[ReadGrid]:
    times = Counter(grid.name.text for grid in players)
    return [
        grid._replace(name=Name(grid.name.otherwise)) if grid.name.otherwise and times[grid.name.text] > 1 else grid
        for grid in players
    ]


def _doubt_shared_tab_names(players: list[ReadGrid]) -> list[ReadGrid]:
    """Tabs that begin alike, as "Ann home" and "Ann away" do, may be one player's. So may tabs "Jan" and "Feb"."""

    def start_of(name: str) -> str:
        return "a month" if re.fullmatch(MONTH, tidy(name)) else tidy(name).partition(" ")[0]

    from_tabs = {grid.name.text for grid in players if grid.name.text and not grid.name.is_written}
    times = Counter(map(start_of, from_tabs))

    def is_shared(name: Name) -> bool:
        start = start_of(name.text)
        return name.text in from_tabs and start != tidy(name.text) and times[start] > 1 and not name.guessed_from

    return [grid._replace(name=Name(grid.name.text, TAB_NAME)) if is_shared(grid.name) else grid for grid in players]


def _stand_in(number: int, players: Sequence[ReadGrid], path: Path) -> Name:
    tab = players[number - 1].area.tab.name or ""
    if re.fullmatch(r"(?i)player ?\d", tab) and sum(grid.area.tab.name == tab for grid in players) == 1:
        return Name(tab, TAB_NAME)
    if stem := name_in_title(path.stem)[: MAX_NAME - 2].strip():
        return Name(f"{stem} {number}" if sum(not grid.name.text for grid in players) > 1 else stem, FILE_NAME)
    return Name(f"Player {number}", ORDER_OF_SHEETS)


def _all_dated(players: list[ReadGrid], read: Sequence[ReadTab]) -> list[ReadGrid]:
    """If no sheet has a date, take the one date that a tab with no grid gives."""
    covers = [dated for tab in read if not tab.grids for dated in captioned_dates(tab.tab, [], set()).values()]
    if len(covers) != 1 or any(grid.dated != Dated() for grid in players):
        return players
    return [grid._replace(dated=covers[0]) for grid in players]
