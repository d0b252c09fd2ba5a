"""The one list of jobs. It gives the prompt its words, the menu its lines and the page its buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.record.history.summaries import Summary
from companion.table.jobs import (
    backing_up,
    correcting,
    discarding,
    games,
    house_rules,
    people,
    printing,
    recalling,
    record_book,
    remarking,
    showing,
    starting,
    turns,
)
from companion.table.jobs.job import Job, Typed, WrongWordsError
from companion.table.replies import FilesWanted, Reply
from companion.table.table import Table

_NONE, _ONE_AT_MOST, _ANY, _SOME = range(1), range(2), range(1000), range(1, 1000)


def _alone(name: str, job: Callable[[Table], Reply]) -> Typed:
    """Say that a job's word stands alone on its line."""
    return Typed(lambda table, _words: job(table), _NONE, name)


def _number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 9 and int(word)):
        raise WrongWordsError
    return int(word)


def _is_under_way(game: Summary) -> bool:
    return not game.is_over


def _has_sheets(game: Summary) -> bool:
    return game.has_sheets


def _has_turns(game: Summary) -> bool:
    return game.typed_turns > 0


def _any_game(_game: Summary) -> bool:
    return True


# The coach and the reader are slow to load, so each is imported when it is first wanted.


def _hint(table: Table, words: Sequence[str]) -> Reply:
    from companion.table.jobs.coaching import hint

    return hint(table, words)


def _review(table: Table) -> Reply:
    from companion.table.jobs.coaching import review

    return review(table)


def _add_totals(table: Table) -> Reply:
    from companion.table.jobs.totals import ask_for_totals

    return ask_for_totals(table)


def _catch_up(table: Table) -> Reply:
    return FilesWanted("Catch the game up", "the photos or sheets", table.path, may_be_typed=True)


def _add_games(_table: Table) -> Reply:
    return FilesWanted("Check or add a game", "the photos, the sheets or a folder", may_be_typed=True)


def _export(table: Table, words: Sequence[str]) -> Reply:
    return printing.game_sheets(table, printing.Form(words[0])) if words else printing.ask_for_sheets(table)


def _blank(table: Table, words: Sequence[str]) -> Reply:
    return printing.blank_sheets(printing.Form(words[0]), words[1:]) if words else printing.ask_for_blanks(table)


#: What can be done to one game. Those with a label are listed under it.
GAME_JOBS = (
    Job("play", "Play this game", starting.play, for_games=_is_under_way, acts_at_once=True),
    Job("undo", typed=Typed(lambda table, words: correcting.undo(table, *map(_number, words)), _ONE_AT_MOST, "undo 2")),
    Job("redo", typed=Typed(lambda table, words: correcting.redo(table, *map(_number, words)), _ONE_AT_MOST, "redo")),
    Job("move", typed=Typed(correcting.move, _SOME, "move 3k")),
    Job("caught", typed=Typed(correcting.caught, _SOME, "caught y")),
    Job("borrowed", typed=_alone("borrowed", correcting.borrowed)),
    Job("cancel", typed=_alone("cancel", turns.cancel)),
    Job("hint", typed=Typed(_hint, _ANY, "hint 66421")),
    Job("show", typed=_alone("show", showing.show)),
    Job("more", typed=_alone("more", recalling.more)),
    Job("recap", typed=_alone("recap", recalling.recap)),
    Job("help", typed=Typed(lambda table, _words: recalling.what_to_type(table), _ANY, "help")),
    Job("log", "The log of its turns", recalling.log, _alone("log", recalling.log), _has_sheets),
    Job("review", "The coach's review", _review, _alone("review", _review), _has_turns),
    Job(
        "export", "Print or download it", printing.ask_for_sheets, Typed(_export, _ONE_AT_MOST, "export game.pdf", True)
    ),
    Job(
        "fix",
        "Put a cell right",
        correcting.ask_for_cell,
        Typed(correcting.fix, _SOME, "fix Ann chance col 3 =22"),
        _has_sheets,
    ),
    Job(
        "insert",
        "Add a forgotten turn",
        correcting.ask_for_forgotten_turn,
        Typed(
            lambda table, words: correcting.insert(table, _number(words[0]), words[1:]),
            range(2, 1000),
            "insert 1 Ben 12345 ls",
        ),
        _has_turns,
    ),
    Job(
        "seat",
        "Seats: join, leave or swap",
        people.ask_for_seats,
        Typed(people.seat, _SOME, "seat Ben Ann Cy"),
        _is_under_way,
    ),
    Job(
        "rename",
        "Mend a name",
        people.ask_for_name,
        Typed(lambda table, words: people.rename(table, *words), range(2, 3), "rename Anne Ann"),
    ),
    Job(
        "rules",
        "This game's rules",
        house_rules.rules_of_game,
        Typed(house_rules.rules_typed, _ANY, "rules"),
        _has_sheets,
    ),
    Job(
        "catch-up",
        "Catch it up from paper",
        _catch_up,
        Typed(lambda table, _words: _catch_up(table), _ANY, "catch-up ann.jpg", True),
        _is_under_way,
    ),
    Job(
        "note",
        "Add a remark",
        remarking.ask_for_remark,
        Typed(lambda table, words: remarking.note(table, *words), _ONE_AT_MOST, "note 13 Yahtzees!"),
    ),
    Job("rub-out", "Rub out a remark", remarking.choose_remark, for_games=lambda game: bool(game.remarks)),
    Job("rematch", "A rematch", starting.rematch, acts_at_once=True),
    Job("discard", "Discard it", discarding.discard, _alone("discard", discarding.discard)),
)

#: What can be done with no game in hand, in the menu's order.
MAIN_JOBS = (
    Job("new", "A new game", starting.ask_for_new_game),
    Job("again", "A rematch", starting.play_again, for_games=_any_game, acts_at_once=True),
    Job("blank", "Print blank sheets", printing.ask_for_blanks, Typed(_blank, _ANY, "blank sheets.pdf", True)),
    Job(
        "paper",
        "Catch a game up after playing on in pencil",
        partial(games.for_some_game, job=_catch_up, suits=_is_under_way),
        for_games=_is_under_way,
    ),
    Job(
        "check",
        "Check or add a game, from photos, Excel or paper",
        _add_games,
        Typed(lambda table, _words: _add_games(table), _ANY, "check ann.jpg", True),
    ),
    Job("result", "Add an old game's totals", _add_totals),
    Job(
        "games",
        "All games: look at, print, review or discard one",
        partial(games.choose_game, jobs=GAME_JOBS),
        _alone("games", games.list_games),
    ),
    Job("stats", "Record book", record_book.record_book, _alone("stats", record_book.record_book)),
    Job("house-rules", "House rules", house_rules.house_rules),
    Job(
        "backup",
        "Back up",
        backing_up.backups,
        Typed(lambda table, _words: backing_up.backups(table), _ONE_AT_MOST, "backup backup.zip", True),
    ),
)

#: Reached from the list of all games.
_DISCARDED = Job("discarded", "Discarded games", discarding.discarded_games)

JOBS = {job.name: job for job in (*GAME_JOBS, *MAIN_JOBS, _DISCARDED)}
