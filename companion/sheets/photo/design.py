"""A design of sheet that is not ours, known again by how its printed labels look."""

import base64
import zlib
from typing import NamedTuple

import numpy as np

from companion.sheets.photo.network import Crop, Floats

LABEL_SIZE = (96, 20)
SAME = 0.82  # a label is at least this like itself in another photo
_SLACK = 0.02  # and no other row is more like it by this much
_PARTS, _SHIFTS = 4, range(-3, 4)


class Design(NamedTuple):
    #: The keys of its score rows, from the top.
    keys: tuple[str, ...]
    marks: Crop

    def rows_among(self, marks: Crop) -> dict[int, str] | None:
        """Find the design's rows among a sheet's labels. None if the sheet is of another design."""
        rows: dict[int, str] = {}
        for key, alike in zip(self.keys, likenesses(self.marks, marks), strict=True):
            near = np.flatnonzero(alike >= max(alike.max() - _SLACK, SAME)).tolist()
            if not (later := [row for row in near if row > max(rows, default=-1)]):
                return None
            rows[later[0]] = key
        return rows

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


def likenesses(these: Crop, those: Crop) -> Floats:
    """Say how like each of those labels each of these is, up to 1. Each part may lie a little aside, as paper curls."""

    def parts(marks: Crop) -> Floats:
        split = np.stack(np.split(marks.astype(np.float32), _PARTS, axis=2))
        split = (split - split.mean(3, keepdims=True) * 0.7).reshape(_PARTS, len(marks), -1)
        split -= split.mean(2, keepdims=True)
        return np.asarray(split / (np.linalg.norm(split, axis=2, keepdims=True) + 1))

    own = parts(these)
    moved = [own @ parts(np.roll(those, shift, axis=2)).transpose(0, 2, 1) for shift in _SHIFTS]
    return np.asarray(np.max(moved, axis=0).mean(0))
