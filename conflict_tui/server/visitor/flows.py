"""The commands that lead to the lobby, and the way from there to a match and back."""

from abc import ABC, abstractmethod

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor.account import way_back
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.shared_play import SharedPlay
from conflict_tui.server.wire.summaries import LobbyEntry


class HostedFlows(ABC):
    """Screens and plain mode each supply the lobby's list, and the player's own games."""

    def __init__(self, actions: Actions, shared_play: SharedPlay) -> None:
        self.actions, self.shared_play = actions, shared_play
        self._lobby, self._launch = actions.lobby, actions.launch
        self._been_in_lobby = False

    @abstractmethod
    async def _browse(self, chosen: str, ask_name: bool) -> str | None:
        """The id or code of a match to open, or None for the main menu."""

    @abstractmethod
    async def _resume_alone(self) -> None: ...

    @abstractmethod
    async def _run_alone(self) -> None:
        """Carries out a command that needs no lobby."""

    async def run_command(self) -> None:
        command = self._launch.command
        await self._lobby.refresh_own()
        match command.name:
            case "resume":
                await self.resume()
            case "lobby":
                await self.visit_lobby()
            case "join":
                self._been_in_lobby = True  # Whoever has declined is not asked for a name.
                await self.visit_lobby(await self.actions.open_invitation(command.invitation))
            case "link":
                text = f"This key now plays as {self._lobby.own.name}."
                await self.actions.dialogs.tell("Linked", text)
            case _:
                await self._run_alone()

    def greeting(self) -> str:
        """A line for the main menu."""
        who, own = self._launch.who, self._lobby.own
        if who.guest_code:
            words = f"Guest code {who.guest_code}."
        elif own.name or not who.login_name:
            words = own.name and f"Welcome, {own.name}."
        else:
            words = "Your name is taken, or not allowed: the Lobby asks for another."
        if due := sum(entry.needs_attention for entry in own.entries):
            matches = "1 match" if due == 1 else f"{due} matches"
            return f"{words} Your move in {matches}: see the Lobby.".strip()
        if any(entry.result_unseen for entry in own.entries):
            return f"{words} A match has ended: Resume shows the result.".strip()
        return way_back(self._launch) or words

    async def visit_lobby(self, first: LobbyEntry | None = None) -> None:
        """Goes straight to `first`, if that is under way."""
        chosen = first.id if first else ""
        if first is not None and first.started:
            chosen = await self._play(chosen)
        while chosen := await self._choose(chosen):
            chosen = await self._play(chosen)
        await self._lobby.refresh_own()

    async def resume(self) -> None:
        if (shared := self.match_to_resume()) is not None:
            await self.visit_lobby(shared)
        else:
            await self._resume_alone()

    def match_to_resume(self) -> LobbyEntry | None:
        """A result that is news, or else the match played last, unless another game was since."""
        entries = self._lobby.own.entries
        seated = (entry for entry in entries if not (entry.standing.over or entry.invited))
        shared = max(seated, key=lambda entry: (entry.playing, entry.visited), default=None)
        own = self.actions.profile.latest()
        if shared is not None and own is not None and shared.visited < own.stat().st_mtime:
            shared = None
        return next((entry for entry in entries if entry.result_unseen), shared)

    async def _choose(self, chosen: str) -> str:
        async with self._lobby.browsed():
            ask_name, self._been_in_lobby = not (self._lobby.own.name or self._been_in_lobby), True
            return await self._browse(chosen, ask_name) or ""

    async def _play(self, match: str) -> str:
        """Gives the id of the match for the lobby's cursor."""
        try:
            return await self.shared_play.play(match)
        except ConflictError as error:
            await self.actions.dialogs.tell("Match", str(error))
            return match
