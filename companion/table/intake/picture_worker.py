"""The one thread on which a server works on pictures.

The C library keeps what each thread has freed for that thread alone. If all of a server's threads read pictures, each
would hold a picture's worth of memory for good.
"""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Result = TypeVar("Result")
_NAME = "pictures"


def run_on_worker(work: Callable[[], Result]) -> Result:
    """Do some work on pictures, and wait for it. A command does it itself, so that Ctrl-C stops it at once."""
    thread = threading.current_thread()
    if thread is threading.main_thread() or thread.name.startswith(_NAME):
        return work()
    return _worker().submit(copy_context().run, work).result()


@cache
def _worker() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1, _NAME)
