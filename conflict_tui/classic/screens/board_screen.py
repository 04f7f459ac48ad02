"""The one screen on which a whole game is played: the board has no secrets to hand over."""

import asyncio
from typing import Literal

from attrs import evolve
from textual import events
from textual.binding import Binding

from conflict_tui.classic.play.shown_events import SeatDecision, ShownEvents
from conflict_tui.classic.play.turn_editor import TurnEditor
from conflict_tui.classic.play.turn_loop import TurnLoop
from conflict_tui.classic.rules.alliances import possible_allies
from conflict_tui.classic.rules.decisions import Resign
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.screens.board_layout import BoardLayout, Picture
from conflict_tui.classic.screens.painter import BARE, Overlay
from conflict_tui.classic.screens.table_screen import TableScreen
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import GOAL, rules_text
from conflict_tui.classic.text.summary import result_line
from conflict_tui.match.transcript import Player
from conflict_tui.ui.screens.dialogs import Confirm, GameMenu, Question
from conflict_tui.ui.widgets.chooser import Choice

Request = SeatDecision | Literal["replay", "leave", "again"]
_ALLIANCES = (
    "An alliance binds nobody, and striking an ally ends it. The computer spares its "
    "allies, answers on its own turn, and remembers a betrayal."
)


class BoardScreen(TableScreen):
    TITLE = "Classic Conflict"
    HELP = """
        Pick a piece, at home or in the field, and then a marked square; do the same for the other
        die, and press n. Nothing is final until then. A number shows the die that gets there, !
        that one enemy die could take the piece there, and × a capture. Where both dice reach a
        square the lower is spent, and d changes that. To sink an enemy ship, pick it and then a
        mine. Dots show the latest moves.

        Sides are told by their brackets: (Red) [Blue] {Green} <Gold>. Beside a name, +Blue is an
        ally or a partner, and ?Blue an open offer. Press i, or click with the right button, to ask
        what a sign means.
    """
    BINDINGS = [
        Binding("left,h", "move_cursor(-1, 0)", show=False),
        Binding("right,l", "move_cursor(1, 0)", show=False),
        Binding("up,k", "move_cursor(0, -1)", show=False),
        Binding("down,j", "move_cursor(0, 1)", show=False),
        Binding("n", "confirm", "Confirm"),
        Binding("n", "skip", "Skip ahead"),
        Binding("p", "end('again')", "Play again"),
        Binding("escape", "end('leave')", "Leave the table"),
        Binding("enter,r", "replay", "Replay"),
        Binding("enter,space", "edit('pick')", "Pick"),
        Binding("a", "advise", "Advisor"),
        Binding("u,backspace", "edit('undo')", "Undo"),
        Binding("d", "edit('switch_die')", "Die"),
        Binding("r", "edit('next_reentry')", "Re-entry"),
        Binding("tab", "cycle(1)", "Next"),
        Binding("shift+tab", "cycle(-1)", show=False),
        Binding("escape", "edit('put_down')", "Put the piece down", show=False),
        Binding("escape", "pause", "Menu"),
        Binding("t", "alliances", "Alliances"),
        Binding("e", "log", "Log"),
        Binding("v", "standings", "Victory"),
        Binding("x", "resign", "Resign"),
        Binding("q", "quit_at_the_end", "Quit"),
        Binding("q", "app.quit", "Save and quit"),
    ]

    def __init__(self, loop: TurnLoop) -> None:
        super().__init__()
        shown, players, seats = loop.shown, loop.client.snapshot.players, loop.seats
        self._turn_loop = loop
        self.shown = shown
        self.editor: TurnEditor | None = None
        self.requests: asyncio.Queue[Request] = asyncio.Queue()
        self.skip_animation = asyncio.Event()
        """Set by a key or a click, to skip the rest of the animation."""
        named = {**players, seats[0]: Player("you")} if len(seats) == 1 else players
        self.board_layout = BoardLayout(Picture(shown, ""), named)
        self._players, self._seats = players, seats
        self._cursors: dict[str, int] = {}
        self._idle = asyncio.Event()
        self._notice = ""

    def help_text(self) -> str:
        rules = rules_text(self.shown.setup).replace("\n\n", "\n\n        ")
        return f"{self.HELP}\n        {rules}"

    @property
    def playing(self) -> list[str]:
        """The seats at this terminal that are still in the game."""
        scene = self.shown.scene
        return [] if scene.ending else [seat for seat in self._seats if seat in scene.standing]

    def mark_busy(self) -> None:
        """Moves are about to be shown, or the computer is thinking."""
        if self._idle.is_set():
            self._idle.clear()
            self.refresh_bindings()

    def await_player(self, notice: str = "") -> None:
        """Accepts input again: it is a person's turn, here or elsewhere, or the game is over."""
        scene, editor = self.shown.scene, self.editor
        self.editor, self._notice = None, notice
        if scene.turn in self.playing:
            if editor is not None and editor.seat == scene.turn:
                editor.restart_on(TurnBuilder.of(self.shown.setup, scene))
            else:
                editor = self._turn_loop.new_editor(self._cursors.get(scene.turn))
            self.editor = editor
        self.skip_animation.clear()
        self.mark_idle()
        self._draw()

    def mark_idle(self) -> None:
        self._idle.set()

    def show_frame(self, shown: ShownEvents, overlay: Overlay = BARE) -> None:
        """Draws one frame of an animation."""
        overlay = evolve(overlay, trails=shown.trails())
        heading = f"{shown.scene.turn.title()} moves"
        self.board_layout.show(Picture(shown, heading, overlay=overlay, unused=shown.scene.throw))

    async def on_key(self, event: events.Key) -> None:
        """A key skips the animation and then does its usual job, so no key is lost."""
        if not self._idle.is_set() and self.playing and event.key not in ("q", "ctrl+c"):
            self.skip_animation.set()
            await self._idle.wait()
        if self.editor is not None:
            self.editor.remark = ""

    def on_board_layout_pointed(self, message: BoardLayout.Pointed) -> None:
        if not self._idle.is_set():
            if message.clicked:
                self.skip_animation.set()
        elif self.editor is not None:
            self.editor.cursor, self.editor.remark = message.square, ""
            if message.clicked:
                self.editor.pick()
            self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        scene, idle = self.shown.scene, self._idle.is_set()
        editor = self.editor if idle else None
        if action in ("end", "replay", "quit_at_the_end"):
            barred = "again" in parameters and not self._turn_loop.can_play_again
            return idle and scene.ending is not None and not barred
        if action == "skip":
            return not idle
        if action == "alliances":
            return any(possible_allies(self.shown.setup, scene, seat) for seat in self.playing)
        if action == "resign":
            return bool(self.playing)
        if editor is None:
            return action not in ("move_cursor", "cycle", "edit", "advise", "confirm")
        possible = {
            "advise": editor.has_advisor,
            "put_down": editor.held,
            "undo": editor.builder.steps or editor.held,
            "switch_die": any(destination.counts[1:] for destination in editor.reach.values()),
            "next_reentry": editor.builder.reentries(),
        }
        return bool(possible.get(str(parameters[0]) if action == "edit" else action, True))

    def action_move_cursor(self, right: int, down: int) -> None:
        self._editor.move_cursor(right, down)
        self._draw()

    def action_cycle(self, step: int) -> None:
        self._editor.cycle(step)
        self._draw()

    def action_edit(self, method: str) -> None:
        """Calls that method of the editor."""
        getattr(self._editor, method)()
        self._draw()

    async def action_advise(self) -> None:
        await self._editor.take_advice()
        self._draw()

    def action_confirm(self) -> None:
        editor = self._editor
        if editor.builder.complete:
            self._cursors[editor.seat], self.editor = editor.cursor, None
            self._request((editor.seat, editor.play))
        else:
            editor.remark = "Both dice must be used, on two pieces."
            editor.remark += " a asks the advisor." if editor.has_advisor else ""
            self._draw()

    def action_skip(self) -> None:
        self.skip_animation.set()

    def action_end(self, how: Literal["leave", "again"]) -> None:
        self.finished = True
        self._request(how)

    async def action_quit_at_the_end(self) -> None:
        await self.app.action_quit()

    def action_replay(self) -> None:
        self.requests.put_nowait("replay")

    def action_alliances(self) -> None:
        """For every seat at this terminal, since an offer may be answered out of turn."""
        shown, choices = self.shown, []
        for seat, options in words.alliance_options(shown.setup, shown.scene, self.playing).items():
            choices.append(Choice(seat, f"As {seat.title()}", heading=True))
            choices += [Choice((seat, decision), label) for decision, label in options]
        self.app.push_screen(
            Question[Request | None]("Alliances", _ALLIANCES, choices), self._request
        )

    def action_pause(self) -> None:
        entries = [
            Choice("standings", "How to win, and the standings", "v"),
            Choice("log", "Log", "e"),
            Choice("alliances", "Alliances", "t"),
            Choice("app.reference", "Rules reference"),
            Choice("leave_game", "Save and leave this game" if self._seats else "Stop watching"),
            Choice("resign", "Resign", "x"),
        ]
        open_now = [row for row in entries if self.check_action(row.value, ())]
        menu = GameMenu(f"Round {self.shown.scene.round} · Game menu", open_now)
        self.app.push_screen(menu, self.run_chosen)

    def action_leave_game(self) -> None:
        self.shell.leave_game()

    def action_resign(self) -> None:
        turn = self.shown.scene.turn
        seat = turn if turn in self.playing else self.playing[0]
        usual = f"{seat.title()} leaves the game, and its pieces leave the board."
        question = self._turn_loop.client.snapshot.resigning or usual
        self.app.push_screen(
            Confirm("Resign?", question, "Resign", "Play on"),
            lambda sure: self._request((seat, Resign()) if sure else None),
        )

    @property
    def _editor(self) -> TurnEditor:
        assert self.editor is not None, "check_action lets no key through without one"
        return self.editor

    def _request(self, request: Request | None) -> None:
        if request is not None:
            self.mark_busy()
            self.requests.put_nowait(request)

    def _draw(self) -> None:
        picture = self._editing_picture(self.editor) if self.editor else self._watching_picture()
        self.board_layout.show(picture)
        self.refresh_bindings()

    def _watching_picture(self) -> Picture:
        shown, scene = self.shown, self.shown.scene
        overlay = Overlay(trails=shown.trails())
        if scene.ending:
            prompt = self._notice or result_line(scene, shown.events)
            return Picture(shown, "Game over", prompt, urgent=True, overlay=overlay)
        mover = scene.turn.title()
        name = words.player_label(self._players[scene.turn]) or mover
        prompt = self._notice or f"Waiting for {name}. {self._offers()}"
        return Picture(shown, f"{mover} to move", prompt, False, overlay, scene.throw)

    def _editing_picture(self, editor: TurnEditor) -> Picture:
        builder = editor.builder
        shown = evolve(self.shown, scene=builder.scene, events=self.shown.events + builder.events)
        held = None if editor.held is None else editor.shown_at(editor.held)
        overlay = Overlay(editor.cursor, held, editor.reach, {} if editor.reach else shown.trails())
        # A notice replaces the prompt until the player does something.
        notice, self._notice = self._notice, ""
        if not (notice or builder.steps or editor.held or editor.remark):
            new = builder.scene.round == 1 and not self._cursors and not editor.warning()
            notice = self._offers() or (GOAL if new else "")
        prompt = notice or editor.prompt()
        urgent = bool(notice) or "Danger" in prompt
        heading = f"{editor.seat.title()} to move"
        return Picture(shown, heading, prompt, urgent, overlay, builder.dice, editor.reenter)

    def _offers(self) -> str:
        scene = self.shown.scene
        seats = [scene.turn] if scene.turn in self.playing else self.playing
        return next((notice for seat in seats for notice in words.offers_to(scene, seat)), "")
