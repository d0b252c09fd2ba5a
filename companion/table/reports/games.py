"""The list of all games."""

from pathlib import Path
from typing import Any

from companion.files.names import for_people
from companion.record import folder
from companion.record.history.games import History
from companion.record.history.summaries import Summary
from companion.record.home import home
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import spelt
from companion.table.backup.dated import where_backups_go
from companion.table.blocks import Block, Heading, Text, Verbatim, texts
from companion.table.wording.record_book import period, position


def gaps_in_words(history: History) -> list[str]:
    missing = (f"{for_people(str(path))} is missing." for path in history.missing)
    return [f"Left out: {reason}" for reason in (*history.damaged.values(), *missing)]


def gaps_as_json(history: History) -> dict[str, Any]:
    return {
        "damaged": [{"path": str(path), "message": reason} for path, reason in history.damaged.items()],
        "missing": [{"path": str(path)} for path in history.missing],
    }


def games_json(history: History) -> dict[str, Any]:
    games = [_as_json(game, history.copies.get(game.path)) for game in history.games]
    return {"folder": str(home()), "games": games, **gaps_as_json(history)}


def games_blocks(history: History) -> list[Block]:
    blocks: list[Block] = []
    for heading, is_over in (("Finished", True), ("Under way", False)):
        if lines := [line for game in history.games if game.is_over == is_over for line in _lines(game, history)]:
            blocks += [Heading(heading), Verbatim(lines)]
    if history.missing:
        blocks += [Heading("Missing"), Verbatim([f"  {for_people(str(path))}" for path in history.missing])]
        blocks.append(Text("Plug in its drive or put the file back.", is_detail=True))
    elif not history.games:
        blocks.append(Text("There are no games yet."))
    return [*blocks, Verbatim([f"Games are kept in {for_people(str(home()))}"]), *texts(*where_backups_go())]


def _lines(game: Summary, history: History) -> list[str]:
    facts = [period(game.started, game.last_played)]
    if game.columns != MAX_COLUMNS:
        facts.append(spelt(game.columns, "column"))
    if not any(player.cells for player in game.players):
        facts.append("totals only")
    lines = [f"  {folder.name_of(game.path)}  ({', '.join(facts)})", f"    {position(game)}"]
    lines += [f'    "{remark}"' for remark in game.remarks]
    if original := history.copies.get(game.path):
        lines.append(f"    A copy of {folder.name_of(original)}, so it is not counted again")
    return lines


def _as_json(game: Summary, original: Path | None) -> dict[str, Any]:
    return {
        "name": folder.name_of(game.path),
        "path": str(game.path),
        "started": game.started or None,
        "last_played": game.last_played or None,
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
        "remarks": game.remarks,
        "copy_of": folder.name_of(original) if original else None,
    }
