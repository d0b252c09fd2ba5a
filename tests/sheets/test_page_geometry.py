import pypdf
import pytest

from companion.rules.house import HouseRules
from companion.sheets.page_geometry import page_geometry
from helpers import ROOT, house, random_rules

MM = 72 / 25.4
PAPERS = ["letter", "a4"]


def ruled_lines(path):
    """Each straight stroke of the first page, in millimetres from its top left."""
    page = pypdf.PdfReader(path).pages[0]
    lines, start = [], None
    for operands, operator in page.get_contents().operations:
        if operator in (b"m", b"l"):
            point = (float(operands[0]) / MM, float(page.mediabox.height - operands[1]) / MM)
            lines += [(*start, *point)] if operator == b"l" else []
            start = point
    return lines


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("source", ["released", "new"])
def test_the_standard_grid_stands_where_the_first_release_put_it(run, paper, source):
    run("blank", "new.pdf", "--paper", paper)
    lines = ruled_lines("new.pdf" if source == "new" else ROOT / f"tests/formats/blank-1-{paper}.pdf")
    page = page_geometry(HouseRules(), paper)
    boxes = [box for band in page.bands for box in band.cells]
    boxes += [page.name, page.date, *(box for group in page.ticks.values() for box in group.boxes)]
    feet = [(box.x, box.bottom, box.right, box.bottom) for box in boxes]
    assert len(feet) == 22 * 12 + 1 + 2 + 30
    assert [
        foot for foot in feet if not any(max(map(abs, map(float.__sub__, line, foot))) < 0.03 for line in lines)
    ] == []


@pytest.mark.parametrize("paper", PAPERS)
def test_cells_leave_room_for_a_pencil_under_any_rules(paper):
    cells = {box[2:] for seed in range(60) for box in page_geometry(house(**random_rules(seed)), paper).cells.values()}
    assert [(width, height) for width, height in cells if not (11.39 < width <= 18 and 8.8 < height <= 13)] == []


@pytest.mark.parametrize("seed", range(20))
def test_nothing_overlaps_or_leaves_the_page(seed):
    page = page_geometry(house(**random_rules(seed)), PAPERS[seed % 2])
    boxes = [box for band in page.bands for box in (band.label, band.how, band.cells[0], *band.cells[1:][-1:])]
    boxes += [page.code, page.title, page.name, page.date, *(box for each in page.ticks.values() for box in each.boxes)]
    clashes = [
        (one, other)
        for place, one in enumerate(boxes)
        for other in boxes[:place]
        if min(one.right, other.right) - max(one.x, other.x) > 0.01
        and min(one.bottom, other.bottom) - max(one.y, other.y) > 0.01
    ]
    assert clashes == []
    assert [box for box in boxes if box.right > page.width - 9.9 or box.bottom > page.height - 8] == []
