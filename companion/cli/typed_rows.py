"""Asking for pencilled sheets row by row, or reading them from a pipe."""

from collections.abc import Callable, Iterator, Sequence

from companion.cli import intake, questions
from companion.cli.next_steps import next_step
from companion.cli.output import say, text, warn
from companion.cli.views.intake import say_problems
from companion.cli.views.sheet import sheet_lines
from companion.cli.window import Window
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.game import Game
from companion.rules.words import count, spelt
from companion.table.intake.desk import Desk
from companion.table.intake.options import Options
from companion.table.intake.questions import Answers
from companion.table.intake.typed_rows import NewCellsEntry, PaperEntry, RowEntry, Wanted

_AGAIN = "To type a row again: back, or its name first (5s ..., or Ann: 5s ...)."
_NEW_CELLS = (
    "Type only what is new in each row. Enter alone means nothing new; done ends it.",
    "  9 12    scores go into the open cells from the left; . passes one over",
    "  25x3    the same score three times",
    "  11=20   20 in column 11, whether that is open or holds a zero",
    _AGAIN,
)


def enter_sheets(
    names: Sequence[str], options: Options, answers: Answers | None = None, yes: bool = False, fresh: bool = False
) -> None:
    """Have a game's sheets typed in, and take it in."""
    entry = PaperEntry(Game.new(names, options.rules_in_force().given()))
    if fresh:
        entry.discard_draft()
    _take_sheets(entry, yes, options.encoding)
    if intake.take_in(Desk([entry.document()], options, answers), yes):
        entry.discard_draft()


def type_new_cells(window: Window, options: Options, answers: Answers | None = None, yes: bool = False) -> None:
    """Have what is new on paper typed in, and catch the game up."""
    entry = NewCellsEntry(window.table.game, window.table.path)
    _take_new_cells(entry, None if questions.has_terminal() else questions.piped_lines(options.encoding))
    if intake.take_in(Desk([entry.document()], options, answers), yes, window):
        entry.discard_draft()


def forget_new_cells(window: Window) -> None:
    NewCellsEntry(window.table.game, window.table.path).discard_draft()


def _take_sheets(entry: PaperEntry, yes: bool, encoding: str | None) -> None:
    """Take every row and the totals. While a total disagrees, rows can be typed again."""
    piped = None if questions.has_terminal() else questions.piped_lines(encoding)
    if piped is None:
        cells = spelt(entry.game.rules.columns, "cell")
        say(f"Type each row's {cells}, with . for an open one and 25x3 for a run.", _AGAIN)
    piped = _restored(entry, piped)
    _take_wanted(entry, piped, _ask_whole_row)
    while not entry.wanted() and entry.disagreeing() and (piped or not yes):
        if not (line := next(piped, "") if piped else _ask_about_totals(entry)):
            return
        _take_one_more(entry, line, piped)
        _take_wanted(entry, piped, _ask_whole_row)


def _take_new_cells(entry: NewCellsEntry, piped: Iterator[str] | None) -> None:
    """Take what is new in each row that play can have changed."""
    if piped is None:
        say(*map(text, _NEW_CELLS))
    piped = _restored(entry, piped)

    def ask(wanted: Wanted) -> str:
        return questions.ask_below(
            _standing(entry, wanted), f"{wanted.name}, new in {wanted.row and wanted.row.label}:"
        )

    while True:
        _take_wanted(entry, piped, ask, None if piped else _echo(entry))
        if piped or not (line := _leaving_keeps_place("Enter goes on. Or type a row again, with its name first:")):
            return
        _take_one_more(entry, line, None)


def _standing(entry: RowEntry, wanted: Wanted) -> list[str]:
    """Draw a row as it stands, under the column numbers."""
    shape = entry.game.shape
    row, width = wanted.row or shape.rows[0], max(len(each.label) for each in shape.rows)
    cells = ("\u00b7" if cell is None else cell for cell in entry.sheets()[entry.game.seat_of(wanted.name)].row(row))
    lines = (wanted.name[:width], shape.columns), (row.label, cells)
    return [f"{label:<{width}}" + "".join(f"{each:>4}" for each in values) for label, values in lines]


