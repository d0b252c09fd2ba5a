"""Carrying a plan out. Each game is saved whole, so a run that is cut short can be run again."""

from contextlib import nullcontext, suppress
from pathlib import Path

from companion.files.reading import split_lines
from companion.files.writing import SaveError, save
from companion.record import folder
from companion.record.history.summaries import SECOND_COPY
from companion.record.reader import Record
from companion.record.store import GameFile, locked
from companion.rules.errors import CompanionError
from companion.rules.words import count
from companion.sheets.read.results_table import Results
from companion.table.intake.library import Action
from companion.table.intake.plan import Plan, plan
from companion.table.session import OutOfDateError


def apply(shown: Plan) -> tuple[Plan, list[Path]]:
    """Save what a plan says. Returns the plan as it was carried out, and where any replaced files are kept.

    Refuses while a question is open, so no doubt is saved and no disputed cell is overwritten unasked.
    """
    check_ready(shown)
    options = shown.options
    # Another window may have saved the same games since. Under the lock, they are found to be here already.
    with nullcontext() if options.game or options.save_as else locked(folder.made_home() / "intake"):
        now = shown if options.game else plan(shown.documents, options, shown.answers)
        seen = {action.game.path: action.old for action in reversed(shown.actions)}
        for action in {action.game.path: action for action in reversed(now.actions)}.values():
            if action.writes and action.old and (old := seen.get(action.game.path)) and old.text != action.old.text:
                raise OutOfDateError(action.old.game)
        check_ready(now)
        writes, kept = [action for action in now.actions if action.writes], []
        for done, action in enumerate(writes):
            try:
                kept += _write(action)
            except SaveError as error:
                if not done:
                    raise
                saved = (
                    f"{count(done, 'game')} of {len(writes)} had been saved, and the same import brings in the rest."
                )
                raise SaveError(f"{error.cause or error.message} {saved}") from None
        _choose_current(now)
    return now, kept


def check_ready(made: Plan) -> None:
    """Raise the reason why a plan can't be carried out, if there is one."""
    if refusal := made.refusal or next((question.refusal for question in made.questions), None):
        raise refusal


def _write(action: Action) -> list[Path]:
    """Save one game. If its old text has any line that the new one lacks, that is first kept aside."""
    path, old, new = action.game.path, action.old, action.record
    if old is None:
        folder.add_game(new.text, path.stem, str(path.absolute()))
        return []
    was, now = (
        [line.strip() for line in split_lines(each.text) if line.strip() not in ("", SECOND_COPY)]
        for each in (old, new)
    )
    kept = [] if now[: len(was)] == was or action.verdict == "redated" else [folder.place_among_discarded(path)]

    def rewrite(record: Record) -> str:
        if record.text != old.text:
            raise OutOfDateError(record.game)
        if action.verdict == "caught up":
            folder.remember(path)  # first, or a failure here would send the next turn to another game
        for place in kept:
            save(place, old.text.encode("utf-8"))
        return new.text

    folder.hold_current()
    GameFile(path).change(rewrite)
    return kept


def _choose_current(done: Plan) -> None:
    """Make one game that was handed over the one played last. Old games never take the turns of one under way."""
    order = {document: place for place, document in enumerate(done.documents)}  # a backup ends with its current game
    entries = [(entry.action, order[entry.documents[0]]) for entry in done.entries if entry.action]
    latest = max(entries, key=lambda pair: (not pair[0].game.is_over, pair[0].game.last_played, pair[1]))[0]
    is_result = done.entries[0].cell or isinstance(done.documents[0].content, Results)
    if len(done.entries) == 1 and not done.is_bulk and not is_result:
        if latest.old:
            folder.remember(latest.game.path)
        else:
            folder.make_current(GameFile(latest.game.path))
        return
    with suppress(CompanionError):
        if (current := folder.current_game()) is None or GameFile(current).record.game.is_over:
            folder.remember(latest.game.path)
