"""What the pencil changed: cells and counts that reach the game with no typed turn behind them."""

from typing import NamedTuple

from companion.rules.errors import IllegalError
from companion.rules.game import MAX_BORROWED, ROLLS, Game, Player
from companion.rules.house import HouseRules
from companion.rules.scoring import why_impossible
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot


class Pencilled(NamedTuple):
    """A cell's new value. The old one is kept, so that a later correction of an earlier turn can't be overwritten."""

    name: str
    spot: Spot
    old: Value
    new: Value


class Rolls(NamedTuple):
    name: str
    rolls: int


class ExtraRounds(NamedTuple):
    name: str
    earned: int
    played: int


class Next(NamedTuple):
    name: str


Fact = Pencilled | Rolls | ExtraRounds | Next


class Paper(NamedTuple):
    """A stretch of play on paper; or, if it is no catch-up, cells that are put right."""

    facts: tuple[Fact, ...]
    is_catch_up: bool = False

    @property
    def cells(self) -> list[Pencilled]:
        return [fact for fact in self.facts if isinstance(fact, Pencilled)]


def with_paper(game: Game, paper: Paper) -> Game:
    """Apply the paper's facts. Each cell must still hold its old value, and its new one must be possible."""
    sheets = [player.sheet for player in game.players]
    for cell in paper.cells:
        seat = game.seat_of(cell.name)
        sheets[seat] = _written(sheets[seat], cell, game.rules)
    players = [_recounted(game, player, sheet) for player, sheet in zip(game.players, sheets, strict=True)]
    start = game.seat
    for fact in paper.facts:
        seat = game.seat_of(fact.name)
        if isinstance(fact, Next):
            start = seat
        elif not isinstance(fact, Pencilled):
            players[seat] = with_count(players[seat], fact, game.rules)
    after = Game.at(game.rules, players, start)
    if game.is_settling and paper.is_catch_up:  # the new seats hold on paper too, unless somebody else is next
        settling = Game.from_first_seat(game.rules, players)
        return settling if settling.seat == after.seat else after
    return after._replace(is_settling=game.is_settling)


def with_count(player: Player, fact: Rolls | ExtraRounds, rules: HouseRules) -> Player:
    """The player with the rolls or the extra rounds that no grid shows."""
    if isinstance(fact, Rolls):
        if not ROLLS - MAX_BORROWED <= fact.rolls <= ROLLS:  # a debt may be older than the present limit
            raise IllegalError(f"No turn of this game has {fact.rolls} rolls.", "R7")
        return player._replace(rolls=fact.rolls)
    if not player.sheet.is_full or not fact.played <= fact.earned <= rules.shape.most_extra_rounds:
        raise IllegalError("Extra rounds follow a full sheet, and only those earned are played.", "R4")
    return player._replace(earned=fact.earned, played=fact.played)


def paper_between(before: Game, after: Game) -> Paper:
    """The catch-up that turns one game into the other. Both have the same players in the same seats."""
    facts: list[Fact] = []
    for old, new in zip(before.players, after.players, strict=True):
        facts += changed_cells(old.name, old.sheet, new.sheet)
        if new.rolls != old.rolls:
            facts.append(Rolls(old.name, new.rolls))
        if new.sheet.is_full and new != old:
            facts.append(ExtraRounds(old.name, new.earned, new.played))
    if facts or after.seat != before.seat:
        facts.append(Next(before.names[after.seat]))
    return Paper(tuple(facts), is_catch_up=True)


def changed_cells(name: str, old: Sheet, new: Sheet) -> list[Pencilled]:
    spots = (Spot(row, column) for row in old.shape.rows for column in old.shape.columns)
    return [Pencilled(name, spot, old.at(*spot), new.at(*spot)) for spot in spots if old.at(*spot) != new.at(*spot)]


def _written(sheet: Sheet, cell: Pencilled, rules: HouseRules) -> Sheet:
    if sheet.only_total is not None:
        raise IllegalError(f"Only {cell.name}'s total is known, so the sheet has no cells to change.")
    if (held := sheet.at(*cell.spot)) != cell.old:
        was, now = ("open" if value is None else value for value in (cell.old, held))
        raise IllegalError(f"{cell.name}'s {cell.spot.label} was {was} before the pencil, and would be {now}.")
    if cell.new is not None and (reason := why_impossible(cell.new, cell.spot.row, rules)):
        raise IllegalError(reason)
    return sheet.write(*cell.spot, cell.new)


def _recounted(game: Game, player: Player, sheet: Sheet) -> Player:
    """The player with a changed sheet, and the extra rounds that follow from it (R4)."""
    if sheet is player.sheet:
        return player
    if not sheet.is_full:
        return player._replace(sheet=sheet, earned=0, played=0)
    if player.sheet.is_full and player.earned != player.sheet.rounds_earned:  # counted before an extra round's Perfect
        return player._replace(sheet=sheet)
    if game.is_over and player.played == player.earned:  # as on import, a finished game stays finished
        return player._replace(sheet=sheet, earned=sheet.rounds_earned, played=sheet.rounds_earned)
    return player._replace(sheet=sheet, earned=max(sheet.rounds_earned, player.played))
