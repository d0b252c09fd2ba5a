"""Games of which only the totals survive."""

from collections.abc import Sequence
from datetime import date

from companion.record.days import read_day
from companion.record.recent import for_people
from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.rules.game import Game, Player
from companion.rules.house import HouseRules
from companion.rules.names import checked_names
from companion.rules.scoring import possible_values
from companion.rules.shape import MAX_COLUMNS
from companion.rules.sheet import Sheet
from companion.rules.words import spelt
from companion.sheets.cells import whole_number
from companion.table.arrivals import Arrival

Totals = Sequence[tuple[str, int]]
_EARLIEST = "1900"


def read_totals(words: Sequence[str]) -> Totals:
    """Read words such as `Ann=3446`."""
    totals = []
    for word in map(for_people, words):
        name, _, number = word.rpartition("=")
        total = whole_number(number.rstrip(","), thousands=True)
        if not name.strip() or total is None:
            raise UnreadableError(
                f'Write each total as NAME=TOTAL, as in Ann=3446 or "Mary Jo=3466", and not {quote(word)}.'
            )
        totals.append((name, total))
    return totals


def result(day: str, totals: Totals, rules: HouseRules, note: str | None = None) -> Arrival:
    day = read_day(day)
    if not _EARLIEST <= day[:4] <= str(date.today().year + 1):
        raise UnreadableError(f"No game was played in {day[:4]}. Give the date first, as in 2002-08-23 or 2002.")
    return Arrival.of_game(Game.at(rules, _players([], totals, rules)), day, note)


def with_totals(game: Game, totals: Totals) -> Game:
    """Seat players of whom only the total is known beside the finished sheets of a game."""
    if not totals:
        return game
    if not all(player.sheet.is_full for player in game.seated):
        raise IllegalError("A total alone can only go with finished sheets. Fill in the open cells, or leave it out.")
    return Game.at(game.rules, _players(game.players, totals, game.rules), game.seat)


def _players(seated: Sequence[Player], totals: Totals, rules: HouseRules) -> list[Player]:
    names = checked_names([*(player.name for player in seated), *(name for name, _ in totals)])[len(seated) :]
    most = rules.columns * (rules.bonus + sum(possible_values(row, rules)[-1] for row in rules.shape.rows))
    for name, total in totals:
        if not 0 <= total <= most:
            longer = f" For the full game, add --rule columns={MAX_COLUMNS}." * (rules.columns < MAX_COLUMNS)
            raise IllegalError(
                f"{name.strip()} can't have scored {total}: a sheet of {spelt(rules.columns, 'column')} "
                f"holds 0 to {most}.{longer}"
            )
    sheets = [Sheet.of_total(rules.shape, total) for _, total in totals]
    return [*seated, *map(Player, names, sheets)]
