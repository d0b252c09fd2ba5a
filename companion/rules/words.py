"""Small pieces of English that messages share."""

from collections.abc import Iterable

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def spelt(number: int, noun: str) -> str:
    """A count in words, up to twelve: "one column", "twelve columns"."""
    return count(number, noun).replace(str(number), NUMBERS[number], 1)


def a_or_an(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def of_a_face(number: int, face: int) -> str:
    """Dice as players say them: "one 4", "two 3s", "no 1s"."""
    return f"{NUMBERS[number]} {face}" + ("" if number == 1 else "s")


def listed(items: Iterable[object], joiner: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def signed(number: int) -> str:
    return f"{number:+d}" if number else "0"
