"""A plan as the players see it. The terminal and the page both draw these parts, and word nothing themselves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.record import folder
from companion.rules import standing
from companion.rules.errors import Problem
from companion.rules.game import ROLLS, Game, Player
from companion.rules.owing import rolls_shown
from companion.rules.words import count
from companion.table.intake.arrivals import Action
from companion.table.intake.entries import Entry
from companion.table.intake.pictures import weight_of_doubts
from companion.table.intake.plan import Plan
from companion.table.intake.questions import Risk
from companion.table.wording import turns
from companion.table.wording.record_book import called, position

#: The verdicts, as a list of many games groups them.
_HEADINGS = {
    "new": ("new",),
    "already here, or found twice": ("here", "behind"),
    "adding to a game that is here": ("ahead", "fuller", "redated", "caught up"),
    "putting right a game that is here": ("corrected", "replaced"),
    "kept beside another copy, and counted once": ("parted", "copy"),
    "discarded here, and left out": ("discarded",),
}
#: The problems that such a list puts in a few words beside their game, by their codes.
_IN_BRIEF = {
    "undated": "no date on it",
    "name-guessed": "a name is a guess",
    "wrong-sum": "a wrong sum put right",
    **dict.fromkeys(("next", "owed"), "whose turn it is, or what is owed, is assumed"),
    **dict.fromkeys(("played", "struck-out", "wrong-surplus"), ""),
}


class Standing(NamedTuple):
    name: str
    total: int
    facts: list[str]


class Verdict(NamedTuple):
    """One game: when it was played, each player's true total, and who won."""

    when: str
    heading: str
    standings: list[Standing]
    outcome: str
    #: Whether readings that are in doubt could change that.
    doubts: str


def verdict_on(entry: Entry, game: Game | None = None) -> Verdict | None:
    """Give the verdict on an entry's game, or on the `game` that it was saved as."""
    names_winner = entry.names_winner or bool(game and entry.judged and len(game.players) > len(entry.judged.sheets))
    if not (game := game or entry.game):
        return None
    is_sound = not entry.judged or entry.judged.is_sound
    standings = [Standing(player.name, player.sheet.total, _facts(player)) for player in game.standings]
    outcome = _outcome(game, is_sound) if names_winner else "No winner is named, since not every score is counted."
    heading = _heading(entry, is_sound) if names_winner else "The totals of what could be counted"
    return Verdict(_when(entry), heading, standings, outcome, weight_of_doubts(game, entry.pictures))


def _when(entry: Entry) -> str:
    if not entry.changes:
        return ""
    day = entry.action.game.last_played if entry.action else entry.day
    return f"Played {'on' if day.is_exact else 'in'} {day.in_words}" if day else "The date is not known"


def _heading(entry: Entry, is_sound: bool) -> str:
    if not is_sound:
        return "The totals, with impossible values as written and unreadable ones left out"
    return "The true totals" if entry.judged else "The totals"


def _facts(player: Player) -> list[str]:
    sheet = player.sheet
    if sheet.only_total is not None:
        return []
    facts = [count(sheet.perfects, "Perfect"), count(player.extra_rounds, "extra round")]
    if not sheet.is_full:
        facts.append(f"{sheet.filled} of {sheet.shape.cells} cells")
    if sheet.perfect_game:
        facts.append(f"a Perfect Game, with {sheet.perfect_game}")
    return facts


def _outcome(game: Game, is_sound: bool) -> str:
    if not game.is_over:
        return f"Not finished: {standing.whose_turn(game)}."
    if len(game.players) == 1:
        return "No winner is named, since this is one sheet alone."
    return standing.outcome(game, game.winners) + ("." if is_sound else ", unless the corrections change that.")


def is_unsure(made: Plan) -> bool:
    """Whether an open question may yet change a total or a name, as may the look over that follows them all."""
    has_unproved = any(picture.photo.unproved for entry in made.entries for picture in entry.pictures)
    return any(has_unproved or question.risk >= Risk.SCORE for question in made.questions)


class ListedGame(NamedTuple):
    #: Its place among the plan's entries.
    number: int
    entry: Entry
    words: str
    #: Where it is from, and what is worth knowing of it.
    details: str


def games_by_outcome(made: Plan, by_file: bool) -> dict[str, list[ListedGame]]:
    """List the games, oldest first, under what becomes of them."""
    decided = [(number, entry, entry.action) for number, entry in enumerate(made.entries) if entry.action]
    decided.sort(key=lambda game: game[2].game.last_played)
    lists: dict[str, list[ListedGame]] = {}
    for heading, verdicts in _HEADINGS.items():
        if games := [_listed(*game, by_file) for game in decided if game[2].verdict in verdicts]:
            lists[heading.capitalize()] = games
    return lists


def _listed(number: int, entry: Entry, action: Action, by_file: bool) -> ListedGame:
    like = action.like or (action.game if action.old else None)
    details = [f"as {folder.name_of(like.path)}"] if like and by_file else _in_brief(entry)
    words = f"{action.game.last_played.in_figures}: {position(action.game)}"
    return ListedGame(number, entry, words, "; ".join([source_of(entry), *details]))


def label_of(entry: Entry) -> str:
    """Name a game in a list to choose from."""
    return f"{entry.day.in_figures}: {standing.standings(entry.game) if entry.game else source_of(entry)}"


def source_of(entry: Entry) -> str:
    """Name an entry's files, and its row or its tabs."""
    tabs = dict.fromkeys(sheet.written.tab for sheet in entry.judged.sheets) if entry.judged else {}
    has_others = len(entry.documents) == 1 and len(entry.documents[0].tabs) > len(tabs) > 0
    files = " and ".join(document.path.name for document in entry.documents)
    return ", ".join(filter(None, (files, entry.cell, *(tabs if has_others else ()))))


