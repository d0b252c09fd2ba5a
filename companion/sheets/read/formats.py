"""Opening a spreadsheet by its content, whatever its suffix says."""

from companion.files.reading import decode
from companion.rules.errors import UnreadableError
from companion.sheets.cells import Tab
from companion.sheets.read.csv import read_csv

_OLE = b"\xd0\xcf\x11\xe0"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0")


def read_tabs(data: bytes, encoding: str | None = None) -> list[Tab]:
    """Errors are the second half of a sentence that starts with the file's name."""
    if data.startswith((b"%PDF", *_PICTURES)):
        kind = "a PDF" if data.startswith(b"%PDF") else "a picture"
        raise UnreadableError(f"it is {kind}, which can't be read; type the sheet in with companion enter")
    if data.startswith(_OLE):
        from companion.sheets.read.xls import read_xls

        return read_xls(data)
    if data.startswith(_ZIP):
        from companion.sheets.read.xlsx import read_xlsx

        return read_xlsx(data)
    return [read_csv(decode(data, encoding))]
