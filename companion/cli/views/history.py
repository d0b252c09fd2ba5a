"""The family's games and their records, on the screen and as JSON."""

from typing import Any

from rich.table import Table

from companion.cli.output import console, print_json, say, text, warn
from companion.cli.views.chart import chart
from companion.record import folder
from companion.record.history import History, statistics
from companion.rules.standard import ROWS
from companion.rules.words import count
from companion.table import summary

_FIGURES = {
    "games": "Games",
    "wins": "Wins",
    "best": "Best total",
    "mean": "Mean total",
    "perfects": "Perfects",
    "yahtzees": "Yahtzees",
    "zeros": "Zeros",
    "perfect_games": "Perfect Games",
    "mega_yahtzees": "Mega Yahtzees",
}
_PLAYERS_ACROSS = 4


def _warn_of_damage(history: History) -> None:
    warn(*(f"Left out: {reason}" for reason in history.damaged.values()))


def _damaged(history: History) -> list[dict[str, str]]:
    return [{"path": str(path), "message": reason} for path, reason in history.damaged.items()]


def say_games(history: History, json: bool) -> None:
    _warn_of_damage(history)
    if json:
        summaries = [each.as_json() for each in history.games]
        print_json({"folder": str(folder.home()), "games": summaries, "damaged": _damaged(history)})
        return
    for heading, is_over in (("Finished", True), ("Under way", False)):
        chosen = [each for each in history.games if each.game.is_over == is_over]
        if chosen:
            say(text(heading, "bold"))
        for path, started, last, game in chosen:
            days = started if started == last else f"{started} to {last}"
            say(f"  {folder.name_of(path)}  ({days})", f"    {summary.standings(game)}. {summary.whose_turn(game)}")
    if not history.games:
        say("There are no games yet. Start one with: companion play Ann Ben")
    say(text(f"Games are kept in {folder.home()}"))


def say_stats(history: History, json: bool) -> None:
    _warn_of_damage(history)
    figures = statistics(history.games)
    if json:
        print_json(figures | {"damaged": _damaged(history)})
        return
    say(f"{count(figures['games'], 'finished game')}, and {figures['unfinished']} under way.")
    people = figures["players"]
    if not people:
        return
    for start in range(0, len(people), _PLAYERS_ACROSS):
        console().print(_figures_table(people[start : start + _PLAYERS_ACROSS]))
    say("", *(f"Zeros of {person['name']} end up in: {_zero_rows(person)}" for person in people if person["zeros"]))
    for meeting in figures["head_to_head"]:
        (first, second), (won, lost) = meeting["players"], meeting["wins"]
        say(f"Head to head: {first} {won}, {second} {lost}" + (f", tied {meeting['ties']}" if meeting["ties"] else ""))
    _say_chart(history, people)


def _figures_table(people: list[dict[str, Any]]) -> Table:
    table = Table("", box=None)
    for person in people:
        table.add_column(text(person["name"]), justify="right", overflow="fold")
    for key, label in _FIGURES.items():
        table.add_row(label, *(str(person[key]) for person in people))
    return table


def _zero_rows(person: dict[str, Any]) -> str:
    counts = sorted(((person["zeros_by_row"][row.key], row.label) for row in ROWS), key=lambda pair: -pair[0])
    return ", ".join(f"{label} {number}" for number, label in counts[:4] if number)


def _say_chart(history: History, people: list[dict[str, Any]]) -> None:
    finished = [each for each in history.games if each.game.is_over]
    series = {person["name"]: {each["game"]: each["total"] for each in person["totals"]} for person in people}
    say("", text("Totals, game by game", "bold"), *chart(series, finished[0].last_played, finished[-1].last_played))
