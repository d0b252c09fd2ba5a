"""Starting a game, and choosing one to play. These are the only jobs that put a game on the table."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from companion.files.names import for_people
from companion.record import folder
from companion.record.history.games import read_history
from companion.record.people import find_person
from companion.rules.errors import Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.names import MAX_PLAYERS, name_key
from companion.rules.words import listed
from companion.table.finding import latest
from companion.table.jobs.fields import length_field, names_field
from companion.table.jobs.rule_editor import edit_rules
from companion.table.people import slips
from companion.table.replies import Ask, Link, Offer, Reply, Seated
from companion.table.table import Table
from companion.table.wording.record_book import did_you_mean

Settings = Sequence[tuple[str, str]]
_starting = Lock()


def play(table: Table) -> Seated:
    """Put the game in hand on the table."""
    folder.put_on_table(table.path)
    return Seated(table.path, is_new=False)


def resume(table: Table, settings: Settings) -> Seated:
    if settings:
        remedy = Remedy("{} is for a new game. For this one, run: companion rules set KEY VALUE", "rule")
        raise UnreadableError("", remedy=remedy)
    return play(table)


def new_game(names: Sequence[str], settings: Settings, save_as: str | None = None) -> Reply:
    rules = folder.default_rules().updated(settings)
    is_score_chosen = "split-score" in dict(settings)
    return with_names_checked(names, lambda meant: _start(meant, rules, save_as, is_score_chosen))


def _start(names: Sequence[str], rules: HouseRules, save_as: str | None, is_score_chosen: bool = False) -> Seated:
    score = HouseRules().split_score
    is_assumed = not is_score_chosen and rules.split_score == score and not folder.has_games()
    path = folder.start_game(Game.new([for_people(name) for name in names], rules), save_as).path
    if not is_assumed:
        return Seated(path, is_new=True)
    tip = Remedy("To change it: rules set split-score 40")
    return Seated(path, is_new=True, news=[f"The Split Straight's {score} is assumed."], tips=[tip])


def with_names_checked(names: Sequence[str], then: Callable[[Sequence[str]], Reply], verb: str = "Start") -> Reply:
    """Ask about the names that are one slip away from a known player's, and go on with those that are meant."""
    likely = slips(names, read_history().people)
    meant = [likely.get(name, name) for name in names]
    if not likely or len(set(map(name_key, meant))) < len(meant):
        return then(names)
    question = " ".join(did_you_mean(typed, known) for typed, known in likely.items())
    yes, no = (f"{verb} with {listed(players)}" for players in (meant, names))
    return Offer(question, partial(then, meant), (), yes, no, partial(then, names), is_a_doubt=True)


def with_names_parted(names: Sequence[str], then: Callable[[Sequence[str]], Reply], verb: str = "Start") -> Reply:
    """Ask whether a lone name of several words, such as "Ann Ben", is several players. Then check the names."""
    checked = partial(with_names_checked, then=then, verb=verb)
    words = names[0].split()
    may_be_several = len(names) == 1 and 1 < len(set(map(name_key, words))) == len(words) <= MAX_PLAYERS
    if not may_be_several or find_person(names[0], read_history().people):
        return checked(names)
    question = f'Is "{names[0]}" {len(words)} players, {listed(words)}?'
    yes, no = f"{verb} with {listed(words)}", f"No, {names[0]} is one player"
    return Offer(question, partial(checked, words), (), yes, no, partial(checked, names), is_a_doubt=True)


def ask_for_new_game(table: Table) -> Ask:
    """Ask who plays and for how long. If another screen starts a game meanwhile, this one is not started too."""
    on_table = folder.current_game()

    def start(rules: HouseRules, players: Sequence[str]) -> Seated:
        return _unless_table_changed(on_table, partial(_start, players, rules, None))

    def by_usual_rules(players: Sequence[str], columns: int) -> Reply:
        return with_names_parted(players, partial(start, folder.default_rules().updated([("columns", columns)])))

    def draft(players: Sequence[str], rules: HouseRules) -> Reply:
        link = Link("Start the game", lambda: with_names_parted(players, partial(start, rules)))
        return edit_rules(table, "This game's rules", rules, lambda *rule: draft(players, rules.updated([rule])), link)

    def by_own_rules(players: Sequence[str], columns: int) -> Reply:
        return draft(players, folder.default_rules().updated([("columns", columns)]))

    fields, others = [names_field(), length_field()], {"Give it a rule of its own": by_own_rules}
    return Ask("A new game", fields, by_usual_rules, button="Start the game", other_buttons=others)


def ask_for_length(table: Table, names: Sequence[str]) -> Ask:
    """Ask the rest about a new game, whose players have been named."""
    ask = ask_for_new_game(table)
    return Ask(ask.title, ask.fields[1:], partial(ask.then, names), button=ask.button)


def _unless_table_changed(on_table: Path | None, start: Callable[[], Seated]) -> Seated:
    with _starting:
        if folder.current_game() != on_table:
            raise UnreadableError("Another game has just been put on the table, so none was started.")
        return start()


def rematch(table: Table, settings: Settings = (), save_as: str | None = None) -> Seated:
    """Start a game with the players and the rules of the game in hand."""
    earlier = table.game
    return _start([player.name for player in earlier.seated], earlier.rules.updated(settings), save_as, True)


def play_again(table: Table, settings: Settings = (), game: str | None = None) -> Seated:
    """Start a rematch of the latest game. `game` is another one to follow, or else the new one's name."""
    if game is not None and os.path.exists(earlier := folder.path_of(game)):
        return rematch(table.at(earlier), settings)
    last = latest(read_history())
    if last is None:
        raise UnreadableError(
            "There is no game to play again.", remedy=Remedy("Start one with: companion play Ann Ben")
        )
    return rematch(table.at(last.path), settings, game)


def ask_what_to_play(table: Table, settings: Settings) -> Reply | None:
    """Go on with the game on the table, or ask who is playing the first. None if there are games to choose among."""
    if not folder.has_games():
        return Ask("A new game", [names_field()], partial(with_names_parted, then=partial(_first, settings=settings)))
    return resume(table, settings) if settings or folder.current_game() else None


def _first(names: Sequence[str], settings: Settings) -> Seated:
    return _start(names, folder.default_rules().updated(settings), None, "split-score" in dict(settings))
