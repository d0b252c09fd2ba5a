"""Whose sheet each grid is: from a caption, a title, the tab, a list of the players or the file."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.rules.names import MAX_NAME, name_key
from companion.sheets.cells import Box, Content, Place, Tab, address, is_struck_out, tidy, whole_number
from companion.sheets.check.written_sheet import TAB_NAME
from companion.sheets.read.find.captions import at_same_spot, captions, one_each
from companion.sheets.read.find.dates import MONTH, OCCASION, without_date
from companion.sheets.read.labels import NOTE_WORDS, row_labelled, sum_labelled

_CAPTION = re.compile(
    r"(?is)\s*(?:player(?:['\u2019]?s)?\s+name|name(?: of player)?|player(?:\s*#?\s*(?:\d|one|two|three|four))?)"
    r"\s*(?::(.*)|$)"
)
_LIST_CAPTION = re.compile(r"(?is)\s*(?:players|names)\s*(?::(.*)|$)")
_TITLE = r"(?:mega\W*)?(?:ya?h?tz[ei]+y?|score\W?(?:sheet|card|pad)s?|scores?|sheet|card|game|grid)|mega"
_OWNED = re.compile(rf"(?i)(.+?)(?:['\u2019]s|(?<=s)['\u2019])(?:\W+(?:{_TITLE}))+\W*")
_TITLED = re.compile(
    rf"(?i)(?:(?:{_TITLE})\s*)+(?:[-:\u2013\u2014,(]|\bfor\b|\bof\b)\s*(.+?)\)?|(.+?)\s*[-:\u2013\u2014,]\s*(?:(?:{_TITLE})\s*)+"
    r"|(?:name|player ?\d?|played by)\b[\s\u2013\u2014-]+(.+)"
)
#: A title that surely names the sheet's owner. Others may name the host, or the place.
_OWN_SHEET = re.compile(r"(?i)(?:['\u2019]s?\s.*|\b)(?:sheet|card|scores?)\b|^(?:name|player)")
_OCCASION = re.compile(rf"\b(?:{OCCASION}|holidays?|vacation|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b")
_TIME_OF_PLAY = rf"{_OCCASION.pattern}|\b{MONTH}"
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:your|enter|type|write|put|insert|the|player's|name|goes|here)\b\W*){2,}|[(\[<]name."
)
_BETWEEN_NAMES = re.compile(r"(?i)\s*(?:[,;&/+]|\s(?:and|vs?\.?|versus|against)\s)\s*")
_NO_NAME = re.compile(
    rf"\b(?:{_TITLE}|section|upper|lower|how|rows?|columns?|categor\w+|round|names?|players?|totals?|bonus|rules?|"
    r"hands?|combinations?|box|template|master|blank|empty|spare|unused|copy|example|new|original|untitled|book|"
    r"export|summary|"
    r"the|of|to|is|are|was|for|on|in|at|we|our|it|not?|yes|good|luck|well|ok|points?|house|family|night|tournament)\b"
)
_UNNAMED = re.compile(
    r"(?:sheet|tab|table|tabelle|feuille?|hoja|foglio|blad|planilha|folha|ark(?:usz)?|list|лист|page|worksheet|"
    r"game|round|player)[ _]?\d*(?: ?\(\d+\))?"
)
#: Words in the name of a file or a tab that say neither whose sheet it is nor which game.
FILLER = re.compile(r"(?i)['\u2019]s\b|\b(?:mega|yahtzee|game|sheet|scores?|copy|of)\b")
_NO_OWNER = re.compile(r"\b(?:img|dsc[fn]?|pxl|image|photo|pic|picture|scan|page|file|document|front|back|and|vs?)\b")
#: How many rows or columns from its grid a name with no caption may stand.
_NEAR = 8


class Name(NamedTuple):
    text: str = ""
    #: Where it came from, if it is a guess.
    guessed_from: str = ""
    #: Whether a cell gives it, and not only the tab.
    is_written: bool = False
    #: The name to use instead, if this one turns out to be a title that other sheets have too.
    otherwise: str = ""


def as_name(text: str) -> str:
    text = re.sub(r"[\x80-\x9f]", "\ufffd", text)  # what a wrongly guessed encoding leaves
    return re.sub(r"[:#\t\r\n\u200b\ufeff]", " ", text).strip()[:MAX_NAME].strip()


def names_on(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> list[Name]:
    """Name the grids of one tab, as far as that tab can."""
    list_place, listed = _listed(tab, grids, claimed)
    bare = _bare(tab, grids, claimed)
    alike = _by_every_grid(bare | _numbered_players(tab, grids, claimed), grids)
    if len(listed) == len(grids) > 1:
        return _by_list_or_by_spot(tab, grids, list_place, listed, bare, alike)
    if listed:  # but not of these grids, so captions and bare words are a part of that list
        return _by_captions_and_titles(tab, grids, {}, _titled(tab, claimed), {}, alike)
    return _by_captions_and_titles(tab, grids, _captioned(tab, grids, claimed), _titled(tab, claimed), bare, alike)


def _by_list_or_by_spot(
    tab: Tab, grids: Sequence[Box], place: Place, listed: list[Name], bare: dict[Place, str], alike: list[Name]
) -> list[Name]:
    """A list says who played. A name by each grid also says whose that is."""
    if {name_key(name.text) for name in alike} & {name_key(name.text) for name in listed}:
        return alike
    if any(caption.fullmatch(str(tab.at(*place))) for caption in (_CAPTION, _LIST_CAPTION)):
        return listed
    heads = {at: text for at, text in bare.items() if any(0 <= box.top - at[0] <= 2 for box in grids)}
    return _by_every_grid(heads, grids) or listed


def _by_captions_and_titles(
    tab: Tab,
    grids: Sequence[Box],
    captions: dict[Place, str],
    titled: dict[Place, str],
    bare: dict[Place, str],
    alike: list[Name],
) -> list[Name]:
    captioned = _matched([Name()] * len(grids), captions, grids, True)
    if len(grids) == 1:
        return captioned if captioned[0].text else [_of_only_grid(tab, grids[0], titled, bare)]
    names = _matched(captioned, _unshared(titled), grids, True)
    if alike and not any(name.text for name in captioned) and not all(name.text for name in names):
        return alike
    return _matched(names, _unshared(bare), grids, False)


def _of_only_grid(tab: Tab, grid: Box, titled: dict[Place, str], bare: dict[Place, str]) -> Name:
    """Weigh a title, the tab's name and a bare word. Where they disagree, the name is a guess."""
    of_tab = name_in_title(tab.name or "", is_tab=True)
    # Only a word that has a line to itself at the top casts doubt on the others.
    heads = {at: text for at, text in bare.items() if at[0] <= grid.top and _is_alone(tab, at, grid)}
    head = _matched([Name()], heads, [grid], False)[0]
    if (title := _matched([Name()], titled, [grid], True)[0]).text:
        return _by_title(tab, title, titled, of_tab or head.text)
    return _by_tab(of_tab, head, bare) if of_tab else _matched([Name()], bare, [grid], False)[0]


