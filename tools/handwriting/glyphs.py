"""Sets of digits, each digit as the dense points that a pen covers: from splines, from pictures or from fonts."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from handwriting.forms import FORMS


@dataclass
class Glyph:
    """A digit one unit high, with its top left at the origin."""

    points: np.ndarray
    entry: np.ndarray  # where the pen comes down
    exit: np.ndarray  # where it lifts
    solid: bool = False  # the points fill the stroke's whole width, and need no pen


def normalised(points, ends=None, solid=False):
    """Makes a glyph of points on any scale."""
    points = points.astype(np.float32)
    points = (points - points.min(0)) / max(np.ptp(points[:, 1]), np.ptp(points[:, 0]) / 1.5, 1e-3)
    first, last = ends or (np.argmin(points @ (0.5, 1)), np.argmax(points @ (1, 0.6)))
    return Glyph(points, points[first], points[last], solid)


@cache
def spline_weights(count, steps=26):
    """Gives the matrix that turns `count` points into a Catmull-Rom curve through them."""
    knots = np.eye(count)
    knots = np.vstack([2 * knots[0] - knots[1], knots, 2 * knots[-1] - knots[-2]])
    t = np.linspace(0, 1, steps, endpoint=False)[:, None] ** np.arange(4)
    basis = t @ np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    return np.vstack([basis @ knots[i : i + 4] for i in range(count - 1)])


def spline(points, steps=26):
    """Gives a dense curve through the points."""
    return spline_weights(len(points), steps) @ np.asarray(points)


@cache
def parsed(form):
    """Gives a form's strokes, each as its points and the places of its ends and sharp turns."""
    strokes = []
    for stroke in form.split("|"):
        words = stroke.split()
        points = np.array([word.rstrip(";").split(",") for word in words], float)
        strokes.append((points, [0, *(i for i, word in enumerate(words) if word.endswith(";")), len(words) - 1]))
    return strokes


class SplineDigits:
    """Digits drawn through the points of `forms`. A writer keeps to one form of each, with quirks of their own."""

    def glyph(self, digit, writer, rng):
        """Draws the digit once in the hand of writer number `writer`."""
        own = np.random.default_rng([writer, digit])
        haste = (writer * 0.618034) % 1
        strokes = []
        for points, turns in parsed(FORMS[digit][own.integers(len(FORMS[digit]))]):
            quirks = own.normal(0, 1.5 + 2.8 * haste, points.shape) + own.normal(0, 2.5, 2)
            points = points + quirks + rng.normal(0, 1 + 1.3 * haste, points.shape)
            for end, before in ((0, 1), (-1, -2)):
                points[end] += (points[end] - points[before]) * (own.uniform(-0.35, 0.35) + rng.normal(0, 0.1))
            if own.random() < 0.25 * haste:
                turns = [0, len(points) - 1]
            if strokes and own.random() < 0.25 * haste:
                strokes.append(np.linspace(strokes[-1][-1], points[0], 50))
            strokes += [spline(points[a : b + 1], 36) for a, b in pairwise(turns)]
        if own.random() < 0.2:
            strokes.append(np.linspace(strokes[-1][-1], strokes[-1][-1] + own.normal((3, -4), 5), 10))
        if own.random() < 0.15:
            strokes.insert(0, np.linspace(strokes[0][0] + own.normal((-3, 3), 5), strokes[0][0], 10))
        points = np.vstack(strokes)
        waist = np.clip(points[:, 1] / 100, 0, 1)
        points[:, 1] += np.sin(waist * np.pi) * own.normal(0, 6)
        points[:, 0] = (points[:, 0] - 28) * np.exp((waist - 0.5) * own.normal(0, 0.25) + own.normal(0.05, 0.12))
        return normalised(points, (0, -1))


@cache
def thinning_tables():
    """Gives, for each of Guo and Hall's two passes, whether a pixel stays, by the code of its eight neighbours."""
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit & 1).astype(bool) for bit in range(8))
    crossings = sum([~n & (ne | e), ~e & (se | s), ~s & (sw | w), ~w & (nw | n)])
    fewest = np.minimum(sum([nw | n, ne | e, se | s, sw | w]), sum([n | ne, e | se, s | sw, w | nw]))
    loose = (crossings == 1) & (fewest >= 2) & (fewest <= 3)
    return [(~(loose & ~side)).astype(np.uint8) for side in ((s | sw | ~nw) & w, (n | ne | ~se) & e)]


