"""The family's games over the years, and their records."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from companion.record.folder import name_of
from companion.record.state import progress
from companion.record.store import GameFile
from companion.rules.errors import CompanionError
from companion.rules.game import Game, Player
from companion.rules.hands import YAHTZEE
from companion.rules.names import name_key
from companion.rules.standard import ROWS


class Summary(NamedTuple):
    path: Path
    started: str
    last_played: str
    game: Game

    def as_json(self) -> dict[str, Any]:
        return {
            "name": name_of(self.path),
            "path": str(self.path),
            "started": self.started,
            "last_played": self.last_played,
            **progress(self.game),
            "players": [{"name": player.name, "total": player.sheet.total} for player in self.game.players],
        }


class History(NamedTuple):
    #: Oldest first.
    games: list[Summary]
    #: The records that could not be read, and why. They never keep the others from counting.
    damaged: dict[Path, str]


class _Appearance(NamedTuple):
    number: int
    summary: Summary
    player: Player


def read_history(paths: Iterable[Path]) -> History:
    history = History([], {})
    for path in paths:
        try:
            record = GameFile(path).record
            last = record.last_day or date.fromtimestamp(path.stat().st_mtime).isoformat()
        except (CompanionError, OSError) as error:
            history.damaged[path] = str(error)
        else:
            history.games.append(Summary(path, min([*record.days, last]), last, record.game))
    history.games.sort(key=lambda summary: (summary.last_played, summary.started))
    return history


def statistics(games: Sequence[Summary]) -> dict[str, Any]:
    """Only finished games count, and a player is the same person whatever the letter case."""
    finished = [summary for summary in games if summary.game.is_over]
    careers: dict[str, list[_Appearance]] = {}
    meetings: dict[tuple[str, str], list[int]] = {}
    for number, summary in enumerate(finished, 1):
        players = {name_key(player.name): player for player in summary.game.players}
        for key, player in players.items():
            careers.setdefault(key, []).append(_Appearance(number, summary, player))
        for first, second in combinations(sorted(players), 2):
            lead = players[first].sheet.total - players[second].sheet.total
            meetings.setdefault((first, second), []).append(lead)
    people = {key: _career(career) for key, career in careers.items()}
    return {
        "games": len(finished),
        "unfinished": len(games) - len(finished),
        "players": sorted(people.values(), key=lambda person: (-person["wins"], -person["mean"])),
        "head_to_head": [
            {
                "players": [people[key]["name"] for key in pair],
                "wins": [sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)],
                "ties": leads.count(0),
            }
            for pair, leads in meetings.items()
        ],
    }


def _career(career: Sequence[_Appearance]) -> dict[str, Any]:
    sheets = [each.player.sheet for each in career]
    totals = [
        {"game": number, "date": summary.last_played, "total": player.sheet.total} for number, summary, player in career
    ]
    points = [sheet.total for sheet in sheets]
    return {
        "name": career[-1].player.name,
        "games": len(career),
        "wins": sum(len(each.game.players) > 1 and player.name in each.game.winners for _, each, player in career),
        "best": max(points),
        "mean": round(sum(points) / len(points), 1),
        "perfects": sum(sheet.perfects for sheet in sheets),
        "yahtzees": sum(sheet.scored(YAHTZEE) for sheet in sheets),
        "zeros": sum(sheet.zeros for sheet in sheets),
        "zeros_by_row": {
            row.key: sum(sheet.row(row).count(0) for sheet in sheets if sheet.shape.has(row)) for row in ROWS
        },
        "perfect_games": sum(sheet.perfect_game is not None for sheet in sheets),
        "mega_yahtzees": sum(sheet.has_joker for sheet in sheets),
        "totals": totals,
    }
