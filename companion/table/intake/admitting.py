"""A game that comes from outside meets those that are here. No turn is lost, and no game counts twice."""

from companion.record import folder
from companion.record.history.summaries import Summary
from companion.record.reader import Record, read_record
from companion.record.remarks import with_remarks_of
from companion.record.writer import redated, rule_change_lines, with_lines
from companion.rules.errors import CompanionError, Problem, Remedy
from companion.rules.house_words import rule_in_words
from companion.table.intake.arrivals import Action, Arrival
from companion.table.intake.context import Context
from companion.table.intake.copies import Finding, find_by_sheets, find_copy, mark_as_copy, starts_with
from companion.table.intake.library import Library
from companion.table.intake.near_copies import find_earlier_figures, settle_near_copy
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Choice, Key, Option, Risk
from companion.table.intake.record_text import summary_of


def is_here(arrival: Arrival, library: Library) -> bool:
    """Whether a game that is here has these sheets, or had them at some moment."""
    return find_by_sheets(arrival, library, with_slips=False).verdict in ("here", "behind")


def admit(arrival: Arrival, context: Context, notes: Notes, is_one_of_many: bool) -> Action:
    """Take a game in, unless it is here already. If it is given a name, that file is made in any case.

    One that was discarded comes back only if it is handed over by itself.
    """
    library = context.library
    if name := context.goal.save_as:
        return _add_as(name, arrival, library)
    if arrival.is_record and (twin := library.with_text(arrival.text)):
        return Action.of_change("here", twin.path, arrival.text)
    found = find_copy(arrival, library)
    if found.verdict == "new":
        found = find_earlier_figures(arrival, library, notes) or found
    if is_one_of_many and found.verdict not in ("here", "behind") and (discarded := _find_discarded(arrival, library)):
        return Action("discarded", arrival.summary, arrival.text, discarded)
    if found.verdict == "new":
        found = settle_near_copy(arrival, library, notes) or found
    return _act_on(found, arrival, library, notes)


def _add_as(name: str, arrival: Arrival, library: Library) -> Action:
    like = find_copy(arrival, library).like
    text = mark_as_copy(arrival.text) if like else arrival.text
    return Action("copy" if like else "new", summary_of(text, folder.path_of(name, new=True)), text, like)


def _find_discarded(arrival: Arrival, library: Library) -> Summary | None:
    """Find a discarded game that has all that the arrival has."""
    found = find_copy(arrival, library.discarded)
    return found.like if found.verdict in ("here", "behind") else None


def _act_on(found: Finding, arrival: Arrival, library: Library, notes: Notes) -> Action:
    if found.like and arrival.is_record and found.verdict in ("here", "behind", "ahead", "fuller"):
        found = _with_rules_chosen(found, library.record_of(found.like), arrival.record, notes)
    if found.like is None or found.verdict in ("parted", "copy"):
        text = mark_as_copy(arrival.text) if found.like else arrival.text
        return Action(found.verdict, summary_of(text, library.free_path(arrival.stem)), text, found.like)
    ours = library.record_of(found.like)
    verdict, _, text = _with_remarks(_with_new_day(found, found.like, ours, arrival), ours, arrival)
    return Action.of_change(verdict, found.like.path, ours.text, text)


def _with_new_day(found: Finding, like: Summary, ours: Record, arrival: Arrival) -> Finding:
    """Date a game anew if it was dated by its import, and a person gives another day or it has none."""
    is_dated_by_import = not like.typed_turns and ours.last_day in ours.days[:1]
    is_better = arrival.is_day_told or not like.last_played
    if found.text or not (is_dated_by_import and is_better) or arrival.day.covers(like.last_played):
        return found
    return Finding("redated", like, redated(ours.text, arrival.day))


def _with_remarks(found: Finding, ours: Record, arrival: Arrival) -> Finding:
    text = found.text or ours.text
    pooled = with_remarks_of(with_remarks_of(text, ours.text), arrival.text)
    return found if pooled == text else _with_text(found, pooled)


def _with_text(found: Finding, text: str) -> Finding:
    return Finding("fuller" if found.verdict in ("here", "behind") else found.verdict, found.like, text)


def _with_rules_chosen(found: Finding, ours: Record, theirs: Record, notes: Notes) -> Finding:
    """Ask whose rules hold, if a copy has others."""
    here, there = ours.game.rules, theirs.game.rules
    if here == there or bool(notes.ask(_about_rules(ours, theirs, bool(found.text)))) == bool(found.text):
        return found
    if found.text:
        text = with_lines(found.text, rule_change_lines(there, here))
    else:
        text = with_lines(ours.text, rule_change_lines(here, there))
    try:
        read_record(text, "the game")
    except CompanionError:  # its turns are not legal under those rules
        return Finding("parted", found.like)
    return _with_text(found, text)


def _about_rules(ours: Record, theirs: Record, is_replaced: bool) -> Choice:
    """The usual answer is the side that changed them last."""
    here, there = ours.game.rules, theirs.game.rules
    keys = dict(here.changes_to(there))
    of_copy, of_ours = (" ".join(rule_in_words(rules, key) for key in keys) for rules in (there, here))
    message = f"The copy has other house rules. In the copy: {of_copy} Here: {of_ours}"
    are_newer = theirs.rule_changes != ours.rule_changes and starts_with(theirs.rule_changes, ours.rule_changes)
    remedy = Remedy("To keep the rules that are here, add {}; or the same with copy.", "rules-from", ("here",))
    return Choice(
        key=Key("rules"),
        risk=Risk.SCORE if is_replaced or are_newer else Risk.SLIGHT,
        problem=Problem("notice", "other-rules", message, remedy=remedy),
        words="Which rules hold, those here or the copy's?",
        usual=are_newer,
        assumption="The copy's are taken." if are_newer else "Those here are kept.",
        suggestion="c" if are_newer else "h",
        options=[Option(("h", "here"), "Those here", False), Option(("c", "copy"), "The copy's", True)],
    )
