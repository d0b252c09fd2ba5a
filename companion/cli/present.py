"""Showing a job's reply in the terminal, and carrying the job on for as long as it asks."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli import questions
from companion.cli.next_steps import is_from_menu, tips_in_words
from companion.cli.output import print_json, say, text, warn
from companion.cli.views.blocks import report_lines
from companion.cli.views.progress import end_progress
from companion.cli.window import Window
from companion.rules.errors import AmbiguousError
from companion.table.blocks import Sheets
from companion.table.replies import Advised, Ask, Done, File, Link, Offer, Reply, Report

if TYPE_CHECKING:
    from companion.table.conversation import Conversation, Step


def present(window: Window, reply: Reply, yes: bool = False, json: bool = False) -> Reply | None:
    """Show a reply, and those that it leads to.

    Gives the last one, or None if the players went back. The caller handles a game to sit at, or files to read.
    """
    if isinstance(reply, Done | Report) and not (reply.links and _offers_links(window)):
        return _show(window, reply, json)
    from companion.table.conversation import Conversation

    conversation = Conversation(reply)
    step: Step | None = conversation.latest
    while step:
        reply = step.reply
        if isinstance(reply, Offer):
            step = conversation.agree(step, _is_agreed(window, reply, yes))
        elif isinstance(reply, Ask):
            step = _answered(window, conversation, step, reply, yes)
        elif isinstance(reply, Done | Report) and reply.links and _offers_links(window):
            _show(window, reply, json)
            step = _followed(conversation, step, reply.links)
        else:
            return _show(window, reply, json) if isinstance(reply, Done | Report | File) else reply
    return None


def _offers_links(window: Window) -> bool:
    return is_from_menu() and not window.is_prompt


def _show(window: Window, reply: Done | Report | File, json: bool) -> Reply:
    end_progress()
    warn(*reply.warnings)
    tips = [] if _offers_links(window) else tips_in_words(reply.tips)
    if isinstance(reply, File):
        _save_and_offer_to_open(reply)
    elif isinstance(reply, Report):
        _show_report(window, reply, tips, json)
    elif reply.is_of_game and window.table.opened:
        window.report(reply.sentence, [*reply.news, *tips])
    else:
        say(reply.sentence, *reply.news, *map(text, tips))
    if reply.failure:
        raise reply.failure
    return reply


def _show_report(window: Window, report: Report, tips: Sequence[str], json: bool) -> None:
    if isinstance(report, Advised) and window.is_prompt and not json:
        first, *rest = report.headline
        window.report(first, [*rest, "For why, type more."], report.reasons)
        return
    has_sheets = any(isinstance(block, Sheets) for block in report.blocks)
    if has_sheets and window.table.opened:
        window.refresh()
    if json:
        print_json(report.data)
        return
    title = [text(report.title, "bold")] if _offers_links(window) else []
    lines = [*title, *report_lines(report.blocks), *map(text, tips)]
    if report.is_long:
        questions.say_paged(*lines)
    else:
        say(*lines)


def _save_and_offer_to_open(file: File) -> None:
    from companion.cli.opening import open_file
    from companion.table.paths import free_name, write_file

    name = Path(file.name)
    path = write_file(file.data, free_name(name.stem, name.suffix), force=False)
    say(f"Wrote {path}")
    if name.suffix in (".zip", ".mega"):  # which are for copying elsewhere
        if questions.confirm("Open its folder?", default=True):
            open_file(path.parent)
    elif questions.confirm("Open it now?", default=True):
        open_file(path)


def save_as(file: File, out: Path, force: bool, copy_of: Path | None = None, stderr: bool = False) -> None:
    """Write a file under the name that a command gave."""
    from companion.table.paths import write_file

    path = write_file(file.data, out, force, copy_of)
    warn(*file.warnings)
    say(f"Wrote {path}", stderr=stderr)


def _is_agreed(window: Window, offer: Offer, yes: bool) -> bool:
    say(*offer.lines)
    if yes or not window.can_ask:
        return not offer.is_a_doubt
    return questions.confirm(offer.question)


def _answered(window: Window, conversation: "Conversation", step: "Step", ask: Ask, yes: bool) -> "Step | None":
    from companion.cli.fields import ask_fields

    say(*report_lines(ask.blocks))
    if not window.can_ask or (yes and ask.unasked):
        return conversation.pass_over(step)
    if (typed := ask_fields(ask.fields)) is not None:
        return conversation.answer(step, typed)
    if ask.about:
        raise AmbiguousError("Nothing was written.")
    return step.before


def _followed(conversation: "Conversation", step: "Step", links: Sequence[Link]) -> "Step | None":
    from companion.cli.fields import choose

    place = choose([link.label for link in links], "Which do you want? Enter goes back:")
    return None if place is None else conversation.follow(step, place)