def _by_title(tab: Tab, title: Name, titled: dict[Place, str], rival: str) -> Name:
    place = next(place for place, text in titled.items() if text == title.text)
    if not rival or _agree(rival, title.text) or _OWN_SHEET.search(str(tab.at(*place))):
        return title
    return title._replace(guessed_from=f"cell {address(*place)}", otherwise=rival)


def _by_tab(of_tab: str, head: Name, bare: dict[Place, str]) -> Name:
    if any(name_key(text) == name_key(of_tab) for text in bare.values()):
        return Name(of_tab, is_written=True)
    is_a_time = re.search(_TIME_OF_PLAY, tidy(of_tab))
    if head.text and (_agree(head.text, of_tab) or is_a_time):
        return head
    if is_a_time and (rest := " ".join(re.sub(f"(?i){_TIME_OF_PLAY}", " ", of_tab).split()).strip(" -,()")):
        return Name(rest, TAB_NAME)  # "Ann" from "Ann Jan"
    return Name(of_tab, TAB_NAME if head.text or _OCCASION.search(tidy(of_tab)) else "")


def _agree(one: str, other: str) -> bool:
    return bool({*tidy(one).split()} & {*tidy(other).split()})


def _is_alone(tab: Tab, place: Place, grid: Box) -> bool:
    row, column = place
    return place == (grid.top, grid.left) or tab.at(row, column - 1) is None


