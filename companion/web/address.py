"""The page's address: its key and port, which are kept so that a bookmark lasts, and this computer's own numbers."""

import re
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from companion.files.writing import make_folder, save
from companion.table.paths import settings_file

FILE = ".web-address"
LOOPBACK = "127.0.0.1"
_KEPT = re.compile(rb"([0-9a-f]{32}) ([0-9]{1,5})\s*")
_NO_HOME_NETWORK = re.compile(r"(?i)docker|br-|veth|virtual|vmware|vbox|vmnet|virbr|vpn|tun|tap|wsl")


@dataclass
class Address:
    key: str
    #: The port to try tomorrow; 0 until there has been one.
    port: int = 0

    @classmethod
    def kept(cls) -> "Address":
        """Read the address of last time. A file that is missing or damaged gives a new one."""
        with suppress(OSError):
            if found := _KEPT.fullmatch(settings_file(FILE).read_bytes()):
                return cls(found[1].decode("ascii"), int(found[2]) % 2**16)
        return cls(secrets.token_hex(16))

    def keep(self) -> None:
        path = settings_file(FILE)
        make_folder(path.parent)
        with suppress(OSError):  # saving says what is wrong
            path.touch(0o600)
        save(path, f"{self.key} {self.port}\n".encode("ascii"))

    def replace_key(self) -> None:
        new = Address(secrets.token_hex(16), self.port)
        new.keep()
        self.key = new.key


def home_hosts() -> list[str]:
    """List this computer's private addresses, the likeliest to be the home network's first. Nothing is sent."""
    found = [
        (
            not is_in_use(ip.ip),
            bool(_NO_HOME_NETWORK.search(adapter.nice_name)),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_private(IPv4Address(ip.ip))
    ]
    return [host for *_, host in sorted(found)]


def is_in_use(host: str) -> bool:
    """Whether this computer has the address now. Windows also lists an unplugged adapter's last one."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((host, 0))
        return True
    return False


def _is_private(host: IPv4Address) -> bool:
    return host.is_private and not (host.is_loopback or host.is_link_local or host.is_unspecified)
