"""Keeping the laptop awake while a phone is in a game, since nobody touches it then."""

import time
from collections.abc import Callable
from threading import Lock, Thread

#: A phone that is asleep asks nothing, so this must outlast a pause for tea.
IDLE_SECONDS = 30 * 60.0
CANT = "This laptop can't be kept awake, and the phones lose the game while it sleeps. Turn sleep off in its settings."


class Wakefulness:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._until = 0.0
        self._holding = Lock()

    def extend(self) -> None:
        """Note that a phone is at play."""
        self._until = time.monotonic() + IDLE_SECONDS
        if self._holding.acquire(blocking=False):
            Thread(target=self._hold, daemon=True).start()

    def _hold(self) -> None:
        """Windows keeps awake for one thread. The screen must stay on too, or a newer laptop sleeps all the same."""
        from wakepy import keep

        try:
            with keep.presenting(on_fail="pass") as mode:
                if not mode.active:
                    self._tell(CANT)
                while (left := self._until - time.monotonic()) > 0:
                    time.sleep(left)
        finally:
            self._holding.release()
