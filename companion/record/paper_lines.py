"""How what the pencil changed is spelt in a record: `Ann: paper chance 3 =22 was 21; rolls 2`."""

import re
from itertools import groupby

from companion.record.notation import split_cell
from companion.rules.cell_edits import ExtraRounds, Fact, Next, Paper, Pencilled, Rolls
from companion.rules.errors import UnreadableError, quote
from companion.rules.shape import Shape
from companion.rules.sheet import Value

CATCH_UP = "catch-up"
OPEN_CELL = "."
PAPER_LINE = re.compile(r"([^:]+):\s*paper\s(.*)", re.IGNORECASE)
VALUE = r"[0-9]{1,3}|\."


def spell_value(value: Value) -> str:
    return OPEN_CELL if value is None else str(value)


def read_value(text: str | None) -> Value:
    return None if text in (None, OPEN_CELL) else int(text or 0)


def spell_fact(fact: Fact) -> str:
    match fact:
        case Pencilled(_, spot, old, new):
            return f"{spot} ={spell_value(new)}" + ("" if old is None else f" was {old}")
        case Rolls(_, rolls):
            return f"rolls {rolls}"
        case ExtraRounds(_, earned, played):
            return f"extra-rounds {earned} played {played}"
    return "next"


def paper_line(facts: tuple[Fact, ...]) -> str:
    """One line of facts, all about one player."""
    return f"{facts[0].name}: paper " + "; ".join(map(spell_fact, facts))


def catch_up_lines(paper: Paper) -> list[str]:
    """A catch-up's step, with a line for each row that changed."""
    rows = groupby(paper.facts, lambda fact: (fact.name, fact.spot.row if isinstance(fact, Pencilled) else None))
    return [CATCH_UP, *(f"  {paper_line(tuple(facts))}" for _, facts in rows)]


def read_count(name: str, words: str) -> Rolls | ExtraRounds | Next | None:
    """Read what no grid shows. None if the words are about something else."""
    if found := re.fullmatch(r"rolls ([0-9])", words):
        return Rolls(name, int(found[1]))
    if found := re.fullmatch(r"extra-rounds ([0-9]{1,2}) played ([0-9]{1,2})", words):
        return ExtraRounds(name, int(found[1]), int(found[2]))
    return Next(name) if words == "next" else None


def read_facts(name: str, words: str, shape: Shape) -> tuple[Fact, ...]:
    return tuple(_read_fact(name, " ".join(part.lower().split()), shape) for part in words.split(";"))


def _read_fact(name: str, words: str, shape: Shape) -> Fact:
    if count := read_count(name, words):
        return count
    spot, rest = split_cell(words, shape)
    found = re.fullmatch(rf" ?= ?({VALUE})(?: was ({VALUE}))?", rest)
    if not found:
        raise UnreadableError(f"{quote(words)} should be a cell and its score, as in chance 3 =22 was 21.")
    return Pencilled(name, spot, read_value(found[2]), read_value(found[1]))
