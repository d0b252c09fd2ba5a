"""Making a pack for a friend, and taking in a friend's rules."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.files.limits import RECORD_BYTES, check_limit
from companion.files.reading import decode, split_lines
from companion.files.writing import save
from companion.record import folder
from companion.record.history.games import read_history
from companion.record.house_rules_file import RuleSet, read_rule_set
from companion.record.remarks import remark_lines
from companion.record.usual_rules import keep_usual, own_rules, read_usual
from companion.record.writer import with_lines
from companion.rules.errors import CompanionError, Remedy, UnreadableError
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.sheets.write.styles import Paper
from companion.table.blocks import texts
from companion.table.finding import usual_players
from companion.table.jobs.fields import names_field
from companion.table.jobs.printing import ask_for_paper
from companion.table.jobs.starting import with_names_parted
from companion.table.paths import output_path
from companion.table.replies import Ask, Done, File, Reply, Seated, one_of
from companion.table.reports.house_rules import differences
from companion.table.table import Table

_HOLDS = "It holds a booklet on how to play, blank sheets, the workbook and your rules, and none of your games."


def share(table: Table, name: str = "") -> Reply:
    """Write the pack under a name that was typed at a terminal. Otherwise give it as a file."""
    if name and not table.is_touch:
        return write_pack(Path(name), "letter", force=False)
    return ask_for_paper(_pack_file, "A pack for a friend", _HOLDS)


def write_pack(out: Path, paper: Paper, force: bool, rules: HouseRules | None = None) -> Done:
    """Write a pack of the usual rules, or of these."""
    if out.suffix.lower() != ".zip":
        raise UnreadableError(f"End the name {out.name} with .zip, as in pack.zip.")
    path, pack = output_path(out, force), _pack_file(paper, rules)
    save(path, pack.data)
    return Done(f"Wrote {path.resolve()}", [_HOLDS], warnings=pack.warnings)


def _pack_file(paper: Paper, rules: HouseRules | None = None) -> File:
    from companion.table.pack.making import make_pack

    shared = RuleSet(rules, own_rules()) if rules else read_usual()
    data, notices = make_pack(shared, paper)
    with suppress(CompanionError):
        if not rules and folder.open_game(None).record.game.rules != shared.rules:
            notices.append("The pack has your rules for new games. The game on the table has others.")
    return File("Our Mega Yahtzee.zip", data, warnings=notices)


def take_rules(data: bytes, name: str, rules_from: str | None = None) -> Reply:
    """Say how the rules in a friend's file differ from those here, and offer to play by them.

    With `rules_from` nothing is asked: "copy" adopts them, and "here" leaves them.
    """
    check_limit(len(data), RECORD_BYTES, name, "bytes")
    if not (text := decode(data)).strip():
        raise UnreadableError(f"{name} is empty, so nothing was changed. Ask your friend to send it again.")
    theirs, ours = read_rule_set(split_lines(text), Path(name)), read_usual()
    if not (lines := _differences(theirs, ours, "Here")):
        return Done("Those are the rules that you play by already, so nothing was changed.")
    lines.insert(0, "These rules differ from yours.")
    if rules_from == "copy":
        return _adopt(theirs)
    if rules_from:
        return Done(lines[0], [*lines[1:], "Your own are kept."])
    ways = {
        "Play one game by them": partial(_ask_who_plays, theirs),
        "Adopt them, for all new games": partial(_adopt, theirs),
        "Keep our own": (leave := partial(_leave, theirs, ours)),
    }
    field = one_of("Which do you want?", ways)
    return Ask("A friend's rules", [field], lambda way: way(), texts(*lines), unasked=leave)


def _differences(theirs: RuleSet, ours: RuleSet, ours_called: str) -> list[str]:
    return [
        *differences(theirs.rules, ours.rules, ours_called),
        *(f'In their own words: "{words}"' for words in theirs.own if words not in ours.own),
        *(f'They have no rule "{words}"' for words in ours.own if words not in theirs.own),
    ]


def _adopt(theirs: RuleSet) -> Done:
    changes = _differences(theirs, read_usual(), "Before")
    keep_usual(theirs)
    return Done("New games now go by those rules.", [*changes, "Yours are kept among the rules that you have dropped."])


def _leave(theirs: RuleSet, ours: RuleSet) -> Done:
    tips = [Remedy("To adopt them, add {}.", "rules-from", ("copy",))]
    if settings := ours.rules.changes_to(theirs.rules):
        tips.insert(0, Remedy.of_rules(settings, "To play one game by them: companion play Ann Ben {}"))
    return Done("Your own rules are kept.", tips=tips)


def _ask_who_plays(theirs: RuleSet) -> Ask:
    field = names_field(usual=usual_players(read_history()))
    start = partial(with_names_parted, then=partial(_start, theirs))
    return Ask("One game by a friend's rules", [field], start, button="Start the game")


def _start(theirs: RuleSet, names: Sequence[str]) -> Seated:
    """Start the game. The rules in their own words stay with it, as remarks."""
    file = folder.start_game(Game.new(names, theirs.rules), None)
    remarks = [f"Their rule: {words}" for words in theirs.own]
    if remarks:
        file.change(lambda record: with_lines(record.text, remark_lines(remarks)))
    return Seated(file.path, is_new=True, news=remarks)
