"""The game's page. A tap sends the version and the dice that it saw, and gets the whole page back."""

import gzip
from collections import deque
from dataclasses import dataclass, field
from typing import Any, cast

from flask import Blueprint, Response, abort, current_app, g, request
from flask.typing import ResponseReturnValue

from companion.rules import standing
from companion.rules.errors import CompanionError, IllegalError, Ruling
from companion.rules.turn import Call, Turn
from companion.table import taps, touch
from companion.table.jobs import correcting, lines, turns
from companion.table.replies import Advised, Ask, Done, Reply
from companion.table.session import OutOfDateError
from companion.table.shared_game import Visit
from companion.table.table import Table, table_changed
from companion.table.touch import Focus
from companion.table.turn_entry import ColumnOrScore, WhereZeroGoes, without_rolls
from companion.table.turns_in_hand import TurnsInHand, turn_key, without_call
from companion.web import games
from companion.web.game_page import game_page
from companion.web.jobs import open_reply
from companion.web.site import site

routes = Blueprint("play", __name__)


@dataclass
class _Memory:
    """What the server keeps between taps."""

    in_hand: TurnsInHand = field(default_factory=TurnsInHand)
    #: The latest taps that were saved, so that a second try at one is told so.
    saved: deque[tuple[str, ...]] = field(default_factory=lambda: deque(maxlen=50))


def _memory() -> _Memory:
    return cast(_Memory, current_app.extensions.setdefault("play", _Memory()))


@routes.get("/")
def show() -> ResponseReturnValue:
    """Show the game; or nothing, if the page that asks has all of it already."""
    since = request.args.get("since")
    try:
        visit = site().game.visit(since or request.args.get("at", ""))
    except CompanionError as error:
        return Response(status=204) if since == "" else _without_game(error, is_in_a_game=bool(since))
    if visit is None:
        return Response(status=204) if since == "" and not site().has_fresh_notices() else games.page(is_first=True)
    _take_up_turn(visit)
    is_same_version = visit.version == visit.meant_for
    if since and is_same_version and _has_same_dice(visit) and not site().has_fresh_notices():
        return Response(status=204)
    if not is_same_version:
        is_another_game = since is not None and not visit.is_game_of(since)
        return game_page(visit, moved=table_changed(visit.record.game) if is_another_game else "")
    return game_page(visit, _focus_for(visit))


@routes.post("/hand")
def hand() -> ResponseReturnValue:
    """Add dice or a call to the turn in hand, or take one back. A correction on another screen does not upset this."""
    visit, form = _visit(), request.form
    if form.get("turn-key") == turn_key(visit):
        visit.meant_for = visit.version
    visit.check_up_to_date()
    if "rub" in form:
        visit.pieces = without_rolls(visit.pieces)
    elif "call" in form and not _has_same_dice(visit):  # a second try, or both screens at once
        return game_page(visit)
    elif "line" in form or "call" in form:
        return _draw(turns.add_piece(site().table_at(visit), form.get("line") or form["call"]))
    return _draw(turns.Begun(""))


@routes.post("/take-back/<any(borrow, jinx, mcguffin):call>")
def take_back(call: str) -> ResponseReturnValue:
    _table_with_dice()
    g.visit.pieces = without_call(g.visit.pieces, Call(call))
    return _draw(turns.Begun(""))


@routes.post("/look")
def look() -> str:
    """Light other cells, or show something else. Nothing is changed."""
    _table()
    return game_page(g.visit, _focus_for(g.visit))


@routes.post("/cell")
def cell() -> ResponseReturnValue:
    table = _table_with_dice()
    spot = taps.cell_named(table.session.seen, request.form["cell"])
    return _draw(touch.tap_cell(table, _focus(), request.form["name"], spot))


@routes.post("/write")
def write() -> ResponseReturnValue:
    table = _table_with_dice()
    return _draw(touch.write(table, _focus(), taps.turn_spelt(table.session.seen, request.form["turn"])))


@routes.post("/fix")
def fix() -> ResponseReturnValue:
    """Show what putting a cell right would change, and make the change once it is agreed."""
    table, focus = _table(), _focus()
    offer = correcting.fix_cell(table, focus.name, taps.cell_named(table.game, focus.cell), focus.right)
    return _draw(offer.accept()) if "agreed" in request.form else game_page(g.visit, focus, proposed=offer.lines)


@routes.post("/borrowed")
def borrowed() -> ResponseReturnValue:
    """Add a forgotten borrow to the latest turn. It may be one that was just declared for this turn by mistake."""
    done = correcting.borrowed(_table())
    if "instead" in request.form:
        _memory().in_hand.hold(g.visit, without_call(g.visit.pieces, Call.BORROW))
    return _draw(done)


@routes.post("/<any(undo, redo):word>")
def step(word: str) -> ResponseReturnValue:
    return _draw(lines.take_line(_table(), word))


@routes.post("/turn")
def turn() -> ResponseReturnValue:
    """Take a line from the Turn box."""
    table, line, focus = _table(), request.form.get("line", ""), _focus()
    game = table.session.seen
    if lines.is_blank(line):
        return game_page(g.visit, focus)
    question = touch.zero_to_move(game, g.visit.pieces, focus)
    if question and not lines.read_call(game, line):
        return _draw(turns.write_turn(table, question.answered(line)))
    g.visit.pieces = touch.carried_into(line, game, g.visit.pieces)
    return _draw(lines.take_line(table, line))


