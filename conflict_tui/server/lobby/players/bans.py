"""The players and addresses that the host has shut out."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from conflict_tui.server.lobby.store.database import Table

Network = IPv4Network | IPv6Network


class Bans:
    def __init__(self, table: Table[bool]) -> None:
        self._table = table
        self._index()

    def bars(self, player: str, address: str = "") -> bool:
        return player in self.players or is_within(address, self.networks)

    def set(self, target: str | Network, banned: bool) -> None:
        self._table.put(str(target), banned or None)
        self._index()

    def _index(self) -> None:
        self.networks = {network for key in self._table if (network := as_network(key))}
        self.players = {key for key in self._table if not as_network(key)}


def as_network(text: str) -> Network | None:
    with suppress(ValueError):
        return ip_network(text, strict=False)
    return None


def is_within(address: str, networks: Iterable[Network]) -> bool:
    with suppress(ValueError):
        parsed = ip_address(address)
        origin = (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed
        return any(origin in network for network in networks)
    return False
