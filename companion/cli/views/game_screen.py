"""What the table sees. At the prompt the sheets stay at the top, and `more` or `show` gives what does not fit."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from rich.text import Text

from companion.cli.output import console, text, wrapped
from companion.cli.views.sheet import (
    Facing,
    fit_across,
    label_width,
    screen_lines,
    sheet_lines,
    sheet_width,
    side_by_side,
    step_across,
)
from companion.rules import standing
from companion.rules.game import ROLLS, Game, Player
from companion.rules.owing import rolls_shown
from companion.rules.referee import Played
from companion.rules.rows import Row
from companion.rules.shape import STANDARD
from companion.rules.standing import DOT
from companion.rules.turn import Spot
from companion.rules.words import count
from companion.table.wording import turns as wording
from companion.table.wording.columns import needs_in_brief

if TYPE_CHECKING:
    from companion.record.reader import Record

_PROMPT_LINES = 2
#: What the sheets must leave for the confirmation, the news and whose turn it is.
_WORD_LINES = 3
_SHEET_LINES = 18
_MORE = " (more)"
_SHORT_NAME = 12


def _banner(game: Game) -> Text:
    shortened = rolls_shown(game) < ROLLS and not game.is_over
    return text(standing.whose_turn(game), "bold black on yellow" if shortened else "bold")


def _cut(line: Text, width: int) -> Text:
    line = line.copy()
    line.truncate(width - len(_MORE), overflow="ellipsis")
    line.rstrip()
    return line.append(_MORE, "dim")


def _one_line(items: Sequence[str], width: int, separator: str = DOT) -> Text:
    """Join as many of the items as fit."""
    for kept in range(len(items), 0, -1):
        line = text(separator.join(items[:kept]))
        if line.cell_len + len(_MORE) * (kept < len(items)) <= width:
            return line if kept == len(items) else _cut(line, width)
    return _cut(text(items[0]), width) if items else Text()


def table_screen(record: "Record", confirmation: str, news: Sequence[str], fitted: bool) -> list[Text]:
    """Draw the sheets and the words that go with them. `fitted` is for the prompt, which takes the last two lines."""
    game, screen, grid = record.game, console(), _Grid(record, fitted)
    called = [*news, *wording.notices(game)]
    words = wrapped(confirmation, screen, "bold") if confirmation else []
    words += wrapped(" ".join(called), screen, "yellow") if called else []
    banner = _banner(game)
    standings = _one_line(standing.standings(game).split(", "), screen.width, ", ")
    if len(game.players) > 1 and banner.cell_len + len(DOT) + standings.cell_len <= screen.width:
        banner = Text.assemble(banner, DOT, standings)
    lines, notes = grid.lines(), grid.notes()
    if len(grid.seats) < len(game.players) and not banner.plain.endswith(standings.plain):
        notes.append(standings)
    if not fitted:
        return [*words, *lines, *notes, banner]
    banners = list(banner.wrap(screen, screen.width))
    room = max(screen.height - _PROMPT_LINES - len(lines) - len(banners), 1)
    if len(words) > room:
        words = [*words[: room - 1], _cut(words[room - 1], screen.width)]
    return [*lines, *notes[: room - len(words)], *words, *banners]


def sheets_alone(record: "Record") -> list[Text]:
    """Draw the top of the prompt's screen, for other words to go under."""
    return _Grid(record, fitted=True).lines()


def marked_sheets(record: "Record", marks: Mapping[int, Sequence[Spot]]) -> list[Text]:
    """Draw the sheets of these seats with these cells marked, side by side as far as they fit."""
    shape, width, seats = record.game.shape, console().width, list(marks.items())
    across = max(fit_across(shape, width), 2 if Facing.within(shape, width) else 1)
    grids = (_Grid(record, False, dict(seats[start : start + across])) for start in range(0, len(seats), across))
    return [line for grid in grids for line in grid.lines()]


