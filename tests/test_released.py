"""Every command, argument, flag, JSON key and public name of releases 1.0.0 and 1.1.0.

More may be added to the product, and these tests still pass. Nothing here may be removed or renamed.
"""

import inspect
import json
import shlex
import shutil

import pytest
import typer.main
from pypdf import PdfReader

import companion
from companion.cli.registry import COMMANDS, build
from helpers import FORMATS, RECORDS, ROOT, SHEETS

# A word in brackets may be left out, and one with dots may be repeated. A flag with = takes a value.
SEATING = "--rule=... --next= --owed=... --extra-played=... --date= --yes -y --game="
READING = "--player=... --encoding= --proof= --yes -y"
USAGE = {
    "play": ("[NAME...]", "--rule=... --game= --again"),
    "turn": ("WORD...", "--game="),
    "show": ("", "--game= --json"),
    "log": ("", "--last= --game="),
    "rules": ("[WORD...]", "--game="),
    "undo": ("[STEPS]", "--game="),
    "redo": ("[STEPS]", "--game="),
    "move": ("WORD...", "--game="),
    "caught": ("WORD...", "--game="),
    "borrowed": ("", "--game="),
    "fix": ("WORD...", "--yes -y --game="),
    "insert": ("ROUND WORD...", "--yes -y --game="),
    "blank": ("OUT [NAME...]", "--rule=... --paper= --copies= --with-rules --force"),
    "export": ("OUT", "--player= --paper= --with-rules --force --game="),
    "check": ("FILE...", f"{READING} --rule=... --game= --date= --json"),
    "import": ("FILE...", f"{SEATING} {READING} --total=... --dry-run"),
    "catch-up": ("[FILE...]", f"{READING} --next= --owed=... --extra-played=... --fresh --game="),
    "result": ("DATE TOTAL...", "--rule=... --yes -y --game="),
    "seat": ("NAME...", "--yes -y --game="),
    "rename": ("OLD NEW", "--game= --everywhere --yes -y"),
    "discard": ("", "--game= --yes -y"),
    "enter": ("NAME...", f"{SEATING} --fresh"),
    "games": ("", "--json"),
    "stats": ("", "--since= --until= --player=... --out= --paper= --force --json"),
    "hint": ("[ROLL...]", "--rolls-left= --win --json --game="),
    "review": ("", "--pdf= --paper= --force --json --game="),
    "simulate": ("", "--games= --seed= --rule=... --early-restarts --out= --force --json"),
}


def under(parent, keys):
    return " ".join(f"{parent}.{key}" for key in keys.split())


LOWER_ROWS = "three-kind four-kind full-house small-straight split-straight large-straight yahtzee chance"
ROWS = f"ones twos threes fours fives sixes {LOWER_ROWS}"
HOUSE_RULES = "split-score split-shapes yahtzee-full-house mcguffin-rounds borrow-in-mcguffin extra-rounds-chain"
STATE = [
    "ok problems phase round next winners",
    under("players[]", "name surplus upper bonus lower total perfect extra_rounds extra_rounds_left rolls"),
    under("players[].cells", ROWS),
]
PROBLEMS = under("problems[]", "severity message file line cell rule")
DAMAGED = under("damaged[]", "path message")
HINT = ["expected rolls_left options needs notes", under("odds", LOWER_ROWS)]
JSON = {
    "show --game finished.mega": STATE,
    "show --game bad.mega": [*STATE, PROBLEMS],
    "check finished.mega": STATE,
    "check bad.mega": [*STATE, PROBLEMS],
    "check wrong.xls": [*STATE, PROBLEMS],
    "check missing.xls": ["ok phase round next winners players", PROBLEMS],
    "games": [
        "folder",
        under("games[]", "name path started last_played phase round next winners players[].name players[].total"),
        DAMAGED,
    ],
    "stats": [
        "games unfinished",
        under("players[]", "name games wins best mean perfects yahtzees zeros perfect_games mega_yahtzees"),
        under("players[].zeros_by_row", ROWS),
        under("players[].totals[]", "game date total"),
        under("head_to_head[]", "players wins ties"),
        DAMAGED,
    ],
    "hint --game short.mega": HINT,
    "hint 66421 --game short.mega": [*HINT, under("options[]", "do hold line expected why")],
    "review --game short.mega": [
        "notes",
        under("players[]", "name start end luck cost by_round[].round by_round[].expected"),
        under("players[].costliest[]", "cost round played better why"),
    ],
    "simulate --games 1": [
        "games seed mean se sd perfects bonuses zeros yahtzees extra_rounds notes",
        under("rules", HOUSE_RULES),
    ],
}


def parameters(name, kind):
    command = typer.main.get_command(build([name])).commands[name]
    return [each for each in command.params if each.param_type_name == kind]


def key_paths(value, parent=""):
    if isinstance(value, list):
        return {path for each in value for path in key_paths(each, f"{parent}[]")}
    if not isinstance(value, dict):
        return set()
    own = {f"{parent}.{key}".lstrip("."): each for key, each in value.items()}
    return {*own, *(path for key, each in own.items() for path in key_paths(each, key))}


