"""Where a game stands, in a few words."""

from companion.rules.standing import DOT, outcome, standings, whose_turn

__all__ = ["DOT", "outcome", "standings", "whose_turn"]
