"""What is worth calling out about a turn, in the players' words."""

from companion.rules import milestones
from companion.rules.referee import Played
from companion.rules.sheet import TARGET
from companion.rules.words import listed


def news(played: Played) -> list[str]:
    """Word what is worth calling out about a turn."""
    return [_call_out(each) for each in milestones.milestones(played)]


def _call_out(milestone: milestones.Milestone) -> str:
    match milestone:
        case milestones.Vetoed():
            return "Play starts again at round 1. To have the sheets back, type undo."
        case milestones.Jinxed():
            return "Jinx! The throw repeated, so it was thrown again for free."
        case milestones.Sinkhole(column):
            return f"Sinkhole! Column {column}'s surplus covers the zero."
        case milestones.Perfect(column):
            return f"Perfect! Column {column} closes on exactly {TARGET}."
        case milestones.Bonus(column, points):
            return f"Column {column} earns its {points}."
        case milestones.ExtraRound(name):
            return f"That earns {name} an extra round."
        case milestones.YahtzeesDone():
            return "One more will be a Mega Yahtzee: five alike is now a joker for any lower cell."
        case milestones.MegaYahtzee():
            return "Mega Yahtzee!"
        case milestones.Joker():
            return "Joker!"
        case milestones.PerfectGame(name, by):
            return f"A Perfect Game for {name}, with {by}!"
        case milestones.SheetsFull(due):
            return f"The sheets are full. Extra rounds: {listed(f'{name} {rounds}' for name, rounds in due)}."
