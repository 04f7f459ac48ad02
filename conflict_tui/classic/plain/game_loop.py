"""The board game as sentences and numbered prompts, for screen readers and pipes."""

from collections.abc import Sequence
from functools import partial

from conflict_tui.classic import LEVELS
from conflict_tui.classic.new_game_options import HUMAN, Seating
from conflict_tui.classic.plain.turn import PlainTurn, run_command
from conflict_tui.classic.play.shown_events import ClassicSnapshot, SeatDecision, ShownEvents
from conflict_tui.classic.play.turn_loop import TurnLoop
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import GARRISON_RULE, GOAL, standings
from conflict_tui.classic.text.summary import summary_lines
from conflict_tui.match.client import AnyClient
from conflict_tui.match.match import Match
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.session import PlainSession, waiting_for


async def new_game(session: PlainSession, seating: Seating | None = None) -> None:
    if seating := seating or await ask_seating(session.lines):
        await session.play_match(seating.start(session.name))


async def ask_seating(lines: Lines) -> Seating | None:
    tables = ("Two players", "Three players", "Four players", "Four, in partnership")
    if (table := await lines.choose("Which table?", tables, default=0)) is None:
        return None
    kinds = (HUMAN, *LEVELS)
    options = ["A person", *(f"Computer, {level}" for level in LEVELS)]
    levels: list[str] = []
    for seat in SEATS[: table + 2]:
        usual = kinds.index("normal" if levels else HUMAN)
        if (place := await lines.choose(f"Who is {seat.title()}?", options, default=usual)) is None:
            return None
        levels.append(kinds[place])
    return Seating(tuple(levels), partnership=table == len(tables) - 1)


async def run(session: PlainSession, clients: Sequence[AnyClient]) -> Match | None:
    """Plays to the end, and returns the next match if the player wants one. Raises Leave."""
    lines = session.lines
    loop = _PlainLoop(lines, clients)
    if loop.client.snapshot.awaited:
        _introduce(lines, loop.client.snapshot)
    await loop.run()
    return loop.next_match


class _PlainLoop(TurnLoop):
    def __init__(self, lines: Lines, clients: Sequence[AnyClient]) -> None:
        super().__init__(clients)
        self._lines = lines

    async def show(self, event: ev.Event, after: ShownEvents) -> None:
        if after.scene.round != self.shown.scene.round:
            self._lines.heading(f"Round {after.scene.round}.")
        if sentence := words.describe(after.bitboards, event):
            self._lines.say(sentence)

    async def ask(self, snapshot: ClassicSnapshot, refusal: str) -> SeatDecision | None:
        lines, scene = self._lines, self.shown.scene
        if refusal:
            lines.say(refusal)
        if (notice := self.changed_notice(snapshot)) is not None:
            lines.say(notice or "The game is being saved again.")
        if scene.ending:
            lines.heading("Game over.")
            lines.say("\n".join([*summary_lines(scene, self.shown.events), *standings(scene)]))
            self.finished = True
            if self.seats and self.can_play_again and await lines.confirm("Play again?"):
                await self.play_again()
        elif scene.turn in self.seats:
            return await PlainTurn(lines, self.shown, self.seats, self.new_editor()).decision()
        else:
            look = partial(run_command, lines, self.shown.setup, scene)
            await lines.wait(waiting_for(snapshot), self.client.changed(snapshot), look)
        return None


def _introduce(lines: Lines, snapshot: ClassicSnapshot) -> None:
    view = snapshot.view
    lines.heading(f"Classic Conflict, on {view.setup.board.name}. Round {view.scene.round}.")
    for seat, player in snapshot.players.items():
        lines.say(f"{seat.title()}: {words.player_label(player) or 'a person'}.")
    lines.say(GOAL)
    if not view.setup.open_skies:
        lines.say(GARRISON_RULE)
    lines.say("Type ? at any prompt for help, or q to save and quit.\n")
