"""From sheets to a game: who is next, the rolls owed and the extra rounds, which no grid shows.

An import is a catch-up of an empty game.
"""

from collections.abc import Mapping

from companion.record.people import find_person
from companion.rules.cell_edits import Rolls, with_count
from companion.rules.errors import Problem, Remedy, UnreadableError
from companion.rules.game import ROLLS, Game, Player
from companion.rules.names import checked_names, name_key
from companion.rules.referee import rolls_after
from companion.rules.sheet import Sheet
from companion.rules.sheet_diff import seat_due
from companion.rules.words import count, listed
from companion.sheets.check.audit import Audited
from companion.sheets.check.notes import Noted, next_seat, noted, who_left
from companion.table.intake.judging import Judged, with_totals
from companion.table.intake.questions import Answers, Asker, Key, Kind, Question, Risk

#: The kinds of answer that say what no grid shows, each with the option that gives it beforehand.
OPTIONS = {"next": ("next", "NAME"), "owed": ("owed", "NAME=N"), "played": ("extra-played", "NAME=N")}


def options_given(answers: Answers) -> list[str]:
    """Name those of the `OPTIONS` that were answered beforehand."""
    return [OPTIONS[key.kind][0] for key in answers if key.kind in OPTIONS and not key.game]


def new_game(judged: Judged, asker: Asker) -> tuple[Game, list[Problem]]:
    """Make a game of these sheets alone."""
    names, blank = checked_names([each.written.name for each in judged.sheets]), Sheet.of(judged.rules.shape)
    players = [Player(name, blank, has_left=left) for name, left in zip(names, who_left(judged.sheets), strict=True)]
    game, problems = caught_up(Game.at(judged.rules, players), dict(enumerate(judged.sheets)), asker, is_new=True)
    filled = [player.sheet.filled for player in game.seated]
    if max(filled) - min(filled) > 1:
        counts = listed(f"{player.name} {player.sheet.filled}" for player in game.seated)
        message = f"The cells filled are uneven: {counts}. Whoever is behind catches up first."
        problems.append(Problem("notice", "uneven", message))
    return with_totals(game.rules, game.players, judged.totals, game.seat) if judged.totals else game, problems


def caught_up(
    before: Game, given: Mapping[int, Audited], asker: Asker, is_new: bool = False
) -> tuple[Game, list[Problem]]:
    """Give the game with these sheets, by seat. What they don't show comes from answers, their notes, or the game."""
    sheets = [given[seat].sheet if seat in given else each.sheet for seat, each in enumerate(before.players)]
    pairs = list(zip(before.players, sheets, strict=True))
    all_full = all(sheet.is_full for old, sheet in pairs if not old.has_left)
    may_have_played = all_full and not before.is_over and any(sheet != old.sheet for old, sheet in pairs)
    players, problems = [], []
    for seat, (old, sheet) in enumerate(pairs):
        note, about_notes = noted(given[seat], before.rules) if seat in given else (Noted(), [])
        player = _with_extra_rounds(before, old, sheet, note, (all_full, may_have_played), asker)
        players.append(with_count(player, Rolls(old.name, _rolls(before, old, player, note, asker)), before.rules))
        problems += about_notes
    start = next_seat(list(given.values())) if is_new else seat_due(before, players)
    if is_new and all_full and (start is None or any(key.kind == "played" for key in asker.answers)):
        due = [seat for seat, each in enumerate(players) if each.extra_rounds_left and not each.has_left]
        start = min(due, key=lambda seat: players[seat].played, default=0)  # extra rounds go round the table
    game = Game.at(before.rules, players, start or 0)
    choices = {name_key(name): seat for seat, name in enumerate(game.names)}
    taken = f"{game.player.name} is taken to be next."
    question = _question("next", None, "Whose turn is it?", taken, game.player.name)._replace(
        usual=None, choices=choices
    )
    if (told := asker.ask(question, start is None and len(game.seated) > 1)) is not None and not game.is_over:
        game = Game.at(before.rules, players, told)
        if game.seat != told:
            remedy = Remedy("Leave {} out.", "next")
            raise UnreadableError(f"{game.player.name} is behind on the sheets, so must be next.", remedy=remedy)
    elif players == list(before.players) and not is_new:
        game = before
    return game, problems


