"""What the front ends need to know of a job."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.record.history.summaries import Summary
from companion.table.replies import Reply
from companion.table.table import Table


class WrongWordsError(Exception):
    """The words after a job's name are not those that it takes. The line is refused with the job's example."""


class Typed(NamedTuple):
    """How a job is done by a line at the prompt, or in the page's Turn box."""

    #: Takes the table and the words after the job's name.
    run: Callable[[Table, Sequence[str]], Reply]
    #: How many such words there may be, and a whole line that shows them.
    words: range
    example: str
    #: Whether they name files. The prompt then leaves the line to the command of that name.
    names_files: bool = False


class Job(NamedTuple):
    #: Its word at the prompt, and its place on the page.
    name: str
    #: Its line in the menu, and its button.
    label: str = ""
    #: Starts it with nothing told, by asking for what it needs.
    begin: Callable[[Table], Reply] | None = None
    typed: Typed | None = None
    #: Which games it is for. A job of the main menu that has this is offered only when there is such a game.
    for_games: Callable[[Summary], bool] | None = None
    #: Whether `begin` itself changes something, so that no mere link may lead to it.
    acts_at_once: bool = False

    def suits(self, game: Summary) -> bool:
        return self.for_games is None or self.for_games(game)
