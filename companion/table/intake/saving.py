"""Carrying a plan out. Each game is saved whole, so a run that is cut short can be run again."""

from contextlib import nullcontext
from pathlib import Path

from companion.files.reading import split_lines
from companion.files.writing import SaveError, save
from companion.record import folder
from companion.record.history.summaries import SECOND_COPY
from companion.record.home import made_home
from companion.record.reader import Record
from companion.record.store import GameFile, locked
from companion.rules.words import count
from companion.table.backup.dated import back_up_if_due
from companion.table.intake.arrivals import Action
from companion.table.intake.plan import Plan, plan
from companion.table.session import OutOfDateError


def apply(shown: Plan) -> tuple[Plan, list[Path]]:
    """Save what a plan says. Returns the plan as it was carried out, and where any replaced files are kept.

    Refuses while a question is open, so no doubt is saved and no disputed cell is overwritten unasked.
    """
    check_ready(shown)
    goal = shown.options.goal
    if not shown.writes:
        _choose_current(shown, folder.current_game() is None)
        return shown, []
    # Another window may have saved the same games since. Under the lock, they are found to be here already.
    with nullcontext() if goal.game or goal.save_as else locked(made_home() / "intake"):
        now = shown if goal.game else plan(shown.documents, shown.options, shown.answers)
        _check_unchanged(shown, now)
        check_ready(now)
        was_empty = folder.current_game() is None
        writes = [action for action in now.actions if action.writes]
        kept = _write_all(writes)
        _choose_current(now, was_empty)
    if writes:
        back_up_if_due(is_an_occasion=any(action.game.is_over or not action.old for action in writes))
    return now, kept


def _check_unchanged(shown: Plan, now: Plan) -> None:
    """Refuse to replace a record that has changed since the plan was shown."""
    seen = {action.game.path: action.old for action in reversed(shown.actions)}
    for action in {action.game.path: action for action in reversed(now.actions)}.values():
        if action.writes and action.old and (old := seen.get(action.game.path)) and old.text != action.old.text:
            raise OutOfDateError(action.old.record.game)


def _write_all(writes: list[Action]) -> list[Path]:
    kept = []
    for done, action in enumerate(writes):
        try:
            kept += _write(action)
        except SaveError as error:
            if not done:
                raise
            saved = f"{count(done, 'game')} of {len(writes)} had been saved, and the same import brings in the rest."
            raise SaveError(f"{error.cause or error.message} {saved}") from None
    return kept


def check_ready(made: Plan) -> None:
    """Raise the reason why a plan can't be carried out, if there is one."""
    if refusal := made.refusal or next((question.refusal for question in made.questions), None):
        raise refusal


def _write(action: Action) -> list[Path]:
    """Save one game. If its old text has any line that the new one lacks, that is first kept aside."""
    path, old, new = action.game.path, action.old, action.text
    if old is None:
        folder.add_game(new, path.stem, str(path.absolute()))
        return []
    was, now = (
        [line.strip() for line in split_lines(text) if line.strip() not in ("", SECOND_COPY)]
        for text in (old.text, new)
    )
    kept = [] if now[: len(was)] == was or action.verdict == "redated" else [folder.place_among_discarded(path)]

    def rewrite(record: Record) -> str:
        if record.text != old.text:
            raise OutOfDateError(record.game)
        for place in kept:
            save(place, old.text.encode("utf-8"))
        return new

    folder.hold_current()
    GameFile(path).change(rewrite)
    folder.keep_listed(path)
    return kept


def _choose_current(done: Plan, was_empty: bool) -> None:
    """Put an unfinished game on the table if it was handed over to be played. Any other only fills an empty table."""
    if done.options.goal.game or not (latest := _latest_game(done)):
        return
    path, is_free = latest.game.path, was_empty or folder.is_table_free()
    if latest.game.is_over:
        if is_free:
            folder.put_on_table(path, as_stand_in=True)
    elif done.options.goal.is_to_play and not done.is_many:
        (folder.put_on_table if latest.old else folder.make_current)(path)
    elif is_free and not folder.was_discarded():
        folder.put_on_table(path)


def _latest_game(done: Plan) -> Action | None:
    order = {document: place for place, document in enumerate(done.documents)}  # a backup ends with its current game
    games = [
        (entry.action, order[entry.documents[0]])
        for entry in done.entries
        if entry.action and entry.action.verdict != "discarded"
    ]
    if not games:
        return None
    return max(games, key=lambda pair: (not pair[0].game.is_over, pair[0].game.last_played, pair[1]))[0]
