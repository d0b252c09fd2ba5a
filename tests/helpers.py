"""Short games in the players' notation, and other things that tests share."""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from companion.record import folder
from companion.record.history.games import read_history
from companion.record.typed import play_line
from companion.record.writer import date_line, new_record
from companion.rules.game import Game, Player
from companion.rules.house import SETTINGS, HouseRules
from companion.rules.placements import placements
from companion.rules.referee import play
from companion.rules.rolling import why_no_borrowing
from companion.rules.scoring import possible_values
from companion.rules.shape import STANDARD
from companion.rules.sheet import Sheet
from companion.rules.turn import Action, Call, Roll, Spot, Turn
from companion.table.intake.goals import Check
from companion.table.intake.options import Options
from companion.table.intake.plan import plan
from companion.table.intake.questions import Risk

ROOT = Path(__file__).parent.parent
RECORDS = ROOT / "tests" / "cases" / "records"
SHEETS = ROOT / "tests" / "cases" / "sheets"
FORMATS = ROOT / "tests" / "formats"
COMPANION = [sys.executable, "-m", "companion"]

_PROFILE = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
EVERY_HOUSE_RULE = [
    {},
    {"split_score": 8},
    {"split_shapes": "middle"},
    {"yahtzee_full_house": True},
    {"mcguffin_rounds": 0},
    {"mcguffin_rounds": 168},
    {"borrow_in_mcguffin": True},
    {"extra_rounds_chain": True},
]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def process(*words, stdin="", **options):
    """Run `companion` as a real process."""
    done = subprocess.run([*COMPANION, *map(str, words)], input=stdin.encode(), capture_output=True, **options)
    return Result(done.returncode, *(stream.decode("utf-8", "replace") for stream in (done.stdout, done.stderr)))


def program(name):
    """The path of an outside program. Without it a test skips, except in CI."""
    if path := shutil.which(name):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return None


def libreoffice(kind, into, *files):
    """Convert files into a folder. Making a profile takes seconds, so each test process keeps one."""
    profile = f"-env:UserInstallation={Path(_PROFILE.name).as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", kind, "--outdir", into, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=300)


def seat_at(turns, players=("Ann", "Ben"), name="g", **rules):
    """Put a game with these turns on the table, without typing them. Gives its file."""
    text = new_record(game_of("", players, **rules), [date_line(), *map(str, turns)])
    return folder.make_current(folder.add_game(text, name))


def checked(*documents, answers=None, game=None, **options):
    """Check the documents of one game, with nobody to ask. Gives its entry, with the problems of its files."""
    made = plan(documents, Options(Check(game), **{"assume": Risk.PLAYERS} | options), answers or {})
    [entry] = made.entries
    if not entry.game:
        raise entry.refusal
    return entry._replace(problems=[*made.problems, *entry.problems])


def library():
    """Each game that is kept, oldest first, as its date and its totals."""
    return [(game.last_played, {each.name: each.total for each in game.players}) for game in read_history().games]


def as_settings(rules):
    return tuple((key, str(value)) for key, value in rules.items())


def sheets_csv(*players, day=None):
    """Players' sheets as somebody might copy them into a spreadsheet, with nothing but names and cells."""
    lines = []
    for name, sheet, *_ in players:
        lines += [f"Name:,{name}" + f",,Date:,{day}" * bool(day), "," + ",".join(map(str, sheet.shape.columns))]
        for row in sheet.shape.rows:
            lines.append(",".join([row.label, *("" if cell is None else str(cell) for cell in sheet.row(row))]))
        lines.append("")
    return "\n".join(lines)


def answer(name):
    return json.loads((RECORDS / f"{name}.json").read_text(encoding="utf-8"))


def turns_of(name):
    return [line for line in (RECORDS / f"{name}.mega").read_text(encoding="utf-8").splitlines() if ": " in line]


def after(game, lines):
    """The game after these turns, which semicolons part."""
    for line in filter(str.strip, lines.split(";")):
        game = play_line(game, line).after
    return game


def house(**rules):
    """House rules from keywords, such as `columns=3, hand_two_pair="alike 2+2 for sum"`."""
    return HouseRules().updated(rules.items())


def game_of(lines="", players=("Ann",), **rules):
    return after(Game.new(players, house(**rules)), lines)


