"""House rules in records, and changing them in the middle of a game."""

import random
import re
import shutil

import pytest

import companion
from companion.cli.registry import COMMANDS
from companion.record.reader import read_record
from companion.record.store import GameFile
from companion.record.writer import new_record
from companion.rules.hands import is_taken
from companion.rules.house import SETTINGS
from companion.table.jobs.lines import LEAVE, WORDS
from helpers import ROOT, SHEETS, as_flags, house, random_game, random_rules

OWN = {"columns": 3, "hand-two-pair": "alike 2+2 for sum", "hand-split-straight": "off"}


@pytest.fixture
def play(run, tmp_path):
    """Start a game of Ann's with these lines, and get the path of its record."""

    def play(lines, rules=OWN):
        assert run("play", "Ann", "--game", "./g.mega", *as_flags(rules), stdin=lines.replace(";", "\n")).status == 0
        return tmp_path / "g.mega"

    return play


def cells(run):
    return run("show", "--json").json["players"][0]["cells"]


def test_the_json_has_the_games_rows_and_columns(run, play):
    play("66441 tp")
    player = run("show", "--json").json["players"][0]
    assert list(player["cells"])[9:] == ["small-straight", "large-straight", "two-pair", "yahtzee", "chance"]
    assert player["cells"]["two-pair"] == [21, None, None]
    assert {len(player[key]) for key in ("surplus", "upper", "bonus", "lower")} == {3}


def test_the_python_api_takes_every_house_rule():
    game = companion.new_game(["Ann"], OWN)
    assert {"row": "two-pair", "column": 3, "score": 21, "takes_zero": False} in game.placements("66441")
    assert game.play("66441 two-pair").state()["players"][0]["total"] == 21


def test_rules_typed_by_hand_may_come_in_any_order():
    lines = ["mcguffin-rounds 20", "columns 3", *(f"hand-{n}{n}x any for 1" for n in "abcde"), "hand-chance off"]
    rules = read_record(
        "\n".join(["mega-yahtzee 1", "player Ann", *(f"rule {line}" for line in lines)]), "g"
    ).game.rules
    assert rules.mcguffin_rounds == 20
    assert len(rules.shape.lower) == 12


def test_rules_that_make_no_sheet_are_a_bad_line(run, tmp_path):
    lines = ["mega-yahtzee 1", "player Ann", *(f"rule hand-{n}{n}x any for 1" for n in "abcde"), "fh"]
    (tmp_path / "g.mega").write_text("\n".join(lines), encoding="utf-8")
    assert run("check", "g.mega", "--json").json["problems"][0]["line"] == 7


def test_a_standard_record_spells_out_every_rule(play):
    assert len(re.findall(r"(?m)^rule ", play("fh", {}).read_text(encoding="utf-8"))) == len(SETTINGS)


def test_a_bad_rule_starts_no_game(run, home):
    assert run("play", "Ann", "--rule", "hand-pair=alike 6 for 5").status == 2
    assert not list(home.glob("*.mega"))


@pytest.mark.parametrize("words", [["hand-all-odd", "only 135 for 20"], ["hand-all-odd=only", "135", "for", "20"]])
def test_a_hand_can_be_added_in_the_middle_of_a_game(run, play, words):
    play("fh")
    assert "51.3%" in run("rules", "set", *words).out
    assert run("turn", "11355 ao").status == 0
    assert cells(run)["all-odd"] == [20, None, None]


def test_a_redefined_hand_rescores_its_turns(run, play):
    play("66441 tp; tp =10; 66644 fh =25; move fh 2")
    run("rules", "set", "hand-two-pair", "alike 2+2 for 15")
    run("rules", "set", "hand-full-house", "alike 3+2 for 30")
    assert cells(run)["two-pair"] == [15, 15, None]
    assert cells(run)["full-house"] == [None, 30, None]


@pytest.mark.parametrize(
    ("lines", "setting"),
    [
        ("66441 tp", "hand-two-pair off"),
        ("66441 tp", "hand-two-pair alike 3 for sum"),
        ("fh", "hand-full-house alike 3+2 for sum"),
        ("11111 c 3", "columns 2"),
        ("66421 mcguffin fh", "hand-pair alike 2 for 5"),
    ],
)
def test_a_change_that_would_make_a_turn_illegal_writes_nothing(run, play, lines, setting):
    before = (path := play(lines)).read_bytes()
    result = run("rules", "set", *setting.split())
    assert result.status == 1
    assert "stays as it was" in result.err
    assert path.read_bytes() == before


def test_more_columns_never_turn_a_score_into_a_column(run, tmp_path):
    (tmp_path / "g.mega").write_text("mega-yahtzee 1\nplayer Ann\nrule columns 3\n11223 c 9\n", encoding="utf-8")
    run("rules", "set", "columns", "12", "--game", "g.mega")
    assert cells(run)["chance"] == [9, *[None] * 11]


def test_turns_that_were_taken_back_do_not_stand_in_the_way(run, play):
    play("66441 tp; undo; zero y 3; undo; 66441 tp; move c")
    assert run("rules", "set", "hand-two-pair", "off").status == 0
    assert run("rules", "set", "columns", "1").status == 0
    assert cells(run)["chance"] == [21]
    assert "present house rules" in run("undo").err


