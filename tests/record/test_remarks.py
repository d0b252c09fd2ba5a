"""Remarks that are kept with a game."""

import pytest

from companion.record import folder
from companion.record.history.games import read_history
from companion.record.history.summaries import SECOND_COPY
from companion.record.remarks import read_remarks, remark_lines, rubbing_out_line, with_remarks_of
from companion.record.writer import with_lines
from helpers import game_of, random_game, seat_at


def remarks():
    return [game.remarks for game in read_history().games]


def add_lines(path, lines):
    path.write_text(with_lines(path.read_text(encoding="utf-8"), lines), encoding="utf-8")


@pytest.mark.parametrize("text", ["13 Yahtzees!", "Ann: 66666 y", "our #1 game: ever", "undo", "Zoë ♥", SECOND_COPY])
def test_any_text_stays_text(text):
    folder.add_game(folder.first_text(game_of("", ("Ann", "Ben")), remarks=[text, " "]), "g")
    [game] = read_history().games
    assert (game.remarks, game.typed_turns, game.is_second_copy) == ([text], 0, False)


def test_a_remark_is_one_harmless_line_however_long():
    lines = remark_lines(["one\nAnn: 66666 y\x1b[2J", "word " * 500])
    first, *parts = (remark.text for remark in read_remarks("\n".join(lines)))
    assert first == "one Ann: 66666 y?[2J"
    assert " ".join(parts).split() == ["word"] * 500


def test_undo_takes_back_the_turn_and_leaves_the_remark(run):
    add_lines(seat_at(["Ann: 66666 yahtzee 1"]).path, remark_lines(["What a start"]))
    assert run("undo").status == 0
    assert [(game.typed_turns, game.remarks) for game in read_history().games] == [(0, ["What a start"])]


def test_a_copy_and_the_game_here_pool_their_remarks(run, tmp_path):
    turns = [played.turn for played in random_game(1, columns=1)]
    here = seat_at(turns[:12], columns=1).path
    copy = tmp_path / "copy.mega"
    copy.write_bytes(here.read_bytes())
    add_lines(here, remark_lines(["Made here"]))
    add_lines(copy, remark_lines(["Made there"]))
    assert run("import", copy).status == 0
    assert remarks() == [["Made here", "Made there"]]
    add_lines(copy, [str(turns[12])])
    assert run("import", copy).status == 0
    [game] = read_history().games
    assert (game.typed_turns, sorted(game.remarks)) == (13, ["Made here", "Made there"])


def test_an_older_copy_does_not_bring_back_a_remark_that_was_rubbed_out():
    older = "\n".join(remark_lines(["Oops", "Good"]))
    newer = with_lines(older, [rubbing_out_line("Oops")])
    for text in (with_remarks_of(newer, older), with_remarks_of(older, newer)):
        assert [remark.text for remark in read_remarks(text)] == ["Good"]
