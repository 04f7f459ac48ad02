"""Turns a scene and what is marked on it into rows of styled text, at any size of square."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen
from rich.segment import Segment
from rich.style import Style

from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules.bitboards import Bitboards
from conflict_tui.classic.rules.board import STRIDE
from conflict_tui.classic.rules.layout import Piece
from conflict_tui.classic.rules.state import KINDS, Kind, Scene
from conflict_tui.classic.screens.colours import BRACKETS, BoardColours, SquareColours
from conflict_tui.classic.screens.turn_editor import berths
from conflict_tui.core.frozen import EMPTY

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


class Mark(NamedTuple):
    """On a square that the piece in hand can reach."""

    die: int
    strikes: bool
    threatened: bool


@frozen
class Overlay:
    cursor: int | None = None
    held: int | None = None
    reach: Mapping[int, Mark] = EMPTY
    trails: Mapping[int, str] = EMPTY
    lifted: int | None = None
    """The square that `mover` set out from."""
    mover: Piece | None = None
    """A piece on its way."""
    burst: int | None = None


BARE = Overlay()


class Cell(NamedTuple):
    lines: tuple[str, ...]
    style: Style


@lru_cache(maxsize=512)
def _style(ink: str, paper: str, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)


@lru_cache(maxsize=512)
def _seam(upper: Style, lower: Style) -> Style:
    return Style(color=upper.bgcolor, bgcolor=lower.bgcolor)


class Painter:
    def __init__(
        self, chart: Bitboards, scene: Scene, overlay: Overlay, inks: BoardColours, scale: Scale
    ):
        self._chart, self._scene, self._overlay = chart, scene, overlay
        self._inks, self._scale = inks, scale
        self._pieces = {
            square: Piece(army.seat, kind, square)
            for army in scene.armies
            for kind in KINDS
            for square in army.field[kind]
            if square != overlay.lifted
        }
        if overlay.mover is not None:
            self._pieces[overlay.mover.square] = overlay.mover
        self._berths = {
            square: kind for seat in chart.homes for kind, square in berths(chart, seat).items()
        }

    def lines(self) -> list[list[Segment]]:
        board, (width, height, seams) = self._chart.board, self._scale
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
                    Segment("▀" * width, _seam(upper.style, lower.style))
                    for upper, lower in zip(above, cells, strict=True)
                )
                lines.append([self._label(" " * MARGIN, False), *halves])
            for line in range(height):
                number = f"{row + 1:>2} " if line == (height - 1) // 2 else " " * MARGIN
                squares = (Segment(cell.lines[line], cell.style) for cell in cells)
                lines.append([self._label(number, row == here[0]), *squares])
        return lines

    def _label(self, text: str, lit: bool) -> Segment:
        palette = self._inks.palette
        ink = palette.accent if lit else palette.faint
        return Segment(text, _style(ink, palette.background, lit))

    def _cell(self, square: int) -> Cell:
        overlay, inks = self._overlay, self._inks
        if square == overlay.burst:
            cell = self._fitted(inks.cursor, f"×{inks.mine}×")
        elif square in self._chart.home_at:
            cell = self._home(square)
        elif square in self._pieces:
            cell = self._piece(self._pieces[square])
        else:
            cell = self._ground(square)
        if square == overlay.cursor:
            return cell._replace(style=inks.cursor)
        if square == overlay.held:
            style = _style(inks.palette.text, inks.palette.cursor, True)
            return cell._replace(style=style + Style(underline=self._scale.height == 1))
        return cell

    def _home(self, square: int) -> Cell:
        chart, inks = self._chart, self._inks
        seat = chart.home_at[square]
        army, mark = self._scene.army(seat), self._overlay.reach.get(chart.home_square[seat])
        if army.out:
            return self._filled(_style(inks.side[seat], inks.palette.background), "░")
        kind = self._berths.get(square)
        if kind is not None:
            count = f"{army.home[kind]}{inks.sign[kind]}" if army.home[kind] else "·"
            return self._fitted(inks.token(seat), count[: self._scale.width])
        left, right = BRACKETS[seat]
        if mark is not None:
            return self._fitted(self._struck(seat), f"×{mark.die}{right}")
        return self._fitted(inks.token(seat), f"{left}{'⌂' * (self._scale.width > 2)}{right}")

    def _piece(self, piece: Piece) -> Cell:
        inks, (width, height, _) = self._inks, self._scale
        left, right = BRACKETS[piece.seat]
        mark = self._overlay.reach.get(piece.square)
        style = inks.token(piece.seat) if mark is None else self._struck(piece.seat)
        sign = inks.sign[piece.kind]
        if mark is not None:
            if height > 1:
                return self._fitted(style, f"{left}{sign}{right}", f"×{_counted(mark)}")
            return self._fitted(style, f"×{sign}{'!' if mark.threatened else right}")
        if inks.sprites and height > 1 and width >= _SPRITE_WIDTH:
            top, base = _SPRITES[piece.kind]
            ink = _style(inks.side[piece.seat], self._paper(piece.square), True)
            return self._fitted(ink, top, f"{left}{base}{right}")
        return self._fitted(style, f"{left}{sign}{right}")

    def _struck(self, seat: str) -> Style:
        """A piece or a home that can be taken is drawn the other way round."""
        return _style(self._inks.side[seat], self._inks.palette.background, True)

    def _ground(self, square: int) -> Cell:
        inks, overlay = self._inks, self._overlay
        drawn, ground = self._chart.board.ground(square), self._terrain(square)
        paper, mark = self._paper(square), overlay.reach.get(square)
        if mark is not None:
            ink = inks.alarm if mark.threatened or mark.strikes else inks.palette.text
            text = _counted(mark)
            if drawn == marks.MINE:
                text = f"×{inks.mine}{text}" if mark.strikes else f"{inks.mine}{text}"
            return self._fitted(_style(ink, ground.lit, True), text.ljust(2).rjust(3))
        if drawn == marks.MINE:
            owners = [seat for seat, own in self._chart.own_mines.items() if square in own]
            ink = inks.side[owners[0]] if owners else inks.palette.muted
            return self._fitted(_style(ink, paper), inks.mine)
        if square in overlay.trails:
            return self._fitted(_style(inks.side[overlay.trails[square]], paper, True), inks.trail)
        style = _style(ground.ink, paper)
        if drawn == marks.BRIDGE:
            return self._filled(style, "═")
        if drawn in (marks.ROCK, marks.UNUSED_HOME):
            return self._filled(style, "▒")
        if drawn == marks.LAND:
            return self._fitted(style, "" if inks.checkered else "·")
        return self._fitted(style, "~" if not inks.checkered or square * 7 % 11 < 2 else "")

    def _terrain(self, square: int) -> SquareColours:
        drawn = self._chart.board.ground(square)
        ground = self._inks.ground
        return ground.get(marks.WATER if drawn == marks.MINE else drawn, ground[marks.ROCK])

    def _paper(self, square: int) -> str:
        return self._terrain(square).paper[sum(divmod(square, STRIDE)) % 2]

    def _filled(self, style: Style, sign: str) -> Cell:
        return Cell((sign * self._scale.width,) * self._scale.height, style)

    def _fitted(self, style: Style, *texts: str) -> Cell:
        width, height, _ = self._scale
        above = (height - len(texts)) // 2
        rows = ("",) * above + texts + ("",) * (height - len(texts) - above)
        # Two columns hold a token's sign and its closing bracket.
        return Cell(tuple(row.center(width)[-width:] for row in rows), style)


def _counted(mark: Mark) -> str:
    return f"{mark.die}{'!' * mark.threatened}"
