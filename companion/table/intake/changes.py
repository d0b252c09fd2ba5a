"""Changing a game's players and date at its verdict."""

from collections.abc import Mapping, Sequence

from companion.files.days import Day
from companion.rules.errors import Problem
from companion.rules.names import checked_names
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Answers, Date, Key, Name, Question, Risk

_NO_PROBLEM = Problem("notice", "change", "")


def _about_day(day: Day) -> Date:
    return Date(
        key=Key("new day"),
        risk=Risk.NOTHING,
        problem=_NO_PROBLEM,
        words="When was it played?",
        usual=day,
        suggestion=day or "unknown",
    )


def is_day_changed(notes: Notes) -> bool:
    return notes.typed(Key("new day")) is not None


def day_as_changed(day: Day, notes: Notes) -> Day:
    return Day(notes.ask(_about_day(day), is_needed=False))


def questions_for(words: Mapping[Key, str], names: Sequence[str], day: Day, notes: Notes) -> list[Question]:
    """Give a question for each player, by its key and its words, and one for the date."""
    about_names = (
        Name(key=key, risk=Risk.NOTHING, problem=_NO_PROBLEM, words=asked, usual=name, suggestion=name)
        for (key, asked), name in zip(words.items(), names, strict=False)
    )
    return [*about_names, notes.place(_about_day(day))]


def answers_for(questions: Sequence[Question], typed: Sequence[str]) -> Answers:
    """Give the answers that change something. Refuse any that make no sense, or that give two players one name."""
    values = [question.read(words) for question, words in zip(questions, typed, strict=True)]
    checked_names([value for question, value in zip(questions, values, strict=True) if isinstance(question, Name)])
    answered = zip(questions, typed, values, strict=True)
    return {question.key: words for question, words, value in answered if value != question.usual}
