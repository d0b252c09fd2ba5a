"""What every route shares: the game on the table, the paper under way, and how the page is reached."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import cast

from flask import current_app, request

from companion.table.notices import take_notices
from companion.table.shared_game import SharedGame, Visit, path_tagged
from companion.table.table import Table
from companion.table.uploads import Piles
from companion.web.address import LOOPBACK, Address, home_hosts
from companion.web.talks import Talks

_NOTICE_SECONDS = 600
NO_NETWORK = "This computer is on no home network, so no phone can reach it. Join the Wi-Fi, and try again."
IF_NO_PHONE = (
    "The phone must be on the same Wi-Fi as this computer, and not on a guest network or a VPN.",
    "If Windows asks about Python and the firewall, allow it on private networks, and mark your Wi-Fi as private.",
    'If that question was ever cancelled, Windows does not ask again. Open "Allow an app through firewall" from the '
    "Start menu, and tick Python for private networks. That needs an administrator.",
    "If this computer has several addresses, try each.",
)


@dataclass
class Site:
    game: SharedGame
    address: Address
    port: int
    is_for_phones: bool
    has_seen_a_phone: bool = False
    #: What the server does when asked to.
    let_phones_in: Callable[[], None] = lambda: None
    note_phone_at_play: Callable[[], None] = lambda: None
    piles: Piles = field(default_factory=Piles)
    talks: Talks = field(default_factory=Talks)
    #: What a long job is doing, and the share of it that is over.
    progress: tuple[str, float] = ("", 0)
    #: What every screen is to say for a while, and since when.
    _notices: dict[str, float] = field(default_factory=dict)

    def table_for(self, tag: str | None) -> Table:
        """Give a job its table, with the tagged game in hand, or else whichever is on the table."""
        table = Table(progress=self._note_progress, is_touch=True, is_local=is_from_laptop())
        return table if tag is None else table.at(path_tagged(tag))

    def table_at(self, visit: Visit) -> Table:
        return replace(self.table_for(None), mode=visit.mode, opened=visit)

    def _note_progress(self, label: str, share: float) -> None:
        self.progress = (label, share) if share < 1 else ("", 0)

    def tell(self, *notices: str) -> None:
        self._notices |= dict.fromkeys(notices, time.monotonic())

    def has_fresh_notices(self) -> bool:
        fresh = take_notices()
        self.tell(*fresh)
        return bool(fresh)

    def notices(self) -> list[str]:
        self.tell(*take_notices())
        return [words for words, since in list(self._notices.items()) if time.monotonic() - since < _NOTICE_SECONDS]

    def forget_notices(self) -> None:
        self._notices = {}

    def url(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self.port}/{self.address.key}/"

    @property
    def phone_urls(self) -> list[str]:
        return [self.url(host) for host in home_hosts()] if self.is_for_phones else []


def is_from_laptop() -> bool:
    return request.remote_addr == LOOPBACK


def site() -> Site:
    return cast(Site, current_app.extensions["site"])
