"""The one loop that asks a plan's questions, and then shows the plan and has it saved."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.cli import proof, questions
from companion.cli.fields import choose
from companion.cli.next_steps import is_from_menu, next_step
from companion.cli.output import console, say, warn, with_progress
from companion.cli.present import present
from companion.cli.views import intake as view
from companion.cli.window import Window
from companion.rules.errors import CompanionError
from companion.rules.words import count
from companion.table.intake import showing
from companion.table.intake.desk import Desk
from companion.table.intake.documents import Document
from companion.table.intake.goals import CatchUp, Import
from companion.table.intake.looking_over import LookOver
from companion.table.intake.options import Options
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Answers, Key, Question, Risk
from companion.table.intake.saving import check_ready
from companion.table.jobs.rules_brought import offer_friends_rules, take_settings
from companion.table.replies import Reply, Seated
from companion.table.wording.turns import briefly

_OWN_RULES = (
    "catch-up goes by the game's own rules, and takes no --rule. "
    "Choose the sheets' game with --game, or first change this one with: rules set KEY VALUE"
)


@contextmanager
def _in_the_menus_words() -> Iterator[None]:
    try:
        yield
    except CompanionError as error:
        error.remedy = view.usable_remedy(error.remedy)
        raise


@_in_the_menus_words()
def take_in(desk: Desk, yes: bool = False, window: Window | None = None, out: Path | None = None) -> bool:
    """Ask what is open, and then import or catch up. False if the players say no."""
    made = _settle(desk, out)
    try:
        is_saved = made.has_only_settings or _save(desk, made, yes, window)
    except CompanionError as error:
        if made.options.goal.game and _needs_other_rules(error, made):
            error.add_note(next_step(shell=_OWN_RULES, menu="A catch-up goes by the game's own house rules."))
        raise
    if is_saved:
        _present_rules(take_settings(desk), yes)
    return is_saved


def _present_rules(reply: Reply | None, yes: bool = False) -> None:
    """Show what is to be said of the house rules that came. That may end in a game that is played by them."""
    if reply and isinstance(last := present(Window(), reply, yes), Seated):
        from companion.cli.play.start import sit

        sit(last)


def _needs_other_rules(error: CompanionError, made: Plan) -> bool:
    remedies = (error.remedy, *(problem.remedy for problem in showing.problems_of(made)))
    return any(remedy and remedy.option == "rule" for remedy in remedies)


@_in_the_menus_words()
def check(
    documents: Sequence[Document],
    options: Options,
    answers: Answers | None = None,
    out: Path | None = None,
    json: bool = False,
) -> int:
    """Judge the documents, and give the exit status. If somebody is there, it ends with the offer to save."""
    desk = Desk(documents, options, answers)
    if desk.holds_only_friends_rules and not json:
        _present_rules(offer_friends_rules(desk, only_to_compare=bool(options.assume)))
        return 0
    made = _settle(desk, out)
    status = view.say_checked(made, json)
    if not options.assume:
        with suppress(EOFError, KeyboardInterrupt):
            _offer_to_save(made)
    return status


def dry_run(desk: Desk, out: Path | None) -> None:
    made = _settle(desk, out)
    _present_rules(offer_friends_rules(desk, only_to_compare=True))
    view.say_list(made)
    view.say_left_out(made)
    say(*(f"To be asked: {view.describe(question.problem)}" for question in made.questions))
    if made.refusal:
        raise made.refusal
    say(f"Found {showing.tally(made)}. Nothing was changed.")


def risk_allowed(yes: bool, window: Window | None = None) -> Risk:
    """Say how much may be assumed: nothing at a terminal, and more with --yes."""
    return Risk.SCORE if yes else Risk.NOTHING if (window or Window()).can_ask else Risk.SLIGHT


def _settle(desk: Desk, out: Path | None = None) -> Plan:
    """Make a plan, and ask its questions if there is somebody to ask."""
    in_force = desk.options.rules_in_force()
    for document in with_progress([file for file in desk.documents if not file.is_set_aside], "Reading files"):
        document.read(in_force, desk.options.encoding)
    if kept := desk.resume():
        afresh = next_step(shell="To start again, add --fresh.", menu="To change the last, type back.")
        warn(f"Going on with {count(kept, 'answer')} from before. {afresh}")
    made = _ask_all(desk, desk.plan(), out)
    proof.write_if_wanted(made, out)
    return made


def _ask_all(desk: Desk, made: Plan, out: Path | None = None) -> Plan:
    while made.questions and not desk.options.assume:
        question = made.questions[0]
        alike = sum(other.key.kind == question.key.kind for other in made.questions)
        if isinstance(question, LookOver):
            answers = proof.look_over(question, out, _answer)
        else:
            answers = _answer(question, alike, made.is_many)
        made = desk.tell(answers) if answers else desk.go_back()
    return made


def _answer(question: Question, alike: int = 1, is_one_of_many: bool = False) -> Answers:
    """Ask until the answer makes sense. Gives nothing if the players want the question before."""
    view.say_question(question, alike, console(), is_one_of_many)
    for_all = f" Add ! for all {alike}." if alike > 2 and question.comes_in_numbers else ""
    while (typed := questions.ask(question.prompt + for_all, question.suggestion)).lower() not in ("back", "undo"):
        key = Key(question.key.kind) if for_all and typed.endswith("!") else question.key
        if _makes_sense(question, typed := typed.rstrip("!") if for_all else typed):
            return {key: typed}
    return {}


def _makes_sense(question: Question, typed: str) -> bool:
    if typed.lower() == "quit":
        raise KeyboardInterrupt
    if not (typed or question.suggestion):
        warn("Type an answer, or back, or quit.")
        return False
    try:
        question.read(typed)
    except CompanionError as error:
        questions.refuse(error)
        return False
    return True


def _save(desk: Desk, made: Plan, yes: bool, window: Window | None = None, is_shown: bool = False) -> bool:
    """Show a plan, ask before many games or a catch-up, and carry it out. False if the players say no."""
    if made.is_many:
        return _save_many(desk, made, yes, is_shown)
    if not is_shown:
        view.say_findings(made)
    view.say_unanswered(made)
    check_ready(made)
    action, proposal = made.actions[0], showing.proposal_of(made)
    if proposal and action.old and action.verdict == "caught up":
        view.say_new_cells(action.old.record.game, action.record, proposal.lines)
        if not (yes or not (window or Window()).can_ask or questions.confirm(proposal.question)):
            say("Nothing was changed.")
            return False
    _save_one(desk, made, window, is_shown)
    return True


def _save_one(desk: Desk, made: Plan, window: Window | None, is_shown: bool) -> None:
    if window:
        window.refresh()
    done, kept = desk.save(made)
    if window and done.writes:
        view.warn_of_assumptions(done.entries[0])
        present(window, window.table.changed(f"{briefly(done.actions[0].record.outcomes[-1])}.", way_back="undo"))
    else:
        view.say_saved(done, is_shown)
    view.say_kept(kept)


def _save_many(desk: Desk, made: Plan, yes: bool, is_shown: bool) -> bool:
    """List the games, and save them once that is agreed. What is left out is said last, where it stays in sight."""
    _show_many(made, is_shown)
    while (proposal := showing.proposal_of(made)) and not (yes or made.options.assume):
        view.say_left_out(made)
        if (answer := _yes_no_or_change(" ".join([*proposal.lines, proposal.question]), made)) is False:
            say("Nothing was changed.")
            return False
        if answer:
            break
        _show_many(made := _change_a_game(desk, made), is_shown=False)
    done, kept = desk.save(made)
    more = next_step(shell=" For the record book: companion stats", menu="") if done.writes else ""
    say(showing.outcome_of(done, done.writes, by_file=True) + more)
    view.say_kept(kept)
    view.say_left_out(done)
    return True


def _show_many(made: Plan, is_shown: bool) -> None:
    """List the games of a plan, and raise the reason if they can't be saved."""
    if not (made.questions or is_shown):
        view.say_list(made)
    if made.refusal:
        view.say_left_out(made)
    view.say_unanswered(made)
    check_ready(made)


