"""From sheets to a game: who is next, the rolls owed and the extra rounds, which no grid shows.

An import is a catch-up of an empty game.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from companion.record.people import find_person
from companion.rules.cell_edits import Rolls, with_count
from companion.rules.errors import Problem, Remedy, UnreadableError
from companion.rules.game import ROLLS, Game, Player
from companion.rules.house import HouseRules
from companion.rules.names import checked_names
from companion.rules.referee import rolls_after
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import seat_due
from companion.rules.words import count, listed
from companion.sheets.check.audit import Audited
from companion.sheets.check.notes import Noted, next_seat, noted, who_left
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Answers, Choice, Key, Option, Risk
from companion.table.intake.totals_alone import with_totals

if TYPE_CHECKING:
    from companion.table.intake.judging import Judged

#: The kinds of answer that say what no grid shows, each with the option that gives it beforehand.
OPTIONS = {"next": ("next", "NAME"), "owed": ("owed", "NAME=N"), "played": ("extra-played", "NAME=N")}


def options_given(answers: Answers) -> list[str]:
    """Name those of the `OPTIONS` that were answered beforehand."""
    return [OPTIONS[key.kind][0] for key in answers if key.kind in OPTIONS and not key.game]


def new_game(judged: "Judged", notes: Notes) -> tuple[Game, list[Problem]]:
    """Make a game of these sheets alone."""
    names, blank = checked_names([sheet.written.name for sheet in judged.sheets]), Sheet.of(judged.rules.shape)
    seated = [Player(name, blank, has_left=left) for name, left in zip(names, who_left(judged.sheets), strict=True)]
    players, problems = _players_with(Game.at(judged.rules, seated), dict(enumerate(judged.sheets)), notes)
    game = _with_next_player(judged.rules, players, _first_seat(judged.sheets, players, notes), notes)
    filled = [player.sheet.filled for player in game.seated]
    if max(filled) - min(filled) > 1:
        counts = listed(f"{player.name} {player.sheet.filled}" for player in game.seated)
        message = f"The cells filled are uneven: {counts}. Whoever is behind catches up first."
        problems.append(Problem("notice", "uneven", message))
    return with_totals(game.rules, game.players, judged.totals, game.seat) if judged.totals else game, problems


def caught_up(before: Game, given: Mapping[int, Audited], notes: Notes) -> tuple[Game, list[Problem]]:
    """Give the game with these sheets, by seat. What they don't show comes from answers, their notes, or the game."""
    players, problems = _players_with(before, given, notes)
    game = _with_next_player(before.rules, players, seat_due(before, players), notes)
    is_told = notes.typed(Key("next")) is not None and not game.is_over
    return before if players == list(before.players) and not is_told else game, problems


def _players_with(before: Game, given: Mapping[int, Audited], notes: Notes) -> tuple[list[Player], list[Problem]]:
    pairs = [(old, given[seat].sheet if seat in given else old.sheet) for seat, old in enumerate(before.players)]
    all_full = all(sheet.is_full for old, sheet in pairs if not old.has_left)
    may_have_played = all_full and not before.is_over and any(sheet != old.sheet for old, sheet in pairs)
    players, problems = [], []
    for seat, (old, sheet) in enumerate(pairs):
        note, about_notes = noted(given[seat], before.rules) if seat in given else (Noted(), [])
        player = _with_extra_rounds(before, old, sheet, note, (all_full, may_have_played), notes)
        players.append(with_count(player, Rolls(old.name, _rolls(before, old, player, note, notes)), before.rules))
        problems += about_notes
    return players, problems


def _first_seat(sheets: Sequence[Audited], players: Sequence[Player], notes: Notes) -> int | None:
    """Say where to look for the next player of a new game; None if nothing shows it."""
    start = next_seat(sheets)
    seated = {seat: player for seat, player in enumerate(players) if not player.has_left}
    are_rounds_told = any(key.kind == "played" for key in notes.answers)
    if not all(player.sheet.is_full for player in seated.values()) or not (start is None or are_rounds_told):
        return start
    due = [seat for seat, player in seated.items() if player.extra_rounds_left]
    return min(due, key=lambda seat: players[seat].played, default=0)  # extra rounds go round the table


def _with_next_player(rules: HouseRules, players: Sequence[Player], start: int | None, notes: Notes) -> Game:
    game = Game.at(rules, players, start or 0)
    seats = [Option((name,), name, seat) for seat, name in enumerate(game.names)]
    taken = f"{game.player.name} is taken to be next."
    question = _question(Key("next"), "Whose turn is it?", taken, game.player.name, seats, None)
    told = notes.ask(question, start is None and len(game.seated) > 1)
    if told is None or game.is_over:
        return game
    if (game := Game.at(rules, players, told)).seat != told:
        remedy = Remedy("Leave {} out.", "next")
        raise UnreadableError(f"{game.player.name} is behind on the sheets, so must be next.", remedy=remedy)
    return game