def _latest_two(record: "Record") -> list[int]:
    """Give the seats of the last player and the next, ordered so that nobody changes sides between turns."""
    game = record.game
    first = game.seat_of(game.winners[0]) if game.is_over else game.seat
    played = (game.seat_of(each.player.name) for each in reversed(record.played) if each.turn.spot)
    before = ((first - back) % len(game.players) for back in range(1, len(game.players)))
    other = next(seat for seat in chain(played, before) if seat != first and not game.players[seat].has_left)
    return [other, first] if len(record.outcomes) % 2 else [first, other]


class _Grid:
    """The sheets on the screen, which give up lines until they fit. Only a game with added hands gives up rows."""

    def __init__(self, record: "Record", fitted: bool, marks: Mapping[int, Sequence[Spot]] = {}) -> None:
        game, screen = record.game, console()
        self._game, self._width = game, screen.width
        last = record.outcomes[-1] if record.outcomes else None
        self._marks = marks or ({last.before.seat: last.turn.cells} if isinstance(last, Played) else {})
        self.seats = list(marks) or [seat for seat, player in enumerate(game.players) if not player.has_left]
        self._facing, across = None, fit_across(game.shape, screen.width)
        if len(self.seats) > across:
            self._facing = Facing.within(game.shape, screen.width) if across == 1 else None
            if across == 1 and not self._facing:
                self.seats = [game.seat]
            elif len(self.seats) > 2:
                self.seats = _latest_two(record)
        self._step = self._facing.step if self._facing else step_across(game.shape)
        self._lines = screen_lines(game.shape)
        self._folded: list[Row] = []
        if self._facing and not self._facing.has_column_totals:
            self._drop("column", 0)
        if fitted:
            self._fit(screen.height - _PROMPT_LINES - _WORD_LINES - 1)

    def _drop(self, shows: str, room: int) -> None:
        if len(self._lines) + bool(self._folded) > room:
            self._lines = [line for line in self._lines if line.shows != shows]

    def _fit(self, room: int) -> None:
        """Drop the sums, and then the full rows; those with a zero last, since that cell can still be taken.

        If that is not enough, put the fullest lower rows on one line. Their columns are alike, so a count says enough.
        """
        shape = self._game.shape
        if len(shape.rows) <= len(STANDARD.rows):
            self._drop("column", room - 1)
            return
        self._drop("column", room)
        self._drop("upper", room)
        marked = [spot.row for spots in self._marks.values() for spot in spots]
        rows = [row for row in reversed(shape.rows) if row not in marked]
        for row in sorted(rows, key=lambda row: (self._holding(row, None), self._holding(row, 0))):
            is_full = not self._holding(row, None)
            if len(self._lines) + bool(self._folded) > room and (is_full or not row.face):
                self._folded += [] if is_full else [row]
                self._drop(row.key, room)

    def _holding(self, row: Row, value: int | None) -> int:
        return sum(self._game.players[seat].sheet.row(row).count(value) for seat in self.seats)

    def _across(self, draw: Callable[[Player, int], Text]) -> Text:
        """Give a line with something over or under each sheet. `draw` is told how much room it has."""
        widths = [*[self._step - 2] * (len(self.seats) - 1), self._width - self._step * (len(self.seats) - 1)]
        pieces = [[draw(self._game.players[seat], width)] for seat, width in zip(self.seats, widths, strict=True)]
        return side_by_side(pieces, self._step)[0]

    def _title(self, player: Player, width: int) -> Text:
        is_next = player is self._game.player and not self._game.is_over
        sheet, to_play = player.sheet, f"{DOT}TO PLAY" * is_next
        title = text(player.name, "bold black on yellow" if is_next else "bold")
        title.truncate(width - len(f" {sheet.total}{to_play}"), overflow="ellipsis")
        title.append(f" {sheet.total}")
        perfects = f"{DOT}{count(sheet.perfects, 'Perfect')}*" * bool(sheet.perfects)
        return title.append(perfects * (title.cell_len + len(perfects + to_play) <= width) + to_play)

    def lines(self) -> list[Text]:
        game, marks = self._game, [self._marks.get(seat, ()) for seat in self.seats]
        players = [game.players[seat] for seat in self.seats]
        if self._facing:
            sheets = [player.sheet for player in players]
            lines = [drawn for line in self._lines for drawn in self._facing.lines(line, sheets, marks)]
        else:
            blocks = [sheet_lines(game, *each, self._lines) for each in zip(players, marks, strict=True)]
            lines = side_by_side(blocks, self._step)
        if self._folded:
            left = [f"{row.label}: {game.player.sheet.row(row).count(None)} left" for row in self._folded]
            lines.append(_one_line(left, self._width))
        return [self._across(self._title), *lines]

    def notes(self) -> list[Text]:
        """Say under each sheet what it needs, and how it stands for extra rounds. The first matter most."""
        shown = [line.row for line in self._lines]
        hidden = sum(row not in shown for row in self._game.shape.rows)
        notes = [] if self._game.is_over else self._needs()
        notes.append(self._across(_prospects))
        if hidden:
            notes.append(text(f"For {count(hidden, 'more row')}, type show.", "dim"))
        return [note for note in notes if note.plain.strip()]

    def _needs(self) -> list[Text]:
        """Give each sheet's needs under it. If they don't fit, those of the player at turn take the whole width."""
        under_each = self._across(lambda player, width: _one_line(wording.sheet_needs(player.sheet), width))
        if _MORE not in under_each.plain:
            return [under_each]
        player = self._game.player
        opening = f"{player.name} needs" if len(player.name) <= _SHORT_NAME else "Needed:"
        forms = [f"{opening} {words}" for words in needs_in_brief(player.sheet)]
        if not forms:
            return [_one_line(wording.sheet_needs(player.sheet), self._width)]
        return wrapped(next((form for form in forms if text(form).cell_len <= self._width), forms[-1]), console())


