"""The lines of a record that come before its turns: players, house rules, and an imported position."""

import re
from collections.abc import Iterable

from companion.record.notation import split_cell
from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.rules.game import MAX_BORROWED, MAX_EXTRA_ROUNDS, ROLLS, Game, Player
from companion.rules.house import HouseRules, setting_key
from companion.rules.names import checked_names
from companion.rules.rows import COLUMNS, ROWS, Row
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Sheet, Value

FORMAT = "mega-yahtzee"
VERSION = 1
OPEN_CELL = "."


def header_lines(game: Game) -> list[str]:
    """The opening of a record that starts from this game."""
    lines = [f"{FORMAT} {VERSION}", *(f"player {name}" for name in game.names)]
    lines += [f"rule {key} {value}" for key, value in game.rules.settings().items()]
    return lines + position_lines(game)


def spell_row(row: Row, cells: Iterable[Value]) -> str:
    return f"{row.key} " + " ".join(OPEN_CELL if value is None else str(value) for value in cells)


def position_lines(game: Game) -> list[str]:
    lines = []
    for player in game.players:
        facts = [spell_row(row, cells) for row in ROWS if (cells := player.sheet.row(row)) != Sheet().row(row)]
        if player.rolls != ROLLS:
            facts.append(f"rolls {player.rolls}")
        if player.sheet.is_full:
            facts.append(f"extra-rounds {player.earned} played {player.played}")
        lines += [f"{player.name}: start {fact}" for fact in facts]
    if game.seat != Game.at(game.rules, game.players).seat:
        lines.append(f"{game.player.name}: start next")
    return lines


class Header:
    """Gathers the opening lines one by one."""

    def __init__(self) -> None:
        self.players: list[Player] = []
        self._rules = HouseRules()
        self._first_seat = 0
        self._given: dict[object, str] = {}

    def game(self) -> Game | None:
        return Game.at(self._rules, self.players, self._first_seat) if self.players else None

    def add_player(self, name: str) -> None:
        names = checked_names([*(player.name for player in self.players), name])
        self.players.append(Player(names[-1]))

    def add_rule(self, words: str) -> None:
        key, value = [*words.replace("=", " ").split(None, 1), "", ""][:2]
        if any(player.sheet.filled for player in self.players):
            raise UnreadableError("rule lines come before the start lines. Move this one up.")
        self._once(setting_key(key), value.lower(), f"The rule {key}")
        self._rules = self._rules.updated([(key, value)])

    def add_start(self, name: str, words: str) -> None:
        game = self.game()
        if game is None:
            raise UnreadableError("player lines come first. Move them up.")
        seat = game.seat_of(name)
        player = self.players[seat]
        words = " ".join(words.lower().split())
        if words == "next":
            self._first_seat = seat
        elif found := re.fullmatch(rf"rolls ([{ROLLS - MAX_BORROWED}-{ROLLS}])", words):
            player = player._replace(rolls=int(found[1]))
        elif found := re.fullmatch(rf"extra-rounds ([0-{MAX_EXTRA_ROUNDS}]) played ([0-9])", words):
            if not player.sheet.is_full or found[2] > found[1]:
                raise IllegalError("Extra rounds follow a full sheet, and only those earned are played.", "R4")
            player = player._replace(earned=int(found[1]), played=int(found[2]))
        else:
            sheet = self._with_row(player, words)
            player = player._replace(sheet=sheet, earned=sheet.rounds_earned if sheet.is_full else 0)
        self.players[seat] = player

    def _with_row(self, player: Player, words: str) -> Sheet:
        key, *cells = words.split(" ")
        if len(cells) != len(COLUMNS) or not all(re.fullmatch(r"[0-9]{1,3}|\.", cell) for cell in cells):
            raise UnreadableError(f"{quote(words)} should be a row and twelve cells, with . for an open one.")
        row = split_cell(f"{key} 1")[0].row
        self._once((player.name, row), " ".join(cells), f"{player.name}'s {row.label}")
        sheet = player.sheet
        for column, cell in zip(COLUMNS, cells, strict=True):
            if cell != OPEN_CELL:
                if reason := why_impossible(int(cell), row, self._rules):
                    raise IllegalError(reason)
                sheet = sheet.write(row, column, int(cell))
        return sheet

    def _once(self, key: object, value: str, what: str) -> None:
        if self._given.setdefault(key, value) != value:
            raise UnreadableError(f"{what} is given twice, and differently. Delete one of the lines.")
