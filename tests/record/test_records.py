import json
from itertools import product

import pytest

import companion
from companion.files.reading import decode
from companion.record.reader import read_record
from companion.record.store import GameFile
from companion.rules.hands import SPLIT_STRAIGHT
from helpers import RECORDS, ROOT, SHEETS, answer

HAND_TYPED = "# our game\nmega-yahtzee 1\nplayer Zoë\n  player Ben  # second\n\n\tZoë: 66644 fh # café\n12456 sp 35"


@pytest.mark.parametrize("name", ["worked-examples", "house-rules", "full-game"])
def test_the_cases_give_their_json(run, name):
    assert run("check", RECORDS / f"{name}.mega", "--json").json == {"ok": True, "problems": [], **answer(name)}
    assert companion.replay(RECORDS / f"{name}.mega").state()["players"] == answer(name)["players"]


def test_several_records_give_one_object_a_line(run):
    result = run("check", "--json", RECORDS / "full-game.mega", "missing.mega", RECORDS / "house-rules.mega")
    assert [json.loads(line)["phase"] for line in result.out.splitlines()] == ["finished", None, "normal"]
    assert result.status == 2


@pytest.mark.parametrize(
    ("encoding", "ending"),
    [
        *product(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"], ["\n", "\r\n", "\r"]),
        *product(["cp1252"], ["\n", "\r\n"]),
        ("mac-roman", "\r"),
    ],
)
def test_a_record_edited_by_hand_opens_and_keeps_its_comments(run, tmp_path, encoding, ending):
    path = tmp_path / "hand.mega"
    mark = "\ufeff" * (encoding == "utf-16-be")  # as Notepad saves it
    path.write_bytes((mark + HAND_TYPED).replace("\n", ending).encode(encoding))
    for command in (["turn", "Zoë: ls"], ["undo"], ["redo"], ["rules", "set", "split-score", "40"]):
        assert run(*command, "--game", path).status == 0
    record = GameFile(path).record
    assert [(player.name, player.sheet.total) for player in record.game.players] == [("Zoë", 65), ("Ben", 40)]
    assert [comment for comment in ("# our game", "# second", "# café") if comment not in record.text] == []


@pytest.mark.parametrize(
    "bad",
    [
        "66643 fh",
        "ful",
        "55553 5s",
        "zero 1s",
        "3s 9",
        "66644",
        "player Cy",
        "rule split-score 3",
        "redo",
        "date soon",
        "was 1 Ann: ls 1",
    ],
)
def test_a_bad_line_is_named_and_the_record_is_left_alone(run, tmp_path, bad):
    path = tmp_path / "bad.mega"
    text = f"mega-yahtzee 1\nplayer Ann\nplayer Ben\nfh\n{bad}\nls\nnonsense\n"
    path.write_text(text, encoding="utf-8")
    checked = run("check", path, "--json")
    assert checked.status == 1
    assert checked.json["problems"][0]["line"] == 5
    assert checked.json["next"] == "Ben"
    for command in (["turn", "fh"], ["undo"], ["play"], ["show"]):
        result = run(*command, "--game", path)
        assert result.status == 1
        assert "line 5" in result.err
    assert path.read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("mega-yahtzee 2\nplayer Ann\n", "newer"), ("Ann: y", "not a game record"), ("mega-yahtzee 1\n", "no players")],
)
def test_a_file_that_is_no_record(run, tmp_path, text, cause):
    (tmp_path / "x.mega").write_text(text, encoding="utf-8")
    result = run("check", "x.mega")
    assert result.status == 2
    assert cause in result.err


def test_players_may_be_called_like_the_records_own_words():
    text = "mega-yahtzee 1\nplayer rule x\nplayer undo\nplayer date\nrule x: fh\nundo: ls\ndate: y\n"
    assert [player.sheet.total for player in read_record(text, "x").game.players] == [25, 40, 50]


def test_a_correction_whose_turn_was_edited_by_hand_is_not_misapplied(run, tmp_path):
    run("play", "Ann", "--game", "./g.mega", stdin="66644 fh\nls\nfix Ann fh 1 66644 3k\n")
    path = tmp_path / "g.mega"
    path.write_text(path.read_text(encoding="utf-8").replace("Ann: 66644 full-house 1\n", "", 1), encoding="utf-8")
    assert "Turn 1 is" in run("check", path).out


def test_after_a_bad_correction_the_state_is_that_before_it(run, tmp_path):
    text = "mega-yahtzee 1\nplayer Ann\nfh\nls\ncorrection\nwas 1 fh\nnow 1 66643 fh\n"
    (tmp_path / "g.mega").write_text(text, encoding="utf-8")
    state = run("check", "g.mega", "--json").json
    assert state["problems"][0]["line"] == 7
    assert state["round"] == 3


def test_a_comment_in_an_unknown_encoding_loses_no_byte():
    assert len({decode(b"# " + bytes([byte])) for byte in range(0x80, 0x100)}) == 0x80


def test_a_new_house_rule_rescores_an_imported_sheet(run, tmp_path):
    run("import", SHEETS / "half-played.xlsx", "--game", "./g.mega")
    assert run("rules", "set", "split-score", "25").status == 0
    assert set(GameFile(tmp_path / "g.mega").record.game.players[0].sheet.row(SPLIT_STRAIGHT)) == {None, 0, 25}


def test_a_record_with_every_later_kind_of_line_opens_whole(run):
    state = run("check", ROOT / "tests" / "formats" / "record-1-all-lines.mega", "--json").json
    assert {player["name"]: player["total"] for player in state["players"]} == {"Cy": 40, "Ann": 46, "Ben": 74}
    assert state["players"][2]["left"]
    assert state["players"][2]["rolls"] == 2
    assert state["next"] == "Cy"
