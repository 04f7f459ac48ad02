"""Who owns which name, and which keys and browsers log in as which player."""

from collections.abc import Callable, Mapping
from time import monotonic

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.store.database import Database
from conflict_tui.server.wire import codes, names
from conflict_tui.server.wire.limits import Limits
from conflict_tui.server.wire.log import log


class Accounts:
    """Players are given by id. Every refusal is a ConflictError."""

    def __init__(self, database: Database, limits: Limits, on_change: Callable[[], None]) -> None:
        self._database, self._names, self._links = database, database.accounts, database.links
        self._limits, self._on_change = limits, on_change
        self._by_name: dict[str, str] = {}
        self._link_codes: dict[str, tuple[str, float]] = {}
        """Each player's latest code, and when it expires."""
        for player, name in list(self._names.items()):
            # An older release could leave one name with two players.
            if name and self._by_name.setdefault(names.name_key(name), player) != player:
                self._names.put(player, "")

    @property
    def all(self) -> Mapping[str, str]:
        """Names, by player."""
        return self._names

    def name_of(self, player: str) -> str:
        return self._names.get(player, "")

    def linked_to(self, player: str) -> list[str]:
        """The further keys and browsers that log in as this player."""
        return [credential for credential, owner in self._links.items() if owner == player]

    def shown_name(self, player: str, former_name: str) -> str:
        """The name that a player owns or, if none, one that cannot be taken for another's."""
        if name := self.name_of(self.player_for(player)):
            return name
        return f"{names.tidy_name(former_name) or 'player'}{names.UNNAMED_MARK}{player[-3:]}"

    def owner_of(self, name: str) -> str | None:
        return self._by_name.get(names.name_key(name))

    def player_for(self, credential: str) -> str:
        return self._links.get(credential, credential)

    def offer_name(self, player: str, name: str) -> None:
        """Gives a player who has no name this one, if it is fit and free."""
        if not (self.name_of(player) or self.objection(player, name)):
            self._set_name(player, name)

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
        self._set_name(player, name)
        return name

    def new_link_code(self, player: str) -> str:
        """It replaces the player's last one."""
        self._check_link_limit(player, 1)
        now, code = monotonic(), codes.new_code(codes.LINK_GROUPS)
        self._link_codes = {p: issued for p, issued in self._link_codes.items() if issued[1] > now}
        self._link_codes[player] = code, now + self._limits.link_seconds
        return code

    def live_codes(self) -> dict[str, str]:
        """The player behind each link code that still works."""
        now = monotonic()
        return {code: player for player, (code, until) in self._link_codes.items() if now < until}

    def issuer_of(self, typed: str) -> str:
        """The player whose link code this is."""
        if player := self.live_codes().get(codes.tidy(typed)):
            return player
        raise ConflictError(
            "That is not a link code, or it has been used or has expired "
            f"(limit: {self._limits.link_seconds} seconds). Ask for a new one in the lobby."
        )

    def link(self, credential: str, player: str) -> None:
        """Uses up the player's code. Whatever is linked to the credential comes along."""
        moving = (credential, *self.linked_to(credential))
        self._check_link_limit(player, len(moving))
        try:
            self._database.commit_now([(self._links, each, player) for each in moving])
        except ConflictError as error:
            log("link-failed", player=player, credential=credential, cause=error)
            raise ConflictError(
                "The server cannot save just now, so nothing has been linked. Try again later."
            ) from None
        del self._link_codes[player]
        self._link_codes.pop(credential, None)
        self._on_change()
        log("linked", player=player, credential=credential)

    def unlink_others(self, player: str, credential: str) -> None:
        """Leaves the player's first key, and the one in use. A code in other hands lapses too."""
        self._link_codes.pop(player, None)
        for other in self.linked_to(player):
            if other != credential:
                self._links.put(other, None)
        self._on_change()

    def forget(self, player: str) -> None:
        self.unlink_others(player, "")
        self._set_name(player, None)

    def _check_link_limit(self, player: str, more: int) -> None:
        if len(self.linked_to(player)) + more > self._limits.max_links:
            raise ConflictError(
                f"Too many keys and browsers are linked (limit: {self._limits.max_links}). "
                "Unlink the others first, under Name and keys in the lobby."
            )

    def _set_name(self, player: str, name: str | None) -> None:
        self._by_name.pop(names.name_key(self.name_of(player)), None)
        if name:
            self._by_name[names.name_key(name)] = player
        self._names.put(player, name)
        self._on_change()
