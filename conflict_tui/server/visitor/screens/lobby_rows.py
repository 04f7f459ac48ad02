"""The rows of the lobby's list, and what the card beside it says of those that are no match."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rich.text import Text

from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.visitor.screens import listing
from conflict_tui.server.wire.summaries import LobbyEntry, Person
from conflict_tui.ui.look import Look, colours, look
from conflict_tui.ui.widgets.chooser import Choice

CREATE, INVITATION, LADDER, ACCOUNT, UNNAMED = "create", "invitation", "ladder", "account", "more"
PERSON = "person "
"""A person's row has this and their name as its value. A match's row has its id."""
_ABOUT = {
    CREATE: "Set up Conflict 2026 for two, or the board game for two to four with any mix of "
    "people and AIs.\n\nA match stays on the server, so it can be played at one sitting or over "
    "days. This list says where it is your move.",
    INVITATION: "A friend who has created a match can give you its code. It takes you to a free "
    "seat, or lets you watch if there is none.",
    LADDER: "The ratings for each game, your record against each opponent, and the scores in "
    "today's daily game.",
    ACCOUNT: "Change your name, or play as the same person from another key or browser.",
    UNNAMED: "They have not chosen a name, so they cannot be challenged.",
}


def rows(lobby: RemoteLobby) -> Iterator[Choice]:
    yield Choice(CREATE, "Create a match")
    yield Choice(INVITATION, "Use an invitation code")
    yield Choice(LADDER, "Ladder and daily scores")
    yield Choice(ACCOUNT, "Name and keys", Text(lobby.own.name, colours().muted))
    others = [entry for entry in lobby.entries if not entry.seat]
    yield from _matches("Your matches", sorted(lobby.own.entries, key=_urgency))
    yield from _matches("Waiting for players", [entry for entry in others if not entry.started])
    yield from _people(lobby)
    yield from _matches("To watch", [entry for entry in others if entry.started])
    yield from _matches("Recent matches, to replay", lobby.recent)


def about(value: str, lobby: RemoteLobby) -> str | Text:
    person = next((p for p in lobby.public.people if PERSON + p.name == value), None)
    if person is None:
        return _ABOUT.get(value, "")
    return Text.assemble(
        (person.name, "bold"),
        f" is {person.activity}.\n\nEnter sets up a challenge. They are told at once, wherever "
        "they are, and it waits until they answer.",
    )


def needs_attention(entry: LobbyEntry) -> bool:
    return entry.your_move or entry.invited or entry.claimable


def _matches(title: str, entries: Sequence[LobbyEntry]) -> Iterator[Choice]:
    if entries:
        yield Choice(title, title, heading=True)
        # A row of one's own shows a clock, and so cannot be kept.
        yield from (_row(entry) if entry.seat else _kept_row(entry, look()) for entry in entries)


def _row(entry: LobbyEntry) -> Choice:
    return Choice(entry.id, listing.line(entry), listing.status(entry))


@lru_cache(maxsize=256)
def _kept_row(entry: LobbyEntry, _look: Look) -> Choice:
    """Most of a busy lobby's rows are the same from one update to the next."""
    return _row(entry)


def _people(lobby: RemoteLobby) -> Iterator[Choice]:
    muted, own = colours().muted, lobby.own.name
    people: list[Person] = [person for person in lobby.public.people if person.name != own]
    unnamed = max(0, lobby.public.unnamed - (not own))
    if people or unnamed:
        yield Choice("Here now", "Here now", heading=True)
        yield from (Choice(PERSON + p.name, Text(p.name), Text(p.activity, muted)) for p in people)
    if unnamed:
        yield Choice(UNNAMED, f"{unnamed} without a name", enabled=False)


def _urgency(entry: LobbyEntry) -> tuple[bool, bool]:
    return not needs_attention(entry), entry.standing.over
