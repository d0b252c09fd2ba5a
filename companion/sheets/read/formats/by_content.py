"""Opening a spreadsheet by its content, whatever its suffix says, and naming any other kind of file."""

import re
from io import BytesIO
from zipfile import ZipFile

from companion.files import limits
from companion.files.libraries import load
from companion.files.reading import decoded
from companion.rules.errors import CompanionError, UnreadableError
from companion.sheets.cells import Tab
from companion.sheets.read.formats.csv import read_csv
from companion.sheets.read.formats.tabs import OLE, SAVE_AS, damaged, encrypted, unpacked, unread

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_EARLY_EXCEL = re.compile(rb"\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00")
_PICTURE = re.compile(
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP|....ftyp(?:hei|mif|avi)"
)
_ARCHIVE = re.compile(rb"Rar!\x1a|7z\xbc\xaf|BZh[1-9]1AY|\xfd7zXZ")
#: What else a file may be, by how it starts; and the program that opens it.
_OTHER_KINDS = {
    rb"ID;P": ("a SYLK (.slk) file", "Excel"),
    rb"\x1f\x8b": ("a Gnumeric workbook or another gzip file", "the program that made it"),
    rb"\{\\rtf": ("a Rich Text (.rtf) document", "Word, copy its table to Excel"),
    rb"\s*\{.*(?:docs\.google\.com|\"doc_id\")": ("a link to a Google sheet", "Google Sheets"),
    rb"\s*(?:\{\s*\"[^\"\n]*\"\s*:|\[\s*[\[{])": ("a JSON file", "the program that made it"),
    rb"\s*<\?xml.*schemas-microsoft-com:office:spreadsheet": ("an XML Spreadsheet 2003 file", "Excel"),
    rb"\s*<\?xml.*gnumeric": ("a Gnumeric workbook", "Gnumeric"),
    rb"(?i:MIME-Version:|\s*(?:<\?xml.*)?<(?:!doctype html|html|table|meta|head|body))": ("a web page", "Excel"),
    rb"\s*<\?xml": ("an XML file", "Excel"),
}
#: The same for a zip file, by a part of it.
_OTHER_ZIPS = {
    r"xl/workbook\.bin": ("an Excel binary workbook (.xlsb)", "Excel"),
    r"word/.*": ("a Word document", "Word, copy its table to Excel"),
    r"ppt/.*": ("a PowerPoint file", "PowerPoint, copy its table to Excel"),
    r"(?:.*/)?Index(?:/.*\.iwa|\.zip)|index\.xml(?:\.gz)?": ("an Apple Numbers or Pages file", "Numbers"),
}
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."


def read_tabs(data: bytes, encoding: str | None = None) -> list[Tab]:
    """Read a file's cells. Errors are the second half of a sentence that starts with the file's name."""
    if data.startswith(b"%PDF") or _PICTURE.match(data):
        kind = "a PDF" if data.startswith(b"%PDF") else "a picture"
        raise UnreadableError(f"it is {kind} of a kind that can't be read here; save it as a JPEG")
    if data.startswith(OLE) or (_EARLY_EXCEL.match(data[:4]) and data[4:5] != b"\t" and b"\0\0" in data[:40]):
        load("xlrd")
        from companion.sheets.read.formats.xls import read_xls

        return read_xls(data)
    if data.startswith(_ZIP):
        try:
            return _read_zip(ZipFile(BytesIO(data)))
        except CompanionError:
            raise
        except Exception:  # zipfile, the XML parser and openpyxl each have their own ways to fail
            raise damaged() from None
    if _ARCHIVE.match(data):
        raise _archive()
    head = data[:8000].removeprefix(b"\xef\xbb\xbf")
    if head.lstrip().startswith(b"<?xml") and _OPEN_DOCUMENT + b"spreadsheet" in head:
        from companion.sheets.read.formats.ods import read_ods

        return read_ods(data)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head[2:].replace(b"\0", b"")
    is_plain = b"\0" not in head and re.match(rb'(?!ID;|MIME)[\w,;"\t]', head)
    for start, (kind, program) in () if is_plain else _OTHER_KINDS.items():
        if re.match(start, head, re.DOTALL):
            raise unread(kind, program)
    text, guess = decoded(data, encoding)
    return [read_csv(text)._replace(guessed_encoding=guess)]


def _archive() -> UnreadableError:
    return UnreadableError("it is an archive of files, such as a .zip; unpack it, and name the sheets in it")


def _read_zip(archive: ZipFile) -> list[Tab]:
    members, names = archive.infolist(), archive.namelist()
    if any(member.flag_bits & 1 for member in members) or "encrypted-package" in names:
        raise encrypted()
    for part, (kind, program) in _OTHER_ZIPS.items():
        if any(re.fullmatch(part, name) for name in names):
            raise unread(kind, program)
    if not any(name in ("content.xml", "[Content_Types].xml") or name.startswith("xl/") for name in names):
        raise _archive()
    limits.check_limit(sum(member.file_size for member in members), limits.UNPACKED_BYTES, "its unpacked size", "bytes")
    if "content.xml" not in names:
        from companion.sheets.read.formats.xlsx import read_xlsx

        load("openpyxl")
        return read_xlsx(archive)
    kind_of_file = unpacked(archive, "mimetype") if "mimetype" in names else b""
    if kind_of_file.startswith(_OPEN_DOCUMENT) and b"spreadsheet" not in kind_of_file:
        raise UnreadableError(f"it is a LibreOffice document but no spreadsheet; copy its table to Calc and {SAVE_AS}")
    if "META-INF/manifest.xml" in names and b"encryption-data" in unpacked(archive, "META-INF/manifest.xml"):
        raise encrypted()
    from companion.sheets.read.formats.ods import read_ods

    if tabs := read_ods(unpacked(archive, "content.xml")):
        return tabs
    raise damaged()
