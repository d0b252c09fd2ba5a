"""Games and the record book in words."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from companion.files.days import UNDATED
from companion.files.names import for_people
from companion.record.history.figures import Figures, margin
from companion.record.history.summaries import Summary
from companion.rules.hands import STANDARD_ROWS, row_called
from companion.rules.standing import DOT
from companion.rules.words import count, listed
from companion.table.broken_records import Broken, records_broken

_OF_CELLS = {
    "perfects": "Perfects",
    "perfects_per_game": "Perfects a game",
    "yahtzees": "Yahtzees",
    "zeros": "Zeros",
    "zeros_per_game": "Zeros a game",
    "perfect_games": "Perfect Games",
    "clean_games": "Zeros only in Yahtzee",
}
_ROOM_FOR_REMARKS = 80
_ROW_LABELS = {row.key: row.label for row in STANDARD_ROWS}


def standings(game: Summary) -> str:
    players = sorted(game.players, key=lambda player: (player.has_left, -player.total))
    return ", ".join(f"{player.name} {player.total}" + " (left)" * player.has_left for player in players)


def remarks_briefly(game: Summary) -> list[str]:
    """Quote as much of a game's remarks as a list has room for. Empty if it has none."""
    words = DOT.join(game.remarks)
    if len(words) > _ROOM_FOR_REMARKS:
        words = words[:_ROOM_FOR_REMARKS].rstrip() + "..."
    return [f'"{words}"'] if words else []


def when(day: str | None) -> str:
    return day or UNDATED


def period(first: str, last: str) -> str:
    return when(last) if first in ("", last) else f"{first} to {last}"


def figure_rows(people: Sequence[Figures]) -> list[list[str]]:
    """Give a label, and then a cell for each person, for each of their own figures."""
    rows = [
        ["Games", *(str(each["games"]) for each in people)],
        ["Wins", *(str(each["wins"]) for each in people)],
        ["  share of games", *map(share_won, people)],
        ["Longest winning streak", *(str(each["longest_streak"]) for each in people)],
        ["Average total", *(f"{each['mean']:.0f}" for each in people)],
        ["Best total", *(str(each["best"]) for each in people)],
        ["  played", *(when(each["best_date"]) for each in people)],
        ["Worst total", *(str(each["worst"]) for each in people)],
        ["  played", *(when(each["worst_date"]) for each in people)],
    ]
    if any(each["games_with_cells"] for each in people):
        rows.append(["Games with sheets", *(str(each["games_with_cells"]) for each in people)])
        for key, label in _OF_CELLS.items():
            rows.append([f"  {label}", *(str(each[key]) if each["games_with_cells"] else "-" for each in people)])
    if any(each["games_with_turns"] for each in people):
        rows.append(["Games with typed turns", *(str(each["games_with_turns"]) for each in people)])
        rows.append(["  Mega Yahtzees", *(str(p["mega_yahtzees"]) if p["games_with_turns"] else "-" for p in people)])
    return rows


def share_won(person: Figures) -> str:
    return f"{person['wins'] / person['games']:.0%}"


def wins(people: Sequence[Figures]) -> list[str]:
    """Give the record book's first line, if anybody has won a game."""
    won = (f"{each['name']} {each['wins']} of {each['games']} ({share_won(each)})" for each in people)
    return [f"Wins: {', '.join(won)}."] if any(each["wins"] for each in people) else []


def zero_rows(person: Figures) -> str:
    """Name the rows in which most of a person's zeros ended up."""
    most = sorted(person["zeros_by_row"].items(), key=lambda pair: -pair[1])[:4]
    return ", ".join(f"{_ROW_LABELS.get(key) or row_called(key).label} {zeros}" for key, zeros in most if zeros)


def head_to_head(meeting: Figures) -> str:
    (first, second), (won, lost) = meeting["players"], meeting["wins"]
    return f"{first} {won}, {second} {lost}" + (f", tied {meeting['ties']}" if meeting["ties"] else "")


def scores(contest: Figures) -> str:
    return ", ".join(f"{player['name']} {player['total']}" for player in contest["players"])


def lead(contest: Figures) -> str:
    return f"{contest['winners'][0]} by {contest['margin']}" if contest["margin"] else "a tie"


