"""What the table sees at the prompt."""

import re

import pytest
from rich.text import Text

from companion.cli.views.game_screen import table_screen
from companion.record.reader import read_record
from companion.record.typed import play_line
from companion.record.writer import new_record
from companion.rules.columns import nearest_needs
from companion.rules.standing import whose_turn
from companion.table.wording.help import help_lines
from companion.table.wording.news import news
from companion.table.wording.turns import confirmation
from helpers import ROOT, game_of, house, random_game, seat_at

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
        lines = [line.split("│") for line in screen if "│" in line]
        grid = lines[1:7] + lines[8 : 2 + len(ann.shape.rows)]
        assert [(cells(left), label.strip(), cells(right)) for left, label, right in grid] == [
            (list(ann.row(row)), row.short, list(ben.row(row))) for row in ann.shape.rows
        ]
        assert max(map(len, screen[:18])) <= 79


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


def screen_after(record, turns):
    latest = record.outcomes[turns - 1]
    so_far = record._replace(outcomes=record.outcomes[:turns])
    return [line.plain for line in table_screen(so_far, confirmation(latest), news(latest), True)]


def test_what_the_player_at_turn_still_needs_is_never_cut():
    record = read_record((ROOT / "samples" / "finished.mega").read_text(encoding="utf-8"), "game")
    for turns in range(43, 336, 4):
        under = " ".join(screen_after(record, turns)[18:])
        assert "(more)" not in under
        if not news(record.outcomes[turns - 1]):
            needs = nearest_needs(record.outcomes[turns].before.player.sheet)
            assert [need for need in needs if not re.search(rf"col(umn)? {need.column} | {need.column}:", under)] == []


def test_surpluses_stand_apart_and_under_their_columns():
    for latest, screen in screens(TWO, {}, every=7):
        top = screen[1 : next(place for place, line in enumerate(screen) if "│" in line)]
        assert not re.search(r"\d[+-]", " ".join(top))
        found = [number for line in top for number in re.finditer(r"[+-]\d+", line[:37])]
        sheet = latest.after.players[0].sheet
        surpluses = {column: sheet.surplus(column) for column in sheet.shape.columns if sheet.surplus(column)}
        assert {number.end() // 3: int(number[0]) for number in found} == surpluses


def test_without_reminders_the_screen_is_the_same_whether_or_not_a_roll_is_owed(sit):
    def drawn(borrow):
        seat_at([f"{borrow} 66644 fh"], mcguffin_rounds=0, remind_owed=False)
        return sit("ls;66666;cancel;more;", "play").out.rpartition("The game is saved")[0]

    assert drawn("borrow") == drawn("")


def test_the_words_follow_the_rules_on_jinxes_and_jokers():
    assert "jinx" not in " ".join(help_lines(house(jinx=False, max_borrowed=0, mcguffin_rounds=0)))
    assert "jinx" in " ".join(help_lines(house()))
    for has_joker in (True, False):
        called = news(play_line(game_of(columns=1, joker=has_joker), "66666 y"))
        assert ("joker" in called[0], "Mega Yahtzee" in called[0]) == (has_joker, True)


def test_a_refusal_by_a_house_rule_says_how_to_change_it(run):
    seat_at([])
    refusal = " ".join(Text.from_ansi(run("turn", "borrow 66644 fh").err).plain.split())
    assert "house rule, and no part of R7. To change it, type: rules set borrow-in-mcguffin yes" in refusal
    assert run("show", "--json").json["players"][0]["total"] == 0
