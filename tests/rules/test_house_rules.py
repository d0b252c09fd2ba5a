"""The family's own game: columns, the bonus, borrowing and hands."""

from itertools import product

import pytest

from companion.record.typed import play_line
from companion.rules.columns import home_for_zero
from companion.rules.dice import sets_of
from companion.rules.errors import IllegalError, UnreadableError
from companion.rules.hands import STANDARD_HANDS, YAHTZEE
from companion.rules.odds import chance_of
from companion.rules.patterns import read_pattern
from companion.rules.scoring import hands, possible_values, score
from helpers import after, game_at, game_of, house, par_sheet, random_rules

TWO_PAIR = {"hand_two_pair": "alike 2+2 for sum"}
PERFECT = "1s =3; 2s =6; 3s =9; 4s =12; 5s =15; 6s =18"
ONLY_CHANCE = {f"hand-{hand.row.key}": "off" for hand in STANDARD_HANDS[:-1]}


def total(lines, **rules):
    return game_of(lines, **rules).player.sheet.total


@pytest.mark.parametrize(
    ("pattern", "ways"),
    [
        ("alike 2", 7056),
        ("alike 2+2", 2100),
        ("alike 2+3", 300),
        ("alike 3", 1656),
        ("alike 5", 6),
        ("alike 1+1+1+1+1", 720),
        ("has 66", 1526),
        ("has 54321 / 23456", 240),
        ("only 135", 243),
        ("any", 7776),
    ],
)
def test_a_pattern_matches_as_many_of_the_7776_throws_as_counting_gives(pattern, ways):
    assert sum(map(read_pattern(pattern).matches, product(range(1, 7), repeat=5))) == ways


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("hand-a", "two pairs for 5", "not a pattern"),
        ("hand-a", "alike 2+2", "PATTERN for SCORE"),
        ("hand-a", "alike 0 for 5", "not a pattern"),
        ("hand-a", "alike 3+3 for 5", "No dice can make"),
        ("hand-a", "has 123456 for 5", "No dice can make"),
        ("hand-a", "only 17 for 5", "No dice can make"),
        ("hand-a", "any for 0", "1 to 100"),
        ("hand-a", "any for 101", "1 to 100"),
        ("hand-a", "off", "no hand a"),
        ("hand-ones", "any for 5", "the row Ones"),
        ("hand-fh", "any for 5", "the row Full House"),
        ("hand-fullhouse", "any for 5", "the row Full House"),
        ("hand-zero", "any for 5", "the word zero"),
        ("hand-zero-chance", "any for 5", "the word zero"),
        ("hand-undo", "any for 5", "the word undo"),
        ("hand-total", "any for 5", "the word total"),
        ("hand-2-pair", "any for 5", "words of a to z"),
        ("hand-", "any for 5", "words of a to z"),
    ],
)
def test_a_bad_hand_is_refused_with_an_example(key, value, cause):
    with pytest.raises(UnreadableError, match=cause) as refusal:
        house(**{key: value})
    assert "hand-two-pair=alike 2+2 for sum" in str(refusal.value)


def test_two_new_hands_cannot_be_typed_alike():
    with pytest.raises(UnreadableError, match="clashes with the row two-pair"):
        house(**TWO_PAIR, hand_twopair="any for 5")


@pytest.mark.parametrize(
    "rules", [ONLY_CHANCE | {"hand-chance": "off"}, {f"hand-{n}{n}x": "any for 1" for n in "abcde"}]
)
def test_a_sheet_has_one_to_twelve_lower_rows(rules):
    with pytest.raises(UnreadableError, match="1 to 12 lower rows"):
        house(**rules)


def test_new_rows_stand_above_yahtzee_in_the_order_given():
    shape = house(hand_lows="only 123 for 22", hand_all_odd="only 135 for 20", hand_three_kind="any for 1").shape
    assert [row.label for row in shape.lower[4:]] == [
        *("Split Straight", "Large Straight", "Lows", "All Odd", "Yahtzee", "Chance")
    ]


def test_a_hand_spelt_out_as_it_is_changes_nothing():
    assert house(hand_large_straight="has 23456/54321 for 40") == house()


def test_a_dropped_hand_can_come_back():
    assert house(hand_yahtzee="off").updated([("hand-yahtzee", "on")]) == house()


@pytest.mark.parametrize("line", ["66441 two-pair", "66441 Two Pair 2", "66441twopair", "66441 tp", "tp =21"])
def test_a_new_hand_is_typed_like_any_other(line):
    assert total(line, **TWO_PAIR) == 21


def test_initials_that_mean_something_else_are_not_taken():
    rules = house(hand_super_six="has 666 for 9", hand_all_odd="only 135 for 9", hand_any_one="has 1 for 9")
    assert [row.short for row in rules.shape.lower[6:9]] == ["super-six", "all-odd", "any-one"]


def test_a_name_may_start_like_another_rows():
    assert total("66644 full house plus", hand_full_house_plus="alike 3+2 for sum") == 26


