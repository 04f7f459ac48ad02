"""The game screen laid out for any window: heading, board, side panel, log and prompt."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, takewhile, zip_longest

from attrs import evolve, frozen
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.message import Message

from conflict_tui.classic.play.shown_events import ShownEvents
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.board import STRIDE
from conflict_tui.classic.rules.state import Kind
from conflict_tui.classic.screens.colours import BoardColours, colours_of
from conflict_tui.classic.screens.painter import BARE, MARGIN, Overlay, Painter, Scale
from conflict_tui.classic.screens.side_panel import army_lines, dice_lines, legend_lines
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import rounds_to_stalemate
from conflict_tui.match.transcript import Player
from conflict_tui.ui.look import look
from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import Line, cropped
from conflict_tui.ui.widgets.text_runs import runs_of

_SCALES = (
    *(Scale(9, 4), Scale(7, 3), Scale(5, 2), Scale(4, 2), Scale(3, 2)),
    *(Scale(5, 1, seams=True), Scale(3, 1, seams=True), Scale(3, 1), Scale(2, 1)),
)
_NARROWEST_PANEL, _ROOMY_PANEL, _WIDEST_PANEL = 22, 32, 60
_MOST_BELOW = 12
"""Lines of the log under the board."""
_STALEMATE_NOTICE = 15


@frozen
class Picture:
    shown: ShownEvents
    heading: str
    prompt: str = ""
    urgent: bool = False
    overlay: Overlay = BARE
    unused: tuple[int, ...] = ()
    """The dice that are still to be played."""
    reenter: Kind | None = None


class BoardLayout(LineWidget):
    @dataclass
    class Pointed(Message):
        square: int
        clicked: bool

    def __init__(self, picture: Picture, players: Mapping[str, Player]) -> None:
        super().__init__()
        self.picture = picture
        self._player_labels = {seat: words.player_label(player) for seat, player in players.items()}
        self._scale = _SCALES[-1]
        self._corner = (0, 0)
        self._pointer: int | None = None

    def show(self, picture: Picture) -> None:
        self.picture = picture
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (square := self._square_at(event)) is not None:
            self.post_message(self.Pointed(square, clicked=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        square = self._square_at(event)
        if square is not None and square != self._pointer:
            self.post_message(self.Pointed(square, clicked=False))
        self._pointer = square

    def _square_at(self, event: events.MouseEvent) -> int | None:
        board, (left, top) = self.picture.shown.setup.board, self._corner
        column, row = (event.x - left) // self._scale.width, self._scale.row_at(event.y - top)
        inside = 0 <= column < board.width and 0 <= row < board.height
        return row * STRIDE + column if inside else None

    def paint(self, size: Size, base: Style) -> list[Line]:
        picture, colours, (width, height) = self.picture, colours_of(look()), size
        shown, board = picture.shown, picture.shown.setup.board
        room = height - 2  # less the heading and the prompt
        fitting = (
            scale
            for scale in _SCALES
            if MARGIN + board.width * scale.width + _NARROWEST_PANEL < width
            if scale.line_of(board.height) < room and (colours.half_blocks or not scale.seams)
        )
        self._scale = scale = next(fitting, _SCALES[-1])
        overlay = evolve(picture.overlay, mover=picture.overlay.mover or shown.intruder)
        squares = Painter(shown.bitboards, shown.scene_to_draw, overlay, colours, scale).lines()
        board_width = MARGIN + board.width * scale.width
        gap = 1 if width - board_width < _ROOMY_PANEL else 2
        panel_width = min(width - board_width - gap, _WIDEST_PANEL)
        left = (width - board_width - gap - panel_width) // 2
        self._corner = (left + MARGIN, 2)
        panel = self._panel(colours, panel_width, len(squares))
        logged = len(panel) + 6 <= len(squares) and panel_width >= _ROOMY_PANEL
        if logged:
            panel += [Text(), *self._log(colours, panel_width, len(squares) - len(panel) - 1)]
        lines = [runs_of(self._heading(colours, width), width, base)]
        for row, text in zip_longest(squares, panel[:room]):
            beside = runs_of(text or Text(), max(0, width - left - board_width - gap), base)
            row = row or [(" " * board_width, base)]
            lines.append(cropped([(" " * left, base), *row, (" " * gap, base), *beside], 0, width))
        spare = height - len(lines) - 1
        below = [] if logged else self._log(colours, width - left - 2, min(spare, _MOST_BELOW))
        colour = colours.palette.warning if picture.urgent else colours.palette.text
        below += [Text(picture.prompt, f"bold {colour}"), *[Text()] * spare]
        lines += (runs_of(Text.assemble(" " * (left + 1), text), width, base) for text in below)
        return lines[:height]

    def _heading(self, colours: BoardColours, width: int) -> Text:
        palette, shown = colours.palette, self.picture.shown
        title = Text.assemble(
            (" CLASSIC CONFLICT", f"bold {palette.accent}"),
            (f"  Round {shown.scene.round} · {self.picture.heading}", "bold"),
            style=f"on {palette.panel}",
        )
        remaining = rounds_to_stalemate(shown.scene)
        note = Text(f"{shown.setup.board.name} ", palette.muted)
        if remaining <= _STALEMATE_NOTICE and not shown.scene.ending:
            note = Text(f"Rounds to stalemate: {remaining} ", palette.warning)
        note.truncate(max(0, width - title.cell_len - 2), overflow="crop")
        title.append(" " * (width - title.cell_len - note.cell_len))
        return title.append(note)

    def _panel(self, colours: BoardColours, width: int, height: int) -> list[Text]:
        picture, shown = self.picture, self.picture.shown
        scene = shown.scene_to_draw
        armies = [
            army_lines(
                colours, shown, army, self._player_labels[army.seat], min(width, _ROOMY_PANEL)
            )
            for army in scene.armies
        ]
        # Sized for a full table, so that nothing shifts when somebody is put out.
        spare = height - 4 * len(armies) - 3
        pips = width >= _ROOMY_PANEL and spare >= len(armies) + 6
        lines = dice_lines(colours, scene, picture.unused, picture.reenter, pips=pips)
        for army in armies:
            lines += [Text(), *army] if spare >= len(armies) else army
        legend = legend_lines(colours, wide=width >= _ROOMY_PANEL)
        if spare >= len(armies) + len(legend) + 1 + 2 * pips:
            lines += [Text(), *legend]
        return lines

    def _log(self, colours: BoardColours, width: int, height: int) -> list[Text]:
        """The latest lines, the newest last."""
        height = max(0, height)
        lines = list(islice(self._log_backward(colours, width, terse=height < 4), height))
        return [Text()] * (height - len(lines)) + lines[::-1]

    def _log_backward(self, colours: BoardColours, width: int, *, terse: bool) -> Iterator[Text]:
        shown = self.picture.shown
        throws = list(takewhile(lambda event: isinstance(event, ev.ThrewForStart), shown.events))
        for event in reversed(shown.events):
            sentence = words.describe(shown.bitboards, event)
            if terse and throws and event is throws[-1]:
                sentence = f"{shown.scene.first.title()} wins the throw for the first move."
            elif terse and isinstance(event, ev.ThrewForStart):
                continue
            shown_elsewhere = ev.GameEnded | ev.Threw if terse else ev.GameEnded
            if sentence and not isinstance(event, shown_elsewhere):
                yield from log_entry(colours, event, sentence).wrap(self.app.console, width)[::-1]


def log_entry(colours: BoardColours, event: ev.Event, sentence: str) -> Text:
    routine = isinstance(event, ev.Threw | ev.ThrewForStart) or (
        isinstance(event, ev.Moved) and not event.captured
    )
    text = Text(sentence, colours.palette.muted if routine else colours.palette.text)
    for seat, colour in colours.side.items():
        text.highlight_words([seat.title()], colour)
    return text
