"""The public API: a thin front that lets everything behind it change."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from companion.files.limits import RECORD_BYTES
from companion.files.reading import decode, read_bytes
from companion.record.game_json import game_state
from companion.record.notation import read_turn
from companion.record.reader import read_record
from companion.record.typed import play_line, quoting
from companion.rules import game as rules
from companion.rules.errors import UnreadableError
from companion.rules.house import HouseRules
from companion.rules.placements import placements


class Game:
    """A game at one moment. It never changes. Get one from `new_game` or `replay`."""

    __slots__ = ("_game",)

    def __init__(self, game: rules.Game) -> None:
        self._game = game

    def play(self, line: str) -> "Game":
        """The game after one line in the turn notation, such as "66644 fh"."""
        return Game(play_line(self._game, line).after)

    def placements(self, dice: str) -> list[dict[str, Any]]:
        """Every cell in which these dice score for the player whose turn it is."""
        with quoting(dice):
            rolled = read_turn(dice, self._game.shape).turn.dice
            if rolled is None:
                raise UnreadableError("Give five dice, as in 66644.")
        return [
            {"row": spot.row.key, "column": spot.column, "score": score, "takes_zero": takes_zero}
            for spot, score, takes_zero in placements(self._game, rolled)
        ]

    def state(self) -> dict[str, Any]:
        """The object that `companion show --json` prints."""
        return game_state(self._game)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._game == other._game

    def __hash__(self) -> int:
        return hash(self._game)

    def __repr__(self) -> str:
        totals = {player.name: player.sheet.total for player in self._game.players}
        return f"<Game {self._game.phase} {totals}>"


def new_game(players: Sequence[str], house_rules: Mapping[str, str | int | bool] | None = None) -> Game:
    """A new game, with house rules such as {"split-score": 40}. Nothing is saved."""
    names = [players] if isinstance(players, str) else players
    return Game(rules.Game.new(names, HouseRules().updated((house_rules or {}).items())))


def replay(path: str | PathLike[str]) -> Game:
    """The game that a .mega record holds."""
    return Game(read_record(decode(read_bytes(Path(path), RECORD_BYTES)), str(path)).game)
