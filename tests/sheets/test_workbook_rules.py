"""A workbook's formulas restate some rules, so LibreOffice must work out what the referee does."""

from pathlib import Path

import openpyxl

from companion.sheets.write.export import Options, render
from helpers import after, game_at, libreoffice, par_sheet


def test_a_perfect_made_in_an_extra_round_earns_another_only_if_rounds_chain(tmp_path):
    sheet = par_sheet(twos=dict.fromkeys(range(7, 13), 8), ones={6: 0}, large_straight={1: 0})
    games = {
        name: after(game_at(sheet, extra_rounds_chain=chain), "11123 ones 6")
        for name, chain in (("plain.xlsx", False), ("chain.xlsx", True))
    }
    for name, game in games.items():
        Path(name).write_bytes(render(game, Path(name), Options())[0])
        book = openpyxl.load_workbook(name)
        [earned] = [cell for row in book["Ann"].iter_rows() for cell in row if ",INT(" in str(cell.value)]
        earned.offset(row=1).value = 1  # the rounds counted when the sheet filled, as a player would type them
        book.save(name)
    libreoffice("xlsx", "out", *games)
    computed = {
        name: openpyxl.load_workbook(f"out/{name}", data_only=True)["Ann"][earned.coordinate].value for name in games
    }
    assert computed == {name: game.player.extra_rounds for name, game in games.items()}
    assert computed == {"plain.xlsx": 1, "chain.xlsx": 2}
