"""Whether numbers look like scores, like a tally, or like a table of what the rows are worth."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from companion.rules.dice import DICE
from companion.rules.hands import SCORES, SPLIT_STRAIGHT, STANDARD_ROWS
from companion.rules.house import HouseRules
from companion.rules.rows import UPPER, Row
from companion.rules.scoring import fixed_score, possible_values


@lru_cache(maxsize=1024)
def _values(row: Row, rules: HouseRules) -> frozenset[int]:
    if row == SPLIT_STRAIGHT:  # its score is not settled until the sheets are read
        return frozenset((0, *SCORES))
    return frozenset(possible_values(row, rules if rules.shape.has(row) else HouseRules()))


def fits(number: int, row: Row, rules: HouseRules) -> bool:
    """Whether the row can hold that number. It may be a standard row that the game lacks."""
    return number in _values(row, rules)


def mostly_fit(column: Mapping[Row, int], rules: HouseRules) -> bool:
    return 2 * sum(fits(number, row, rules) for row, number in column.items()) > len(column)


def is_worth_of_rows(column: Mapping[Row, int], rules: HouseRules) -> bool:
    """Whether a column only says what each row is worth: its fixed score, and par, the face or the most it can hold."""
    fixed = {row for row in column if fixed_score(row, rules if rules.shape.has(row) else HouseRules())}
    others = {row: number for row, number in column.items() if row not in fixed}
    upper = {row: number for row, number in others.items() if row.face}
    if len(column) < 3 or not all(column.values()) or 0 < len(upper) < len(UPPER):
        return False
    is_even = any(all(number == times * row.face for row, number in upper.items()) for times in (1, 3, DICE))
    return is_even and all(number == max(_values(row, rules)) for row, number in others.items() if not row.face)


def is_count(numbers: Sequence[int]) -> bool:
    """Whether the numbers count up or down by ones, as a tally does, and are too many to do so by chance."""
    ordered = sorted(numbers)
    is_run = ordered == list(range(ordered[0], ordered[-1] + 1)) if ordered[-1] - ordered[0] < len(numbers) else False
    return is_run and list(numbers) in (ordered, ordered[::-1]) and len(numbers) >= (2 if ordered[0] == 1 else 4)


def may_be_scores(numbers: Sequence[int]) -> bool:
    """Whether some hand, of any family, could have scored most of these."""
    return any(numbers) and 2 * sum(0 <= number <= SCORES[-1] for number in numbers) > len(numbers)


def telltale_row(numbers: Sequence[int]) -> Row | None:
    """The standard row that these numbers are typical of, for those rows whose scores give them away."""
    scored = [number for number in numbers if number]
    for row in STANDARD_ROWS:
        usual = row.par if row.face > 1 else fixed_score(row, HouseRules())
        values = possible_values(row, HouseRules())
        if len(scored) > 1 and usual in scored and sum(number not in values for number in scored) <= len(scored) // 8:
            return row
    return None


def holds_upper_section(numbers: Sequence[int]) -> bool:
    """Whether six of the numbers in a row are a column's Ones to Sixes, and no table of faces, par or the most."""
    for start in range(len(numbers) - len(UPPER) + 1):
        dice = [
            divmod(numbers[start + place], row.face) for place, row in enumerate(UPPER) if 0 <= numbers[start] <= DICE
        ]
        if dice and not any(rest or not 0 <= count <= DICE for count, rest in dice):
            counts = [count for count, _ in dice]
            is_par_with_hands = set(counts) == {3} and len(numbers) > len(UPPER) + 2
            if counts.count(0) < 3 and (len(set(counts)) > 1 or is_par_with_hands) and not is_count(numbers):
                return True
    return False
