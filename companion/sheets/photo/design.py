"""A design of sheet that is not ours, known again by how its printed labels look."""

import base64
import zlib
from typing import NamedTuple

import numpy as np

from companion.sheets.photo.network import Crop, Floats

LABEL_SIZE = (96, 20)
SAME = 0.82  # a label is at least this like itself in another photo
_SLACK = 0.02  # and no other row is more like it by this much
_UNLIKE = 0.7  # any two short words may be this alike, so less says nothing
_MOST_UNLIKE = 0.3  # of the labels
_GAP = 0.05  # the likeness that is lost for passing over some rows, so that an unlike label stays with its neighbours
_PARTS, _SHIFTS = 4, range(-3, 4)


class Design(NamedTuple):
    #: The keys of its score rows, from the top.
    keys: tuple[str, ...]
    marks: Crop

    def rows_among(self, marks: Crop) -> dict[int, str] | None:
        """Find the design's rows among a sheet's labels. None if the sheet is of another design.

        A few labels may be unlike, under a smudge or a shadow's edge. None may be plainly that of another row.
        """
        if len(marks) < len(self.keys):
            return None
        alike = likenesses(self.marks, marks)
        rows = match_in_order(np.maximum(alike, _UNLIKE))
        own = alike[np.arange(len(rows)), rows]
        claimed = np.zeros(len(marks))
        claimed[rows] = own
        is_elsewhere = alike > np.maximum(np.maximum.outer(own, claimed) + _SLACK, SAME)
        if is_elsewhere.any() or (own < SAME).sum() > _MOST_UNLIKE * len(rows):
            return None
        return dict(zip(rows, self.keys, strict=True))

    def is_like(self, other: "Design") -> bool:
        """Whether the two have the same labels and rows, however those are named."""
        return {*self.keys} == {*other.keys} and bool(self.rows_among(other.marks))

    def as_text(self) -> list[list[str]]:
        packed = (base64.b64encode(zlib.compress((mark & 0xF0).tobytes())).decode("ascii") for mark in self.marks)
        return [list(pair) for pair in zip(self.keys, packed, strict=True)]

    @classmethod
    def of_text(cls, rows: list[list[str]]) -> "Design":
        size = LABEL_SIZE[0] * LABEL_SIZE[1]
        data = b"".join(zlib.decompressobj().decompress(base64.b64decode(text), size) for _, text in rows)
        return cls(tuple(key for key, _ in rows), np.frombuffer(data, np.uint8).reshape(len(rows), *LABEL_SIZE[::-1]))


def match_in_order(alike: Floats) -> list[int]:
    """Give each of a design's labels a later row than the one before it, so that they are most alike in all."""
    rows = np.arange(alike.shape[1])
    steps = rows[:, None] - rows
    costs = np.select([steps == 1, steps > 1], [0, _GAP], np.inf)
    best, came_from = alike[0], []
    for label in alike[1:]:
        came_from.append((best - costs).argmax(1))
        best = label + (best - costs).max(1)
    path = [int(best.argmax())]
    for earlier in reversed(came_from):
        path.insert(0, int(earlier[path[0]]))
    return path


def likenesses(these: Crop, those: Crop) -> Floats:
    """Say how like each of those labels each of these is, up to 1: as they are, or lined up by their ends."""
    return np.maximum(_compare(these, those), _compare(_stretched(these), _stretched(those)))


def _stretched(marks: Crop) -> Crop:
    """Make each label run from side to side. A mark is centred by its ink, which a shadow may put to one end."""
    stretched = []
    for mark in marks:
        inked = np.flatnonzero(mark.max(0) >= 0.25 * mark.max())
        stretched.append(mark[:, np.rint(np.linspace(inked[0], inked[-1], LABEL_SIZE[0])).astype(int)])
    return np.array(stretched)


def _compare(these: Crop, those: Crop) -> Floats:
    """Each part of a label may lie a little aside, as paper curls."""

    def parts(marks: Crop) -> Floats:
        split = np.stack(np.split(marks.astype(np.float32), _PARTS, axis=2))
        split = (split - split.mean(3, keepdims=True) * 0.7).reshape(_PARTS, len(marks), -1)
        split -= split.mean(2, keepdims=True)
        return np.asarray(split / (np.linalg.norm(split, axis=2, keepdims=True) + 1))

    own = parts(these)
    moved = [own @ parts(np.roll(those, shift, axis=2)).transpose(0, 2, 1) for shift in _SHIFTS]
    return np.asarray(np.max(moved, axis=0).mean(0))
