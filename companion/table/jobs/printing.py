"""Blank sheets, a game's sheets, and a copy of a whole game, as files."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.record import folder
from companion.record.history.games import read_history
from companion.record.home import SUFFIX
from companion.record.usual_rules import own_rules
from companion.rules.errors import Remedy, UnreadableError
from companion.rules.game import Game
from companion.sheets.page_code import mark_of
from companion.sheets.write.export import SUFFIXES, Options, render, suffix_of
from companion.sheets.write.styles import Paper
from companion.table.blocks import texts
from companion.table.finding import usual_players
from companion.table.jobs.fields import length_field, names_field
from companion.table.replies import Ask, Field, File, Reply, one_of
from companion.table.table import Table


class Form(NamedTuple):
    """What kind of file to make. Only its name's ending counts."""

    name: str
    paper: Paper = "letter"
    with_rules: bool = False
    copies: int = 1

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_whole_game(self) -> bool:
        return self.suffix == SUFFIX

    @property
    def options(self) -> Options:
        return Options(self.paper, self.with_rules, self.copies, own_rules=own_rules() if self.with_rules else ())


_PDFS = {"A PDF to print on Letter paper": Form("a.pdf"), "A PDF to print on A4 paper": Form("a.pdf", "a4")}
_WORKBOOKS = {"A workbook for any Excel": Form("a.xls"), "A workbook for newer Excel": Form("a.xlsx")}


def form_field() -> Field:
    return one_of("Which do you want?", _PDFS | _WORKBOOKS)


def ask_for_paper(then: Callable[[Paper], Reply], title: str = "Make a copy to print", *about: str) -> Ask:
    papers = {words: form.paper for words, form in _PDFS.items()}
    return Ask(title, [one_of("Which do you want?", papers)], then, texts(*about), button="Make it")


def blank_sheets(form: Form, names: Sequence[str] = (), settings: Sequence[tuple[str, str]] = ()) -> File:
    game = Game.new(names or ["Player 1", "Player 2"], folder.default_rules().updated(settings))
    only_seat = 0 if not names and form.suffix == ".csv" else None
    data, notices = render(game, Path(form.name), form.options._replace(seat=only_seat, named=bool(names)))
    return File(f"Blank sheets{form.suffix}", data, warnings=notices)


def ask_for_blanks(_table: Table) -> Ask:
    def make(names: Sequence[str], columns: int, form: Form) -> File:
        return blank_sheets(form._replace(with_rules=form.suffix == ".pdf"), names, [("columns", str(columns))])

    fields = [names_field(usual=usual_players(read_history())), length_field(), form_field()]
    return Ask("Blank sheets", fields, make, button="Make them")


def game_sheets(table: Table, form: Form, player: str | None = None) -> File:
    """Give the sheets of the game in hand; or its whole record, if the form's name ends as a record's does."""
    record, name = table.record, table.path.stem + form.suffix
    if form.is_whole_game:
        if player is not None:
            remedy = Remedy("Leave {} out, or export a sheet such as a .pdf.", "player")
            raise UnreadableError(f"A {SUFFIX} file holds the whole game.", remedy=remedy)
        return File(name, record.text.encode("utf-8"), warnings=form.options.pdf_only_notices)
    seat = None if player is None else record.game.seat_of(player)
    suffix_of(Path(form.name), (*SUFFIXES, SUFFIX))
    options = form.options._replace(day=record.last_day, seat=seat, game_mark=mark_of(record.start, record.days))
    data, notices = render(record.game, Path(form.name), options)
    return File(name, data, warnings=notices)


def ask_for_sheets(table: Table) -> Ask:
    forms = {"The whole game with its log, for another computer": Form(f"a{SUFFIX}")}
    if any(player.sheet.only_total is None for player in table.game.players):
        forms = _PDFS | _WORKBOOKS | forms
    return Ask("This game's sheets", [one_of("Which do you want?", forms)], partial(game_sheets, table), (), "Make it")
