"""What a record's lines come to after a house rule has changed.

No line is rewritten. Each is read by the rules under which it was written, and is then carried over to those in force,
so setting a rule back gives the game as it was. What a turn may do is not carried over: see `judge_in_its_time`.
"""

from companion.record.journal import Move
from companion.rules.cell_edits import ExtraRounds, Fact, Paper, Pencilled, with_count, with_paper
from companion.rules.errors import IllegalError
from companion.rules.game import Game, Player
from companion.rules.house import HouseRules
from companion.rules.rows import Row
from companion.rules.scoring import fixed_score, why_impossible
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot, Turn
from companion.rules.words import count


def with_setting(history: list[HouseRules], key: str, value: str) -> list[HouseRules]:
    """Add a change to the rules that a game has had, the present ones last.

    Setting back the latest change restores the very rules before it, with their order of hands and McGuffin rounds.
    """
    now = history[-1]
    new = now.updated([(key, value)])
    if new == now:
        return history
    for before in history[-2:-1]:
        if before.settings() == new.settings() or before.columns == new.columns != now.columns:
            return history[:-1]
    return [*history, new]


def rescored_start(start: Game, rules: HouseRules) -> Game:
    """Carry the position that a record opens with over to other rules."""
    if start.rules == rules:
        return start
    return Game.at(rules, [_player(each, start, rules) for each in start.players], start.seat)


def rescored_sheet(sheet: Sheet, rules: HouseRules) -> Sheet:
    """Carry a sheet over to other rules. Raises IllegalError if a filled cell has no place or no score there."""
    if sheet.only_total is not None:
        if sheet.shape.columns != rules.shape.columns:
            raise IllegalError(f"Only a total is known, and that is of {count(len(sheet.shape.columns), 'column')}.")
        return Sheet.of_total(rules.shape, sheet.only_total)
    new = Sheet.of(rules.shape)
    for old, written in sheet.cells.items():
        row, column = _spot(old, rules)
        value = _value(written, row, rules) or 0
        if reason := why_impossible(value, row, rules):
            raise IllegalError(reason)
        new = new.write(row, column, value)
    return new


def rescored_move(move: Move, written_under: HouseRules, game: Game) -> Move:
    """Carry a move over to the rules of the game that it is about to be made in."""
    if written_under == game.rules:
        return move
    if isinstance(move, Turn):
        spot, zero_to = (each and _spot(each, game.rules) for each in (move.spot, move.zero_to))
        is_implied = spot and move.score and (move.dice or fixed_score(spot.row, game.rules))
        return move._replace(spot=spot, zero_to=zero_to, score=None if is_implied else move.score)
    if not isinstance(move, Paper):
        return move
    paper = move._replace(facts=tuple(_fact(fact, written_under, game) for fact in move.facts))
    as_counted = game.rules._replace(perfects_per_round=written_under.perfects_per_round)
    then = with_paper(game._replace(rules=as_counted), paper)
    facts = (_recounted(fact, then, game.rules) if isinstance(fact, ExtraRounds) else fact for fact in paper.facts)
    return paper._replace(facts=tuple(facts))


def _player(old: Player, start: Game, rules: HouseRules) -> Player:
    sheet = rescored_sheet(old.sheet, rules)
    player = old._replace(sheet=sheet)
    if old.sheet.is_full:
        return with_count(player, _recounted(ExtraRounds(old.name, old.earned, old.played), start, rules), rules)
    return player._replace(earned=sheet.rounds_earned if sheet.is_full else 0)


def _spot(spot: Spot, rules: HouseRules) -> Spot:
    """Find the same cell under other rules, where its row may have another short name."""
    shape = rules.shape
    if not shape.has(spot.row) or spot.column > rules.columns:
        raise IllegalError(f"{spot.label} is filled, and would be lost.")
    return Spot(shape.rows[shape.places[spot.row.key]], spot.column)


def _value(value: Value, row: Row, rules: HouseRules) -> Value:
    return (value and fixed_score(row, rules)) or value


def _fact(fact: Fact, written_under: HouseRules, game: Game) -> Fact:
    if not isinstance(fact, Pencilled):
        return fact
    spot = _spot(fact.spot, game.rules)
    held = game.named(fact.name).sheet.at(*spot)
    # The cell may have been shown with a fixed score, while its own line gives a sum.
    old = held if fact.old and held and fixed_score(fact.spot.row, written_under) else fact.old
    return Pencilled(fact.name, spot, _value(old, spot.row, game.rules), _value(fact.new, spot.row, game.rules))


def _recounted(rounds: ExtraRounds, then: Game, rules: HouseRules) -> ExtraRounds:
    """Count extra rounds again, if they followed from the sheet's Perfects. A game that ended on paper stays ended."""
    perfects = then.named(rounds.name).sheet.perfects
    earned = rules.shape.rounds_for(perfects)
    if rounds.earned != then.shape.rounds_for(perfects) or earned == rounds.earned:
        return rounds
    return rounds._replace(earned=earned, played=earned if then.is_over else rounds.played)