@pytest.mark.parametrize(
    ("line", "rules", "cause"),
    [
        ("66661 two-pair", TWO_PAIR, "not a Two Pair: that takes two of one number and two of another"),
        ("11356 all-odd", {"hand_all_odd": "only 135 for 20"}, "not an All Odd: that takes only 1s, 3s and 5s"),
        ("12456 sp", {"hand_split_straight": "off"}, "Split Straight is not played in this game"),
        ("fh col 4", {"columns": 3}, "from 1 to 3"),
        ("zero y 2", {"columns": 1}, "only column 1"),
    ],
)
def test_refusals_speak_of_this_game(line, rules, cause):
    with pytest.raises((IllegalError, UnreadableError), match=cause):
        game_of(line, **rules)


@pytest.mark.parametrize(
    ("line", "columns", "column", "points"),
    [("22223 twos 12", 12, 12, 8), ("3s 9", 3, 1, 9), ("33345 3s 9", 3, 1, 9), ("33345 3s 3", 3, 3, 9)],
)
def test_a_bare_number_is_a_column_only_if_the_game_has_it(line, columns, column, points):
    played = play_line(game_of(columns=columns), line)
    assert played.turn.spot.column == column
    assert played.score == points


@pytest.mark.parametrize(("columns", "rounds"), [(1, 2), (2, 3), (3, 5), (7, 12), (12, 20)])
def test_mcguffin_rounds_follow_the_columns(columns, rounds):
    assert house(columns=columns).mcguffin_rounds == rounds


def test_chosen_mcguffin_rounds_do_not_follow_the_columns():
    assert house(mcguffin_rounds=20, columns=3).mcguffin_rounds == 20
    assert house(mcguffin_rounds=9).updated([("columns", 3)]).mcguffin_rounds == 9


@pytest.mark.parametrize("bonus", [0, 35, 100])
def test_the_bonus(bonus):
    assert total(PERFECT, columns=1, bonus=bonus) == 63 + bonus


@pytest.mark.parametrize(("needed", "earned"), [(0, 0), (1, 12), (5, 2), (12, 1)])
def test_perfects_per_round(needed, earned):
    game = after(game_at(par_sheet(yahtzee={1: None}), perfects_per_round=needed), "zero y")
    assert game.player.extra_rounds_left == earned


@pytest.mark.parametrize(("most", "line"), [(0, "borrow y"), (1, "borrow borrow y")])
def test_max_borrowed(most, line):
    assert game_of(line.removeprefix("borrow "), max_borrowed=most, mcguffin_rounds=0).player.rolls == 3 - most
    with pytest.raises(IllegalError, match="R7"):
        game_of(line, max_borrowed=most, mcguffin_rounds=0)


@pytest.mark.parametrize(("setting", "rolls"), [("owed", 1), ("three", 3)])
def test_extra_round_rolls(setting, rolls):
    game = game_at(par_sheet(yahtzee={1: None}), extra_round_rolls=setting)
    assert after(game, "borrow borrow zero y").player.rolls == rolls


def test_a_debt_is_forgiven_only_when_the_sheet_fills():
    assert game_of("borrow y", extra_round_rolls="three", mcguffin_rounds=0).player.rolls == 2


def test_the_joker_comes_with_the_last_yahtzee_and_works_in_a_new_row():
    assert total("y; y; 22222 all-odd", columns=2, hand_all_odd="only 135 for sum") == 110


def test_with_no_yahtzee_row_there_is_no_joker():
    assert not game_of(hand_yahtzee="off").has_joker
    assert 30 not in possible_values(
        (rules := house(hand_yahtzee="off", hand_odd="only 135 for sum")).shape.lower[-2], rules
    )


def test_every_hand_but_an_any_one_stops_a_restart():
    rules = house(**TWO_PAIR, hand_spare="any for 10", hand_split_straight="off")
    assert [row.key for row in hands((6, 6, 4, 4, 1), rules)] == ["two-pair"]
    assert hands((1, 2, 4, 5, 6), rules) == []


@pytest.mark.parametrize("seed", range(20))
def test_a_cell_can_hold_just_what_some_dice_score(seed):
    rules = house(**random_rules(seed))
    for row in rules.shape.rows:
        scores = {score(dice, row, rules, joker=rules.shape.has(YAHTZEE)) for dice in sets_of(5)}
        assert set(possible_values(row, rules)) == {0} | scores


def test_the_chances_are_the_published_ones():
    chances = [round(100 * chance_of(hand), 2) for hand in STANDARD_HANDS]
    assert chances == [74.32, 29.08, 36.29, 61.54, 38.32, 26.11, 4.60, 100]


def test_the_chance_of_a_new_hand():
    assert chance_of(house(hand_all_odd="only 135 for 20").shape.hands[6]) == pytest.approx((7 / 8) ** 5)


def test_a_zero_goes_to_the_hardest_hand_of_this_game():
    sheet = game_of(hand_yahtzee="off", hand_sixes_up="has 66666 for 99").player.sheet
    assert home_for_zero(sheet).row.key == "sixes-up"


def test_a_perfect_game_counts_this_games_columns():
    assert game_of(PERFECT, columns=1).player.sheet.perfect_game == "one Perfect column"


def test_there_is_no_veto_after_a_round_that_never_comes():
    game = game_of(f"{PERFECT}; zero c; miss", columns=1, mcguffin_rounds=8, perfects_per_round=1, **ONLY_CHANCE)
    assert not game.may_veto
