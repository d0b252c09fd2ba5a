"""Cutting a straightened page into cells, and reading them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import SETTINGS, HouseRules
from companion.rules.rows import ONES
from companion.rules.scoring import possible_values
from companion.sheets.page_geometry import Box
from companion.sheets.photo.blank_page import cut
from companion.sheets.photo.doubts import TOTALS, Place, favouring
from companion.sheets.photo.find_page import Found
from companion.sheets.photo.fit import Fit
from companion.sheets.photo.handwriting import CROP_SIZE, MARGIN, SURE, Allowed, Reading, read_cells, usual_scores
from companion.sheets.photo.pictures import Grey

_USUAL_WIDTH = 13.0  # millimetres; from a wider cell, a window is cut around the writing
_SHADED = 9  # grey levels by which the small print darkens its corner, at the least


def read_page(found: Found, rules: HouseRules, split_is_known: bool) -> dict[Place, Reading]:
    """Read every score cell and column total of a page, from the top."""
    fit, code = found
    boxes = {
        Place(band.line, column): box
        for band in fit.blank.geometry.bands
        if band.line.row or band.line.shows in TOTALS
        for column, box in enumerate(band.cells, 1)
    }
    crops = {place: crop_of(fit.white, box) for place, box in boxes.items()}
    if not split_is_known:
        rules = _with_split_score(rules, [crop for place, crop in crops.items() if place.line.row == SPLIT_STRAIGHT])
    wanted = [place for place, crop in crops.items() if place.line.row or _has_marks(crop)]
    read = read_cells([crops[place] for place in wanted], [_allowed(place, rules) for place in wanted])
    readings = dict.fromkeys(boxes, Reading(None, 1, [], False, {None: 1})) | dict(zip(wanted, read, strict=True))

    readings |= ones_for_slashes(readings, crops)

    zeros = code.zero_cells(rules) if code else []
    for place, reading in readings.items():
        if not place.line.row:
            continue
        if (place.line.row, place.column) in zeros:
            reading = _never_open(reading, bare_is_zero=True)
        elif reading.value is not None and reading.printed:
            reading = _as_print(reading)
        elif not code and fit.has_code and reading.value is None and _has_corner_print(fit, boxes[place]):
            reading = Reading(0, 0.5, [None], True, {0: 0.5, None: 0.5})
        if not fit.is_in_place(boxes[place]):  # something lies on the cell, or glare hides it
            reading = replace(reading, doubtful=True, sure=min(reading.sure, 0.5))
        readings[place] = reading
    return readings


def crop_of(page: Grey, box: Box) -> Grey:
    """Cut out a cell as the network wants it."""
    if box.width > _USUAL_WIDTH + 1:
        box = _around_writing(page, box)
    spare_x, spare_y = box.width * MARGIN, box.height * MARGIN
    outer = Box(box.x - spare_x, box.y - spare_y, box.width + 2 * spare_x, box.height + 2 * spare_y)
    crop = cv2.resize(cut(page, outer), CROP_SIZE, interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.convertScaleAbs(crop, alpha=255 / max(float(np.percentile(crop, 65)), 128)), np.uint8)


def _around_writing(page: Grey, box: Box) -> Box:
    inside = cut(page, box, -0.8)
    ink = 255 - cv2.blur(inside, (3, 3))[len(inside) // 5 :].min(0).astype(int)  # below any small print
    marked = np.flatnonzero(ink > max(0.4 * ink.max(), 25)) / len(ink) * (box.width - 1.6) + 0.8
    if not len(marked):
        return box._replace(x=box.right - _USUAL_WIDTH, width=_USUAL_WIDTH)
    width = float(np.clip(np.ptp(marked) + 3, _USUAL_WIDTH, box.width))
    left = float(np.clip((marked[0] + marked[-1] - width) / 2, 0, box.width - width))
    return box._replace(x=box.x + left, width=width)


def _has_marks(crop: Grey) -> bool:
    return int(crop[14:-14, 14:-14].min()) < 225


def _allowed(place: Place, rules: HouseRules) -> Allowed:
    row = place.line.row
    return usual_scores(row, possible_values(row, rules)) if row else None


def _with_split_score(rules: HouseRules, crops: Sequence[Grey]) -> HouseRules:
    """Take the Split Straight's score from its row, if most of the row clearly says another."""
    scores = [each.value for each in read_cells(crops, [None] * len(crops)) if each.value and not each.doubtful]
    for score, times in Counter(scores).most_common(1):
        if times >= max(2, 0.7 * len(scores)) and score in SETTINGS["split-score"].values:
            return rules._replace(split_score=score)
    return rules


def ones_for_slashes(readings: dict[Place, Reading], crops: dict[Place, Grey]) -> dict[Place, Reading]:
    """Take a slanting stroke in Ones for a 1, if the player writes every other zero in another way."""
    zeros = [place for place, each in readings.items() if each.value == 0 and not each.doubtful and not each.printed]
    others = [place for place in zeros if place.line.row != ONES]
    if len(others) < 4 or any(_is_slanting_stroke(crops[place]) for place in others):
        return {}
    return {
        place: favouring(reading, 1)
        for place, reading in readings.items()
        if place.line.row == ONES and reading.value in (0, 1) and _is_slanting_stroke(crops[place])
    }


def _is_slanting_stroke(crop: Grey) -> bool:
    ink = 255 - crop[12:-12, 12:-12]
    shape = cv2.moments((ink > 0.45 * ink.max()).astype(np.uint8))
    (across, along), axes = np.linalg.eigh([[shape["mu20"], shape["mu11"]], [shape["mu11"], shape["mu02"]]])
    return bool(along > 6 * across and abs(axes[1, 1]) > 0.35)


def _as_print(reading: Reading) -> Reading:
    """Trust print further than a hand: it can't have been rubbed out, and each digit has one form."""
    return _never_open(replace(reading, chances={value: chance**2 for value, chance in reading.chances.items()}), False)


def _never_open(reading: Reading, bare_is_zero: bool) -> Reading:
    """Rule out that a cell is open. The chance that it is bare is dropped, or else counted towards a zero."""
    weights = {value: chance for value, chance in reading.chances.items() if value is not None}
    if bare_is_zero:
        weights[0] = weights.get(0, 0) + reading.chances.get(None, 0)
    whole = sum(weights.values())
    best, *others = ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    chances: dict[int | None, float] = {each: weights[each] / whole for each in ranked}
    offered = [each for each in others if each in (others[0], reading.value, *reading.others)][:3]
    return replace(
        reading, value=best, sure=chances[best], others=[*offered], doubtful=chances[best] < SURE, chances=chances
    )


def _has_corner_print(fit: Fit, box: Box) -> bool:
    corner, *beside = (cut(fit.white, Box(box.x + x, box.y + 0.8, 1.2, 1.5)).mean() for x in (0.7, 3, 4.5, 6, 7.5))
    return bool(np.median(beside) - corner > _SHADED)
