"""Telling a picture by its first bytes, whatever its suffix says, and how much of one we are willing to read."""

import sys

from companion.files.limits import MEGABYTE

PICTURE_BYTES = 150 * MEGABYTE
#: A JPEG can be decoded at a quarter of its size, so it may come from a phone of 200 megapixels.
JPEG_MEGAPIXELS = 210
MEGAPIXELS = 70
PAGES = 20

#: Stored in each proof, so that the next may replace it.
PROOF_MARK = "Mega Yahtzee Companion proof"

#: pi-heif has no wheel from Python 3.15 on. Before that it is preferred, since pillow-heif's wheel is under the GPL.
HEIF_LIBRARY = "pi_heif" if sys.version_info < (3, 15) else "pillow_heif"
_STARTS = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG\r\n": "PNG",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"%PDF-": "PDF",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
}
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def picture_format(data: bytes) -> str | None:
    """Name the format of a photo or scan as Pillow does. Any other file gives None."""
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        return "HEIF"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WEBP"
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        return "BMP"
    return next((name for start, name in _STARTS.items() if data.startswith(start)), None)


def is_proof(data: bytes) -> bool:
    """Whether a file is a proof that we drew."""
    return any(PROOF_MARK.encode(encoding) in data for encoding in ("ascii", "utf-16-be"))
