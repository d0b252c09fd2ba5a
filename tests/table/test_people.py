"""Seats, names, rematches and discarding, through their commands."""

import os
import shlex
import subprocess
import sys
from datetime import datetime

import pytest

from companion.record.people import likely_meant

CURLY = "D\u2019Arcy"
#: A game of seven turns each.
TINY = ["--rule", "columns=1"] + [
    word
    for hand in (
        "three-kind",
        "four-kind",
        "full-house",
        "small-straight",
        "split-straight",
        "large-straight",
        "yahtzee",
    )
    for word in ("--rule", f"hand-{hand}=off")
]
UPPER_ZEROS = [f"zero {face}s" for face in range(1, 7)]


def table(run, *flags):
    return [(player["name"], player["total"]) for player in run("show", "--json", *flags).json["players"]]


def careers(run):
    return {player["name"]: player["games"] for player in run("stats", "--json").json["players"]}


def games(run):
    return {game["name"]: game for game in run("games", "--json").json["games"]}


def test_cells_stay_with_their_players_when_the_seats_change(run):
    run("play", "Ann", "Mary Jo", stdin="fh\nls\nseat mary jo ann\nss")
    assert table(run) == [("Mary Jo", 70), ("Ann", 25)]


def test_a_latecomer_catches_up_first(run):
    run("play", "Ann", "Ben", stdin="fh\nls\nfh\nls\nseat Ann, Ben, Mary Jo\nss\nss\ny")
    assert table(run) == [("Ann", 100), ("Ben", 80), ("Mary Jo", 60)]


def test_someone_who_left_comes_back_to_their_sheet(run):
    run("play", "Ann", "Ben", stdin="fh\nls\nseat Ann\nfh\nseat Ann Ben\nss")
    assert table(run) == [("Ann", 50), ("Ben", 70)]


def test_a_game_counts_only_for_those_who_finish_it(run):
    lines = ["c =10", "c =30", "c =20", "seat Ann Cy", *(zero for zero in UPPER_ZEROS for _ in range(2))]
    run("play", "Ann", "Ben", "Cy", *TINY, stdin="\n".join(lines))
    figures = run("stats", "--json").json
    assert [(each["name"], each["wins"]) for each in figures["players"]] == [("Cy", 1), ("Ann", 0)]
    assert [each["players"] for each in figures["head_to_head"]] == [["Ann", "Cy"]]


@pytest.mark.parametrize("change", ["seat Ben Cy", "rename Ann Anne"])
def test_a_change_of_people_can_be_undone(run, change):
    run("play", "Ann", "Ben", stdin="fh")
    before = run("show", "--json").json
    assert run(*change.split()).status == 0
    assert run("show", "--json").json != before
    run("undo")
    assert run("show", "--json").json == before


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("seat Ann ann", 2),
        ("seat Ann Ben", 0),
        ("seat Ann a:b", 2),
        ("seat A B C D E F G", 2),
        ("rename Cy Di", 1),
        ("rename Ann ben", 1),
        ("rename Ann Ann", 1),
        ("rename Ann a#b", 2),
        ("rename Cy Di --everywhere", 1),
        ("rename Ann Ben --everywhere", 1),
        ("rename Ann Di --everywhere --game g", 2),
    ],
)
def test_a_pointless_or_impossible_change_writes_nothing(run, home, words, status):
    run("play", "Ann", "Ben", "--game", "g")
    before = (home / "g.mega").read_bytes()
    assert run(*words.split()).status == status
    assert (home / "g.mega").read_bytes() == before


def test_nobody_leaves_a_finished_game(run):
    run("result", "2002", "Ann=3400", "Ben=3500")
    refused = run("seat", "Ann")
    assert refused.status == 1
    assert "The game is over" in refused.err
    assert run("show", "--json").json["winners"] == ["Ben"]


def test_a_slip_in_a_seat_s_name_is_asked_about(run, sit):
    run("play", "Ann", "Ben")
    sit("n;", "seat", "Ann", "Bne")
    assert table(run) == [("Ann", 0), ("Ben", 0)]


