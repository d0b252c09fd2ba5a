"""Taking a game out of the lists and the records, and bringing one back. No file is ever deleted."""

import os
from functools import partial
from pathlib import Path

from companion.files.names import for_people
from companion.record import folder
from companion.record.history.games import History, read_discarded, read_history
from companion.rules.errors import Remedy, UnreadableError
from companion.table.blocks import texts
from companion.table.jobs.starting import play
from companion.table.replies import Done, Link, Offer, Report
from companion.table.table import Table
from companion.table.wording.record_book import position, titles


def discard(table: Table) -> Offer:
    """Offer to discard the game in hand, which may be damaged or missing."""
    history = read_history()
    path = _listed_path(table, history)
    game = next((game for game in history.games if game.path == path), None)
    name = folder.name_of(path)
    if game:
        name = f'"{titles(history.games)[path]}"' if table.is_touch else f"{name} ({position(game)})"
    original = history.copies.get(path, path)
    family = (other.path for other in history.games if history.copies.get(other.path, other.path) == original)
    copies = [other for other in family if other != path]
    lines = ["It leaves the lists and the record book, and can be brought back."] if table.is_touch else []
    return Offer(f"Discard {name}?", partial(_discard, table, path, name, copies), lines, yes="Discard it")


def _listed_path(table: Table, history: History) -> Path:
    if table.opened:
        wanted: Path | None = table.path
    else:
        wanted = folder.game_on_table() if table.named is None else folder.path_of(table.named)
    if wanted is None:
        raise UnreadableError("There is no game to discard.")
    listed = [*(game.path for game in history.games), *history.damaged, *history.missing]
    if path := next((path for path in listed if folder.is_same_file(path, wanted)), None):
        return path
    remedy = Remedy("To see them, run: companion games")
    raise UnreadableError(f"{table.named or wanted} is not among the games here.", remedy=remedy)


def _discard(table: Table, path: Path, name: str, copies: list[Path]) -> Done:
    kept = folder.discard(path)
    news, tips, links = [], [], []
    if os.path.exists(kept):
        news.append("Its file is kept, and it is listed among the discarded games.")
        links.append(Link("Bring it back", partial(bring_back, table, kept)))
        if kept == path:
            tips.append(Remedy("To bring it back: companion play {}", "game", (folder.name_of(kept),)))
        else:
            tips.append(Remedy("To bring it back: companion import {}", "", (for_people(str(kept)),)))
    for copy in copies:
        news.append("A copy of it is still here.")
        tips.append(Remedy("To discard that too: companion discard {}", "game", (folder.name_of(copy),)))
        links.append(Link("Discard the copy too", partial(discard, table.at(copy))))
    return Done(f"Discarded {name}.", news, tips=tips, links=links)


def discarded_games(table: Table) -> Report:
    games = read_discarded()[::-1]
    links = [Link(title, partial(_offer_back, table, path, title)) for path, title in titles(games).items()]
    words = "Choose one to bring it back." if games else "No game has been discarded."
    return Report("Discarded games", texts(words), links=links)


def _offer_back(table: Table, path: Path, title: str) -> Offer:
    return Offer(f'Bring back "{title}"?', partial(bring_back, table, path), yes="Bring it back")


def bring_back(table: Table, path: Path) -> Done:
    """Have a discarded game count again. The table stays as it is."""
    from companion.table.intake import showing
    from companion.table.intake.desk import Desk
    from companion.table.intake.documents import documents_at
    from companion.table.intake.goals import Import
    from companion.table.intake.options import Options
    from companion.table.intake.questions import Risk

    if path.parent != folder.discarded_folder():
        folder.keep_listed(path)
        return Done("It is back among the games.", links=[Link("Play it", partial(play, table.at(path)))])
    desk = Desk(documents_at([path]), Options(Import(is_to_play=False), Risk.SCORE))
    [action] = desk.save(desk.plan()).plan.actions
    if action.verdict == "new":
        path.unlink(missing_ok=True)  # it is in the games folder again, letter for letter
    links = [] if action.game.is_over else [Link("Play it", partial(play, table.at(action.game.path)))]
    return Done(
        "It is back among the games." if action.verdict == "new" else showing.what_became_of(action, False), links=links
    )