def skeleton(mask):
    """Thins the strokes of a picture of 0 and 1 to their middle lines."""
    codes = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
    while True:
        before = cv2.countNonZero(mask)
        for table in thinning_tables():
            mask = mask & cv2.LUT(cv2.filter2D(mask, -1, codes, borderType=cv2.BORDER_CONSTANT), table)
        if cv2.countNonZero(mask) == before:
            return mask


class PictureDigits:
    """Digits from grey pictures with bright ink on black, such as MNIST's.

    Most are thinned, to be inked again with the writer's pen; the share `solid` of writers keep the strokes' width.
    Without `writers`, which numbers each picture's writer, every digit may come from another hand.
    """

    def __init__(self, pictures, labels, writers=None, solid=0.3):
        self.pictures, self.writers, self.solid = pictures, writers, solid
        self.by_digit = [np.flatnonzero(labels == digit) for digit in range(10)]
        self.thinned = {}

    def glyph(self, digit, writer, rng):
        """Gives one of the pictures of the digit as a glyph."""
        choices = self.by_digit[digit]
        if self.writers is not None:
            choices = choices[self.writers[choices] == writer % (self.writers.max() + 1)]
        index = choices[rng.integers(len(choices))]
        if (writer * 0.754877) % 1 < self.solid:
            return normalised(cv2.findNonZero(self.mask(index, rng.uniform(0.4, 0.8))).reshape(-1, 2), solid=True)
        if index not in self.thinned:
            self.thinned[index] = normalised(cv2.findNonZero(skeleton(self.mask(index, 0.55))).reshape(-1, 2))
        return self.thinned[index]

    def mask(self, index, level):
        """Gives the enlarged picture's pixels that are brighter than the share `level` of its brightest."""
        picture = self.pictures[index]
        scale = 90 / picture.shape[0]
        large = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        return (large > level * large.max()).astype(np.uint8)


class PenDigits:
    """Digits drawn through eight points of a real pen's path. A writer uses the 12 paths nearest to one of each."""

    def __init__(self, table):
        self.paths = [table[table[:, -1] == digit, :-1] for digit in range(10)]

    def glyph(self, digit, writer, rng):
        """Draws the digit once in the hand of writer number `writer`."""
        paths = self.paths[digit]
        own = paths[np.random.default_rng([writer, digit]).integers(len(paths))]
        path = paths[np.argsort(np.abs(paths - own).sum(1))[rng.integers(12)]]
        return normalised(spline(path.reshape(8, 2) * (0.3 if digit == 1 else 0.62, -1), 50), (0, -1))


def mnist_digits(path, part="test", solid=0.3):
    """Loads the `train` or `test` digits of a file in the form of Keras's mnist.npz."""
    with np.load(path) as data:
        return PictureDigits(data[f"x_{part}"], data[f"y_{part}"], solid=solid)


def _share(table, part):
    return table[np.isin(np.arange(len(table)) % 8, {"train": (0, 2, 4), "tuning": 6, "test": (1, 3, 5, 7)}[part])]


def pen_digits(path, part):
    """Loads the `train`, `tuning` or `test` share of penbased.dat."""
    return PenDigits(_share(np.loadtxt(path, delimiter=","), part))


def map_digits(path, part):
    """Loads the `train`, `tuning` or `test` share of mfeat-pix.csv, and narrows its digits, which were stretched."""
    table = _share(np.loadtxt(path, delimiter=",", skiprows=1), part)
    pictures = [
        np.pad(cv2.resize((row[:-1].reshape(16, 15) * 42).astype(np.uint8), (14 if row[-1] == 1 else 32, 48)), 4)
        for row in table
    ]
    return PictureDigits(pictures, table[:, -1])


def font_digits(paths):
    """Loads the digits of handwriting fonts, each font as one writer."""
    from PIL import Image, ImageDraw, ImageFont

    pictures = []
    for path in paths:
        font = ImageFont.truetype(path, 100)
        for digit in "0123456789":
            picture = Image.new("L", (200, 200))
            ImageDraw.Draw(picture).text((100, 100), digit, 255, font, anchor="mm")
            ink = np.asarray(picture.crop(picture.getbbox()))
            pictures.append(cv2.morphologyEx(np.pad(ink, 8), cv2.MORPH_CLOSE, np.ones((3, 3))))
    places = np.arange(len(pictures))
    return PictureDigits(pictures, places % 10, places // 10)
