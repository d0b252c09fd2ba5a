"""What the table sees. At the prompt it fits the terminal, and whatever gives way is one word off."""

from collections.abc import Sequence

from rich.text import Text

from companion.cli.output import console, say, text, wrapped
from companion.cli.views.sheet import fit_across, label_width, screen_lines, sheet_lines, sheet_width, side_by_side
from companion.record.reader import Record
from companion.rules.game import ROLLS, Game, Player
from companion.rules.referee import Played
from companion.rules.rows import Row
from companion.rules.shape import STANDARD
from companion.rules.turn import Spot
from companion.table.wording import standing
from companion.table.wording import turns as wording
from companion.table.wording.standing import DOT

_PROMPT_LINES = 2
_NEWS_LINES = 2
_MORE = " (more)"


def _banner(game: Game) -> Text:
    shortened = game.player.rolls < ROLLS and not game.is_over
    return text(standing.whose_turn(game), "bold black on yellow" if shortened else "bold")


def _cut(line: Text, width: int) -> Text:
    line = line.copy()
    line.truncate(width - len(_MORE))
    line.rstrip()
    return line.append(_MORE, "dim")


def _one_line(items: Sequence[str], width: int, separator: str = DOT) -> Text:
    """As many of the items as fit."""
    for kept in range(len(items), 0, -1):
        line = text(separator.join(items[:kept]))
        if line.cell_len + len(_MORE) * (kept < len(items)) <= width:
            return line if kept == len(items) else _cut(line, width)
    return _cut(text(items[0]), width)


def table_screen(record: Record, confirmation: str, news: Sequence[str], fitted: bool) -> list[Text]:
    game, screen = record.game, console()
    width = screen.width
    seat = game.seat_of(game.winners[0]) if game.is_over else game.seat
    seats = _seats_shown(game, seat, fit_across(game.shape, width))
    last = record.outcomes[-1] if record.outcomes else None
    marks = {last.before.seat: last.turn.cells} if isinstance(last, Played) else {}

    head = wrapped(confirmation, screen, "bold") if confirmation else []
    called = [*news, *wording.notices(game)]
    calls = wrapped(" ".join(called), screen, "yellow") if called else []
    banner = _banner(game)
    standings = [] if len(game.players) == 1 else [_one_line(standing.standings(game).split(", "), width, ", ")]
    if standings and banner.cell_len + len(DOT) + standings[0].cell_len <= width:
        banner = Text().append_text(banner).append(DOT).append_text(standings.pop())
    wants = [] if game.is_over else wording.sheet_needs(game.player.sheet)
    if wants and len(seats) > 1:
        wants[0] = f"For {game.player.name}, {wants[0]}"
    needs = [_one_line(wants, width)] if wants else []
    feet = _feet(game, seats, seat, width)
    banners = list(banner.wrap(screen, width)) if fitted and banner.cell_len > width else [banner]

    grid = _Grid(game, seats, marks)
    if fitted:
        room = screen.height - _PROMPT_LINES - len(head) - len(banners)
        grid.drop_full_rows(room - len(calls + feet + needs + standings))
        grid.drop("column", room - len(calls + feet + needs + standings))
        for optional in (needs, standings, feet):
            if grid.height + len(calls + feet + needs + standings) > room:
                optional.clear()
        grid.fold_rows(room - min(len(calls), _NEWS_LINES))
        if len(calls) > (space := max(room - grid.height, 1)):
            calls = [*calls[: space - 1], _cut(calls[space - 1], width)]
    return [*head, *calls, *grid.lines(width), *feet, *needs, *standings, *banners]


def _seats_shown(game: Game, seat: int, across: int) -> list[int]:
    """That seat, and as many of those before it as there is room for."""
    backwards = [(seat - back) % len(game.players) for back in range(len(game.players))]
    return sorted([each for each in backwards if not game.players[each].has_left][:across])


def _feet(game: Game, seats: list[int], seat: int, width: int) -> list[Text]:
    feet = [text(wording.progress(game.players[each])) for each in seats]
    if len(feet) > 1 and max(foot.cell_len for foot in feet) > sheet_width(game.shape):
        player = game.players[seat]
        return [_one_line([player.name, *wording.progress(player).split(DOT)], width)]
    return side_by_side(game.shape, [[foot] for foot in feet])


class _Grid:
    """The sheets on the screen, which give up lines until they fit. Only a game with added hands gives up rows."""

    def __init__(self, game: Game, seats: list[int], marks: dict[int, list[Spot]]) -> None:
        self._game, self._seats, self._marks = game, seats, marks
        self._sheets = [game.players[seat].sheet for seat in seats]
        self._may_lose_rows = len(game.shape.rows) > len(STANDARD.rows)
        self._without: set[str] = set()
        self._folded: list[Row] = []
        self.height = len(screen_lines(game.shape))

    def drop(self, shows: str, room: int) -> None:
        if self.height > room and shows not in self._without:
            self._without.add(shows)
            self.height -= 1

    def drop_full_rows(self, room: int) -> None:
        """Rows that hold a zero go last, since that cell can still be taken."""
        full = [row for row in self._game.shape.rows if self._may_lose_rows and not self._holding(row, None)]
        for row in sorted(full, key=lambda row: self._holding(row, 0)):
            self.drop(row.key, room)

    def fold_rows(self, room: int) -> None:
        """Put the fullest lower rows on one line. Their columns are alike, so a count of open cells says enough."""
        if self._may_lose_rows:
            self.drop("upper", room)
        if self.height <= room or not self._may_lose_rows:
            return
        self.height += 1
        shown = [row for row in reversed(self._game.shape.lower) if row.key not in self._without]
        for row in sorted(shown, key=lambda row: self._holding(row, None))[: self.height - room]:
            self._folded.append(row)
            self.drop(row.key, room)

    def lines(self, width: int) -> list[Text]:
        game = self._game
        blocks = [
            sheet_lines(game, game.players[seat], self._marks.get(seat, ()), self._without) for seat in self._seats
        ]
        lines = side_by_side(game.shape, blocks)
        hidden = sum(row.key in self._without for row in game.shape.rows)
        if hidden and lines[1].cell_len + len(note := f" +{hidden}: show") <= width:
            lines[1].append(note, "dim")
        if self._folded:
            sheet = game.player.sheet
            items = [f"{row.label}: {sheet.row(row).count(None)} left" for row in self._folded[::-1]]
            lines.append(_one_line(items, width))
        return lines

    def _holding(self, row: Row, value: int | None) -> int:
        return sum(sheet.row(row).count(value) for sheet in self._sheets)


def show_sheets(game: Game) -> None:
    """Every sheet in full."""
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

    for start in range(0, len(game.players), across):
        say(*side_by_side(game.shape, [block(player) for player in game.players[start : start + across]]))
    say(*wording.notices(game), f"Standings: {standing.standings(game)}", _banner(game))


def details(game: Game) -> list[str]:
    """Each player's position in words: everything that may have given way on the screen."""
    lines = []
    for player in game.players:
        owed = [wording.owes(player)] if player.rolls < ROLLS and not game.is_over else []
        lines.append(DOT.join([player.name, wording.progress(player), *owed]))
        if not game.is_over and (wants := wording.sheet_needs(player.sheet)):
            lines.append("  " + DOT.join(wants))
    return lines