def missing(wanted, value):
    return set(" ".join(wanted).split()) - key_paths(value)


def test_every_command_is_still_there():
    assert set(USAGE) - set(COMMANDS) == set()


@pytest.mark.parametrize("name", USAGE)
def test_every_flag_is_still_there_and_none_is_required(name):
    options = parameters(name, "option")
    flags = {flag + "=" * (not each.is_flag) for each in options for flag in each.opts}
    repeatable = {f"{flag}=..." for each in options if each.multiple for flag in each.opts}
    assert set(USAGE[name][1].split()) - flags - repeatable == set()
    assert [each.opts for each in options if each.required] == []


@pytest.mark.parametrize("name", USAGE)
def test_every_argument_keeps_its_place(name):
    released, arguments = USAGE[name][0].split(), parameters(name, "argument")
    assert len(arguments) >= len(released)
    for word, argument in zip(released, arguments, strict=False):
        if "..." in word:
            assert argument.nargs == -1, word
        if word.startswith("["):
            assert not argument.required, word
    assert [each.name for each in arguments[len(released) :] if each.required] == []


@pytest.mark.parametrize("words", ["blank out.pdf", "export out.pdf", "review --pdf out.pdf", "stats --out out.pdf"])
@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_both_paper_sizes_are_still_there(run, words, paper, width):
    run("result", "2002", "Ann=3446")
    run("play", "Ann", stdin="66644 fh")
    run(*words.split(), "--paper", paper)
    assert round(PdfReader("out.pdf").pages[0].mediabox.width) == width


@pytest.mark.parametrize(
    ("words", "said"),
    [("--version", "companion 1."), ("--help", "catch-up"), ("-h", "catch-up"), ("turn -h", "66644 fh")],
)
def test_the_flags_that_need_no_game(run, words, said):
    result = run(*words.split())
    assert result.status == 0
    assert said in result.out


@pytest.mark.parametrize("flag", ["--install-completion", "--show-completion"])
def test_the_completion_flags_are_still_offered(run, flag):
    assert flag in run("--help").out


@pytest.mark.parametrize("words", JSON)
def test_every_json_key_is_still_there(run, home, tmp_path, words):
    home.mkdir()
    shutil.copy(SHEETS / "wrong-bonus.xls", "wrong.xls")
    for place in (home, tmp_path):
        shutil.copy(RECORDS / "full-game.mega", place / "finished.mega")
        for name, turn in (("short", "66666 chance 1"), ("bad", "66643 full-house 1")):
            (place / f"{name}.mega").write_text(f"mega-yahtzee 1\nplayer Ann\nAnn: {turn}\n", encoding="utf-8")
    assert missing(JSON[words], run(*words.split(), "--json").json) == set()


KEYS_OF_1_1 = json.loads((FORMATS / "json-keys-1.1.json").read_bytes())


@pytest.mark.parametrize("words", KEYS_OF_1_1)
def test_every_json_key_of_the_second_release_is_still_there(run, home, tmp_path, words):
    """The keys are those that the release printed for the same commands on the same files."""
    if ".jpg" in words:
        pytest.importorskip("cv2")
    home.mkdir()
    shutil.copy(ROOT / "samples" / "ann.jpg", tmp_path / "ben.jpg")  # the sample that has a doubt
    for path in (*FORMATS.glob("record-1-*.mega"), RECORDS / "full-game.mega", ROOT / "samples" / "unfinished.mega"):
        shutil.copy(path, home)
    (home / "recent.txt").write_text(f"{tmp_path / 'gone.mega'}\nunfinished.mega\n", encoding="utf-8")
    assert missing([KEYS_OF_1_1[words]], run(*shlex.split(words), "--json").json) == set()


def test_the_keys_of_the_api_are_still_there():
    game = companion.new_game(["Ann"])
    assert missing(STATE, game.state()) == set()
    assert missing(["row column score takes_zero"], game.placements("66644")[0]) == set()


def test_every_public_name_is_still_there():
    names = {"AmbiguousError", "CompanionError", "Game", "IllegalError", "UnreadableError", "new_game", "replay"}
    assert names - {name for name in companion.__all__ if hasattr(companion, name)} == set()


@pytest.mark.parametrize(
    ("function", "names"),
    [
        (companion.new_game, ["players", "house_rules"]),
        (companion.replay, ["path"]),
        (companion.Game.play, ["self", "line"]),
        (companion.Game.placements, ["self", "dice"]),
        (companion.Game.state, ["self"]),
    ],
)
def test_every_public_function_keeps_its_parameters(function, names):
    signature = inspect.signature(function)
    assert list(signature.parameters)[: len(names)] == names
    signature.bind(*names)  # raises if a new parameter is required


@pytest.mark.parametrize("error", [companion.AmbiguousError, companion.IllegalError, companion.UnreadableError])
def test_one_except_clause_catches_every_refusal(error):
    assert issubclass(error, companion.CompanionError)
