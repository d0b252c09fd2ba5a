"""The family's games, on the screen and as JSON."""

from pathlib import Path
from typing import Any

from companion.cli.next_steps import game_flag
from companion.cli.output import print_json, say, text, warn
from companion.files.names import for_people
from companion.record import folder
from companion.record.history.games import History
from companion.record.history.summaries import Summary
from companion.record.home import home
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import spelt
from companion.table.backup.dated import where_backups_go
from companion.table.wording.record_book import period, position


def warn_of_gaps(history: History) -> None:
    warn(*(f"Left out: {reason}" for reason in history.damaged.values()))
    warn(*(f"Left out: {for_people(str(path))} is missing." for path in history.missing))


def gaps_as_json(history: History) -> dict[str, Any]:
    return {
        "damaged": [{"path": str(path), "message": reason} for path, reason in history.damaged.items()],
        "missing": [{"path": str(path)} for path in history.missing],
    }


def say_games(history: History, json: bool) -> None:
    if json:
        warn_of_gaps(history)
        games = [_as_json(game, history.copies.get(game.path)) for game in history.games]
        print_json({"folder": str(home()), "games": games, **gaps_as_json(history)})
        return
    warn_of_gaps(history._replace(missing=[]))
    for heading, is_over in (("Finished", True), ("Under way", False)):
        if lines := [line for game in history.games if game.is_over == is_over for line in _lines(game, history)]:
            say(text(heading, "bold"), text("\n".join(lines)))
    if history.missing:
        say(text("Missing", "bold"), *(text(f"  {for_people(str(path))}") for path in history.missing))
        forget = f"companion discard {game_flag(history.missing[0])}"
        say(f"  Plug in its drive or put the file back. To forget it: {forget}")
    elif not history.games:
        say("There are no games yet. Start one with: companion play Ann Ben")
    say(text(f"Games are kept in {for_people(str(home()))}"), *where_backups_go())


def _lines(game: Summary, history: History) -> list[str]:
    facts = [period(game.started, game.last_played)]
    if game.columns != MAX_COLUMNS:
        facts.append(spelt(game.columns, "column"))
    if not any(player.cells for player in game.players):
        facts.append("totals only")
    lines = [f"  {folder.name_of(game.path)}  ({', '.join(facts)})", f"    {position(game)}"]
    if original := history.copies.get(game.path):
        lines.append(f"    A copy of {folder.name_of(original)}, so it is not counted again")
    return lines


def _as_json(game: Summary, original: Path | None) -> dict[str, Any]:
    return {
        "name": folder.name_of(game.path),
        "path": str(game.path),
        "started": game.started,
        "last_played": game.last_played,
        "phase": game.phase,
        "round": game.round,
        "next": game.next,
        "winners": game.winners,
        "players": [
            {"name": player.name, "total": player.total}
            | ({"left": True} if player.has_left else {})
            | ({} if player.cells else {"total_only": True})
            for player in game.players
        ],
        "columns": game.columns,
        "copy_of": folder.name_of(original) if original else None,
    }