def _unshared(found: dict[Place, str]) -> dict[Place, str]:
    """Leave out any text that several grids share, since that is a title and no name."""
    times = Counter(map(name_key, found.values()))
    return {place: text for place, text in found.items() if times[name_key(text)] == 1}


def _by_every_grid(found: dict[Place, str], grids: Sequence[Box]) -> list[Name]:
    """The names, if different ones stand at the same spot by each of several grids."""
    for places in at_same_spot(found, grids) if len(grids) > 1 else ():
        if len({name_key(found[place]) for place in places}) >= min(len(grids), 2):
            return [Name(found[place], f"cell {address(*place)}", True) for place in places]
    return []


def _numbered_players(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> dict[Place, str]:
    """Name each bare "Player 2" by a "Player 2: Ben" elsewhere on the tab."""
    found = _captioned(tab, grids, claimed)
    names = {_player_number(tab, place): name for place, name in found.items() if name}
    blank = {place: _player_number(tab, place) for place, name in found.items() if not name}
    return {place: names[number] for place, number in blank.items() if number and number in names}


def _player_number(tab: Tab, place: Place) -> int:
    found = re.match(r"player\W*(\d)", tidy(str(tab.at(*place))))
    return int(found[1]) if found else 0


def _matched(names: list[Name], found: dict[Place, str], grids: Sequence[Box], are_sure: bool) -> list[Name]:
    """Give the grids that have no name yet one of those found."""
    taken = {name_key(name.text) for name in names if name.text}
    found = {place: text for place, text in found.items() if name_key(text) not in taken}
    places, nameless = list(found), [seat for seat, name in enumerate(names) if not name.text]
    names = list(names)
    for seat, match in zip(nameless, one_each(places, [grids[seat] for seat in nameless]), strict=True):
        if match and found[place := places[match.which]]:
            is_sure = (
                are_sure
                and match.is_sure
                and (not taken or min(grids, key=lambda box: sum(box.distance(*place))) == grids[seat])
            )
            names[seat] = Name(found[place], "" if is_sure else f"cell {address(*place)}", True)
    return names


def _captioned(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> dict[Place, str]:
    """What stands after each "Name:". A blank one counts too, since it shows where the others belong."""
    return {
        place: as_name(value) if isinstance(value, str) and _may_be_name(value) else ""
        for place, value, _ in captions(tab, _CAPTION, grids, claimed, _is_likely_name)
    }


def _is_likely_name(content: Content) -> bool:
    return isinstance(content, str) and _looks_like_name(content)


def _may_be_name(text: str) -> bool:
    is_title = re.fullmatch(rf"(?:(?:{_TITLE})\W*)+", tidy(text))
    return whole_number(text, thousands=True) is None and not is_title and not _PLACEHOLDER.fullmatch(tidy(text))


def _looks_like_name(text: str) -> bool:
    """Whether text with no caption to vouch for it can be taken for somebody's name."""
    words = tidy(text)
    return (
        0 < len(words.split()) <= 3
        and len(text) <= MAX_NAME
        and bool(re.fullmatch(r"[^\W\d_][^\d:!?=()\[\]<>%*,;/]*", words))
        and not (
            _NO_NAME.search(words)
            or _OCCASION.search(words)
            or (NOTE_WORDS.search(words) and words != "max")
            or is_struck_out(text)
        )
        and not (row_labelled(text) or sum_labelled(text))
    )


def _in_title(text: str) -> str:
    """The name in "Ann's sheet" or in "Mega Yahtzee - Ann", if the text is of that kind."""
    text = " ".join(without_date(text).split())
    if not (found := _OWNED.fullmatch(text) or _TITLED.fullmatch(text)):
        return ""
    name = next(filter(None, found.groups()))
    name = _in_title(name) or name
    is_name = _looks_like_name(name) or (found.re.pattern == _OWNED.pattern and tidy(name) == "chance")
    is_name = is_name and not re.fullmatch(r"today|tonight|yesterday|\w+day", tidy(name))
    return as_name(name) if is_name and not _BETWEEN_NAMES.search(name) else ""


def _titled(tab: Tab, claimed: set[Place]) -> dict[Place, str]:
    texts = (((row, column), text) for row, column, text in tab.texts() if 5 < len(text) < 80)
    return {place: name for place, text in texts if place not in claimed and (name := _in_title(text))}


def _bare(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> dict[Place, str]:
    """Words that stand by themselves above a grid, below it or in its corner."""
    found = {}
    for row, column, text in tab.texts():
        if (row, column) in claimed or not any(max(box.distance(row, column)) <= _NEAR for box in grids):
            continue
        if _stands_alone(tab, (row, column), text, grids, claimed):
            name = _untitled(text)
            if _looks_like_name(name) and not _is_sentence(name):
                found[row, column] = as_name(name)
    return found


def _stands_alone(tab: Tab, place: Place, text: str, grids: Sequence[Box], claimed: set[Place]) -> bool:
    """Whether text is in a grid's corner, or above or below one with nothing that it labels or that labels it."""
    row, column = place
    if inside := [box for box in grids if box.holds(row, column)]:
        return any((row - box.top, column - box.left) in ((0, 0), (1, 0), (0, 1)) for box in inside)
    is_in_line = any(box.left - 1 <= column <= box.right or row <= box.top for box in grids)
    return is_in_line and not _belongs_to_others(tab, place, claimed) and not _is_lettering(tab, row, text)


def _belongs_to_others(tab: Tab, place: Place, claimed: set[Place]) -> bool:
    """Whether a cell follows some other caption, or stands among numbers as in a table."""
    row, column = place
    around = ((row, column + 1), (row, column + 2), (row, column - 1), (row - 1, column))
    if any(whole_number(tab.at(*near)) is not None and near not in claimed for near in around):
        return True
    before = tab.at(row, column - 1)
    if not isinstance(before, str) or sum_labelled(before):
        return False
    return before.rstrip().endswith(":") or bool(NOTE_WORDS.search(tidy(before)))


def _is_lettering(tab: Tab, row: int, text: str) -> bool:
    """Whether it is one of the letters that head the columns."""
    return len(text) == 1 and {"A", "B", "C"} <= {*tab.rows[row].values()}


def _is_sentence(text: str) -> bool:
    """Whether only the first word has a capital, as in "Ben went first" and not in "Ann de Vries"."""
    words = text.split()
    return len(words) > 1 and words[0][0].isupper() and words[-1].islower()


def _untitled(text: str) -> str:
    """Text without a colon at its end, or the game's title before or after it."""
    title = r"(?i)(?:mega\W*)?ya?h?tz[ei]+y?|\bscore\W?(?:sheet|card)\b"
    return re.sub(title, "", text).strip().removesuffix(":")


def listed_names(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> list[Name]:
    """The players, where they are listed once for all the grids: "Player 1:" and "Player 2:", or "Ann v Ben"."""
    return _listed(tab, grids, claimed)[1]


def _listed(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> tuple[Place, list[Name]]:
    for place, names in (*_captions_together(tab, grids, claimed), *_lists(tab, grids, claimed)):
        if len(names) > 1 and all(names):
            return place, [Name(name, f"the order of the names at {address(*place)}", True) for name in names]
    return (0, 0), []


def _captions_together(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> list[tuple[Place, list[str]]]:
    """Read the captions as a list, if they follow one another closely and don't each stand by their own grid."""
    found = {place: name for place, name in _captioned(tab, grids, claimed).items() if name}
    places = sorted(found)
    steps = [(two[0] - one[0], abs(two[1] - one[1])) for one, two in pairwise(places)]
    is_close = all((rows <= 2 and not columns) or (not rows and columns <= 6) for rows, columns in steps)
    matches = one_each(places, grids)
    if not places or not is_close or (len(places) == len(grids) and all(match and match.is_sure for match in matches)):
        return []
    if len({name_key(name) for name in found.values()}) < len(found):
        return []
    return [(places[0], [found[place] for place in sorted(places, key=lambda place: _player_number(tab, place))])]


def _lists(tab: Tab, grids: Sequence[Box], claimed: set[Place]) -> list[tuple[Place, list[str]]]:
    if any(_captioned(tab, grids, claimed).values()):
        return []
    lists = []
    for place, value, (row, column) in captions(tab, _LIST_CAPTION, grids, claimed, _parted, is_of_list=True):
        down, cells = row > place[0], [value]
        while (row, column) != place and len(cells) < 9:
            row, column = row + down, column + (not down)
            if not isinstance(cell := tab.at(row, column), str) or not _looks_like_name(cell):
                break
            cells.append(cell)
        lists.append((place, [name for cell in cells for name in _parted(cell)]))
    for row, column, text in tab.texts():
        if len(text) < 120 and (row, column) not in claimed and _BETWEEN_NAMES.search(text):
            untitled = re.sub(rf"(?i)^(?:(?:{_TITLE})\b\W*)+", "", without_date(text))
            if not any(box.holds(row, column) for box in grids) and not _is_sentence(untitled):
                lists.append(((row, column), [name * _looks_like_name(name) for name in _parted(untitled)]))
    titled = set(_titled(tab, claimed).values())
    return [] if len(titled) >= max(len(grids), 1) else lists


def _parted(content: Content | None) -> list[str]:
    return [as_name(name) for name in _BETWEEN_NAMES.split(content) if name] if isinstance(content, str) else []


def name_in_title(title: str, is_tab: bool = False) -> str:
    """The player that a tab's or a file's name gives, if it gives any."""
    title = re.sub(r"(?i) - (?:table|tabelle|tableau) \d+(?:-\d+)?$", "", title)  # as Numbers exports its tabs
    if name := _in_title(title.replace("_", " ")):
        return name
    if is_tab and not re.search(r"[^\W_]", title):  # only signs, which no program gives a tab
        return as_name(title)
    words = tidy(without_date(title)).replace("_", " ")
    is_date = words != tidy(title).replace("_", " ") and not words
    if (
        is_date
        or not re.search(r"[^\W\d_]", words)
        or re.search(r"ya?h?tz[ei]", words)
        or re.fullmatch(rf"{MONTH}\W*\d+", words)
    ):
        return ""
    if is_tab and (_UNNAMED.fullmatch(words) or re.fullmatch(rf"(?:(?:{_TITLE})\W*)+\d*", words)):
        return ""
    return (is_tab and re.search(r"\d", title) and name_within(title)) or as_name(re.sub("['\u2019]s$", "", title))


def name_within(title: str) -> str:
    """Take "ann" from "2002-08-23 ann's sheet" or "ann (2)". Empty if what is left does not look like a name."""
    rest = re.sub(r"[\d.()#:]+|\B-|-\B|(?<=\d)-|-(?=\d)", " ", without_date(title.replace("_", " ")))
    name = " ".join(FILLER.sub(" ", rest).split()).strip("- ")
    return name if len(name) > 1 and _looks_like_name(name) and not _NO_OWNER.search(tidy(name)) else ""
