"""Turns a scene and what is marked on it into rows of styled text, at any size of square."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from attrs import frozen
from rich.style import Style

from conflict_tui.classic.play.destinations import Destination
from conflict_tui.classic.play.turn_editor import home_slots
from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules.bitboards import Bitboards
from conflict_tui.classic.rules.board import STRIDE
from conflict_tui.classic.rules.position import Piece
from conflict_tui.classic.rules.state import KINDS, Kind, Scene
from conflict_tui.classic.screens.colours import BRACKETS, BoardColours, SquareColours
from conflict_tui.core.frozen import EMPTY
from conflict_tui.ui.textual_patches.runs import Line, Run

MARGIN = 3
"""Columns for the rows' numbers."""
_SPRITES = {
    Kind.LAND: ("▗▟█━╸", "●●●"),
    Kind.PLANE: ("━━█━━", "╺┻╸"),
    Kind.SHIP: ("▗▄▙▄▖", "▀▀▀"),
}
_SPRITE_WIDTH = 5


class Scale(NamedTuple):
    """The characters that one square takes."""

    width: int
    height: int
    seams: bool = False
    """Each pair of rows shares one more line, half each, so a square is half a line taller."""

    def line_of(self, row: int) -> int:
        return row * self.height + self.seams * ((row + 1) // 2)

    def row_at(self, line: int) -> int:
        return line * 2 // 3 if self.seams else line // self.height


@frozen
class Overlay:
    cursor: int | None = None
    held: int | None = None
    reach: Mapping[int, Destination] = EMPTY
    trails: Mapping[int, str] = EMPTY
    lifted: int | None = None
    """The square that `mover` set out from."""
    mover: Piece | None = None
    """A piece on its way, or in the home that it has just entered."""
    burst: int | None = None


BARE = Overlay()


class Cell(NamedTuple):
    lines: tuple[str, ...]
    style: Style


@lru_cache(maxsize=512)
def _style(colour: str, background: str, bold: bool = False) -> Style:
    return Style(color=colour, bgcolor=background, bold=bold)


@lru_cache(maxsize=512)
def _seam(upper: Style, lower: Style) -> Style:
    return Style(color=upper.bgcolor, bgcolor=lower.bgcolor)


class Painter:
    def __init__(
        self,
        bitboards: Bitboards,
        scene: Scene,
        overlay: Overlay,
        colours: BoardColours,
        scale: Scale,
    ) -> None:
        self._bitboards, self._scene, self._overlay = bitboards, scene, overlay
        self._colours, self._scale = colours, scale
        self._pieces = {
            square: Piece(army.seat, kind, square)
            for army in scene.armies
            for kind in KINDS
            for square in army.field[kind]
            if square != overlay.lifted
        }
        if overlay.mover is not None:
            self._pieces[overlay.mover.square] = overlay.mover
        self._home_slots = {
            square: kind
            for seat in bitboards.homes
            for kind, square in home_slots(bitboards, seat).items()
        }

    def lines(self) -> list[Line]:
        board, (width, height, seams) = self._bitboards.board, self._scale
        cursor = self._overlay.cursor
        here = (-1, -1) if cursor is None else divmod(cursor, STRIDE)
        letters = [
            self._label(chr(ord("a") + column).center(width), column == here[1])
            for column in range(board.width)
        ]
        lines = [[self._label(" " * MARGIN, False), *letters]]
        cells: list[Cell] = []
        for row in range(board.height):
            above, cells = cells, [self._cell(row * STRIDE + at) for at in range(board.width)]
            if seams and row % 2:
                halves = (
                    ("▀" * width, _seam(upper.style, lower.style))
                    for upper, lower in zip(above, cells, strict=True)
                )
                lines.append([self._label(" " * MARGIN, False), *halves])
            for line in range(height):
                number = f"{row + 1:>2} " if line == (height - 1) // 2 else " " * MARGIN
                alike = groupby(cells, lambda cell: cell.style)
                squares = (("".join(c.lines[line] for c in run), style) for style, run in alike)
                lines.append([self._label(number, row == here[0]), *squares])
        return lines

    def _label(self, text: str, lit: bool) -> Run:
        palette = self._colours.palette
        colour = palette.accent if lit else palette.faint
        return text, _style(colour, palette.background, lit)

    def _cell(self, square: int) -> Cell:
        overlay, colours = self._overlay, self._colours
        if square == overlay.burst:
            cell = self._fitted(colours.cursor, f"×{colours.mine}×")
        elif square in self._bitboards.home_at:
            cell = self._home(square)
        elif square in self._pieces:
            cell = self._piece(self._pieces[square])
        else:
            cell = self._ground(square)
        if square == overlay.cursor:
            return cell._replace(style=colours.cursor)
        if square == overlay.held:
            style = _style(colours.palette.text, colours.palette.cursor, True)
            return cell._replace(style=style + Style(underline=self._scale.height == 1))
        return cell

    def _home(self, square: int) -> Cell:
        bitboards, colours = self._bitboards, self._colours
        seat = bitboards.home_at[square]
        army, mark = self._scene.army(seat), self._overlay.reach.get(bitboards.home_square[seat])
        if army.out:
            return self._filled(_style(colours.side[seat], colours.palette.background), "░")
        kind = self._home_slots.get(square)
        if kind is not None:
            count = f"{army.home[kind]}{colours.sign[kind]}" if army.home[kind] else "·"
            fits = len(count) <= self._scale.width
            return self._fitted(colours.token(seat), count if fits else f"+{colours.sign[kind]}")
        mover = self._overlay.mover
        if mover is not None and mover.square == bitboards.home_square[seat]:
            return self._piece(mover._replace(square=square))
        left, right = BRACKETS[seat]
        if mark is not None:
            return self._fitted(self._struck(seat), f"×{mark.counts[0]}{right}")
        return self._fitted(colours.token(seat), f"{left}{'⌂' * (self._scale.width > 2)}{right}")

    def _piece(self, piece: Piece) -> Cell:
        colours, (width, height, _) = self._colours, self._scale
        left, right = BRACKETS[piece.seat]
        mark = self._overlay.reach.get(piece.square)
        style = colours.token(piece.seat) if mark is None else self._struck(piece.seat)
        sign = colours.sign[piece.kind]
        if mark is not None:
            if height > 1:
                return self._fitted(style, f"{left}{sign}{right}", f"×{_counted(mark)}")
            return self._fitted(style, f"×{sign}{'!' if mark.threatened else right}")
        if colours.sprites and height > 1 and width >= _SPRITE_WIDTH:
            top, base = _SPRITES[piece.kind]
            colour = _style(colours.side[piece.seat], self._background(piece.square), True)
            return self._fitted(colour, top, f"{left}{base}{right}")
        return self._fitted(style, f"{left}{sign}{right}")

    def _struck(self, seat: str) -> Style:
        """A piece or a home that can be taken is drawn with its colours swapped."""
        return _style(self._colours.side[seat], self._colours.palette.background, True)

    def _ground(self, square: int) -> Cell:
        colours, overlay = self._colours, self._overlay
        drawn, ground = self._bitboards.board.ground(square), self._terrain(square)
        background, mark = self._background(square), overlay.reach.get(square)
        if mark is not None:
            colour = colours.alarm if mark.threatened or mark.strikes else colours.palette.text
            text = _counted(mark)
            if drawn == marks.MINE:
                text = f"×{colours.mine}{text}" if mark.strikes else f"{colours.mine}{text}"
            return self._fitted(_style(colour, ground.lit, True), text.ljust(2).rjust(3))
        if drawn == marks.MINE:
            colour = colours.side.get(
                self._bitboards.mine_at.get(square, ""), colours.palette.muted
            )
            return self._fitted(_style(colour, background), colours.mine)
        if square in overlay.trails:
            colour = colours.side[overlay.trails[square]]
            return self._fitted(_style(colour, background, True), colours.trail)
        style = _style(ground.colour, background)
        if drawn == marks.BRIDGE:
            return self._filled(style, "═")
        if drawn in (marks.ROCK, marks.UNUSED_HOME):
            return self._filled(style, "▒")
        if drawn == marks.LAND:
            return self._fitted(style, "" if colours.checkered else "·")
        return self._fitted(style, "~" if not colours.checkered or square * 7 % 11 < 2 else "")

    def _terrain(self, square: int) -> SquareColours:
        drawn = self._bitboards.board.ground(square)
        ground = self._colours.ground
        return ground.get(marks.WATER if drawn == marks.MINE else drawn, ground[marks.ROCK])

    def _background(self, square: int) -> str:
        return self._terrain(square).backgrounds[sum(divmod(square, STRIDE)) % 2]

    def _filled(self, style: Style, sign: str) -> Cell:
        return Cell((sign * self._scale.width,) * self._scale.height, style)

    def _fitted(self, style: Style, *texts: str) -> Cell:
        width, height, _ = self._scale
        above = (height - len(texts)) // 2
        rows = ("",) * above + texts + ("",) * (height - len(texts) - above)
        # Two columns hold a token's sign and its closing bracket.
        return Cell(tuple(row.center(width)[-width:] for row in rows), style)


def _counted(mark: Destination) -> str:
    return f"{mark.counts[0]}{'!' * mark.threatened}"
