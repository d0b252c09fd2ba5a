"""Taking out of an .xlsx what says nothing of its values, before openpyxl builds an object of each.

Years of pasting leave a workbook with tens of thousands of styles, names and formatted empty cells.
"""

import re
from html import unescape

from companion.files import limits

_STYLES = "xl/styles.xml"
#: Style 1 is a date, and style 0 anything else.
_TWO_STYLES = (
    b'<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    b"<fonts><font/></fonts><fills><fill><patternFill/></fill></fills><borders><border/></borders>"
    b'<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>'
)
#: The names that Excel's "Strict Open XML" spells otherwise than openpyxl knows them.
_STRICT = {
    b"purl.oclc.org/ooxml/%s/%s" % name: b"schemas.openxmlformats.org/%s/2006/%s" % name
    for name in ((b"spreadsheetml", b"main"), (b"officeDocument", b"relationships"))
}
_NOT_NEEDED = ("definedNames", "cols", "conditionalFormatting", "dataValidations", "hyperlinks", "extLst")
#: Rows and cells that are left once the empty ones are out. A row of nothing but formats has no more than one.
_MOST_ELEMENTS = 4 * limits.VALUES


def slimmed(parts: dict[str, bytes]) -> dict[str, bytes]:
    """The same workbook's XML parts, with nothing but its values, which of them are dates, and its merged cells."""
    styles = next((part for name, part in parts.items() if name.endswith("styles.xml")), b"")
    dates = _date_styles(styles)
    slim = {_STYLES: _TWO_STYLES}
    for name, part in parts.items():
        if name.endswith(("styles.xml", "calcChain.xml")):
            continue
        for strict, usual in _STRICT.items() if b"purl.oclc.org" in part[:2000] else ():
            part = part.replace(strict, usual)
        if root := re.search(rb"<(\w+:|)(worksheet|workbook)\b", part[:2000]):
            for tag in _NOT_NEEDED:
                part = _without(part, root[1] + tag.encode())
            part = _slim_sheet(part, root[1], dates) if root[2] == b"worksheet" else part
        slim[name] = part
    return slim


def _without(part: bytes, tag: bytes) -> bytes:
    """Cut from the first such element to the last, if they all stand on one side of the cells."""
    start, end = part.find(b"<" + tag), part.rfind(b"</" + tag + b">")
    if (
        start < 0
        or end < start
        or any(part.find(kept, start, end) >= 0 for kept in (b"sheetData", b"mergeCell", b"sheets>"))
    ):
        return part
    cut = part[start:end]
    if cut.count(b"<" + tag) != cut.count(b"</" + tag) + 1 or (tag.endswith(b"extLst") and cut.count(b"<" + tag) > 1):
        return part
    return part[:start] + part[end + len(tag) + 3 :]


def _date_styles(styles: bytes) -> set[bytes]:
    from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

    codes = {str(number).encode(): code for number, code in BUILTIN_FORMATS.items()}
    for element in re.findall(rb"numFmt\s[^<]*", _between(styles, b"numFmts")):
        number, code = re.search(rb"numFmtId=.(\d+)", element), re.search(rb"formatCode=([\"'])(.*?)\1", element)
        if number and code:
            codes[number[1]] = unescape(code[2][:200].decode("utf-8", "replace"))
    used = re.findall(
        rb"[<:]xf\b(?<!/xf)(?=[\s/])(?:[^<>]*?numFmtId=.(\d+))?|<(?:\w+:)?xf>", _between(styles, b"cellXfs")
    )
    dates = {number for number in set(used) if is_date_format(codes.get(number, ""))}
    return {str(style).encode() for style, number in enumerate(used) if number in dates}


def _between(part: bytes, tag: bytes) -> bytes:
    return part[max(part.find(tag), 0) : max(part.rfind(tag), 0)]


def _slim_sheet(part: bytes, prefix: bytes, dates: set[bytes]) -> bytes:
    cell, row, end = b"<" + prefix + b"c", b"</" + prefix + b"row>", b"</" + prefix + b"sheetData>"
    last_filled = part.rfind(b"</" + prefix + b"c>")
    if 0 <= (after := part.find(row, max(last_filled, 0))) < part.rfind(end):
        part = part[: after + len(row)] + part[part.rfind(end) :]
    # An empty cell or row can go only if the next one says where it stands.
    if part.count(cell + b" ") + part.count(cell + b">") + part.count(cell + b"/") == part.count(cell + b" r="):
        part = re.sub(b"(?:" + cell + rb" [^<>]*+(?:(?<=/)>|></" + prefix + b"c>))++", b"", part)
    start = b"<" + prefix + b"row"
    if part.count(start + b" ") + part.count(start + b">") + part.count(start + b"/") == part.count(start + b" r="):
        part = re.sub(start + rb" [^<>]*+(?:(?<=/)>|>\s*+" + row + b")", b"", part)
    limits.check_limit(part.count(cell) + part.count(start), _MOST_ELEMENTS, "it", "formatted cells on a tab")
    style = re.compile(b"(" + cell + rb"\b[^<>]*?\ss=[\"'])(\d+)")
    return style.sub(lambda found: found[1] + (b"1" if found[2] in dates else b"0"), part)
