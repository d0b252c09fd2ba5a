"""The third step: which sheets make one game. What is plain is taken, and the rest is asked."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import combinations, zip_longest
from typing import NamedTuple

from companion.record.people import find_person, person_key
from companion.rules.errors import Problem, Remedy
from companion.rules.names import MAX_PLAYERS, name_key
from companion.rules.words import listed
from companion.table.intake.context import Context
from companion.table.intake.loose_sheets import Group, Loose
from companion.table.intake.notes import Notes
from companion.table.intake.pictures import photo_of
from companion.table.intake.questions import Key, Risk, YesNo
from companion.table.intake.repeats import without_copies

#: The days by which sheets' dates may differ if nothing else joins them, and if something does.
_NEAR, _LONGEST_GAME = 3, 14


class _Sign(NamedTuple):
    """A sign that sheets are one game: how it sorts them, and the days by which their dates may then differ."""

    sort: Callable[[Group], list[Group]]
    most_days: int


def _signs(all_sheets: Group) -> list[_Sign]:
    """List the signs, the strongest first."""
    return [
        # Handed over together: import ann.xls ben.xls
        _Sign(partial(_by, lambda loose: not loose.document.folders), _LONGEST_GAME),
        # In one file, and then on one tab
        _Sign(partial(_by, lambda loose: loose.document), _LONGEST_GAME),
        _Sign(partial(_by, _tab), _LONGEST_GAME),
        # Named alike but for the player, with no dates that differ: game7-ann.csv, game7-ben.csv
        _Sign(partial(_by, _label), 0),
        # Dated within a few days, or else by the same month
        _Sign(_by_near_days, _LONGEST_GAME),
        _Sign(partial(_by, _day_or_month), 0),
        # Named alike, and dated some days apart
        _Sign(partial(_by, _label), _LONGEST_GAME),
        # The same players come round in a file, or in a batch of photos: Ann, Ben, Ann, Ben
        _Sign(_by_rounds_of_players, _LONGEST_GAME),
        # Alone in a folder: easter/ann.xls, easter/ben.xls
        _Sign(partial(_alone_in_a_folder, all_sheets), 0),
    ]


def group_sheets(sheets: Group, context: Context, notes: Notes) -> list[Group]:
    """Sort sheets into games, which keep the order of their first sheets."""
    if context.goal.game:
        return [sheets] if sheets else []
    left = sheets = without_copies(sheets, notes)
    games: list[Group] = []
    for sort, most_days in _signs(sheets):
        found = [game for game in sort(left) if _is_one_game(game, most_days, notes)]
        games, left = games + found, _without(left, found)
    games += _games_by_asking(left, notes)
    games += [[loose] for loose in _without(sheets, games)]
    return _in_order_of(sheets, games)


def _games_by_asking(sheets: Group, notes: Notes) -> Iterable[Group]:
    for game in (game for batch in _by(_batch, sheets) for game in _likely_games(batch)):
        is_joined = not game[0].document.folders or len({loose.label for loose in game}) == 1
        if _may_be_one(game) and (is_joined or _days_apart(game) <= _NEAR) and _are_together(game, notes):
            yield game


def _in_order_of(sheets: Group, games: list[Group]) -> list[Group]:
    order = {loose.place: number for number, loose in enumerate(sheets)}
    ordered = (sorted(game, key=lambda loose: order[loose.place]) for game in games)
    return sorted(ordered, key=lambda game: order[game[0].place])


def _without(sheets: Group, games: Iterable[Group]) -> Group:
    taken = {id(loose) for game in games for loose in game}
    return [loose for loose in sheets if id(loose) not in taken]


def _by(key: Callable[[Loose], Hashable], sheets: Group) -> list[Group]:
    """Sort sheets by a key, and leave out those that have none."""
    groups: dict[Hashable, Group] = {}
    for loose in filter(key, sheets):
        groups.setdefault(key(loose), []).append(loose)
    return list(groups.values())


def _tab(loose: Loose) -> Hashable:
    return loose.document, loose.sheet.tab


def _label(loose: Loose) -> Hashable:
    return "label", loose.label


def _day_or_month(loose: Loose) -> Hashable:
    return loose.days if len(loose.days) == 1 and loose.days[0] != loose.days[0].year else None


def _batch(loose: Loose) -> Hashable:
    return loose.document.folders or "handed over"


def _by_near_days(sheets: Group) -> list[Group]:
    groups: list[Group] = []
    for loose in sorted((loose for loose in sheets if loose.sheet.day.is_exact), key=lambda loose: loose.sheet.day):
        if groups and loose.sheet.day.days_from(groups[-1][-1].sheet.day) <= _NEAR:
            groups[-1].append(loose)
        else:
            groups.append([loose])
    return groups


def _split_on_repeated_name(sheets: Group) -> list[Group]:
    runs: list[Group] = [[]]
    for loose in sheets:
        if find_person(loose.sheet.name, [other.sheet.name for other in runs[-1]]):
            runs.append([])
        runs[-1].append(loose)
    return runs


def _by_rounds_of_players(sheets: Group) -> list[Group]:
    sources = _by(lambda loose: _batch(loose) if _is_snapshot(loose) else loose.document, sheets)
    rounds = map(_split_on_repeated_name, sources)
    return [run for runs in rounds if len({frozenset(_people(run)) for run in runs}) == 1 for run in runs]


def _is_snapshot(loose: Loose) -> bool:
    """Whether a sheet is from a picture, and nothing but its place in the order tells its game."""
    return bool(photo_of(loose.sheet)) and not loose.days and not loose.sheet.name_guessed_from


def _alone_in_a_folder(all_sheets: Group, sheets: Group) -> list[Group]:
    """Find the folders that hold a sheet for each player and no more, with the same numbers in their names, if any."""
    folders = (group for group in _by(_batch, all_sheets) if not _without(group, [sheets]))
    return [
        group
        for group in folders
        if len({tuple(filter(str.isdigit, loose.label)) for loose in group if not loose.is_nameless}) <= 1
    ]


def _likely_games(sheets: Group) -> list[Group]:
    """Guess at games by the order alone: as they come round, or else each player's first sheet, second, and so on."""
    runs = _split_on_repeated_name(sheets)
    if all(len(run) > 1 for run in runs):
        return runs
    by_player = _by(lambda loose: person_key(loose.sheet.name), sheets)
    return [[*filter(None, game)] for game in zip_longest(*by_player)]


