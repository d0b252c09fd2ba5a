"""Making something to print or to keep, with no file's name to type, and opening it."""

from collections.abc import Sequence
from pathlib import Path

from companion.cli import questions
from companion.cli.choosing import ask_columns, ask_names, choose
from companion.cli.dispatch import run_command
from companion.cli.opening import open_file
from companion.record.home import made_home
from companion.table.paths import free_name

#: What can be made: its words, its file's ending and its flags.
_FORMS = (
    ("A PDF to print on Letter paper", ".pdf", ("--paper", "letter")),
    ("A PDF to print on A4 paper", ".pdf", ("--paper", "a4")),
    ("A workbook for any Excel", ".xls", ()),
)


def _ask_file(stem: str) -> tuple[Path, Sequence[str]]:
    _, ending, flags = _FORMS[choose([form[0] for form in _FORMS], "Which do you want?")]
    return free_name(stem, ending), flags


def _offer_to_open(path: Path) -> None:
    if questions.confirm("Open it now?", default=True):
        open_file(path)


def make_blanks(usual_players: Sequence[str]) -> None:
    names, columns = ask_names(usual_players), ask_columns()
    out, flags = _ask_file("Blank sheets")
    card = ["--with-rules"] * (out.suffix == ".pdf")
    run_command("blank", ["--rule", f"columns={columns}", *flags, *card, "--", str(out), *names])
    _offer_to_open(out)


def export_game(game: Path) -> None:
    out, flags = _ask_file(game.stem)
    run_command("export", ["--game", str(game.absolute()), *flags, "--", str(out)])
    _offer_to_open(out)


def open_guide() -> None:
    from companion.table.guide import write_guide

    write_guide(out := made_home() / ".guide.html")
    open_file(out)


def make_record_book() -> None:
    out, flags = _ask_file("Record book")
    run_command("stats", ["--out", str(out), *flags])
    _offer_to_open(out)
