import pytest

from companion.rules.seats import Seats, with_seats
from companion.rules.standing import outcome, whose_turn
from helpers import game_at, par_sheet


@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ((10, 30, 27), "Ben wins with {best}, by 3"),
        ((30, 5, 30), "Ann and Cy share the win with {best}"),
    ],
)
def test_the_margin_is_over_second_place(chances, words):
    game = game_at(*(par_sheet(chance={1: chance}) for chance in chances))
    assert whose_turn(game) == f"Game over: {words.format(best=par_sheet(chance={1: 30}).total)}!"


def test_a_winner_whose_only_rival_left_has_no_margin():
    game = with_seats(game_at(par_sheet(), par_sheet(chance={1: 5})), Seats(("Ann",)))
    assert outcome(game, ["Ann"]) == f"Ann wins with {par_sheet().total}"
