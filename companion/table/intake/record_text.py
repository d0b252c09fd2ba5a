"""A record that is held as its text. A whole game takes half a megabyte once judged, and a backup holds hundreds."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from companion.record.history.cache import Cache
from companion.record.history.summaries import Summary
from companion.record.home import home
from companion.record.reader import Record, read_record


class RecordText(NamedTuple):
    """The text of a record that is known to be legal, and the name of its file."""

    text: str
    name: str

    @property
    def record(self) -> Record:
        return judge_text(self.text, self.name)


@lru_cache(maxsize=16)
def judge_text(text: str, name: str) -> Record:
    return read_record(text, name)


def summary_of(text: str, path: Path) -> Summary:
    """Summarize a record, or refuse it. One that is here already, letter for letter, is not judged again."""
    return _cache_of(home()).summary(text.encode("utf-8", "replace"), path)


@lru_cache(maxsize=1)
def _cache_of(folder: Path) -> Cache:
    return Cache(folder)
