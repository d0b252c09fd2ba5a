"""A game's rows and columns, and what its sheet scores, as one value."""

from collections.abc import Sequence
from functools import cached_property

from companion.rules.hands import STANDARD_HANDS, STANDARD_ROWS, Hand, is_taken
from companion.rules.rows import UPPER, Row, squashed

MAX_COLUMNS = 12
MAX_HANDS = 12


class Shape:
    """Totals can be compared between games of equal shapes. `HouseRules.shape` gives a game's own.

    It never changes. It is no dataclass only because making one takes a fiftieth of a short command's time.
    """

    def __init__(self, columns: range, hands: tuple[Hand, ...], bonus: int, perfects_per_round: int) -> None:
        self.columns, self.hands, self.bonus, self.perfects_per_round = columns, hands, bonus, perfects_per_round
        self._value = columns, hands, bonus, perfects_per_round

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self._value == other._value

    def __hash__(self) -> int:
        return hash((len(self.columns), len(self.hands), self.bonus))  # cheap, since every cached line asks for it

    def __repr__(self) -> str:
        return f"Shape{self._value!r}"

    @cached_property
    def lower(self) -> tuple[Row, ...]:
        return tuple(hand.row for hand in self.hands)

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return (*UPPER, *self.lower)

    @cached_property
    def places(self) -> dict[str, int]:
        """Each row's place from the top, by its key."""
        return {row.key: place for place, row in enumerate(self.rows)}

    @cached_property
    def cells(self) -> int:
        return len(self.rows) * len(self.columns)

    @property
    def most_extra_rounds(self) -> int:
        return self.rounds_for(len(self.columns))

    def rounds_for(self, perfects: int) -> int:
        """The extra rounds that so many Perfect columns earn (R4)."""
        return perfects // self.perfects_per_round if self.perfects_per_round else 0

    def has(self, row: Row) -> bool:
        return row.key in self.places

    def hand(self, row: Row) -> Hand:
        """The hand of a lower row."""
        return self.hands[self.places[row.key] - len(UPPER)]


STANDARD = Shape(range(1, MAX_COLUMNS + 1), STANDARD_HANDS, bonus=37, perfects_per_round=3)


def with_initials(hands: Sequence[Hand]) -> tuple[Hand, ...]:
    """Let each new row be typed by its initials, as `tp` for Two Pair, where those mean nothing else."""
    initials = ["".join(word[0] for word in hand.row.key.split("-")) for hand in hands]
    names = [*initials, *(squashed(hand.row.key) for hand in hands)]
    return tuple(
        hand._replace(row=hand.row._replace(short=short))
        if hand.row not in STANDARD_ROWS and len(short) > 1 and names.count(short) == 1 and not is_taken(short)
        else hand
        for hand, short in zip(hands, initials, strict=True)
    )
