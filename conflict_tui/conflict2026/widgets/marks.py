"""Names, arrows and colours that mean the same on every screen."""

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.widgets.lines import line
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.bars import clickable

_SHAKY, _FAILING = 50, 25


def side_name(context: StepContext, side: str) -> Text:
    return line((context.scenario.name_of(side), f"bold {colours().side(side)}"))


def seat_name(context: StepContext, side: str) -> Text:
    """With who plays it: "Iran (hard AI)"."""
    player = context.player(side)
    return line(side_name(context, side), (f" ({player})" if player else "", colours().muted))


def actor_colour(context: StepContext, actor: str) -> str:
    palette, actors = colours(), context.scenario.actors
    if actor not in actors:
        return palette.side(actor)
    aligned = {"israel": palette.israel_aligned, "iran": palette.iran_aligned}
    return aligned.get(actors[actor].side, palette.neutral)


def arrow(delta: int, width: int = 3, *, good: int = 1) -> tuple[str, str]:
    """`▼4`, in the colour of good or bad news. `good` is the sign of a welcome change."""
    sign = f"{'▲' if delta > 0 else '▼'}{abs(delta)}" if delta else ""
    return sign.ljust(width), colours().good if delta * good > 0 else colours().bad


def health(value: int, side: str) -> str:
    """The colour of an index."""
    palette = colours()
    if value <= _FAILING:
        return palette.bad
    return palette.warning if value <= _SHAKY else palette.side(side)


def heat(share: float) -> str:
    """The colour of escalation, from 0 to 1."""
    palette = colours()
    return (palette.good, palette.accent, palette.warning, palette.bad)[min(int(share * 5), 3)]


def pips(filled: int, total: int, colour: str) -> Text:
    return line(("●" * filled, colour), ("○" * (total - filled), colours().faint))


def keycap(key: str, label: str) -> Text:
    """A key and what it does. A click on either presses the key."""
    text = line((key, f"bold {colours().accent}"), (f" {label}", colours().muted))
    text.stylize(clickable(key))
    return text


def with_keys_lit(words: str) -> Text:
    """Highlights whatever stands between backticks."""
    key = f"bold {colours().accent}"
    return line(*((part, key if place % 2 else "") for place, part in enumerate(words.split("`"))))
