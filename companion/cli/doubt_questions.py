"""Asking whose each pictured sheet is, and about each doubtful cell, with its crop on the screen."""

from functools import partial

from companion.cli import questions
from companion.cli.output import console, say, text
from companion.cli.views.close_up import close_up
from companion.rules.errors import CompanionError
from companion.rules.words import count, listed
from companion.table import photos
from companion.table.doubt_entry import Question, questions_left, with_answer
from companion.table.sheet_check import Judged

_HOW = "Enter accepts. Or type the number, 0 for a dash, . for an open cell, or back."


def ask_about(judged: Judged, saving: bool) -> Judged:
    """Ask until nothing is left open, and give the verdict that follows."""
    earlier: list[Judged] = []
    while left := questions_left(judged, saving):
        _draw(left[0], sum(each.doubt is not None for each in left))
        while True:
            typed = _ask(left[0])
            if left[0].doubt and typed.lower() in ("back", "b", "undo"):
                judged = earlier.pop() if earlier else judged
                break
            try:
                answered = with_answer(judged, left[0], typed)
            except CompanionError as error:
                questions.refuse(error)
            else:
                earlier.append(judged)
                judged = answered
                break
    return judged


def _draw(question: Question, doubts_left: int) -> None:
    _, name, photo, doubt = question
    if doubt is None:
        box, heading = photo.geometry.name, photo.file + (f", page {photo.page}" if photo.page else "")
        box = box._replace(width=box.width * 0.6)
    else:
        box, heading = photo.box(doubt.place), f"{name}, {doubt.place.label} ({count(doubts_left, 'question')} left)"
    say("", text(heading, "bold"), *close_up(partial(photo.close_up, box), box.width / box.height, console()))
    if doubt:
        say(*filter(None, (doubt.why, _HOW)))


def _ask(question: Question) -> str:
    if (doubt := question.doubt) is None:
        return questions.ask("Whose sheet is this?", question.name)
    others = f" It may also be {listed(map(photos.in_words, doubt.others), 'or')}." if doubt.others else ""
    read = photos.in_words(doubt.read)
    return questions.ask(f"Read as {read}.{others} What does it say?", read)
