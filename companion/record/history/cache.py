"""Summaries that need not be worked out again. Each is found by its record's bytes, so none can be out of date."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.files.days import Day
from companion.files.reading import decode
from companion.files.writing import SaveError, save
from companion.record.history.summaries import Score, Summary, digest, summarize
from companion.record.reader import read_record

_FILE = ".summaries.cache"
#: Raise this whenever the same record would give another summary.
_EDITION = 3
#: What this process has worked out, so that a game is judged once between its arrival and the next list.
_worked_out: dict[str, list[Any]] = {}


class Cache:
    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        self._stored: dict[str, list[Any]] = {}
        self._used: dict[str, list[Any]] = {}
        with suppress(OSError, ValueError):
            seal, _, body = self._path.read_bytes().partition(b"\n")
            if seal == _seal(body):
                self._stored = json.loads(body)

    def summary(self, data: bytes, path: Path) -> Summary:
        """Summarize the record that has these bytes."""
        key = digest(data, 16)
        fields = self._stored.get(key) or _worked_out.get(key)
        if fields is None:
            fields = _worked_out[key] = list(summarize(read_record(decode(data), str(path)), path)[1:])
        self._used[key] = fields
        game = Summary(path, *fields)
        return game._replace(
            started=Day(game.started),
            last_played=Day(game.last_played),
            first_day=Day(game.first_day),
            players=[Score(*each) for each in game.players],
        )

    def save(self) -> None:
        """Keep what was used, if the folder allows it."""
        if self._used.keys() != self._stored.keys():
            body = json.dumps(self._used, separators=(",", ":")).encode("ascii")
            with suppress(SaveError):
                save(self._path, _seal(body) + b"\n" + body)


def _seal(body: bytes) -> bytes:
    """Give the checksum that shows a cache to be whole, and of this edition."""
    return digest(repr((_EDITION, Summary._fields, Score._fields)).encode() + body).encode()
