"""Going over a game: what the dice gave, what the choices cost, and where it turned. Only what was typed is judged."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from companion.coach.habits import Habit, find_habits
from companion.coach.position import Positions
from companion.coach.preparation import Coach, coach_for
from companion.coach.prospects import look_ahead
from companion.coach.slips import Slip, as_rolled, has_holds, needed_no_hold, placing, throwing
from companion.coach.winning import Outlook, chances_of, outlooks_of
from companion.rules.errors import IllegalError
from companion.rules.game import Game, Player
from companion.rules.referee import Played
from companion.rules.turn import Action

COSTLIEST = 5


class Change(NamedTuple):
    """A step of the game that is no turn."""

    before: Game
    after: Game
    kind: Literal["catch-up", "fix", "seats"]


Step = Played | Change


class Stretch(NamedTuple):
    """What reached a sheet with no typed turn behind it: rounds played on paper, or cells that were put right."""

    is_catch_up: bool
    #: The turns that the player had taken before it and after it.
    start: int
    end: int
    #: How it moved the expected final total.
    change: float


class Verdict(NamedTuple):
    name: str
    #: The expected final total before the first reviewed step, after the last, and after each round.
    start: float
    end: float
    expected: dict[int, float]
    #: Every choice that cost something, the costliest first.
    slips: list[Slip]
    #: What the dice gave in the turns whose holds were typed. None unless the player typed them in most turns.
    dice: float | None
    #: What the dice and the holds gave together in the other typed turns. None if there was no such turn.
    untyped: float | None
    stretches: list[Stretch]

    @property
    def cost(self) -> float:
        return sum(slip.cost for slip in self.slips)

    @property
    def costliest(self) -> list[Slip]:
        return self.slips[:COSTLIEST]

    @property
    def habits(self) -> list[Habit]:
        return find_habits(self.slips)

    @property
    def luck(self) -> float:
        """Whatever, in the typed turns, the typed choices don't explain."""
        return (self.dice or 0) + (self.untyped or 0)

    @property
    def paper(self) -> float:
        return sum(stretch.change for stretch in self.stretches)


class TurningPoint(NamedTuple):
    """The step that did most for whoever won, or is now the likeliest to."""

    step: Step
    name: str
    before: float
    after: float


class Review(NamedTuple):
    verdicts: list[Verdict]
    #: For each player, the chance of winning after each round. Empty if nobody ever had a rival.
    chances: dict[str, dict[int, float]]
    turning_point: TurningPoint | None
    #: The rounds played before and after each catch-up.
    on_paper: list[tuple[int, int]]


def check_steps(steps: Sequence[Step]) -> None:
    if not any(isinstance(step, Played) for step in steps):
        raise IllegalError("There are no typed turns to review: a new game or a sheet from paper has no history.")


def review(steps: Sequence[Step]) -> Review:
    """`steps` are those since the last veto."""
    check_steps(steps)
    games = [steps[0].before, *(step.after for step in steps)]
    coach = coach_for(games[-1].rules)
    players = list(dict.fromkeys(player for game in games for player in game.players))
    outlooks = dict(zip(players, outlooks_of(coach, players), strict=True))
    verdicts = [
        _verdict(name, own, outlooks)
        for name in games[-1].names
        if (own := [step for step in steps if _is_about(name, step)])
    ]
    tables = [_chances(game, outlooks) for game in games]
    by_round = sorted(dict(zip(map(round_of, games), tables, strict=True)).items())
    chances = {name: {at: table[name] for at, table in by_round if name in table} for name in games[-1].names}
    on_paper = [(round_of(step.before), round_of(step.after)) for step in steps if _is_catch_up(step)]
    return Review(
        verdicts, {name: line for name, line in chances.items() if line}, _turning_point(steps, tables), on_paper
    )


def round_of(game: Game) -> int:
    """The round that the game has come to. It stands still while a latecomer catches up."""
    return max(player.turns for player in game.players)


def _is_catch_up(step: Step) -> bool:
    return isinstance(step, Change) and step.kind == "catch-up"


def _is_about(name: str, step: Step) -> bool:
    if isinstance(step, Played):
        return step.before.player.name == name
    return step.kind != "seats" and name in step.before.names and step.before.named(name) != step.after.named(name)


def _chances(game: Game, outlooks: dict[Player, Outlook]) -> dict[str, float]:
    """The chance of each player at the table; none for one who sits alone."""
    if len(game.seated) < 2:
        return {}
    chances = chances_of([outlooks[player] for player in game.seated])
    return {player.name: min(max(chance, 0), 1) for player, chance in zip(game.seated, chances, strict=True)}


def _turning_point(steps: Sequence[Step], tables: list[dict[str, float]]) -> TurningPoint | None:
    last = next((table for table in reversed(tables) if table), {})
    name = max(last, key=last.__getitem__, default="")
    points = [
        TurningPoint(step, name, before[name], after[name])
        for step, before, after in zip(steps, tables, tables[1:], strict=False)
        if (isinstance(step, Played) or _is_catch_up(step)) and after.get(name, 0) > before.get(name, 1)
    ]
    return max(points, key=lambda point: point.after - point.before, default=None)


class Judged(NamedTuple):
    #: The expected final total before the turn, from solving it.
    expected: float
    slips: list[Slip]
    #: Whether all its choices are known, so that the rest is the dice's doing.
    is_known: bool


def judge_turns(turns: Sequence[Played]) -> list[Judged]:
    """Judge one player's turns, each by the rules of its time."""
    types_holds = sum(map(has_holds, turns)) > len(turns) / 2
    stretches = groupby(map(as_rolled, turns), key=lambda played: played.before.rules)
    return [judged for rules, alike in stretches for judged in _judge_alike(coach_for(rules), list(alike), types_holds)]


def _judge_alike(coach: Coach, turns: list[Played], types_holds: bool) -> list[Judged]:
    prospects = look_ahead(coach.network, Positions.of(coach.network.board, [each.before.player for each in turns]))
    plans = prospects.plans()
    judged = []
    for number, played in enumerate(turns):
        player = played.before.player
        plan, is_forfeit = plans[player.rolls], played.turn.action is Action.FORFEIT
        slips = [] if is_forfeit else [*throwing(played, number, prospects, plan), *placing(played, number, prospects)]
        is_known = types_holds and (has_holds(played) or needed_no_hold(played, number, plan))
        judged.append(Judged(player.sheet.total + float(plan.mean[number]), slips, is_known and not is_forfeit))
    return judged


def _verdict(name: str, steps: list[Step], outlooks: dict[Player, Outlook]) -> Verdict:
    judged = judge_turns([step for step in steps if isinstance(step, Played)])
    first = steps[0].before.named(name)
    start = now = judged[0].expected if isinstance(steps[0], Played) else outlooks[first].mean
    expected, turns = {first.turns: start}, iter(judged)
    gains: dict[bool, float] = {}
    stretches = []
    for step in steps:
        player = step.after.named(name)
        change, now = outlooks[player].mean - now, outlooks[player].mean
        expected[player.turns] = now
        if isinstance(step, Played):
            turn = next(turns)
            gains[turn.is_known] = gains.get(turn.is_known, 0) + change + sum(slip.cost for slip in turn.slips)
        else:
            stretches.append(Stretch(_is_catch_up(step), step.before.named(name).turns, player.turns, change))
    slips = sorted((slip for turn in judged for slip in turn.slips), key=lambda slip: -slip.cost)
    by_round = {number: total for number, total in sorted(expected.items()) if number <= player.turns}
    return Verdict(name, start, now, by_round, slips, gains.get(True), gains.get(False), stretches)
