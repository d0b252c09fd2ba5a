"""What has happened in the game in hand, and what can be typed in it."""

from companion.rules import standing
from companion.table.blocks import Verbatim, texts
from companion.table.replies import Report
from companion.table.reports.log import details, log_blocks, recap_blocks
from companion.table.table import Table
from companion.table.wording.help import help_lines


def log(table: Table, last: int | None = None) -> Report:
    return Report("The log", log_blocks(table.record, last))


def recap(table: Table) -> Report:
    record = table.record
    return Report("Where the game stands", [*recap_blocks(record), *texts(standing.whose_turn(record.game))])


def more(table: Table) -> Report:
    game = table.game
    return Report("Where the game stands", [*details(game), *texts(standing.whose_turn(game))])


def what_to_type(table: Table) -> Report:
    return Report("What you can type", [Verbatim(help_lines(table.game.rules))])
