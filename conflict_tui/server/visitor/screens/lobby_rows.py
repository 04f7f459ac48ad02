"""The rows of the lobby's list, and what the card beside it says of those that are no match."""

from collections.abc import Iterator
from functools import lru_cache

from rich.text import Text

from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.wire.summaries import LobbyEntry, Person
from conflict_tui.ui.look import Look, colours, look
from conflict_tui.ui.widgets.chooser import Choice

PERSON = "person "
"""A person's row has this and their name as its value. A match's row has its id."""
_ABOUT = {
    "create": "Set up Conflict 2026 for two, or the board game for two to four with any mix of "
    "people and AIs.\n\nA match stays on the server, so it can be played at one sitting or over "
    "days. This list says where it is your move.",
    "invitation": "A friend who has created a match can give you its code. It takes you to a free "
    "seat, or lets you watch if there is none.",
    "ladder": "The ratings for each game, your record against each opponent, and the scores in "
    "each day's daily game.",
    "account": "Change your name, or play as the same person from another key or browser.",
    "unnamed": "They have not chosen a name, so they cannot be challenged.",
}


def rows(actions: Actions) -> Iterator[Choice]:
    lobby, muted = actions.lobby, colours().muted
    for name, action in actions.in_lobby().items():
        yield Choice(name, action.label, Text(lobby.own.name if name == "account" else "", muted))
    unnamed = max(0, lobby.public.unnamed - (not lobby.own.name))
    for title, members in listing.sections(lobby).items():
        choices = list(map(_choice, members))
        if title == listing.PEOPLE and unnamed:
            choices.append(Choice("unnamed", f"{unnamed} without a name", enabled=False))
        if choices:
            yield from (Choice(title, title, heading=True), *choices)


def about(value: str, lobby: RemoteLobby) -> str | Text:
    person = next((p for p in lobby.public.people if PERSON + p.name == value), None)
    if person is None:
        return _ABOUT.get(value, "")
    return Text.assemble(
        (person.name, "bold"),
        f" is {person.activity}.\n\nEnter sets up a challenge. They are told at once, wherever "
        "they are, and it waits until they answer.",
    )


def advice(entry: LobbyEntry) -> str:
    if entry.invited:
        return f"Enter accepts the {'challenge' if entry.challenge else 'rematch'}; x declines it."
    if entry.on_offer:
        return "It starts when everyone has accepted."
    if entry.standing.called_off:
        return "It has no result. r offers a rematch; x removes it."
    if entry.standing.over:
        rematch = "; r offers a rematch" if entry.seat else ""
        return f"Enter shows the ending and the replay{rematch}."
    if not entry.seat:
        return "Enter watches it: you see what is public." if entry.started else "Enter joins it."
    if not entry.started:
        return "It starts when every seat is taken. You can leave and come back."
    if entry.claimable:
        return f"w: {listing.claim_label(entry).lower()}. g: give more time."
    return "Enter goes on where you left off."


def _choice(member: LobbyEntry | Person) -> Choice:
    if isinstance(member, Person):
        return Choice(
            PERSON + member.name, Text(member.name), Text(member.activity, colours().muted)
        )
    # A row of one's own shows a clock, and so cannot be kept.
    return _row(member) if member.seat else _kept_row(member, look())


def _row(entry: LobbyEntry) -> Choice:
    return Choice(entry.id, listing.line(entry), listing.status(entry))


@lru_cache(maxsize=256)
def _kept_row(entry: LobbyEntry, _look: Look) -> Choice:
    """Most of a busy lobby's rows are the same from one update to the next."""
    return _row(entry)
