"""The real prompt, driven by keys."""

import errno
import os
import re

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from companion.cli.play import prompt
from companion.cli.play.screen import Window
from companion.cli.views.game_screen import table_screen
from companion.cli.views.help import help_lines
from companion.record import folder
from companion.record.reader import read_record
from companion.record.writer import new_record
from companion.table.wording.news import news
from companion.table.wording.standing import whose_turn
from companion.table.wording.turns import confirmation
from helpers import SHEETS, as_flags, house, process, random_game

UP, CTRL_C, CTRL_D = "\x1b[A", "\x03", "\x04"


def typed():
    return [played.turn.words for played in folder.open_game(None).record.played]


@pytest.mark.parametrize(
    ("keys", "turns"),
    [
        ("66644 fh;", ["66644 full-house 1"]),
        ("66644;2;", ["66644 full-house 1"]),
        ("66644;0;", ["66644 zero yahtzee 1"]),
        ("66644;2", []),
        ("66644;;2;", ["66644 full-house 1"]),
        ("66644;9;2;", ["66644 full-house 1"]),
        ("55553;5s;", ["55553 fives 12"]),
        ("55553;3k;", ["55553 three-kind 1"]),
        ("66421;22234 3k;", ["22234 three-kind 1"]),
        ("11421;11+144;fh;", ["11421 11+144 full-house 1"]),
        ("66644;log;2;", []),
        ("66644;log;2;2;", ["66644 full-house 1"]),
        ("66644;2;2;", ["66644 full-house 1"]),
        ("33345 3s 9;ss;", []),
        ("66644;fh;", ["66644 full-house 1"]),
        ("66643;;66644 fh;", ["66644 full-house 1"]),
        ("66421;;66+644;;6s 3;", ["66421 66+644 sixes 3"]),
        ("jinx;66421 66235 66235 66661 6s 3;", ["jinx 66421 66235 66235 66661 sixes 3"]),
        ("jinx;66644;2;", ["jinx 66644 full-house 1"]),
        ("borrow;44444 y;", ["borrow 44444 yahtzee 1"]),
        ("borrow;cancel;44444 y;borrowed;", ["borrow 44444 yahtzee 1"]),
        ("33345 3s 9;c;33345 3s 9;", ["33345 threes 9", "33345 threes 1"]),
        ("33345 3s 9;s;", ["33345 threes 1"]),
        ("33345 3s 9;;", []),
        ("zero ls 4;23456 ls 4;;", ["zero large-straight 4", "23456 large-straight 4 zero yahtzee 1"]),
        ("zero ls 4;23456 ls 4;what;c 3;", ["zero large-straight 4", "23456 large-straight 4 zero chance 3"]),
        ("66643 fh;help;more;recap;show;log;?;66421 ?;rules;undo;bogus;fix;;ls;", ["large-straight 1"]),
        ("66644 fh;fix Ann fh 1 66644 3k;n;", ["66644 full-house 1"]),
        ("66644 fh;fix Ann fh 1 66644 3k;y;", ["66644 three-kind 1"]),
    ],
)
def test_keys(sit, keys, turns):
    result = sit(keys, "play", "Ann", "--rule", "mcguffin-rounds=0")
    assert result.status == 0
    assert typed() == turns
    assert "unexpected" not in result.err


@pytest.mark.parametrize("keys", [CTRL_C, CTRL_D, "quit;", f"66644;{CTRL_C}"])
def test_leaving_says_how_to_resume(sit, keys):
    result = sit(f"fh;{keys}", "play", "Ann", "--game", "saturday")
    assert result.status == 0
    assert typed() == ["full-house 1"]
    assert result.out.endswith("companion play --game saturday\n")


def pasted(*lines):
    return "\x1b[200~" + "\n".join(lines) + "\x1b[201~;"


def test_pasted_lines_are_each_taken_up_to_the_first_refusal(sit):
    result = sit(pasted("66644 fh # nice", "", "12345 ls", "66643 fh", "y", "ss"), "play", "Ann", "Ben")
    assert typed() == ["66644 full-house 1", "12345 large-straight 1"]
    assert "2 more lines left out" in result.err


