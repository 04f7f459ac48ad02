"""The players and addresses that the host has shut out."""

from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, ip_address, ip_network

from conflict_tui.server.lobby.pending_writes import PendingWrites
from conflict_tui.storage.files.problems import refusal
from conflict_tui.storage.hosting import ServerFolder
from conflict_tui.storage.server_files import BANS, BanList

WRITE_KEY = "bans"


class Bans:
    def __init__(self, folder: ServerFolder, writes: PendingWrites) -> None:
        """Raises BadFile rather than let banned people in because the list cannot be read."""
        self._folder, self._writes = folder, writes
        stored = folder.read(BANS)
        self.players = set(stored.players)
        try:
            self.networks = {ip_network(text, strict=False) for text in stored.addresses}
        except ValueError as error:
            raise refusal(folder.path_of(BANS), f"addresses: {error}") from None

    def bars(self, player: str, address: str = "") -> bool:
        if player in self.players:
            return True
        with suppress(ValueError):
            parsed = ip_address(address)
            origin = (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed
            return any(origin in network for network in self.networks)
        return False

    def store(self) -> None:
        """Call it after changing `players` or `networks`."""
        stored = BanList(tuple(sorted(self.players)), tuple(sorted(map(str, self.networks))))
        self._writes.put(WRITE_KEY, partial(self._folder.write, BANS, "", stored))