def _in_brief(entry: Entry) -> list[str]:
    said = [*filter(None, dict.fromkeys(_IN_BRIEF.get(problem.code) for problem in entry.problems))]
    if entry.judged and entry.game and len(entry.game.players) == 1:
        said.append("one sheet alone, so nobody's win")
    return said


def notices_of(made: Plan) -> list[Problem]:
    """List what is worth knowing of many games, apart from what stands beside each in a few words."""
    return [problem for problem in dict.fromkeys(_listed_problems(made)) if problem.severity == "notice"]


def left_out_of(made: Plan) -> list[Problem]:
    """List each file and row of many that could not be used, with the reason."""
    return [problem for problem in dict.fromkeys(_listed_problems(made)) if problem.severity == "error"]


def _listed_problems(made: Plan) -> Iterator[Problem]:
    yield from made.problems
    for entry in made.entries:
        files = " and ".join(document.name for document in entry.documents)
        if not entry.refusal:
            problems = (problem for problem in entry.problems if problem.code not in _IN_BRIEF)
            yield from (problem._replace(file=problem.file or files) for problem in problems)
        elif made.is_bulk or entry.game:
            yield _why_left_out(entry, files)


def _why_left_out(entry: Entry, files: str) -> Problem:
    errors = (problem for problem in entry.problems if problem.severity == "error" and problem.code != "wrong-sum")
    first = next(errors, entry.refusal_as_problem)
    return first._replace(file=first.file or files, message=first.message.removeprefix(f"{files} can't be used: "))


def problems_of(made: Plan) -> list[Problem]:
    """List all that came up about the one game of a plan, the errors first."""
    problems = [*made.problems, *(problem for entry in made.entries for problem in entry.problems)]
    return sorted(problems, key=lambda problem: problem.severity)


def tally(made: Plan) -> str:
    numbers = {words: sum(action.verdict in kinds for action in made.actions) for words, kinds in _HEADINGS.items()}
    parts = "; ".join(f"{number} {words}" for words, number in numbers.items() if number)
    return f"{count(len(made.actions), 'game')} ({parts})" if parts else "no game"


class Proposal(NamedTuple):
    """What saving would do, and the words for agreeing to it."""

    lines: Sequence[str]
    question: str
    button: str


def proposal_of(made: Plan) -> Proposal | None:
    """None if there is nothing to save."""
    if made.has_only_settings:
        return Proposal(["This backup holds settings, and no game."], "Bring them back?", "Bring them back")
    if not made.writes:
        return None
    if made.is_many:
        left_out = len(left_out_of(made))
        rest = f" {left_out} could not be used, and {'is' if left_out == 1 else 'are'} left out." if left_out else ""
        return Proposal([f"Found {tally(made)}.{rest}"], "Import?", "Save the others" if rest else "Save these games")
    return _proposal_for(made.actions[0])


def _proposal_for(action: Action) -> Proposal:
    if action.old and action.verdict == "caught up":
        return Proposal(_gains(action.old.record.game, action.record.game), "Catch the game up?", "Catch the game up")
    if action.verdict in ("corrected", "replaced"):
        lines = ["The game that is here will be put right. The earlier figures stay in its record."]
        return Proposal(lines, "Put the game right?", "Put the game right")
    return Proposal([], "Save this game?", "Save this game")


def _gains(before: Game, after: Game) -> list[str]:
    """Say what a catch-up brings each player, and where the game then stands."""
    lines = []
    for old, new in zip(before.players, after.players, strict=True):
        facts = [turns.more_turns(new.turns - old.turns)]
        facts += [count(new.played, "extra round") + " played"] if new.played != old.played else []
        facts += [turns.owes(new)] if rolls_shown(after, new) < ROLLS and not after.is_over else []
        if new != old:
            lines.append(f"{old.name}: {', '.join(facts)}. The total goes from {old.sheet.total} to {new.sheet.total}.")
    return [*lines, f"Then: {standing.whose_turn(after)}"]


def outcome_of(made: Plan, is_saved: bool, by_file: bool) -> str:
    """Say what became of a plan that was saved, or that had nothing to save."""
    if not made.is_many:
        return what_became_of(made.actions[0], by_file)
    return f"Done: {tally(made)}." if is_saved else f"Found {tally(made)}. Nothing was changed."


def what_became_of(action: Action, by_file: bool) -> str:
    """Two copies can be told apart only by their files, so those are always named so."""
    name = folder.name_of(action.game.path) if by_file or action.like else called(action.game)
    here, day = "This game is already here as", action.game.last_played
    like = folder.name_of(action.like.path) if action.like else ""
    put_right = f"This game was already here as {name}, which is now put right. The earlier figures stay in its record."
    return {
        "new": f"Saved as {name}." if by_file or not action.game.is_over else "Saved. It is in the record book now.",
        "here": f"{here} {name}{f', dated {day}' if day and by_file else ''}. Nothing was added.",
        "behind": f"{here} {name}, and is further on here. Nothing was added.",
        "ahead": f"This game was already here as {name}. The copy is further on, so {name} is now up to date.",
        "fuller": f"This game was already here as {name}, which now has what this adds.",
        "redated": f"{here} {name}, which is now dated {day}.",
        "corrected": put_right,
        "replaced": put_right,
        "discarded": "This game was discarded here, so it stays out.",
        "caught up": f"{name} is now up to date.",
        "copy": f"Saved as {name}. {here} {like}, and the records count it once.",
        "parted": f"{here} {like}, but each copy has turns that the other lacks, so both are kept. This one is saved "
        f"as {name}. The records count only the one that is further on; discard the other.",
    }[action.verdict]
