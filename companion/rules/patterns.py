"""The small language that says which dice make a hand: `alike 3+2`, `has 12345/23456`, `only 135` and `any`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.rules.dice import DICE, Dice, contains, spell
from companion.rules.errors import UnreadableError, quote
from companion.rules.words import NUMBERS, listed

_MOST_SETS = 30


class Pattern(NamedTuple):
    kind: Literal["alike", "has", "only", "any"]
    #: For `alike` the sizes of the groups, for `only` the faces, and for `has` each set of dice.
    parts: tuple[Dice, ...] = ()

    def matches(self, dice: Dice) -> bool:
        return _matches(self, dice)

    @property
    def in_words(self) -> str:
        if self.kind == "alike":
            return _groups_in_words(self.parts[0])
        if self.kind == "has":
            sets = listed(map(spell, self.parts), "or")
            return sets if all(len(part) == DICE for part in self.parts) else f"{sets} among the dice"
        if self.kind == "only":
            return "only " + listed(f"{face}s" for face in self.parts[0])
        return "any dice"

    def __str__(self) -> str:
        if self.kind == "alike":
            return "alike " + "+".join(map(str, self.parts[0]))
        return f"{self.kind} {'/'.join(map(spell, self.parts))}".rstrip()


@lru_cache(maxsize=8192)
def _matches(pattern: Pattern, dice: Dice) -> bool:
    if pattern.kind == "alike":
        groups, wanted = sorted(map(dice.count, set(dice)), reverse=True), pattern.parts[0]
        return len(groups) >= len(wanted) and all(map(int.__ge__, groups, wanted))
    if pattern.kind == "has":
        return any(contains(dice, part) for part in pattern.parts)
    return pattern.kind == "any" or set(dice) <= set(pattern.parts[0])


def _groups_in_words(sizes: Dice) -> str:
    first, *others = (NUMBERS[size] for size in sizes)
    if not others:
        return f"{first} alike" if sizes[0] == DICE else f"{first} or more alike"
    if sizes[0] == 1:
        return f"{NUMBERS[len(sizes)]} different numbers"
    return listed([f"{first} of one number", *(f"{size} of another" for size in others)])


def read_pattern(text: str) -> Pattern:
    """Read a pattern. One that no dice can make is refused."""
    kind, _, rest = " ".join(text.lower().split()).partition(" ")
    rest = re.sub(r" ?([+/]) ?", r"\1", rest)
    if kind == "any" and not rest:
        return Pattern("any")
    if kind == "alike" and re.fullmatch(r"[1-9][0-9]?(?:\+[1-9][0-9]?)*", rest):
        sizes = tuple(sorted(map(int, rest.split("+")), reverse=True))
        _check_makeable(text, sum(sizes) <= DICE, f"it takes {sum(sizes)} dice, and there are five")
        return Pattern("alike", (sizes,))
    if kind == "has" and re.fullmatch(r"[0-9]+(?:/[0-9]+)*", rest):
        sets = tuple(sorted({_faces(text, part) for part in rest.split("/")}))
        _check_makeable(text, max(map(len, sets)) <= DICE, "it takes more than five dice")
        if len(sets) > _MOST_SETS:
            raise UnreadableError(f"A pattern lists at most {_MOST_SETS} sets of dice, and that one has {len(sets)}.")
        return Pattern("has", sets)
    if kind == "only" and re.fullmatch(r"[0-9]+", rest):
        return Pattern("only", (tuple(sorted(set(_faces(text, rest)))),))
    raise UnreadableError(
        f"{quote(text)} is not a pattern. Those are like alike 2+2, has 12345/23456, only 135 or any."
    )


def _faces(text: str, digits: str) -> Dice:
    _check_makeable(text, set(digits) <= set("123456"), "dice show 1 to 6")
    return tuple(sorted(map(int, digits)))


def _check_makeable(text: str, is_makeable: bool, reason: str) -> None:
    if not is_makeable:
        raise UnreadableError(f"No dice can make {quote(text)}: {reason}.")
