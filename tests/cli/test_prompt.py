"""The real prompt, driven by keys."""

import errno
import os

import pytest
from _pytest.capture import CaptureIO
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from companion.cli.play import prompt
from companion.cli.window import Window
from companion.record import folder
from companion.table.wording.help import help_lines
from helpers import SHEETS, as_flags, house, process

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
    window = Window(None, "prompt")
    listed = prompt.take_line(window, "66644")
    run("turn", "y")
    with pytest.raises(prompt.OutOfDateError):
        prompt.pick(window, listed, "2")


def test_the_live_line_says_what_a_number_from_the_list_writes(run):
    run("play", "Ann")
    window = Window(None, "prompt")
    listed = prompt.take_line(window, "66644")
    assert prompt.live_line(window, "2", listed) == "Enter writes 25 in Full House, column 1"


def test_a_stray_enter_keeps_the_confirmation_on_the_screen(sit):
    assert sit("66644;2;;", "play", "Ann", "Ben").out.count("Ann: 25 in Full House") == 2


def test_a_stray_enter_never_repeats_a_turn_that_another_window_took_back(run, capsys):
    run("play", "Ann")
    table = Window(None, "prompt")
    prompt.take_line(table, "fh")
    run("undo")
    prompt.take_line(table, "show")
    table.redraw()
    assert "25 in Full House" not in capsys.readouterr().out


def test_the_up_key_brings_back_the_last_line(run, monkeypatch):
    def next_key(table, line, _listed):
        """The history loads while the prompt is drawn, so keys are sent as it is, and not ahead."""
        if len(table.session.record.played) == 1 and sent[-1] != f"\r{CTRL_D}":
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
    table = Window(None, "prompt")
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


def test_the_live_line_and_completion_know_the_games_own_hands(run):
    run("play", "Ann", *as_flags({"hand-two-pair": "alike 2+2 for sum", "hand-three-kind": "off"}))
    window = Window(None, "prompt")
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


@pytest.mark.parametrize(
    ("line", "lead"),
    [
        ("fix", "For example: fix Ann"),
        ("fix Ann", "fix Ann 5s col 1 =15"),
        ("insert", "For example: insert 1"),
        ("insert Ben 12345 ls", "For example: insert 1"),
        ("caught", "For example: caught y"),
        ("undo that", "For example: undo"),
        ("export game.pdf --papr a4", "For example: export"),
        ("exprot game.pdf", "Did you mean export?"),
        ("print", "type export"),
        ("skip", "type zero and a row"),
        ("swap", "type seat"),
        ("oops", "type undo"),
        ("Back!", "type undo"),
        ("start over", "type veto"),
        ("66644 spilt", "Did you mean Split Straight"),
        ("Ben 55553 5s", "If Ann's was forgotten"),
        ("4 2s", "For four 2s, type 2s =8"),
        ("30 full house", "25"),
    ],
)
def test_a_slip_leads_to_the_right_words(sit, line, lead):
    result = sit(f"{line};", "play", "Ann", "Ben")
    assert lead in result.err
    assert "Usage" not in result.err
    assert typed() == []


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("25 full house", ("Full House", 25)),
        ("26 in 3 of a kind", ("3 of a Kind", 26)),
        ("66644 26 3k col 2", ("3 of a Kind", 26)),
        ("12 4s", ("Fours", 12)),
        ("mary jo 55553 5s", ("Fives", 20)),
        ("Mary Jo, 22 chance", ("Chance", 22)),
    ],
)
def test_a_turn_may_be_typed_as_it_is_said(sit, line, scores):
    sit(f"{line};", "play", "Mary Jo", "Ben")
    assert [(each.turn.spot.row.label, each.score) for each in folder.open_game(None).record.played] == [scores]


@pytest.mark.parametrize("name", ["swap", "backup"])
def test_a_hand_outranks_a_word_of_the_same_name(sit, name):
    sit(f"{name};", "play", "Ann", "--rule", f"hand-{name}=any for 5")
    assert typed() == [f"{name} 1"]


def test_export_alone_asks_what_is_wanted(sit, tmp_path):
    sit("export;3;n;", "play", "Ann", "--game", "saturday")
    assert (tmp_path / "saturday.xls").exists()


@pytest.mark.parametrize(("answer", "is_replaced"), [("y", True), ("", False)])
def test_a_second_export_asks_before_it_replaces(sit, tmp_path, answer, is_replaced):
    result = sit(f"export game.csv;fh;export game.csv;{answer};", "play", "Ann")
    assert ("Score 25,25," in (tmp_path / "game.csv").read_text(encoding="utf-8")) == is_replaced
    assert "--force" not in result.err


def test_a_hint_leads_with_what_to_do_and_more_says_why(sit):
    brief, _, more = sit("? 66666;more;", "play", "Ann").out.partition("> more")
    assert "\nWrite 50 in Yahtzee" in brief
    assert ["expect to finish" in each for each in (brief, more)] == [False, True]


@pytest.mark.parametrize(("keys", "charts"), [("q;", 0), (";;;;", 1)])
def test_a_review_leads_with_the_result_and_is_paged(run, sit, monkeypatch, keys, charts):
    run("play", "Ann", "Ben", stdin="66644 fh\n11111 c\n" * 4)
    monkeypatch.setattr(CaptureIO, "isatty", lambda _: True)
    monkeypatch.setenv("LINES", "24")
    out = sit(keys, "review").out
    assert out.startswith("So far: Ann 100, Ben 20.")
    assert out.count("chance of winning, round by round") == charts
