"""Finding the lists of row labels on a tab, down a column or along a row. Each may be the edge of a grid."""

from typing import NamedTuple

from companion.rules.dice import FACES
from companion.rules.hands import CHANCE, YAHTZEE
from companion.rules.rows import UPPER, Row
from companion.rules.shape import Shape
from companion.sheets.cells import Box, Tab, whole_number
from companion.sheets.read.labels import row_labelled

_ENOUGH_LABELS = 5
#: So many labels in a row that were all seen before start the next grid. Fewer are doubled rows, or notes.
_FRESH_START = 4
#: Totals and the family's own hands may stand between two labels that we know, but not more rows than this.
_WIDEST_GAP = 30
_WIDEST_GAP_TO_A_DOUBLE = 8
#: These also turn up as a title or a player's name, so they don't show where a grid starts.
DOUBTFUL = (YAHTZEE, CHANCE)

Labelled = tuple[int, Row]


class LabelList(NamedTuple):
    #: Turned, if the labels run along a row of the file.
    tab: Tab
    column: int
    #: The tab's rows that have a label, from the top. A label may stand more than once.
    labels: list[Labelled]

    @property
    def core(self) -> list[Labelled]:
        return [each for each in self.labels if each[1] not in DOUBTFUL]

    @property
    def middle(self) -> float:
        rows = sorted(row for row, _ in self.core)
        return (rows[len(rows) // 2] + rows[(len(rows) - 1) // 2]) / 2  # the median, with no slow import

    def box(self, columns: int) -> Box:
        """Roughly where its grid lies in the file, if it has so many columns."""
        first, last = self.core[0][0], self.core[-1][0]
        last = max(row for row, _ in self.labels if row <= last + len(DOUBTFUL))
        return self.tab.box(Box(first, self.column, last, self.column + columns))


def label_lists(tab: Tab, shape: Shape) -> list[LabelList]:
    down: dict[int, list[Labelled]] = {}
    along: dict[int, list[Labelled]] = {}
    for row, column, text in tab.texts():
        if not text.isdigit() and (label := row_labelled(text, shape)):
            down.setdefault(column, []).append((row, label))
            along.setdefault(row, []).append((column, label))
    lists = []
    enough = min(_ENOUGH_LABELS, max(len(shape.lower), 3))  # the upper rows may have bare faces for labels
    down, along = (
        {at: line for at, line in sorted(lines.items()) if len({label for _, label in line}) >= enough}
        for lines in (down, along)
    )
    for long, is_turned in ((_without_crossings(down, along), False), (_without_crossings(along, down), True)):
        view = tab.turned() if is_turned and long else tab
        for column, line in long.items():
            lists += _split(view, column, _with_bare_faces(view, column, line))
    return lists


def _without_crossings(
    lines: dict[int, list[Labelled]], crossing: dict[int, list[Labelled]]
) -> dict[int, list[Labelled]]:
    """Give a label that is in both a column and a row of labels to the one in which it has a nearer neighbour."""

    def gap(line: list[Labelled], place: int) -> int:
        return min(abs(other - place) for other, _ in line if other != place)

    def is_own(at: int, place: int) -> bool:
        return place not in crossing or gap(lines[at], place) <= gap(crossing[place], at)

    return {at: [each for each in line if is_own(at, each[0])] for at, line in lines.items()}


def _with_bare_faces(tab: Tab, column: int, line: list[Labelled]) -> list[Labelled]:
    if any(label.face for _, label in line):
        return line
    faces = ((row, whole_number(cells.get(column))) for row, cells in tab.rows.items())
    return sorted([*line, *((row, UPPER[face - 1]) for row, face in faces if face and face in FACES)])


def _split(tab: Tab, column: int, line: list[Labelled]) -> list[LabelList]:
    """Part the labels of one column among the grids that stand one below another."""
    groups = _groups_of([(row, label) for row, label in line if label not in DOUBTFUL])
    if groups:
        _add_doubtful(groups, [(row, label) for row, label in line if label in DOUBTFUL], tab, column)
    whole = (group for group in groups if len({label for _, label in group}) >= _ENOUGH_LABELS)
    return [LabelList(tab, column, sorted(group)) for group in whole]


def _groups_of(core: list[Labelled]) -> list[list[Labelled]]:
    """Start a new group after a wide gap, or where the same labels begin again."""
    groups: list[list[Labelled]] = []
    seen: set[Row] = set()
    for place, (row, label) in enumerate(core):
        ahead = {later for _, later in core[place : place + _FRESH_START]}
        widest = _WIDEST_GAP_TO_A_DOUBLE if label in seen else _WIDEST_GAP
        if not groups or row - groups[-1][-1][0] > widest or len(ahead & seen) == _FRESH_START:
            groups.append([])
            seen = set()
        groups[-1].append((row, label))
        seen.add(label)
    return groups


def _add_doubtful(groups: list[list[Labelled]], doubtful: list[Labelled], tab: Tab, column: int) -> None:
    """Give each to the grid above, unless that has its own already and the next one starts close by."""
    tops = [group[0][0] for group in groups]
    scored: set[tuple[int, Row]] = set()
    for row, label in doubtful:
        place = max(sum(top < row for top in tops) - 1, 0)
        if (place, label) in scored and place + 1 < len(tops) and tops[place + 1] - row <= len(DOUBTFUL) + 1:
            place += 1
        groups[place].append((row, label))
        if any(whole_number(tab.at(row, at)) is not None for at in range(column + 1, column + 5)):
            scored.add((place, label))
