"""Seeing the house rules, and changing one for this game, for new games, or for both."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from companion.record import folder
from companion.record.usual_rules import read_usual
from companion.rules.errors import CompanionError, Remedy, UnreadableError
from companion.rules.house import HouseRules
from companion.rules.house_words import rule_in_words
from companion.rules.words import listed
from companion.table.blocks import Gap, texts
from companion.table.house_rules import read_setting, set_rule
from companion.table.jobs import own_rules, rules_past, sharing
from companion.table.jobs.rule_editor import all_rules, edit_rules
from companion.table.replies import Done, Link, Reply, Report
from companion.table.reports.house_rules import own_rule_blocks, rule_changed, what_they_are
from companion.table.table import Table

TRIAL_GAMES = 100


def rules_typed(table: Table, words: Sequence[str]) -> Reply:
    """Show the rules; or do what the first word says."""
    if not words:
        return all_rules(table.game.rules if table.has_game else folder.default_rules(), with_keys=not table.is_touch)
    match words[0].lower(), *words[1:]:
        case ["keep"]:
            return keep_rules(table)
        case ["add", *text]:
            return own_rules.add(" ".join(text)) if text else own_rules.ask_for_rule()
        case ["remove", number]:
            return own_rules.remove_numbered(number)
        case ["past"]:
            return rules_past.past()
        case ["restore", number]:
            return rules_past.restore_numbered(number)
        case ["share", *names] if len(names) < 2:
            return sharing.share(table, *names)
    key, value = read_setting(list(words))
    return change_in_game(table, key, value) if table.has_game else _change_usual(table, key, value)


def keep_rules(table: Table) -> Done:
    folder.keep_rules(rules := table.game.rules)
    return Done("New games and blank sheets now go by this game's rules.", [what_they_are(rules)])


def change_in_game(table: Table, key: str, value: str) -> Done:
    """Change a rule for the game in hand alone."""
    change = set_rule(table.session, key, value)
    done = table.changed(*rule_changed(change, with_short_name=not table.is_touch))
    with suppress(UnreadableError):  # a slip in house-rules.toml is no reason to stop this game
        if rule_in_words(folder.default_rules(), key) != rule_in_words(change.after.rules, key):
            return done.with_tip(Remedy("To play new games by this game's rules, type rules keep."))
    return done


def rules_of_game(table: Table) -> Report:
    """List the rules of the game in hand, each to be changed in that game alone."""
    notes = ["A change here is for this game alone."]
    report = edit_rules(table, "This game's rules", table.game.rules, partial(change_in_game, table), notes=notes)
    return replace(report, links=[*report.links, Link("Play new games by these rules", partial(keep_rules, table))])


def house_rules(table: Table) -> Report:
    """List the rules for new games. Once a change is chosen, it is asked which games it is for."""
    usual, live = folder.default_rules(), _game_under_way(table)
    notes, links = ["These are your rules for new games and blank sheets."], []
    if live and (own := live.game.rules) != usual:
        differences = " ".join(rule_in_words(own, key) for key, _ in usual.changes_to(own))
        notes.append(f"The game on the table differs: {differences}")
        links.append(Link("The rules of the game on the table", partial(rules_of_game, live)))
    report = edit_rules(table, "House rules", usual, partial(_ask_which_games, table, live), notes=notes)
    others = [
        Link("Rules in your own words", own_rules.list_rules),
        Link("Rules that you have dropped", rules_past.past),
        Link("Make a pack for a friend", partial(sharing.share, table)),
    ]
    *about, how_to_change = report.blocks
    blocks = [*about, *own_rule_blocks(read_usual().own), Gap(), how_to_change]
    return replace(report, blocks=blocks, links=[*report.links, *others, *links])


def _game_under_way(table: Table) -> Table | None:
    with suppress(CompanionError):
        if (path := folder.current_game()) and not (live := table.at(path)).game.is_over:
            return live
    return None


def _ask_which_games(table: Table, live: Table | None, key: str, value: str) -> Report:
    usual = folder.default_rules()
    changed = usual.updated([(key, value)])
    links = [Link("For new games", partial(_change_usual, table, key, value))]
    if live:
        this_game = f"this game ({listed(live.game.names)})"
        links = [
            Link(f"For {this_game} only", partial(change_in_game, live, key, value)),
            Link("For new games only", partial(_change_usual, table, key, value)),
            Link("For both", partial(_change_both, live, key, value)),
        ]
    trial = Link(f"Try it out first, in {TRIAL_GAMES} of the coach's games", partial(_try, table, changed, links))
    rule = texts(rule_in_words(changed, key), "Nothing is changed until you say which games it is for.")
    return Report("Which games is it for?", rule, links=links if changed == usual else [*links, trial])


def _change_usual(table: Table, key: str, value: str) -> Done:
    folder.keep_rules(rules := folder.default_rules().updated([(key, value)]))
    again = Link("Change another rule", partial(house_rules, table))
    return Done(f"For new games: {rule_in_words(rules, key)}", links=[again])


def _change_both(live: Table, key: str, value: str) -> Done:
    """Change the game first, since that may be refused."""
    done = change_in_game(live, key, value)
    return replace(done, news=[*done.news, _change_usual(live, key, value).sentence], tips=())


def _try(table: Table, rules: HouseRules, links: Sequence[Link]) -> Report:
    from companion.table.jobs.coaching import try_rules

    return replace(try_rules(table, rules, TRIAL_GAMES), links=links)
