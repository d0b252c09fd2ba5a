"""The family's games over the years."""

from companion.cli.options import JsonOption
from companion.cli.views.history import say_games, say_stats
from companion.record import folder
from companion.record.history import read_history


def games(json: JsonOption = False) -> None:
    """List finished and unfinished games, and say where they are kept.

    Example: companion games
    """
    say_games(read_history(folder.all_games()), json)


def stats(json: JsonOption = False) -> None:
    """Show the records over all finished games.

    Example: companion stats
    """
    say_stats(read_history(folder.all_games()), json)
