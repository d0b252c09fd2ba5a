"""Bringing a game up to date with sheets that were played on in pencil."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from companion.record.paper_lines import catch_up_lines
from companion.record.reader import Record
from companion.record.writer import appended
from companion.rules.errors import UnreadableError
from companion.rules.game import ROLLS, Game, Player
from companion.rules.paper import Paper, Pencilled, Rolls, paper_between, with_count
from companion.rules.pencil_play import differences, seat_due
from companion.rules.referee import rolls_after
from companion.rules.sheet import Sheet
from companion.rules.words import count
from companion.sheets.check.infer_game import Assumption, Told
from companion.table.session import OutOfDateError, Session
from companion.table.turn_log import origin


class Noted(NamedTuple):
    """What one of our own sheets says beside its cells. None is for what it doesn't settle."""

    rolls: int | None = None
    earned: int | None = None
    played: int | None = None


class Dispute(NamedTuple):
    """A question: play can't have changed this cell, so is the paper right, or the screen?"""

    cell: Pencilled
    #: Where the screen's score came from.
    origin: str


class Outlook(NamedTuple):
    """The game as it would be after the catch-up, and what had to be assumed for that."""

    game: Game
    paper: Paper
    assumed: list[Assumption]


class CatchUp(NamedTuple):
    record: Record
    #: For each seat. A player with no sheet on paper has the game's own here.
    sheets: Sequence[Sheet]
    noted: dict[int, Noted] = {}  # noqa: RUF012

    def disputes(self) -> list[Dispute]:
        cells = differences(self.record.game, self.sheets).disputed
        return [Dispute(cell, origin(self.record, cell.name, cell.spot)) for cell in cells]

    def keeping(self, disputes: Collection[Dispute]) -> "CatchUp":
        """The same catch-up, with the screen's score in those cells."""
        sheets = list(self.sheets)
        for cell, _ in disputes:
            seat = self.record.game.seat_of(cell.name)
            sheets[seat] = sheets[seat].write(*cell.spot, cell.old)
        return self._replace(sheets=sheets)

    def outlook(self, told: Told) -> Outlook:
        """Work out what no grid shows: from what we are told, then from the sheets' notes, and then from the game."""
        before = self.record.game
        pairs = list(zip(before.players, self.sheets, strict=True))
        all_full = all(sheet.is_full for old, sheet in pairs if not old.has_left)
        has_news = any(sheet != old.sheet for old, sheet in pairs)
        players, assumed = [], []
        for seat, (old, sheet) in enumerate(pairs):
            noted = self.noted.get(seat, Noted())
            if seat in told.played:
                noted = noted._replace(played=told.played[seat])
            player = _with_extra_rounds(before, old, sheet, noted, all_full)
            has_rounds = player.extra_rounds_left and not old.has_left
            if all_full and has_news and noted.played is None and has_rounds and not before.is_over:
                earned = count(player.earned, "extra round")
                message = f"{old.name} earned {earned}, and is taken to have played {player.earned}."
                assumed.append(Assumption("played", seat, message))
                player = player._replace(played=player.earned)
            rolls = ROLLS - told.owed[seat] if seat in told.owed else _rolls(before, old, player, noted)
            if rolls is None:
                assumed.append(Assumption("owed", seat, f"{old.name} is taken to owe no rolls."))
            players.append(with_count(player, Rolls(old.name, rolls or ROLLS), before.rules))

        game = Game.at(before.rules, players, seat_due(before, players) if told.next is None else told.next)
        if told.next not in (None, game.seat) and not game.is_over:
            raise UnreadableError(f"{game.player.name} is behind on the sheets, so must be next. Leave --next out.")
        if players == list(before.players) and (told.next is None or game.is_over):
            game = before
        # Rolls are owed only by someone who has a turn to come.
        waiting = [not each.sheet.is_full or each.extra_rounds_left for each in players]
        assumed = [each for each in assumed if each.about != "owed" or waiting[each.seat]]
        return Outlook(game, paper_between(before, game), assumed)


def _with_extra_rounds(game: Game, old: Player, sheet: Sheet, noted: Noted, all_full: bool) -> Player:
    """The player with that sheet, and with the extra rounds that it shows to have been played, at the least."""
    if not sheet.is_full:
        return old._replace(sheet=sheet, earned=0, played=0)
    earned = old.earned if old.sheet.is_full else sheet.rounds_earned if noted.earned is None else noted.earned
    if game.rules.extra_rounds_chain or (old.sheet.is_full and not all_full and not old.played):
        earned = max(earned, sheet.rounds_earned)
    replaced = max(old.sheet.zeros - sheet.zeros, 0) if all_full else 0
    played = min(old.played + replaced, earned) if noted.played is None else noted.played
    most = game.shape.most_extra_rounds
    return old._replace(sheet=sheet, earned=min(max(earned, played), most), played=min(played, most))


def _rolls(game: Game, old: Player, new: Player, noted: Noted) -> int | None:
    """The rolls of the player's next turn, or None if a roll may have been borrowed on paper."""
    rules = game.rules
    if new.turns == old.turns:
        return old.rolls
    if noted.rolls is not None:
        return noted.rolls
    could_borrow = (
        rules.max_borrowed
        and not new.played
        and (rules.borrow_in_mcguffin or new.sheet.filled > rules.mcguffin_rounds)
        and (old.rolls == ROLLS or new.turns != old.turns + 1)
        and rolls_after(rules, new.sheet, 1) < ROLLS
    )
    return None if could_borrow else ROLLS


def save_catch_up(session: Session, catch_up: CatchUp, outlook: Outlook) -> None:
    """Add the catch-up to the record as one step, unless the game has changed since it was worked out."""

    def rewrite(record: Record) -> str:
        if record.game != catch_up.record.game:
            raise OutOfDateError(record.game)
        return appended(record, catch_up_lines(outlook.paper))

    session.change(rewrite)
