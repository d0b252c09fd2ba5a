"""A game played with no terminal: a question is a returned value, and news is data."""

import pytest

from companion.record.store import GameFile
from companion.record.typed import play_line
from companion.rules.milestones import Kind, milestones
from companion.table.jobs import correcting
from companion.table.session import OutOfDateError, Session
from companion.table.table import Table
from companion.table.turn_entry import column_or_score, read_entry, where_zero_goes
from helpers import game_of, seat_at


@pytest.fixture
def session():
    return Session(seat_at([], ["Ann"]), "prompt")


def write(session, line):
    session.write(read_entry(session, line).turn)
    session.refresh()


def test_a_number_that_may_be_column_or_score_is_a_question(session):
    question = column_or_score(session.seen, read_entry(session, "33345 3s 9"))
    assert question.as_column.spot.column == 9
    assert question.as_score.score == 9


def test_taking_the_cell_of_a_zero_is_a_question(session):
    write(session, "zero ls 4")
    question = where_zero_goes(session.seen, read_entry(session, "23456 ls 4").turn)
    assert question.answered("c 3").words == "23456 large-straight 4 zero chance 3"


def test_a_turn_is_refused_once_another_session_has_changed_the_game(session):
    write(Session(GameFile(session.file.path)), "fh")
    with pytest.raises(OutOfDateError):
        write(session, "ls")


@pytest.mark.parametrize(("sixes", "kind"), [(18, Kind.PERFECT), (24, Kind.BONUS)])
def test_closing_a_column_is_a_milestone(sixes, kind):
    game = game_of("1s 3 =3; 2s 3 =6; 3s 3 =9; 4s 3 =12; 5s 3 =15")
    [milestone] = milestones(play_line(game, f"6s 3 ={sixes}"))
    assert milestone.kind is kind
    assert milestone.column == 3


def test_a_fix_that_was_shown_is_refused_once_another_window_has_played(session):
    write(session, "66644 fh")
    offer = correcting.fix(Table(), ["Ann", "fh", "1", "66644", "3k"])
    write(session, "ls")
    saved = session.file.path.read_bytes()
    with pytest.raises(OutOfDateError):
        offer.accept()
    assert session.file.path.read_bytes() == saved