def _echo(entry: RowEntry) -> Callable[[Wanted], None]:
    """Leave each answered row on the screen, so that the sheet builds up beside the paper one."""
    headed = set()

    def echo(wanted: Wanted) -> None:
        heading, row = _standing(entry, wanted)
        say(*([] if wanted.name in headed else [text(heading, "bold")]), text(row))
        headed.add(wanted.name)

    return echo


def _take_wanted(
    entry: RowEntry,
    piped: Iterator[str] | None,
    ask: Callable[[Wanted], str],
    taken: Callable[[Wanted], None] | None = None,
) -> None:
    """Go on until every row is in. Raises an error that says where it stopped, if the input ends before that."""
    # After a refusal in a pipe, later lines may have slipped by a row, so they stay out of the draft.
    refusal: CompanionError | None = None
    totals_refused = False
    while wanted := entry.wanted():
        try:
            line = next(piped) if piped else ask(wanted)
        except (StopIteration, EOFError, KeyboardInterrupt) as leaving:
            if wanted.row or totals_refused or isinstance(leaving, KeyboardInterrupt):
                raise _stopped(f"{wanted.name}'s {wanted.row.label}" if wanted.row else "the totals", refusal) from None
            return
        try:
            entry.take(line, into_draft=not refusal)
        except CompanionError as error:
            questions.refuse(error)
            if piped and isinstance(entry, NewCellsEntry):  # its lines fit any row, so a slip would go unseen
                raise _stopped(f"{wanted.name}'s {wanted.row and wanted.row.label}", error) from None
            refusal = error if piped else None
            totals_refused = bool(piped) and not wanted.row
        else:
            if taken:
                taken(wanted)


def _take_one_more(entry: RowEntry, line: str, piped: Iterator[str] | None) -> None:
    try:
        entry.take(line)
    except CompanionError as error:
        questions.refuse(error)
        if piped:
            raise _stopped("saving", error) from None


def _ask_about_totals(entry: PaperEntry) -> str:
    sheets = entry.sheets()
    for seat in entry.disagreeing():
        say(*sheet_lines(entry.game, entry.game.players[seat]._replace(sheet=sheets[seat])))
    say_problems([problem for problems in entry.disagreeing().values() for problem in problems])
    say(f"Either the paper's sum is wrong, or a row was mistyped. {_AGAIN}")
    return _leaving_keeps_place("Type a row again, or press Enter if the rows are right:")


def _leaving_keeps_place(question: str) -> str:
    try:
        return questions.ask(question)
    except (EOFError, KeyboardInterrupt):
        raise _stopped("saving", None) from None


def _restored(entry: RowEntry, piped: Iterator[str] | None) -> Iterator[str] | None:
    """Go on from the draft, unless the pipe starts from the top. Returns the piped lines, still unread."""
    if not entry.restore():
        return piped
    lines = list(piped or ())
    if entry.outdated:
        warn("The game has changed in these rows since you typed them, so they are asked for again. You had:")
        warn(*(f"  {line}" for line in entry.outdated))
    if entry.is_all_again(lines):
        entry.forget_rows()
    elif entry.rows_typed:
        afresh = next_step(shell=" To start over, add --fresh.", menu="")
        warn(f"Going on with the {count(entry.rows_typed, 'row')} typed earlier.{afresh}")
    return piped and iter(lines)


def _ask_whole_row(wanted: Wanted) -> str:
    if wanted.row:
        return questions.ask(f"{wanted.name}, {wanted.row.label + ':':<15}")
    return questions.ask(f"{wanted.name}'s pencilled column totals or grand total (Enter skips):")


def _stopped(where: str, refusal: CompanionError | None) -> UnreadableError:
    again = next_step(shell="run the same command", menu="choose the same again")
    stopped = UnreadableError(f"Stopped before {where}. Your place is kept: {again} to go on.")
    stopped.status = refusal.status if refusal else stopped.status
    return stopped
