"""A game of which only the totals survive, as it is typed."""

from collections.abc import Sequence

from companion.files.days import UNKNOWN, Day
from companion.files.names import for_people
from companion.rules.errors import UnreadableError, quote
from companion.sheets.cells import whole_number
from companion.sheets.read.find.dates import read_typed_date
from companion.sheets.read.results.rows import Result, Results
from companion.table.intake.documents import Document


def read_result_totals(words: Sequence[str]) -> list[tuple[str, int]]:
    """Read words such as `Ann=3446`."""
    totals = []
    for word in map(for_people, words):
        name, _, number = word.rpartition("=")
        total = whole_number(number.rstrip(","), thousands=True)
        if not name.strip() or total is None:
            raise UnreadableError(
                f'Write each total as NAME=TOTAL, as in Ann=3446 or "Mary Jo=3466", and not {quote(word)}.'
            )
        totals.append((name, total))
    return totals


def day_told(typed: str | None) -> Day:
    return UNKNOWN if typed is None else read_typed_date(typed)


def typed_result(day: str, totals: list[tuple[str, int]]) -> Document:
    """Give the date and the totals as a document for a plan."""
    return Document("Entered from its totals", content=Results([Result(read_typed_date(day), totals)], []))