def longest_streak(people: Sequence[Figures]) -> tuple[int, str, str] | None:
    """Give the longest run of wins, whose it is and when it was, if anybody has won twice running."""
    wins = max(each["longest_streak"] for each in people)
    holders = [each for each in people if each["longest_streak"] == wins]
    if wins < 2:
        return None
    dates = period(*holders[0]["longest_streak_dates"]) if len(holders) == 1 else ""
    return wins, listed(each["name"] for each in holders), dates


def streaks_going(people: Sequence[Figures]) -> list[str]:
    going = (each for each in people if each["current_streak"] > 1)
    return [f"{each['name']} has won the last {count(each['current_streak'], 'game')}." for each in going]


def together(figures: Figures) -> list[str]:
    """Say what the table has done as a whole."""
    if not figures["games"]:
        return []
    players, day = listed(figures["best_players"]), when(figures["best_date"])
    lines = [f"Best combined total: {figures['best_total']} ({day}: {players})"]
    if figures["most_perfects"]:
        most = f"{figures['most_perfects']} in one game ({when(figures['most_perfects_date'])})"
        lines.append(f"Perfects together: {figures['perfects']}, and at best {most}")
    if change := trend(figures):
        lines.append(f"Over the years: the average sheet {change[1]}")
    return lines


def trend(figures: Figures) -> tuple[int, str] | None:
    """Give the change in the table's average sheet from its first year to its latest, as a figure and in words."""
    if len(figures["years"]) < 2:
        return None
    first, *_, last = figures["years"]
    old, new = round(first["mean"]), round(last["mean"])
    return new - old, f"went from {old} in {first['year']} to {new} in {last['year']}"


def title(game: Summary) -> str:
    """Name a game as its players would: "Ann and Ben, begun 25 December: round 31"."""
    if game.is_over:
        return f"{game.last_played.in_words if game.last_played else UNDATED.title()}: {position(game)}"
    return f"{_begun(game)}: {_stage(game)}"


def titles(games: Sequence[Summary]) -> dict[Path, str]:
    """Title each game. Games whose titles would be alike get their totals too, and if need be their files' names."""
    found = {game.path: title(game) for game in games}
    for more in (_totals_so_far, _file_name):
        counts = Counter(found.values())
        found |= {game.path: found[game.path] + more(game) for game in games if counts[found[game.path]] > 1}
    return found


def _totals_so_far(game: Summary) -> str:
    return "" if game.is_over else f", {standings(game)}"


def _file_name(game: Summary) -> str:
    return f" ({for_people(game.path.stem)})"


def called(game: Summary) -> str:
    """Name a game within a sentence."""
    return f'"{_begun(game)}"'


def _begun(game: Summary) -> str:
    begun = f"begun {game.started.in_words}" if game.started else UNDATED
    return f"{listed(player.name for player in game.seated)}, {begun}"


def _stage(game: Summary) -> str:
    return f"round {game.round}" if game.round else "extra rounds"


def did_you_mean(typed: str, known: str) -> str:
    return f"{typed} has not played here before. Did you mean {known}?"


def position(game: Summary) -> str:
    """Say where a game stands, or how it ended."""
    if not game.is_over:
        return f"{standings(game)}. {game.next}'s turn{DOT}{_stage(game)}"
    if len(game.winners) > 1:
        return f"{standings(game)}. {listed(game.winners)} share the win"
    lead = margin(game)
    return standings(game) + (f". {game.winners[0]} wins by {lead}" if lead else "")


def record_news(path: Path) -> list[str]:
    """Word the family records that a finished game set."""
    broken, has_other_rules = records_broken(path)
    return [_broken(each, " under these rules" * has_other_rules) for each in broken]


def _broken(broken: Broken, among: str) -> str:
    what, name, new, old, old_day = broken
    was = f"It was {old} ({when(old_day)})."
    match what:
        case "best":
            return f"A family record! {name}'s {new} is the best total{among}. {was}"
        case "own best":
            return f"{name}'s own record{among} falls: {new}. {was}"
        case "perfects":
            return f"A family record! The most Perfects{among}: {name}'s {new}. {was}"
        case "biggest win":
            return f"A family record! The biggest win{among}, by {new}. {was}"
        case "closest game":
            return f"A family record! The closest game{among}: {f'by {new}' if new else 'a tie'}. {was}"
        case "streak":
            return f"A family record! {name} has won {new} in a row."