def test_play_goes_on_under_a_new_name(run):
    run("play", "Anne", "Ben", stdin="fh\nrename anne Ann\nBen: ls\nAnn: y")
    assert table(run) == [("Ann", 75), ("Ben", 40)]


@pytest.fixture
def spellings(run):
    for year, name in enumerate(("Ann", "Anne", "anne", "Anne"), 2002):
        run("result", year, f"{name}=3400", "Ben=3300")


@pytest.mark.usefixtures("spellings")
def test_renaming_everywhere_merges_two_spellings(run):
    assert "3 games" in run("rename", "Anne", "Ann", "--everywhere").out
    assert careers(run) == {"Ann": 4, "Ben": 4}
    assert run("rename", "Anne", "Ann", "--everywhere").status == 0


@pytest.mark.usefixtures("spellings")
def test_renaming_everywhere_can_be_killed_and_run_again(run):
    code = (
        "import os; real, calls = os.replace, []\n"
        "def replace(a, b): calls.append(str(b)[-5:]); os._exit(9) if calls.count('.mega') == 2 else real(a, b)\n"
        "os.replace = replace; from companion.cli.app import main; main()"
    )
    assert subprocess.run([sys.executable, "-c", code, "rename", "Anne", "Ann", "--everywhere"]).returncode == 9
    assert careers(run) == {"Ann": 2, "Anne": 2, "Ben": 4}
    run("rename", "Anne", "Ann", "--everywhere")
    assert careers(run) == {"Ann": 4, "Ben": 4}


@pytest.mark.usefixtures("spellings")
@pytest.mark.parametrize("has_list", [True, False])
def test_renaming_everywhere_leaves_the_current_game_current(run, home, has_list):
    run("play", "Cy")
    if not has_list:
        (home / "recent.txt").unlink()
    run("rename", "Anne", "Ann", "--everywhere")
    assert table(run) == [("Cy", 0)]


@pytest.mark.parametrize("words", ["rename Ann Di", "rename Ann Di --everywhere", "move ls", "rules set bonus 35"])
@pytest.mark.parametrize("date_line", ["date 2002-05-01\n", ""])
def test_a_change_to_an_old_game_does_not_move_its_date(run, home, words, date_line):
    home.mkdir()
    (home / "old.mega").write_text(f"mega-yahtzee 1\nplayer Ann\n{date_line}fh", encoding="utf-8")
    os.utime(home / "old.mega", (datetime(2002, 5, 1, 12).timestamp(),) * 2)
    assert run(*words.split()).status == 0
    assert games(run)["old"]["last_played"] == "2002-05-01"


def test_straight_and_curly_apostrophes_are_one_player(run):
    run("result", "2002", "D'Arcy=3400", "Ben=3300")
    run("result", "2003", f"{CURLY}=3400", "Ben=3300")
    assert careers(run) == {CURLY: 2, "Ben": 2}


def test_two_who_sat_at_one_table_stay_two_players(run):
    run("result", "2002", "D'Arcy=3400", f"{CURLY}=3300")
    assert careers(run) == {"D'Arcy": 1, CURLY: 1}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Anne", "Ann"), ("An", "Ann"), ("Bne", "Ben"), ("ken", "Ben"), ("ANN", None), ("Anita", None), ("Jo", None)],
)
def test_one_slip(typed, meant):
    assert likely_meant(typed, ["Ann", "Ben", "Mo"]) == meant


@pytest.mark.parametrize(("answer", "name"), [("y;", "Ann"), ("n;", "Anne")])
def test_starting_a_game_asks_did_you_mean(run, sit, answer, name):
    run("play", "Ann", "Ben")
    sit(answer, "play", "Anne", "Ben")
    assert table(run) == [(name, 0), ("Ben", 0)]


def test_a_rematch_has_the_same_rules_and_those_who_stayed(run):
    run("play", "Ann", "Ben", "Cy", "--rule", "split-score=40", stdin="fh\nseat Ann Cy")
    run("play", "--again", stdin="sp")
    assert table(run) == [("Ann", 40), ("Cy", 0)]
    assert len(games(run)) == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [("play --again", "no game to play again"), ("play Ann --again", "Leave out"), ("discard", "no game to discard")],
)
def test_with_no_game_there_is_none_to_repeat_or_discard(run, words, cause):
    refused = run(*words.split())
    assert refused.status == 2
    assert cause in refused.err


