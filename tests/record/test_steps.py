"""Every kind of step, mixed at random: each reads back the same, and undo gives the game before it."""

import random

import pytest

from companion.record.corrections.inserting import insert
from companion.record.corrections.turns import fix
from companion.record.paper_lines import catch_up_lines
from companion.record.reader import read_record
from companion.record.writer import appended, new_record, rename_lines, seat_lines, with_lines
from companion.rules.cell_edits import paper_between
from companion.rules.errors import CompanionError
from companion.rules.referee import play
from companion.rules.scoring import possible_values
from companion.table.turn_log import turns_by_day
from helpers import game_of, random_rules, random_turn

NAMES = ["Ann", "Ben", "Cy", "seat", "from x", "paper"]


def a_turn(record, rng):
    played = play(record.game, random_turn(record.game, rng))
    return [str(played.turn)], played.after


def a_catch_up(record, rng):
    game = record.game
    for _ in range(rng.randint(1, 8)):
        game = game if game.is_over else play(game, random_turn(game, rng)).after
    return catch_up_lines(paper_between(record.game, game)), game._replace(is_settling=False)


def a_fix(record, rng):
    game = record.game
    row = rng.choice(game.shape.rows)
    right = rng.choice([f"={rng.choice(possible_values(row, game.rules))}", "=.", "66644", "66644 6s", "zero 1s"])
    return fix(record, rng.choice(game.names), f"{row.key} {rng.choice(game.shape.columns)} {right}")[1:3]


def an_insert(record, rng):
    return insert(record, rng.randint(1, 9), rng.choice(record.game.names), "66644 6s")[1:3]


def new_seats(_, rng):
    return seat_lines(rng.sample(NAMES, rng.randint(1, 3))), None


def a_new_name(record, rng):
    return rename_lines(rng.choice(record.game.names), rng.choice(NAMES)), None


STEPS = [a_turn] * 6 + [a_catch_up] * 2 + [a_fix] * 4 + [an_insert, new_seats, a_new_name]


@pytest.mark.parametrize("seed", range(12))
def test_mixed_steps_read_back_and_undo(seed):
    rng = random.Random(seed)
    rules = random_rules(seed) | {"columns": rng.choice((1, 2))}
    record = read_record(new_record(game_of("", NAMES[:2], **rules)), "game")
    games = [record.game]
    for _ in range(70):
        step = rng.choice(STEPS)
        try:
            lines, expected = step(record, rng)
            if expected is None:  # the reader is the judge of these two
                expected = read_record(appended(record, lines), "game").game
        except CompanionError:
            continue
        record = read_record(appended(record, lines), "game", record)
        assert record.game.players == expected.players
        assert record.game.is_over or record.game.seat == expected.seat
        games.append(record.game)
    assert len(games) > 15
    assert read_record(record.text, "game").game == record.game
    there_and_back = [f"rules set bonus {bonus}" for bonus in (1, record.game.rules.bonus)]
    assert read_record(with_lines(record.text, there_and_back), "game").game == record.game
    assert sum(len(turns) for _, turns in turns_by_day(record)) == len(record.outcomes)
    for steps in rng.sample(range(1, len(games)), 5):
        assert read_record(appended(record, ["undo"] * steps), "game").game == games[-1 - steps]
        assert read_record(appended(record, ["undo"] * steps + ["redo"] * steps), "game").game == record.game
