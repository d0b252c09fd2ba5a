"""A made-up writer, who puts a number, a stroke for zero or a ghost into a cell.

writer = Writer(mnist_digits("tests/cases/mnist-digits.npz"), seed=1)
ink = writer.draw("25", cell=(11.4, 10.0), pixels_per_mm=10)
paper *= 1 - ink
"""

import cv2
import numpy as np

from handwriting.glyphs import SplineDigits, spline

STROKES = "-/\\x"  # the ways to write a zero without a 0
FINE = 9.0  # pixels to a millimetre, at which a glyph's points lie close enough to be inked


class Writer:
    """One hand and one pen, both chosen by `seed`. `haste`, from 0 to 1, makes digits uneven, close and joined."""

    def __init__(self, digits=None, seed=0, haste=None, darkness=None):
        self.digits, self.seed = digits or SplineDigits(), seed
        self.rng = rng = np.random.default_rng(seed)
        self.haste = rng.random() if haste is None else haste
        self.darkness = rng.uniform(0.5, 0.9) if darkness is None else darkness
        self.height = rng.triangular(0.3, 0.58, 0.85)  # as a share of the cell's
        self.width = np.exp(rng.normal(-0.03, 0.17))
        self.slant = rng.normal(0.08, 0.1 + 0.13 * self.haste)
        self.gap = rng.normal(0.2 - 0.22 * self.haste, 0.08) + (rng.random() < 0.15) * rng.uniform(0, 0.4)
        self.joins = rng.random() < 0.7 * self.haste
        self.pen = float(np.clip(rng.lognormal(-0.95, 0.35), 0.2, 0.95))  # millimetres
        self.grain = rng.uniform(0, 0.3)
        self.skips = rng.random() < 0.15  # the pen leaves gaps
        self.room = 1.0  # how much of the cell a number may take; above 1, it crosses the lines
        self.drop = 0.0  # from the middle of the cell, as a share of the way to the line below

    def draw(self, text, cell=(11.4, 10.0), pixels_per_mm=10.0, margin=0.125, ghost=False):
        """Draws digits, or one of `STROKES`, as an image from 0 (no ink) to 1 (black).

        The image covers the cell, whose size is in millimetres, and the share `margin` of it on each side.
        """
        outer = np.array(cell) * (1 + 2 * margin)
        fine = tuple(int(side) for side in np.rint(outer * FINE))
        ink, _ = self.write(text, cell, fine, margin)
        if ghost:
            ink = rubbed_out(ink, self.rng) * self.rng.uniform(0.08, 0.2)
        size = tuple(int(side) for side in np.rint(outer * pixels_per_mm))
        return cv2.resize(ink * np.float32(self.darkness), size, interpolation=cv2.INTER_AREA)

    def write(self, text, cell, size, margin):
        """Gives the ink, at full darkness on an image of `size`, and each digit's middle in its pixels."""
        cell = np.array(cell)
        if text in STROKES:
            parts, solid, count = self.stroke(text, cell), False, 0
        else:
            parts, solid = self.number(text)
            parts, count = self.fitted(parts, cell), len(text)
        scale = np.array(size) / (cell * (1 + 2 * margin))
        parts = [(part + cell * margin) * scale for part in parts]
        tall = np.ptp(parts[0][:, 1]) if count else 99
        pen = 2 if solid else min(self.pen * scale[0], tall * 0.17)
        if self.rng.random() < 0.04 and not solid:  # gone over twice
            again = parts[self.rng.integers(len(parts))]
            parts.append(again[: self.rng.integers(len(again)) + 1] + self.rng.normal(0, min(tall, 50) * 0.04, 2))
        return self.inked(parts, size, pen), [part.mean(0) for part in parts[:count]]

    def number(self, text):
        """Gives the points of each digit and then of each join, about one unit high, and whether they are solid."""
        rng, loose = self.rng, 0.4 + self.haste
        digits, joins, last_exit = [], [], None
        for digit in text:
            glyph = self.digits.glyph(int(digit), self.seed, rng)
            points = np.vstack([glyph.points, glyph.entry, glyph.exit])
            points += np.sin(points @ rng.normal(0, 3, (2, 2)) + rng.uniform(0, 7, 2)) * (0.028 * loose)
            tall = np.exp(rng.normal(0, 0.085 * loose))
            if digit == "0" and digits and rng.random() < 0.3 * loose:
                tall *= rng.uniform(0.6, 0.9)
            wide = tall * self.width * np.exp(rng.normal(0, 0.08))
            points = points @ np.array([[wide, rng.normal(0, 0.06 * loose)], [rng.normal(0, 0.06 * loose), tall]])
            points[:, 1] += (1 - tall) * rng.random() + rng.normal(0, 0.05 * loose)
            if digits:
                gap = max(self.gap + rng.normal(0, 0.06), -0.16)
                if min(np.ptp(points[:, 0]), np.ptp(digits[-1][:, 0])) < 0.3:
                    gap = max(gap, rng.uniform(0.05, 0.25))
                points[:, 0] += digits[-1][:, 0].max() + gap - points[:, 0].min()
                if self.joins and rng.random() < 0.7:
                    bend = (last_exit + points[-2]) / 2 + rng.normal((0.02, 0.04), 0.06)
                    join = spline([last_exit, bend, points[-2]], 50)
                    joins.append(join if rng.random() < 0.75 else join[: rng.integers(20, 70)])
            digits.append(points[:-2])
            last_exit = points[-1]
        if self.joins and rng.random() < 0.2:
            tail = rng.normal((0.25, -0.08), 0.1)
            joins.append(spline([last_exit, last_exit + tail / 2 + (0, 0.03), last_exit + tail]))
        turn = rng.normal(-0.02, 0.06 * loose)
        lean = np.array([[1, turn], [-turn - self.slant, 1]])
        return [part @ lean for part in digits + joins], glyph.solid

    def fitted(self, parts, cell):
        """Scales and moves a number into the cell, or nearly into it."""
        rng = self.rng
        points = np.vstack(parts)
        low, high = points.min(0), points.max(0)
        tall = max(self.height * cell[1], 3.0) * np.exp(rng.normal(0, 0.06))
        scale = np.full(2, min(tall, self.room * cell[1] / (high - low)[1]))
        squeeze = min(1, self.room * cell[0] * rng.uniform(0.78, 1.04) / ((high - low)[0] * scale[0] + 1e-6))
        scale *= (squeeze, squeeze ** rng.uniform(0.4, 1))
        room = np.maximum(cell - (high - low) * scale, 0)
        middle = cell / 2 + np.clip(rng.normal(0, 1, 2), -2.2, 2.2) * (room * 0.17 + 0.25)
        middle[1] += self.drop * (room[1] / 2 + 0.3)
        return [(part - (low + high) / 2) * scale + middle for part in parts]

    def stroke(self, mark, cell):
        """Gives the points of a dash, a slash, a backslash or a cross, in millimetres."""
        rng = self.rng
        middle = cell * rng.normal(0.5, 0.06, 2)
        length = rng.uniform(0.2, 0.95) if mark == "-" else rng.uniform(0.35, 1.25)
        rise = rng.triangular(0.2, 0.7, 1.2)
        angles = {
            "-": [rng.normal(-0.05, 0.12)],
            "/": [-rise],
            "\\": [rise],
            "x": list(rng.uniform(0.5, 1.1, 2) * (-1, 1)),
        }
        parts = []
        for angle in angles[mark]:
            half = np.array([np.cos(angle), np.sin(angle)]) * cell * length * rng.uniform(0.42, 0.52)
            bends = rng.normal(0, 0.2 * length, (3, 2)) + rng.normal(0, 0.25, 2)
            parts.append(spline(middle + np.array([-half, 0 * half, half]) + bends, 80))
        return parts

    def inked(self, parts, size, pen):
        """Runs a pen, `pen` pixels wide and of uneven pressure, over the points of each part."""
        rng, points = self.rng, np.vstack(parts)
        waves = np.sin(points @ rng.normal(0, 0.12, (2, 2)) + rng.uniform(0, 7, 2)).sum(1)
        pressure = np.minimum(1, 1 - self.grain * (0.6 + 0.8 * waves))
        pressure *= np.repeat(1 - 0.4 * rng.random(len(parts)) ** 4, [len(part) for part in parts])
        if self.skips:
            gaps = np.sin(points @ rng.normal(0, 0.3, (2, 2)) + rng.uniform(0, 7, 2)).sum(1) > 1.2 - 3 * self.grain
            pressure[gaps] *= rng.random() / 2
        x, y = np.rint(points).astype(int).T
        inside = (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1])
        ink = np.zeros(size[::-1], np.float32)
        ink[y[inside], x[inside]] = pressure[inside]
        nib = np.maximum(2, np.rint(pen * rng.uniform(0.88, 1.12, 2))).astype(int)
        shape = cv2.MORPH_RECT if nib.max() < 4 else cv2.MORPH_ELLIPSE
        ink = cv2.dilate(ink, cv2.getStructuringElement(shape, (int(nib[0]), int(nib[1]))))
        return cv2.GaussianBlur(ink * (1 - self.grain * 1.3 * rng.random(ink.shape, np.float32)), (3, 3), 0.6)


def rubbed_out(ink, rng):
    """Smears ink as a rubber does. The caller makes it faint."""
    smear = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.6, 3))
    return smear * np.float32(ink.max() / max(smear.max(), 1e-3))
