import random

import pytest

from companion.record.reader import read_record
from companion.record.writer import new_record
from companion.rules.errors import IllegalError
from companion.rules.placements import placements
from companion.rules.referee import play
from companion.rules.scoring import possible_values
from companion.rules.shape import STANDARD
from companion.rules.turn import Action, Roll, Spot, Turn
from helpers import EVERY_HOUSE_RULE, random_game


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(EVERY_HOUSE_RULE)))
def test_a_random_game_keeps_the_invariants_and_survives_undo_and_reload(seed, rules):
    players = [f"P{number}" for number in range((2, 1, 3, 8)[seed % 4])]
    played = random_game(seed, players, **rules)
    for each in played:
        old = each.before.player.sheet
        assert (
            each.sheet.filled
            == min(old.filled + 1, STANDARD.cells)
            == sum(v is not None for row in each.sheet.grid for v in row)
        )
        assert each.sheet.total >= old.total + each.score
        assert [
            (new, was)
            for pair in zip(each.sheet.grid, old.grid, strict=True)
            for new, was in zip(*pair, strict=True)
            if was
            if new != was
        ] == []
    final = played[-1].after
    for player in final.players:
        assert player.sheet.is_full
        assert player.played == player.earned or not player.sheet.zeros
        assert [
            value
            for row in STANDARD.rows
            for value in player.sheet.row(row)
            if value not in possible_values(row, final.rules)
        ] == []

    text = new_record(played[0].before, [str(each.turn) for each in played])
    assert read_record(text, "game").game == final
    steps = random.Random(seed).randint(1, len(played))
    assert read_record(text + "undo\n" * steps, "game").game == played[-steps].before
    assert read_record(text + "undo\n" * steps + "redo\n" * steps, "game").game == final


def test_the_random_games_do_reach_extra_rounds():
    assert any(each.before.phase == "extra" for each in random_game(0))


def test_the_listed_placements_are_just_those_that_the_referee_accepts():
    for each in random_game(11, ("Ann",))[::-7]:
        game, dice = each.before, each.turn.dice
        spots = [Spot(row, column) for row in STANDARD.rows for column in STANDARD.columns]
        spare = next((spot for spot in spots if game.player.sheet.at(*spot) is None), None)
        accepted = set()
        for spot in spots:
            for zero_to in {None, spare}:
                try:
                    accepted.add((spot, play(game, Turn((Roll((), dice),), Action.SCORE, spot, None, zero_to)).score))
                except IllegalError:
                    continue
        assert {pair for pair in accepted if pair[1]} == {(each.spot, each.score) for each in placements(game, dice)}
