"""Any input gives a result or one of our own errors. For a long run, add --hypothesis-profile long."""

import csv
import io
import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from companion.files.reading import decode
from companion.record.corrections.inserting import insert
from companion.record.corrections.turns import fix, move
from companion.record.game_json import game_state
from companion.record.notation import read_turn
from companion.record.reader import read_record
from companion.record.typed import play_line
from companion.record.writer import appended, new_record, with_lines
from companion.rules.errors import CompanionError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.rows import names_of
from companion.rules.shape import STANDARD
from companion.sheets.read.typed_scores import read_row, read_totals, split_label
from companion.sheets.write.export import Options as Printing
from companion.sheets.write.export import render
from companion.table.intake.documents import Document
from companion.table.intake.goals import Check
from companion.table.intake.options import Options
from companion.table.intake.plan import plan
from companion.table.intake.questions import Risk
from helpers import SHEETS, game_of

DICE = ["66644", "12456", "11111", "66421", "66+235", "22234", "6", "+"]
WORDS = [
    *DICE,
    "zero",
    "z",
    "forfeit",
    "miss",
    "veto",
    "borrow",
    "mcguffin",
    "jinx",
    "col",
    "=",
    "0",
    "1",
    "2",
    "9",
    "25",
    "35",
]
ROW_NAMES = [name for row in STANDARD.rows for name in names_of(row)]
word = st.sampled_from(WORDS) | st.sampled_from(ROW_NAMES)
soup = st.lists(word | st.text(max_size=3), max_size=6).flatmap(
    lambda words: st.sampled_from([" ", ""]).map(lambda gap: gap.join(words))
)
cell = st.tuples(st.sampled_from(["fh", "sp", "c", "y", "6s"]), st.sampled_from(["1", "2"])).map(" ".join)
plausible = st.tuples(
    st.sampled_from(["", "zero", "borrow", *DICE[:4]]), cell, st.just("") | cell.map("zero {}".format)
).map(" ".join)
RECORD_WORDS = [
    "",
    "undo",
    "redo",
    "correction",
    "was 1",
    "now 1",
    "now 2",
    "player",
    "rule split-score",
    "date",
    "Ann:",
    "Ann: start",
    "Ann: start rolls",
]
GRID = list(
    csv.reader(
        io.StringIO(render(game_of("fh; zero y", ("Ann", "Ben")), Path("x.csv"), Printing())[0].decode("utf-8-sig"))
    )
)


@given(soup | st.text())
def test_a_line_is_refused_or_reads_back_the_same(line):
    with suppress(CompanionError):
        turn = read_turn(line, STANDARD).turn
        try:
            assert read_turn(str(turn), STANDARD).turn == turn
        except CompanionError as error:
            raise AssertionError(turn) from error
        assert play_line(game_of(), line).after.player.sheet.filled == 1


@given(
    st.lists(st.tuples(st.sampled_from(RECORD_WORDS), st.just("") | soup | plausible).map(" ".join), max_size=8),
    st.binary(max_size=6),
)
def test_any_record_gives_a_game_or_our_error(lines, tail):
    try:
        record = read_record(decode("\n".join(["mega-yahtzee 1", "player Ann", *lines]).encode() + tail), "fuzz")
    except CompanionError:
        return
    state = json.loads(json.dumps(game_state(record.game)))
    for player in state["players"]:
        written = sum(value or 0 for row in player["cells"].values() for value in row)
        assert player["total"] == written + sum(player["bonus"])
    assert read_record(with_lines(record.text, ["rules set bonus 1", "rules set bonus 37"]), "fuzz").game == record.game


@given(
    st.lists(st.text(min_size=1, max_size=6) | st.sampled_from(RECORD_WORDS[1:]), min_size=1, max_size=3),
    st.lists(
        st.tuples(st.sampled_from(["turn", "turn", "turn", "move", "fix", "insert"]), plausible, cell), max_size=14
    ),
)
def test_a_record_that_we_write_reads_back_the_same_and_undoes(names, steps):
    try:
        game = Game.new(names, HouseRules(mcguffin_rounds=0))
    except CompanionError:
        return
    record = read_record(new_record(game), "fuzz")
    for verb, words, spot in steps:
        try:
            if verb == "turn":
                played = play_line(game, words)
                lines, new = [str(played.turn)], played.after
            elif verb == "move":
                _, lines, new, *_ = move(record, spot)
            elif verb == "fix":
                _, lines, new, *_ = fix(record, game.names[0], f"{spot} {words}")
            else:
                _, lines, new, *_ = insert(record, 1, game.names[-1], words)
        except CompanionError:
            continue
        record = read_record(appended(record, lines), "fuzz", record)
        assert record.game == read_record(record.text, "fuzz").game == new
        assert read_record(appended(record, ["undo"]), "fuzz").game == game
        game = new


def judge(data):
    """Gives the game that would be saved, if any would."""
    made = plan([Document("fuzz", data)], Options(Check(), Risk.PLAYERS), {})
    for entry in (each for each in made.entries if each.judged and each.game):
        assert len(game_state(entry.game)["players"]) == len(entry.judged.sheets) + len(entry.judged.totals)
        if entry.judged.is_sound:
            return entry.game
    return None


content = st.sampled_from(
    [*ROW_NAMES, "", "Total", "Grand total", "Bonus", "Name:", "Date:", "x", "1", "12", "13", "1e+99"]
) | st.text(max_size=5)


@given(st.lists(st.tuples(st.integers(0, len(GRID) - 1), st.integers(-3, 15), content), max_size=6))
def test_a_mangled_grid_gives_a_game_that_can_be_saved_or_our_error(edits):
    rows = [[*row, *[""] * (16 - len(row))] for row in GRID]
    for row, column, text in edits:
        if column >= 0:
            rows[row][column] = text
        else:
            rows[row] = [[""] * 16, list(rows[row - 5]), ["", *rows[row]]][column]
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    if game := judge(out.getvalue().encode()):
        assert read_record(new_record(game), "fuzz").game == game


@given(
    st.sampled_from(["finished.xls", "half-played.xlsx", "semicolons.csv"]),
    st.lists(st.tuples(st.integers(0, 10**4), st.integers(0, 255)), max_size=4),
)
def test_a_corrupted_file_gives_a_result_or_our_error(name, flips):
    data = bytearray((SHEETS / name).read_bytes())
    for place, byte in flips:
        data[place % len(data)] = byte
    game = judge(bytes(data))
    if game:
        assert read_record(new_record(game), "fuzz").game == game


@given(soup | st.text())
def test_a_pencilled_row_gives_twelve_cells_or_our_error(line):
    with suppress(CompanionError):
        assert len(read_row(split_label(line, STANDARD)[1], STANDARD.rows[0], HouseRules())) == 12
    with suppress(CompanionError):
        assert len(read_totals(line, STANDARD)) == 2
