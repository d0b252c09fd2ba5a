"""A player's habits, and the worst example of each on the sheet as it stood."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from companion.coach.habits import Habit
from companion.coach.slips import Slip
from companion.rules.game import Game
from companion.rules.words import count
from companion.table.blocks import Block, Gap, Heading, Listing, MarkedSheet, Text

_WROTE, _BETTER = "X", "OK"
NO_HABIT = "No habit is worth naming."


class Recent(NamedTuple):
    """A player's habits over their last games."""

    name: str
    games: int
    habits: list[Habit]
    #: The game that each slip is from, in words.
    played_in: Mapping[Slip, str]


def round_in_words(game: Game, number: int) -> str:
    cells = game.shape.cells
    return f"round {number}" if number <= cells else f"extra round {number - cells}"


def slip_in_words(slip: Slip, game_called: str = "") -> str:
    played, better = slip.in_words
    when = round_in_words(slip.before, slip.round) + (f" of {game_called}" if game_called else "")
    return f"{when}: {played}. Better: {better}."


def habit_in_words(habit: Habit) -> str:
    words = habit.words[0].upper() + habit.words[1:]
    return f"{words}: {len(habit.slips)} times, about {count(round(habit.cost), 'point')}."


def habit_blocks(habits: Sequence[Habit], played_in: Mapping[Slip, str]) -> Iterator[Block]:
    """List the habits, and show the sheet for the first."""
    for number, habit in enumerate(habits, 1):
        worst = slip_in_words(habit.worst, played_in.get(habit.worst, ""))
        yield Listing([(f"{number}.", f"{habit_in_words(habit)} {habit.lesson}"), ("", f"The worst was {worst}")])
        if number == 1:
            yield from _sheet_blocks(habit.worst)


def example_blocks(habit: Habit, game_called: str = "") -> list[Block]:
    worst = f"The worst cost {habit.worst.cost:.0f}, in {slip_in_words(habit.worst, game_called)}"
    return [Heading(habit_in_words(habit)), Text(habit.lesson), Text(worst), *_sheet_blocks(habit.worst)]


def _sheet_blocks(slip: Slip) -> list[Block]:
    chosen, better = slip.cells
    caption, marks = "This is the sheet as it stood.", {}
    for spot, mark, meaning in ((chosen, _WROTE, "the cell that was written"), (better, _BETTER, "the better cell")):
        if spot and spot not in marks:
            marks[spot] = mark
            caption += f" {mark} is {meaning}."
    return [MarkedSheet(caption, slip.before, marks), Gap()]


def recent_blocks(players: Sequence[Recent]) -> Iterator[Block]:
    for player in players:
        games = "one game" if player.games == 1 else f"the last {player.games} games"
        yield Heading(f"{player.name}, over {games} with typed turns")
        yield from habit_blocks(player.habits, player.played_in) if player.habits else [Text(NO_HABIT, is_detail=True)]


def habits_json(habits: Sequence[Habit]) -> list[dict[str, Any]]:
    return [
        {
            "words": habit.words,
            "times": len(habit.slips),
            "cost": round(habit.cost, 1),
            "lesson": habit.lesson,
            "worst": slip_json(habit.worst),
        }
        for habit in habits
    ]


def slip_json(slip: Slip) -> dict[str, Any]:
    return {
        "cost": round(slip.cost, 1),
        "round": slip.round,
        "played": slip.played,
        "better": slip.better,
        "why": slip.why,
    }