def test_an_imported_sheet_follows_its_new_shape(run):
    run("play", "Ann", *as_flags(OWN))
    run("enter", "Ann", "--rule", "columns=2", stdin="3 .\n" + ". .\n" * 13)
    for setting in ("columns 4", "hand-chance off", "columns 1"):
        assert run("rules", "set", *setting.split()).status == 0
    assert cells(run)["ones"] == [3]
    assert "chance" not in cells(run)


def test_an_imported_game_stays_finished_when_perfects_count_for_more(run):
    run("import", SHEETS / "finished.xls")
    assert run("rules", "set", "perfects-per-round", "1").status == 0
    assert run("show", "--json").json["phase"] == "finished"


def test_split_score_is_refused_where_it_would_do_nothing(run, play):
    play("fh")
    assert "hand-split-straight" in run("rules", "set", "split-score", "40").err


def test_comments_on_rule_lines_survive(run, tmp_path):
    path = tmp_path / "g.mega"
    path.write_text("mega-yahtzee 1\nplayer Ann\nrule bonus 35  # as on the box\n", encoding="utf-8")
    run("rules", "set", "bonus", "37", "--game", path)
    assert "# as on the box" in path.read_text(encoding="utf-8")


def test_rules_shows_each_hand_with_its_chance(run, play):
    play("")
    assert re.search(r"Two Pair \(tp\) +sum +\d\d\.\d% +two of one number and two of another", run("rules").out)


def test_the_templates_hands_and_evening_game_can_be_switched_on(run, home):
    home.mkdir()
    template = (ROOT / "templates" / "house-rules.toml").read_text(encoding="utf-8")
    (home / "house-rules.toml").write_text(re.sub(r"(?m)^# (?=(hand-\S+|columns) =)", "", template), encoding="utf-8")
    run("play", "Ann", "--game", "./g.mega")
    assert companion.replay("g.mega") == companion.new_game(
        ["Ann"],
        {
            "columns": 3,
            "hand-all-odd": "only 135 for 20",
            "hand-all-even": "only 246 for 20",
            "hand-two-pair": "alike 2+2 for sum",
        },
    )


def test_a_hand_needs_no_quotes_in_house_rules_toml(run, home):
    home.mkdir()
    (home / "house-rules.toml").write_text("hand-lows = only 123 for 22  # ours\nhand-chance = false", encoding="utf-8")
    run("play", "Ann", stdin="11223 lows")
    assert list(cells(run))[-2:] == ["lows", "yahtzee"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 20_000 + " = 1", "Line 1 of"),
        ("\n" + "a" + ".a" * 900 + " = 1", "Line 2"),
        ("a = 1\n" * 201, "200"),
    ],
    ids=["long", "deep", "many"],
)
def test_house_rules_toml_past_a_limit(run, home, text, cause):
    home.mkdir()
    (home / "house-rules.toml").write_text(text, encoding="utf-8")
    assert cause in run("rules").err


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("y\nveto\n" * 250_000, "30,000 lines"), ("y\nveto\n" * 4_001, "8,000 turns"), ("y\n" + "#" * 2_001, "Line 5 of")],
    ids=["lines", "turns", "long"],
)
def test_a_record_past_a_limit(run, tmp_path, lines, cause):
    (tmp_path / "g.mega").write_bytes(f"mega-yahtzee 1\nplayer Ann\nrule mcguffin-rounds 1\n{lines}".encode())
    result = run("check", "g.mega")
    assert result.status == 2
    assert cause in result.err


def test_no_hand_can_be_called_like_a_released_word_at_the_prompt():
    """Stored games may have a hand with a later command's name, and there the hand wins."""
    assert {word for word in (*COMMANDS, *WORDS, *LEAVE) if not is_taken(word)} <= {"backup", "web", "note"}


@pytest.mark.parametrize("seed", range(25))
def test_a_random_game_under_random_rules_survives_undo_and_reload(seed):
    played = random_game(seed, **random_rules(seed))
    final = played[-1].after
    assert final.rules == house(**random_rules(seed))
    assert [player.sheet.filled for player in final.players] == [len(final.shape.rows) * final.rules.columns] * 2
    text = new_record(played[0].before, [str(each.turn) for each in played])
    steps = random.Random(seed).randint(1, len(played))
    assert read_record(text, "game").game == final
    assert read_record(text + "undo\n" * steps, "game").game == played[-steps].before
    assert read_record(text + "undo\n" * steps + "redo\n" * steps, "game").game == final
    assert read_record(new_record(played[-steps].before), "game").game == played[-steps].before


def test_a_released_record_takes_a_new_rule(run, tmp_path):
    shutil.copy(ROOT / "tests" / "formats" / "record-1.mega", "g.mega")
    before = GameFile(tmp_path / "g.mega").record.game.players[0].sheet.total
    assert run("rules", "set", "bonus", "38", "--game", "g.mega").status == 0
    assert GameFile(tmp_path / "g.mega").record.game.players[0].sheet.total == before + 12
