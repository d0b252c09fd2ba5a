"""The text in a printed page's QR code: whose sheet it is, under which rules, and how the game stood.

The text is `MY1-` and then base 32, which a QR code packs tightly. Its bytes are the fields of `_FIXED`, and then the
zeros, the rules and the name, each after its length. None of this may change without a new version.
"""

import base64
import re
import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.rules.errors import UnreadableError
from companion.rules.game import ROLLS, Game
from companion.rules.house import HouseRules
from companion.rules.names import checked_name
from companion.rules.rows import Row
from companion.sheets.page_geometry import Paper
from companion.sheets.small_print import Stamp

VERSION = 1
#: What a QR code of 41 modules a side holds at its lowest error level. In the page's box those are 0.54 mm each.
MOST_CHARACTERS = 195
_PREFIX = "MY"
# Flags; seat and players; the seat at turn and rolls; earned and played; filled; year, month, day; game; rules.
_FIXED = struct.Struct(">5BH2BIH")
_A4, _OVER, _LEFT, _ZERO_MAP, _NO_RULES = 1, 2, 4, 8, 16
# The words that rules are likely to hold, which deflate then need not spell out.
_WORDS = (
    b"hand-three-kind=off;hand-four-kind=off;hand-full-house=off;hand-small-straight=off;hand-large-straight=off;"
    b"hand-yahtzee=off;hand-chance=any for sum;hand-split-straight=off;has 12345/23456 for 30;"
    b"hand-all-odd=only 135 for 25;hand-all-even=only 246 for 20;hand-two-pair=alike 2+2 for sum;"
    b"split-score=35;split-shapes=middle;yahtzee-full-house=yes;mcguffin-rounds=0;borrow-in-mcguffin=yes;"
    b"extra-rounds-chain=yes;columns=3;bonus=35;perfects-per-round=1;max-borrowed=0;extra-round-rolls=three;"
)
_DAMAGED = "the page's code is damaged"


class PageCode(NamedTuple):
    paper: Paper
    #: None if they did not fit. `has_rules` then tells whether rules from elsewhere are the right ones.
    rules: HouseRules | None
    rules_mark: int
    #: Empty on a page printed without a name, or if the name did not fit.
    name: str = ""
    #: Seats count from 1. These three are 0 on a page printed without a name.
    seat: int = 0
    players: int = 0
    at_turn: int = 0
    day: Day = UNKNOWN
    #: The same on every page of one game; 0 on a blank.
    game: int = 0
    is_over: bool = False
    has_left: bool = False
    rolls: int = ROLLS
    earned: int = 0
    played: int = 0
    filled: int = 0
    #: The cells that held a zero, counted from 0 along each row in turn. `zero_cells` names them.
    zeros: tuple[int, ...] = ()

    @classmethod
    def blank(cls, rules: HouseRules, paper: Paper) -> "PageCode":
        """The code of a page that is nobody's yet."""
        return cls(paper, rules, _rules_mark(rules))

    @classmethod
    def of(cls, game: Game, seat: int, paper: Paper, day: Day = UNKNOWN, game_mark: int = 0) -> "PageCode":
        """The code of one player's page. `seat` counts from 0, as in `game.players`."""
        player = game.players[seat]
        cells = [value for line in player.sheet.grid for value in line]
        return cls.blank(game.rules, paper)._replace(
            name=player.name,
            seat=seat + 1,
            players=len(game.players),
            at_turn=game.seat + 1,
            day=day,
            game=game_mark,
            is_over=game.is_over,
            has_left=player.has_left,
            rolls=player.rolls,
            earned=player.earned,
            played=player.played,
            filled=player.sheet.filled,
            zeros=tuple(place for place, value in enumerate(cells) if value == 0),
        )

    @classmethod
    def read(cls, text: str) -> "PageCode | None":
        """Read a QR code's text; None if it is not one of ours."""
        found = re.fullmatch(rf"{_PREFIX}([0-9]{{1,3}})-(.*)", text.strip())
        if not found:
            return None
        if int(found[1]) > VERSION:
            raise UnreadableError(f"its code is in format {found[1]}, from a newer companion; upgrade to read it")
        try:
            return _unpacked(base64.b32decode(found[2] + "=" * (-len(found[2]) % 8)))
        except (ValueError, IndexError, struct.error, zlib.error, UnreadableError):
            raise UnreadableError(_DAMAGED) from None

    def has_rules(self, rules: HouseRules) -> bool:
        """Whether the page was printed under these rules."""
        return rules == self.rules if self.rules else _rules_mark(rules) == self.rules_mark

    def zero_cells(self, rules: HouseRules) -> list[tuple[Row, int]]:
        """The row and the column, from 1, of each cell that held a zero when the page was printed."""
        cells = [(row, column) for row in rules.shape.rows for column in rules.shape.columns]
        return [cells[place] for place in self.zeros if place < len(cells)]

    def stamp(self, rules: HouseRules) -> Stamp:
        """The same facts as a workbook's small print gives. Its seat is 0 for a page printed without a name."""
        at_turn = int(0 < self.seat == self.at_turn)
        counts = (self.filled, len(self.zeros), self.rolls, self.earned, self.played, int(self.has_left))
        return Stamp(rules, self.seat, at_turn, int(self.is_over), *counts)

    @property
    def text(self) -> str:
        """What the QR code says. If all won't fit, the name is dropped, or else the rules, or else both."""
        choices = (self, self._replace(name=""), self._replace(rules=None), self._replace(name="", rules=None))
        texts = (f"{_PREFIX}{VERSION}-{base64.b32encode(_packed(code)).decode().rstrip('=')}" for code in choices)
        return next(text for text in texts if len(text) <= MOST_CHARACTERS)


