"""A change of rule rewrites nothing, so it can always be set back."""

import random
from itertools import pairwise

import pytest

from companion.record import folder
from companion.record.paper_lines import catch_up_lines
from companion.record.writer import new_record
from companion.rules.cell_edits import paper_between
from companion.rules.errors import CompanionError
from companion.rules.hands import STANDARD_ROWS, THREE_KIND
from companion.rules.house import SETTINGS
from companion.table.house_rules import set_rule
from companion.table.session import Session
from helpers import SHEETS, game_at, game_of, par_sheet, random_game, random_rules

FIXED, SUM = ("hand-three-kind", "alike 3 for 20"), ("hand-three-kind", "alike 3 for sum")


def session_of(start, lines=()):
    return Session(folder.make_current(folder.add_game(new_record(start, lines), "game")))


def three_kind():
    return folder.open_game(None).record.game.players[0].sheet.row(THREE_KIND)


def mixed_record(seed):
    """A game that was imported part-way, and then typed with dice, typed without, and caught up from paper."""
    rng = random.Random(seed)
    played = random_game(seed, **random_rules(seed) if seed % 2 else {"columns": 3, "perfects-per-round": 1})
    cuts = sorted([*rng.choices(range(len(played)), k=3), rng.choice((len(played), rng.randrange(len(played))))])
    lines = []
    for start, end in pairwise(cuts):
        if start < end and rng.random() < 0.5:
            lines += catch_up_lines(paper_between(played[start].before, played[end - 1].after))
            continue
        for each in played[start:end]:
            calls = each.turn.events[:-1]
            lines.append(
                str(each.turn._replace(events=calls, score=each.score) if each.score and seed % 3 else each.turn)
            )
    return session_of(played[cuts[0]].before, lines)


def random_setting(rng, rules):
    if rng.random() < 0.5:
        key = rng.choice([*SETTINGS, "columns", "perfects-per-round", "mcguffin-rounds"])
        return key, str(rng.choice(SETTINGS[key].values[:13]))
    hand = rng.choice(rules.shape.hands)
    name = rng.choice((hand.row.key, hand.row.key, "top-pair"))
    return f"hand-{name}", rng.choice((f"{hand.pattern} for {rng.choice(('sum', 20, 7))}", "any for 9", "off"))


def value_of(key, rules):
    is_standard = key.removeprefix("hand-") in (row.key for row in STANDARD_ROWS)
    return rules.settings().get(key, "on" if is_standard else "off")


@pytest.mark.parametrize("seed", range(24))
def test_any_chain_of_changes_once_set_back_gives_the_game_as_it_was(seed):
    rng, session, way_back = random.Random(seed), mixed_record(seed), []
    first = session.record
    while len(way_back) < 5:
        before = session.record.game
        key, value = random_setting(rng, before.rules)
        try:
            set_rule(session, key, value)
        except CompanionError:
            continue
        way_back.append((key, value_of(key, before.rules), before))
    for key, value, before in reversed(way_back):
        assert set_rule(session, key, value).after == before
    assert session.record.text.startswith(first.text)


def test_imported_sums_come_back(run):
    run("import", SHEETS / "finished.xls")
    sums = three_kind()
    run("rules", "set", *FIXED)
    assert set(three_kind()) <= {0, 20}
    run("rules", "set", *SUM)
    assert three_kind() == sums


@pytest.mark.parametrize(
    ("meanwhile", "cells"),
    [("66641 3k", (27, 23)), ("fix Ann fh 1 66644 fh 2", (27, None)), ("fix Ann 3k 1 =.", (None, None))],
)
def test_a_typed_sum_comes_back_after_more_play(run, meanwhile, cells):
    lines = ["fh", "3k =27", f"rules set {' '.join(FIXED)}", meanwhile, f"rules set {' '.join(SUM)}"]
    assert run("play", "Ann", stdin="\n".join(lines)).status == 0
    assert three_kind()[:2] == cells


def test_extra_rounds_still_to_play_come_back():
    session = session_of(game_at(par_sheet(chance={1: 0})))
    assert set_rule(session, "perfects-per-round", "0").after.is_over
    assert set_rule(session, "perfects-per-round", "3").after.player.extra_rounds_left == 4


@pytest.mark.parametrize(
    ("rules", "there", "back"),
    [
        ({"mcguffin-rounds": 5}, ("columns", "3"), ("columns", "12")),
        (
            {"hand-lows": "only 123 for 9", "hand-highs": "only 456 for 9"},
            ("hand-lows", "off"),
            ("hand-lows", "only 123 for 9"),
        ),
    ],
    ids=["McGuffin rounds", "the order of hands"],
)
def test_what_a_change_takes_with_it_comes_back(rules, there, back):
    session = session_of(game_of(**rules))
    set_rule(session, *there)
    assert set_rule(session, *back).after == game_of(**rules)


def test_a_score_that_was_never_possible_is_still_a_bad_line(run, tmp_path):
    (tmp_path / "g.mega").write_text("mega-yahtzee 1\nplayer Ann\nrules set bonus 35\nfh =26\n", encoding="utf-8")
    assert run("check", "g.mega", "--json").json["problems"][0]["line"] == 4


def test_a_turn_typed_by_initials_can_be_fixed_after_they_are_lost(run):
    lines = "66441 tp\nrules set hand-top-pair has 66 for 9\nfix Ann two-pair 1 66442 two-pair"
    run("play", "Ann", "--rule", "hand-two-pair=alike 2+2 for sum", stdin=lines)
    assert run("show", "--json").json["players"][0]["total"] == 22
