"""Words that people try at the table, and the ones that do what they mean."""

from collections.abc import Sequence
from difflib import get_close_matches

from companion.record.notation import without_comment
from companion.rules.errors import UnreadableError, quote
from companion.rules.game import Game
from companion.rules.hands import TURN_WORDS
from companion.rules.names import name_key
from companion.rules.rows import names_of

_LEADS = {
    "print printout pdf excel paper": "To print the sheets, or to have them in Excel, type export.",
    "save": "Every turn is saved already. For a copy of the sheets, type export.",
    "skip pass next scratch nothing none": (
        "Every turn writes something: for a zero, type zero and a row. To play on without someone, type seat."
    ),
    "swap switch order join add": (
        "To change the order or the players, type seat and the names. To put the last turn in another row, type move."
    ),
    "oops back wrong mistake delete erase remove whoops no sorry": "To take the last turn back, type undo.",
    "change edit correct": "To put the last turn elsewhere, type move and a row. For an earlier cell, type fix.",
    "forgot forgotten missed": "To add a turn that nobody typed, type insert.",
    "score scores total totals sheet sheets standings board": "To see every sheet and the totals, type show.",
    "restart start over reset": "To start over, type veto, right after the last McGuffin round.",
    "menu new stop end done bye leave close pause": "To leave the table, type quit. The game is saved already.",
    "advice coach tip suggest best": "To ask the coach, type ? and your dice, as in ? 66421.",
    "history turns": "To see the turns so far, type log.",
    "records record book": "For the record book, type stats.",
    "roll": "Roll your own dice, and type what they show.",
}
_LEAD_FOR = {word: lead for words, lead in _LEADS.items() for word in words.split()}


def lead_to_command(line: str, game: Game, commands: Sequence[str]) -> None:
    """Refuse a line that is no turn and seems meant as a command, with the word that does it."""
    word = without_comment(line).split()[0].lower().rstrip("!.,")
    of_turns = [*TURN_WORDS, *(name.split()[0] for row in game.shape.rows for name in names_of(row))]
    if not word.isalpha() or word in (*of_turns, *(name_key(name).split()[0] for name in game.names)):
        return
    if lead := _LEAD_FOR.get(word):
        raise UnreadableError(lead)
    nearest = get_close_matches(word, [*commands, *of_turns], 1, 0.65)
    if nearest and nearest[0] in commands:
        raise UnreadableError(f"{quote(word)} is not a word that I know. Did you mean {nearest[0]}?")