def mark_of(start: Game, days: Sequence[Day]) -> int:
    """The number for `PageCode.game`, from a record's `start` and `days`. It is never 0.

    It rests on what neither play nor a new name changes: the first day, and the sheets before the first turn.
    So pages whose marks differ are of different games, but two games begun on one day can share a mark.
    """
    return zlib.crc32(repr((*days[:1], [player.sheet.grid for player in start.players])).encode()) or 1


def _spelt(rules: HouseRules) -> bytes:
    return "".join(f"{key}={value};" for key, value in rules.changes().items()).encode()


def _rules_mark(rules: HouseRules) -> int:
    return zlib.crc32(_spelt(rules)) & 0xFFFF


def _packed(code: PageCode) -> bytes:
    zero_map = sum(1 << place for place in code.zeros).to_bytes(max(code.zeros, default=0) // 8 + 1, "little")
    as_map = len(zero_map) < len(code.zeros)
    flags = {_A4: code.paper == "a4", _OVER: code.is_over, _LEFT: code.has_left, _ZERO_MAP: as_map}
    flags[_NO_RULES] = code.rules is None
    fixed = _FIXED.pack(
        sum(flag for flag, is_set in flags.items() if is_set),
        code.seat << 4 | code.players,
        code.at_turn << 4 | code.rolls,
        code.earned << 4 | code.played,
        code.filled,
        *[*code.day.parts, 0, 0, 0][:3],
        code.game,
        code.rules_mark,
    )
    rules = b""
    if code.rules and code.rules.changes():
        deflater = zlib.compressobj(9, wbits=-15, zdict=_WORDS)
        rules = deflater.compress(_spelt(code.rules)) + deflater.flush()
    parts = (zero_map if as_map else bytes(code.zeros), rules, code.name.encode())
    return fixed + b"".join(bytes([min(len(part), 255)]) + part for part in parts)  # so long a part never fits


def _unpacked(data: bytes) -> PageCode:
    flags, seats, turn, rounds, filled, year, month, day, game, rules_mark = _FIXED.unpack_from(data)
    parts, at = [], _FIXED.size
    for _ in range(3):
        parts.append(data[at + 1 : at + 1 + data[at]])
        at += 1 + data[at]
    zeros, deflated, name = parts
    if flags & _ZERO_MAP:
        zeros = bytes(place for place in range(8 * len(zeros)) if zeros[place // 8] >> place % 8 & 1)
    settings = zlib.decompressobj(-15, zdict=_WORDS).decompress(deflated).decode().split(";")[:-1]
    rules = HouseRules().updated(setting.partition("=")[::2] for setting in settings)
    if at != len(data) or not (flags & _NO_RULES or _rules_mark(rules) == rules_mark):
        raise ValueError(_DAMAGED)
    return PageCode(
        paper="a4" if flags & _A4 else "letter",
        rules=None if flags & _NO_RULES else rules,
        rules_mark=rules_mark,
        name=checked_name(name.decode()) if name else "",
        seat=seats >> 4,
        players=seats & 15,
        at_turn=turn >> 4,
        day=Day.of(*filter(None, (year, month, day))) if year else UNKNOWN,
        game=game,
        is_over=bool(flags & _OVER),
        has_left=bool(flags & _LEFT),
        rolls=turn & 15,
        earned=rounds >> 4,
        played=rounds & 15,
        filled=filled,
        zeros=tuple(zeros),
    )
