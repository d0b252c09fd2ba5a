"""The figures of the record book, worked out from finished games. Their keys are those of the JSON."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

from companion.files.days import Day
from companion.record.history.summaries import Score, Summary
from companion.record.people import person_keys
from companion.rules.hands import YAHTZEE
from companion.rules.shape import STANDARD

Figures = dict[str, Any]


class Appearance(NamedTuple):
    #: The game's place among those in the book, from 1.
    number: int
    game: Summary
    score: Score

    @property
    def is_contest(self) -> bool:
        return len(self.game.players) > 1

    @property
    def is_win(self) -> bool:
        return self.is_contest and self.score.name in self.game.winners


def finishers(game: Summary) -> dict[str, Score]:
    """Give those in whose records the game counts, by their keys."""
    return {key: each for key, each in zip(person_keys(game.names), game.players, strict=True) if not each.has_left}


def careers(games: Sequence[Summary]) -> dict[str, list[Appearance]]:
    found: dict[str, list[Appearance]] = {}
    for number, game in enumerate(games, 1):
        for key, score in finishers(game).items():
            found.setdefault(key, []).append(Appearance(number, game, score))
    return found


def margin(game: Summary) -> int | None:
    """How far the winner was ahead of the next, if at least two finished."""
    totals = sorted(player.total for player in game.seated)
    return totals[-1] - totals[-2] if len(totals) > 1 else None


def streaks(career: Sequence[Appearance]) -> list[list[Appearance]]:
    """Give each run of wins, and last the one that is still going, which may be empty. Undated games have no part."""
    runs: list[list[Appearance]] = [[]]
    for appearance in career:
        if not appearance.game.last_played:
            continue
        if appearance.is_win:
            runs[-1].append(appearance)
        elif appearance.is_contest and runs[-1]:
            runs.append([])
    return runs


def figures(games: Sequence[Summary], only: Sequence[str] = ()) -> Figures:
    """Work out the book for these games, oldest first. `only` narrows it to the people with those keys."""
    everyone = careers(games)
    names = {key: career[-1].score.name for key, career in everyone.items()}
    rows = dict.fromkeys([*(row.key for row in STANDARD.rows), *(key for game in games for key in game.new_rows)], 0)
    people = {key: _career(career, rows) for key, career in everyone.items() if not only or key in only}
    ranked = sorted(people, key=lambda key: (-people[key]["wins"], -people[key]["mean"]))
    contests = [(lead, game) for game in games if (lead := margin(game)) is not None]
    return {
        "games": len(games),
        "players": [people[key] for key in ranked],
        "head_to_head": _head_to_head(games, names, only),
        "closest_game": _contest(min, contests),
        "biggest_win": _contest(max, [(lead, game) for lead, game in contests if lead and _is_won_by(game, only)]),
        "together": _together(games),
        "years": _years(games, {key: everyone[key] for key in ranked}),
    }


def _is_won_by(game: Summary, only: Sequence[str]) -> bool:
    return not only or any(key in only and score.name in game.winners for key, score in finishers(game).items())


def _career(career: Sequence[Appearance], rows: dict[str, int]) -> Figures:
    sheets = [each.score for each in career if each.score.cells]
    zeros: Counter[str] = Counter()
    for sheet in sheets:
        zeros.update(sheet.zeros)
    perfects = sum(sheet.perfects for sheet in sheets)
    best, worst = (pick(career, key=lambda each: each.score.total) for pick in (max, min))
    runs = streaks(career)
    longest = max(runs, key=len)
    return {
        **_tally(career),
        "best_date": best.game.last_played or None,
        "worst": worst.score.total,
        "worst_date": worst.game.last_played or None,
        "longest_streak": len(longest),
        "longest_streak_dates": [longest[0].game.last_played, longest[-1].game.last_played] if longest else None,
        "current_streak": len(runs[-1]),
        "games_with_cells": len(sheets),
        "perfects": perfects,
        "perfects_per_game": round(perfects / len(sheets), 1) if sheets else None,
        "yahtzees": sum(sheet.yahtzees for sheet in sheets),
        "zeros": zeros.total(),
        "zeros_per_game": round(zeros.total() / len(sheets), 1) if sheets else None,
        "zeros_by_row": rows | zeros,
        "perfect_games": sum(sheet.is_perfect_game for sheet in sheets),
        "clean_games": sum(sheet.zeros.keys() <= {YAHTZEE.key} for sheet in sheets),
        "games_with_turns": sum(each.game.typed_turns > 0 for each in career),
        "mega_yahtzees": sum(sheet.has_mega_yahtzee for sheet in sheets),
        "totals": [
            {"game": number, "date": game.last_played or None, "total": score.total} for number, game, score in career
        ],
    }


def _tally(career: Sequence[Appearance]) -> Figures:
    totals = [each.score.total for each in career]
    return {
        "name": career[-1].score.name,
        "games": len(career),
        "wins": sum(each.is_win for each in career),
        "best": max(totals),
        "mean": round(sum(totals) / len(totals), 1),
    }


def _head_to_head(games: Sequence[Summary], names: dict[str, str], only: Sequence[str]) -> list[Figures]:
    meetings: dict[tuple[str, str], list[int]] = {}
    for scores in map(finishers, games):
        for first, second in combinations(sorted(scores), 2):
            if not only or first in only or second in only:
                meetings.setdefault((first, second), []).append(scores[first].total - scores[second].total)
    return [
        {
            "players": [names[key] for key in pair],
            "wins": [sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)],
            "ties": leads.count(0),
        }
        for pair, leads in meetings.items()
    ]


def _contest(pick: Callable[..., tuple[int, Summary]], contests: list[tuple[int, Summary]]) -> Figures | None:
    """Describe the game with the least or the greatest margin. The first to set a record holds it."""
    if not contests:
        return None
    lead, game = pick(contests, key=lambda contest: contest[0])
    standings = sorted(game.seated, key=lambda player: -player.total)
    return {
        "date": game.last_played or None,
        "margin": lead,
        "winners": game.winners,
        "players": [{"name": player.name, "total": player.total} for player in standings],
    }


def _together(games: Sequence[Summary]) -> Figures:
    """Work out the figures of the table as a whole, from the games that at least two players finished."""
    shared = [game for game in games if len(game.seated) > 1]
    with_sheets = [game for game in shared if all(score.cells for score in game.seated)]
    best, most = max(shared, key=_combined_total, default=None), max(with_sheets, key=_perfects, default=None)
    by_year: dict[Day, list[Summary]] = {}
    for game in shared:
        if game.last_played:
            by_year.setdefault(game.last_played.year, []).append(game)
    return {
        "games": len(shared),
        "best_total": _combined_total(best) if best else None,
        "best_date": (best.last_played or None) if best else None,
        "best_players": sorted(score.name for score in best.seated) if best else [],
        "perfects": sum(map(_perfects, with_sheets)),
        "most_perfects": _perfects(most) if most else None,
        "most_perfects_date": (most.last_played or None) if most else None,
        "years": [_year_together(year, played) for year, played in by_year.items()],
    }


def _combined_total(game: Summary) -> int:
    return sum(score.total for score in game.seated)


def _perfects(game: Summary) -> int:
    return sum(score.perfects for score in game.seated)


def _year_together(year: Day, games: Sequence[Summary]) -> Figures:
    """The mean is of one sheet, so that a year with more players at the table does not look better."""
    totals = [score.total for game in games for score in game.seated]
    mean, best = round(sum(totals) / len(totals), 1), max(map(_combined_total, games))
    return {"year": int(year), "games": len(games), "mean": mean, "best_total": best}


def _years(games: Sequence[Summary], people: dict[str, list[Appearance]]) -> list[Figures]:
    played = Counter(game.last_played.year for game in games if game.last_played)
    tallies: dict[Day, list[Figures]] = {year: [] for year in played}
    for career in people.values():
        dated = (appearance for appearance in career if appearance.game.last_played)
        for year, part in groupby(dated, key=lambda each: each.game.last_played.year):
            tallies[year].append(_tally(list(part)) | {"name": career[-1].score.name})
    return [{"year": int(year), "games": played[year], "players": tallies[year]} for year in played]
