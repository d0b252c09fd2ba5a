"""Made-up crops of cells: writing or print among ruled lines, neighbours and ghosts, as a camera sees them."""

from collections import deque
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.sheets.photo.network import CROP_SIZE, MARGIN
from handwriting.glyphs import spline
from handwriting.writer import STROKES, Writer, rubbed_out

FONTS = Path(__file__).parents[2] / "templates" / "fonts"
SIDE = 2 * CROP_SIZE[0]  # cells are drawn at twice the crop's size
INNER = SIDE / (1 + 2 * MARGIN)
EDGE = INNER * MARGIN


@dataclass
class Camera:
    """What stays the same over one sheet, apart from the writer."""

    cell: tuple[float, float]
    pixels: int  # across a crop
    blur: float
    noise: float
    quality: int
    lines: float  # their darkness

    @classmethod
    def any(cls, rng):
        """Chooses a page and a camera."""
        height = rng.uniform(6, 11.5)
        cell = (11.4, rng.uniform(9.3, 11.5)) if rng.random() < 0.45 else (height * rng.uniform(0.85, 1.9), height)
        pixels, blur = int(rng.uniform(44, 120)), rng.triangular(0.3, 0.7, 2.3)
        return cls(cell, pixels, blur, rng.triangular(0, 1.5, 7), int(rng.uniform(40, 95)), rng.uniform(0.05, 1))


@cache
def printed_text(text, bold):
    """Gives text in the sheet's typeface, at 48 pixels to the em, and how far along each character's middle is."""
    font = ImageFont.truetype(FONTS / f"Roboto-{'Bold' if bold else 'Regular'}.ttf", 48)
    picture = Image.new("L", (int(font.getlength(text)) + 2, 48))
    ImageDraw.Draw(picture).text((1, 41), text, 255, font, anchor="ls")
    return np.asarray(picture), (np.arange(len(text)) + 0.5) / len(text) - 0.5


def printed(text, points, bold, cell, place):
    """Prints text at a size in points. `place` turns its width and height into its middle, all in pixels."""
    picture, along = printed_text(text, bold)
    size = np.array(picture.shape[::-1]) * points * 0.3528 / 48 * INNER / np.array(cell)
    small = cv2.resize(picture, (round(size[0]), round(size[1])), interpolation=cv2.INTER_AREA)
    middle = place(size)
    return moved(small.astype(np.float32) / 255, *(middle - size / 2)), [
        np.add(middle, (a * size[0], 0)) for a in along
    ]


def moved(ink, x, y):
    """Lays ink on an empty drawing of a cell, with its top left at x, y."""
    return cv2.warpAffine(ink, np.array([[1.0, 0, round(x)], [0, 1, round(y)]]), (SIDE, SIDE), flags=cv2.INTER_NEAREST)


def ruled_lines(camera, rng):
    """Draws the lines around the cell, a little out of place, and what is left of the neighbours' fill."""
    lines = np.zeros((SIDE, SIDE), np.uint8)
    shift, turn = rng.normal(0, 2.2, 2), rng.normal(0, 1.2)
    window = rng.random() < 0.22  # cut from a wide cell, so that its sides may be anywhere outside
    for upright in (True, False):
        for outward in (-1, 1):
            at = SIDE / 2 + outward * INNER / 2 + shift[int(upright)] + rng.normal(0, 1.2)
            if rng.random() < 0.04:
                continue
            if window:
                at += outward * rng.uniform(0, 30) if upright else outward * rng.uniform(-5, 4)
            heavy = rng.random() < 0.25
            width = rng.uniform(2.5, 7) if heavy else rng.uniform(0.5, 2.5)
            dark = rng.uniform(camera.lines, 1) if heavy else camera.lines * rng.uniform(0.8, 1)
            bands = [(width, dark)] if rng.random() > 0.08 else [(40, rng.uniform(0, 0.7) ** 2), (width, dark)]
            for wide, shade in bands:
                far = at + outward * wide
                corners = np.array([[at - turn, -2], [at + turn, SIDE], [far + turn, SIDE], [far - turn, -2]])
                corners = np.rint((corners if upright else corners[:, ::-1]) * 8).astype(np.int32)
                cv2.fillConvexPoly(lines, corners, int(shade * 255), cv2.LINE_8, 3)
    return lines.astype(np.float32) / 255


