"""Undoing the tilt, curl and folds of a table, by bending the picture until its ruled lines are level and upright.

Lengths are in boxes: the shorter side of the table's usual box is 1.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from companion.sheets.photo.boxes import WITH_LINES, Points, usual_side
from companion.sheets.photo.pictures import Grey

_KNOTS = 2.5  # between those of the spline
_MOST_KNOTS = 13


class Traces(NamedTuple):
    """Points on the lines that run one way, and the number of each one's line."""

    points: Points
    lines: Points

    @property
    def waver(self) -> float:
        """How far from level nearly all of the lines keep within."""
        line, heights = np.unique(self.lines, return_inverse=True)[1], self.points[:, 1]
        off = np.abs(heights - (np.bincount(line, heights) / np.bincount(line))[line])
        return float(np.percentile(off, 97)) if len(off) else 0


class Bend(NamedTuple):
    """A smooth surface that says how far each point is off the level of its line. It is a cubic B-spline."""

    low: Points
    step: Points
    heights: Points

    def at(self, points: Points) -> Points:
        along, across = self._bases(points)
        return np.asarray(((along @ self.heights) * across).sum(-1))

    def _bases(self, points: Points) -> list[Points]:
        bases = []
        for axis, knots in enumerate(self.heights.shape):
            place = ((points[..., axis] - self.low[axis]) / self.step[axis] + 1).astype(np.float32)
            within = place.clip(1, knots - 2)
            far = np.maximum(2 - np.abs(within[..., None] - np.arange(knots, dtype=np.float32)), 0)
            near = np.maximum(far - 1, 0)
            basis = (far * far * far - 4 * near * near * near) / 6
            for end, inner in ((0, 2), (-1, -3)):  # beyond its knots it goes straight on
                beyond = np.maximum((within - place) * (1 if end == 0 else -1), 0) / 2
                basis[..., end] += beyond
                basis[..., inner] -= beyond
            bases.append(basis)
        return bases

    @classmethod
    def fitted(cls, traces: Traces, low: Points, high: Points, stiffness: float, scatter: float) -> "Bend":
        """Make y plus the bend the same all along each line. Points over `scatter` off count little."""
        knots = np.minimum(np.ceil((high - low) / _KNOTS).astype(int) + 3, _MOST_KNOTS)
        flat = cls(low, (high - low) / (knots - 3), np.zeros(knots, np.float32))

        def terms(points: Points) -> Points:
            along, across = flat._bases(points)
            return np.asarray(along[:, :, None] * across[:, None]).reshape(len(points), knots.prod())

        # Lines say nothing of their spacing, so that is left as it is down the middle.
        middle = terms(np.linspace(((low + high)[0] / 2, low[1]), ((low + high)[0] / 2, high[1]), 30))
        wide, tall = (np.eye(count) for count in knots)
        curves = np.vstack([np.kron(np.diff(wide, 2, 0), tall), np.kron(wide, np.diff(tall, 2, 0))])
        firmness = stiffness * curves.T @ curves + 30 * middle.T @ middle + 1e-6 * np.eye(knots.prod())
        order = np.argsort(traces.lines, kind="stable")
        table = np.column_stack([terms(traces.points[order]), traces.points[order, 1]]).astype(np.float32)
        _, starts, line = np.unique(traces.lines[order], return_index=True, return_inverse=True)
        weights, heights = np.ones((len(table), 1), np.float32), np.zeros(knots.prod())
        for slack in (4, 2, 1, 1) if len(table) else ():
            off = table - (np.add.reduceat(table * weights, starts) / np.add.reduceat(weights, starts))[line]
            squares = (off * weights).T @ off
            heights = np.linalg.solve(squares[:-1, :-1] + firmness, -squares[:-1, -1])
            misses = off @ np.append(heights, 1).astype(np.float32)
            weights[:, 0] = 1 / (1 + (misses / (slack * scatter)) ** 2) ** 2 + 1e-6
        return flat._replace(heights=heights.reshape(knots).astype(np.float32))


@dataclass(frozen=True)
class Frame:
    """Where each point of the flat table is in a picture."""

    middle: Points
    #: From boxes along the table's two directions to pixels.
    axes: Points
    #: The corners of its boxes along those directions, before any bend.
    corners: Points
    bends: tuple[Bend, Bend] | None = None

    @classmethod
    def of(cls, boxes: Points) -> "Frame":
        """Make a first guess from the sides of a table's boxes."""
        sides = boxes - np.roll(boxes, 1, 1)
        angle = np.angle((np.exp(4j * np.arctan2(sides[..., 1], sides[..., 0])) * np.hypot(*sides.T).T).sum()) / 4
        axes = (
            np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * usual_side(boxes) * WITH_LINES
        )
        return cls.along(boxes, axes)

    @classmethod
    def along(cls, boxes: Points, axes: Points) -> "Frame":
        """Make a frame with these axes, in which the boxes' sides are level and upright."""
        frame = cls(middle := boxes.mean((0, 1)), axes, (boxes - middle) @ np.linalg.inv(axes))
        ends = np.stack([frame.corners, np.roll(frame.corners, 1, 1)], 2).reshape(-1, 2, 2)
        is_level = np.ptp(ends[..., 0], axis=1) > np.ptp(ends[..., 1], axis=1)
        across, down = (
            Traces(own.reshape(-1, 2), np.arange(2 * len(own)) // 2) for own in (ends[is_level], ends[~is_level])
        )
        return frame.levelling(across, down, 0.02, 0.03)

    @property
    def pixels(self) -> float:
        """How many of the picture's a box is across."""
        return float(np.hypot(*self.axes[0]))

    def levelling(self, across: Traces, down: Traces, stiffness: float, scatter: float) -> "Frame":
        """Bend the frame so that these lines, which are given as they lie before any bend, come out straight."""
        points = np.vstack([self.corners.reshape(-1, 2), across.points, down.points])
        low, high = points.min(0) - 0.3, points.max(0) + 0.3
        upright = Bend.fitted(down._replace(points=down.points[:, ::-1]), low[::-1], high[::-1], stiffness, scatter)
        return replace(self, bends=(upright, Bend.fitted(across, low, high, stiffness, scatter)))

    def flat(self, bent: Points) -> Points:
        if not self.bends:
            return bent
        return np.asarray(bent + np.stack([self.bends[0].at(bent[..., ::-1]), self.bends[1].at(bent)], -1))

    def bent(self, flat: Points) -> Points:
        points = flat
        for _ in range(6):
            points = points + flat - self.flat(points)
        return points

    def in_picture(self, flat: Points) -> Points:
        return np.asarray(self.bent(flat) @ self.axes + self.middle)

    def straightened(self, levels: list[Grey], low: Points, high: Points, pixels: float) -> Grey:
        """Cut out a part of the table, flat and with `pixels` to a box, from a picture and its halvings."""
        level = int(np.clip(np.log2(self.pixels / pixels) + 0.45, 0, len(levels) - 1))
        width, height = np.rint((high - low) * pixels).astype(int)
        step = round(pixels / 2)
        across, down = ((np.arange(-1, side // step + 2) + 0.5) * step / pixels for side in (width, height))
        mesh = self.in_picture(np.stack(np.meshgrid(across, down), -1) + low)
        mesh = ((mesh + 0.5) / 2**level - 0.5).astype(np.float32)
        places = cv2.resize(mesh, None, fx=step, fy=step)[step : step + height, step : step + width]
        return np.asarray(cv2.remap(levels[level], places, None, cv2.INTER_LINEAR), np.uint8)
