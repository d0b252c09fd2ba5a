"""From a file's bytes to a grey picture of each page. Sizes are checked before anything is decoded.

Errors are the second half of a sentence that starts with the file's name.
"""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from companion.files.libraries import load
from companion.rules.errors import UnreadableError
from companion.sheets.page_geometry import Box
from companion.sheets.photo.formats import HEIF_LIBRARY, JPEG_MEGAPIXELS, MEGAPIXELS, PAGES, picture_format

Grey = NDArray[np.uint8]

_ENOUGH = 2800  # pixels along the longer side; a picture of twice that is shrunk
_PREVIEW = 1400
_FAULTS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, Image.DecompressionBombError)
_LOCKED = "it is a PDF that is locked with a password; save it without one"
_DAMAGED = "it is a {} that is damaged or was not copied whole; copy it from the phone or scanner again"


class Picture(NamedTuple):
    grey: Grey
    #: Counted from 1, in a file of several pages.
    page: int | None


class FlatPage(NamedTuple):
    """A sheet, straightened and in even light. Lengths are millimetres, on a page whose usual row is 10 high."""

    width: float
    height: float
    #: Kept so, since a folder may hold hundreds.
    jpeg: bytes
    #: Where the player's name may be written.
    name: Box


def pictures_in(data: bytes) -> Iterator[Picture]:
    """Decode each page of a file in turn."""
    kind = picture_format(data)
    return _pdf_pages(data) if kind == "PDF" else _image_pages(data, kind or "")


def count_pages(data: bytes) -> int:
    """Count the pages of a file, which refuses one that can't be decoded."""
    return sum(1 for _ in pictures_in(data))


def preview(data: bytes, page: int) -> bytes:
    """Give a small JPEG of a page as it is read. Pages count from 1."""
    picture = next(islice(pictures_in(data), page - 1, None), None)
    if picture is None:
        raise UnreadableError(f"It has no page {page}.")
    image, out = Image.fromarray(picture.grey), BytesIO()
    image.thumbnail((_PREVIEW, _PREVIEW))
    ImageOps.autocontrast(image, 0.5).save(out, "JPEG", quality=75)
    return out.getvalue()


def time_taken(data: bytes) -> str:
    """Give the time at which a photo was taken, in a form that sorts; or nothing, if it doesn't say."""
    if (kind := picture_format(data)) not in ("JPEG", "HEIF", "WEBP", "TIFF"):
        return ""
    with suppress(*_FAULTS), warnings.catch_warnings(action="ignore"):
        top = Image.open(BytesIO(data), formats=[kind]).getexif()
        tags = {**top, **top.get_ifd(ExifTags.IFD.Exif)}
        return str(tags.get(ExifTags.Base.DateTimeOriginal) or tags.get(ExifTags.Base.DateTime) or "")
    return ""


def _check_pixels(size: tuple[int, int], megapixels: int) -> None:
    width, height = size
    if width * height > megapixels * 1_000_000:
        raise UnreadableError(
            f"at {width:,} by {height:,} pixels it is past the limit of {megapixels} megapixels; "
            "scan at 300 dpi, or take an ordinary photo"
        )


def _check_pages(pages: int) -> None:
    if pages > PAGES:
        raise UnreadableError(f"its {pages:,} pages are past the limit of {PAGES} pages; scan one game to a file")


def _image_pages(data: bytes, kind: str) -> Iterator[Picture]:
    if kind == "HEIF":
        load(HEIF_LIBRARY).register_heif_opener()
    Image.MAX_IMAGE_PIXELS, usual = None, Image.MAX_IMAGE_PIXELS  # we have limits of our own
    try:
        image = Image.open(BytesIO(data), formats=[kind])
        pages = getattr(image, "n_frames", 1) if kind == "TIFF" else 1  # a phone's further frames are no pages
        _check_pages(pages)
        for page in range(pages):
            if page:
                image.seek(page)
            _check_pixels(image.size, JPEG_MEGAPIXELS if kind == "JPEG" else MEGAPIXELS)
            yield Picture(_grey(image), page + 1 if pages > 1 else None)
    except _FAULTS:
        raise UnreadableError(_DAMAGED.format("picture")) from None
    finally:
        Image.MAX_IMAGE_PIXELS = usual


def _grey(image: Image.Image) -> Grey:
    shrink = max(max(image.size) // _ENOUGH, 1)
    image.draft("L", (max(image.width // shrink, 1), max(image.height // shrink, 1)))
    with warnings.catch_warnings(action="ignore"):  # about odd EXIF data
        if image.mode.startswith("I"):
            grey = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        elif image.has_transparency_data:
            shade, opacity = image.convert("LA").split()
            grey = Image.composite(shade, Image.new("L", image.size, 255), opacity)
        else:
            grey = image.convert("L")
        grey = grey.reduce(max(max(grey.size) // _ENOUGH, 1))
        return np.asarray(ImageOps.exif_transpose(grey))


def _pdf_pages(data: bytes) -> Iterator[Picture]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as document:
            _check_pages(len(document))
            document.init_forms()  # so that what was typed into a form is drawn, as a viewer does
            for number in range(len(document)):
                page = document[number]
                for scan in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                    _check_pixels(scan.get_px_size(), MEGAPIXELS)
                grey = _rendered(page, _ENOUGH / max(*page.get_size(), 1))
                page.close()
                yield Picture(grey, number + 1 if len(document) > 1 else None)
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower()
        raise UnreadableError(_LOCKED if locked else _DAMAGED.format("PDF")) from None


def first_page(pdf: bytes, pixels_per_mm: float) -> Grey:
    """Render the first page of a PDF of our own."""
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return _rendered(document[0], pixels_per_mm * 25.4 / 72)


def _rendered(page: Any, scale: float) -> Grey:
    return np.array(page.render(scale, grayscale=True).to_pil().convert("L"))
