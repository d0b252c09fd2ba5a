"""Reading a card's cells, once its rows are named."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import SETTINGS, HouseRules
from companion.rules.lines import Line
from companion.rules.rows import ONES
from companion.rules.scoring import possible_values
from companion.rules.sheet import Value
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import Box
from companion.sheets.photo.card import Card
from companion.sheets.photo.doubts import SURE, Place, Reading, favouring
from companion.sheets.photo.handwriting import OPEN, Allowed, interpret, usual_scores
from companion.sheets.photo.written_over import doubt_as_written_over, find_inky_cells

BARE = Reading(None, 1, [], False, {None: 1})
_FULL = 0.97  # the share of the cells in sight that are written, from which those out of sight are taken to be too


def cells_of(card: Card, lines: Mapping[int, Line]) -> dict[Place, tuple[int, int]]:
    """Give the card's row and column for each place on these lines."""
    columns = range(len(card.boxes[0]))
    return {Place(lines[row], column + 1): (row, column) for row in sorted(lines) for column in columns}


def boxes_of(card: Card, lines: Mapping[int, Line]) -> dict[Place, Box]:
    return {place: card.boxes[row][column] for place, (row, column) in cells_of(card, lines).items()}


def read_lines(card: Card, lines: Mapping[int, Line], rules: HouseRules, split_is_known: bool) -> dict[Place, Reading]:
    """Read every score cell and column total on these rows of a card, from the top."""
    cells = cells_of(card, lines)
    if not split_is_known:
        rules = _with_split_score(rules, card, [at for place, at in cells.items() if place.line.row == SPLIT_STRAIGHT])
    readings = _by_looks(card, cells, rules)
    readings |= ones_for_slashes(readings, [place for place, at in cells.items() if card.slanting[at]])
    scores = {place: reading for place, reading in readings.items() if place.line.row}
    readings |= {place: _as_print(each) for place, each in scores.items() if each.value is not None and each.printed}
    for place in find_inky_cells(scores, {place: card.pencil[cells[place]] for place in scores}):
        readings[place] = doubt_as_written_over(scores[place], card.looks[cells[place]], _usual(place, rules))
    unseen = [place for place, reading in scores.items() if _is_unseen(card, cells[place], reading)]
    written = [each.value is not None for place, each in scores.items() if place not in unseen]
    is_full = sum(written) >= _FULL * len(written)
    return readings | {place: _unseen(readings[place], _usual(place, rules), is_full) for place in unseen}


def _by_looks(card: Card, cells: Mapping[Place, tuple[int, int]], rules: HouseRules) -> dict[Place, Reading]:
    """Read the scores, and the totals that have any mark. A total that is partly hidden is read as far as it shows."""
    wanted = [place for place, at in cells.items() if place.line.row or card.marked[at]]
    read = interpret(card.sight_of([cells[place] for place in wanted]), [_allowed(place, rules) for place in wanted])
    readings = dict.fromkeys(cells, BARE)
    for place, reading in zip(wanted, read, strict=True):
        is_hidden_total = not place.line.row and card.hidden[cells[place]]
        readings[place] = replace(reading, unseen=True) if is_hidden_total else reading
    return readings


def _is_unseen(card: Card, at: tuple[int, int], reading: Reading) -> bool:
    """Whether a score is hidden, or is so dimmed that only a clear number can be trusted."""
    return bool(card.hidden[at] or (card.dimmed[at] and (reading.value is None or reading.doubtful)))


def with_small_zeros(
    readings: dict[Place, Reading], cornered: Collection[Place], rules: HouseRules, code: PageCode | None
) -> dict[Place, Reading]:
    """Count the zeros that a page was printed with. Its code lists them; without that, each is a doubt."""
    if code:
        printed = code.zero_cells(rules)
        zeros = [place for place in readings if (place.line.row, place.column) in printed]
        return readings | {place: _over_small_zero(readings[place]) for place in zeros if not readings[place].unseen}
    bare = [
        place for place in cornered if place.line.row and readings[place].value is None and not readings[place].unseen
    ]
    return readings | dict.fromkeys(bare, Reading(0, 0.5, [None], True, {0: 0.5, None: 0.5}))


def _over_small_zero(reading: Reading) -> Reading:
    """Read a cell that was printed with a small zero. If nothing else is in it, that print is what it holds."""
    return replace(_never_open(reading, True), printed=reading.printed or reading.value is None)


def _usual(place: Place, rules: HouseRules) -> dict[int, float]:
    row = place.line.row
    return usual_scores(row, possible_values(row, rules)) if row else {}


def _allowed(place: Place, rules: HouseRules) -> Allowed:
    return _usual(place, rules) or None


def _unseen(reading: Reading, usual: Mapping[int, float], is_full: bool) -> Reading:
    """Make a doubt that could hold anything. What can be made out of the cell only comes first."""
    weights: dict[Value, float] = {value: weight / sum(usual.values()) for value, weight in usual.items()}
    weights[None] = 0.01 if is_full else 1
    if reading.value is not None and reading.value in weights:
        weights[reading.value] += reading.sure * (1 if is_full else 2)
    chances = {each: weights[each] / sum(weights.values()) for each in sorted(weights, key=lambda each: -weights[each])}
    best, *others = chances
    return Reading(best, min(chances[best], 0.5), others, True, chances, unseen=True)


def _with_split_score(rules: HouseRules, card: Card, cells: list[tuple[int, int]]) -> HouseRules:
    """Take the Split Straight's score from its row, if most of the row clearly says another."""
    scores = [int(card.looks[at].argmax()) for at in cells if card.looks[at][1:OPEN].max() > 0.9]
    for score, times in Counter(scores).most_common(1):
        if times >= max(2, 0.7 * len(scores)) and score in SETTINGS["split-score"].values:
            return rules._replace(split_score=score)
    return rules


def ones_for_slashes(readings: dict[Place, Reading], slanting: Collection[Place]) -> dict[Place, Reading]:
    """Take a slanting stroke in Ones for a 1, if the player writes every other zero in another way."""
    zeros = [place for place, each in readings.items() if each.value == 0 and not each.doubtful and not each.printed]
    others = [place for place in zeros if place.line.row != ONES]
    if len(others) < 4 or any(place in slanting for place in others):
        return {}
    return {
        place: favouring(reading, 1)
        for place, reading in readings.items()
        if place.line.row == ONES and reading.value in (0, 1) and place in slanting
    }


def _as_print(reading: Reading) -> Reading:
    """Trust print further than a hand: it can't have been rubbed out, and each digit has one form."""
    return _never_open(replace(reading, chances={value: chance**2 for value, chance in reading.chances.items()}), False)


def _never_open(reading: Reading, bare_is_zero: bool) -> Reading:
    """Rule out that a cell is open. The chance that it is bare is dropped, or else counted towards a zero."""
    weights = {value: chance for value, chance in reading.chances.items() if value is not None}
    if bare_is_zero:
        weights[0] = weights.get(0, 0) + reading.chances.get(None, 0)
    whole = sum(weights.values())
    best, *others = ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    chances: dict[int | None, float] = {each: weights[each] / whole for each in ranked}
    offered = [each for each in others if each in (others[0], reading.value, *reading.others)][:3]
    return replace(
        reading, value=best, sure=chances[best], others=[*offered], doubtful=chances[best] < SURE, chances=chances
    )
