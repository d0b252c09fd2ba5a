"""Asking the coach. This loads numpy, so import it only when the coach is wanted."""

from typing import NamedTuple

from companion.coach.advice import Advice, advise
from companion.coach.review import Verdict, review
from companion.record.notation import read_turn
from companion.record.reader import Record
from companion.record.typed import quoting
from companion.rules.game import Game
from companion.rules.referee import Played
from companion.rules.turn import Roll, Turn
from companion.table.session import Session
from companion.table.turn_entry import joined


class Hint(NamedTuple):
    game: Game
    so_far: Turn
    rolls_left: int | None
    advice: Advice

    def for_each_roll(self) -> list[Advice]:
        """Advise on five dice alone as each roll that they may be. Empty if it is known which roll they are."""
        if self.rolls_left is not None or not self.advice.rolls_left or not _is_one_roll(self.so_far):
            return []
        return [advise(self.game, self.so_far, left) for left in range(self.advice.rolls_left, -1, -1)]


def ask_for_hint(session: Session, line: str, rolls_left: int | None) -> Hint:
    """Advise on the turn so far: the pieces that the session carries, and then these rolls."""
    session.check_up_to_date()
    game = session.record.game
    with quoting(f"hint {line}"):
        so_far = joined(session.pieces, read_turn(line, game.shape)).turn
        return Hint(game, so_far, rolls_left, advise(game, so_far, rolls_left))


def _is_one_roll(so_far: Turn) -> bool:
    last = so_far.events[-1]
    return isinstance(last, Roll) and not last.held and not any(isinstance(each, Roll) for each in so_far.events[-2:-1])


def review_game(record: Record) -> list[Verdict]:
    """Go over the turns since the last veto."""
    return review([each for each in record.outcomes[record.since_veto :] if isinstance(each, Played)])
