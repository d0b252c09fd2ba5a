"""What every route shares: the game on the table, the paper under way, and how the page is reached."""

from dataclasses import dataclass, field
from typing import cast

from flask import current_app

from companion.table.shared_game import SharedGame
from companion.table.uploads import Piles
from companion.web.address import LOOPBACK, Address, home_hosts

NO_NETWORK = "This computer is on no home network, so no phone can reach it. Join the Wi-Fi, and try again."
IF_NO_PHONE = (
    "The phone must be on the same Wi-Fi as this computer, and not on a guest network or a VPN.",
    "If Windows asks about Python and the firewall, allow it on private networks, and mark your Wi-Fi as private.",
    "If this computer has several addresses, try each.",
)


@dataclass
class Site:
    table: SharedGame
    address: Address
    port: int
    is_for_phones: bool
    has_seen_a_phone: bool = False
    piles: Piles = field(default_factory=Piles)

    def url(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}/{self.address.key}/"

    @property
    def phone_urls(self) -> list[str]:
        return [self.url(host) for host in home_hosts()] if self.is_for_phones else []


def site() -> Site:
    return cast(Site, current_app.extensions["site"])
