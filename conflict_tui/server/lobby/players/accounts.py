"""Who owns which name, and which keys and browsers log in as which player."""

from collections.abc import Callable, Mapping
from functools import partial
from time import monotonic
from typing import Any

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.pending_writes import PendingWrites
from conflict_tui.server.wire import codes, names
from conflict_tui.server.wire.lobby_limits import LobbyLimits
from conflict_tui.server.wire.log import log
from conflict_tui.storage.hosting import ServerFolder
from conflict_tui.storage.server_files import ACCOUNT, Account, DailyScore


class Accounts:
    """Players are given by id. Every refusal is a ConflictError."""

    def __init__(
        self,
        folder: ServerFolder,
        writes: PendingWrites,
        limits: LobbyLimits,
        on_change: Callable[[], None],
    ) -> None:
        self._folder, self._writes, self._limits = folder, writes, limits
        self._on_change = on_change
        self._accounts: dict[str, Account] = {}
        self._by_name: dict[str, str] = {}
        self._by_credential: dict[str, str] = {}
        self._link_codes: dict[str, tuple[str, float]] = {}
        """Each player's latest code, and when it expires."""
        stored = folder.read_all(ACCOUNT, lambda error: log("account-unreadable", cause=error))
        for player, account in stored.items():
            # A kill between two accounts' writes can leave a name in both.
            taken = self.owner_of(account.name) is not None
            self._index(player, evolve(account, name="") if taken else account)

    @property
    def all(self) -> Mapping[str, Account]:
        return self._accounts

    def of(self, player: str) -> Account:
        return self._accounts.get(player) or Account()

    def name_of(self, player: str) -> str:
        return self.of(player).name

    def shown_name(self, player: str, former_name: str) -> str:
        """The name that a player owns or, if none, one that cannot be taken for another's."""
        if name := self.name_of(player):
            return name
        return f"{names.tidy_name(former_name) or 'player'}{names.UNNAMED_MARK}{player[-3:]}"

    def owner_of(self, name: str) -> str | None:
        return self._by_name.get(names.name_key(name))

    def player_for(self, credential: str) -> str:
        return self._by_credential.get(credential, credential)

    def offer_name(self, player: str, name: str) -> None:
        """Gives a player who has no name this one, if it is fit and free."""
        if not (self.name_of(player) or self.objection(player, name)):
            self._change(player, name=name)

    def objection(self, player: str, name: str) -> str:
        """Why the player cannot have this name, or nothing."""
        if problem := names.name_problem(name):
            return problem
        if self.owner_of(name) not in (None, player):
            return f"The name {name} is taken."
        return ""

    def rename(self, player: str, typed: str) -> str:
        name = names.visible_line(typed)
        if objection := self.objection(player, name):
            raise ConflictError(objection)
        log("name", player=player, name=name)
        self._change(player, name=name)
        return name

    def set_daily(self, player: str, score: DailyScore) -> None:
        if score != self.of(player).daily:
            self._change(player, daily=score)

    def new_link_code(self, player: str) -> str:
        """It replaces the player's last one."""
        self._check_link_limit(player, 1)
        now, code = monotonic(), codes.new_code(codes.LINK_GROUPS)
        self._link_codes = {p: issued for p, issued in self._link_codes.items() if issued[1] > now}
        self._link_codes[player] = code, now + self._limits.link_seconds
        return code

    def issuer_of(self, typed: str) -> str:
        """The player whose link code this is."""
        for player, (code, expires) in self._link_codes.items():
            if code == codes.tidy(typed) and monotonic() < expires:
                return player
        raise ConflictError(
            "That is not a link code, or it has been used or has expired "
            f"(limit: {self._limits.link_seconds} seconds). Ask for a new one in the lobby."
        )

    def link(self, credential: str, player: str) -> None:
        """Uses up the player's code. An account of the credential's own becomes part of theirs."""
        former = self.player_for(credential)
        moving = (credential, *self.of(credential).linked)
        self._check_link_limit(player, len(moving))
        del self._link_codes[player]
        if former == credential:
            self.forget(former)
        else:
            self._change(former, linked=tuple(c for c in self.of(former).linked if c != credential))
        self._change(player, linked=(*self.of(player).linked, *moving))
        log("linked", player=player, credential=credential)

    def unlink_others(self, player: str, credential: str) -> None:
        """Leaves the player's first key, and the one in use."""
        self._change(player, linked=tuple(c for c in self.of(player).linked if c == credential))
        log("unlinked", player=player)

    def forget(self, player: str) -> None:
        if player in self._accounts:
            self._unindex(player)
            self._writes.put(write_key(player), partial(self._folder.delete, ACCOUNT, player))
            self._on_change()

    def _check_link_limit(self, player: str, more: int) -> None:
        if len(self.of(player).linked) + more > self._limits.max_links:
            raise ConflictError(
                f"Too many keys and browsers are linked (limit: {self._limits.max_links}). "
                "Unlink the others first, under Name and keys in the lobby."
            )

    def _change(self, player: str, **changes: Any) -> None:
        account = evolve(self.of(player), **changes)
        self._unindex(player)
        self._index(player, account)
        self._writes.put(write_key(player), partial(self._folder.write, ACCOUNT, player, account))
        self._on_change()

    def _index(self, player: str, account: Account) -> None:
        self._accounts[player] = account
        if account.name:
            self._by_name[names.name_key(account.name)] = player
        self._by_credential |= dict.fromkeys(account.linked, player)

    def _unindex(self, player: str) -> None:
        account = self._accounts.pop(player, Account())
        self._by_name.pop(names.name_key(account.name), None)
        for credential in account.linked:
            self._by_credential.pop(credential, None)


def write_key(player: str) -> str:
    return f"account/{player}"
