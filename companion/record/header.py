"""The lines of a record that come before its turns: players, house rules, and an imported position."""

import re
from collections.abc import Iterable
from functools import cached_property

from companion.record.notation import read_row
from companion.record.paper_lines import VALUE, read_count, read_value, spell_fact, spell_value
from companion.rules import house
from companion.rules.cell_edits import ExtraRounds, Next, Rolls, with_count
from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.rules.game import ROLLS, Game, Player
from companion.rules.house import HouseRules
from companion.rules.names import checked_names
from companion.rules.rows import Row
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Sheet, Value
from companion.rules.words import spelt

FORMAT = "mega-yahtzee"
VERSION = 1
_VALUE = re.compile(VALUE)
START_LINE = re.compile(r"([^:]+):\s*start\s(.*)", re.IGNORECASE)


def header_lines(game: Game) -> list[str]:
    """The opening of a record that starts from this game."""
    lines = [f"{FORMAT} {VERSION}", *(f"player {name}" for name in game.names)]
    # A roll that was borrowed before borrowing was dropped is still owed, and so starts under rules that allow it.
    most = max(game.rules.max_borrowed, *(ROLLS - player.rolls for player in game.players))
    opening = game.rules._replace(max_borrowed=most)
    lines += [f"rule {key} {value}" for key, value in opening.settings().items()]
    return lines + position_lines(game) + [f"rules set {key} {value}" for key, value in opening.changes_to(game.rules)]


def split_rule(words: str) -> tuple[str, str]:
    """The key and the value in the words after `rule`."""
    key, value = [*words.replace("=", " ").split(None, 1), "", ""][:2]
    return house.setting_key(key), value.strip('"')


def spell_row(row: Row, cells: Iterable[Value]) -> str:
    return f"{row.key} " + " ".join(map(spell_value, cells))


def position_lines(game: Game) -> list[str]:
    lines = [f"{player.name}: start {fact}" for player in game.players for fact in _position(player)]
    if game.seat != Game.at(game.rules, game.players).seat:
        lines.append(f"{game.player.name}: start next")
    return lines


def _position(player: Player) -> list[str]:
    sheet = player.sheet
    if sheet.only_total is not None:
        return [f"total {sheet.only_total}"]
    facts = [spell_row(row, cells) for row in sheet.shape.rows if set(cells := sheet.row(row)) != {None}]
    if player.rolls != ROLLS:
        facts.append(spell_fact(Rolls(player.name, player.rolls)))
    if sheet.is_full:
        facts.append(spell_fact(ExtraRounds(player.name, player.earned, player.played)))
    return [*facts, "left"] if player.has_left else facts


class Header:
    """Gathers the opening lines one by one."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._settings: dict[str, str] = {}
        #: The players that a start line has said something about, by seat.
        self._started: dict[int, Player] = {}
        self._first_seat = 0
        self._given: dict[object, str] = {}

    @cached_property
    def rules(self) -> HouseRules:
        """The rules are judged together, since one may depend on a later one."""
        return HouseRules().updated(self._settings.items())

    def game(self) -> Game | None:
        blank = Sheet.of(self.rules.shape)
        players = [self._started.get(seat, Player(name, blank)) for seat, name in enumerate(self.names)]
        return Game.at(self.rules, players, self._first_seat) if players else None

    def add_player(self, name: str) -> None:
        self.names = checked_names([*self.names, name])

    def add_rule(self, words: str) -> None:
        key, value = split_rule(words)
        if any(player.sheet.filled for player in self._started.values()):
            raise UnreadableError("rule lines come before the start lines. Move this one up.")
        house.read_value(key, value)
        self._once(key, value.lower(), f"The rule {key}")
        self._settings[key] = value
        vars(self).pop("rules", None)
        if self._started:
            self._started = {
                seat: each._replace(sheet=Sheet.of(self.rules.shape)) for seat, each in self._started.items()
            }

    def add_start(self, name: str, words: str) -> None:
        game = self.game()
        if game is None:
            raise UnreadableError("player lines come first. Move them up.")
        seat = game.seat_of(name)
        player = game.players[seat]
        words = " ".join(words.lower().split())
        count = read_count(name, words)
        if isinstance(count, Next):
            self._first_seat = seat
        elif isinstance(count, Rolls) and count.rolls < ROLLS - self.rules.max_borrowed:
            raise IllegalError(f"No turn of this game has {count.rolls} rolls.", "R7")
        elif count:
            player = with_count(player, count, self.rules)
        elif words == "left":
            if game.seated == [player]:
                raise IllegalError("Somebody has to stay at the table.")
            player = player._replace(has_left=True)
        else:
            sheet = self._with_total(player, words) or self._with_row(player, words)
            player = player._replace(sheet=sheet, earned=sheet.rounds_earned if sheet.is_full else 0)
        self._started[seat] = player

    def _with_total(self, player: Player, words: str) -> Sheet | None:
        found = re.fullmatch(r"total ([0-9]{1,5})", words)
        self._once((player.name, "kind"), "total" if found else "rows", f"{player.name}'s score, as rows and a total,")
        if not found:
            return None
        self._once((player.name, "total"), found[1], f"{player.name}'s total")
        return Sheet.of_total(self.rules.shape, int(found[1]))

    def _with_row(self, player: Player, words: str) -> Sheet:
        key, *cells = words.split(" ")
        shape = self.rules.shape
        if len(cells) != len(shape.columns) or not all(map(_VALUE.fullmatch, cells)):
            raise UnreadableError(
                f"{quote(words)} should be a row and {spelt(len(shape.columns), 'cell')}, with . for an open one."
            )
        row = read_row(key, shape)
        self._once((player.name, row), " ".join(cells), f"{player.name}'s {row.label}")
        values = [read_value(cell) for cell in cells]
        for value in dict.fromkeys(values):
            if value is not None and (reason := why_impossible(value, row, self.rules)):
                raise IllegalError(reason)
        return player.sheet.with_row(row, values)

    def _once(self, key: object, value: str, what: str) -> None:
        if self._given.setdefault(key, value) != value:
            raise UnreadableError(f"{what} is given twice, and differently. Delete one of the lines.")
