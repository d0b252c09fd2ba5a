"""The game's page. A tap sends the turn so far and the version that it saw, and gets the whole page back."""

from typing import TYPE_CHECKING, Any

from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.errors import CompanionError
from companion.rules.referee import Played
from companion.rules.rolling import why_no_borrowing
from companion.rules.scoring import possible_values
from companion.rules.turn import Action, Spot, Turn
from companion.table import taps
from companion.table.jobs import correcting, lines, turns
from companion.table.replies import Advised, Ask, Done, Reply
from companion.table.reports.house_rules import what_is_not_standard
from companion.table.session import OutOfDateError
from companion.table.shared_game import Visit
from companion.table.table import Table, table_changed
from companion.table.turn_entry import ColumnOrScore, WhereZeroGoes
from companion.table.turn_log import origin
from companion.table.wording import record_book
from companion.table.wording import turns as wording
from companion.table.wording.news import announced
from companion.web import games
from companion.web.jobs import open_reply
from companion.web.sheets import sheet_html
from companion.web.site import site

if TYPE_CHECKING:
    from companion.record.reader import Record

routes = Blueprint("play", __name__)


@routes.get("/")
def show() -> ResponseReturnValue:
    """Show the game; or nothing, if the page that asks has this version already."""
    visit, refusal, since = None, [], request.args.get("since")
    try:
        visit = site().game.visit()
    except CompanionError as error:
        refusal = [str(error)]
    if since == (visit.version if visit else "") and not site().has_fresh_notices():
        return Response(status=204)
    if visit is None:
        return games.page(refusal=refusal, is_first=True)
    is_another_game = since is not None and not visit.is_game_of(since)
    return _page(visit, moved=table_changed(visit.record.game) if is_another_game else "")


@routes.post("/turn")
def turn() -> ResponseReturnValue:
    table, line = _table(), request.form.get("line", "")
    if lines.is_blank(line):
        return _page(g.visit)
    taking = request.form.get("taking")
    if taking and not lines.read_call(table.game, line):
        question = turns.write_spelt(table, taking)
        if isinstance(question, Ask):
            g.shown = _shown_for(question)
            return _draw(question.answer([line]))
    return _draw(lines.take_line(table, line))


@routes.post("/write")
def write() -> ResponseReturnValue:
    return _draw(turns.write_spelt(_table(), request.form["turn"]))


@routes.post("/ways")
def ways() -> str:
    game, wanted = _table().game, request.form["for"]
    if wanted == "veto":
        return _page(g.visit, wanted=wanted)
    if wanted in ("zero", "forfeit"):
        return _page(g.visit, wanted=wanted, ways=taps.to_give_up(game, g.visit.pieces, Action(wanted)))
    return _page(g.visit, wanted="row", ways=taps.without_dice(game, g.visit.pieces, taps.row_named(game, wanted)))


@routes.post("/<any(undo, redo):word>")
def step(word: str) -> ResponseReturnValue:
    return _draw(lines.take_line(_table(), word))


@routes.post("/coach")
def coach() -> ResponseReturnValue:
    return _draw(lines.take_line(_table(), f"hint {request.form.get('line', '')}"))


@routes.post("/cell")
def cell() -> ResponseReturnValue:
    """Offer to write in a tapped cell, or to put it right; then show the change; and make it once it is agreed."""
    table = _table()
    record, game = table.record, table.game
    name, spot = game.named(request.form["name"]).name, taps.cell_named(game, request.form["cell"])
    g.shown = {
        "cell": {
            "name": name,
            "spot": spot,
            "held": game.named(name).sheet.at(*spot),
            "origin": origin(record, name, spot),
            "scores": possible_values(spot.row, game.rules),
            "writes": taps.into_cell(game, g.visit.pieces, name, spot),
        }
    }
    if not (right := request.form.get("score") or request.form.get("right", "").strip()):
        return _page(g.visit, **g.shown)
    offer = correcting.fix_cell(table, name, spot, right)
    if "agreed" not in request.form:
        return _page(g.visit, right=right, proposed=offer.lines, **g.shown)
    return _draw(offer.accept())


@routes.errorhandler(CompanionError)
def refuse(error: CompanionError) -> str:
    """Show the game as it stands with the reason, and give back what was typed."""
    said = [str(error), *getattr(error, "__notes__", ())]
    if not (visit := g.get("visit")):
        return games.page(refusal=said, is_first=True)
    if isinstance(error, OutOfDateError):
        visit.drop_pieces()
        is_same_game = visit.is_game_of(visit.meant_for)
        g.shown, said = {}, [error.message if is_same_game else f"Nothing was written. {table_changed(visit.seen)}"]
    typed = request.form.get("line", "") if "typed" in request.form else ""
    return _page(visit, refusal=said, typed=typed, **g.get("shown", {}))


def _table() -> Table:
    """Open the game for a tap, unless the tap was meant for another version."""
    visit = g.visit = site().game.visit(request.form["version"]) or abort(404)
    visit.check_up_to_date()
    visit.pieces = taps.read_so_far(visit.record.game, request.form.get("so-far", ""))
    return site().table_at(visit)


def _draw(reply: Reply) -> ResponseReturnValue:
    """Draw a reply on the game's page if it belongs there, and otherwise on a page of its own."""
    visit: Visit = g.visit
    if isinstance(reply, turns.Begun):
        return _page(visit, called=reply.sentence if visit.pieces.events else "")
    if isinstance(reply, Advised):
        visit.pieces = Turn(reply.so_far.events)
        return _page(visit, advice=reply.headline, reasons=reply.reasons)
    if isinstance(reply, Ask) and reply.about:
        return _page(visit, **_shown_for(reply))
    if isinstance(reply, Done) and not reply.links:
        visit.refresh()
        return _page(visit, (reply.sentence, list(reply.news)))
    return open_reply(reply)


def _shown_for(question: Ask) -> dict[str, Any]:
    if isinstance(question.about, ColumnOrScore):
        return {"either": question.about}
    assert isinstance(question.about, WhereZeroGoes)
    g.visit.pieces = Turn(question.about.turn.events)
    return {"wanted": "home", "zero": question.about, "ways": taps.to_move_zero(question.about)}


def _page(visit: Visit, said: tuple[str, list[str]] | None = None, **shown: Any) -> str:
    """Draw the game. Unless something else is `said`, it tells of the latest step, whichever screen took it."""
    site().game.keep(visit)
    record, game, so_far = visit.record, visit.record.game, visit.pieces
    if so_far.dice and "wanted" not in shown:
        shown["ways"] = taps.to_score(game, so_far)
    confirmation, called_out = said or (announced(record.outcomes[-1], "tap Undo") if record.outcomes else ("", []))
    return render_template(
        "game.html",
        is_first=True,
        version=visit.version,
        tag=visit.tag,
        game=game,
        journal=record.journal,
        so_far=so_far,
        confirmation=confirmation,
        news=[*called_out, *wording.veto_notice(game, "tap Veto")],
        records=record_book.record_news(visit.file.path) if game.is_over else [],
        own_rules=what_is_not_standard(game.rules) if game.rules.changes() else "",
        sheets=[sheet_html(player.sheet, game.rules, _last_cells(record, player.name)) for player in game.players],
        may_borrow=not why_no_borrowing(game),
        rows_without_dice=taps.rows_without_dice(game),
        **shown,
    )


def _last_cells(record: "Record", name: str) -> tuple[Spot, ...]:
    played = (step.turn for step in reversed(record.outcomes) if isinstance(step, Played))
    return next((tuple(turn.cells) for turn in played if turn.name == name or turn.action is Action.VETO), ())
