"""Rules in the players' own words, the past of the usual rules, and remarks."""

import re
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

from companion.record import folder
from companion.record.usual_rules import read_usual
from companion.table.jobs import rules_past
from helpers import FORMATS, house

WORDS = 'Rule #1: the loser makes the tea... "always", a\\b \u201cZo\u00eb\u201d [x] = 2'
ALL_ODD = ("hand-all-odd", "only 135 for 20")


def test_a_rule_set_with_no_game_is_for_new_games(run):
    assert "For new games: There is no jinx." in run("rules", "set", "jinx", "no").out
    assert folder.default_rules() == house(jinx="no")


def test_a_rule_in_their_own_words_stays_text_and_is_printed_with_the_rest(run):
    run("play", "Ann", stdin=f"rules add {WORDS}\nrules set bonus 35\nrules keep")
    assert read_usual() == (house(bonus=35), (WORDS,))
    assert WORDS in run("rules").out
    run("blank", "b.pdf", "--with-rules")
    assert WORDS in PdfReader("b.pdf").pages[-1].extract_text()
    run("rules", "remove", "1")
    assert read_usual().own == ()


def test_thirty_long_rules_run_on_to_another_page_and_one_more_is_refused(run):
    for number in range(31):
        result = run("rules", "add", f"Rule{number} " + "and so on " * 38)
    assert (result.status, len(read_usual().own)) == (2, 30)
    run("blank", "b.pdf", "--with-rules")
    assert "Rule29" in PdfReader("b.pdf").pages[-1].extract_text()


@pytest.mark.parametrize("words", ["remove 1", "restore 1", "add " + "x" * 401, "share pack.pdf", "share a b"])
def test_a_slip_changes_nothing(run, home, tmp_path, words):
    assert run("rules", *words.split()).status == 2
    assert list(tmp_path.rglob("*.*")) == []


def test_a_dropped_rule_is_remembered_with_its_games_and_comes_back(run):
    run("rules", "set", *ALL_ODD)
    for _ in range(2):
        run("play", "Ann", stdin="fh")
    folder.keep_rules(house())
    run("play", "Ann", stdin="fh")
    assert re.search(r"1  All Odd .* scores 20\. In force on .*, for 2 games\.", run("rules", "past").out)
    [link] = rules_past.past().links
    link.follow()
    assert folder.default_rules() == house(**dict([ALL_ODD]))
    assert "None yet" in run("rules", "past").out


@pytest.mark.parametrize("setting", ["jinx no", "columns 3", "hand-chance off", "mcguffin-rounds 0"])
def test_a_standard_rule_that_was_dropped_comes_back(run, setting):
    run("rules", "set", *setting.split())
    assert " until " in run("rules", "past").out
    run("rules", "restore", "1")
    assert folder.default_rules() == house()


def test_a_rule_that_was_typed_into_the_file_is_remembered_too(run, home):
    home.mkdir()
    (home / "house-rules.toml").write_text("bonus = 50\nown-rule = No sulking", encoding="utf-8")
    run("play", "Ann", stdin="fh")
    (home / "house-rules.toml").write_text("bonus = 37", encoding="utf-8")
    out = run("rules", "past").out
    assert re.search(r"earns 50\. .* for 1 game\.", out)
    assert re.search(r'"No sulking" .* for 1 game\.', out)


def test_own_words_and_the_past_come_back_from_a_backup(run, monkeypatch, tmp_path):
    for words in ("set bonus 50", "set bonus 37", "add No sulking"):
        run("rules", *words.split())
    run("backup", "b.zip")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    run("rules", "add", "Other words")
    assert run("import", "b.zip", "--rules-from", "copy").status == 0
    assert read_usual() == (house(), ("No sulking",))
    assert "earns 50" in run("rules", "past").out


def test_the_past_has_a_spare(run, home):
    run("rules", "set", "bonus", "50")
    run("rules", "set", "bonus", "37")
    (home / "house-rules-past.json").write_bytes(bytes(99))
    assert "earns 50" in run("rules", "past").out


def test_the_stored_forms_still_open(run, home):
    home.mkdir()
    shutil.copy(FORMATS / "house-rules-1-own-words.toml", home / "house-rules.toml")
    shutil.copy(FORMATS / "house-rules-past-1.json", home / "house-rules-past.json")
    assert read_usual() == (house(jinx="no", joker="no", remind_owed="no"), ('The loser makes "the" tea.',))
    assert "scores 20. In force from 2 March 2024 to 9 June 2025" in " ".join(run("rules", "past").out.split())
    state = run("show", "--json", "--game", FORMATS / "record-1-from-now-on.mega").json
    assert [(player["total"], player["rolls"]) for player in state["players"]] == [(90, 3), (43, 3)]
    assert "Remark: Ann's #1 start: wow" in run("log", "--game", FORMATS / "record-1-from-now-on.mega").out
    assert run("import", FORMATS / "sheet-3.csv").status == 0
    game = folder.open_game(None).record.game
    assert (game.rules, game.player.rolls) == (house(columns=1, mcguffin_rounds=0, remind_owed="no"), 2)


@pytest.mark.parametrize("text", ["13 Yahtzees!", '#1 game: Ann\'s "best"', "was it luck?", "-5 and -b", "Ann: fh"])
def test_a_remark_at_the_prompt_is_kept_as_typed(run, text):
    run("play", "Ann", "Ben", stdin=f"fh\nnote {text}\nls")
    assert run("games", "--json").json["games"][0]["remarks"] == [text]
    assert [line.split()[0] for line in run("log").out.splitlines()[1:]] == ["1", "Remark:", "1"]
    assert text in run("games").out


def test_a_remark_is_rubbed_out(run):
    run("play", "Ann")
    for words in (["One"], ["Two", "words"], ["Three"], ["--rub-out", "One"], ["--rub-out"]):
        assert run("note", *words).status == 0
    assert run("note", "--rub-out", "Four").status == 1
    assert run("note", "x" * 1001).status == 2
    assert run("games", "--json").json["games"][0]["remarks"] == ["Two words"]


def test_a_hand_called_note_wins(run):
    run("play", "Ann", "--rule", "hand-note=any for 9", stdin="note 1\nnote that was lucky")
    [game] = run("games", "--json").json["games"]
    assert (game["players"][0]["total"], game["remarks"]) == (9, ["that was lucky"])


def test_no_screen_or_printout_gives_a_secret_debt_away(run):
    def screens(first_turn):
        rules = ["--rule", "columns=1", "--rule", "mcguffin-rounds=0", "--rule", "remind-owed=no"]
        run("play", "Ann", "Ben", *rules, stdin=f"{first_turn}\nfh")
        run("export", "g.pdf", "--force")
        run("export", "g.csv", "--force")
        cells = re.sub("mega-yahtzee-sheet.*", "", Path("g.csv").read_text(encoding="utf-8"))
        printed = PdfReader("g.pdf").pages[0].extract_text()
        commands = ("show", "log", "hint", "hint 66421", "turn 66421 66+235 66+544 c", "log")
        return [*(run(*words.split()).out for words in commands), cells, printed]

    assert screens("borrow 12345 ls") == screens("12345 ls")


def test_a_review_in_mid_game_gives_no_secret_debt_away(run):
    reviews = []
    for last_turn in ("borrow 66644 fh", "66644 fh"):
        flags = ["--rule", "remind-owed=no", "--rule", "mcguffin-rounds=0"]
        run("play", "Ann", "Ben", *flags, stdin=f"12345 ls\n66666 y\n{last_turn}")
        reviews.append(run("review", "--json").json)
    assert reviews[0] == reviews[1]
