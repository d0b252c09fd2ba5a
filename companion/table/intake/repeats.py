"""Passing over a sheet that was handed over twice: a retaken photo, or a copy of a file."""

from collections import Counter

from companion.record.people import person_key
from companion.rules.errors import Problem
from companion.sheets.cells import as_text
from companion.table.intake.loose_sheets import Group, Loose
from companion.table.intake.notes import Notes
from companion.table.intake.pictures import clearness, is_same_paper, photo_of

#: Fewer cells than this may be the same on two sheets by chance.
TELLING_CELLS = 10


def without_retakes(sheets: Group, notes: Notes) -> Group:
    """Keep one picture of each piece of paper: the first, or in a folder the fullest and clearest."""
    kept: Group = []
    for loose in sheets:
        earlier = enumerate(kept if photo_of(loose.sheet) else ())
        place = next((place for place, other in earlier if is_same_paper(loose.sheet, other.sheet)), None)
        if place is None:
            kept.append(loose)
            continue
        is_better = loose.document.folders and clearness(loose.sheet) > clearness(kept[place].sheet)
        best, rest = (loose, kept[place]) if is_better else (kept[place], loose)
        kept[place] = best._replace(twin=rest.source)
        if loose.document.folders:
            notes.add(_passed_over(rest.source, best.source))
    return kept


def without_copies(sheets: Group, notes: Notes) -> Group:
    """Pass over a file whose one sheet is the same as another's."""
    in_file, seen, kept = Counter(loose.document for loose in sheets), dict[object, Loose](), []
    for loose in sheets:
        key = (person_key(loose.sheet.name), loose.sheet.day, *map(as_text, loose.sheet.contents))
        may_be_copy = in_file[loose.document] == 1 and not photo_of(loose.sheet) and loose.filled >= TELLING_CELLS
        if not may_be_copy or seen.setdefault(key, loose) is loose:
            kept.append(loose)
        else:
            notes.add(_passed_over(loose.document.name, seen[key].document.name))
    return kept


def _passed_over(file: str, same_as: str) -> Problem:
    return Problem("notice", "passed-over", f"This is the same sheet as {same_as}, and was passed over.", file)
