"""The one loop that asks a plan's questions, and then shows the plan and has it saved."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from companion.cli import questions
from companion.cli.next_steps import next_step
from companion.cli.opening import open_file
from companion.cli.output import console, describe, say, warn, with_progress
from companion.cli.present import present
from companion.cli.views import intake as view
from companion.cli.window import Window
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.words import count
from companion.table.intake import wording
from companion.table.intake.desk import Desk
from companion.table.intake.documents import Document
from companion.table.intake.pictures import write_proof
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Answers, Key, Options, Question, Risk
from companion.table.intake.saving import check_ready
from companion.table.wording.turns import briefly

#: The questions that come in numbers, and that one answer may settle.
_FOR_ALL = ("dispute", "day", "together")


_OWN_RULES = (
    "catch-up goes by the game's own rules, and takes no --rule. "
    "Choose the sheets' game with --game, or first change this one with: rules set KEY VALUE"
)


def take_in(desk: Desk, yes: bool = False, window: Window | None = None, proof: Path | None = None) -> bool:
    """Ask what is open, and then import or catch up. False if the players say no."""
    made = settled(desk, proof)
    try:
        is_saved = desk.has_only_settings or _save(desk, made, yes, window)
    except CompanionError as error:
        remedies = (error.remedy, *(problem.remedy for entry in made.entries for problem in entry.problems))
        if made.options.game and any(remedy and remedy.option == "rule" for remedy in remedies):
            error.add_note(_OWN_RULES)
        raise
    if is_saved and (reply := desk.bring_back_settings()):
        present(Window(), reply, yes)
    return is_saved


def check(
    documents: Sequence[Document],
    options: Options,
    answers: Answers | None = None,
    proof: Path | None = None,
    json: bool = False,
) -> int:
    """Judge the documents, and give the exit status. If somebody is there, it ends with the offer to save."""
    made = settled(Desk(documents, options, answers), proof)
    status = view.say_checked(made, json)
    if not options.assume:
        with suppress(EOFError, KeyboardInterrupt):
            _offer_to_save(made)
    return status


def dry_run(desk: Desk, proof: Path | None) -> None:
    made = settled(desk, proof)
    view.say_list(made)
    say(*(f"To be asked: {describe(question.problem)}" for question in made.questions))
    if made.refusal:
        raise made.refusal
    say(f"Found {wording.tally(made.actions)}. Nothing was changed.")


def settled(desk: Desk, proof: Path | None = None) -> Plan:
    """Make a plan, and ask its questions if there is somebody to ask."""
    in_force = desk.options.rules_in_force()
    for document in with_progress([each for each in desk.documents if not each.is_set_aside], "Reading files"):
        document.read(in_force, desk.options.encoding)
    if kept := desk.resume():
        afresh = next_step(shell="To start again, add --fresh.", menu="To change the last, type back.")
        warn(f"Going on with {count(kept, 'answer')} from before. {afresh}")
    made = desk.plan()
    while made.questions and not desk.options.assume:
        question = made.questions[0]
        answers = _answer(question, sum(other.key.kind == question.key.kind for other in made.questions))
        if answers and question.key.kind == "proof" and question.read(answers[question.key]):
            answers = {**answers, **_after_proof(made, proof)}
        made = desk.tell(answers) if answers else desk.go_back()
    if proof and (pictures := [each for entry in made.entries for each in entry.pictures]):
        write_proof(pictures, proof)
        warn(f"Wrote the proof to {proof}.")
    elif proof:
        warn("--proof is for photos and scans, so none was written.")
    return made


def _answer(question: Question, alike: int) -> Answers:
    """Ask until the answer makes sense. Gives nothing if the players want the question before."""
    view.say_question(question, alike, console())
    rest = f" Add ! for all {alike}." if alike > 2 and question.key.kind in _FOR_ALL else ""
    while True:
        typed = questions.ask(question.words + rest, question.suggestion)
        key = Key(question.key.kind) if rest and typed.endswith("!") else question.key
        typed = typed.rstrip("!") if rest else typed
        if typed.lower() in ("back", "undo"):
            return {}
        if typed.lower() == "quit":
            raise KeyboardInterrupt
        try:
            if typed or question.suggestion:
                question.read(typed)
                return {key: typed}
            warn("Type an answer, or back, or quit.")
        except CompanionError as error:
            questions.refuse(error)


def _after_proof(made: Plan, out: Path | None) -> Answers:
    """Open the proof, and take what the players put right after looking at it."""
    entries = [entry for entry in made.entries if entry.pictures]
    out = out or Path(mkdtemp(), "proof.pdf")
    write_proof([each for entry in entries for each in entry.pictures], out)
    say(f"The proof is {out}")
    with suppress(UnreadableError):  # they have been told where it is
        open_file(out)
    if len(entries) > 1:
        say("To put a cell right, import that game's pictures by themselves first.")
        return {}
    answers: dict[Key, str] = {}
    words = f"To put a cell right, name it, as in {entries[0].pictures[0].name} fives 1. Or press Enter to go on:"
    while typed := questions.ask(words):
        try:
            answers |= _answer(entries[0].question_about(typed), 1)
        except CompanionError as error:
            questions.refuse(error)
    return answers


def risk_allowed(yes: bool, window: Window | None = None) -> Risk:
    """Say how much may be assumed: nothing at a terminal, and more with --yes."""
    return Risk.SCORE if yes else Risk.NOTHING if (window or Window()).can_ask else Risk.SLIGHT


def _is_agreed(question: str, yes: bool, window: Window | None = None) -> bool:
    if yes or not (window or Window()).can_ask or questions.confirm(question):
        return True
    say("Nothing was changed.")
    return False


def _save(desk: Desk, made: Plan, yes: bool, window: Window | None = None, is_shown: bool = False) -> bool:
    """Show a plan, ask before many games or a catch-up, and carry it out. False if the players say no."""
    is_many = made.is_bulk or len(made.entries) != 1 or bool(made.entries[0].cell)
    if (is_many or not is_shown) and not (is_many and made.questions):
        (view.say_list if is_many else view.say_findings)(made)
    say(
        *(
            describe(each.problem)
            for each in made.questions
            if each.problem.message and (each.risk == Risk.SCORE or each.key.kind == "cell")
        )
    )
    check_ready(made)
    action = made.actions[0]
    if is_many and not any(each.writes for each in made.actions):
        say(f"Found {wording.tally(made.actions)}. Nothing was changed.")
        desk.forget_answers()
        return True
    if is_many and not _is_agreed(f"Found {wording.tally(made.actions)}. Import?", yes):
        return False
    if not is_many and action.old and action.verdict == "caught up":
        view.say_new_cells(action.old.record.game, action.record)
        if not _is_agreed("Catch the game up?", yes, window):
            return False
    if window:
        window.refresh()
    done, kept = desk.save(made)
    if is_many:
        say(f"Done: {wording.tally(done.actions)}." + next_step(shell=" For the record book: companion stats", menu=""))
    elif window and action.writes:
        view.warn_of_assumptions(done.entries[0])
        present(window, window.table.changed(f"{briefly(action.record.outcomes[-1])}.", way_back="undo"))
    else:
        view.say_saved(done, is_shown)
    view.say_kept(kept)
    return True


def _offer_to_save(checked: Plan) -> None:
    """After a check at a terminal, offer to save the game or catch it up. What was answered is not asked again."""
    options = checked.options._replace(goal="catch-up" if checked.options.game else "import")
    made = Desk(checked.documents, options, checked.answers).plan()
    if made.refusal or not (made.questions or any(each.writes for each in made.actions)):
        return
    answers, words = checked.answers, "Save this game?" if len(made.entries) == 1 else "Save these games?"
    if options.game:
        words = "Catch the game up with these sheets?"
    elif len(made.entries) == 1 and (offer := next((q for q in made.questions if q.key.kind == "catch up"), None)):
        answers, words = {**answers, offer.key: "y"}, f"{offer.problem.message} Catch it up?"
    if questions.confirm(words):
        desk = Desk(checked.documents, options, answers)
        _save(desk, settled(desk), yes=len(made.entries) > 1, is_shown=True)
