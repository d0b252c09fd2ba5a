"""A piece of a picture, drawn with characters."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.console import Console
from rich.text import Text

from companion.cli.output import say, text
from companion.rules.words import count
from companion.table.intake.questions import Question

#: Gives the piece at a width and a height, as rows of grey levels from 0 for ink to 255 for paper.
Levels = Callable[[int, int], Sequence[Sequence[int]]]

_MOST_LINES = 16
_SPARE_LINES = 7  # for the words around it
_DARK = 150
_UPPER, _LOWER, _FULL = "\u2580", "\u2584", "\u2588"


def say_crop(question: Question, left: int, screen: Console) -> None:
    """Name the picture that a question is about, and draw that piece of it."""
    assert question.crop
    photo, box = question.crop
    heading = photo.file + (f", page {photo.page}" if photo.page else "") + f" ({count(left, 'question')} left)"
    say("", text(heading, "bold"))
    if question.key.kind != "name" or not photo.theirs:  # on their own sheet, that is a strip too wide to draw legibly
        say(*close_up(partial(photo.close_up, box), box.width / box.height, screen))


def close_up(levels: Levels, aspect: float, screen: Console) -> list[Text]:
    """Draw a piece that is `aspect` times as wide as high, as large as leaves room for a question."""
    lines = max(min(_MOST_LINES, screen.height - _SPARE_LINES, int((screen.width - 4) / aspect / 2)), 4)
    rows = levels(min(round(2 * lines * aspect), max(screen.width - 4, 8)), 2 * lines)
    draw = _in_greys if _has_greys(screen) else _in_ascii
    return [
        Text.assemble("  ", *(draw(upper, lower) for upper, lower in zip(*rows[line : line + 2], strict=True)))
        for line in range(0, len(rows), 2)
    ]


def _has_greys(screen: Console) -> bool:
    is_modern = not screen.legacy_windows and screen.encoding.startswith("utf")
    return is_modern and screen.color_system in ("256", "truecolor") and not screen.no_color


def _grey(level: int) -> str:
    return f"color({232 + level * 24 // 256})" if level < 250 else "color(231)"


def _in_greys(upper: int, lower: int) -> Text:
    """Draw two pixels, one above the other. The ink is in the character, so that it shows without the colours too."""
    dark, light = sorted((upper, lower))
    if dark >= _DARK:
        return Text(" ", f"on {_grey((upper + lower) // 2)}")
    if light < _DARK:
        return Text(_FULL, f"{_grey((upper + lower) // 2)} on {_grey((upper + lower) // 2)}")
    return Text(_UPPER if upper < lower else _LOWER, f"{_grey(dark)} on {_grey(light)}")


def _in_ascii(upper: int, lower: int) -> Text:
    if max(upper, lower) < _DARK:
        return Text("#")
    if min(upper, lower) < _DARK:
        return Text('"' if upper < lower else "o")
    return Text("." if upper + lower < 400 else " ")
