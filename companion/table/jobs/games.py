"""All the games, and one of them with what can be done to it. Looking changes nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.record import folder
from companion.record.history.games import History, read_history
from companion.record.history.summaries import Summary
from companion.rules.errors import Remedy, UnreadableError
from companion.table.blocks import Block, Sheets, texts
from companion.table.finding import games_under_way, latest, usual_players
from companion.table.jobs.discarding import discard, discarded_games
from companion.table.jobs.job import Job
from companion.table.replies import Link, Reply, Report
from companion.table.reports.games import games_blocks, games_json, gaps_in_words
from companion.table.reports.house_rules import what_is_not_standard
from companion.table.table import Table
from companion.table.wording.record_book import remarks_briefly, standings, titles


class Listed(NamedTuple):
    """A game as a list shows it."""

    game: Summary
    title: str
    #: The totals, if the title does not give them; and the start of any remarks.
    detail: str
    is_on_table: bool


class Shelf(NamedTuple):
    """Every game, the latest first."""

    under_way: list[Listed]
    finished: list[Listed]
    #: Second copies, which don't count.
    copies: list[Listed]
    #: Why each of the others could not be read.
    gaps: list[str]
    latest: Summary | None
    has_discarded: bool
    #: Everybody who has played, the latest first.
    people: list[str]
    usual_players: list[str]

    @property
    def games(self) -> list[Listed]:
        return [*self.under_way, *self.finished, *self.copies]

    @property
    def on_table(self) -> Listed | None:
        return next((listed for listed in self.games if listed.is_on_table), None)

    def has_use_for(self, job: Job) -> bool:
        """Whether a main job needs no game, or there is one that suits it."""
        return job.for_games is None or any(job.suits(listed.game) for listed in self.games)


def shelf(history: History | None = None) -> Shelf:
    history = history or read_history()
    title_of, current = titles(history.games), folder.current_game()

    def listed(game: Summary) -> Listed:
        is_on_table = current is not None and folder.is_same_file(current, game.path)
        details = [] if game.is_over else [standings(game)]
        return Listed(game, title_of[game.path], " ".join([*details, *remarks_briefly(game)]), is_on_table)

    under_way = games_under_way(history)
    finished = [game for game in reversed(history.counted) if game.is_over]
    copies = [game for game in history.games if game.path in history.copies and game not in under_way]
    return Shelf(
        under_way=[listed(game) for game in under_way],
        finished=[listed(game) for game in finished],
        copies=[listed(game) for game in copies],
        gaps=gaps_in_words(history),
        latest=latest(history),
        has_discarded=bool(folder.discarded_games()),
        people=history.people,
        usual_players=usual_players(history),
    )


def list_games(_table: Table) -> Report:
    history = read_history()
    tips = [] if history.games or history.missing else [Remedy("Start one with: companion play Ann Ben")]
    if history.missing:
        tips.append(Remedy("To forget a missing game: companion discard {}", "game", (str(history.missing[0]),)))
    return Report("Games", games_blocks(history), games_json(history), warnings=gaps_in_words(history), tips=tips)


def choose_game(table: Table, jobs: Sequence[Job]) -> Report:
    """List every game as a link to itself. One that is damaged or missing can only be discarded."""
    history = read_history()
    found = shelf(history)
    links = []
    for listed in found.games:
        copy = ", a second copy" if listed in found.copies else ""
        label = " ".join([listed.title + copy, *remarks_briefly(listed.game)])
        links.append(Link(label, partial(one_game, table.at(listed.game.path), jobs)))
    for path in (*history.damaged, *history.missing):
        links.append(Link(f"{folder.name_of(path)}, which can't be read", partial(discard, table.at(path))))
    if found.has_discarded:
        links.append(Link("Discarded games", partial(discarded_games, table)))
    return Report("All games", [], warnings=found.gaps, links=links)


def one_game(table: Table, jobs: Sequence[Job]) -> Report:
    """Show the game in hand, with a link for each job that suits it."""
    history, game = read_history(), table.game
    summary = summary_at(table.path, history)
    links = [Link(job.label, partial(job.begin, table)) for job in jobs if job.begin and job.suits(summary)]
    blocks: list[Block] = texts(what_is_not_standard(game.rules)) if summary.are_rules_known else []
    blocks += texts(*(f"Remark: {text}" for text in summary.remarks))
    if original := history.copies.get(summary.path):
        blocks += texts(f"This is a second copy of {folder.name_of(original)}, so it is not counted.")
    return Report(titles(history.games)[summary.path], [Sheets(game), *blocks], links=links)


def summary_at(path: Path, history: History) -> Summary:
    if found := next((game for game in history.games if folder.is_same_file(game.path, path)), None):
        return found
    raise UnreadableError("That game is no longer here. Choose another.")


def for_some_game(table: Table, job: Callable[[Table], Reply], suits: Callable[[Summary], bool]) -> Reply:
    """Ask which game a job is for, unless only one suits it."""
    found = shelf()
    games = [listed for listed in (*found.under_way, *found.finished) if suits(listed.game)]
    links = [Link(listed.title, partial(job, table.at(listed.game.path))) for listed in games]
    if not links:
        raise UnreadableError("There is no game for that yet.")
    return links[0].follow() if len(links) == 1 else Report("Which game?", [], links=links)
