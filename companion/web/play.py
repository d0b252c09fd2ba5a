"""The game's page. A tap sends the turn so far and the version that it saw, and gets the whole page back."""

from typing import Any

from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from companion.record.notation import read_row, read_turn, split_cell, without_comment
from companion.record.reader import Record
from companion.record.typed import quoting
from companion.rules.errors import CompanionError
from companion.rules.referee import Played
from companion.rules.rolling import why_no_borrowing
from companion.rules.scoring import possible_values
from companion.rules.turn import Action, Spot, Turn
from companion.table import correcting, taps
from companion.table.session import OutOfDateError
from companion.table.shared_game import Visit
from companion.table.turn_entry import Piece, Whole, column_or_score, dice_to_offer, read_entry, where_zero_goes
from companion.table.turn_log import origin
from companion.table.wording import corrections, record_book, turns
from companion.table.wording.news import announced
from companion.web import games
from companion.web.sheets import sheet_html
from companion.web.site import site

routes = Blueprint("play", __name__)
_UNDO, _VETO = "tap Undo", "tap Veto"


@routes.get("/")
def show() -> ResponseReturnValue:
    """Show the game; or nothing, if the page that asks has this version already."""
    visit, refusal = None, []
    try:
        visit = site().table.visit()
    except CompanionError as error:
        refusal = [str(error)]
    if request.args.get("since") == (visit.version if visit else ""):
        return Response(status=204)
    return _page(visit) if visit else games.page(refusal=refusal, is_first=True)


@routes.post("/turn")
def turn() -> str:
    visit, line = _visit(), request.form.get("line", "")
    said = without_comment(line).lower()
    if said in ("undo", "redo"):
        return _step(visit, said)
    if "?" in (said[:1], said[-1:]) or said.split()[:1] == ["hint"]:
        return _advice(visit, said.strip("?").removeprefix("hint"))
    if said == "cancel":
        visit.drop_pieces()
        return _page(visit)
    if taking := request.form.get("taking"):
        return _write(visit, read_turn(taking, visit.record.game.shape).turn, zero_to=said)
    if not said:
        return _page(visit)
    with quoting(line):
        entry = read_entry(visit, line)
        if not isinstance(entry, Whole):
            visit.pieces = entry.turn
            called = turns.piece(visit.record.game, *entry) if isinstance(entry, Piece) else ""
            return _page(visit, called=called)
        meant = column_or_score(visit.record.game, entry)
        return _write(visit, meant, line.partition("#")[2]) if isinstance(meant, Turn) else _page(visit, either=meant)


@routes.post("/write")
def write() -> str:
    """Write a whole turn as a button spelt it, in which a bare number is always the column."""
    visit = _visit()
    return _write(visit, read_turn(request.form["turn"], visit.record.game.shape).turn)


@routes.post("/ways")
def ways() -> str:
    visit, wanted = _visit(), request.form["for"]
    game = visit.record.game
    if wanted == "veto":
        return _page(visit, wanted=wanted)
    if wanted in ("zero", "forfeit"):
        return _page(visit, wanted=wanted, ways=taps.to_give_up(game, visit.pieces, Action(wanted)))
    return _page(visit, wanted="row", ways=taps.without_dice(game, visit.pieces, read_row(wanted, game.shape)))


@routes.post("/<any(undo, redo):word>")
def step(word: str) -> str:
    return _step(_visit(), word)


@routes.post("/coach")
def coach() -> str:
    return _advice(_visit(), request.form.get("line", ""))


