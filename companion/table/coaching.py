"""Asking the coach. This loads numpy, so import it only when the coach is wanted."""

from dataclasses import dataclass
from functools import cached_property

from companion.coach.advice import Advice, Option, advise, check_question
from companion.coach.practice import Progress
from companion.coach.preparation import coach_for
from companion.coach.race import Race, race, turns_left
from companion.coach.review import Change, Review, Step, check_steps, review
from companion.record.home import home
from companion.record.notation import read_turn
from companion.record.reader import Outcome, Record
from companion.record.typed import quoting
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.owing import game_shown
from companion.rules.referee import Played
from companion.rules.seats import Seats
from companion.rules.turn import Roll, Turn
from companion.table.session import Session
from companion.table.turn_entry import joined

CACHE = "coach-cache"
#: A chance of winning is clearly better than another when it is this much higher: if both are exact, and if not.
_CLEARLY_EXACT, _CLEARLY = 0.01, 0.02


@dataclass(frozen=True)
class Hint:
    game: Game
    so_far: Turn
    rolls_left: int | None
    for_win: bool
    advice: Advice
    race: Race | None

    @property
    def is_for_win(self) -> bool:
        """Whether the options are ranked by the chance of winning, which takes a rival."""
        return self.for_win and self.advice.win is not None

    @property
    def is_last_word(self) -> bool:
        """Whether a chance of 0 or 1 is sure: every rival has finished, and the game is won or on its last turn."""
        if not self.race or not self.race.is_settled:
            return False
        return not self.race.to_win or turns_left(self.game.player) == 1

    @cached_property
    def each_roll(self) -> list[Advice]:
        """Advise on five dice alone as each roll that they may be. Empty if it is known which roll they are."""
        if self.rolls_left is not None or not self.advice.rolls_left or not _is_one_roll(self.so_far):
            return []
        later = range(self.advice.rolls_left - 1, -1, -1)
        return [self.advice, *(advise(self.game, self.so_far, left, self.for_win) for left in later)]

    def better_for_winning(self, advice: Advice) -> Option | None:
        """The best option for winning, if the advice's first is clearly not that, or can never win when it can."""
        if advice.win is None:
            return None
        most = max(option.win or 0 for option in advice.options)
        is_only_way = self.is_last_word and most > advice.win == 0
        if most - advice.win < (_CLEARLY_EXACT if self.is_last_word else _CLEARLY) and not is_only_way:
            return None
        return advise(self.game, self.so_far, advice.rolls_left, for_win=True).options[0]


def prepare_coach(rules: HouseRules, tell: Progress) -> None:
    """Have the coach ready for the rules. What it learns is kept in the games folder."""
    coach_for(rules, home() / CACHE, tell)


def ask_for_hint(session: Session, line: str, rolls_left: int | None, for_win: bool, tell: Progress) -> Hint:
    """Advise on the turn so far: the pieces that the session carries, and then these rolls."""
    session.check_up_to_date()
    game = game_shown(session.record.game)
    with quoting(f"hint {line}"):
        so_far = joined(session.pieces, read_turn(line, game.shape)).turn
        check_question(game, so_far, rolls_left)
    prepare_coach(game.rules, tell)
    return Hint(game, so_far, rolls_left, for_win, advise(game, so_far, rolls_left, for_win), race(game))


def _is_one_roll(so_far: Turn) -> bool:
    last = so_far.events[-1]
    return isinstance(last, Roll) and not last.held and not any(isinstance(each, Roll) for each in so_far.events[-2:-1])


def review_game(record: Record, tell: Progress) -> Review:
    """Go over the game since the last veto."""
    steps = [_step(outcome) for outcome in record.outcomes[record.since_veto :]]
    if not record.game.rules.remind_owed and not record.game.is_over:
        steps = steps[: -len(record.game.seated)] or steps  # the latest turns' worth would show who has borrowed
    check_steps(steps)
    for rules in dict.fromkeys(step.before.rules for step in steps):
        prepare_coach(rules, tell)
    return review(steps)


def _step(outcome: Outcome) -> Step:
    if isinstance(outcome, Played):
        return outcome
    if isinstance(outcome.change, Seats):
        return Change(outcome.before, outcome.after, "seats")
    return Change(outcome.before, outcome.after, "catch-up" if outcome.is_catch_up else "fix")
