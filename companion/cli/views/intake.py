"""A plan on the screen and as JSON: what was found, a question, and what became of each game."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from companion.cli import output
from companion.cli.next_steps import game_flag, is_from_menu, next_step
from companion.cli.output import as_typed, complain, print_json, say, text, warn, with_remedy
from companion.cli.views.close_up import say_crop
from companion.cli.views.game_screen import marked_sheets
from companion.files.names import for_people
from companion.rules import standing
from companion.rules.cell_edits import changed_cells
from companion.rules.errors import Problem, Remedy, has_error
from companion.rules.game import Game
from companion.rules.words import count
from companion.table.intake import showing
from companion.table.intake.as_json import entry_json
from companion.table.intake.entries import Entry
from companion.table.intake.plan import Plan
from companion.table.intake.position import OPTIONS
from companion.table.intake.questions import Question, Risk
from companion.table.intake.rereading import offers_corners
from companion.table.intake.results import Columns
from companion.table.wording.record_book import position

if TYPE_CHECKING:
    from companion.record.reader import Record

#: The codes of what was taken for granted, which is said once the game is saved.
_ASSUMED = (*OPTIONS, "undated", "continues")

_CORNERS_FROM_MENU = Remedy("Or choose Open the page, send it there, and drag four corners onto its scores.")


def usable_remedy(remedy: Remedy | None) -> Remedy | None:
    """Those who came from the menu get no flag and no command."""
    if not is_from_menu():
        return remedy
    return _CORNERS_FROM_MENU if offers_corners(remedy) else None


def describe(problem: Problem) -> str:
    if remedy := usable_remedy(problem.remedy):
        return output.describe(problem._replace(remedy=remedy))
    return output.describe(_without_folders(problem._replace(remedy=None)) if is_from_menu() else problem)


def _without_folders(problem: Problem) -> Problem:
    return problem._replace(file=problem.file and Path(problem.file).name)


def say_question(question: Question, left: int, screen: Console, is_one_of_many: bool = False) -> None:
    problem = _without_folders(question.problem)
    if question.crop:
        say_crop(question, left, screen)
    elif question.subject and (is_one_of_many or question.is_early):
        say("", text(question.subject, "bold"))
    if problem.message and not (question.crop and question.key.kind == "name"):
        has_place = problem.place and not question.crop and (problem.cell or not question.subject)
        say(f"{problem.place}: {problem.message}" if has_place else problem.message)
    if isinstance(question, Columns):
        say(*_columns_as_lines(question))
    if question.how:
        say(question.how)


def _columns_as_lines(question: Columns) -> list[Text]:
    rows = [("", "Heading", "First rows", "Taken for")]
    rows += [
        (column.letter, column.heading[:16], ", ".join(column.cells[:2])[:24], column.role)
        for column in question.columns
    ]
    widths = [max(map(cell_len, cells)) for cells in zip(*rows, strict=True)]
    lines = ("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
    return [text(f"  {line}", "" if number else "bold") for number, line in enumerate(lines)]


def say_problems(problems: Sequence[Problem]) -> None:
    errors = sum(problem.severity == "error" for problem in problems)
    say(*map(describe, problems), f"Found {count(errors, 'error')}." if errors else "No errors found.")


def say_verdict(verdict: showing.Verdict | None) -> None:
    if verdict:
        lines = (f"  {name}  {standing.DOT.join([str(total), *facts])}" for name, total, facts in verdict.standings)
        say(*([f"{verdict.when}."] if verdict.when else []), f"{verdict.heading}:", *lines, verdict.outcome)


def say_checked(made: Plan, json: bool) -> int:
    """Report on each game, and give the exit status. In JSON, what is about no one game is said with the first."""
    left_out = [] if json else [problem for problem in made.problems if problem.severity == "error"]
    first, *others = made.entries or [Entry(made.documents)]
    of_plan = [problem for problem in made.problems if problem.severity != "error" or json]
    entries = [first._replace(problems=[*of_plan, *first.problems]), *others]
    for entry in entries:
        _say_checked_game(entry, json, is_one_of_many=bool(others))
    _say_under("Could not be used", left_out)
    return max(1 if left_out or has_error(entry.problems) else 0 if entry.game else 2 for entry in entries)


def _say_checked_game(entry: Entry, json: bool, is_one_of_many: bool) -> None:
    if entry.refusal and not entry.game and not has_error(entry.problems):
        entry.refusal.remedy = usable_remedy(entry.refusal.remedy)
        complain(entry.refusal)
    if json:
        print_json(entry_json(entry, with_remedy))
    elif entry.judged and (verdict := showing.verdict_on(entry)):
        _say_checked_sheets(entry, verdict, is_one_of_many)
    else:
        say(*map(describe, entry.problems))
        if entry.game and not entry.refusal:
            say(_in_one_line(entry, entry.game))


def _say_checked_sheets(entry: Entry, verdict: showing.Verdict, is_one_of_many: bool) -> None:
    if is_one_of_many:
        say(text(": ".join(filter(None, (showing.source_of(entry), entry.day))), "bold"))
    say_problems([*map(_without_folders, entry.problems)] if is_one_of_many else entry.problems)
    say_verdict(verdict)
    say(*filter(None, [verdict.doubts]))


def _in_one_line(entry: Entry, game: Game) -> str:
    if not entry.cell:
        legal = f"{entry.documents[0].name}: every turn is legal."
        return f"{legal} {standing.standings(game)}. {standing.whose_turn(game)}"
    where = f"{showing.source_of(entry)}: {entry.day.in_figures}."
    return f"{where} {standing.standings(game)}. {standing.outcome(game, game.winners)}."


def say_findings(made: Plan) -> None:
    """Report on the one game of a plan, before it is saved."""
    entry = made.entries[0]
    problems = [*made.problems, *(problem for problem in entry.problems if problem.code not in _ASSUMED)]
    if entry.judged and not made.options.goal.game:
        say_problems(problems)
    elif entry.judged or not entry.refusal:
        say(*map(describe, problems))
    if made.options.assume and (verdict := showing.verdict_on(entry)) and verdict.doubts:
        warn(verdict.doubts)


def say_unanswered(made: Plan) -> None:
    """List the scores that would have been asked about, had anybody been there."""
    about_scores = (
        question for question in made.questions if question.risk == Risk.SCORE or question.key.kind == "cell"
    )
    say(*(describe(question.problem) for question in about_scores if question.problem.message))


def say_list(made: Plan) -> None:
    """List each game under what becomes of it, and then the notices."""
    for heading, games in showing.games_by_outcome(made, by_file=not is_from_menu()).items():
        say(text(heading, "bold"), *(f"  {game.words} ({game.details})" for game in games))
    for like in (action.like for action in made.actions if action.verdict == "discarded" and action.like):
        way = next_step(
            shell=f": companion import {as_typed(str(like.path))}", menu=", choose All games, and Discarded games."
        )
        say(text(f"  To bring it back{way}"))
    _say_under("Notices", showing.notices_of(made))


def say_left_out(made: Plan) -> None:
    _say_under("Could not be used", showing.left_out_of(made))


def _say_under(heading: str, problems: Sequence[Problem]) -> None:
    if problems:
        say(text(heading, "bold"), *(f"  {describe(problem)}" for problem in problems))


def say_new_cells(before: Game, after: "Record", gains: Sequence[str]) -> None:
    """Show the sheets as a catch-up will leave them, with the cells that it changes marked."""
    marks = {
        seat: changed
        for seat, (old, new) in enumerate(zip(before.players, after.game.players, strict=True))
        if (changed := [cell.spot for cell in changed_cells(old.name, old.sheet, new.sheet)])
    }
    say(*marked_sheets(after, marks), "The new cells are marked with >.", *gains)


def warn_of_assumptions(entry: Entry) -> None:
    assumed = (problem for problem in entry.problems if problem.code in _ASSUMED)
    warn(*(with_remedy(problem.message, usable_remedy(problem.remedy)) for problem in assumed))


def say_saved(done: Plan, is_shown: bool) -> None:
    entry, action = done.entries[0], done.actions[0]
    game, is_result = action.record.game, done.documents[0].is_typed_result
    warn_of_assumptions(entry)
    if done.options.goal.game and not action.writes:
        _say_up_to_date(game, is_further_on=action.verdict == "behind")
        return
    if not entry.judged:
        say(
            f"{action.game.last_played.in_figures}: {position(action.game)}."
            if is_result
            else f"{position(action.game)}."
        )
    elif not is_shown:
        say_verdict(showing.verdict_on(entry, game))
    _say_what_became_of(done, is_result)


def _say_up_to_date(game: Game, is_further_on: bool) -> None:
    ahead = "further on than" if is_further_on else "up to date with"
    say(f"The game is {ahead} these sheets already, so nothing was changed.")
    if game.phase == "extra":
        flag = next_step(shell=", or add --extra-played NAME=N", menu="")
        say(f"An extra round that missed leaves no mark. To count one, type miss{flag}.")


def _say_what_became_of(done: Plan, is_result: bool) -> None:
    action = done.actions[0]
    way_on = next_step(shell=" To go on with it: companion play", menu=" The menu offers to go on with it.")
    say(showing.what_became_of(action, by_file=not is_from_menu()) + ("" if action.game.is_over else way_on))
    if done.options.day and not done.options.day.covers(action.game.last_played):
        say("It keeps the date on which its turns were entered.")
    if is_result and action.verdict == "new":
        at_shell = f"If that is wrong: companion discard {game_flag(action.game.path)}"
        say(text(next_step(shell=at_shell, menu="If that is wrong, choose All games in the menu, and discard it.")))


def say_kept(kept: Sequence[Path]) -> None:
    say(*(text(f"A game's file as it was is kept as {for_people(str(path))}") for path in kept))
