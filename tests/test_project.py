"""The docs, the released formats and the shape of the code."""

import ast
import doctest
import json
import re
import shlex
import shutil
import sys

import pytest

import companion
from companion.cli.registry import COMMANDS
from companion.record import folder
from helpers import FORMATS, ROOT, house

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture
def samples(tmp_path):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")


@pytest.mark.usefixtures("samples")
@pytest.mark.parametrize("page", [page for page in PAGES if page.stem != "figures"], ids=lambda page: page.name)
def test_what_the_docs_show_works(run, tmp_path, page):
    """The figures page is left out, since its commands take minutes."""
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("companion "):
            assert run(*shlex.split(line, comments=True)[1:]).status == int("exits 1" in line), line
    for turns in blocks(page, "table"):
        assert run("play", "Ann", "Ben", stdin=turns).status == 0
    for record in blocks(page, "mega"):
        (tmp_path / "shown.mega").write_text(record, encoding="utf-8")
        assert run("check", "shown.mega").status == 0
    for session in blocks(page, "python"):
        assert (
            not doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, page.name, None, 0)).failed
        )


def test_the_docs_name_every_command_and_their_links_lead_somewhere():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in COMMANDS if not re.search(rf"(companion |`){name}\b", text)] == []
    for page in PAGES:
        for target, anchor in re.findall(r'(?:\]\(|src=")([\w./-]+)(?:#([\w-]+))?', page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), target
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text(encoding="utf-8"))
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_public_api_is_the_documented_one():
    table = (ROOT / "docs" / "programs.md").read_text(encoding="utf-8").partition("| Name |")[2]
    names = re.findall(r"`([\w.]+)", "".join(line.split("|")[1] for line in table.splitlines()[2:]))
    methods = [f"Game.{name}" for name in vars(companion.Game) if not name.startswith("_")]
    assert sorted(names) == sorted([*companion.__all__, *methods])


@pytest.mark.parametrize("name", ["record-1.mega", "sheet-1.xls", "sheet-1.xlsx", "sheet-1.csv"])
def test_every_released_format_still_opens_whole(run, name):
    assert run("check", FORMATS / name, "--json").json == json.loads((FORMATS / "state-1.json").read_bytes())
    if name.startswith("sheet"):
        run("import", FORMATS / name)
        assert re.search(r"split-score +40 .*extra-rounds-chain +yes", run("rules").out, re.DOTALL)


def test_released_house_rules_still_open(run, home):
    home.mkdir()
    shutil.copy(FORMATS / "house-rules-1.toml", home / "house-rules.toml")
    in_force = re.findall(r"(?m)^  [a-z-]+ +(\w+)", run("rules").out)
    assert in_force == [
        "40",
        "middle",
        "yes",
        "5",
        "yes",
        "yes",
        "12",
        "37",
        "3",
        "2",
        "owed",
        *["yes"] * 3,
    ]


@pytest.mark.parametrize("name", ["every-step", "extra-rounds", "sheet-and-total", "totals"])
def test_stored_records_of_each_kind_open_as_they_were_read_then(run, name):
    right = json.loads((FORMATS / f"record-1-{name}.json").read_bytes())
    assert run("check", FORMATS / f"record-1-{name}.mega", "--json").json == right


def test_a_page_printed_in_mid_game_is_read_by_its_code(run):
    pytest.importorskip("cv2")
    read = run("check", FORMATS / "page-1.pdf", "--json").json
    assert [each.pop("code") for each in read["problems"]] == ["uneven"]
    assert read.pop("unproved") == []
    assert read == json.loads((FORMATS / "page-1.json").read_bytes())


def test_released_house_rules_with_hands_still_open(home):
    home.mkdir()
    shutil.copy(FORMATS / "house-rules-1-hands.toml", home / "house-rules.toml")
    hands = {
        "hand_all_odd": "only 135 for 20",
        "hand_all_even": "only 246 for 20",
        "hand_two_pair": "alike 2+2 for sum",
    }
    assert folder.default_rules() == house(columns=3, **hands)


def test_the_rules_import_only_the_standard_library_and_do_no_io():
    imported = set()
    for path in (ROOT / "companion" / "rules").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {node.module} if isinstance(node, ast.ImportFrom) else {each.name for each in node.names}
    outside = {name.split(".")[0] for name in imported if not name.startswith("companion.rules")}
    assert outside <= sys.stdlib_module_names - {"os", "io", "pathlib", "sys", "random", "time", "datetime"}