def _prospects(player: Player, width: int) -> Text:
    """Give the fullest words that fit. The count of zeros goes first, since the sheet shows them."""
    in_brief = wording.prospects(player, is_brief=True)
    without_zeros = in_brief[:-1] if player.sheet.zeros else in_brief
    forms = (text(DOT.join(items)) for items in (wording.prospects(player), in_brief, without_zeros))
    return next((form for form in forms if form.cell_len <= width), None) or _one_line(in_brief, width)


def all_sheets(game: Game) -> list[str | Text]:
    """Draw every sheet in full."""
    screen = console()
    across = fit_across(game.shape, screen.width)

    def block(player: Player) -> list[Text]:
        wants = [] if game.is_over or player.has_left else wording.sheet_needs(player.sheet)
        width = sheet_width(game.shape) if across > 1 else screen.width
        below = [
            line
            for words in (wording.progress(player), DOT.join(wants))
            if words
            for line in text(words).wrap(screen, width)
        ]
        if player.sheet.only_total is not None:
            return [text(player.name, "bold"), *below, Text()]
        title = [text(player.name, "bold")] if text(player.name).cell_len > label_width(game.shape) else []
        return [*sheet_lines(game, player), *title, *below, Text()]

    lines: list[str | Text] = []
    for start in range(0, len(game.players), across):
        lines += side_by_side(
            [block(player) for player in game.players[start : start + across]], step_across(game.shape)
        )
    return [*lines, *wording.notices(game), f"Standings: {standing.standings(game)}", _banner(game)]


def in_columns(lines: Sequence[Text]) -> list[Text]:
    """Set a list in as many columns as it takes to leave the sheets in view, each with what fits of its lines."""
    screen = console()
    room = max(screen.height - _PROMPT_LINES - _SHEET_LINES, _WORD_LINES + 1)
    across = -(-len(lines) // room)
    if across == 1:
        return list(lines)
    down, step = -(-len(lines) // across), screen.width // across
    for line in lines:
        line.plain = line.plain.replace("column", "col").replace("surplus ", "")
        while line.cell_len >= step and ", " in line.plain:
            line.plain = line.plain.rpartition(", ")[0]
        line.truncate(step - 1)
    return side_by_side([list(lines[start : start + down]) for start in range(0, len(lines), down)], step)
