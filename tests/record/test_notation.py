import pytest

from companion.record.notation import read_turn
from companion.record.typed import play_line
from companion.rules.errors import AmbiguousError, UnreadableError
from companion.rules.shape import STANDARD
from helpers import game_of


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        *(
            (line, "66644 full-house")
            for line in (
                "66644 FH",
                "6 6 6 4 4 full house",
                "6,6,6,4,4, fh",
                "6-6-6-4-4 Full-House",
                "66644fh",
                "666 44\tfh # nice",
            )
        ),
        *(
            (line, "66644 three-kind")
            for line in ("66644 3 of a kind", "6 6 6 4 4 3 of a Kind", "666443k", "66644 three of a kind")
        ),
        ("11123 aces col 3", "11123 ones 3"),
        ("55553 5's 12", "55553 fives 12"),
        ("5s 12 20", "fives 12 =20"),
        ("4k=27", "four-kind =27"),
        ("fh 25", "full-house =25"),
        ("y 0", "yahtzee =0"),
        ("z y 3", "zero yahtzee 3"),
        ("12345 small 2", "12345 small-straight 2"),
        ("66421 6 6 + 5 2 2 c", "66421 66+522 chance"),
        ("23456 large 4 z 3s col 7", "23456 large-straight 4 zero threes 7"),
        ("Mary Jo : borrow 44444 Yahtzee!", "Mary Jo: borrow 44444 yahtzee"),
        ("25316 miss", "25316 miss"),
    ],
)
def test_spellings(typed, meaning):
    assert str(read_turn(typed, STANDARD).turn) == meaning


@pytest.mark.parametrize(
    "typed",
    [
        *("6664 fh", "666444 fh", "6664 466644 fh", "66647 fh", "66644+ fh", "66421 +66644 fh", "66421 6+6+644 fh"),
        *("fh 66644", "fh 13 25", "fh col 0", "fh -25", "c 12.5", "fh =", "zero", "y zero", "zero y 13", "fh ls"),
        *("y borrow", "66644 veto", ": fh", "66644 ful", "fh \u0663", "c " + "9" * 5000, "fh # one\nls"),
    ],
)
def test_what_cannot_be_read(typed):
    with pytest.raises(UnreadableError):
        read_turn(typed, STANDARD)


def test_an_unknown_word_gets_its_likely_meanings():
    with pytest.raises(AmbiguousError, match=r"Small Straight.*Split Straight.*Large Straight"):
        read_turn("12345 straight", STANDARD)
    with pytest.raises(UnreadableError, match="Full House"):
        read_turn("66644 ful", STANDARD)
    with pytest.raises(UnreadableError, match="type 6s"):
        read_turn("66644 6", STANDARD)


@pytest.mark.parametrize(
    ("line", "column", "score"), [("3s 9", 1, 9), ("33345 3s 9", 9, 9), ("fh 9", 9, 25), ("c 12", 1, 12)]
)
def test_a_bare_number_is_the_column_unless_there_would_be_no_score(line, column, score):
    played = play_line(game_of(), line)
    assert played.turn.spot.column == column
    assert played.score == score
