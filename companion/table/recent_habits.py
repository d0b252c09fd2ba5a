"""Going over each player's last games for their habits. This loads numpy."""

from collections.abc import Sequence
from functools import partial

from companion.coach.habits import find_habits
from companion.coach.review import judge_turns
from companion.coach.slips import Slip
from companion.record.history.games import read_history
from companion.record.history.summaries import Summary
from companion.record.people import person_key
from companion.record.store import GameFile
from companion.rules.referee import Played
from companion.table.coaching import prepare_coach
from companion.table.reports.habits import Recent
from companion.table.table import Progress
from companion.table.wording.hints import PREPARING

LAST_GAMES = 10
_GOING_OVER = "Going over the last games"


def recent_habits(names: Sequence[str], progress: Progress) -> list[Recent]:
    """Find the habits of these players, each over the last games in which their turns were typed."""
    games = [game for game in reversed(read_history().counted) if game.typed_turns]
    slips: dict[str, list[Slip]] = {name: [] for name in names}
    played_in: dict[Slip, str] = {}
    reviewed = dict.fromkeys(names, 0)
    for number, game in enumerate(games):
        wanted = [name for name in names if reviewed[name] < LAST_GAMES]
        for name, turns in _turns_of(game, wanted).items():
            progress(_GOING_OVER, max(number / len(games), sum(reviewed.values()) / (LAST_GAMES * len(names))))
            for rules in dict.fromkeys(played.before.rules for played in turns):
                prepare_coach(rules, partial(progress, PREPARING))
            called = f"the game of {game.last_played.in_words}" if game.last_played else "an undated game"
            found = [slip for judged in judge_turns(turns) for slip in judged.slips]
            slips[name] += found
            played_in |= dict.fromkeys(found, called)
            reviewed[name] += 1
    return [Recent(name, reviewed[name], find_habits(slips[name]), played_in) for name in names if reviewed[name]]


def _turns_of(game: Summary, names: Sequence[str]) -> dict[str, list[Played]]:
    """Give the turns since the last veto of those of these players who typed any in the game."""
    there = {person_key(name): name for name in game.names}
    playing = {name: there[person_key(name)] for name in names if person_key(name) in there}
    if not playing:
        return {}
    record = GameFile(game.path).record
    turns = [outcome for outcome in record.outcomes[record.since_veto :] if isinstance(outcome, Played)]
    own = {name: [played for played in turns if played.turn.name == spelt] for name, spelt in playing.items()}
    return {name: turns for name, turns in own.items() if turns}
