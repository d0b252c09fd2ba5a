"""Playing a game and looking at it."""

from itertools import accumulate, groupby
from operator import itemgetter
from typing import Annotated

import typer

from companion.cli import questions, telling
from companion.cli.options import GameOption, JsonOption, RuleOption, rule_settings
from companion.cli.output import print_json, say, text
from companion.cli.screen import log_line, show_sheets
from companion.cli.table import Table
from companion.record import folder
from companion.record.reader import BadLineError
from companion.record.state import game_state
from companion.record.writer import with_rules
from companion.rules.errors import IllegalError, UnreadableError
from companion.rules.house import SETTINGS, HouseRules, setting_key
from companion.rules.words import count
from companion.sheets.layout import rules_card


def play(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="The players, in seat order.")] = None,
    rule: RuleOption = None,
    game: GameOption = None,
) -> None:
    """Start a game and sit at the table. With no names, resume one.

    Example: companion play Ann "Mary Jo" --rule split-score=40
    """
    from companion.cli.sitting import resume
    from companion.cli.welcome import ask_names, start

    if not names and game is None and not folder.all_games() and questions.has_terminal():
        names = ask_names()
    if names:
        start(names, rule_settings(rule), game)
    elif rule:
        raise UnreadableError("--rule is for a new game. For this one, run: companion rules set KEY VALUE")
    else:
        resume(folder.open_game(game))


def turn(
    context: typer.Context,
    words: Annotated[list[str], typer.Argument(help="The dice, the row, and perhaps the column.")],
    game: GameOption = None,
) -> None:
    """Enter one turn without the prompt.

    Example: companion turn 66644 fh
    """
    from companion.cli.entry import enter

    enter(Table.of(context, game), " ".join(words))


def show(context: typer.Context, game: GameOption = None, json: JsonOption = False) -> None:
    """Show the sheets and whose turn it is.

    Example: companion show --json
    """
    try:
        table = Table.of(context, game)
    except BadLineError as error:
        if json:
            print_json(game_state(error.game, [error.problem]))
        raise
    table.catch_up()
    if json:
        print_json(game_state(table.seen))
    else:
        show_sheets(table.seen)


def log(
    context: typer.Context,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N turns.")] = None,
    game: GameOption = None,
) -> None:
    """List the turns so far, by round.

    Example: companion log --last 10
    """
    record = Table.of(context, game).record
    # A corrected turn carries the day of its correction, so a turn is dated by the earliest from it on.
    days = list(accumulate((entry.day or "" for entry in reversed(record.journal.entries)), min))[::-1]
    lines = []
    for day, turns in groupby(list(zip(days, record.played, strict=True))[-(last or 0) :], key=itemgetter(0)):
        if day:
            lines.append(day)
        lines += [log_line(played) for _, played in turns]
    say(*lines or ["No turns have been typed yet."])
    if record.journal.undone:
        say(f"{count(len(record.journal.undone), 'step')} can be redone.")


def rules(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[set KEY VALUE]", help="Change a house rule.")] = None,
    game: GameOption = None,
) -> None:
    """Show the rules and the house rules in force, or change one and rescore the game.

    Example: companion rules set split-score 40
    """
    if not words:
        in_a_game = game or context.obj or folder.all_games()
        _say_rules(Table.of(context, game).record.game.rules if in_a_game else folder.default_rules())
        return
    verb, *setting = " ".join(words).replace("=", " ").split() or [""]
    if verb.lower() != "set" or len(setting) != 2:
        raise UnreadableError("To change a house rule, type rules set KEY VALUE, as in: rules set split-score 40")
    key, table = setting_key(setting[0]), Table.of(context, game)
    try:
        before = table.change(lambda record: with_rules(record, record.game.rules.updated([(key, setting[1])]))).game
    except BadLineError as error:
        raise IllegalError(
            f"{key} stays as it was, because a turn would become illegal: {error.problem.message}", error.rule
        ) from None
    after = table.record.game
    old, new = before.rules.settings()[key], after.rules.settings()[key]
    change = f"In {folder.name_of(table.file.path)}, {key} is now {new}, and was {old}."
    standings = telling.standings(after)
    table.report(change, [] if standings == telling.standings(before) else [f"Rescored: {standings}."])


def _say_rules(house: HouseRules) -> None:
    intro, items = rules_card(house)
    say(intro, "", *(f"{heading}. {words}" for heading, words in items), "", text("House rules in force", "bold"))
    say(*(text(f"  {key:<19}{value:<7}{SETTINGS[key].meaning}") for key, value in house.settings().items()))
    say("To change one: rules set KEY VALUE")
