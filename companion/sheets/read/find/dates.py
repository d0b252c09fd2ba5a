"""When a game was played, from dates as people and Excel write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from companion.files.days import MONTHS, UNKNOWN, Day
from companion.rules.errors import UnreadableError, quote
from companion.rules.names import MAX_PLAYERS
from companion.rules.words import listed
from companion.sheets.cells import NO_STORED_VALUE, Box, Content, Odd, Place, Tab, address, tidy, whole_number
from companion.sheets.check.written_sheet import UnclearDay
from companion.sheets.read.find.captions import captions, one_each
from companion.sheets.read.labels import NOTE_WORDS

_CAPTION = re.compile(
    r"(?is)(?:\s*|.*\s)(?:dated?(?: played| started| of game)?|datum|^\s*(?:played|started|when)(?: on)?(?=\s*:|\s+on))"
    r"\s*(?::(.*)|$)"
)
_MONTHS = [name.lower() for name in MONTHS]
MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + r"|sept)\b\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_UNTIL = r" ?(?:[-\u2013&]|to|and) ?"
OCCASION = "christmas|xmas|easter|thanksgiving|new year"
_YEAR = r"'?(?P<year>\d{4}|\d\d)(?![\d:])"
_FORMS = [
    rf"(?i)(?<![\d/.]){form}"
    for form in (
        # Of the days that a game lasted, the first.
        rf"\b(?P<month>{MONTH}) ?{_DAY}{_UNTIL}(?:{MONTH} ?)?\d\d?(?:st|nd|rd|th)?[, ]+(?P<year>\d{{4}})(?!\d)",
        rf"{_DAY}{_UNTIL}\d\d?(?:st|nd|rd|th)? (?P<month>{MONTH})[, ]+(?P<year>\d{{4}})(?!\d)",
        r"(?P<year>\d{4})(?P<mark>[-/.]) ?(?P<month>\d{1,2})(?P=mark) ?(?P<day>\d{1,2})(?!\d)",
        rf"(?<!-)(?P<day>\d{{1,2}})(?P<mark>[-/.]) ?(?P<month>\d{{1,2}})(?P=mark) ?{_YEAR}(?![-/]\d)",
        rf"{_DAY}[-/. ]*(?:of )?(?P<month>{MONTH})[-/, ]*{_YEAR}",
        rf"\b(?P<month>{MONTH})[-/ ]*{_DAY}[-/, ]+{_YEAR}",
        rf"\b(?P<month>{MONTH})[-/, ]*(?P<year>\d{{4}})(?!\d)",
        r"(?P<year>\d{4})-(?P<month>\d\d)(?![\d-])",
        r"(?P<month>\d{1,2})/(?P<year>\d{4})(?!\d)",
    )
]
# Most text is plainly no date, and a sheet with none never has the forms compiled.
_MAY_BE_DATE = re.compile(r"\d{4}|\d[-/.] ?\d+[-/.]|" + "|".join(name[:3] + r".*\d" for name in _MONTHS))
# Words that may stand with a date that has no caption. Any others make it a note about some other day.
_WITH_A_DATE = re.compile(
    r"\b(?:mega|ya?h?tz\w+|played|started|begun|game|sheet|scores?|of|on|the|date|[ap]m|"
    r"(?:mon|tue|wed|thu|fri|sat|sun)\w*)\b|[\W\d_]"
)
_ANOTHER_DAY = re.compile(
    r"\b(?:last|next|since|until|due|born|birthday|printed|updated|revised|made|version|"
    r"(?:export|import|sav|creat|generat|modifi|download|scann?|edit|print|cop[iy])(?:ed|e)?|as of)\b"
)
_TIME_OF_YEAR = rf"(?:(?:{OCCASION})(?:'s)?|spring|summer|autumn|fall|winter|holidays?|vacation|mega|yahtzee)"
YEARS = range(1950, 2100)


class Dated(NamedTuple):
    day: Day = UNKNOWN
    unclear: UnclearDay | None = None


def without_date(text: str) -> str:
    for form in _FORMS if _MAY_BE_DATE.search(text.lower()) else ():
        text = re.sub(form, "", text)
    return text.strip(" -,\u2013\u2014")


def days_meant(text: str) -> tuple[Day, ...] | None:
    """Give each day, or the month, that a date in the text may mean. None if it holds nothing like a date."""
    forms = _FORMS if _MAY_BE_DATE.search(text.lower()) else ()
    found = next(filter(None, (re.search(form, text) for form in forms)), None)
    if not found:
        return None
    parts = found.groupdict()
    year, name = int(parts["year"]), parts["month"].lower()
    if year < 100:  # the latest such year that is not in the future
        year += 2000 if 2000 + year <= date.today().year else 1900
    month = int(name) if name.isdigit() else [each[:3] for each in _MONTHS].index(name[:3]) + 1
    day = int(parts.get("day", 1))
    readings = [(month, day)]
    if "mark" in parts and found.start("day") < found.start("year"):
        # Nobody writes the month first with dots, unless it can't be otherwise.
        readings = [(day, month), (month, day)] if parts["mark"] != "." or month > 12 else readings
    days = []
    for each in dict.fromkeys(readings):
        with suppress(ValueError):
            days.append(Day.of(year, *each[: 1 + ("day" in parts)]))
    return tuple(days) if year in YEARS else ()


def read_date(content: Content, place: Place = (0, 0), is_1904: bool = False) -> Dated:
    """Read a cell that is known to hold a date."""
    text = content.what.removeprefix("the date ") if isinstance(content, Odd) else str(content)
    number = whole_number(content) if not isinstance(content, float) else int(content)
    if number and 18_264 <= number < 73_051:  # 1950 to 2099, as Excel counts days
        return Dated(Day((date(1904, 1, 1) if is_1904 else date(1899, 12, 30)) + timedelta(number)))
    days = days_meant(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", tidy(str(number or text))))
    if days is None:
        days = tuple(Day(year) for year in re.findall(r"\b\d{4}\b", text)[:1] if int(year) in YEARS)
    return Dated(days[0]) if len(days) == 1 else Dated(UNKNOWN, UnclearDay(text, address(*place), days))


def read_typed_date(text: str) -> Day:
    """Read a date that a person gives, in any spelling that a sheet may have. Raises unless it is one day for sure."""
    days = () if without_date(text) else days_meant(text) or ()
    if len(days) > 1:
        raise UnreadableError(f"The date {quote(text)} may be {listed(days, 'or')}. Write it as one of those.")
    return days[0] if days else Day.read(text)


def read_day_played(text: str) -> Day:
    """Read the answer to when a game was played. Of an occasion, such as Christmas 1999, the year is kept."""
    check_year(day := _year_of_occasion(text) or read_typed_date(text))
    return day


def check_year(day: Day) -> None:
    if day < Day("1900") or day.parts[0] > Day.today().parts[0] + 1:
        raise UnreadableError(f"No game was played in {day.year}. Give a date such as 2002-08-23 or 2002.")


def _year_of_occasion(text: str) -> Day:
    found = re.fullmatch(rf"(?:{_TIME_OF_YEAR}\W+)+((?:19[5-9]|20\d)\d)", tidy(text))
    return Day(found[1]) if found else UNKNOWN


def day_in_names(names: Sequence[str]) -> Day:
    """Find the date in the first of these names, of a file or a folder, that has one."""
    for name in names:
        days = days_meant(re.sub(r"(?<!\d)(\d{4})[_ ]?(\d\d)[_ ]?(\d\d)(?!\d)", r"\1-\2-\3", name).replace("_", " "))
        if days:
            return days[0] if len(days) == 1 else days[0].year
        if (year := re.search(r"(?<!\d)(?:19[5-9]|20\d)\d(?!\d)", name)) and Day(year[0]) <= Day.today():
            return Day(year[0])
    return UNKNOWN


def _is_likely_date(content: Content) -> bool:
    day, unclear = read_date(content)
    return bool(day or (unclear and (unclear.readings or re.search(rf"(?i)\b{MONTH}|\d[/.-]\d", unclear.text))))


def dates_on(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> list[Dated]:
    """Date the grids of one tab. Several grids may share a date."""
    found = captioned_dates(tab, grids, claimed) or _bare_dates(tab, grids, claimed)
    if not found and len(days := days_meant(tab.name or "") or ()) == 1:
        return [Dated(days[0])] * len(grids)
    found = found or _rough_dates(tab, grids, claimed)
    places = sorted(found)
    if len(places) < len(grids) or len(places) > MAX_PLAYERS:
        return [found[_date_over(box, places, grids[0])] if found else Dated() for box in grids]
    return [found[places[match.which if match else 0]] for match in one_each(places, grids)]


def _date_over(grid: Box, places: Sequence[Place], first: Box) -> Place:
    """Find the date above a grid; or the one below it, on a tab whose dates follow their grids."""
    if places[0][0] > first.bottom:
        return next((place for place in places if place[0] > grid.bottom), places[-1])
    above = [place for place in places if place[0] <= grid.bottom] or places[:1]
    level = [place for place in above if place[0] == above[-1][0]]
    return next((place for place in reversed(level) if place[1] <= grid.right), level[0])


def captioned_dates(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> dict[Place, Dated]:
    found = {}
    for place, value, value_place in captions(tab, _CAPTION, grids, claimed, _is_likely_date):
        if value is None or value == NO_STORED_VALUE or not re.search(r"[^\W_]", str(value)):
            continue
        before = re.sub(r"(?s)(?:date|played|started).*", "", tidy(str(tab.at(*place))))
        if not NOTE_WORDS.search(before) and not _ANOTHER_DAY.search(" ".join(before.split()[-1:])):
            found[place] = read_date(value, value_place, tab.is_1904)
            claimed.add(value_place)
    return found


def _bare_dates(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> dict[Place, Dated]:
    """Find the dates that stand by themselves or in a title. None count if there are so many that they are a list."""
    found = {}
    for row, cells in tab.rows.items():
        for column, content in cells.items():
            text = content.what if isinstance(content, Odd) else content
            if not isinstance(text, str) or not 5 < len(text) < 80 or (row, column) in claimed or not days_meant(text):
                continue
            rest = _WITH_A_DATE.sub(" ", tidy(without_date(text)))
            before = _WITH_A_DATE.sub(" ", " ".join(tidy(str(tab.at(row, column - step) or "")) for step in (1, 2)))
            is_title = len(rest.split()) < 2 or re.search("ya?h?tz|sheet", tidy(text))
            if (
                is_title
                and not NOTE_WORDS.search(f"{rest} {before}")
                and not _ANOTHER_DAY.search(f"{rest} {before}")
                and any(max(box.distance(row, column)) <= 8 for box in grids)
            ):
                found[row, column] = read_date(content, (row, column))
    return found if len(found) <= 2 * len(grids) else {}


def _rough_dates(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> dict[Place, Dated]:
    """Find a vague date above the grids: a season, a day with no year, or a date in a sentence."""
    top = min((box.top for box in grids), default=0)
    for row, column, text in tab.texts():
        if not top - 8 <= row < top or len(text) > 80 or (row, column) in claimed or not re.search(r"\d", text):
            continue
        words = tidy(f"{tab.at(row, column - 1) or ''} {text}")
        if NOTE_WORDS.search(words) or _ANOTHER_DAY.search(words):
            continue
        if year := _year_of_occasion(text):
            return {(row, column): Dated(year)}
        days = days_meant(text)
        is_yearless = re.fullmatch(rf"{MONTH} ?\d\d?(?:st|nd|rd|th)?|{_DAY} (?:of )?{MONTH}", tidy(text))
        if days or is_yearless or (days is not None and not without_date(text)):
            return {(row, column): Dated(UNKNOWN, UnclearDay(text, address(row, column), days or ()))}
    return {}
