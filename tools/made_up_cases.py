"""The made-up photos that the benchmark reads. Each is a function of its seed, and may be kept in a folder."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from handwriting.writer import STROKES, Writer
from made_up_designs import Design
from made_up_photos import (
    Page,
    Scene,
    TheirPage,
    blank_pdf,
    encoded,
    photograph,
    random_sheet,
    released_pdf,
    score_corners,
)

from companion.rules.house import HouseRules
from companion.rules.lines import SUMS
from companion.rules.rows import UPPER
from companion.sheets.photo.corners import Corners
from companion.sheets.photo.design import match_in_order
from companion.sheets.photo.handwriting import OPEN

SHOP_RULES = HouseRules().updated([("columns", "6"), ("hand-split-straight", "off"), ("bonus", "35")])


@dataclass(frozen=True)
class Case:
    seed: int
    #: Its digits, and the haste with which they are written.
    hand: tuple
    with_totals: bool = False
    #: The seed of a design that is not ours, and the fonts that it may have.
    design: int | None = None
    fonts: tuple[Path, ...] = ()
    #: How many scores are written over others.
    written_over: int = 0

    @property
    def rules(self):
        """One design in three is a shop's card."""
        return SHOP_RULES if self.design is not None and self.design % 3 == 0 else HouseRules()

    @cached_property
    def sheet(self):
        """A shop's card has up to four columns unused. One other sheet in four is half played, if it has no totals."""
        if self.rules == SHOP_RULES:
            return random_sheet(self.rules, self.seed, unused=self.seed % 5)
        return random_sheet(self.rules, self.seed, filled=0.5 if self.seed % 4 == 3 and not self.with_totals else 1)

    @cached_property
    def overwritten(self):
        sheet = self.sheet
        cells = [(row, column) for row in sheet.shape.rows for column in sheet.shape.columns if sheet.at(row, column)]
        return [cells[at] for at in np.random.default_rng(self.seed).permutation(len(cells))[: self.written_over]]

    def value_at(self, place):
        """Give what a cell or a total really says."""
        line = place.line
        return self.sheet.at(line.row, place.column) if line.row else SUMS[line.shows](self.sheet, place.column)

    def _blank(self):
        if self.design is not None:
            return TheirPage(Design.any_ruling(self.design, self.rules, self.fonts), self.rules)
        paper = ("letter", "a4")[self.seed // 2 % 2]
        return Page(released_pdf(paper) if self.seed % 2 else blank_pdf(self.rules, paper), self.rules, paper)

    def true_rows(self, card):
        """Name a card's rows as a player would who reads its labels. They are found by the scores that were written."""
        by_key = {row.key: row for row in self.rules.shape.rows}
        order = () if self.design is None else Design.any(self.design, self.rules, self.fonts).order
        rows = [*UPPER, *([by_key[key] for key in order] or self.rules.shape.lower)]
        values = [[OPEN if value is None else value for value in self.sheet.row(row)] for row in rows]
        agreement = np.array([card.looks[:, range(len(own)), own].sum(1) for own in values])
        return dict(zip(match_in_order(agreement / 20), rows, strict=True))

    def corners(self):
        """Mark the scores' corners as a finger might, each about 2 millimetres of the paper astray."""
        points = np.array(score_corners(self._blank(), Scene.any(self.seed)))
        points += np.random.default_rng(self.seed).normal(0, 0.004, (4, 2))
        return Corners.read(" ".join(map(str, [self.rules.columns, *points.ravel()])))

    def jpeg(self, folder=None):
        """Make the photo, unless the folder has it. Papers, our page's releases and ways to write zero take turns."""
        kept = folder and folder / f"{self.seed}.jpg"
        if kept and kept.exists():
            return kept.read_bytes()
        rng, page = np.random.default_rng(self.seed), self._blank()
        writer, plain = Writer(self.hand[0], self.seed, self.hand[1]), self.sheet
        for row, column in self.overwritten:
            plain = plain.write(row, column, None)
        page.fill(writer, plain, "0" if rng.random() < 0.5 else STROKES[rng.integers(4)], ghosts=0.05)
        page.write_over(writer, self.sheet, self.overwritten)
        if self.with_totals:
            page.add_up(writer, self.sheet)
        data = encoded(photograph(page, Scene.any(self.seed)), quality=85)
        if kept:
            kept.write_bytes(data)
        return data


def our_cases(first_seed, count, hands, with_totals=False, written_over=0):
    return [
        Case(first_seed + number, hands[number % len(hands)], with_totals, written_over=written_over)
        for number in range(count)
    ]


def their_pairs(first_seed, count, hands, fonts):
    """Give two sheets of each of some designs, in different hands: one with no totals, and one with them."""
    return [
        [
            Case(first_seed + 2 * number + copy, hands[(number // 3 + copy) % len(hands)], copy == 1, design, fonts)
            for copy in (0, 1)
        ]
        for number, design in enumerate(range(first_seed, first_seed + count))
    ]
