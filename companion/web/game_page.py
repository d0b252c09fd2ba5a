"""Drawing the game's page, for whatever one screen is in the middle of."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from flask import render_template
from markupsafe import Markup

from companion.rules.game import Game, Player
from companion.rules.owing import rolls_shown
from companion.rules.referee import Played
from companion.rules.rolling import why_no_borrowing
from companion.rules.scoring import possible_values
from companion.rules.turn import Action, Spot
from companion.table import taps, touch
from companion.table.correcting import open_turn
from companion.table.jobs.turns import Written
from companion.table.replies import Done
from companion.table.reports.house_rules import what_is_not_standard
from companion.table.shared_game import Visit
from companion.table.touch import Focus, Placing
from companion.table.turn_log import origin
from companion.table.turns_in_hand import turn_key
from companion.table.wording import record_book
from companion.table.wording import touch as touch_wording
from companion.table.wording.columns import column_needs
from companion.table.wording.corrections import latest_step
from companion.table.wording.news import announced
from companion.table.wording.turns import veto_notice
from companion.web.sheets import Marks, sheet_html
from companion.web.site import site

if TYPE_CHECKING:
    from companion.record.reader import Record
    from companion.table.pointing import Pointer

_THE_TURN = Focus()


def game_page(visit: Visit, focus: Focus = _THE_TURN, said: Done | None = None, **shown: Any) -> str:
    site().game.keep(visit)
    record, game, so_far = visit.record, visit.record.game, visit.pieces
    placing = touch.find_placing(record, so_far, focus)
    coach = _coach(visit, focus) if focus.coach else None
    acting = _acting(game, focus, placing)
    cell = taps.cell_named(game, focus.cell) if focus.cell else None
    column = next((column for column in game.shape.columns if str(column) == focus.column), 0)
    marks = Marks(tapped=cell, column=column, advised=tuple(coach.cells) if coach else ())
    if not placing and not focus.doing:
        shown["news"] = _news(record)
    return render_template(
        "game.html",
        is_first=True,
        version=visit.version,
        tag=visit.tag,
        turn_key=turn_key(visit),
        view=urlencode(focus.fields | ({"so-far": so_far.words} if so_far.events else {})),
        game=game,
        so_far=so_far,
        focus=focus,
        placing=placing,
        acting=acting,
        coach=coach,
        cell=cell and _about_cell(visit, acting, cell),
        needs=column and column_needs(_as_drawn(acting, placing).sheet, column),
        sheets=[_sheet(record, player, placing, marks if player is acting else Marks()) for player in game.players],
        records=record_book.record_news(visit.file.path) if game.is_over else [],
        own_rules=what_is_not_standard(game.rules) if game.rules.changes() else "",
        may_borrow=not why_no_borrowing(game),
        rolls_shown=rolls_shown,
        tips=touch_wording,
        **shown | _about_latest_step(record, said),
    )


def _coach(visit: Visit, focus: Focus) -> "Pointer":
    from companion.table.pointing import point

    visit.meant_for = visit.version  # advice is for the game as it is drawn
    return point(site().table_at(visit), int(focus.coach) if focus.coach in ("0", "1", "2") else None)


def _acting(game: Game, focus: Focus, placing: Placing | None) -> Player:
    """Give the player whose sheet a phone should show."""
    if focus.name:
        return game.named(focus.name)
    if placing:
        return game.named(placing.game.player.name)
    return game.standings[0] if game.is_over else game.player


def _as_drawn(player: Player, placing: Placing | None) -> Player:
    """Give a player as their sheet is drawn, which while a turn is placed is as it stands for that choice."""
    return placing.game.player if placing and placing.game.player.name == player.name else player


def _sheet(record: "Record", player: Player, placing: Placing | None, marks: Marks) -> Markup:
    rules = record.game.rules
    if placing and placing.game.player.name == player.name:
        return sheet_html(placing.game.player.sheet, rules, marks, placing)
    return sheet_html(player.sheet, rules, replace(marks, latest=_last_cells(record, player.name)))


def _last_cells(record: "Record", name: str) -> tuple[Spot, ...]:
    played = (step.turn for step in reversed(record.outcomes) if isinstance(step, Played))
    return next((tuple(turn.cells) for turn in played if turn.name == name or turn.action is Action.VETO), ())


def _about_cell(visit: Visit, player: Player, spot: Spot) -> dict[str, Any]:
    held = player.sheet.at(*spot) if spot.column else None
    return {
        "spot": spot,
        "held": held,
        "origin": "" if held is None else origin(visit.record, player.name, spot),
        "scores": possible_values(spot.row, visit.seen.rules),
        "turns": taps.by_score(visit.seen, visit.pieces, spot),
    }


def _is_turn_latest(record: "Record") -> bool:
    journal = record.journal
    return bool(journal.done) and journal.done[-1].kind == "turn" and not journal.undone


def _news(record: "Record") -> list[str]:
    """Call out the latest turn's news, whichever screen wrote it or changed it."""
    journal = record.journal
    edits = journal.done[-1].edits if journal.done and not journal.undone else []
    is_about_latest = bool(edits) and edits[0].place == len(record.outcomes) - 1
    news = announced(record.outcomes[-1], "tap Undo")[1] if is_about_latest else []
    return [*news, *veto_notice(record.game, "tap Veto")]


def _about_latest_step(record: "Record", said: Done | None) -> dict[str, Any]:
    """Give the line beside Undo, which is always about the step that Undo takes back, and what that step allows."""
    undoes = f"Undo takes back {latest_step(record)}." if record.journal.done else ""
    beside_undo = announced(record.outcomes[-1])[0] if _is_turn_latest(record) else undoes
    shown: dict[str, Any] = {}
    if isinstance(said, Written):
        beside_undo = said.sentence  # which also says why the method picked that column
    elif said:
        beside_undo, shown = undoes, {"told": [said.sentence, *said.news]}
    return shown | {
        "undoes": undoes,
        "beside_undo": beside_undo,
        "may_redo": bool(record.journal.undone),
        "latest": open_turn(record),
        "catchable": touch.may_be_caught(record),
        "borrower": touch.may_have_borrowed(record),
    }