def par_sheet(**changes):
    """A full sheet with twelve Perfects and no zero. `ones={3: None}` opens Ones in column 3."""
    sheet = Sheet.of(STANDARD, {row: [row.par or possible_values(row, HouseRules())[-1]] * 12 for row in STANDARD.rows})
    for row in STANDARD.rows:
        for column, value in changes.get(row.key.replace("-", "_"), {}).items():
            sheet = sheet.write(row, column, value)
    return sheet


def game_at(*sheets, **rules):
    names = ("Ann", "Ben", "Cy")
    sheets = [sheet._replace(shape=house(**rules).shape) for sheet in sheets]
    players = [
        Player(name, sheet, 3, sheet.rounds_earned * sheet.is_full) for name, sheet in zip(names, sheets, strict=False)
    ]
    return Game.at(house(**rules), players)


def random_turn(game, rng):
    """A legal turn. The dice lean towards par, so that Perfects and extra rounds come up."""
    sheet = game.player.sheet
    face = rng.randint(1, 6)
    alike = rng.choice((0, 0, 3, 3, 3, 3, 5))
    dice = (face,) * alike + tuple(rng.choice([each for each in range(1, 7) if each != face]) for _ in range(5 - alike))
    events = (Call.BORROW,) * (
        0 if why_no_borrowing(game) else min(rng.choice((0, 0, 0, 1, 2)), game.rules.max_borrowed)
    ) + (Roll((), dice),)
    legal = placements(game, dice)
    on_par = [each for each in legal if each.score == each.spot.row.par]
    legal = on_par or [each for each in legal if not each.spot.row.face or rng.random() < 0.02]
    open_cells = [
        Spot(row, column) for row in game.shape.rows for column in game.shape.columns if sheet.at(row, column) is None
    ]
    if not legal or rng.random() < 0.03:
        lower = [spot for spot in open_cells if not spot.row.face] or open_cells
        return (
            Turn(events, rng.choice((Action.ZERO, Action.FORFEIT)), rng.choice(lower))
            if lower
            else Turn(events, Action.MISS)
        )
    choice = rng.choice(legal)
    return Turn(
        events, Action.SCORE, choice.spot, zero_to=rng.choice(open_cells) if choice.takes_zero and open_cells else None
    )


_PATTERNS = [
    "alike 2",
    "alike 2+2",
    "alike 1+1+1+1+1",
    "has 66",
    "has 123/456",
    "only 135",
    "only 246",
    "only 123",
    "any",
]
_NEW_HANDS = [
    "two-pair",
    "all-odd",
    "all-even",
    "lows",
    "boxcars",
    "top-three",
    "grandmas-own-lucky-number-hand",
    "quads",
]


def random_rules(seed):
    """Keywords for `house`, with every kind of house rule."""
    rng = random.Random(seed)
    rules = {key: rng.choice(setting.values) for key, setting in SETTINGS.items() if rng.random() < 0.5}
    rules["columns"] = rng.choice((1, 2, 3, 3, 4, 6, 9, 12))
    if "perfects-per-round" in rules:
        rules["perfects-per-round"] = rng.choice((0, 1, 1, 2, 12))
    if "mcguffin-rounds" in rules:
        rules["mcguffin-rounds"] = rng.choice((0, 1, 5, 168))
    dropped = rng.sample([row.key for row in STANDARD.lower], rng.choice((0, 0, 1, 2, 7)))
    redefined = rng.sample([row.key for row in STANDARD.lower if row.key not in dropped], rng.choice((0, 0, 1)))
    for name in (*redefined, *rng.sample(_NEW_HANDS, rng.randint(0, 4))):
        rules[f"hand-{name}"] = f"{rng.choice(_PATTERNS)} for {rng.choice(('sum', 'sum', 1, 8, 22, 100))}"
    return rules | {f"hand-{name}": "off" for name in dropped}


def as_flags(rules):
    return [word for key, value in rules.items() for word in ("--rule", f"{key}={value}")]


def random_game(seed, players=("Ann", "Ben"), **rules):
    """Every turn of a game, played to its end."""
    return list(_played_out(seed, game_of("", players, **rules)))


@cache
def _played_out(seed, game):
    rng, played = random.Random(seed), []
    while not game.is_over:
        played.append(play(game, random_turn(game, rng)))
        game = played[-1].after
    return played
