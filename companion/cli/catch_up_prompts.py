"""Asking about a catch-up, and saving it. `catch-up` ends here, and so may `import` and `enter`."""

from companion.cli import questions
from companion.cli.assumption_prompts import ask_about
from companion.cli.output import say, warn
from companion.cli.views import messages
from companion.cli.views.catch_up import dispute_line, say_outlook
from companion.cli.window import Window, agreed
from companion.record import folder
from companion.record.reader import Adjusted
from companion.rules.errors import IllegalError
from companion.rules.words import count
from companion.sheets.check.infer_game import Told
from companion.table.catch_up import CatchUp, Dispute, Outlook, save_catch_up
from companion.table.importing import FLAGS
from companion.table.sheet_check import Judged
from companion.table.sheet_matching import continued_game, told_for


def settle_and_save(window: Window, catch_up: CatchUp, told: Told, yes: bool) -> bool:
    """Ask whatever the sheets leave open, show the change and save it. False if the players decide against it."""
    may_ask = not yes and window.session.mode != "pipe" and questions.has_terminal()
    catch_up = _settled(catch_up, may_ask, yes)
    outlook = _answered(catch_up, told) if may_ask else catch_up.outlook(told)
    if not outlook.paper.facts:
        say("The game is up to date with these sheets already, so nothing was changed.")
        if catch_up.record.game.phase == "extra":
            say(f"An extra round that missed leaves no mark. To count one, type miss, or add {FLAGS['played']}.")
        return True
    say_outlook(catch_up.record.game, outlook)
    if not agreed("Catch the game up?", yes, window):
        return False
    warn(*(f"{each.message} If not, undo and catch up again with {FLAGS[each.about]}." for each in outlook.assumed))
    window.catch_up()
    save_catch_up(window.session, catch_up, outlook)
    step = Adjusted(catch_up.record.game, outlook.paper, window.record.game)
    window.report(f"{messages.adjustment(step)}.", ["To take this back, type undo."])
    return True


def offer_catch_up(judged: Judged, told: Told, day: str | None, may_ask: bool) -> bool:
    """If the sheets continue a game under way, say so and offer to catch that up. True if the offer is taken."""
    if not (found := continued_game(judged, day)):
        return False
    file, catch_up = found
    name = folder.name_of(file.path)
    if not may_ask:
        warn(
            f"These sheets continue {name}, which is under way. This makes a second game of them. "
            f'To go on with the first instead, with its log, run: companion catch-up --game "{name}"'
        )
        return False
    say(f"These sheets continue {name}, which is under way.")
    if not questions.confirm("Catch that game up, instead of making a second one?"):
        return False
    settle_and_save(Window(file), catch_up, told_for(file.record.game, judged, told), yes=False)
    return True


def _settled(catch_up: CatchUp, may_ask: bool, yes: bool) -> CatchUp:
    disputes = catch_up.disputes()
    if may_ask:
        return catch_up.keeping(_kept(disputes))
    say(*map(dispute_line, disputes))
    if disputes and not yes:
        raise IllegalError(
            f"Nothing was changed, because play can't have changed {count(len(disputes), 'cell')} like that. "
            "Correct the sheets or use fix; or add --yes to let the paper win."
        )
    return catch_up


def _kept(disputes: list[Dispute]) -> list[Dispute]:
    """Ask about each, and give those in which the screen is right."""
    kept, for_all = [], ""
    for number, dispute in enumerate(disputes, 1):
        answer = for_all
        if not answer:
            say(dispute_line(dispute))
        rest = f" Add ! for all {len(disputes) - number + 1} that are left." if number < len(disputes) - 1 else ""
        while answer.rstrip("!") not in ("p", "paper", "s", "screen"):
            answer = questions.ask(f"Which is right: p for the paper, or s for the screen?{rest}").lower()
        for_all = answer if answer.endswith("!") else ""
        kept += [dispute] if answer.startswith("s") else []
    return kept


def _answered(catch_up: CatchUp, told: Told) -> Outlook:
    while (outlook := catch_up.outlook(told)).assumed:
        told = ask_about(outlook.game, told, outlook.assumed[0])
    return outlook
