"""What happened by itself, and that the players must be told: a file put right, or trouble with a backup."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from companion.files.names import for_people
from companion.record import folder, mending
from companion.record.reader import Record
from companion.rules.referee import Played
from companion.table.backup import dated
from companion.table.wording.turns import briefly

_Item = TypeVar("_Item")


def take_notices() -> list[str]:
    """Give what has not been told yet. Each notice is given once."""
    return [*map(_mended_in_words, _emptied(mending.untold)), *_emptied(dated.untold)]


def _emptied(untold: deque[_Item]) -> Iterator[_Item]:
    with suppress(IndexError):
        while True:
            yield untold.popleft()


def _mended_in_words(mended: mending.Mended) -> str:
    path, kept, record = mended
    is_kept = f"The damaged file is kept as {for_people(str(kept))}"
    if record is None:
        return f"{path.name} was damaged, and is put right from its spare. {is_kept}"
    return f"The game {folder.name_of(path)} was damaged, and is put right. {_last_turn(record)} {is_kept}"


def _last_turn(record: Record) -> str:
    if not record.outcomes:
        return "It is as it was before its first turn."
    last = record.outcomes[-1]
    when = f", in round {last.before.round}" if isinstance(last, Played) and last.before.round else ""
    return f"The last turn is now {briefly(last)}{when}. If another came after it, enter that again."
