"""Where a player says that the scores are in a picture. It needs no library."""

from math import atan2
from typing import NamedTuple

from companion.rules.errors import Remedy, UnreadableError
from companion.rules.shape import MAX_COLUMNS

MARK_CORNERS = Remedy("Or send it to the page (companion web), and drag four corners onto its scores.")
_SMALLEST = 0.002  # of the picture, at each corner: the area between its two sides


class Corners(NamedTuple):
    #: Four places in turn around the scores, each as shares of the picture's width and height.
    points: tuple[tuple[float, float], ...]
    columns: int

    @classmethod
    def read(cls, typed: str) -> "Corners":
        """Read the number of columns, and then each corner's two shares, with the corners in any order."""
        try:
            count, *shares = typed.split()
            columns, numbers = int(count), [float(share) for share in shares]
        except ValueError:
            columns, numbers = 0, []
        if not 1 <= columns <= MAX_COLUMNS:
            raise UnreadableError(f"Say how many columns of scores there are, from 1 to {MAX_COLUMNS}.")
        if len(numbers) != 8 or not all(0 <= number <= 1 for number in numbers):
            raise UnreadableError("Put all four corners on the picture.")
        xs, ys = numbers[::2], numbers[1::2]
        points = sorted(zip(xs, ys, strict=True), key=lambda at: atan2(at[1] - sum(ys) / 4, at[0] - sum(xs) / 4))
        for number, (x, y) in enumerate(points):
            (last_x, last_y), (next_x, next_y) = points[number - 1], points[(number + 1) % 4]
            if (x - last_x) * (next_y - y) - (y - last_y) * (next_x - x) < _SMALLEST:
                raise UnreadableError("Those corners don't go around the scores. Drag one to each corner of them.")
        return cls(tuple(points), columns)
