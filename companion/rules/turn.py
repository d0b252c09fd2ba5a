"""A turn as the player tells it, and how it is spelt in a record."""

from enum import Enum
from typing import NamedTuple

from companion.rules.dice import Dice, spell
from companion.rules.rows import Row


class Roll(NamedTuple):
    held: Dice
    thrown: Dice

    @property
    def dice(self) -> Dice:
        return self.held + self.thrown

    def __str__(self) -> str:
        return f"{spell(self.held)}+{spell(self.thrown)}" if self.held else spell(self.thrown)


class Call(Enum):
    """What a player declares between rolls."""

    BORROW = "borrow"
    MCGUFFIN = "mcguffin"
    JINX = "jinx"

    def __str__(self) -> str:
        return self.value


Event = Roll | Call


class Action(Enum):
    SCORE = "score"
    ZERO = "zero"
    FORFEIT = "forfeit"
    MISS = "miss"
    VETO = "veto"


class Spot(NamedTuple):
    """A cell. Column 0 means that the player left the column to us."""

    row: Row
    column: int = 0

    @property
    def label(self) -> str:
        return f"{self.row.label}, column {self.column}" if self.column else self.row.label

    def __str__(self) -> str:
        return f"{self.row.key} {self.column}" if self.column else self.row.key


class Turn(NamedTuple):
    """Whatever is left out is taken on trust. With no action, the turn is still under way."""

    events: tuple[Event, ...] = ()
    action: Action | None = None
    spot: Spot | None = None
    score: int | None = None
    zero_to: Spot | None = None
    name: str | None = None

    @property
    def dice(self) -> Dice | None:
        """The dice that score: the last roll, unless a restart threw it away."""
        for event in reversed(self.events):
            if isinstance(event, Roll):
                return event.dice
            if event is Call.MCGUFFIN:
                break
        return None

    @property
    def cells(self) -> list[Spot]:
        """The cells that the turn writes: its own, and the one that a zero moves to."""
        return [spot for spot in (self.spot, self.zero_to) if spot]

    @property
    def borrowed(self) -> int:
        return self.events.count(Call.BORROW)

    def with_borrowed(self, more: int) -> "Turn":
        """The turn with more borrowed rolls. They come first, but after any called jinx, as on the table."""
        place = max((place for place, event in enumerate(self.events, 1) if event is Call.JINX), default=0)
        return self._replace(events=(*self.events[:place], *(Call.BORROW,) * more, *self.events[place:]))

    @property
    def words(self) -> str:
        """The turn in the notation, without the player's name."""
        return " ".join([*map(str, self.events), self.ending]).rstrip()

    @property
    def ending(self) -> str:
        """What comes after the dice."""
        words = []
        if self.action not in (None, Action.SCORE):
            words.append(self.action.value)
        if self.spot:
            words.append(str(self.spot))
        if self.score is not None:
            words.append(f"={self.score}")
        if self.zero_to:
            words.append(f"zero {self.zero_to}")
        return " ".join(words)

    def __str__(self) -> str:
        return f"{self.name}: {self.words}" if self.name else self.words
