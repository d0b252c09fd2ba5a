"""A plan on the screen and as JSON: what was found, a question, and what became of each game."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from companion.cli.next_steps import game_flag, is_from_menu, next_step
from companion.cli.output import as_typed, complain, describe, print_json, say, text, warn, with_remedy
from companion.cli.views.close_up import close_up
from companion.cli.views.game_screen import marked_sheets
from companion.files.names import for_people
from companion.rules import standing
from companion.rules.cell_edits import changed_cells
from companion.rules.errors import Problem, has_error
from companion.rules.game import Game
from companion.rules.words import count
from companion.table.finding import name_of
from companion.table.intake import wording
from companion.table.intake.as_json import entry_json, refusal_of
from companion.table.intake.entries import Entry
from companion.table.intake.pictures import weight_of_doubts
from companion.table.intake.plan import Plan
from companion.table.intake.position import OPTIONS
from companion.table.intake.questions import Question
from companion.table.wording.record_book import position

if TYPE_CHECKING:
    from companion.record.reader import Record

#: The codes of what was taken for granted, which is said once the game is saved.
_ASSUMED = (*OPTIONS, "undated", "continues")


def say_question(question: Question, left: int, screen: Console) -> None:
    problem = question.problem._replace(remedy=None)
    if not question.crop:
        if problem.message:
            place = problem.cell or problem.file
            say(f"{place}: {problem.message}" if place and left > 1 else problem.message)
        return
    photo, box = question.crop
    heading = photo.file + (f", page {photo.page}" if photo.page else "") + f" ({count(left, 'question')} left)"
    say("", text(heading, "bold"))
    if question.key.kind != "name" or not photo.theirs:  # on their own sheet, that is a strip too wide to draw legibly
        say(*close_up(partial(photo.close_up, box), box.width / box.height, screen))
    if question.key.kind == "cell":
        how = "Enter accepts. Or type" if question.suggestion else "Type"
        say(problem.message, f"{how} the number, 0 for a dash, . for an open cell, or back.")
    elif question.key.kind == "label":
        say(problem.message, "Enter accepts. Or type the row's name, none if it holds no scores, or back.")


def say_problems(problems: Sequence[Problem]) -> None:
    errors = sum(problem.severity == "error" for problem in problems)
    say(*map(describe, problems), f"Found {count(errors, 'error')}." if errors else "No errors found.")


def _by_name(problem: Problem) -> Problem:
    """Leave the folders out of a problem's place."""
    return problem._replace(file=problem.file and Path(problem.file).name)


def say_checked(made: Plan, json: bool) -> int:
    """Report on each game, and give the exit status. What is about no one game is said with the first."""
    entries = made.entries or [Entry(made.documents)]
    entries = [entries[0]._replace(problems=[*made.problems, *entries[0].problems]), *entries[1:]]
    for entry in entries:
        if entry.refusal and not entry.game and not has_error(entry.problems):
            complain(entry.refusal)
        if json:
            print_json(entry_json(entry, with_remedy))
        elif entry.judged and entry.game:
            if len(entries) > 1:
                say(text(": ".join(filter(None, (wording.source(entry), entry.day))), "bold"))
            say_problems([_by_name(each) if len(entries) > 1 else each for each in entry.problems])
            say(*wording.totals(entry.game, entry.judged.is_sound, entry.names_winner))
            say(*filter(None, [weight_of_doubts(entry.game, entry.pictures)]))
        else:
            say(*map(describe, entry.problems))
            if (game := entry.game) and not entry.refusal:
                what = (
                    f"{wording.source(entry)}: {entry.day}."
                    if entry.cell
                    else f"{entry.documents[0].name}: every turn is legal."
                )
                end = f"{standing.outcome(game, game.winners)}." if entry.cell else standing.whose_turn(game)
                say(f"{what} {standing.standings(game)}. {end}")
    return max(1 if has_error(each.problems) else 0 if each.game else 2 for each in entries)


def say_findings(made: Plan) -> None:
    """Report on the one game of a plan, before it is saved."""
    entry = made.entries[0]
    problems = [*made.problems, *(each for each in entry.problems if each.code not in _ASSUMED)]
    if entry.judged and not made.options.game:
        say_problems(problems)
    elif entry.judged or not entry.refusal:
        say(*map(describe, problems))
    if entry.game and made.options.assume:
        warn(*filter(None, [weight_of_doubts(entry.game, entry.pictures)]))


