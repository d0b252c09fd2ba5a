"""Telling who is who across games."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from companion.rules.names import name_key

_APOSTROPHES = dict.fromkeys(map(ord, "\u2018\u2019\u201b\u02bc\u2032`\u00b4"), "'")
# Shorter names, such as initials, are all one slip from each other.
_SHORTEST_TO_SUGGEST = 3


@lru_cache(maxsize=1024)
def person_key(name: str) -> str:
    """What is left of a name when the kind of apostrophe doesn't count either."""
    return name_key(name).translate(_APOSTROPHES)


def person_keys(names: Sequence[str]) -> list[str]:
    """Give the keys of one game's players. Two who sat at one table are two people, however alike their names."""
    keys = [person_key(name) for name in names]
    return [key if keys.count(key) == 1 else name_key(name) for name, key in zip(names, keys, strict=True)]


def find_person(name: str, names: Sequence[str]) -> str | None:
    """Find that person among the names. The very same spelling comes first."""
    return next((each for key in (name_key, person_key) for each in names if key(each) == key(name)), None)


def likely_meant(name: str, known: Iterable[str]) -> str | None:
    """Find a known name that this one is a single slip away from, unless it is known itself."""
    others = {person_key(each): each for each in known}
    key = person_key(name)
    return None if key in others else next((others[other] for other in others if _is_one_slip(key, other)), None)


def _is_one_slip(one: str, other: str) -> bool:
    """Whether a letter was added, dropped or changed, or two neighbours were swapped."""
    short, long = sorted((one, other), key=len)
    if len(long) < _SHORTEST_TO_SUGGEST:
        return False
    at = next((place for place, char in enumerate(short) if char != long[place]), len(short))
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    is_swap = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
    return is_swap or short[at + 1 :] == long[at + 1 :]