@pytest.mark.parametrize(
    ("typed", "seats"),
    [(";", [("Cy", 40)]), ("99;9;2;1;", [("Ann", 25)]), ("4;", [("Cy", 0)]), ("3;Di;;", [("Di", 0)])],
)
def test_the_menu_offers_every_game_under_way_a_rematch_and_a_new_game(run, sit, typed, seats):
    run("play", "Ann", stdin="fh")
    run("play", "Cy", stdin="ls")
    sit(typed)
    assert table(run) == seats


@pytest.mark.parametrize(("answer", "columns"), [("", 12), ("s", 3), ("what;6", 6)])
def test_the_menu_offers_the_short_game(run, sit, answer, columns):
    sit(f"Ann;{answer};")
    assert [game["columns"] for game in games(run).values()] == [columns]


@pytest.mark.parametrize("game", ["practice", "./kept elsewhere.mega"])
def test_a_discarded_game_comes_back_as_the_reply_says(run, game):
    run("play", "Ann", "--game", game, stdin="fh")
    names = list(games(run))
    reply = run("discard").out
    assert games(run) == {}
    run(*(word.strip('"') for word in shlex.split(reply.partition("back: companion ")[2], posix=False)))
    assert list(games(run)) == names
    assert table(run) == [("Ann", 25)]


@pytest.mark.parametrize("words", ["turn fh", "discard"])
def test_no_other_game_takes_the_place_of_a_discarded_one(run, words):
    run("play", "Ann", "--game", "real")
    run("play", "Cy")
    run("discard")
    assert "was discarded" in run(*words.split()).err
    assert table(run, "--game", "real") == [("Ann", 0)]


def test_discarding_another_game_leaves_the_current_one(run):
    run("play", "Cy", "--game", "practice")
    run("play", "Ann")
    run("discard", "--game", "practice")
    assert table(run) == [("Ann", 0)]


def test_two_discarded_games_of_one_name_are_both_kept(run, home):
    for _ in range(2):
        run("play", "Cy", "--game", "practice")
        run("discard")
    assert sorted(path.name for path in (home / "discarded").iterdir()) == ["practice-2.mega", "practice.mega"]


def test_discarding_at_the_prompt_ends_it(run, sit, tmp_path):
    assert sit("discard;n;fh;discard;y;ls;", "play", "Ann", "--game", "./away.mega").status == 0
    assert games(run) == {}
    assert table(run, "--game", "./away.mega") == [("Ann", 25)]


def test_the_table_says_which_record_fell(run):
    run("result", "2002", "Ann=20", *TINY)
    told = run("play", "Ann", *TINY, stdin="\n".join([*UPPER_ZEROS, "c =25"])).out
    assert "Ann's 25 is the best total. It was 20 (2002)." in told


@pytest.mark.parametrize(
    ("earlier", "words"),
    [
        (["Ann=30 Ben=29"], "The biggest win, by 5"),
        (["Ann=30 Ben=21"], "The closest game: by 5"),
        (["Ann=20 Ben=30"], "Ann's own record falls: 25"),
        (["Ann=30 Ben=29", "Ann=30 Ben=10"], "Ann has won 3 in a row"),
    ],
)
def test_the_other_records_that_can_fall(run, earlier, words):
    for year, totals in enumerate(earlier, 2002):
        run("result", year, *totals.split(), *TINY)
    lines = [*(zero for zero in UPPER_ZEROS for _ in range(2)), "c =25", "c =20"]
    assert words in run("play", "Ann", "Ben", *TINY, stdin="\n".join(lines)).out


def test_a_game_under_other_rules_holds_no_record_against_this_one(run):
    run("result", "2002", "Ann=20")
    assert "record" not in run("play", "Ann", *TINY, stdin="\n".join([*UPPER_ZEROS, "c =25"])).out
