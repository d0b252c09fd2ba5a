"""Changing who is at the table, and what they are called."""

from typing import Annotated

import typer

from companion.cli.options import GameOption, YesOption
from companion.cli.output import complain, say
from companion.cli.play.screen import Window, agreed
from companion.cli.views.history import warn_of_gaps
from companion.record.history.games import read_history
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.words import count, listed
from companion.table import people
from companion.table.wording.news import announced, to_take_back


def seat(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Everybody who plays on, in seat order.")],
    yes: YesOption = False,
    game: GameOption = None,
) -> None:
    """Change the seat order, add a latecomer, or let someone leave.

    Example: companion seat Ben Ann Cy
    """
    window = Window.of(context, game)
    window.refresh()
    seating = people.propose_seats(window.record.game, people.read_seats(names, window.record.game))
    if not seating.is_a_change:
        say(f"Nothing was changed. The seats are already: {listed(seating.names)}.")
        return
    news = [f"{name} joins with an empty sheet." for name in seating.joining]
    news += [f"{name} leaves, and can come back to the same sheet." for name in seating.leaving]
    if news and not agreed(f"{' '.join(news)} Is that right?", yes, window):
        return
    people.change_seats(window.session, seating)
    if seating.after.is_settling:
        news.append("Whoever is behind catches up first.")
    confirmation, _ = announced(window.record.outcomes[-1])
    window.report(confirmation, [*news, to_take_back()])


def rename(
    context: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="The name as it is.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The name as it should be.")],
    game: GameOption = None,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="In all games, to merge two spellings.")] = False,
    yes: YesOption = False,
) -> None:
    """Mend a player's name in one game, or in all of them.

    Example: companion rename Anne Ann --everywhere
    """
    if everywhere and game is not None:
        raise UnreadableError("Give --game for one game or --everywhere for all, but not both.")
    if everywhere:
        _rename_everywhere(context.obj, old, new, yes)
        return
    window = Window.of(context, game)
    was = people.rename_in_game(window.session, old, new)
    window.report(f"In this game, {was} is now {new.strip()}.", [to_take_back(), "For all games, add --everywhere."])


def _rename_everywhere(window: Window | None, old: str, new: str, yes: bool) -> None:
    history = read_history()
    warn_of_gaps(history)
    renaming = people.propose_renaming(history, old, new)
    old, new, games, merges_with = renaming
    if not games:
        say(f"Nothing was changed: {old} has been renamed in every game already.")
        return
    merging = f" They join the {count(merges_with, 'game')} that {new} has." if merges_with else ""
    if not agreed(f"{old} becomes {new} in {count(len(games), 'game')}.{merging} Go on?", yes, window):
        return
    failures = people.rename_everywhere(renaming)
    done = f"{old} is now {new} in {count(len(games) - len(failures), 'game')}."
    if window:
        window.session.file.reload()
        window.report(done)
    else:
        say(done)
    for failure in failures:
        complain(failure)
    if failures:
        raise CompanionError(f"That leaves {count(len(failures), 'game')}. Run the same command again to finish.")
