"""Asking what sheets don't show, and then saving their game. `import` and `enter` both end here."""

from companion.cli import questions
from companion.cli.assumption_prompts import ask_about
from companion.cli.catch_up_prompts import offer_catch_up
from companion.cli.output import warn
from companion.cli.views.arrivals import say_admitted
from companion.cli.views.check import say_problems, say_result
from companion.record.days import read_day
from companion.record.store import GameFile
from companion.rules.errors import CompanionError, quote
from companion.rules.words import listed
from companion.sheets.check.infer_game import Told
from companion.sheets.check.written_sheet import UnclearDay
from companion.table.arrivals import Arrival, Library
from companion.table.importing import FLAGS, check_sound, save_imported
from companion.table.results import Totals, with_totals
from companion.table.sheet_check import Judged


def ask_and_save(
    judged: Judged,
    told: Told,
    date: str | None,
    yes: bool,
    game: str | None,
    note: str,
    totals: Totals = (),
    has_rules: bool = False,
) -> None:
    """Report on the sheets, ask about what they leave open, and save them as a new game unless it is here already.

    Sheets that continue a game under way may catch that game up instead.

    `totals` are those of players whose sheets are lost. `has_rules` says that --rule was given.
    """
    seating, library, may_ask = judged.seated(told), Library(), not yes and questions.has_terminal()
    is_told = has_rules or told != Told(None, {}, {})

    def arrival() -> Arrival:
        return Arrival.of_game(with_totals(seating.game, totals), date or judged.dating.day, note, is_told)

    is_here = game is None and judged.is_sound and library.has(arrival())
    unclear = judged.dating.unclear if may_ask and not date and not is_here else None
    settled = (judged.dating.doubt if unclear or date or is_here else None, judged.missing if totals else None)
    say_problems([problem for problem in judged.problems + seating.problems if problem not in settled])
    check_sound(judged)
    if not (is_here or totals) and offer_catch_up(judged, told, date or judged.dating.day, may_ask and game is None):
        return
    if unclear:
        date = _ask_day(unclear)
    while seating.assumed and may_ask and not is_here:
        told = ask_about(seating.game, told, seating.assumed[0])
        seating = judged.seated(told)
    if not is_here:
        warn(*(f"{each.message} If not, import again with {FLAGS[each.about]}." for each in seating.assumed))
    admitted = save_imported(library, arrival(), game)
    stands = GameFile(admitted.game.path).record.game
    say_result(stands, names_winner=judged.names_winner or len(stands.players) > len(judged.sheets))
    say_admitted(admitted, date)


def _ask_day(unclear: UnclearDay) -> str | None:
    written = f"The date in {unclear.address} is {quote(unclear.text)}."
    choices = listed((f"{number} for {day}" for number, day in enumerate(unclear.readings, 1)), "or")
    question = f"Type {choices}:" if choices else "When was the game played (year-month-day, or Enter for today)?"
    numbered = {str(number): day for number, day in enumerate(unclear.readings, 1)}
    while answer := questions.ask(f"{written} {question}", unclear.readings[0][:4] if choices else ""):
        try:
            return numbered.get(answer) or read_day(answer)
        except CompanionError as error:
            questions.refuse(error)
    return None