def _question(kind: Kind, about: str | None, words: str, assumption: str, suggestion: str) -> Question:
    option, value = OPTIONS[kind]
    problem = Problem("notice", kind, "", remedy=Remedy("If not, say so with {}.", option, (value,)))
    return Question(Key(kind, about), Risk.SLIGHT, problem, words, None, assumption, suggestion)


def _number(game: Game, question: Question, most: int, usual: int, is_needed: bool, asker: Asker) -> int:
    """Ask for a count. An answer that was given beforehand may spell the player's name in another way."""
    told = [key.about for key in asker.answers if key.kind == question.key.kind and key.about and not key.game]
    spelt = {find_person(str(name), game.names) or game.named(str(name)).name: name for name in told}
    key = question.key._replace(about=spelt.get(str(question.key.about), question.key.about))
    choices = {str(number): number for number in range(most + 1)}
    return int(asker.ask(question._replace(key=key, usual=usual, choices=choices), is_needed))


def _with_extra_rounds(
    game: Game, old: Player, sheet: Sheet, note: Noted, stage: tuple[bool, bool], asker: Asker
) -> Player:
    """`stage` says whether all sheets are full, and whether extra rounds may have been played on paper."""
    (all_full, may_have_played), most = stage, game.shape.most_extra_rounds
    earned = old.earned if old.sheet.is_full else sheet.rounds_earned if note.earned is None else note.earned
    if game.rules.extra_rounds_chain or (old.sheet.is_full and not all_full and not old.played):
        earned = max(earned, sheet.rounds_earned)
    replaced = max(old.sheet.zeros - sheet.zeros, 0) if all_full else 0
    is_counted = note.played is not None and note.played >= old.played
    played = (note.played or 0) if is_counted else min(old.played + replaced, earned)
    is_open = may_have_played and not is_counted and not old.has_left and played < earned
    usual = (note.likely_played or earned) if is_open else played
    words = f"{old.name} earned {count(earned, 'extra round')}"
    taken = f"{words}, and is taken to have played {usual}."
    question = _question("played", old.name, f"{words}. How many were played?", taken, str(usual))
    played = _number(game, question, most, usual, is_open and bool(sheet.zeros or not old.turns), asker)
    if not sheet.is_full:
        return old._replace(sheet=sheet, earned=0, played=0)
    return old._replace(sheet=sheet, earned=min(max(earned, played), most), played=min(played, most))


def _rolls(game: Game, old: Player, new: Player, note: Noted, asker: Asker) -> int:
    """Give the rolls of the player's next turn. Ask, if a roll may have been borrowed on paper."""
    rules = game.rules
    known = old.rolls if new.turns == old.turns else note.rolls if note.rolls_at in (None, new.turns) else None
    could_borrow = (
        rules.max_borrowed
        and not new.played
        and (rules.borrow_in_mcguffin or new.sheet.filled > rules.mcguffin_rounds)
        and (old.rolls == ROLLS or new.turns != old.turns + 1)
        and rolls_after(rules, new.sheet, 1) < ROLLS
    )
    has_turn_to_come = not new.has_left and (not new.sheet.is_full or new.extra_rounds_left)
    words = f"How many rolls does {old.name} owe from the last turn?"
    question = _question("owed", old.name, words, f"{old.name} is taken to owe no rolls.", "0")
    is_open = bool(known is None and could_borrow and has_turn_to_come)
    return ROLLS - _number(game, question, rules.max_borrowed, ROLLS - (known or ROLLS), is_open, asker)
