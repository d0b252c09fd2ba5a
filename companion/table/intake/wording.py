"""What a plan found and what becomes of each game, in the players' words."""

from collections.abc import Sequence

from companion.record import folder
from companion.rules import standing
from companion.rules.game import ROLLS, Game
from companion.rules.standing import DOT
from companion.rules.words import count
from companion.table.intake.entries import Entry
from companion.table.intake.library import Action
from companion.table.wording import turns
from companion.table.wording.record_book import called

#: The verdicts, as a list of many games groups them.
HEADINGS = {
    "new": ("new",),
    "already here, or found twice": ("here", "behind"),
    "adding to a game that is here": ("ahead", "fuller", "redated", "caught up"),
    "kept beside another copy, and counted once": ("parted", "copy"),
    "discarded here, and left out": ("discarded",),
}
#: The problems that such a list puts in a few words beside their game, by their codes.
REMARKS = {
    "undated": "no date on it",
    "name-guessed": "a name is a guess",
    "wrong-sum": "a wrong sum put right",
    **dict.fromkeys(("next", "owed"), "whose turn it is, or what is owed, is assumed"),
    **dict.fromkeys(("played", "struck-out", "wrong-surplus"), ""),
}


def verdict(action: Action, by_file: bool) -> str:
    """Say what became of a game. Two copies can be told apart only by their files, so those are always named so."""
    name = folder.name_of(action.game.path) if by_file or action.like else called(action.game)
    here = "This game is already here as"
    like = folder.name_of(action.like.path) if action.like else ""
    return {
        "new": f"Saved as {name}.",
        "here": f"{here} {name}, dated {action.game.last_played}. Nothing was added.",
        "behind": f"{here} {name}, and is further on here. Nothing was added.",
        "ahead": f"This game was already here as {name}. The copy is further on, so {name} is now up to date.",
        "fuller": f"This game was already here as {name}, which now has what this adds.",
        "redated": f"{here} {name}, which is now dated {action.game.last_played}.",
        "discarded": "This game was discarded here, so it stays out.",
        "caught up": f"{name} is now up to date.",
        "copy": f"Saved as {name}. {here} {like}, and the records count it once.",
        "parted": f"{here} {like}, but each copy has turns that the other lacks, so both are kept. This one is saved "
        f"as {name}. The records count only the one that is further on; discard the other.",
    }[action.verdict]


def tally(actions: Sequence[Action]) -> str:
    numbers = {words: sum(each.verdict in verdicts for each in actions) for words, verdicts in HEADINGS.items()}
    parts = "; ".join(f"{number} {words}" for words, number in numbers.items() if number)
    return f"{count(len(actions), 'game')} ({parts})"


def source(entry: Entry) -> str:
    """Name an entry's files, and its row or its tabs."""
    tabs = dict.fromkeys(each.written.tab for each in entry.judged.sheets) if entry.judged else {}
    has_others = len(entry.documents) == 1 and len(entry.documents[0].tabs) > len(tabs) > 0
    files = " and ".join(each.path.name for each in entry.documents)
    return ", ".join(filter(None, (files, entry.cell, *(tabs if has_others else ()))))


def remarks(entry: Entry) -> list[str]:
    is_alone = entry.game and len(entry.game.players) == 1 and entry.judged
    said = (REMARKS.get(each.code) for each in entry.problems)
    return [*filter(None, dict.fromkeys(said)), *["one sheet alone, so nobody's win"] * bool(is_alone)]


def totals(game: Game, is_sound: bool, names_winner: bool) -> list[str]:
    """Give each player's true total, and who won."""
    unsound = "The totals, with impossible values as written and unreadable ones left out:"
    lines = [
        "The totals of what could be counted:" if not names_winner else "The true totals:" if is_sound else unsound
    ]
    for player in game.standings:
        sheet = player.sheet
        facts = [str(sheet.total), count(sheet.perfects, "Perfect"), count(player.extra_rounds, "extra round")]
        facts += [] if sheet.is_full else [f"{sheet.filled} of {sheet.shape.cells} cells"]
        facts += [f"a Perfect Game, with {sheet.perfect_game}"] if sheet.perfect_game else []
        lines.append(f"  {player.name}  {DOT.join(facts if sheet.only_total is None else facts[:1])}")
    if not names_winner:
        return [*lines, "No winner is named, since not every score is counted."]
    if not game.is_over:
        return [*lines, f"Not finished: {standing.whose_turn(game)}."]
    if len(game.players) == 1:
        return [*lines, "No winner is named, since this is one sheet alone."]
    return [
        *lines,
        standing.outcome(game, game.winners) + ("." if is_sound else ", unless the corrections change that."),
    ]


def gains(before: Game, after: Game) -> list[str]:
    """Say what a catch-up brings each player, and where the game then stands."""
    lines = []
    for old, new in zip(before.players, after.players, strict=True):
        facts = [turns.more_turns(new.turns - old.turns)]
        facts += [count(new.played, "extra round") + " played"] if new.played != old.played else []
        facts += [turns.owes(new)] if new.rolls < ROLLS and not after.is_over else []
        if new != old:
            lines.append(f"{old.name}: {', '.join(facts)}. The total goes from {old.sheet.total} to {new.sheet.total}.")
    return [*lines, f"Then: {standing.whose_turn(after)}"]
