"""The coach's review of a game: on the screen, as JSON and as a PDF."""

from collections.abc import Sequence

from companion.cli.chart import chart
from companion.cli.output import DOT, print_json, say, text, warn
from companion.coach.advice import caveats
from companion.coach.review import Verdict
from companion.rules.game import Game
from companion.rules.rows import CELLS
from companion.sheets.write.styles import Paper

_CAPTION = "Expected final total, round by round"
_ESTIMATES = "These figures are estimates. Only what was typed is judged, so untyped holds count as luck."


def _paragraphs(game: Game, verdicts: Sequence[Verdict]) -> list[tuple[str, bool]]:
    paragraphs = []
    for each in verdicts:
        end = f"finished on {each.end:.0f}" if game.is_over else f"now expects {each.end:.0f}"
        story = f"from {each.start:.0f}, luck {each.luck:+.0f}, choices {-each.cost:+.0f}"
        paragraphs.append((f"{each.name} {end}: {story}", True))
        for slip in each.costliest:
            when = f"Round {slip.round}" if slip.round <= CELLS else f"Extra round {slip.round - CELLS}"
            paragraphs.append(
                (f"-{slip.cost:.1f}  {when}, {slip.played}. Better: {slip.better}{DOT}{slip.why}.", False)
            )
    return paragraphs


def say_review(game: Game, verdicts: Sequence[Verdict], json: bool) -> None:
    notes = [_ESTIMATES, *caveats(game.rules)]
    if json:
        players = [
            {
                "name": each.name,
                **{key: round(getattr(each, key), 1) for key in ("start", "end", "luck", "cost")},
                "costliest": [slip._replace(cost=round(slip.cost, 1))._asdict() for slip in each.costliest],
                "by_round": [{"round": number, "expected": round(total, 1)} for number, total in each.expected.items()],
            }
            for each in verdicts
        ]
        print_json({"players": players, "notes": notes})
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
