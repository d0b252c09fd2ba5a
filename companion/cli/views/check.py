"""What `check` found, on the screen and as JSON."""

from collections.abc import Sequence
from typing import Any

from companion.cli.output import complain, describe, print_json, say
from companion.record.state import game_state
from companion.rules.errors import Problem
from companion.rules.game import Game
from companion.rules.words import count
from companion.table import summary
from companion.table.checking import Checked, CheckedSheets, Unusable
from companion.table.summary import DOT


def say_checked(checked: Checked, json: bool) -> None:
    if isinstance(checked, Unusable):
        complain(checked.error)
        if json:
            file = str(checked.paths[0]) if len(checked.paths) == 1 else None
            print_json(game_state(None, [Problem("error", checked.error.message, file)]))
    elif json:
        print_json(
            _sheets_state(checked) if isinstance(checked, CheckedSheets) else game_state(checked.game, checked.problems)
        )
    elif isinstance(checked, CheckedSheets):
        say_problems(checked.problems)
        say_result(checked.game, checked.is_sound, checked.names_winner)
        say(*filter(None, [checked.about_doubts]))
    elif checked.game and not checked.problems:
        game = checked.game
        say(f"{checked.path}: every turn is legal. {summary.standings(game)}. {summary.whose_turn(game)}")
    else:
        say(*map(describe, checked.problems))


def _sheets_state(checked: CheckedSheets) -> dict[str, Any]:
    verdict = [Problem("notice", checked.about_doubts)] if checked.about_doubts else []
    state = game_state(checked.game, checked.problems + verdict)
    if not checked.names_winner:
        state["winners"] = []
    if checked.pictures:
        state["doubts"] = [
            {"player": name, "row": place.key, "column": place.column, "read": read, "others": others}
            for name, photo in checked.pictures
            for place, read, others, _ in photo.doubts
        ]
        state["doubts_could_change_winner"] = checked.is_in_doubt
    return state


def say_problems(problems: Sequence[Problem]) -> None:
    errors = sum(problem.severity == "error" for problem in problems)
    say(*map(describe, problems), f"Found {count(errors, 'error')}." if errors else "No errors found.")


def say_result(game: Game, is_sound: bool = True, names_winner: bool = True) -> None:
    unsound = "The totals, with impossible values as written and unreadable ones left out:"
    say("The true totals:" if is_sound else unsound if names_winner else "The totals of what could be counted:")
    for player in game.standings:
        sheet = player.sheet
        facts = [str(sheet.total), count(sheet.perfects, "Perfect"), count(player.extra_rounds, "extra round")]
        if not sheet.is_full:
            facts.append(f"{sheet.filled} of {sheet.shape.cells} cells")
        if sheet.perfect_game:
            facts.append(f"a Perfect Game, with {sheet.perfect_game}")
        say(f"  {player.name}  {DOT.join(facts)}")
    if not names_winner:
        say("No winner is named, since not every score is counted.")
    elif game.is_over:
        say(summary.outcome(game, game.winners) + ("." if is_sound else ", unless the corrections change that."))
    else:
        say(f"Not finished: {summary.whose_turn(game)}.")
