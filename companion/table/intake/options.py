"""What a plan is told beforehand."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.files.days import UNKNOWN, Day
from companion.record import folder
from companion.sheets.check.rules_in_force import RulesInForce
from companion.table.intake.goals import Goal, Import
from companion.table.intake.questions import Risk


class Options(NamedTuple):
    goal: Goal = Import()
    #: Questions of up to this risk are not asked: their usual answer is taken, with a notice.
    assume: Risk = Risk.NOTHING
    settings: tuple[tuple[str, str], ...] = ()
    encoding: str | None = None
    #: Whose each sheet is, in order; or who the players are, in a table or a folder.
    players: Sequence[str] = ()
    day: Day = UNKNOWN

    def rules_in_force(self) -> RulesInForce:
        """Give the rules to read sheets by: the game's own or the usual ones, with the settings."""
        game = self.goal.game
        usual = game.record.game.rules if game else folder.default_rules()
        usual.updated(self.settings)  # a bad setting is no fault of any file
        return RulesInForce(usual, self.settings, game is not None)
