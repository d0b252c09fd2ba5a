"""Refusing an option that nothing in the documents has a use for, so that none is dropped unsaid."""

from collections.abc import Sequence

from companion.rules.errors import Remedy, UnreadableError
from companion.table.intake import position
from companion.table.intake.context import Context
from companion.table.intake.loose_sheets import Group
from companion.table.intake.questions import Answers
from companion.table.intake.reading import Contents


def refuse_unused_options(games: Sequence[Group], contents: Contents, context: Context, answers: Answers) -> None:
    if contents.records and context.goal.game:
        remedy = Remedy("Check it by itself, or take it in with import.")
        raise UnreadableError("That is a game record, and no sheet.", remedy=remedy)
    found = len(games) + len(contents.results) + len(contents.records)
    is_many = context.is_bulk or found > 1
    if not found or (games and not is_many):
        return
    given = _options_without_use(bool(games), contents, context, is_many)
    if option := next(iter([*given, *position.options_given(answers)]), None):
        what = "many games" if is_many else "a table of results" if contents.results else "a record"
        raise UnreadableError("Nothing was done.", remedy=Remedy(f"Leave out {{}} for {what}.", option))


def _options_without_use(has_sheets: bool, contents: Contents, context: Context, is_many: bool) -> list[str]:
    options, goal = context.options, context.goal
    given: dict[str, object] = {"total": goal.totals}
    if is_many:
        given["game"] = goal.save_as
    if not (has_sheets or context.is_bulk or contents.has_undated_results):
        given["date"] = options.day
    if not (has_sheets or contents.results or (is_many and goal.saves)):
        given |= {"rule": options.settings, "player": options.players, "date": options.day}
    return [option for option, value in given.items() if value]