def any_text(rng):
    """Chooses what a cell holds, with little regard to the game, so that the network learns no scores by heart."""
    kind = rng.random()
    if kind < 0.07:
        return STROKES[rng.choice(4, p=(0.35, 0.35, 0.12, 0.18))]
    if kind < 0.24:
        return str(rng.integers(10))
    if kind < 0.76:
        return f"{rng.integers(1, 6) if rng.random() < 0.6 else rng.integers(10)}{rng.integers(10)}"
    first = rng.integers(1, 5) if rng.random() < 0.7 else rng.integers(1, 10)
    return f"{first}{rng.integers(100):02}" if kind < 0.92 else f"{first}{rng.integers(1000):03}"


class Photographer:
    """Makes crops. It keeps the latest writing, to use again as neighbours and as ghosts under new numbers."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.latest = deque(maxlen=40)

    def crop(self, text, writer, camera, ghost=False, in_print=False):
        """Gives the crop of a cell that holds `text`, or nothing for None, and its digits' middles from 0 to 1."""
        rng = self.rng
        paper, middles = 1 - ruled_lines(camera, rng), []
        if in_print:
            middle = SIDE / 2 + rng.normal(0, 4, 2)
            ink, middles = printed(text, rng.uniform(8.5, 14), rng.random() < 0.4, camera.cell, lambda _: middle)
            paper *= 1 - ink * rng.uniform(0.55, 1)
        elif text is not None:
            ink, middles = writer.write(text, camera.cell, (SIDE, SIDE), MARGIN)
            self.latest.append(ink)
            if ghost:
                ink = rubbed_out(ink, rng) * rng.uniform(0.07, 0.3)
            elif rng.random() < 0.13:
                under = rubbed_out(self.latest[rng.integers(len(self.latest))], rng)
                paper *= 1 - under * (writer.darkness * rng.uniform(0.05, 0.33))
            elif text not in STROKES and rng.random() < 0.03:
                ink = self.overwritten(ink, middles, writer, camera)
            paper *= 1 - ink * writer.darkness
        if not in_print and rng.random() < (0.1 if text and not ghost else 0.45):
            paper *= 1 - self.corner_print(camera)
        paper *= 1 - self.clutter() * writer.darkness
        return self.photographed(paper, camera), np.array(middles).reshape(-1, 2) / SIDE

    def overwritten(self, ink, middles, writer, camera):
        """Puts another digit under one of a number's, which the writer has then gone over more heavily."""
        rng = self.rng
        under, [middle] = writer.write(str(rng.integers(10)), camera.cell, (SIDE, SIDE), MARGIN)
        at = middles[rng.integers(len(middles))]
        near = np.exp(-(((np.arange(SIDE, dtype=np.float32) - np.float32(at[0])) / 20) ** 4))
        again = moved(ink, *rng.normal(0, 1.5, 2)) * near
        heavy = np.minimum(cv2.dilate(cv2.max(ink * near, again), np.ones((2, 2))) * 1.3, 1)
        return cv2.max(cv2.max(ink, heavy), moved(under, *(at - middle)) * rng.uniform(0.4, 0.85))

    def corner_print(self, camera):
        """Prints the small grey figure that a mid-game page has for what can still change."""
        rng = self.rng
        text = "0" if rng.random() < 0.4 else "+" * (rng.random() < 0.1) + str(rng.integers(1, rng.choice([70, 400])))
        corner = EDGE + rng.uniform(0, 11, 2)
        ink, _ = printed(text, rng.uniform(5, 9), rng.random() < 0.2, (11.4, 10.4), lambda size: corner + size / 2)
        return ink * rng.uniform(0.25, 0.8)

    def clutter(self):
        """Draws what neighbours hang into the crop, and stray dots and ticks."""
        rng = self.rng
        ink = np.zeros((SIDE, SIDE), np.float32)
        for axis, outward in ((0, -1), (0, 1), (1, -1), (1, 1)):
            if self.latest and rng.random() < 0.25:
                other = self.latest[rng.integers(len(self.latest))]
                box = cv2.boundingRect((other > 0.2).view(np.uint8))
                reach = EDGE + rng.triangular(-10, -3, 11)
                shift = rng.normal(0, 5, 2)
                shift[axis] = reach - box[axis] - box[axis + 2] if outward < 0 else SIDE - reach - box[axis]
                ink = cv2.max(ink, moved(other, *shift))
        if rng.random() < 0.15:
            for _ in range(rng.integers(1, 4)):
                tick = spline(rng.uniform(8, SIDE - 8, 2) + rng.normal(0, rng.uniform(0.3, 3), (3, 2)), 3)
                cv2.polylines(ink, [tick.astype(np.int32)], False, rng.uniform(0.2, 1), int(rng.integers(1, 4)))
        if rng.random() < 0.05:  # an underline, or a fold or a line of the writer's own beside the number
            ends = np.array([[rng.uniform(5, 40), 0], [rng.uniform(88, 123), rng.normal(0, 3)]])
            ends[:, 1] += SIDE / 2 + rng.choice((-1, 1)) * rng.uniform(36, 50)
            ends = ends if rng.random() < 0.7 else ends[:, ::-1] * (1.2, 1) - (0.1 * SIDE, 0)
            cv2.polylines(ink, [ends.astype(np.int32)], False, rng.uniform(0.15, 0.8), int(rng.integers(1, 3)))
        if rng.random() < 0.06:  # a smudged patch
            left, top, right, bottom = rng.integers(10, 42, 4)
            ink[top:-bottom, left:-right] += rng.uniform(0.02, 0.12)
        return np.minimum(ink, 1)

    def photographed(self, paper, camera):
        """Blurs, shades, shrinks, speckles and compresses a drawing, as a phone and the flattening of light do."""
        rng, size = self.rng, (camera.pixels, camera.pixels)
        seen = cv2.GaussianBlur(paper, (0, 0), camera.blur * rng.uniform(0.85, 1.15) + 0.3, sigmaY=camera.blur + 0.3)
        seen = cv2.resize(seen, size)
        if rng.random() < 0.2:
            seen = cv2.addWeighted(seen, 1.6, cv2.blur(seen, (5, 5)), -0.6, 0)
        coarse = rng.integers(2, 9)
        light = 1 - np.abs(rng.normal(0, rng.uniform(0.005, 0.04), (coarse, coarse))).astype(np.float32)
        seen = seen * cv2.resize(light * 220, size) + rng.standard_normal(size, np.float32) * camera.noise
        _, jpeg = cv2.imencode(".jpg", seen.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, camera.quality])
        seen = cv2.resize(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), CROP_SIZE, interpolation=cv2.INTER_AREA)
        return cv2.convertScaleAbs(seen, alpha=rng.uniform(250, 264) / 220)

    def example(self, digits):
        """Makes one cell to learn from: its crop, text, digits' middles, and whether it is a ghost, and print."""
        rng = self.rng
        kind = rng.random()
        text = None if kind < 0.05 else any_text(rng)
        ghost, in_print = 0.05 <= kind < 0.09, 0.09 <= kind < 0.125 and text not in STROKES
        writer = Writer(digits, int(rng.integers(1 << 30)), darkness=rng.triangular(0.2, 0.7, 1))
        camera = Camera.any(rng)
        if rng.random() < 0.25:  # a hand too large for the card, or one that writes on the line
            writer.height, writer.room = rng.uniform(0.55, 1), rng.uniform(1, 1.15)
            writer.drop = rng.uniform(-0.4, 1)
        if text and len(text) > 2 and rng.random() < 0.4:  # cramped
            writer.gap, writer.room = rng.uniform(-0.05, 0.1), rng.uniform(0.95, 1.15)
        if text and len(text) > 3:
            camera.cell = (camera.cell[1] * rng.uniform(1.3, 2.6), camera.cell[1])
        crop, middles = self.crop(text, writer, camera, ghost, in_print)
        return crop, text, middles, ghost, in_print
