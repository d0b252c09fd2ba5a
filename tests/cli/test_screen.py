"""What the table sees at the prompt."""

import re

import pytest
from rich.text import Text

from companion.cli.views.game_screen import table_screen
from companion.record.reader import read_record
from companion.record.writer import new_record
from companion.rules.standing import whose_turn
from companion.table.wording.news import news
from companion.table.wording.turns import confirmation
from helpers import random_game

TWO, FOUR = ("Ann", "Ben"), ("Ann", "Ben", "Cy", "Di")
ONE_HAND = {"hand-two-pair": "alike 2+2 for sum"}
FOUR_HANDS = {f"hand-{name}": "only 135 for 20" for name in ("all-odd", "lows", "top-three", "x" * 30)}


@pytest.fixture(autouse=True)
def _small_terminal(monkeypatch):
    for variable, value in (("COLUMNS", "80"), ("LINES", "24"), ("FORCE_COLOR", "1")):
        monkeypatch.setenv(variable, value)


def screens(players, rules, every=3):
    """Turns of a random game, each with the lines of its screen."""
    played = random_game(0, players, **rules)
    record = read_record(new_record(played[0].before, [str(each.turn) for each in played]), "game")
    veto = record.game.rules.mcguffin_rounds * len(players)
    for number in [*range(1, len(played), every), veto, len(played)]:
        latest, so_far = played[number - 1], record._replace(outcomes=record.outcomes[:number])
        yield latest, [line.plain for line in table_screen(so_far, confirmation(latest), news(latest), True)]


def squeezed(words):
    return re.sub(r"\s", "", words)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (("Ann",), {}),
        (TWO, {}),
        (FOUR, {"columns": 7}),
        ([letter * 40 for letter in "ABCDEFG李"], {"columns": 5}),
        (TWO, {"columns": 1}),
        (FOUR[:3], {"columns": 3}),
        (TWO, ONE_HAND),
        (TWO, FOUR_HANDS),
        ([letter * 40 for letter in "AB李"], FOUR_HANDS | {"columns": 2}),
    ],
)
def test_every_screen_fits_80_by_24_and_marks_the_cell_just_written(players, rules):
    for latest, screen in screens(players, rules, every=5):
        assert len(screen) <= 22
        assert max(Text(line).cell_len for line in screen) <= 80
        assert squeezed(whose_turn(latest.after)) in squeezed("".join(screen))
        assert squeezed(confirmation(latest)[:35]) in squeezed("".join(screen))
        assert (f">{latest.score}" in "".join(screen)) == bool(latest.turn.spot)


def cells(half):
    return [None if cell == "·" else int(cell) for cell in re.findall(r"[0-9]+|·", half)]


@pytest.mark.parametrize("rules", [{}, ONE_HAND])
def test_both_sheets_stay_in_place_with_every_score(rules):
    for latest, screen in screens(TWO, rules):
        ann, ben = (player.sheet for player in latest.after.players)
        grid = [line.split("│") for line in screen[3:9] + screen[10 : 4 + len(ann.shape.rows)]]
        assert [(cells(left), label.strip(), cells(right)) for left, label, right in grid] == [
            (list(ann.row(row)), row.short, list(ben.row(row))) for row in ann.shape.rows
        ]
        assert max(map(len, screen[:18])) <= 78


def test_the_title_says_who_is_to_play():
    for latest, screen in screens(TWO, {}):
        titles = {title.split()[0]: "TO PLAY" in title for title in (screen[0][:42], screen[0][42:])}
        assert titles == {name: not latest.after.is_over and name == latest.after.player.name for name in TWO}


def test_of_four_players_the_last_and_the_next_are_shown_and_nobody_changes_sides():
    sides = {}
    for latest, screen in screens(FOUR, {"columns": 6}, every=1):
        shown = re.findall("|".join(FOUR), screen[0])
        if latest.after.round:
            assert set(shown) == {latest.player.name, latest.after.player.name}
            assert [sides.setdefault(name, side) for side, name in enumerate(shown)] == [0, 1]


@pytest.mark.parametrize(("width", "labels"), [(100, 1), (120, 1), (160, 2)])
def test_a_wider_window_has_the_full_labels(monkeypatch, width, labels):
    monkeypatch.setenv("COLUMNS", str(width))
    _, screen = next(screens(TWO, {}))
    assert "".join(screen[:19]).count("Split Straight") == labels
    assert max(map(len, screen)) <= width


def test_full_rows_give_way_before_any_row_with_an_open_cell():
    for latest, screen in screens(("Ann",), FOUR_HANDS, every=5):
        rows = set(latest.sheet.shape.rows) - {spot.row for spot in latest.turn.cells}
        shown = {row for row in rows if any(line.startswith(row.label[:24]) and "│" in line for line in screen)}
        if any(None in latest.sheet.row(row) for row in rows - shown):
            assert [row for row in shown if None not in latest.sheet.row(row)] == []


@pytest.mark.parametrize("line", ["? 52131", "12346", "66643 fh", "fix", "oops", "borrow"])
def test_a_short_reply_leaves_both_sheets_in_view(sit, line):
    result = sit(f"66644 fh;{line};", "play", *TWO, "--rule", "mcguffin-rounds=0")
    drawn = Text.from_ansi(result.out).plain.rpartition("The game is saved")[0]
    last = [each for each in drawn[drawn.rindex("Ann 25  ") :].splitlines() if each.strip()]
    assert drawn.count("Ann 25  ") == 2 + line.startswith("?")
    assert len(last) + len(result.err.splitlines()) <= 22


def test_a_short_games_notes_have_half_of_a_windows_console(monkeypatch):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)  # which keeps a column back
    _, screen = next(screens(TWO, {"columns": 3}))
    assert "\n".join(screen).count("3 more Perfects for an extra round") == 2