@pytest.mark.parametrize("end", [";", ""])
@pytest.mark.parametrize("refused", ["1234 ls", "undo 5", "export", "33345 3s 9"])
def test_a_paste_that_the_terminal_does_not_mark_stops_at_its_first_refusal(sit, monkeypatch, refused, end):
    monkeypatch.setattr("companion.cli.questions.ask", lambda _question: "")
    result = sit(f"66644 fh;{refused};23456 ls;;y{end}", "play", "Ann", "Ben", pasted=True)
    assert typed() == ["66644 full-house 1"]
    assert "2 more lines left out" in result.err


def test_a_good_paste_that_the_terminal_does_not_mark_is_taken_whole(sit):
    sit("66644 fh;\n55553;5s;y;", "play", "Ann", "Ben", pasted=True)
    assert typed() == ["66644 full-house 1", "55553 fives 12", "yahtzee 1"]


def test_lines_pasted_at_a_question_answer_the_next_ones_too(sit):
    sit(pasted("Ann, Ben", "s", "fh"))
    assert typed() == ["full-house 1"]


def test_a_number_from_a_list_that_another_window_outdated_writes_nothing(run):
    run("play", "Ann", "Ben")
    window = Window(folder.open_game(None), "prompt")
    listed = prompt.take_line(window, "66644")
    run("turn", "y")
    with pytest.raises(prompt.OutOfDateError):
        prompt.pick(window, listed, "2")


def test_the_live_line_says_what_a_number_from_the_list_writes(run):
    run("play", "Ann")
    window = Window(folder.open_game(None), "prompt")
    listed = prompt.take_line(window, "66644")
    assert prompt.live_line(window, "2", listed) == "Enter writes 25 in Full House, column 1"


def test_a_stray_enter_keeps_the_confirmation_on_the_screen(sit):
    assert sit("66644;2;;", "play", "Ann", "Ben").out.count("Ann: 25 in Full House") == 2


def test_a_stray_enter_never_repeats_a_turn_that_another_window_took_back(run, capsys):
    run("play", "Ann")
    table = Window(folder.open_game(None), "prompt")
    prompt.take_line(table, "fh")
    run("undo")
    prompt.take_line(table, "show")
    table.redraw()
    assert "25 in Full House" not in capsys.readouterr().out


def test_the_up_key_brings_back_the_last_line(run, monkeypatch):
    def next_key(table, line, _listed):
        """The history loads while the prompt is drawn, so keys are sent as it is, and not ahead."""
        if len(table.record.played) == 1 and sent[-1] != f"\r{CTRL_D}":
            sent.append(f"\r{CTRL_D}" if line else UP if len(sent) < 100 else CTRL_D)
            pipe.send_text(sent[-1])
        return ""

    sent = ["66644 fh\r"]
    monkeypatch.setattr("companion.cli.questions.has_terminal", lambda: True)
    monkeypatch.setattr(prompt, "live_line", next_key)
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text(sent[0])
        run("play", "Ann")
    assert typed() == ["66644 full-house 1", "66644 full-house 2"]


def test_bare_companion_starts_and_then_resumes(sit):
    assert "35 is assumed" in sit("Ann, ann;Ann and Mary Jo;;fh;").out
    assert "Mary Jo: 40" in sit(";ls;").out
    assert "35 is assumed" not in sit("n;Cy;;").out


def test_import_asks_what_the_sheets_do_not_show(sit):
    assert sit("7;2;;", "import", SHEETS / "half-played.xlsx").status == 0
    assert [player.rolls for player in folder.open_game(None).record.game.players] == [1, 3]


def test_the_live_line_and_completion(run):
    run("play", "Ann")
    table = Window(folder.open_game(None), "prompt")
    assert prompt.live_line(table, "66644 f").startswith("3k =26 · fh =25 · 6s =18")
    assert prompt.live_line(table, "66644 fh") == "Enter writes 25 in Full House, column 1"
    assert "not a Full House" in prompt.live_line(table, "66643 fh")
    completions = prompt._Words(table).get_completions(prompt.Document("66644 fu"), None)
    assert [each.text for each in completions] == ["full-house"]


def test_a_prompt_that_is_out_of_date_refuses_and_redraws(sit, monkeypatch):
    take_line = prompt.take_line

    def after_another_window(table, line):
        if line == "fh":
            assert process("turn", "y").status == 0
        return take_line(table, line)

    monkeypatch.setattr(prompt, "take_line", after_another_window)
    assert "NOT WRITTEN" in sit("fh;ls;", "play", "Ann", "Ben").out
    assert [str(each.turn) for each in folder.open_game(None).record.played] == [
        "Ann: yahtzee 1",
        "Ben: large-straight 1",
    ]


