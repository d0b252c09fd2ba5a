"""What goes into the coach's review of a game."""

from collections.abc import Iterator
from typing import Any

from companion.coach.advice import caveats
from companion.coach.reasons import written
from companion.coach.review import Review, Stretch, TurningPoint, Verdict, round_of
from companion.rules.game import Game
from companion.rules.referee import Played
from companion.rules.standing import outcome, standings
from companion.rules.words import count, signed
from companion.table.blocks import Block, Chart, Gap, Heading, Text, texts
from companion.table.reports.habits import NO_HABIT, habit_blocks, habits_json, round_in_words, slip_in_words, slip_json
from companion.table.wording.hints import percent

_ON_PAPER = "on paper"
_ESTIMATES = "These figures are estimates, measured against the coach's own play. Only what was typed is judged."


def _rounds(game: Game, start: int, end: int) -> str:
    """Name the rounds after `start`, up to `end`."""
    if end <= start + 1:
        return round_in_words(game, max(end, 1))
    if end <= game.shape.cells:
        return f"rounds {start + 1} to {end}"
    return f"{round_in_words(game, start + 1)} to {round_in_words(game, end)}"


def _stretch_words(game: Game, stretch: Stretch) -> str:
    if not stretch.is_catch_up:
        return f"A cell put right after {round_in_words(game, stretch.start)}"
    if stretch.end <= stretch.start:
        return f"Changed on paper after {round_in_words(game, stretch.start)}"
    return f"On paper, {_rounds(game, stretch.start, stretch.end)}"


def _account(game: Game, verdict: Verdict) -> list[str]:
    """Say where the points between the start and the end went."""
    parts = [("Your choices", -verdict.cost)] if verdict.dice is not None or verdict.untyped is not None else []
    if verdict.dice is not None:
        parts.append(("Luck" if verdict.untyped is None else "Luck, on turns with every roll typed", verdict.dice))
    if verdict.untyped is not None:
        parts.append(("Luck, and which dice you kept", verdict.untyped))
    parts += [(f"{_stretch_words(game, each)} (not judged)", each.change) for each in verdict.stretches]
    return [f"{words}: {signed(round(points))}" for words, points in parts]


def _turning_words(game: Game, point: TurningPoint) -> str:
    step = point.step
    before, after = percent(point.before, False), percent(point.after, step.after.is_over)
    if isinstance(step, Played):
        what = f"{round_in_words(game, step.round)}, when {step.before.player.name} {written(step)}"
    else:
        what = f"{_rounds(game, round_of(step.before), round_of(step.after))}, on paper"
    return f"The turning point was {what}. {point.name}'s chance of winning went from {before} to {after}."


def _result(game: Game, review: Review) -> list[str]:
    stands = f"{outcome(game, game.winners)}." if game.is_over else f"So far: {standings(game)}."
    return [stands, *([_turning_words(game, review.turning_point)] if review.turning_point else [])]


def _verdict_blocks(game: Game, verdict: Verdict) -> Iterator[Block]:
    end = f"finished on {verdict.end:.0f}" if game.is_over else f"now expects {verdict.end:.0f}"
    if game.named(verdict.name).has_left:
        end = f"left on course for {verdict.end:.0f}"
    yield Heading(f"{verdict.name} {end}. From the same start, the coach averages {verdict.start:.0f}.")
    yield from (Text(line, is_detail=True) for line in _account(game, verdict))
    if habits := verdict.habits:
        yield Text("The habits that cost most:", is_detail=True)
        yield from habit_blocks(habits, {})
    else:
        yield Text(NO_HABIT, is_detail=True)
    in_a_habit = {slip for habit in habits for slip in habit.slips}
    if others := [slip for slip in verdict.slips if slip not in in_a_habit]:
        rest = (
            f"{count(len(others), 'other choice' if habits else 'choice')} cost {sum(slip.cost for slip in others):.1f}"
        )
        yield Text(f"{rest}. The costliest, at {others[0].cost:.1f}, was {slip_in_words(others[0])}", is_detail=True)


def _charts(review: Review) -> Iterator[Chart]:
    def chart(caption: str, series: dict[str, dict[int, float]], in_percent: bool) -> Chart:
        rounds = [number for line in series.values() for number in line]
        ends = f"round {min(rounds)}", str(max(rounds))
        return Chart(f"{caption}, round by round", series, ends, in_percent, review.on_paper, _ON_PAPER)

    yield chart("Expected final total", {verdict.name: verdict.expected for verdict in review.verdicts}, False)
    lines = {name: {at: 100 * chance for at, chance in line.items()} for name, line in review.chances.items()}
    if len(lines) == 2:  # one line is only the other upside down
        name = max(lines, key=lambda name: lines[name][max(lines[name])])
        yield chart(f"{name}'s chance of winning", {name: lines[name]}, True)
    elif lines:
        yield chart("Chance of winning", lines, True)


def _verdict_json(verdict: Verdict, chances: dict[int, float]) -> dict[str, Any]:
    return {
        "name": verdict.name,
        "start": round(verdict.start, 1),
        "end": round(verdict.end, 1),
        "luck": round(verdict.luck, 1),
        "cost": round(verdict.cost, 1),
        "dice": round(verdict.dice or 0, 1),
        "untyped": round(verdict.untyped or 0, 1),
        "paper": round(verdict.paper, 1),
        "on_paper": [
            {
                "kind": "catch-up" if stretch.is_catch_up else "fix",
                "after_round": stretch.start,
                "to_round": stretch.end,
                "change": round(stretch.change, 1),
            }
            for stretch in verdict.stretches
        ],
        "habits": habits_json(verdict.habits),
        "costliest": [slip_json(slip) for slip in verdict.costliest],
        "by_round": [
            {"round": number, "expected": round(total, 1)}
            | ({"win": round(chances[number], 4)} if number in chances else {})
            for number, total in verdict.expected.items()
        ],
    }


def review_json(game: Game, review: Review) -> dict[str, Any]:
    found: dict[str, Any] = {
        "players": [_verdict_json(each, review.chances.get(each.name, {})) for each in review.verdicts],
        "notes": [_ESTIMATES, *caveats(game.rules)],
    }
    if review.chances:
        found["win_by_round"] = [
            {"round": at, "win": {name: round(line[at], 4) for name, line in review.chances.items() if at in line}}
            for at in sorted({at for line in review.chances.values() for at in line})
        ]
    if point := review.turning_point:
        step = point.step
        found["turning_point"] = {
            "round": step.round if isinstance(step, Played) else round_of(step.after),
            "player": step.before.player.name if isinstance(step, Played) else None,
            "for": point.name,
            "before": round(point.before, 4),
            "after": round(point.after, 4),
            "words": _turning_words(game, point),
        }
    return found


def review_blocks(game: Game, review: Review) -> list[Block]:
    blocks = [*texts(*_result(game, review)), Gap()]
    for verdict in review.verdicts:
        blocks += _verdict_blocks(game, verdict)
    for chart in _charts(review):
        blocks += [Gap(), chart]
    return blocks + texts(_ESTIMATES, *caveats(game.rules))
