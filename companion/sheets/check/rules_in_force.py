"""The house rules by which sheets are read and judged."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.errors import Problem, Remedy
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import SETTINGS, HouseRules
from companion.sheets.cells import whole_number
from companion.sheets.check.written_sheet import WrittenSheet
from companion.sheets.small_print import Stamp


class RulesInForce(NamedTuple):
    """`settings` win over our own small print, and that wins over `usual`, unless those are a game's own."""

    usual: HouseRules = HouseRules()
    settings: tuple[tuple[str, str], ...] = ()
    are_a_games_own: bool = False

    def given(self, stamp: Stamp | None = None) -> HouseRules:
        """The rules for a sheet that has this small print, or none."""
        return (stamp.rules if stamp and not self.are_a_games_own else self.usual).updated(self.settings)

    def for_sheets(self, sheets: Sequence[WrittenSheet]) -> tuple[HouseRules, list[Problem]]:
        """The rules for one game. Where nothing sets the Split Straight's score, the sheets may show it."""
        stamp = next((sheet.stamp for sheet in sheets if sheet.stamp), None)
        rules = self.given(stamp)
        is_set = stamp or self.are_a_games_own or "split-score" in dict(self.settings)
        if is_set or SPLIT_STRAIGHT.key in dict(rules.hands):
            return rules, []
        allowed = SETTINGS["split-score"].values
        stated = [score for sheet in sheets if (score := stated_score(sheet.split_text)) in allowed]
        if stated:
            return rules._replace(split_score=stated[0]), []
        cells = (whole_number(cell.content) for sheet in sheets for cell in sheet.rows.get(SPLIT_STRAIGHT, ()))
        used = Counter(value for value in cells if value and value in allowed)
        if len(used) != 1:
            return rules, []
        score = next(iter(used))
        message = f"Every Split Straight is {score}, so that is taken as its score."
        remedy = Remedy("If not, add {}.", "rule", ("split-score=N",))
        notice = Problem("notice", "split-score", message, sheets[0].file, remedy=remedy)
        notices = [notice] if score != HouseRules().split_score else []
        return rules._replace(split_score=score), notices


def stated_score(text: str) -> int:
    """The score in a how-to-score text, or 0. Dice, as in 12456 or 1-2-4-5-6, and "5 dice" are no score."""
    text = re.sub(r"(?i)[1-6](?:[ ,-]*[1-6]){4}|\b[45] (?:dice|diff\w*|num\w*)|\bof [45]\b", "", text)
    named = re.findall(r"(?i)scores?\W*(\d{1,3})\b|\b(\d{1,3}) ?(?:pts?|points)\b", text)
    numbers = [first or second for first, second in named] or re.findall(r"\b\d{2,3}\b", text)
    return int(numbers[0]) if len(set(numbers)) == 1 else 0
