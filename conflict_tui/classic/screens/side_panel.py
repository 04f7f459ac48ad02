"""What lies beside the board: the dice, and each side's forces, reserve and prisoners."""

from collections.abc import Sequence

from rich.text import Text

from conflict_tui.classic.play.shown_events import ShownEvents
from conflict_tui.classic.rules.game import FATAL_DOUBLE
from conflict_tui.classic.rules.state import KINDS, Army, Force, Kind, Scene, Setup
from conflict_tui.classic.screens.colours import BoardColours
from conflict_tui.classic.text.summary import took_and_lost

_ENEMY_ROWS = ("prisoners", "took")
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8)}
_PIPS[6] = (0, 2, 3, 5, 6, 8)


def dice_lines(
    colours: BoardColours, scene: Scene, unused: Sequence[int], reenter: Kind | None, *, pips: bool
) -> list[Text]:
    palette = colours.palette
    lines = [Text() for _ in range(5 if pips else 3)]
    left = list(unused)
    for die in scene.throw:
        colour = f"bold {colours.side[scene.turn]}" if die in left else palette.faint
        for line, part in zip(lines, _face(die, pips=pips, spent=die not in left), strict=True):
            line.append(part, colour)
        if die in left:
            left.remove(die)
    notes = []
    if scene.doubles and len(set(scene.throw)) == 1:
        notes += [f"double {scene.doubles}/{FATAL_DOUBLE}"]
        notes += ["throw again" if scene.doubles < FATAL_DOUBLE else "taken back"]
    if reenter is not None:
        notes.append(f"{colours.sign[reenter]} re-enters")
    for line, note in zip(lines[pips:], notes, strict=False):
        line.append(f" {note}", palette.accent)
    return lines


def _face(die: int, *, pips: bool, spent: bool) -> list[str]:
    rows = [str(die)]
    if pips:
        spots = ["●" if place in _PIPS[die] else " " for place in range(9)]
        rows = [" ".join(spots[start : start + 3]) for start in (0, 3, 6)]
    side, edge = (" ", " ") if spent else ("│", "─")
    rule = edge * (len(rows[0]) + 2)
    return [f"╭{rule}╮", *(f"{side} {row} {side}" for row in rows), f"╰{rule}╯"]


def army_lines(
    colours: BoardColours, shown: ShownEvents, army: Army, player: str, width: int
) -> list[Text]:
    palette, seat, scene = colours.palette, army.seat, shown.scene
    ties = _ties(colours, shown.setup, scene, seat)
    heading = Text.assemble(colours.badge(seat), " ")
    if seat in scene.winners:
        heading.append("wins! ", f"bold {palette.accent}")
    elif seat == scene.turn and not scene.ending:
        heading.append("◂ ", f"bold {palette.accent}")
    heading.append("" if seat in scene.winners else player, palette.muted)
    heading.truncate(width - len(ties), overflow="crop", pad=True)
    heading.append(ties)
    if scene.ending:
        took, lost = took_and_lost(shown.events, seat)
        intruder = shown.intruder
        left = army.force.plus(intruder.kind, intruder.seat == seat) if intruder else army.force
        rows = {"left": left, "took": took, "lost": lost}
    elif army.out:
        return [heading, Text("out of the game", palette.faint)]
    else:
        rows = {"in play": army.in_play, "reserve": army.reserve, "prisoners": army.prisoners}
    return [heading, *(_force(colours, seat, label, force) for label, force in rows.items())]


def _ties(colours: BoardColours, setup: Setup, scene: Scene, seat: str) -> Text:
    """Partners and allies after a plus, and a question mark for an offer that awaits an answer."""
    ties = Text()
    for other in setup.seats:
        pact = scene.pact(seat, other)
        if other != seat and (other in setup.team(seat) or scene.allied(seat, other)):
            ties.append(f" +{other.title()}", colours.side[other])
        elif pact is not None and pact.status == "offered":
            ties.append(f" ?{other.title()}", colours.palette.muted)
    return ties


def _force(colours: BoardColours, seat: str, label: str, force: Force) -> Text:
    palette = colours.palette
    ink = palette.muted if label in _ENEMY_ROWS else colours.side[seat]
    line = Text.assemble((label.ljust(9), palette.muted))
    for kind in KINDS:
        if force[kind]:
            line.append(f"{force[kind]:>3}", palette.text).append(colours.sign[kind], ink)
        else:
            line.append("   ·", palette.faint)
    return line


def legend_lines(colours: BoardColours, *, wide: bool) -> list[Text]:
    land, plane, ship = colours.sign.values()
    pairs = (
        (f"{land} land  {plane} plane", f"{ship} ship  {colours.mine} mine"),
        ("4 ends here by the 4",),
        ("× captures", "! can be taken"),
    )
    lines = map("  ".join, pairs) if wide else (half for pair in pairs for half in pair)
    return [Text(line, colours.palette.muted) for line in lines]
