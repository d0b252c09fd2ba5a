"""Adding an old game of which only the totals survive."""

from collections.abc import Sequence
from functools import partial

from companion.files.days import Day
from companion.record.history.games import read_history
from companion.sheets.read.find.dates import read_day_played
from companion.table.finding import usual_players
from companion.table.intake.desk import Desk
from companion.table.intake.options import Options
from companion.table.intake.questions import Answers
from companion.table.intake.typed_totals import typed_result
from companion.table.jobs.fields import length_field, names_field, whole_number_field
from companion.table.jobs.starting import with_names_checked, with_names_parted
from companion.table.replies import Ask, Field, ReadIn, Reply
from companion.table.table import Table


def add_result(day: str, totals: Sequence[tuple[str, int]], options: Options, answers: Answers) -> Reply:
    """Take in a game of which only the totals survive."""

    def read_in(names: Sequence[str]) -> ReadIn:
        scores = [(name, total) for name, (_, total) in zip(names, totals, strict=True)]
        return ReadIn(Desk([typed_result(day, scores)], options, answers))

    return with_names_checked([name for name, _ in totals], read_in, "Go on")


def ask_for_totals(_table: Table) -> Ask:

    fields = [
        Field("When was it played?", read_day_played, hint="A month or a year will do"),
        names_field("Who played?", usual_players(read_history())),
    ]

    def then(day: Day, names: Sequence[str]) -> Reply:
        return with_names_parted(names, partial(_ask_for_scores, day), "Go on")

    return Ask("Add an old game's totals", fields, then, button="Next")


def _ask_for_scores(day: Day, names: Sequence[str]) -> Ask:

    def read_in(*numbers: int) -> ReadIn:
        *totals, columns = numbers
        document = typed_result(day, list(zip(names, totals, strict=True)))
        return ReadIn(Desk([document], Options(settings=(("columns", str(columns)),))))

    fields = [whole_number_field(f"What did {name} score?", range(100_000)) for name in names]
    return Ask("Add an old game's totals", [*fields, length_field()], read_in, button="Next")
