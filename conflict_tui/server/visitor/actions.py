"""What a player may do in the lobby and with a match. Screens and plain mode offer the same."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from conflict_tui.games import MAIN_GAME
from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.account import Account
from conflict_tui.server.visitor.dialogs import Action, Dialogs, submit
from conflict_tui.server.visitor.match_form import MatchForm
from conflict_tui.server.visitor.remote import MatchVerb, RemoteLobby
from conflict_tui.server.wire import codes, summaries
from conflict_tui.server.wire.launch import Launch
from conflict_tui.storage.profile import Profile

_LONGEST_LINK = 1000


class Actions:
    def __init__(
        self, dialogs: Dialogs, lobby: RemoteLobby, launch: Launch, profile: Profile
    ) -> None:
        self.dialogs, self.lobby, self.launch, self.profile = dialogs, lobby, launch, profile
        self.account = Account(dialogs, lobby, launch)

    def in_lobby(self) -> dict[str, Action]:
        return {
            "create": Action("Create a match", self.create),
            "invitation": Action("Use an invitation code", self._ask_for_invitation),
            "ladder": Action("Ladder and daily scores", self._show_ladder),
            "account": Action("Name and keys", self.account.menu),
        }

    def on_match(self, entry: summaries.LobbyEntry) -> dict[str, Action]:
        """For a match in the lobby's list."""
        return dict(self._on_match(entry))

    def at_table(self, status: summaries.MatchStatus) -> Iterator[Action]:
        """The claims and the rematch, for a match that is open."""
        lobby, entry, rematch = self.lobby, status.entry, status.rematch
        if entry.claimable:
            yield Action(listing.claim_label(entry), partial(lobby.ask_of, entry.id, "claim"))
        if entry.late_opponents:
            yield Action("Give more time", partial(lobby.ask_of, entry.id, "grant"))
        if entry.seat and entry.standing.over:
            if rematch is None:
                yield Action("Offer a rematch", partial(lobby.ask_of, entry.id, "rematch"))
            elif rematch.invited:
                yield Action("Accept the rematch", partial(lobby.ask_of, entry.id, "rematch"))
                yield Action("Decline the rematch", partial(lobby.ask_of, rematch.id, "leave"))

    def talk(self, status: summaries.MatchStatus) -> Iterator[Action]:
        entry, say = status.entry, partial(self.lobby.ask_of, status.entry.id, "say")
        if not entry.seat:
            return
        if not entry.public:
            typing = partial(submit, self.dialogs, "Message", "", say, summaries.MAX_MESSAGE)
            yield Action("Type a message", typing)
        yield from (Action(f"Say: {phrase}", partial(say, phrase)) for phrase in summaries.PHRASES)
        mute = partial(self.lobby.ask_of, entry.id, "mute", not status.muted)
        yield Action("Unmute the others" if status.muted else "Mute the others", mute)

    async def create(self, opponent: str = "") -> summaries.LobbyEntry | None:
        form = MatchForm(deal=self.profile.has_finished(MAIN_GAME.id), opponent=opponent)
        if not await self.dialogs.fill(form):
            return None
        return await self.account.with_a_name(partial(self.lobby.create, *form.proposal()))

    async def open_invitation(self, code: str) -> summaries.LobbyEntry | None:
        """No seat is taken, and so no clock starts, until the player has seen the terms."""
        entry: summaries.LobbyEntry | None = await self.lobby.ask_of(code, "look")
        if entry and entry.seat_offered:
            answers = [f"Accept, and play {entry.seat_offered.title()}", "Not now"]
            if await self.dialogs.choose("Invitation", listing.invitation(entry), answers) != 0:
                return None
            entry = await self._join(code)
        # A private match opens to a spectator only by its code.
        return entry if entry is None or entry.seat else evolve(entry, id=code)

    def _on_match(self, entry: summaries.LobbyEntry) -> Iterator[tuple[str, Action]]:
        lobby, match, over = self.lobby, entry.id, entry.standing.over

        def sure(label: str, question: str, verb: MatchVerb) -> Action:
            async def run() -> None:
                if await self.dialogs.confirm(label, question, label):
                    await lobby.ask_of(match, verb)

            return Action(label, run)

        if entry.invited:
            yield "accept", Action("Accept", partial(self._join, match))
            yield "decline", sure("Decline", "Decline this match?", "leave")
        elif entry.seat_offered:
            label = f"Join as {entry.seat_offered.title()}"
            yield "open", Action(label, partial(self._join, match))
        elif entry.started and not entry.standing.called_off:
            label = "See the ending" if over else "Play" if entry.playing else "Watch"
            yield "open", Action(label, partial(lobby.ask_of, match, "look"))
        if entry.claimable:
            result = "It ends with no result." if entry.barely_begun else "They lose on time."
            label = listing.claim_label(entry)
            yield "claim", sure(label, f"Their time is up. {result} {label}?", "claim")
        if entry.late_opponents:
            yield "grant", Action("Give more time", partial(lobby.ask_of, match, "grant"))
        if entry.seat and over:
            yield "rematch", Action("Offer a rematch", partial(lobby.ask_of, match, "rematch"))
        if entry.playing:
            result = (
                summaries.ONLY_CALLS_OFF if entry.barely_begun else "That cannot be taken back."
            )
            yield "resign", sure("Resign", f"Resign this match? {result}", "resign")
        elif entry.seat and not entry.invited:
            question = "Remove this match and its replay from your list? Any result still counts."
            question = question if entry.started else "Give up your seat in it?"
            yield "leave", sure("Remove", question, "leave")

    async def _join(self, match: str) -> summaries.LobbyEntry | None:
        return await self.account.with_a_name(partial(self.lobby.ask_of, match, "join"))

    async def _ask_for_invitation(self) -> summaries.LobbyEntry | None:
        question = "Type the code, such as ABCD-2345."
        typed = await self.dialogs.ask("Invitation", question, _LONGEST_LINK, "")
        return await self.open_invitation(codes.invitation_in(typed)) if typed else None

    async def _show_ladder(self) -> None:
        await self.dialogs.show_tables(await self.lobby.tables(), self.lobby.own.name)
