"""Writing blank sheets, and a game's sheets."""

from pathlib import Path
from typing import NamedTuple

from companion.files.writing import save
from companion.record import folder
from companion.record.reader import Record
from companion.rules.game import Game
from companion.sheets.page_code import mark_of
from companion.sheets.write.export import Options, render
from companion.table.paths import output_path


class Saved(NamedTuple):
    path: Path
    notices: list[str]


def write_blank(
    out: Path, names: list[str], settings: list[tuple[str, str]], options: Options, force: bool = False
) -> Saved:
    game = Game.new(names or ["Player 1", "Player 2"], folder.default_rules().updated(settings))
    only_seat = 0 if not names and out.suffix.lower() == ".csv" else None
    return _write(game, output_path(out, force), options._replace(seat=only_seat, named=bool(names)))


def write_game(out: Path, record: Record, player: str | None, options: Options, force: bool = False) -> Saved:
    seat = None if player is None else record.game.seat_of(player)
    options = options._replace(day=record.last_day, seat=seat, game_mark=mark_of(record.start, record.days))
    return _write(record.game, output_path(out, force), options)


def _write(game: Game, path: Path, options: Options) -> Saved:
    data, notices = render(game, path, options)
    save(path, data)
    return Saved(path, notices)
