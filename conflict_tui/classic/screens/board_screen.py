"""The one screen on which a whole game is played: the board has no secrets to hand over."""

import asyncio
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Literal

from attrs import evolve
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.classic.rules.alliances import possible_allies
from conflict_tui.classic.rules.decisions import Resign
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.screens.board_layout import BoardLayout, Picture
from conflict_tui.classic.screens.dialogs import Alliances, log_of, standings_of
from conflict_tui.classic.screens.painter import BARE, Mark, Overlay
from conflict_tui.classic.screens.shown_events import Said, ShownEvents
from conflict_tui.classic.screens.turn_editor import TurnEditor
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import rules_text
from conflict_tui.match.transcript import Player
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Confirm
from conflict_tui.ui.widgets.key_bar import KeyBar

Wish = Said | Literal["replay", "leave"]
_HAND_ACTIONS = ("nudge", "cycle", "pick", "put_down", "undo", "die", "reentry", "advise")


class BoardScreen(BaseScreen[None]):
    TITLE = "Classic Conflict"
    CSS_PATH = Path(__file__).with_name("table.tcss")
    HELP = """
        Pick a piece, at home or in the field, and then a marked square; do the same for the other
        die, and press n. Nothing is final until then. A number shows the die that gets there, !
        that one enemy die could take the piece there, and × a capture. Where both dice reach a
        square the lower is spent, and d changes that. To sink an enemy ship, pick it and then a
        mine. Dots show the latest moves.

        Sides are told by their brackets: (Red) [Blue] {Green} <Gold>. Beside a name, +Blue is an
        ally or a partner, and ?Blue an open offer.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h", "nudge(-1, 0)", show=False),
        Binding("right,l", "nudge(1, 0)", show=False),
        Binding("up,k", "nudge(0, -1)", show=False),
        Binding("down,j", "nudge(0, 1)", show=False),
        Binding("n", "confirm", "Confirm"),
        Binding("n", "skip", "Skip ahead"),
        Binding("escape", "leave", "Leave the table"),
        Binding("enter,r", "replay", "Replay"),
        Binding("enter,space", "pick", "Pick"),
        Binding("a", "advise", "Advisor"),
        Binding("u,backspace", "undo", "Undo"),
        Binding("d", "die", "Die"),
        Binding("r", "reentry", "Re-entry"),
        Binding("tab", "cycle(1)", "Next"),
        Binding("shift+tab", "cycle(-1)", show=False),
        Binding("escape", "put_down", "Put the piece down", show=False),
        Binding("t", "alliances", "Alliances"),
        Binding("e", "log", "Log"),
        Binding("v", "standings", "Victory"),
        Binding("x", "resign", "Resign"),
        Binding("q", "quit_at_the_end", "Quit"),
        Binding("q", "app.quit", "Save and quit"),
    ]

    def __init__(
        self, story: ShownEvents, players: Mapping[str, Player], seats: Sequence[str]
    ) -> None:
        """`seats` are those played at this terminal."""
        super().__init__()
        self.story = story
        self.hand: TurnEditor | None = None
        self.wishes: asyncio.Queue[Wish] = asyncio.Queue()
        self.hurry = asyncio.Event()
        """Set by a key that wants the moves on show over with."""
        named = {**players, seats[0]: Player("you")} if len(seats) == 1 else players
        self.tableau = BoardLayout(Picture(story, ""), named)
        self._players, self._seats = players, seats
        self._cursors: dict[str, int] = {}
        self._at_rest = asyncio.Event()
        self._notice = ""

    def compose(self) -> ComposeResult:
        yield self.tableau
        yield KeyBar()

    def help_text(self) -> str:
        rules = rules_text(self.story.setup).replace("\n\n", "\n\n        ")
        return f"{self.HELP}\n        {rules}"

    @property
    def playing(self) -> list[str]:
        """The seats at this terminal that are still in the game."""
        scene = self.story.scene
        return [] if scene.ending else [seat for seat in self._seats if seat in scene.standing]

    def stir(self) -> None:
        """Moves are about to be shown, or the computer is thinking."""
        self._at_rest.clear()
        self.refresh_bindings()

    def rest(self, notice: str = "") -> None:
        """All is told, and it is a person's turn, here or elsewhere, or the game is over."""
        scene, hand = self.story.scene, self.hand
        self.hand, self._notice = None, notice
        if scene.turn in self.playing:
            draft = TurnBuilder.of(self.story.setup, scene)
            same_throw = hand is not None and hand.seat == scene.turn
            self.hand = (
                hand.carried_over(draft)
                if hand is not None and same_throw
                else TurnEditor(draft, self._cursors.get(scene.turn))
            )
        self.hurry.clear()
        self.release()
        self._draw()

    def release(self) -> None:
        self._at_rest.set()

    def tell(self, story: ShownEvents, overlay: Overlay = BARE) -> None:
        """One frame of the moves being shown."""
        overlay = evolve(overlay, trails=story.trails())
        heading = f"{story.scene.turn.title()} moves"
        self.tableau.show(Picture(story, heading, overlay=overlay, unused=story.scene.throw))

    async def on_key(self, event: events.Key) -> None:
        """A key skips the moves on show, and then does its own work, so none is ever lost."""
        if not self._at_rest.is_set() and self.playing and event.key not in ("q", "ctrl+c"):
            self.hurry.set()
            await self._at_rest.wait()
        if self.hand is not None:
            self.hand.remark = ""

    def on_board_layout_pointed(self, message: BoardLayout.Pointed) -> None:
        if not self._at_rest.is_set():
            if message.clicked:
                self.hurry.set()
        elif self.hand is not None:
            self.hand.cursor, self.hand.remark = message.square, ""
            if message.clicked:
                self.hand.pick()
            self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        scene, resting = self.story.scene, self._at_rest.is_set()
        hand = self.hand if resting else None
        if action in ("leave", "replay", "quit_at_the_end"):
            return resting and scene.ending is not None
        if action == "skip":
            return not resting
        if action == "alliances":
            return any(possible_allies(self.story.setup, scene, seat) for seat in self.playing)
        if action == "resign":
            return bool(self.playing)
        if hand is None:
            return action not in (*_HAND_ACTIONS, "confirm")
        if action == "undo":
            return bool(hand.draft.steps or hand.held)
        if action == "die":
            return any(len(prospect.counts) > 1 for prospect in hand.reach.values())
        return bool(hand.draft.reentries()) if action == "reentry" else True

    def action_nudge(self, right: int, down: int) -> None:
        self._hand.nudge(right, down)
        self._draw()

    def action_cycle(self, step: int) -> None:
        self._hand.cycle(step)
        self._draw()

    def action_pick(self) -> None:
        self._hand.pick()
        self._draw()

    def action_put_down(self) -> None:
        self._hand.put_down()
        self._draw()

    def action_undo(self) -> None:
        self._hand.undo()
        self._draw()

    def action_die(self) -> None:
        self._hand.high_die = not self._hand.high_die
        self._draw()

    def action_reentry(self) -> None:
        self._hand.next_reentry()
        self._draw()

    def action_advise(self) -> None:
        self._hand.take_advice()
        self._draw()

    def action_confirm(self) -> None:
        hand = self._hand
        if hand.draft.complete:
            self._cursors[hand.seat], self.hand = hand.cursor, None
            self._wish((hand.seat, hand.play))
        else:
            hand.remark = "Both dice must be used, on two pieces. a asks the advisor."
            self._draw()

    def action_skip(self) -> None:
        self.hurry.set()

    def action_leave(self) -> None:
        self._wish("leave")

    async def action_quit_at_the_end(self) -> None:
        await self.app.action_quit()

    def action_replay(self) -> None:
        self.wishes.put_nowait("replay")

    def action_alliances(self) -> None:
        self.app.push_screen(Alliances(self.story, self.playing), self._wish)

    def action_log(self) -> None:
        self.app.push_screen(log_of(self.story))

    def action_standings(self) -> None:
        self.app.push_screen(standings_of(self.story))

    def action_resign(self) -> None:
        turn = self.story.scene.turn
        seat = turn if turn in self.playing else self.playing[0]
        question = f"{seat.title()} leaves the game, and its pieces leave the board."
        self.app.push_screen(
            Confirm("Resign?", question, "Resign", "Play on"),
            lambda sure: self._wish((seat, Resign()) if sure else None),
        )

    @property
    def _hand(self) -> TurnEditor:
        assert self.hand is not None, "check_action lets no key through without one"
        return self.hand

    def _wish(self, wish: Wish | None) -> None:
        if wish == "leave":
            self.finished = True
        if wish is not None:
            self._at_rest.clear()
            self.wishes.put_nowait(wish)

    def _draw(self) -> None:
        self.tableau.show(self._onlooking() if self.hand is None else self._in_hand(self.hand))
        self.refresh_bindings()

    def _onlooking(self) -> Picture:
        story, scene = self.story, self.story.scene
        overlay = Overlay(trails=story.trails())
        if scene.ending:
            prompt = self._notice or words.outcome(scene.ending, scene.winners)
            return Picture(story, "Game over", prompt, urgent=True, overlay=overlay)
        mover = scene.turn.title()
        prompt = f"Waiting for {words.sitter(self._players[scene.turn]) or mover}. {self._offers()}"
        return Picture(
            story, f"{mover} to move", self._notice or prompt, False, overlay, scene.throw
        )

    def _in_hand(self, hand: TurnEditor) -> Picture:
        draft = hand.draft
        story = evolve(self.story, scene=draft.scene, events=self.story.events + draft.events)
        reach = {
            square: Mark(hand.count_for(square), prospect.strikes, prospect.threatened)
            for square, prospect in hand.reach.items()
        }
        held = None if hand.held is None else hand.shown_at(hand.held)
        overlay = Overlay(hand.cursor, held, reach, {} if reach else story.trails())
        # News has the line until the player does something.
        news, self._notice = self._notice, ""
        if not (news or draft.steps or hand.held or hand.remark):
            news = self._offers()
        prompt = news or hand.prompt()
        urgent = bool(news) or "Danger" in prompt
        heading = f"{hand.seat.title()} to move"
        return Picture(story, heading, prompt, urgent, overlay, draft.dice, hand.reenter)

    def _offers(self) -> str:
        scene = self.story.scene
        seats = [scene.turn] if scene.turn in self.playing else self.playing
        suitors = [suitor.title() for seat in seats for suitor in words.suitors(scene, seat)]
        return f"{suitors[0]} offers you an alliance: t answers." if suitors else ""
