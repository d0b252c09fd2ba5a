"""What the Windows download runs, and the parts of its build that need no network."""

from importlib.metadata import distribution

import pytest
import windows_zip

from companion import launcher
from companion.cli import app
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


def test_files_are_written_in_documents(sit, tmp_path):
    sit("Ann, Ben;;export game.csv;")
    assert (tmp_path / "Documents" / "Mega Yahtzee" / "game.csv").exists()


@pytest.mark.parametrize("package", ["reportlab", "xlwt", "numpy"])
def test_a_packages_licence_is_found(package):
    assert windows_zip.package_licences(distribution(package))


def test_the_build_stops_at_a_package_with_no_licence(tmp_path):
    with pytest.raises(SystemExit, match="No licence was found for bare 1"):
        windows_zip.write_licences({"bare 1": {}}, tmp_path)


def test_the_zips_text_has_the_line_ends_of_windows(tmp_path):
    windows_zip.write_for_notepad(tmp_path / "a.txt", b"one\ntwo\r\n")
    assert (tmp_path / "a.txt").read_bytes() == b"one\r\ntwo\r\n"
