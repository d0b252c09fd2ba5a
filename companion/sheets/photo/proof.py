"""The proof: each straightened page, with the reading beside the pencil and the doubts marked."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from companion.rules.words import count
from companion.sheets.layout import TEMPLATES
from companion.sheets.photo.formats import PROOF_MARK
from companion.sheets.photo.photo_sheet import AS_READ, IN_DOUBT, MARKS, PhotoSheet

_COLOURS = dict(zip(MARKS, ((20, 80, 200), (225, 115, 0), (10, 130, 60), (200, 25, 25)), strict=True))


def draw_proof(sheets: Sequence[tuple[str, PhotoSheet]], as_pdf: bool) -> bytes:
    """Draw each named sheet: on a page of its own in a PDF, or side by side in a PNG."""
    first, *others = pages = [_page(name, photo) for name, photo in sheets]
    out = BytesIO()
    if as_pdf:
        dots = first.width / sheets[0][1].geometry.width * 25.4
        first.save(out, "PDF", save_all=True, append_images=others, resolution=dots, creator=PROOF_MARK, quality=85)
        return out.getvalue()
    whole = Image.new("RGB", (sum(page.width for page in pages), max(page.height for page in pages)), "white")
    for number, page in enumerate(pages):
        whole.paste(page, (sum(each.width for each in pages[:number]), 0))
    notes = PngInfo()
    notes.add_text("Software", PROOF_MARK)
    whole.save(out, "PNG", pnginfo=notes, compress_level=3)
    return out.getvalue()


def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO((TEMPLATES / "fonts" / "Roboto-Bold.ttf").read_bytes()), round(size))


def _page(name: str, photo: PhotoSheet) -> Image.Image:
    page = Image.fromarray(photo.image).point(lambda level: min(level + 8, 255)).convert("RGB")
    mm = page.width / photo.geometry.width
    pen, small = ImageDraw.Draw(page, "RGBA"), _font(3 * mm)
    marks, unseen = photo.marks, [doubt.place for doubt in photo.doubts if doubt.is_unseen]
    for place, value in photo.values.items():
        box, colour = photo.box(place), _COLOURS[marks.get(place, AS_READ)]
        if place in marks:
            corners = (box.x * mm, box.y * mm, box.right * mm, box.bottom * mm)
            pen.rectangle(corners, (*colour, 45), colour, round(0.45 * mm))
        if value is not None or place in marks:
            text = "" if place in unseen else "open" if value is None else str(value)
            text += "?" * (marks.get(place) == IN_DOUBT)
            corner = ((box.right - 0.6) * mm, (box.bottom - 0.6) * mm)
            pen.text(corner, text, colour, small, "rs", stroke_width=round(0.3 * mm), stroke_fill="white")

    pen.rectangle((0, 0, page.width, 8 * mm), "white")
    doubts = count(len(photo.doubts), "doubt") if photo.doubts else "no doubts"
    pen.text((10 * mm, 7 * mm), f"{name}: {photo.sheet.total}, with {doubts}", _COLOURS[AS_READ], _font(4.2 * mm), "ls")
    right = page.width - 10 * mm
    for words, colour in reversed(_COLOURS.items()):
        pen.text((right, 7 * mm), words, colour, small, "rs")
        right -= pen.textlength(words, small) + 4 * mm
    return page
