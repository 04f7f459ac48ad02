"""The board game as sentences and numbered prompts, for screen readers and pipes."""

from collections.abc import Sequence

from conflict_tui.classic.plain.turn import PlainTurn
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.screens.new_game_options import HUMAN, Seating
from conflict_tui.classic.screens.shown_events import ClassicSnapshot, ShownEvents
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import standings
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.games import LEVELS
from conflict_tui.match.client import AnyClient
from conflict_tui.ui.plain.lines import Lines


async def ask_seating(lines: Lines) -> Seating | None:
    tables = ("Two players", "Three players", "Four players", "Four, in partnership")
    if (table := await lines.choose("Which table?", tables, default=0)) is None:
        return None
    kinds = (HUMAN, *LEVELS)
    options = ["A person", *(f"Computer, {level}" for level in LEVELS)]
    sitters: list[str] = []
    for seat in SEATS[: table + 2]:
        usual = kinds.index("normal" if sitters else HUMAN)
        if (place := await lines.choose(f"Who is {seat.title()}?", options, default=usual)) is None:
            return None
        sitters.append(kinds[place])
    return Seating(tuple(sitters), partnership=table == len(tables) - 1)


async def run(lines: Lines, clients: Sequence[AnyClient]) -> None:
    """Returns when the game is over. Raises Leave."""
    seats = {client.snapshot.seat: client for client in clients}
    watched = max(clients, key=lambda client: client.snapshot.cursor)
    story, notice = ShownEvents.as_read(watched.snapshot), ""
    _introduce(lines, watched.snapshot)
    while True:
        snapshot: ClassicSnapshot = watched.snapshot
        for event in snapshot.events[len(story.events) :]:
            if isinstance(event, ev.TurnBegan) and event.round != story.scene.round:
                lines.heading(f"Round {event.round}.")
            if sentence := words.describe(story.chart, event):
                lines.say(sentence)
            story = story.then(event)
        if snapshot.notice != notice:
            lines.say((notice := snapshot.notice) or "The game is being saved again.")
        turn = story.scene.turn
        if story.scene.ending or turn in seats:
            for client in clients:
                await client.read_to(len(story.events))
        if story.scene.ending:
            lines.heading("Game over.")
            lines.say("\n".join(standings(story.scene)))
            return
        if turn in seats:
            seat, decision = await PlainTurn(lines, story, list(filter(None, seats))).decision()
            try:
                await seats[seat].decide(decision)
            except IllegalDecision as refusal:
                lines.say(str(refusal))
            continue
        if snapshot.players[turn].is_human:
            lines.say(f"Waiting for {words.sitter(snapshot.players[turn]) or turn.title()}.")
        await watched.changed(snapshot)


def _introduce(lines: Lines, snapshot: ClassicSnapshot) -> None:
    view = snapshot.view
    lines.heading(f"Classic Conflict, on {view.setup.board.name}. Round {view.scene.round}.")
    for seat, player in snapshot.players.items():
        lines.say(f"{seat.title()}: {words.sitter(player) or 'a person'}.")
    lines.say("Type ? at any prompt for help, or q to save and quit.\n")