def test_the_prompt_stays_up_when_the_disk_is_full(run, sit, monkeypatch):
    run("play", "Ann", "--rule", "mcguffin-rounds=0")
    fsync, faults = os.fsync, [OSError(errno.ENOSPC, "full")]

    def full_once(file):
        if faults:
            raise faults.pop()
        fsync(file)

    monkeypatch.setattr(os, "fsync", full_once)
    assert "disk is full" in sit("borrow;44444 y;44444 y;", "play").err
    assert typed() == ["borrow 44444 yahtzee 1"]


TWELVE_HANDS = {f"hand-{name}": "only 135 for 20" for name in ("all-odd", "lows", "top-three", "x" * 30)}


def screens(monkeypatch, players, rules, every=1):
    """Turns of a random game, each with its screen in a terminal of 80 by 24."""
    for variable, value in (("COLUMNS", "80"), ("LINES", "24"), ("FORCE_COLOR", "1")):
        monkeypatch.setenv(variable, value)
    played = random_game(0, players, **rules)
    record = read_record(new_record(played[0].before, [str(each.turn) for each in played]), "game")
    veto = record.game.rules.mcguffin_rounds * len(players)
    for number in [*range(1, len(played), every), veto, len(played)]:
        latest = played[number - 1]
        so_far = record._replace(outcomes=record.outcomes[:number])
        yield latest, table_screen(so_far, confirmation(latest), news(latest), True)


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (("Ann", "Ben"), {}),
        ([letter * 40 for letter in "ABCDEFG李"], {}),
        (("Ann", "Ben"), {"columns": 1}),
        (("Ann", "Ben", "Cy"), {"columns": 3}),
        (("Ann", "Ben"), TWELVE_HANDS),
        ([letter * 40 for letter in "AB李"], TWELVE_HANDS | {"columns": 2}),
    ],
)
def test_every_screen_of_a_game_fits_80_by_24(monkeypatch, players, rules):
    for latest, screen in screens(monkeypatch, players, rules, every=len(players) // 2 * 2 - 1):
        words = re.sub(r"\s", "", "".join(line.plain for line in screen))
        assert len(screen) <= 22
        assert max(line.cell_len for line in screen) <= 80
        wanted = [confirmation(latest), whose_turn(latest.after), "Surplus", *["Chance"] * (len(rules) < 2)]
        assert [each for each in wanted if re.sub(r"\s", "", each) not in words] == []


def test_full_rows_give_way_before_any_row_with_an_open_cell(monkeypatch):
    for latest, screen in screens(monkeypatch, ("Ann",), TWELVE_HANDS, every=5):
        shown = {
            row for row in latest.sheet.shape.rows if any(line.plain.startswith(row.label[:24]) for line in screen)
        }
        hidden = set(latest.sheet.shape.rows) - shown
        if any(None in latest.sheet.row(row) for row in hidden):
            assert [row for row in shown if None not in latest.sheet.row(row)] == []


def test_the_live_line_and_completion_know_the_games_own_hands(run):
    run("play", "Ann", *as_flags({"hand-two-pair": "alike 2+2 for sum", "hand-three-kind": "off"}))
    window = Window(folder.open_game(None), "prompt")
    assert prompt.live_line(window, "66441").startswith("tp =21")
    completions = prompt._Words(window).get_completions(prompt.Document("66441 t"), None)
    assert [each.text for each in completions] == ["twos", "threes", "two-pair"]


@pytest.mark.parametrize("rules", [{}, TWELVE_HANDS | {"columns": 1, "hand-full-house": "off"}])
def test_help_fits_one_screen(rules):
    lines = help_lines(house(**rules))
    assert len(lines) <= 22
    assert max(map(len, lines)) < 80


def test_help_speaks_of_this_game():
    words = "\n".join(
        help_lines(house(columns=3, max_borrowed=0, hand_full_house="off", hand_all_odd="only 135 for 9"))
    )
    assert "ao (all-odd)" in words
    assert [word for word in ("fh", "borrow", "col 12") if word in words] == []
