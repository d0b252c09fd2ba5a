"""The network for a game's house rules."""

from functools import lru_cache

from companion.coach.adapt import adapted
from companion.coach.board import board_for
from companion.coach.network import Network, shipped
from companion.rules.house import HouseRules


@lru_cache(maxsize=4)
def network_for(rules: HouseRules) -> Network:
    return shipped() if rules == HouseRules() else adapted(shipped(), board_for(rules))
