"""What a line that is still being typed would do."""

from companion.record.typed import read_typed, usual_meaning
from companion.rules.errors import CompanionError, IllegalError
from companion.rules.referee import play
from companion.rules.turn import Turn
from companion.table.session import Session
from companion.table.turn_entry import dice_in, joined
from companion.table.wording import turns as wording


def preview(session: Session, line: str, picked: Turn | None = None) -> str | None:
    """Say what the line, or the turn that it picks from a list, would write; or else what its dice can score."""
    game = session.seen
    try:
        turn = picked or usual_meaning(game, joined(session.pieces, read_typed(game, line)))
        if turn.action:
            return f"Enter writes {wording.written(play(game, turn))}"
    except IllegalError as error:
        return error.message
    except CompanionError:
        pass
    dice = dice_in(line, game) or session.pieces.dice
    return wording.fits(game, dice) if dice else None
