"""The coach's review of a game: on the screen, as JSON and as a PDF."""

from collections.abc import Sequence
from typing import Any

from companion.cli.output import print_json, say, text, warn
from companion.cli.views.chart import chart
from companion.coach.advice import caveats
from companion.coach.review import Verdict
from companion.rules.game import Game
from companion.sheets.write.styles import Paper
from companion.table.summary import DOT

_CAPTION = "Expected final total, round by round"
_ESTIMATES = "These figures are estimates. Only what was typed is judged, so untyped holds count as luck."


def _paragraphs(game: Game, verdicts: Sequence[Verdict]) -> list[tuple[str, bool]]:
    paragraphs = []
    for each in verdicts:
        end = f"finished on {each.end:.0f}" if game.is_over else f"now expects {each.end:.0f}"
        story = f"from {each.start:.0f}, luck {each.luck:+.0f}, choices {-each.cost:+.0f}"
        paragraphs.append((f"{each.name} {end}: {story}", True))
        for slip in each.costliest:
            when = (
                f"Round {slip.round}"
                if slip.round <= game.shape.cells
                else f"Extra round {slip.round - game.shape.cells}"
            )
            paragraphs.append(
                (f"-{slip.cost:.1f}  {when}, {slip.played}. Better: {slip.better}{DOT}{slip.why}.", False)
            )
    return paragraphs


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "name": verdict.name,
        "start": round(verdict.start, 1),
        "end": round(verdict.end, 1),
        "luck": round(verdict.luck, 1),
        "cost": round(verdict.cost, 1),
        "costliest": [
            {
                "cost": round(slip.cost, 1),
                "round": slip.round,
                "played": slip.played,
                "better": slip.better,
                "why": slip.why,
            }
            for slip in verdict.costliest
        ],
        "by_round": [{"round": number, "expected": round(total, 1)} for number, total in verdict.expected.items()],
    }


def say_review(game: Game, verdicts: Sequence[Verdict], json: bool) -> None:
    notes = [_ESTIMATES, *caveats(game.rules)]
    if json:
        print_json({"players": [_verdict_json(each) for each in verdicts], "notes": notes})
        return
    say(*(text(words, "bold") if is_heading else f"  {words}" for words, is_heading in _paragraphs(game, verdicts)))
    rounds = [number for each in verdicts for number in each.expected]
    series = {each.name: each.expected for each in verdicts}
    say("", text(_CAPTION, "bold"), *chart(series, f"round {min(rounds)}", str(max(rounds))), *notes)


def review_pdf(game: Game, verdicts: Sequence[Verdict], paper: Paper) -> bytes:
    from companion.sheets.write.chart_pdf import write_chart
    from companion.sheets.write.pdf_canvas import glyph_notices

    warn(*glyph_notices(game.names))
    caption = " ".join([f"{_CAPTION}.", _ESTIMATES, *caveats(game.rules)])
    series = {each.name: each.expected for each in verdicts}
    return write_chart("Where the game was won", caption, series, _paragraphs(game, verdicts), paper)
