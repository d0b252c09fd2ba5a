"""Whose sheet it is, and when it was played."""

import re
from contextlib import suppress
from datetime import date

from companion.rules.names import MAX_NAME
from companion.sheets.cells import Content, tidy
from companion.sheets.read.area import Area

_NAME = re.compile(r"(?is)\s*(?:player(?:['\u2019]?s)?\s+name|name|player(?:\s*\d)?)\s*(?::(.*)|$)")
_DATE = re.compile(r"(?is)(?:\s*|.*\s)date\s*(?::(.*)|$)")
_CAPTION_WORDS = ("date", "game", "total", "score", "name", "player")
_UNNAMED_TAB = re.compile(
    r"(?:sheet|tab|table|tabelle|feuille?|hoja|foglio|blad|planilha|folha|ark(?:usz)?|list|лист|page|worksheet)"
    r"[ _]?\d*(?: ?\(\d+\))?"
)


def name_in(area: Area, is_ours: bool) -> str:
    """Empty if neither a cell nor the tab gives one. On our own sheets, a player may even be called Date."""
    content = _captioned(area, _NAME, () if is_ours else _CAPTION_WORDS)
    if isinstance(content, int | float):
        content = f"{content:g}"
    if isinstance(content, str) and as_name(content):
        return as_name(content)
    tab = area.tab.name or ""
    return "" if area.shares_tab or _UNNAMED_TAB.fullmatch(tidy(tab)) else as_name(tab)


def as_name(text: str) -> str:
    return re.sub(r"[:#\t\r\n\u200b\ufeff]", " ", text).strip()[:MAX_NAME].strip()


def day_in(area: Area) -> str | None:
    """Only year-month-day and real date cells are taken: 01/02 could be either month."""
    if found := re.search(r"\b\d{4}-\d\d-\d\d", str(_captioned(area, _DATE, _CAPTION_WORDS))):
        with suppress(ValueError):
            return date.fromisoformat(found[0]).isoformat()
    return None


def _captioned(area: Area, caption: re.Pattern[str], other_captions: tuple[str, ...]) -> Content | None:
    """What follows a caption such as "Name:": in its own cell, to its right, or under a row of headings."""
    found = [
        (row, column, match)
        for row in (*area.above, *(area.below if area.is_alone else ()))
        for column, text in area.texts(row)
        if (match := caption.fullmatch(text)) and (match[1] is not None or row < area.grid.top)
    ]
    if not found:
        return None
    row, column, match = min(found, key=lambda each: each[2][1] is None)
    if inline := re.sub(r"(?s)[^\W\d_]+\s*:.*", "", match[1] or "").strip("_. \t\n" if "_" in match[0] else None):
        return inline
    right = (area.tab.at(row, at) for at in range(column + 1, column + 5) if at in area.span)
    content = next((each for each in right if each is not None), None)
    is_blank = isinstance(content, str) and not content.strip("_ ")
    is_caption = isinstance(content, str) and (bool(re.match(r"\D*:", content)) or tidy(content) in other_captions)
    if match[1] is None and (content is None or is_caption) and row + 1 < area.grid.top:
        return area.tab.at(row + 1, column)
    return None if is_caption or is_blank else content
