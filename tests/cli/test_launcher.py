"""What the Windows download runs, and the parts of its build that need no network."""

from importlib.metadata import distribution
from urllib.request import ProxyHandler, build_opener

import pytest
import windows_zip

from companion import launcher
from companion.cli import app, serving
from companion.files import libraries
from companion.table.backup import dated
from helpers import SHEETS


@pytest.fixture(autouse=True)
def _through_the_launcher(monkeypatch, tmp_path):
    monkeypatch.setattr(launcher, "main", app.main)
    monkeypatch.setattr(launcher, "user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr(app, "main", launcher.launch)


def test_a_dropped_sheet_is_checked_and_the_window_stays(sit):
    after = sit(";Ann, Ben;;fh;", SHEETS / "finished.xls").out.partition("No errors")[2]
    assert "Ann: 25 in Full House" in after


def test_with_no_terminal_the_launcher_gives_the_checks_status(run):
    result = run(SHEETS / "wrong-bonus.xls")
    assert result.status == 1
    assert "63 + 37 is 100" in result.out


@pytest.fixture
def browsed(monkeypatch):
    """The addresses that are opened in a browser. Each test has a server of its own."""
    urls = []
    monkeypatch.setattr(serving, "_open_browser", urls.append)
    monkeypatch.setattr("companion.web.server._USUAL_PORT", 0)
    serving._server_behind.cache_clear()
    return urls


def test_a_double_click_opens_the_page_and_enter_gives_the_menu_while_the_page_goes_on(run, browsed):
    out = run(stdin="\n").out
    assert out.index("To use the terminal instead") < out.index("A new game")
    assert browsed[0].startswith("http://127.0.0.1:")
    with build_opener(ProxyHandler({})).open(browsed[0], timeout=20) as page:
        assert b"Start the game" in page.read()


def test_the_menu_s_first_line_is_the_page(sit, browsed):
    out = sit(";1;;1;;", SHEETS / "finished.xls").out
    assert "  1  Open the page" in out
    assert browsed[0] == browsed[1]


def test_files_and_a_copy_of_each_backup_go_to_documents(sit, tmp_path):
    sit(";3;Cy, Di;;fh;export game.csv;", SHEETS / "finished.xls")
    assert (tmp_path / "Documents" / "Mega Yahtzee" / "game.csv").exists()
    assert len(list((tmp_path / "Documents" / "Mega Yahtzee" / "Backups").glob("*.zip"))) == 1


def test_the_players_own_choice_of_a_second_place_stands(run):
    dated.choose_second_place(None)
    run(SHEETS / "finished.xls")
    assert dated.second_place().folder is None


def test_a_library_that_windows_blocks_is_not_met_with_advice_to_install_again(monkeypatch):
    def blocked(_):
        raise ImportError("DLL load failed while importing cv2: An Application Control policy has blocked this file.")

    monkeypatch.setattr(libraries, "import_module", blocked)
    with pytest.raises(libraries.LibraryError, match="Smart App Control") as refusal:
        libraries.load("cv2")
    assert "Install" not in str(refusal.value)


@pytest.mark.parametrize("package", ["reportlab", "xlwt", "numpy"])
def test_a_packages_licence_is_found(package):
    assert windows_zip.package_licences(distribution(package))


def test_the_build_stops_at_a_package_with_no_licence(tmp_path):
    with pytest.raises(SystemExit, match="No licence was found for bare 1"):
        windows_zip.write_licences({"bare 1": {}}, tmp_path)


def test_the_zips_text_has_the_line_ends_of_windows(tmp_path):
    windows_zip.write_for_notepad(tmp_path / "a.txt", b"one\ntwo\r\n")
    assert (tmp_path / "a.txt").read_bytes() == b"one\r\ntwo\r\n"
