"""The figures of many finished games, as running sums, so that no game has to be kept."""

from collections import Counter
from math import sqrt

from companion.rules.game import Game
from companion.rules.hands import YAHTZEE
from companion.rules.house import HouseRules
from companion.rules.rows import Row


class Tally:
    def __init__(self, rules: HouseRules) -> None:
        self.rules, self.games = rules, 0
        self._points = self._squares = 0
        self._counts: Counter[str] = Counter()
        self._zeros: Counter[Row] = Counter()
        self._games_with_zero: Counter[Row] = Counter()

    def add(self, game: Game) -> None:
        sheet = game.player.sheet
        self.games += 1
        self._points += sheet.total
        self._squares += sheet.total**2
        self._counts.update(
            perfects=sheet.perfects,
            bonuses=sum(bool(sheet.bonus(column)) for column in game.shape.columns),
            zeros=sheet.zeros,
            yahtzees=sheet.scored(YAHTZEE),
            extra_rounds=game.player.played,
        )
        self._zeros.update({row: sheet.row(row).count(0) for row in game.shape.rows})
        self._games_with_zero.update(row for row in game.shape.rows if 0 in sheet.row(row))

    def totals(self) -> dict[str, float]:
        """The mean total, its standard error, and one game's standard deviation."""
        sd = sqrt((self._squares * self.games - self._points**2) / (self.games * max(self.games - 1, 1)))
        return {"mean": self._points / self.games, "se": sd / sqrt(self.games), "sd": sd}

    def per_game(self) -> dict[str, float]:
        return {key: total / self.games for key, total in self._counts.items()}

    @property
    def turns(self) -> float:
        """The mean length of one player's game, extra rounds included."""
        return self.rules.shape.cells + self.per_game()["extra_rounds"]

    def zeros_in(self, row: Row) -> float:
        """The mean number of zeros that a game ends with in the row."""
        return self._zeros[row] / self.games

    def share_with_zero(self, row: Row) -> float:
        """The share of games that end with any zero in the row."""
        return self._games_with_zero[row] / self.games
