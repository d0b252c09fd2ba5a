"""The proof: the cells to look over, and beside them each straightened page with its readings and its doubts."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps
from PIL.PngImagePlugin import PngInfo

from companion.rules.words import count
from companion.sheets.layout import TEMPLATES
from companion.sheets.photo.formats import PROOF_MARK
from companion.sheets.photo.look_over import darkened_page, group_by_reading, number_cells
from companion.sheets.photo.photo_sheet import AS_READ, IN_DOUBT, MARKS, PhotoSheet

_TILE, _TILES_ACROSS, _MARGIN = (92, 114), 20, 24  # pixels, a count, and pixels
_COLOURS = dict(zip(MARKS, ((20, 80, 200), (225, 115, 0), (10, 130, 60), (200, 25, 25)), strict=True))


def draw_proof(sheets: Sequence[tuple[str, PhotoSheet]], as_pdf: bool) -> bytes:
    """Draw each named sheet: on a page of its own in a PDF, or one below the other in a PNG."""
    first, *others = pages = [
        _side_by_side(_cells(name, photo), _page(name, photo)) if photo.unproved else _page(name, photo)
        for name, photo in sheets
    ]
    if as_pdf:
        out = BytesIO()
        dots = sheets[0][1].image.shape[1] / sheets[0][1].geometry.width * 25.4
        first.save(out, "PDF", save_all=True, append_images=others, resolution=dots, creator=PROOF_MARK, quality=85)
        return out.getvalue()
    whole = Image.new("RGB", (max(page.width for page in pages), sum(page.height for page in pages)), "white")
    for number, page in enumerate(pages):
        whole.paste(page, (0, sum(above.height for above in pages[:number])))
    return _as_png(whole)


def draw_cells(name: str, photo: PhotoSheet) -> bytes:
    """Draw only the cells of one sheet that are to be looked over, as a PNG that a small screen can show whole."""
    return _as_png(_cells(name, photo))


def _as_png(image: Image.Image) -> bytes:
    out, notes = BytesIO(), PngInfo()
    notes.add_text("Software", PROOF_MARK)
    image.save(out, "PNG", pnginfo=notes, compress_level=3)
    return out.getvalue()


def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO((TEMPLATES / "fonts" / "Roboto-Bold.ttf").read_bytes()), round(size))


def _side_by_side(left: Image.Image, right: Image.Image) -> Image.Image:
    both = Image.new("RGB", (left.width + right.width, max(left.height, right.height)), "white")
    both.paste(left)
    both.paste(right, (left.width, 0))
    return both


def _cells(name: str, photo: PhotoSheet) -> Image.Image:
    """Draw the unproved cells in runs, each after the value that it was read as, and with a number under each cell."""
    page, blue = darkened_page(photo), _COLOURS[AS_READ]
    scale, (width, height) = page.width / photo.geometry.width, _TILE
    groups, numbers = group_by_reading(photo, photo.unproved), number_cells(photo)
    spots = _lay_out([len(group.places) for group in groups])
    image = Image.new("RGB", (_TILES_ACROSS * width + 2 * _MARGIN, spots[-1][-1][1] + height + _MARGIN), "white")
    pen, large, small = ImageDraw.Draw(image), _font(38), _font(17)
    title = f"{name}: {count(len(photo.unproved), 'cell')} to look over. Is each what its blue label says?"
    pen.text((_MARGIN, 46), title, blue, _font(27), "ls")
    side = width - 8
    for group, ((x, y), *own) in zip(groups, spots, strict=True):
        pen.rounded_rectangle((x + 4, y, x + side, y + side), 10, blue)
        label, font = ("empty", _font(25)) if group.value is None else (str(group.value), large)
        pen.text((x + width / 2 - 2, y + side / 2), label, "white", font, "mm")
        for place, box, (x, y) in zip(group.places, group.windows, own, strict=True):
            tile = page.crop((box.x * scale, box.y * scale, box.right * scale, box.bottom * scale))
            image.paste(ImageOps.pad(tile, (side, side), color=255), (x, y))
            pen.text((x + side / 2, y + side + 1), f"#{numbers[place]}", (110, 110, 110), small, "ma")
    return image


def _lay_out(sizes: Sequence[int]) -> list[list[tuple[int, int]]]:
    """Give the pixels of each group's label and cells. A group starts a new line unless it fits on this one."""
    spots, line, across = [], 0, 0
    for size in sizes:
        if across and across + size >= _TILES_ACROSS:
            line, across = line + 1, 0
        own = []
        for _ in range(size + 1):
            if across == _TILES_ACROSS:
                line, across = line + 1, 1
            own.append((_MARGIN + across * _TILE[0], 70 + line * _TILE[1]))
            across += 1
        spots.append(own)
    return spots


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
            if marks.get(place) == IN_DOUBT:
                text += "?"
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
