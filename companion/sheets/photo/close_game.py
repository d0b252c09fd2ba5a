"""Choosing more cells to ask about, so that a misreading is unlikely to give a close game to the wrong player."""

from collections.abc import Sequence

import numpy as np

from companion.rules.sheet import Sheet
from companion.sheets.photo.doubts import Place
from companion.sheets.photo.photo_sheet import PhotoSheet

_RISK = 0.001  # of a wrong winner, at which the questions stop
MOST_RECHECKS = 30  # for one game
_ANOTHER, _REACH = 0.1, 8  # the chance of a further misreading, and about how many points it is worth
_LIKELY = 0.02  # the odds from which another reading of a doubt counts as a way that the game may turn out


def with_rechecks(photos: Sequence[PhotoSheet], others: Sequence[Sheet]) -> list[PhotoSheet]:
    """Put the least sure cells of a finished game in doubt too. `others` are its sheets that are not from pictures."""
    is_over = all(sheet.is_full for sheet in others) and all(map(_may_be_full, photos))
    if not is_over or len(photos) + len(others) < 2 or any(photo.has_gaps for photo in photos):
        return list(photos)
    key = "rechecks", *photos, *(sheet.total for sheet in others)
    if key not in photos[0].worked_out:
        photos[0].worked_out[key] = _chosen(photos, others)
    chosen = photos[0].worked_out[key]
    return [
        photo.answered({}, tuple(place for at, place in chosen if at == number)) for number, photo in enumerate(photos)
    ]


def _chosen(photos: Sequence[PhotoSheet], others: Sequence[Sheet]) -> list[tuple[int, Place]]:
    spans = [*map(_likely_totals, photos), *((sheet.total, sheet.total) for sheet in others)]
    threats: dict[tuple[int, Place], float] = {}
    for number, photo in enumerate(photos):
        (least, most), rest = spans[number], spans[:number] + spans[number + 1 :]
        best_least, best_most = max(low for low, _ in rest), max(high for _, high in rest)
        # A gain matters if the sheet may be behind, and a loss if it may be ahead.
        gain = max(best_least - most, 0) if least <= best_most else np.inf
        loss = max(least - best_most, 0) if most >= best_least else np.inf
        asked = {doubt.place for doubt in photo.doubts}
        for place, rivals in photo.rivals.items():
            if place not in asked:
                short = np.where(rivals.gains > 0, gain - rivals.gains, loss + rivals.gains).clip(0, 500)
                threats[number, place] = float(rivals.odds @ np.where(short, _ANOTHER * np.exp(-short / _REACH), 1))
    done = sum(not photo.readings[place].doubtful for photo in photos for place in photo.answers if place.line.row)
    chosen, left = [], sum(threats.values())
    for cell in sorted(threats, key=lambda cell: -threats[cell])[: max(MOST_RECHECKS - done, 0)]:
        if left > _RISK:
            chosen.append(cell)
            left -= threats[cell]
    return chosen


def _may_be_full(photo: PhotoSheet) -> bool:
    """Whether at most a few cells are open, since one of those may be a misreading too."""
    return photo.sheet.filled >= 0.97 * photo.sheet.shape.cells


def _likely_totals(photo: PhotoSheet) -> tuple[float, float]:
    """Give the least and the most that a sheet is likely to total once its doubts are answered."""
    rivals = (photo.rivals[doubt.place] for doubt in photo.doubts if doubt.place in photo.rivals)
    gains = [each.gains[each.odds > _LIKELY] for each in rivals]
    least, most = (sum(float(pick(each, initial=0)) for each in gains) for pick in (np.min, np.max))
    return photo.sheet.total + least, photo.sheet.total + most