def _people(sheets: Group) -> list[str]:
    return [name_key(loose.sheet.name) for loose in sheets]


def _days_apart(sheets: Group) -> int:
    pairs = combinations([loose.days for loose in sheets if loose.days], 2)
    return max((min(one.days_from(other) for one in ones for other in others) for ones, others in pairs), default=0)


def _may_be_one(sheets: Group) -> bool:
    sizes = {tuple(sorted((row.key, len(cells)) for row, cells in loose.sheet.rows.items())) for loose in sheets}
    is_given = all(not loose.document.folders for loose in sheets)  # whose other sizes are then an error
    return 1 < len(set(_people(sheets))) == len(sheets) <= MAX_PLAYERS and (len(sizes) == 1 or is_given)


def _splits_into_games(sheets: Group, key: Callable[[Loose], Hashable]) -> bool:
    """Whether the sheets make several games of several players, by that sign."""
    parts = _by(key, sheets)
    return len(parts) > 1 and all(len(part) > 1 for part in parts) and sum(map(len, parts)) == len(sheets)


def _is_one_game(sheets: Group, most_days: int, notes: Notes) -> bool:
    if not _may_be_one(sheets) or _days_apart(sheets) > most_days:
        return False
    is_in_parts = _splits_into_games(sheets, lambda loose: loose.document) or _splits_into_games(sheets, _tab)
    if _splits_into_games(sheets, lambda loose: loose.days) and _days_apart(sheets) > (0 if is_in_parts else _NEAR):
        return False
    if not is_in_parts:
        return not _splits_into_games(sheets, lambda loose: loose.label)
    return _are_all_dated(sheets) or (not sheets[0].document.folders and _are_together(sheets, notes))


def _are_all_dated(sheets: Group) -> bool:
    return all(loose.sheet.days for loose in sheets)


def _are_together(sheets: Group, notes: Notes) -> bool:
    def describe(loose: Loose) -> str:
        facts = filter(None, (loose.document.path.name, loose.sheet.tab, *loose.days[:1]))
        return f"{loose.sheet.name} ({', '.join(facts)})"

    message = f"The sheets of {listed(map(describe, sheets))} may be of one game, or of several."
    remedy = Remedy("If they are one game, add {}, and otherwise the same with no.", "one-game", ("yes",))
    question = YesNo(
        key=Key("together", frozenset(loose.place for loose in sheets)),
        risk=Risk.PLAYERS,
        problem=Problem("notice", "grouping", message, remedy=remedy),
        words="Are they one game?",
        usual=True,
        assumption="They are taken as one.",
        is_of_game=False,
        comes_in_numbers=True,
    )
    return bool(notes.of_sheet(sheets[-1].place).ask(question))
