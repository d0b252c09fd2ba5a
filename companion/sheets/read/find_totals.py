"""Finding the sums that people wrote, and what each is a sum of."""

import re
from collections.abc import Iterator

from companion.rules.rows import UPPER
from companion.rules.sheet import TARGET
from companion.rules.standard import BONUS, LOWER
from companion.sheets.cells import address, tidy, whole_number
from companion.sheets.check.written_sheet import Sum, Written
from companion.sheets.read.area import Area

_TOTAL = {"total", "totals", "subtotal", "subtotals", "sum", "tot"}
_FILLER = {"sub", "score", "points", "section", "of", "the", "all"}
_GRAND = {"grand", "final", "overall", "game"}
_NO_SUM = re.compile(r"\b(?:yahtzees?|running|extra|rounds|(?:need|needed|short|left) (?:for|of|to) (?:the )?bonus)\b")
_WITHOUT_BONUS = re.compile(r"\b(?:before|without|excl\w*|no|pre)\W+bonus|sub")


def sum_labelled(text: str) -> str | None:
    """The kind of sum that a label names. All but a few kinds need the label's place to pin them down."""
    words = set(re.findall(r"[a-z]+", tidy(text)))
    if len(text) > 120 or _NO_SUM.search(tidy(text)):
        return None
    if words & {"surplus", "deficit"} or tidy(text).replace(" ", "") in ("+/-", "\u00b1"):
        return "surplus"
    is_total, is_upper, is_lower = (bool(words & some) for some in (_TOTAL, {"upper", "top"}, {"lower", "bottom"}))
    if "bonus" in words and not _WITHOUT_BONUS.search(tidy(text)):
        return "bonus or total" if is_total else "bonus"
    words = set(re.findall(r"[a-z]+", re.sub(r"\(.*?\)", "", tidy(text))))
    if words & _GRAND and words <= _GRAND | _TOTAL | _FILLER and (is_total or "score" in words):
        return "grand"
    if not is_total or words & {"perfect", "perfects", "best"}:
        return None
    if words & {"column", "columns", "combined"} or (is_upper and is_lower):
        return "column"
    if is_upper or is_lower or "bonus" in tidy(text):
        return "lower" if is_lower else "upper"
    return "total" if words <= _TOTAL | _FILLER else None


def sums_in(area: Area) -> Iterator[Sum]:
    grid = area.grid
    labelled = {
        row: (column, text, kind)
        for row in sorted((*(area.above if area.is_alone else area.above[:2]), *area.below))
        if row not in grid.rows.values() and row != grid.heading
        for column, text in reversed(area.texts(row))
        if (kind := sum_labelled(text)) and (column < min(grid.columns) or kind == "grand")
    }
    kinds = {row: kind for row, (_, _, kind) in labelled.items()}
    if "surplus" not in kinds.values():
        yield from _unlabelled_surplus(area)
    for row, (start, text, kind) in labelled.items():
        label, cells = " ".join(text.split()).rstrip(":"), area.across(row)
        figures = [
            area.cell(row, column)
            for column, content in area.tab.rows[row].items()
            if start < column and column in area.span and whole_number(content, thousands=True) is not None
        ]
        inline = re.fullmatch(r"(\D+?)[\s:=]+(\d[\d,. ]*)", label)
        if kind == "grand" and inline and not figures:
            yield Sum(inline[1], ("grand",), [Written(inline[2], address(row, start))])
        elif kind == "grand" and len(figures) < 2:
            yield Sum(label, ("grand",), figures or [cell for cell in cells if cell.content not in (None, text)][:1])
        elif row > grid.top or kind == "surplus" or len(figures) > 2:
            meanings = _meanings(area, row, kinds)
            yield Sum(label, meanings, cells)
            if (corner := area.cell(row, area.after)) in figures:
                yield Sum(label, meanings, cells, corner)


def _unlabelled_surplus(area: Area) -> Iterator[Sum]:
    """Players pencil it straight above the column numbers."""
    row = (area.grid.top if area.grid.heading is None else area.grid.heading) - 1
    if row in area.tab.rows and not area.lead(row):
        numbers = [whole_number(cell.content) for cell in area.across(row) if cell.content is not None]
        if all(number is not None and abs(number) <= TARGET for number in numbers):
            yield Sum("the surplus", ("surplus",), area.across(row))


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
    if "before" in lead or _WITHOUT_BONUS.search(lead):
        return ("upper",)
    says_bonus = "bonus" in lead or str(BONUS) in lead
    section = rows[follows] if follows else -1
    if not says_bonus and any(at > row and "bonus" in other for at, other in others.items()):
        return ("upper",) if not any(section < at < row for at in others) else ("upper", "upper-with-bonus")
    if says_bonus or follows in LOWER or any(section < at < row for at in others):
        return ("upper-with-bonus", "column") if kind == "total" else ("upper-with-bonus",)
    return ("upper",) if "upper" in others.values() else ("upper", "upper-with-bonus")
