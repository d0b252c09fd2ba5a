"""Every command, argument, flag, JSON key and public name that the docs promise. promised.toml lists them."""

import inspect
import shlex
import shutil
import tomllib

import pytest
import typer.main
from pypdf import PdfReader

import companion
from companion.cli.registry import COMMANDS, build
from helpers import FORMATS, RECORDS, ROOT, SHEETS

PROMISED = tomllib.loads((ROOT / "tests" / "promised.toml").read_text(encoding="utf-8"))
USAGE = PROMISED["commands"]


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


def test_every_command_is_still_there_and_listed():
    assert set(USAGE) == set(COMMANDS)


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


def lay_out_games(home, here):
    """Give every key something to be about: good games of each kind, a bad one, a missing one, and sheets."""
    home.mkdir()
    shutil.copy(SHEETS / "wrong-bonus.xls", here / "wrong.xls")
    shutil.copy(ROOT / "samples" / "ann.jpg", here / "ben.jpg")  # the sample that has a doubt
    for kind in ("all-lines", "every-step", "extra-rounds", "sheet-and-total", "totals"):
        shutil.copy(FORMATS / f"record-1-{kind}.mega", home)
    shutil.copy(ROOT / "samples" / "unfinished.mega", home)
    (home / "noted.mega").write_bytes((RECORDS / "full-game.mega").read_bytes() + b"# Remark: 13 Yahtzees!\n")
    for place in (home, here):
        (place / "bad.mega").write_text("mega-yahtzee 1\nplayer Ann\nAnn: 66643 full-house 1\n", encoding="utf-8")
    (home / "recent.txt").write_text(f"{here / 'gone.mega'}\nunfinished.mega\n", encoding="utf-8")


@pytest.mark.parametrize("words", PROMISED["json"])
def test_every_json_key_is_still_there(run, home, tmp_path, words):
    if ".jpg" in words:
        pytest.importorskip("cv2")
    lay_out_games(home, tmp_path)
    assert set(PROMISED["json"][words].split()) - key_paths(run(*shlex.split(words), "--json").json) == set()


def test_the_rows_keep_their_names(run):
    upper = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    straights = ["small-straight", "split-straight", "large-straight"]
    lower = ["three-kind", "four-kind", "full-house", *straights, "yahtzee", "chance"]
    run("import", RECORDS / "full-game.mega")
    assert list(run("show", "--json").json["players"][0]["cells"]) == upper + lower
    assert list(run("stats", "--json").json["players"][0]["zeros_by_row"]) == upper + lower
    run("play", "Ann")
    assert list(run("hint", "--json").json["odds"]) == lower


def test_the_api_has_the_same_keys_as_show(run):
    game = companion.new_game(["Ann"])
    run("play", "Ann")
    assert game.state() == run("show", "--json").json
    assert set(game.placements("66644")[0]) >= {"row", "column", "score", "takes_zero"}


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
