"""The jobs that screens are in the middle of. Only the latest are kept, and none outlives the server."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from companion.rules.errors import UnreadableError
from companion.table.conversation import Conversation

_KEPT = 100


class Talks:
    def __init__(self) -> None:
        self._talks: dict[str, tuple[Conversation, Lock]] = {}
        self._changing = Lock()

    def add(self, conversation: Conversation) -> str:
        tag = secrets.token_hex(6)
        with self._changing:
            self._talks[tag] = conversation, Lock()
            if len(self._talks) > _KEPT:
                del self._talks[next(iter(self._talks))]
        return tag

    @contextmanager
    def holding(self, tag: str) -> Iterator[Conversation]:
        """Hold one, so that a second tap waits for the first, and is then found to be overtaken."""
        if (found := self._talks.get(tag)) is None:
            raise UnreadableError("That page has lapsed, and nothing was changed. Please begin it again.")
        conversation, lock = found
        with lock:
            yield conversation
