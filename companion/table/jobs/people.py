"""Changing who is at the table, and what they are called."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.record.history.games import read_history
from companion.record.people import find_person
from companion.rules.errors import CompanionError, Remedy
from companion.rules.names import checked_name
from companion.rules.words import count, listed
from companion.table import people
from companion.table.jobs.fields import names_field, player_field
from companion.table.replies import Ask, Done, Field, Offer, Reply, one_of
from companion.table.reports.games import gaps_in_words
from companion.table.table import Table
from companion.table.wording.news import announced


def seat(table: Table, words: Sequence[str]) -> Done | Offer:
    """Seat these players in this order. It asks first if somebody would join or leave."""
    return _seat(table, people.read_seats(words, table.game))


def _seat(table: Table, names: Sequence[str]) -> Done | Offer:
    game = table.game
    seating = people.propose_seats(game, [find_person(name, game.names) or name for name in names])
    if not seating.is_a_change:
        return Done(f"Nothing was changed. The seats are already: {listed(seating.names)}.")
    news = [f"{name} joins with an empty sheet." for name in seating.joining]
    news += [f"{name} leaves, and can come back to the same sheet." for name in seating.leaving]

    def change() -> Done:
        people.change_seats(table.session, seating)
        settling = ["Whoever is behind catches up first."] if seating.after.is_settling else []
        return table.changed(announced(table.session.record.outcomes[-1])[0], [*news, *settling], way_back="undo")

    return Offer(f"{' '.join(news)} Is that right?", change, yes="Change the seats") if news else change()


def ask_for_seats(table: Table) -> Ask:
    field = names_field("Who plays on, in seat order?", [player.name for player in table.game.seated])
    return Ask("Seats: change the order, join or leave", [field], partial(_seat, table), button="Change the seats")


def rename(table: Table, old: str, new: str) -> Done:
    was = people.rename_in_game(table.session, old, new)
    done = table.changed(f"In this game, {was} is now {new.strip()}.", way_back="undo")
    return done.with_tip(Remedy("For all games, add {}.", "everywhere"))


def rename_everywhere(table: Table, old: str, new: str) -> Done | Offer:
    history = read_history()
    renaming = people.propose_renaming(history, old, new)
    old, new, games, merges_with = renaming
    gaps = gaps_in_words(history)
    if not games:
        return Done(f"Nothing was changed: {old} has been renamed in every game already.", warnings=gaps)

    def rename_all() -> Done:
        failures = people.rename_everywhere(renaming)
        left = CompanionError(f"That leaves {count(len(failures), 'game')}. Do the same again to finish.")
        return Done(
            f"{old} is now {new} in {count(len(games) - len(failures), 'game')}.",
            is_of_game=table.opened is not None,
            warnings=[*gaps, *map(str, failures)],
            failure=left if failures else None,
        )

    merging = f" They join the {count(merges_with, 'game')} that {new} has." if merges_with else ""
    return Offer(f"{old} becomes {new} in {count(len(games), 'game')}.{merging} Go on?", rename_all, yes="Go on")


def ask_for_name(table: Table) -> Ask:
    fields = [
        player_field("Whose name is wrong?", table.game.names),
        Field("What should it be?", checked_name),
        one_of("Where?", {"In this game": rename, "In all games": rename_everywhere}),
    ]

    def mend(old: str, new: str, renaming: Callable[[Table, str, str], Reply]) -> Reply:
        return renaming(table, old, new)

    return Ask("Mend a name", fields, mend, button="Mend the name")
