"""Backing up, bringing a backup back, and keeping a game's rules."""

import shutil
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.record import backups, folder
from companion.record.house_rules_file import read_house_rules, with_rules
from companion.rules.house import SETTINGS, HouseRules
from helpers import FORMATS, ROOT, house, library

RECORD = "mega-yahtzee 1\nplayer Ann\ndate 2002-08-23\nAnn: 66644 full-house 1\n"


@pytest.fixture
def move_house(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))


def records():
    return sorted(path.read_bytes() for path in folder.all_games())


def zip_of(files):
    with zipfile.ZipFile("backup.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return "backup.zip"


@pytest.fixture
def family(run):
    run("result", "2002", "Ann=3446", "Ben=3466")
    run("play", "Di", "--game", "practice", stdin="y")
    run("discard")
    run("play", "Cy", "--game", "./saturday.mega", stdin="ls")
    run("play", "José", "--game", "zzz", stdin="ss")
    run("play", "Ann", "Ben", "--game", "saturday", "--rule", "bonus=35", stdin="66644 fh\nundo\nredo")
    run("rules", "keep")


@pytest.mark.usefixtures("family")
def test_a_new_laptop_gets_every_game_and_the_rules_once(run, move_house):
    before = records()
    assert "4 games and the house rules" in run("backup", "backup.zip").out
    move_house()
    for _ in range(2):
        assert run("import", "backup.zip").status == 0
        assert records() == before
    assert folder.default_rules() == house(bonus=35)
    assert folder.open_game(None).record.game.names == ["Ann", "Ben"]


@pytest.mark.usefixtures("family")
@pytest.mark.parametrize("backed_up_first", [True, False])
def test_the_copy_that_is_further_on_wins_a_merge(run, move_house, backed_up_first):
    run("backup", "early.zip")
    run("turn", "y")
    run("backup", "late.zip")
    before = library()
    move_house()
    for name in ("early.zip", "late.zip")[:: 1 if backed_up_first else -1]:
        run("import", name)
    assert sorted(library(), key=str) == sorted(before, key=str)


@pytest.mark.parametrize(("flags", "bonus"), [((), 50), (("--rules-from", "copy"), 35), (("--dry-run",), 50)])
def test_other_house_rules_give_way_only_when_told(run, flags, bonus):
    folder.keep_rules(house(bonus=50))
    run("import", zip_of({"house-rules.toml": "bonus = 35", "games/a.mega": RECORD}), *flags)
    assert folder.default_rules().bonus == bonus


def test_house_rules_alone_are_backed_up(run, move_house):
    folder.keep_rules(house(columns=3))
    run("backup", "backup.zip")
    move_house()
    assert run("import", "backup.zip").status == 0
    assert folder.default_rules().columns == 3


def test_a_damaged_game_is_kept_and_a_missing_one_is_named(run, home):
    run("play", "Cy", "--game", "./stick.mega")
    Path("stick.mega").unlink()
    (home / "torn.mega").write_bytes(b"mega-yahtzee 1\n???")
    assert "stick.mega is missing" in run("backup", "backup.zip").err
    assert zipfile.ZipFile("backup.zip").read("games/torn.mega") == b"mega-yahtzee 1\n???"


@pytest.mark.parametrize("name", ["../../out.mega", "/tmp/out.mega", "..\\..\\out.mega", "C:out.mega", "CON.mega"])
def test_no_name_in_a_zip_leads_out_of_the_games_folder(run, home, tmp_path, name):
    assert run("import", zip_of({name: RECORD})).status == 0
    assert [path.parent for path in tmp_path.rglob("*.mega")] == [home]
    assert not set(folder.all_games()[0].name) & set(":\\")


@pytest.mark.parametrize(("limit", "cause"), [("MOST_FILES", "2 files"), ("MOST_BYTES", "once unpacked")])
def test_a_zip_past_a_limit_is_refused(run, monkeypatch, limit, cause):
    monkeypatch.setattr(backups, limit, 2 if limit == "MOST_FILES" else 2000)
    result = run("import", zip_of({f"{number}.mega": RECORD + "#" * 1000 for number in range(3)}))
    assert cause in result.err
    assert folder.all_games() == []


def test_a_zip_that_is_cut_short_is_called_damaged(run):
    Path("backup.zip").write_bytes(Path(zip_of({"a.mega": RECORD})).read_bytes()[:-30])
    assert "is damaged" in run("import", "backup.zip").err


def test_a_backup_of_the_first_format_still_opens(run):
    assert run("import", FORMATS / "backup-1.zip").status == 0
    assert [totals for _, totals in library()] == [{"Ann": 3446, "Ben": 3466}, {"Ann": 25, "Ben": 40}]
    assert folder.default_rules() == house(split_score=40)


@pytest.mark.usefixtures("family")
def test_a_copied_games_folder_has_nothing_unusable(run, home, move_house):
    run("stats")
    run("hint")
    move_house()
    result = run("import", home)
    assert "Could not be used" not in result.out
    assert folder.default_rules().bonus == 35


def test_a_change_at_the_table_offers_to_be_kept_and_blanks_follow(run):
    run("play", "Ann")
    changed = run("rules", "set", "hand-all-odd", "only 135 for 20").out
    assert changed.startswith("New hand: All Odd (only 1s, 3s and 5s) scores 20.")
    assert "rules keep" in changed
    run("rules", "keep")
    run("blank", "blank.csv")
    assert "All Odd" in Path("blank.csv").read_text(encoding="utf-8")


def test_keeping_rules_keeps_the_files_comments(home):
    home.mkdir()
    path = Path(shutil.copy(ROOT / "templates" / "house-rules.toml", home))
    before = path.read_text(encoding="utf-8").splitlines()
    folder.keep_rules(house(bonus=35))
    assert path.read_text(encoding="utf-8").splitlines() == [
        line.replace("bonus = 37", "bonus = 35") for line in before
    ]


SOME_RULES = st.fixed_dictionaries(
    {},
    optional={key: st.sampled_from(setting.values) for key, setting in SETTINGS.items()}
    | {"hand-chance": st.just("off"), "hand-lows": st.sampled_from(["only 123 for 22", "any for sum"])},
).map(lambda chosen: HouseRules().updated(chosen.items()))


@settings(max_examples=60)
@given(SOME_RULES, SOME_RULES)
def test_kept_rules_read_back_whatever_was_kept_before(old, new):
    text = with_rules(with_rules([], old).splitlines(), new)
    assert read_house_rules(text.splitlines(), Path("house-rules.toml")) == new