@routes.post("/cell")
def cell() -> str:
    """Offer to write in a tapped cell, or to put it right; then show the change; and make it once it is agreed."""
    visit = _visit()
    record, game = visit.record, visit.record.game
    name, (spot, _) = game.named(request.form["name"]).name, split_cell(request.form["cell"], game.shape)
    g.shown = {
        "cell": {
            "name": name,
            "spot": spot,
            "held": game.named(name).sheet.at(*spot),
            "origin": origin(record, name, spot),
            "scores": possible_values(spot.row, game.rules),
            "writes": taps.into_cell(game, visit.pieces, name, spot),
        }
    }
    if not (right := request.form.get("score") or request.form.get("right", "").strip()):
        return _page(visit, **g.shown)
    proposal = correcting.propose_fix(visit, [name, f"{spot} {right}"])
    if "agreed" not in request.form:
        return _page(visit, right=right, proposed=corrections.proposed(proposal), **g.shown)
    correcting.accept(visit, proposal)
    visit.drop_pieces()
    return _page(visit, corrections.accepted(proposal, _UNDO))


@routes.errorhandler(CompanionError)
def refuse(error: CompanionError) -> str:
    """Show the game as it stands with the reason, and give back what was typed."""
    line, lines = request.form.get("line", ""), [str(error), *getattr(error, "__notes__", ())]
    if not (visit := g.get("visit")):
        return games.page(refusal=lines, is_first=True)
    if isinstance(error, OutOfDateError):
        visit.drop_pieces()
        g.shown, lines = {}, [error.message]
    elif line and "shown" not in g and (dice := dice_to_offer(visit, line, error)):
        lines.append(f"It fits: {turns.fits(visit.record.game, dice)}")
    return _page(visit, refusal=lines, typed=line if "typed" in request.form else "", **g.get("shown", {}))


def _visit() -> Visit:
    """Open the game for a tap, unless the tap was meant for another version."""
    visit = site().table.visit(request.form["version"]) or abort(404)
    g.visit = visit
    visit.check_up_to_date()
    visit.pieces = Turn(read_turn(request.form.get("so-far", ""), visit.record.game.shape).turn.events)
    return visit


def _write(visit: Visit, turn: Turn, comment: str = "", zero_to: str = "") -> str:
    if question := where_zero_goes(visit.record.game, turn):
        visit.pieces = Turn(turn.events)
        g.shown = {"wanted": "home", "zero": question, "ways": taps.to_move_zero(question)}
        if not zero_to:
            return _page(visit, **g.shown)
        turn = question.answered(zero_to)
    return _page(visit, announced(visit.write(turn, comment), _UNDO))


def _step(visit: Visit, word: str) -> str:
    visit.drop_pieces()
    return _page(visit, (corrections.stepped(correcting.undo_or_redo(visit, word)), []))


def _advice(visit: Visit, line: str) -> str:
    from companion.table.coaching import ask_for_hint
    from companion.table.wording import hints

    hint = ask_for_hint(visit, line, None, False, lambda _: None)
    visit.pieces = Turn(hint.so_far.events)
    return _page(visit, advice=hints.headline(hint), reasons=hints.reasons(hint))


def _page(visit: Visit, said: tuple[str, list[str]] | None = None, **shown: Any) -> str:
    """Draw the game. Unless something else is `said`, it tells of the latest step, whichever screen took it."""
    site().table.keep(visit)
    record, game, so_far = visit.record, visit.record.game, visit.pieces
    if so_far.dice and "wanted" not in shown:
        shown["ways"] = taps.to_score(game, so_far)
    confirmation, called_out = said or (announced(record.outcomes[-1], _UNDO) if record.outcomes else ("", []))
    return render_template(
        "game.html",
        is_first=True,
        version=visit.version,
        tag=visit.tag,
        game=game,
        journal=record.journal,
        so_far=so_far,
        confirmation=confirmation,
        news=[*called_out, *turns.veto_notice(game, _VETO)],
        records=record_book.record_news(visit.file.path) if game.is_over else [],
        sheets=[sheet_html(each.sheet, game.rules, _last_cells(record, each.name)) for each in game.players],
        may_borrow=not why_no_borrowing(game),
        rows_without_dice=taps.rows_without_dice(game),
        **shown,
    )


def _last_cells(record: Record, name: str) -> tuple[Spot, ...]:
    played = (each.turn for each in reversed(record.outcomes) if isinstance(each, Played))
    return next((tuple(turn.cells) for turn in played if turn.name == name or turn.action is Action.VETO), ())