@routes.errorhandler(CompanionError)
def refuse(error: CompanionError) -> ResponseReturnValue:
    """Show the game as it stands with the reason, and give back what was typed."""
    if not (visit := g.get("visit")):
        return _without_game(error, is_in_a_game=True)
    visit.pieces = _memory().in_hand.so_far(visit)
    typed = request.form.get("line", "") if "typed" in request.form else ""
    if not typed:
        error.typed = None  # nobody typed the words that a button stands for
    if isinstance(error, OutOfDateError):
        was_saved = _this_tap() in _memory().saved
        return game_page(visit, refusal=[_why_not_taken(visit, was_saved)], typed="" if was_saved else typed)
    said = [str(error), *(getattr(error, "__notes__", ()) if typed else ())]
    shown: dict[str, Any] = {"typed": typed, "may_change_rule": isinstance(error.rule, Ruling) and error.remedy}
    focus = _focus_for(visit)
    try:
        return game_page(visit, focus.without_cell() if request.path == "/cell" else focus, refusal=said, **shown)
    except CompanionError:
        return game_page(visit, refusal=said, **shown)


@routes.after_request
def compress(response: Response) -> Response:
    """Shrink a page that is loaded whole, since every sheet is mostly the same few words."""
    if request.method == "GET" and response.status_code == 200 and request.accept_encodings["gzip"]:
        response.data, response.content_encoding = gzip.compress(response.data, compresslevel=1), "gzip"
    return response


def _without_game(error: CompanionError, is_in_a_game: bool) -> ResponseReturnValue:
    """Answer when the game can't be read. A screen that is in it stays there, since the next try may well succeed."""
    if is_in_a_game and not Table().is_cleared:
        return Response(str(error), 503, mimetype="text/plain")
    return games.page(refusal=[str(error)], is_first=True)


def _why_not_taken(visit: Visit, was_saved: bool) -> str:
    if not visit.is_game_of(visit.meant_for):
        return f"Nothing was written. {table_changed(visit.seen)}"
    reason = "That was saved already, just once." if was_saved else "The game has moved on, so that tap was not taken."
    return f"{reason} Now: {standing.whose_turn(visit.record.game)}."


def _this_tap() -> tuple[str, ...]:
    return request.path, *(request.form.get(name, "") for name in ("version", "line", "cell", "turn", "right"))


def _focus() -> Focus:
    return Focus.read(request.values)


def _focus_for(visit: Visit) -> Focus:
    """Give what the screen is doing, less whatever rested on dice that have changed since."""
    return _focus() if _has_same_dice(visit) else _focus().for_other_dice()


def _has_same_dice(visit: Visit) -> bool:
    return request.values.get("so-far", "") == visit.pieces.words


def _take_up_turn(visit: Visit) -> None:
    """Give a visit the turn in hand."""
    g.visit, in_hand = visit, _memory().in_hand
    if visit.version == visit.meant_for and (seen := request.values.get("so-far")):
        in_hand.adopt(visit, taps.read_so_far(visit.seen, seen))
    visit.pieces = in_hand.so_far(visit)


def _visit() -> Visit:
    visit = site().game.visit(request.form["version"]) or abort(404)
    _take_up_turn(visit)
    return visit


def _table() -> Table:
    """Open the game for a tap, unless the tap was meant for another version."""
    visit = _visit()
    visit.check_up_to_date()
    return site().table_at(visit)


def _table_with_dice() -> Table:
    """Open the game for a tap that rests on the dice, unless another screen has changed them."""
    table = _table()
    if not _has_same_dice(g.visit) and _focus().rests_on_dice:
        raise IllegalError("The dice have just been changed on another screen, so that tap was not taken.")
    return table


def _draw(reply: Reply | Focus) -> ResponseReturnValue:
    """Draw a reply on the game's page if it belongs there, and otherwise on a page of its own."""
    visit: Visit = g.visit
    if isinstance(reply, Focus):
        return game_page(visit, reply)
    if isinstance(reply, turns.Begun):
        return _carry(visit.pieces, Focus(), called=reply.sentence if visit.pieces.events else "")
    if isinstance(reply, Advised):
        return _carry(reply.so_far, Focus(coach="ask"))
    if isinstance(reply, Ask) and isinstance(reply.about, ColumnOrScore):
        return game_page(visit, either=reply.about)
    if isinstance(reply, Ask) and isinstance(reply.about, WhereZeroGoes):
        return _carry(reply.about.turn, Focus(taking=reply.about.taking))
    if not isinstance(reply, Done) or reply.links:
        return open_reply(reply)
    if visit.version != visit.meant_for:
        _memory().saved.append(_this_tap())
    visit.refresh()
    visit.pieces = _memory().in_hand.so_far(visit)
    return game_page(visit, said=reply)


def _carry(turn: Turn, focus: Focus, **shown: Any) -> str:
    visit: Visit = g.visit
    _memory().in_hand.hold(visit, Turn(turn.events))
    visit.pieces = _memory().in_hand.so_far(visit)
    return game_page(visit, focus, **shown)
