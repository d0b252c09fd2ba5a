"""Making a sheet of a grid that we did not print: its way up, its score columns, and whether it fits the rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.rules.errors import Remedy, UnreadableError
from companion.rules.hands import SPLIT_STRAIGHT
from companion.rules.house import HAND, OFF, HouseRules
from companion.rules.rows import UPPER, Row
from companion.rules.shape import MAX_COLUMNS
from companion.rules.words import count
from companion.sheets.photo.card import Card, cut_card
from companion.sheets.photo.flat import Flat
from companion.sheets.photo.grid import Grid
from companion.sheets.photo.handwriting import OPEN
from companion.sheets.photo.lost_lines import with_lost_lines
from companion.sheets.photo.refusals import HIDDEN, LinesError, NoSheetError, blamed, check_in_picture
from companion.sheets.photo.row_names import name_rows, possible_share
from companion.sheets.photo.their_page import TheirPage

_MOST_WAYS = 6
_FITS, _FITS_WELL = 0.7, 0.9  # shares of the written cells that may hold a possible score
_WORST_FIT = -3  # of the rows' names to their writing
_AS_GOOD = 3  # by which a naming may fit worse than another, and still be as likely
_MOST_LABELS = 3  # columns
_MOST_OTHER_ROWS = 4  # a grid that shows more headings and totals than this has room for all its scores in sight

_NO_YAHTZEE = "its grid is no Yahtzee sheet, since {}"
_MISFIT = _NO_YAHTZEE.format("its numbers don't fit the rows of the house rules")
_BLANK = "nothing is written in its grid's cells; photograph a sheet that is filled in"
_CROWDED = "it shows sheets so close together that they can't be told apart; photograph one at a time"
_STRAY = "it has a row of scores that the house rules have no hand for, so it may be of another game"
_ITS_HAND = Remedy("If not, add the hand with {}.", "rule", ("hand-NAME=HAND",))


class _Try(NamedTuple):
    page: TheirPage
    flat: Flat
    columns: list[int]


def their_page(flat: Flat, ways: Sequence[Grid], rules: HouseRules, split_is_known: bool) -> tuple[TheirPage, Grid]:
    """Read a grid the first way up in which its writing fits well, or else the best. `flat` is of the first way."""
    tried, rows = list[_Try](), len(rules.shape.rows)
    fair = [
        way for way in ways if len(way.rows) >= rows - 1 and len(way.score_columns(rules.columns)) <= 2 * MAX_COLUMNS
    ]
    for way in fair[:_MOST_WAYS]:
        grid = with_lost_lines(way, rules.columns) if way.marked is None else way
        tried.append(each := _named(flat if grid is flat.grid else Flat.of(grid), rules, split_is_known))
        fitting, written = possible_share(each.page.card, each.page.naming.rows, each.page.rules)
        if not written and len(tried) == 1:
            raise blamed(flat, NoSheetError(_BLANK))
        if fitting >= _FITS_WELL * written > 0 and each.page.naming.fit >= _WORST_FIT:
            break
    if not tried:
        raise blamed(flat, NoSheetError(_NO_YAHTZEE.format("it has too few rows, unless some are covered")))
    best = max(tried, key=lambda each: each.page.naming.fit)
    if flat.grid.marked is not None and best.page.strays():
        best = best._replace(page=_with_strays_named(best.page))
    _check_is_one_sheet(*best)
    _check_shape(*best, rules)
    _check_is_whole(*best)
    return best.page, best.flat.grid


def _with_strays_named(page: TheirPage) -> TheirPage:
    """Give a naming that leaves no row of scores out, if there is one. A row of bonuses can pass for a hand."""
    others = (page.renamed({at: None}, False) for at in page.naming.rows)
    whole = (other for other in others if not other.strays())
    return max(whole, key=lambda other: other.naming.fit, default=page)


def _named(flat: Flat, rules: HouseRules, split_is_known: bool) -> _Try:
    columns, rows = flat.grid.score_columns(rules.columns), rules.shape.rows
    if len(flat.grid.rows) < len(rows):  # it may yet be a shop's card, and should be told so
        rules = rules.updated([(HAND + (SPLIT_STRAIGHT if SPLIT_STRAIGHT in rows else rows[-1]).key, OFF)])
    card = cut_card(flat, flat.grid.rows, columns)
    scores = columns
    if flat.grid.marked is None:
        scores = columns[_with_scores(card, rules, split_is_known, flat.grid.is_open_edge(columns[-1] + 1))]
    if len(scores) < len(columns):
        card = cut_card(flat, flat.grid.rows, scores)
    naming = name_rows(card, rules, split_is_known, {})
    if flat.grid.marked is None and (moved := _moved_off_a_strip(flat, card, scores, naming.rows, rules)):
        card, scores = moved
        naming = name_rows(card, rules, split_is_known, {})
    rules = rules._replace(columns=min(len(scores), MAX_COLUMNS))
    return _Try(TheirPage(card, rules, split_is_known, naming), flat, scores)


def _moved_off_a_strip(
    flat: Flat, card: Card, columns: list[int], rows: Mapping[int, Row], rules: HouseRules
) -> tuple[Card, list[int]] | None:
    """Take the columns from one further on, if the first holds no scores and the one after the last does.

    A bare strip after the labels may be as wide as a column, and the last column a little narrower than the others.
    """
    after = [column for column in flat.grid.columns if column > columns[-1]][:1]
    if not after or possible_share(card.only(slice(1)), rows, rules)[0] >= len(UPPER) / 2:
        return None
    moved = cut_card(flat, flat.grid.rows, columns[1:] + after)
    fitting, written = possible_share(moved.only(slice(-1, None)), rows, rules)
    return (moved, columns[1:] + after) if fitting >= max(_FITS * written, len(UPPER)) else None


def _with_scores(card: Card, rules: HouseRules, split_is_known: bool, ends_open: bool) -> slice:
    """Leave out the columns of labels, and one of row totals, that are as wide as the score columns."""
    first, last = 0, card.marked.shape[1]
    inked = card.pencil.min((2, 3)) < 220
    for labels in range(min(_MOST_LABELS, last - 1), 0, -1):
        if inked[:, :labels].sum(0).min() >= len(rules.shape.rows) - 2:
            rows = name_rows(rest := card.only(slice(labels, None)), rules, split_is_known, {}).rows
            fits = [possible_share(card.only(slice(at, at + 1)), rows, rules)[0] for at in range(labels)]
            is_print = inked[list(rows), :labels].mean(0).min() > 0.8 and max(fits) < 0.6 * len(rows)
            if is_print and possible_share(rest, rows, rules)[0] >= len(UPPER):
                first = labels
                break
    if last - first == rules.columns + 1 and inked[:, -1].sum() > len(UPPER):
        rows = name_rows(card.only(slice(first + 1, None)), rules, split_is_known, {}).rows
        fitting, written = possible_share(card.only(slice(first, first + 1)), rows, rules)
        if fitting <= 0.5 * written:  # a strip after the labels, or the end of them
            first += 1
    if last - first == rules.columns + 1:
        rows = name_rows(card.only(slice(first, -1)), rules, split_is_known, {}).rows
        fitting, written = possible_share(card.only(slice(-1, None)), rows, rules)
        is_spare = not written and (rules.columns == MAX_COLUMNS or ends_open)
        if is_spare or 2 * fitting < written:
            last -= 1
    return slice(first, last)


def _check_is_one_sheet(page: TheirPage, flat: Flat, columns: list[int]) -> None:
    fitting, written = possible_share(page.card, page.naming.rows, page.rules)
    if fitting < _FITS * written or page.naming.fit < _WORST_FIT:
        raise _misfit(page, flat)
    in_use = ((page.card.looks[..., OPEN] < 0.5).any(1) & page.card.ruled).sum()
    is_too_wide = flat.grid.marked is None and len(flat.grid.columns) > 2 * max(len(columns), _MOST_LABELS)
    if in_use > 2 * len(page.naming.rows) + 2 or is_too_wide:
        raise blamed(flat, UnreadableError(_CROWDED)) if written > 3 * len(page.naming.rows) else _misfit(page, flat)
    if len(columns) > MAX_COLUMNS:
        raise NoSheetError(_NO_YAHTZEE.format(f"it has {len(columns)} columns, and a game at most {MAX_COLUMNS}"))


def _check_shape(page: TheirPage, flat: Flat, columns: list[int], rules: HouseRules) -> None:
    """Refuse a sheet that has other rows or columns than the rules, and name the rules that would fit it."""
    differs = len(columns) != rules.columns
    lacking = [row for row in rules.shape.rows if row not in page.rules.shape.rows]
    missing = [page.naming.rows[at] for at in page.lacking(if_bare=differs)]
    lacking += [SPLIT_STRAIGHT] if missing and _fits_without_split(page) else missing
    if any(row in UPPER for row in lacking):
        raise _misfit(page, flat)
    if not lacking and page.strays():
        raise UnreadableError(_STRAY, remedy=_ITS_HAND)
    settings, has = [(HAND + row.key, OFF) for row in lacking], [f"no row for {row.label}" for row in lacking]
    if differs:
        settings.insert(0, ("columns", str(len(columns))))
        has.insert(0, f"{count(len(columns), 'column')} of scores")
    if settings:
        remedy = Remedy.of_rules(settings, "If that is the whole sheet, read it with {}")
        raise blamed(flat, UnreadableError(f"it has {' and '.join(has)}, unlike the house rules", remedy=remedy))


def _fits_without_split(page: TheirPage) -> bool:
    """Whether the sheet has every row but the Split Straight, as a shop's card does.

    A spare name goes to a row of totals, and shifts the others, so the row that seems to be lacking may be any.
    """
    if SPLIT_STRAIGHT not in page.rules.shape.rows:
        return False
    rules = page.rules.updated([(HAND + SPLIT_STRAIGHT.key, OFF)])
    without = TheirPage(page.card, rules, True, name_rows(page.card, rules, True, {}))
    return without.naming.fit > page.naming.fit - _AS_GOOD and not without.lacking(True) and not without.strays()


def _misfit(page: TheirPage, flat: Flat) -> UnreadableError:
    """Say why a grid's writing fits no rows. The picture is blamed only if the rows that it shows may be right."""
    card = page.card
    is_written = card.looks[..., OPEN] < 0.5
    is_pencilled = is_written & (card.sight.printed < 0).reshape(is_written.shape)
    if is_pencilled.sum() < len(UPPER) and is_written.mean() < 0.3:
        return NoSheetError(_BLANK)
    if flat.grid.is_cut_off and len(card.boxes) > len(page.naming.rows) + _MOST_OTHER_ROWS:
        return NoSheetError(_MISFIT)
    return blamed(flat, NoSheetError(_MISFIT))


def _check_is_whole(page: TheirPage, flat: Flat, columns: list[int]) -> None:
    """Refuse a sheet that goes on out of sight, unless every row is plainly there."""
    grid, rows = flat.grid, list(page.naming.rows)
    check_in_picture(grid, [grid.rows[at] for at in rows], columns)
    is_plain = not page.unsure() and page.card.ruled[rows[-1] + 1 :].any() and not page.card.hidden[rows].all(1).any()
    if not is_plain and (grid.is_cut_off or grid.goes_on):
        raise blamed(flat, LinesError(HIDDEN))