def _question(key: Key, words: str, assumption: str, suggestion: str, options: Sequence[Option], usual: Any) -> Choice:
    flag, value = OPTIONS[key.kind]
    return Choice(
        key=key,
        risk=Risk.SLIGHT,
        problem=Problem("notice", key.kind, "", remedy=Remedy("If not, say so with {}.", flag, (value,))),
        words=words,
        usual=usual,
        assumption=assumption,
        suggestion=suggestion,
        options=options,
        shows_keys=False,
    )


def _key_for(kind: str, name: str, game: Game, notes: Notes) -> Key:
    """An answer that was given beforehand may spell the player's name in another way."""
    told = [str(key.about) for key in notes.answers if key.kind == kind and key.about and not key.game]
    spelt = {find_person(typed, game.names) or game.named(typed).name: typed for typed in told}
    return Key(kind, spelt.get(name, name))


def _numbers_up_to(most: int) -> list[Option]:
    return [Option((str(number),), str(number), number) for number in range(most + 1)]


def _rounds_earned(game: Game, old: Player, sheet: Sheet, note: Noted, all_full: bool) -> int:
    earned = old.earned if old.sheet.is_full else sheet.rounds_earned if note.earned is None else note.earned
    may_grow = game.rules.extra_rounds_chain or (old.sheet.is_full and not all_full and not old.played)
    return max(earned, sheet.rounds_earned) if may_grow else earned


def _rounds_played(old: Player, sheet: Sheet, note: Noted, earned: int, all_full: bool) -> tuple[int, bool]:
    """Give the extra rounds that were surely played, and whether the sheet counts them."""
    if note.played is not None and note.played >= old.played:
        return note.played, True
    replaced = max(old.sheet.zeros - sheet.zeros, 0) if all_full else 0
    return min(old.played + replaced, earned), False


def _with_extra_rounds(
    game: Game, old: Player, sheet: Sheet, note: Noted, stage: tuple[bool, bool], notes: Notes
) -> Player:
    """`stage` says whether all sheets are full, and whether extra rounds may have been played on paper."""
    (all_full, may_have_played), most = stage, game.shape.most_extra_rounds
    earned = _rounds_earned(game, old, sheet, note, all_full)
    played, is_counted = _rounds_played(old, sheet, note, earned, all_full)
    is_open = may_have_played and not is_counted and not old.has_left and played < earned
    usual = (note.likely_played or earned) if is_open else played
    words = f"{old.name} earned {count(earned, 'extra round')}"
    key, taken = _key_for("played", old.name, game, notes), f"{words}, and is taken to have played {usual}."
    question = _question(key, f"{words}. How many were played?", taken, str(usual), _numbers_up_to(most), usual)
    played = notes.ask(question, is_open and bool(sheet.zeros or not old.turns))
    if not sheet.is_full:
        return old._replace(sheet=sheet, earned=0, played=0)
    return old._replace(sheet=sheet, earned=min(max(earned, played), most), played=min(played, most))


def _could_have_borrowed(rules: HouseRules, old: Player, new: Player) -> bool:
    return bool(
        rules.max_borrowed
        and not new.played
        and (rules.borrow_in_mcguffin or new.sheet.filled > rules.mcguffin_rounds)
        and (old.rolls == ROLLS or new.turns != old.turns + 1)
        and rolls_after(rules, new.sheet, 1) < ROLLS
    )


def _rolls(game: Game, old: Player, new: Player, note: Noted, notes: Notes) -> int:
    """Give the rolls of the player's next turn. Ask, if a roll may have been borrowed on paper."""
    known = old.rolls if new.turns == old.turns else note.rolls if note.rolls_at in (None, new.turns) else None
    has_turn_to_come = not new.has_left and (not new.sheet.is_full or new.extra_rounds_left > 0)
    words, taken = f"How many rolls does {old.name} owe from the last turn?", f"{old.name} is taken to owe no rolls."
    key, numbers = _key_for("owed", old.name, game, notes), _numbers_up_to(game.rules.max_borrowed)
    question = _question(key, words, taken, "0", numbers, ROLLS - (known or ROLLS))
    is_open = known is None and has_turn_to_come and _could_have_borrowed(game.rules, old, new)
    return ROLLS - int(notes.ask(question, is_open))
