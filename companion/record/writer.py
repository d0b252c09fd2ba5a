"""The new text of a record after a change. Whatever people wrote in it stays."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date

from companion.files.reading import split_lines
from companion.record.header import header_lines
from companion.record.notation import read_turn, split_cell, without_comment
from companion.record.reader import START_LINE, Record
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.house import HouseRules, setting_key
from companion.rules.rows import Row


def new_record(game: Game, lines: Iterable[str] = ()) -> str:
    return "".join(f"{line}\n" for line in (*header_lines(game), "", *lines))


def date_line(day: str | None = None) -> str:
    return f"date {day or date.today().isoformat()}"


def appended(record: Record, lines: Sequence[str]) -> str:
    text = record.text
    if not record.days or date_line(record.days[-1]) != date_line():
        lines = [date_line(), *lines]
    ending = _line_ending(text)
    return text + ("" if text.endswith(("\n", "\r")) else ending) + ending.join(lines) + ending


def with_rules(record: Record, rules: HouseRules) -> str:
    """The record under other house rules. Split Straights that spell out their score follow suit."""
    lines = split_lines(record.text)
    settings = rules.settings()
    missing = dict(settings)
    header_end = 0
    for place, line in enumerate(lines):
        words = reworded = without_comment(line)
        keyword, key = [*words.lower().replace("=", " ").split(), "", ""][:2]
        if ":" in words or keyword not in ("player", "rule"):
            with suppress(CompanionError):  # dates, undos and the like hold no score
                reworded = _rescored(words, record.start.rules.split_score, rules.split_score)
        elif keyword == "rule":
            key = setting_key(key)
            reworded = f"rule {key} {settings[key]}"
            missing.pop(key, None)
            header_end = place + 1
        elif not header_end or without_comment(lines[header_end - 1]).lower().startswith("player"):
            header_end = place + 1
        lines[place] = line.replace(words, reworded, 1)
    lines[header_end:header_end] = [f"rule {key} {value}" for key, value in missing.items()]
    return _line_ending(record.text).join(lines)


def _rescored(words: str, old: int, new: int) -> str:
    if found := START_LINE.fullmatch(words):
        is_split = split_cell(f"{found[2].split()[0]} 1")[0].row is Row.SPLIT_STRAIGHT
        return words[: found.start(2)] + re.sub(rf"\b{old}\b", str(new), found[2]) if is_split else words
    prefix = re.match(r"(?i)(?:was|now)\s+[0-9]+\s+|", words)
    start = prefix.end() if prefix else 0
    turn = read_turn(words[start:]).turn
    if old != new and turn.spot and turn.spot.row is Row.SPLIT_STRAIGHT and turn.score == old:
        return f"{words[:start]}{turn._replace(score=None)}"
    return words


def _line_ending(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
