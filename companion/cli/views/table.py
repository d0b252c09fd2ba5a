"""What the table sees. At the prompt it fits the terminal, and whatever gives way is one word off."""

from collections.abc import Sequence

from rich.text import Text

from companion.cli.output import console, say, text, wrapped
from companion.cli.views import messages
from companion.cli.views.sheet import LABEL_WIDTH, SHEET_WIDTH, fit_across, sheet_lines, side_by_side
from companion.record.reader import Record
from companion.rules.game import ROLLS, Game, Player
from companion.table import summary
from companion.table.summary import DOT

_PROMPT_LINES = 2
_MORE = " (more)"


def _banner(game: Game) -> Text:
    shortened = game.player.rolls < ROLLS and not game.is_over
    return text(summary.whose_turn(game), "bold black on yellow" if shortened else "bold")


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
    across = min(fit_across(width), len(game.players))
    seats = sorted({seat, *[(seat - back) % len(game.players) for back in range(across)]})
    last = record.played[-1] if record.played else None

    head = wrapped(confirmation, screen, "bold") if confirmation else []
    called = [*news, *messages.notices(game)]
    calls = wrapped(" ".join(called), screen, "yellow") if called else []
    banner = _banner(game)
    standings = [] if len(game.players) == 1 else [_one_line(summary.standings(game).split(", "), width, ", ")]
    if standings and banner.cell_len + len(DOT) + standings[0].cell_len <= width:
        banner = Text().append_text(banner).append(DOT).append_text(standings.pop())
    wants = [] if game.is_over else messages.sheet_needs(game.player.sheet)
    if wants and across > 1:
        wants[0] = f"For {game.player.name}, {wants[0]}"
    needs = [_one_line(wants, width)] if wants else []
    feet = side_by_side([[text(messages.progress(game.players[each]))] for each in seats])

    def sheets(short: bool) -> list[Text]:
        marks = {last.before.seat: last.turn.spot} if last else {}
        return side_by_side([sheet_lines(game, game.players[each], marks.get(each), short) for each in seats])

    banners = list(banner.wrap(screen, width)) if fitted and banner.cell_len > width else [banner]
    grid = sheets(short=False)
    if fitted:
        room = screen.height - _PROMPT_LINES - len(head) - len(banners)
        if len(grid) + len(calls + feet + needs + standings) > room:
            grid = sheets(short=True)
        for optional in (needs, standings, feet):
            if len(grid) + len(calls + feet + needs + standings) > room:
                optional.clear()
        if len(calls) > (space := max(room - len(grid), 1)):
            calls = [*calls[: space - 1], _cut(calls[space - 1], width)]
    return [*head, *calls, *grid, *feet, *needs, *standings, *banners]


def show_sheets(game: Game) -> None:
    """Every sheet in full."""
    screen = console()
    across = fit_across(screen.width)

    def block(player: Player) -> list[Text]:
        wants = [] if game.is_over else messages.sheet_needs(player.sheet)
        needs = list(text(DOT.join(wants)).wrap(screen, SHEET_WIDTH)) if wants else []
        title = [text(player.name, "bold")] if text(player.name).cell_len > LABEL_WIDTH else []
        return [*sheet_lines(game, player), *title, text(messages.progress(player)), *needs, Text()]

    for start in range(0, len(game.players), across):
        say(*side_by_side([block(player) for player in game.players[start : start + across]]))
    say(*messages.notices(game), f"Standings: {summary.standings(game)}", _banner(game))


def details(game: Game) -> list[str]:
    """Each player's position in words: everything that may have given way on the screen."""
    lines = []
    for player in game.players:
        owed = [messages.owes(player)] if player.rolls < ROLLS and not game.is_over else []
        lines.append(DOT.join([player.name, messages.progress(player), *owed]))
        if not game.is_over and (wants := messages.sheet_needs(player.sheet)):
            lines.append("  " + DOT.join(wants))
    return lines
