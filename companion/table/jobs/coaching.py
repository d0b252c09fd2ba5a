"""The coach's jobs. This loads numpy, so it is imported only when one of them is wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from companion.coach.habits import Habit
from companion.coach.slips import Slip
from companion.coach.tally import Tally
from companion.record import folder
from companion.rules.errors import IllegalError, Remedy
from companion.rules.house import HouseRules
from companion.sheets.write.styles import Paper
from companion.table.blocks import Heading, texts
from companion.table.coaching import ask_for_hint, review_game
from companion.table.jobs.printing import ask_for_paper
from companion.table.recent_habits import recent_habits
from companion.table.replies import Advised, File, Link, Report
from companion.table.reports.habits import example_blocks, habits_json, recent_blocks
from companion.table.reports.hint import hint_json
from companion.table.reports.review import review_blocks, review_json
from companion.table.reports.simulation import simulation_blocks, simulation_json
from companion.table.simulating import Comparison, simulated_games, yardstick
from companion.table.table import Table
from companion.table.wording import hints


def hint(table: Table, words: Sequence[str], rolls_left: int | None = None, for_win: bool = False) -> Advised:
    table.session.file.reload()
    found = ask_for_hint(table.session, " ".join(words), rolls_left, for_win, partial(table.progress, hints.PREPARING))
    headline, reasons = hints.headline(found), hints.reasons(found)
    first, *rest = headline
    blocks = [Heading(first), *texts(*([] if found.advice.options else rest), *reasons)]
    return Advised("The coach", blocks, hint_json(found), headline=headline, reasons=reasons, so_far=found.so_far)


def review(table: Table) -> Report:
    record = table.record
    found = review_game(record, partial(table.progress, hints.PREPARING))
    report = Report("Where the game was won", review_blocks(record.game, found), review_json(record.game, found), True)
    printing = Link("Make a copy to print", lambda: ask_for_paper(partial(review_as_pdf, table, report)))
    examples = [link for verdict in found.verdicts for link in _example_links(verdict.name, verdict.habits, {})]
    over_the_last = Link("Habits over your last ten games", partial(habits, table))
    tip = Remedy("For your habits over the last ten games, add {}.", "habits")
    return replace(report, links=[printing, over_the_last, *examples], tips=[tip])


def habits(table: Table) -> Report:
    """Name the habits of this game's players, over the last ten games of each."""
    players = recent_habits(table.game.names, table.progress)
    if not players:
        raise IllegalError("None of these players has a game with typed turns to go over.")
    data = [{"name": player.name, "games": player.games, "habits": habits_json(player.habits)} for player in players]
    links = [link for player in players for link in _example_links(player.name, player.habits, player.played_in)]
    return Report("Your habits", list(recent_blocks(players)), {"players": data}, is_long=True, links=links)


def _example_links(name: str, found: Sequence[Habit], played_in: Mapping[Slip, str]) -> list[Link]:
    """Lead to the worst example of each habit after the first, whose own is in the report."""

    def example(habit: Habit) -> Report:
        return Report(f"A habit of {name}'s", example_blocks(habit, played_in.get(habit.worst, "")))

    numbered = list(enumerate(found, 1))[1:]
    return [Link(f"Show the worst of {name}'s habit {number}", partial(example, habit)) for number, habit in numbered]


def review_as_pdf(table: Table, report: Report, paper: Paper) -> File:
    from companion.sheets.write.pdf_canvas import glyph_notices
    from companion.table.reports.pdf import report_as_pdf

    return File("Review.pdf", report_as_pdf(report, paper), warnings=glyph_notices(table.game.names))


@dataclass(frozen=True)
class Trial:
    """How the coach is to play, and where to keep its games, if anywhere."""

    seed: int = 1
    early_restarts: bool = False
    out: Path | None = None
    force: bool = False


def simulate(table: Table, settings: Sequence[tuple[str, str]], games: int, trial: Trial) -> Report:
    return try_rules(table, folder.default_rules().updated(settings), games, trial)


def try_rules(table: Table, rules: HouseRules, games: int, trial: Trial = Trial()) -> Report:
    """Have the coach play by the rules, and by the usual ones if those differ, and say how it went."""
    tally, comparison = _played(table, "Playing", rules, games, trial), None
    if (without := yardstick(rules, folder.default_rules())) != rules:
        other = _played(table, "Playing without the change", without, games, replace(trial, out=None))
        comparison = Comparison.of(tally, other, trial.seed, trial.early_restarts)
    blocks, data = simulation_blocks(tally, comparison), simulation_json(tally, trial.seed, comparison)
    return Report("The coach's trial", blocks, data)


def _played(table: Table, label: str, rules: HouseRules, games: int, trial: Trial) -> Tally:
    tally, preparing = Tally(rules), partial(table.progress, hints.PREPARING)
    for game in simulated_games(games, trial.seed, rules, trial.early_restarts, trial.out, trial.force, preparing):
        tally.add(game)
        table.progress(label, tally.games / games)
    return tally
