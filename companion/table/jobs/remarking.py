"""Keeping a remark with the game in hand, and rubbing one out."""

from functools import partial

from companion.files.limits import REMARK_LENGTH
from companion.files.names import for_people
from companion.record.remarks import read_remarks, remark_lines, rubbing_out_line, tidy_text
from companion.record.writer import with_lines
from companion.rules.errors import IllegalError, UnreadableError, quote
from companion.table.blocks import texts
from companion.table.replies import Ask, Done, Field, Link, Reply, Report
from companion.table.table import Table


def note(table: Table, typed: str = "") -> Reply:
    """Keep a remark; or ask for it, if there is none."""
    if not typed:
        return ask_for_remark(table)
    text = _checked(typed)
    table.session.change(lambda record: with_lines(record.text, remark_lines([text])))
    return Done(f"Kept with the game: {text}", links=[Link("Rub it out", partial(rub_out, table, text))])


def ask_for_remark(table: Table) -> Ask:
    earlier = texts(*(f"Remark: {text}" for text in _remarks(table)))
    field = Field("What do you want to remember?", _checked)
    return Ask("Add a remark", [field], partial(note, table), earlier, button="Keep it")


def choose_remark(table: Table) -> Report:
    links = [Link(text, partial(rub_out, table, text)) for text in _remarks(table)]
    return Report("Rub out which remark?", [] if links else texts("This game has no remarks."), links=links)


def rub_out(table: Table, typed: str = "") -> Done:
    """Rub out the remark with this text, or else the last one."""
    remarks = _remarks(table)
    if not remarks:
        raise IllegalError("This game has no remarks.")
    text = _checked(typed) if typed else remarks[-1]
    if text not in remarks:
        raise IllegalError(f"This game has no remark {quote(text)}. Its log shows those that it has.")
    table.session.change(lambda record: with_lines(record.text, [rubbing_out_line(text)]))
    return Done(f"Rubbed out: {text}")


def _remarks(table: Table) -> list[str]:
    return [remark.text for remark in read_remarks(table.record.text)]


def _checked(typed: str) -> str:
    is_raw_bytes = any("\udc80" <= char <= "\udcff" for char in typed)  # as a command's words may be
    text = tidy_text(for_people(typed) if is_raw_bytes else typed)
    if not 0 < len(text) <= REMARK_LENGTH:
        raise UnreadableError(f"Give the remark in words, of {REMARK_LENGTH:,} characters at most.")
    return text
