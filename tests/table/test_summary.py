import pytest

from companion.table.summary import whose_turn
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