def _yes_no_or_change(words: str, made: Plan) -> bool | None:
    """Ask whether to go on. None if the players would first change a game's players or its date."""
    if not any(entry.changes for entry in made.entries):
        return questions.confirm(words)
    meanings = {"y": True, "yes": True, "n": False, "no": False, "c": None, "change": None}
    while (typed := questions.ask(f"{words} (y/n, or c to change a name or date)").lower()) not in meanings:
        questions.drop_paste()
    return meanings[typed]


def _change_a_game(desk: Desk, made: Plan) -> Plan:
    entries = [entry for entry in made.entries if entry.changes]
    labels = [showing.label_of(entry) for entry in entries]
    place = choose(labels, "Which game? Enter goes back:") if len(entries) > 1 else 0
    while place is not None:
        typed = [questions.ask(question.prompt, question.suggestion) for question in entries[place].changes]
        try:
            return _ask_all(desk, desk.change(entries[place], typed))
        except CompanionError as error:
            questions.refuse(error)
    return made


def _offer_to_save(checked: Plan) -> None:
    """After a check at a terminal, offer to save the game or catch it up. What was answered is not asked again."""
    game = checked.options.goal.game
    options = checked.options._replace(goal=CatchUp(game) if game else Import())
    made = Desk(checked.documents, options, checked.answers).plan()
    if made.refusal or not (made.questions or made.writes):
        if is_from_menu():
            say("Nothing was saved." if made.refusal else showing.outcome_of(made, is_saved=False, by_file=False))
        return
    words, answers = _offer_after_check(made)
    if (answer := _yes_no_or_change(words, made if game or answers else checked)) is None:
        changed = _change_a_game(Desk(checked.documents, checked.options, checked.answers), checked)
        view.say_checked(changed, json=False)
        _offer_to_save(changed)
    elif answer:
        desk = Desk(checked.documents, options, {**checked.answers, **answers})
        _save(desk, _settle(desk), yes=made.is_many, is_shown=True)
    elif is_from_menu():
        say("Nothing was saved.")


def _offer_after_check(made: Plan) -> tuple[str, Answers]:
    if made.options.goal.game:
        return "Catch the game up with these sheets?", {}
    if made.is_many:
        return "Save the others?" if showing.left_out_of(made) else "Save these games?", {}
    if offer := next((question for question in made.questions if question.key.kind == "catch up"), None):
        return f"{offer.problem.message} Catch it up?", {offer.key: "y"}
    return "Save this game?", {}
