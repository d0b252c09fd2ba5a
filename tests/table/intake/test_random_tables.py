"""Tables that are built at random from known games give those games or a question, and never anything else."""

import csv
import io
import random
from datetime import date, timedelta

import pytest

from companion.table.intake.documents import Document
from companion.table.intake.goals import Check
from companion.table.intake.options import Options
from companion.table.intake.plan import plan

PEOPLE = ["Ann", "Ben", "Cy", "Mary Jo", "Max", "Win", "Zo\u00eb", "Gran"]
DATE_HEADINGS = ["Date", "When", "Played", "Game date", "", "Evening"]


def random_games(rng, players):
    day = date(rng.randrange(1990, 2020), 1, 13)
    for _ in range(rng.randint(1, 6)):
        day += timedelta(rng.randint(1, 90))
        yield day.isoformat(), dict(zip(players, rng.sample(range(2900, 4100), len(players)), strict=True))


def ranked(totals):
    return sorted(totals, key=totals.get, reverse=True)


def column_for_each(rng, players):
    form = rng.choice(["{}", "{}", "{}'s score", "{} total", "Score {}"])
    return [(form.format(name), lambda totals, name=name: totals[name]) for name in players]


def name_and_score(place, order):
    return lambda totals: order(totals)[place], lambda totals: totals[order(totals)[place]]


def numbered_pairs(rng, players):
    name, score = rng.choice([("Player {}", "Score {}"), ("P{}", "Points {}"), ("Name {}", "Total {}")])
    order = rng.choice([ranked, sorted])
    return [
        column
        for place in range(len(players))
        for column in zip((name.format(place + 1), score.format(place + 1)), name_and_score(place, order), strict=True)
    ]


def winner_and_loser(rng, _players):
    high, low = rng.choice(
        [("Winning score", "Losing score"), ("High score", "Low score"), ("High", "Low"), ("W", "L")]
    )
    (winner, best), (loser, worst) = (name_and_score(place, ranked) for place in (0, 1))
    names = rng.choice(
        [
            [(rng.choice(["Loser", "Runner-up", "Opponent"]), loser)],
            [(f"Player {place + 1}", name_and_score(place, sorted)[0]) for place in (0, 1)],
        ]
    )
    return [("Winner", winner), (high, best), (low, worst), *names]


def extra_columns(rng):
    extras = [
        ("Winner", lambda totals: ranked(totals)[0]),
        (rng.choice(["Champ", "Went first", "Host"]), lambda totals: rng.choice([*totals])),
        (rng.choice(["High score", "Top", "Best", "Crown"]), lambda totals: max(totals.values())),
        (rng.choice(["Both", "Sum", "Pot", "Together"]), lambda totals: sum(totals.values())),
        (rng.choice(["Margin", "By", "Won by"]), lambda totals: max(totals.values()) - min(totals.values())),
        (rng.choice(["Start", "Began", "End"]), lambda _: rng.randint(17, 22) * 100 + rng.randrange(0, 60, 5)),
        (rng.choice(["Minutes", "Length", "Miles"]), lambda _: rng.randint(150, 330)),
        (rng.choice(["Yahtzees", "Beers", "Sinkholes"]), lambda _: rng.randint(1, 14)),
        (rng.choice(["Upper", "Bonuses", "Tops"]), lambda _: rng.randint(900, 1300)),
        (rng.choice(["Notes", "Weather", "Where"]), lambda _: rng.choice(["rain", "13 Yahtzees!", "best yet", ""])),
    ]
    return rng.sample(extras, rng.choice([0, 0, 1, 1, 2, 3]))


def random_table(seed):
    """Give a table's text, the games that it was built from, and whether it is just one of the documented shapes."""
    rng = random.Random(seed)
    shape = rng.choice([column_for_each, column_for_each, numbered_pairs, winner_and_loser, None])
    players = rng.sample(PEOPLE, 2 if shape is winner_and_loser else rng.choice([2, 2, 3]))
    games, extras = list(random_games(rng, players)), extra_columns(rng)
    columns = dict(
        [
            *(shape(rng, players) if shape else []),
            *(extra for extra in extras if shape is not winner_and_loser or extra[0] != "Winner"),
        ]
    )
    heading, rows = rng.choice(DATE_HEADINGS), []
    for day, totals in games[:: rng.choice([1, -1])]:
        row = {heading: day} | {name: cell(totals) for name, cell in columns.items()}
        rows += [row] if shape else [row | {"Player": name, "Score": total} for name, total in totals.items()]
    headings = rng.sample([*rows[0]], len(rows[0])) if rng.random() < 0.6 else [*rows[0]]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows(rng.choice([[], [], [["Our games"], []]]))
    writer.writerows([headings, *([row[name] for name in headings] for row in rows)])
    return text.getvalue(), games, shape is not winner_and_loser and not extras and "Win" not in players


def outcome_of(seed):
    text, games, is_documented = random_table(seed)
    made = plan([Document("results.csv", text.encode())], Options(Check()), {})
    if made.questions:
        return f"a needless question:\n{text}" if is_documented else "asked"
    read = [
        (entry.day, {player.name: player.sheet.total for player in entry.game.players})
        for entry in made.entries
        if entry.game
    ]
    return "read" if read == games else f"misread:\n{text}"


@pytest.mark.parametrize("batch", range(2))
def test_a_random_table_gives_its_games_or_a_question(batch):
    outcomes = [outcome_of(seed) for seed in range(batch * 300, (batch + 1) * 300)]
    assert {*outcomes} == {"read", "asked"}
    assert outcomes.count("read") > len(outcomes) / 3
