"""Writing blank sheets, a game's sheets, and a copy of a whole game."""

from pathlib import Path
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES
from companion.files.names import with_home
from companion.files.reading import decode, read_bytes
from companion.files.writing import SaveError, save
from companion.record import folder
from companion.record.home import SUFFIX
from companion.record.store import GameFile
from companion.rules.errors import Remedy, UnreadableError
from companion.rules.game import Game
from companion.sheets.page_code import mark_of
from companion.sheets.write.export import SUFFIXES, Options, render, suffix_of
from companion.table.paths import REPLACE, output_path


class Saved(NamedTuple):
    path: Path
    notices: list[str]


def write_blank(
    out: Path, names: list[str], settings: list[tuple[str, str]], options: Options, force: bool = False
) -> Saved:
    game = Game.new(names or ["Player 1", "Player 2"], folder.default_rules().updated(settings))
    only_seat = 0 if not names and out.suffix.lower() == ".csv" else None
    return _write(game, output_path(out, force), options._replace(seat=only_seat, named=bool(names)))


def write_game(out: Path, file: GameFile, player: str | None, options: Options, force: bool = False) -> Saved:
    record = file.record
    if out.suffix.lower() == SUFFIX:
        if player is not None:
            raise UnreadableError(
                f"A {SUFFIX} file holds the whole game.",
                remedy=Remedy("Leave {} out, or export a sheet such as a .pdf.", "player"),
            )
        return Saved(_copy_record(out, file, force), options.pdf_only_notices)
    seat = None if player is None else record.game.seat_of(player)
    path = output_path(out, force)
    suffix_of(path, (*SUFFIXES, SUFFIX))
    options = options._replace(day=record.last_day, seat=seat, game_mark=mark_of(record.start, record.days))
    return _write(record.game, path, options)


def _copy_record(out: Path, file: GameFile, force: bool) -> Path:
    """Write the record with its log. The only game that this replaces is an earlier copy of the same one."""
    path, record = with_home(out), file.record
    if not path.is_file():
        save(output_path(out, force), record.text.encode("utf-8"))
        return path
    ours, theirs = (text.replace("\r\n", "\n") for text in (record.text, decode(read_bytes(path, RECORD_BYTES))))
    if not ours.startswith(theirs):
        raise SaveError(
            f"{path} is another game, or a copy that has changed since, and a game is never replaced. "
            "Choose another name."
        )
    if path.samefile(file.path):
        raise SaveError(f"{path} is a game, and a game is never replaced. Choose another name.")
    if not force:
        raise SaveError(f"{path} is already a copy of this game.", remedy=REPLACE)
    save(path, record.text.encode("utf-8"))
    return path


def _write(game: Game, path: Path, options: Options) -> Saved:
    data, notices = render(game, path, options)
    save(path, data)
    return Saved(path, notices)
