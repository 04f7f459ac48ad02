"""The position in plain text: read out, or drawn."""

from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import STRIDE, Board, square_name
from conflict_tui.classic.rules.state import KINDS, Scene, Setup
from conflict_tui.classic.text import words


def status(setup: Setup, scene: Scene) -> str:
    lines, bitboards = [], bitboards_of(setup.board)
    for seat in scene.standing:
        army, home = scene.army(seat), square_name(bitboards.home_square[seat])
        lines.append(f"{seat.title()}, whose home is at {home}.")
        for kind in KINDS:
            if squares := " ".join(map(square_name, army.field[kind])):
                lines.append(f"  {words.NOUNS[kind].capitalize()}s: {squares}.")
        stores = {"At home": army.home, "Reserve": army.reserve, "Prisoners": army.prisoners}
        lines += [f"  {name}: {words.counted(force)}." for name, force in stores.items()]
        team = setup.team(seat)
        lines += [
            f"  With {other.title()}."
            for other in scene.standing
            if other != seat and (other in team or scene.allied(seat, other))
        ]
    return "\n".join(lines)


def diagram(board: Board, scene: Scene) -> str:
    pieces = {
        square: f"{kind[0].upper()}{number}"
        for number, army in enumerate(scene.armies, 1)
        for kind in KINDS
        for square in army.field[kind]
    }
    lines = ["   " + "".join(f" {square_name(column)[0]} " for column in range(board.width))]
    for row, marks in enumerate(board.rows):
        cells = (pieces.get(row * STRIDE + at, f" {mark}") for at, mark in enumerate(marks))
        lines.append(f"{row + 1:>2} {' '.join(cells)}")
    sides = ", ".join(f"{n} {army.seat.title()}" for n, army in enumerate(scene.armies, 1))
    lines.append(f"L land piece, P plane, S ship; {sides}.")
    lines.append("A number alone is a home; . land, ~ water, = bridge, * mine.")
    return "\n".join(lines)
