"""The pack for a friend."""

import io
import zipfile

import pytest
from pypdf import PdfReader

from companion.record import folder
from companion.record.house_rules_file import RuleSet
from companion.record.usual_rules import keep_usual, read_usual
from companion.sheets.write.booklet_pdf import Throw
from companion.table.jobs.sharing import take_rules
from companion.table.pack.booklet import booklet
from helpers import house, random_rules

THEIRS = RuleSet(house(columns=2, jinx="no", hand_all_odd="only 135 for 20"), ("[red]No sulking[/red] <b>ever</b>",))
FILE = b'columns = 2\njinx = "no"\nhand-all-odd = "only 135 for 20"\nown-rule = "[red]No sulking[/red] <b>ever</b>"'


def said(rules):
    parts = [part for chapter in booklet(RuleSet(rules)) for part in (chapter.heading, *chapter.parts)]
    throws = [f"{part.label} {part.words}" for part in parts if isinstance(part, Throw)]
    return " ".join([*(part for part in parts if isinstance(part, str)), *throws])


def test_a_pack_has_the_rules_and_no_game(run):
    keep_usual(THEIRS)
    run("play", "Secret", stdin="fh\nnote Private")
    assert run("rules", "share", "pack.zip").status == 0
    assert run("rules", "share", "pack.zip").status != 0
    with zipfile.ZipFile("pack.zip") as pack:
        files = {name: pack.read(name) for name in pack.namelist()}
    assert sorted(name.rpartition(".")[2] for name in files) == ["pdf", "pdf", "toml", "xls", "xlsx"]
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(files["How to play.pdf"])).pages)
    assert all(words in text for words in ("All Odd", "two columns", THEIRS.own[0]))
    assert not any(word in text or word.encode() in b"".join(files.values()) for word in ("Secret", "Private"))
    assert "play by already" in take_rules(files["house-rules.toml"], "pack.zip").sentence


@pytest.mark.parametrize("seed", range(40))
def test_the_referee_accepts_every_example_under_any_rules(seed):
    rules = house(**random_rules(seed))
    words = said(rules)
    assert all(hand.row.label in words for hand in rules.shape.hands)


@pytest.mark.parametrize(
    ("rule", "word"),
    [
        ({"jinx": "no"}, "jinx"),
        ({"joker": "no"}, "joker"),
        ({"max_borrowed": 0}, "borrow"),
        ({"mcguffin_rounds": 0}, "mcguffin"),
        ({"perfects_per_round": 0}, "extra round"),
        ({"bonus": 0}, "bonus of"),
        ({"hand_split_straight": "off"}, "split"),
        ({"split_score": 44}, "35"),
    ],
)
def test_the_booklet_says_nothing_of_a_rule_that_is_not_played(rule, word):
    assert word in said(house()).lower().replace("12356", "")
    assert word not in said(house(**rule)).lower().replace("12356", "")


def test_a_friends_rules_are_shown_in_sentences_and_nothing_changes_unasked():
    ask = take_rules(FILE, "house-rules.toml")
    assert [block.words for block in ask.blocks[1:]] == [
        "A game starts with 3 McGuffin rounds. Here: A game starts with 20 McGuffin rounds.",
        "A sheet has two columns. Here: A sheet has twelve columns.",
        "There is no jinx. Here: A jinx is thrown again for free.",
        "All Odd (only 1s, 3s and 5s) scores 20. Here: There is no All Odd.",
        f'In their own words: "{THEIRS.own[0]}"',
    ]
    ask.unasked()
    assert read_usual() == RuleSet()


def test_one_game_is_played_by_them(run):
    take_rules(FILE, "house-rules.toml").answer(["1"]).answer(["Ann, Ben"])
    assert (folder.open_game(None).record.game.rules, read_usual()) == (THEIRS.rules, RuleSet())
    assert THEIRS.own[0] in run("log").out


def test_they_are_adopted_and_ours_are_remembered(run):
    keep_usual(RuleSet(house(bonus=50), ("Ours",)))
    take_rules(FILE, "house-rules.toml").answer(["2"])
    assert read_usual() == THEIRS
    assert all(words in run("rules", "past").out for words in ("earns 50", "Ours"))


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf\r\n"])
def test_an_empty_file_is_not_taken_for_the_standard_rules(run, tmp_path, data):
    keep_usual(THEIRS)
    (tmp_path / "house-rules.toml").write_bytes(data)
    result = run("import", "house-rules.toml", "--rules-from", "copy")
    assert (result.status, "is empty" in result.err) == (2, True)
    assert read_usual() == THEIRS
