"""The fourth step: the verdict on one game's sheets. Their rules, their cells and sums, and whose sheet is missing."""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from companion.record.reader import Record
from companion.rules.errors import CompanionError, Problem, has_error
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.sheets.check.audit import Audited, audit
from companion.sheets.check.notes import in_seat_order
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import WrittenSheet
from companion.table.intake import matching, old_rules, pictures
from companion.table.intake.absent_players import find_absent_players
from companion.table.intake.context import Context
from companion.table.intake.loose_sheets import Group, documents_of
from companion.table.intake.notes import Notes
from companion.table.intake.reading import Contents
from companion.table.intake.totals_alone import Totals


class Judged(NamedTuple):
    loose: Group
    #: In seat order.
    sheets: list[Audited]
    rules: HouseRules
    problems: list[Problem]
    #: False if something that may be a score was left out.
    is_all_counted: bool
    #: Those of players who have no sheet.
    totals: Totals
    #: The notice that a player's sheet is missing.
    missing: Problem | None
    #: For each sheet's photo, the sheet's place, which goes into an answer's key.
    places: Mapping[Any, Hashable]
    #: The game here that the sheets are known to be of: its file, and its record.
    held: tuple[Path, Record] | None = None

    @property
    def is_sound(self) -> bool:
        """Whether the sheets can be made a game: every score is counted, and is a possible one."""
        return self.is_all_counted and all(sheet.is_sound for sheet in self.sheets)


def judge_sheets(game: Group, contents: Contents, context: Context, notes: Notes) -> Judged:
    """Judge a game's sheets, beside the game that was named or that their printed code names."""
    of_files = [problem for document in documents_of(game) for problem in contents.problems_of[document]]
    of_files += _given_twice(game)
    if file := context.goal.game:
        return _judge(game, of_files, file.record.game, context, notes)._replace(held=(file.path, file.record))
    return _judge_beside_printed(game, of_files, context, notes) or _judge(game, of_files, None, context, notes)


def _judge_beside_printed(game: Group, of_files: Sequence[Problem], context: Context, notes: Notes) -> Judged | None:
    """Find the game under way that the pages' code names, unless the players would not have it caught up.

    Games that were begun on one day can share a mark, so the scores must fit too.
    """
    marks, goal = pictures.printed_marks([loose.sheet for loose in game]), context.goal
    if not marks or not notes.is_anybody_there or goal.save_as or goal.totals:
        return None
    for like in context.library.printed_with(marks):
        record, aside = context.library.record_of(like), notes.aside()
        with suppress(CompanionError):
            judged = _judge(game, of_files, record.game, context, aside)
            matching.check_same_game(record.game, judged)
            if goal.saves and not matching.ask_to_catch_up(like, notes, is_sure=True):
                return None
            notes.adopt(aside)
            return judged._replace(held=(like.path, record))
    return None


def _judge(game: Group, of_files: Sequence[Problem], held: Game | None, context: Context, notes: Notes) -> Judged:
    """Settle the rules and audit each sheet. The scores of the game that is `held` settle doubts."""
    is_saving = context.goal.saves and notes.is_anybody_there
    written = pictures.settled([(loose.sheet, loose.place) for loose in game], held, is_saving, notes)
    rules, problems = _rules_in_force(game, written, context).for_sheets(written)
    pictures.check_rules(written, rules)
    sheets = in_seat_order([audit(sheet, rules) for sheet in written])
    problems = [*of_files, *problems, *(problem for sheet in sheets for problem in sheet.problems)]
    if any(problem.code == "uncounted" and problem.remedy for problem in of_files):
        problems = _without_sums(problems)
    totals, missing = find_absent_players(game, written, context.goal.totals, bool(context.goal.game))
    places = {pictures.photo_of(sheet): loose.place for sheet, loose in zip(written, game, strict=True)}
    return Judged(game, sheets, rules, problems, not has_error(of_files), totals, missing, places)


def _without_sums(problems: Sequence[Problem]) -> list[Problem]:
    """Leave out the wrong sums of a sheet with a row that was not counted, since they follow from that."""
    return [problem for problem in problems if problem.code != "wrong-sum"]


def _rules_in_force(game: Group, written: Sequence[WrittenSheet], context: Context) -> RulesInForce:
    in_force = context.in_force
    if not in_force.are_a_games_own and (stated := old_rules.stated_rules(written)):
        in_force = in_force._replace(usual=stated, are_a_games_own=True)
    fitted = dict.fromkeys(filter(None, map(context.rules_of.get, documents_of(game))))
    choices = [old_rules.with_settings(in_force, settings) for settings in fitted]
    if len(choices) < 2:
        return next(iter(choices), in_force)
    # Each player's file may suggest another score for an added hand.
    return min(choices, key=lambda choice: sum(len(audit(sheet, choice.given()).problems) for sheet in written))


def _given_twice(game: Group) -> list[Problem]:
    """Say that one sheet was given twice, so that a player's may be missing. In a folder, it may only be a retake."""
    message = "{} shows the same sheet as {}, so no winner is named. Give one picture of each player's sheet."
    return [
        Problem("error", "same-sheet", message.format(loose.twin, loose.source), loose.sheet.file)
        for loose in game
        if loose.twin and (len(game) == 1 or not loose.document.folders)
    ]