def say_list(made: Plan) -> None:
    """List each game under what becomes of it, and then whatever could not be used."""
    games = sorted(
        ((each, each.action) for each in made.entries if each.action), key=lambda pair: pair[1].game.last_played
    )
    for heading, verdicts in wording.HEADINGS.items():
        lines = []
        for entry, action in (pair for pair in games if pair[1].verdict in verdicts):
            like = action.like or (action.game if action.old else None)
            remarks = [f"as {name_of(like.path)}"] if like else wording.remarks(entry)
            lines.append(
                f"  {action.game.last_played}: {position(action.game)} ({'; '.join([wording.source(entry), *remarks])})"
            )
        if lines:
            say(text(heading.capitalize(), "bold"), *lines)
    for action in (action for action in made.actions if action.verdict == "discarded" and action.like):
        command = f"companion import {as_typed(str(action.like and action.like.path))}"
        say(
            text(
                "  To bring it back" + next_step(shell=f": {command}", menu=", choose All games, and Discarded games.")
            )
        )
    problems = [_by_name(each) if is_from_menu() else each for each in dict.fromkeys(_listed_problems(made))]
    for heading, severity in (("Notices", "notice"), ("Could not be used", "error")):
        if lines := [f"  {describe(each)}" for each in problems if each.severity == severity]:
            say(text(heading, "bold"), *lines)


def _listed_problems(made: Plan) -> Iterator[Problem]:
    yield from made.problems
    for entry in made.entries:
        files = " and ".join(each.name for each in entry.documents)
        if not entry.refusal:
            yield from (
                each._replace(file=each.file or files) for each in entry.problems if each.code not in wording.REMARKS
            )
        elif made.is_bulk or entry.game:
            first = next(
                (each for each in entry.problems if each.severity == "error" and each.code != "wrong-sum"),
                refusal_of(entry),
            )
            yield first._replace(
                file=first.file or files, message=first.message.removeprefix(f"{files} can't be used: ")
            )


def say_new_cells(before: Game, after: "Record") -> None:
    """Show the sheets as a catch-up will leave them, with the cells that it changes marked."""
    marks = {
        seat: changed
        for seat, (old, new) in enumerate(zip(before.players, after.game.players, strict=True))
        if (changed := [cell.spot for cell in changed_cells(old.name, old.sheet, new.sheet)])
    }
    say(*marked_sheets(after, marks), "The new cells are marked with >.", *wording.gains(before, after.game))


def warn_of_assumptions(entry: Entry) -> None:
    warn(*(with_remedy(each.message, each.remedy) for each in entry.problems if each.code in _ASSUMED))


def say_saved(done: Plan, is_shown: bool) -> None:
    entry, action = done.entries[0], done.actions[0]
    game, is_result = action.record.game, done.documents[0].is_typed_result
    warn_of_assumptions(entry)
    if done.options.game and not action.writes:
        ahead = "further on than" if action.verdict == "behind" else "up to date with"
        say(f"The game is {ahead} these sheets already, so nothing was changed.")
        if game.phase == "extra":
            say("An extra round that missed leaves no mark. To count one, type miss, or add --extra-played NAME=N.")
        return
    if not entry.judged:
        say(f"{action.game.last_played}: " * is_result + f"{position(action.game)}.")
    elif not is_shown:
        say(*wording.totals(game, True, entry.names_winner or len(game.players) > len(entry.judged.sheets)))
    way_on = next_step(shell="To go on with it: companion play", menu="The menu offers to go on with it.")
    say(wording.verdict(action, by_file=not is_from_menu()) + ("" if game.is_over else f" {way_on}"))
    if done.options.day and not done.options.day.covers(action.game.last_played):
        say("It keeps the date on which its turns were entered.")
    if is_result and action.verdict == "new":
        at_shell = f"If that is wrong: companion discard {game_flag(action.game.path)}"
        say(text(next_step(shell=at_shell, menu="If that is wrong, choose All games in the menu, and discard it.")))


def say_kept(kept: Sequence[Path]) -> None:
    say(*(text(f"A game's file as it was is kept as {for_people(str(path))}") for path in kept))
