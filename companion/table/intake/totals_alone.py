"""Games in which some players, or all, have only a total."""

from collections.abc import Sequence

from companion.rules.errors import IllegalError, Remedy
from companion.rules.game import Game, Player
from companion.rules.house import HouseRules
from companion.rules.names import checked_names
from companion.rules.scoring import possible_values
from companion.rules.shape import MAX_COLUMNS
from companion.rules.sheet import Sheet
from companion.rules.words import spelt

Totals = Sequence[tuple[str, int]]


def game_of_totals(totals: Totals, given: Sequence[tuple[str, str]], usual: HouseRules) -> Game:
    """Make a game of totals alone. Today's usual rules say nothing of an old game, apart from its likely length."""
    rules = HouseRules().updated([("columns", usual.columns), *given])
    most = max(_best_total(rules), _best_total(usual.updated([("columns", rules.columns)])))
    return _with_totals(rules, [], totals, 0, most)


def with_totals(rules: HouseRules, seated: Sequence[Player], totals: Totals, seat: int = 0) -> Game:
    """Make a game of these players, and of others of whom only the total is known."""
    if not all(player.sheet.is_full or player.has_left for player in seated):
        raise IllegalError("A total alone can only go with finished sheets. Fill in the open cells, or leave it out.")
    return _with_totals(rules, seated, totals, seat, _best_total(rules))


def under_rules(player: Player, rules: HouseRules) -> Player:
    """Give a player who has only a total a sheet of these rules' shape. Any other stays as they are."""
    total = player.sheet.only_total
    return player if total is None else player._replace(sheet=Sheet.of_total(rules.shape, total))


def _best_total(rules: HouseRules) -> int:
    return rules.columns * (rules.bonus + sum(possible_values(row, rules)[-1] for row in rules.shape.rows))


def _with_totals(rules: HouseRules, seated: Sequence[Player], totals: Totals, seat: int, most: int) -> Game:
    names = checked_names([*(player.name for player in seated), *(name for name, _ in totals)])[len(seated) :]
    for name, total in totals:
        if not 0 <= total <= most:
            longer = Remedy.of_rules([("columns", str(MAX_COLUMNS))], "For the full game, add {}.")
            raise IllegalError(
                f"{name.strip()} can't have scored {total}: "
                f"a sheet of {spelt(rules.columns, 'column')} holds 0 to {most}.",
                remedy=longer if rules.columns < MAX_COLUMNS else None,
            )
    sheets = [Sheet.of_total(rules.shape, total) for _, total in totals]
    return Game.at(rules, [*seated, *map(Player, names, sheets)], seat)
