"""The victory paths, and how far each had come at the latest check."""

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.text.holdings import describe_condition, path_standing
from conflict_tui.conflict2026.text.wording import percent
from conflict_tui.conflict2026.widgets.lines import Lines, aired, apart, line, wrapped
from conflict_tui.conflict2026.widgets.marks import arrow
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.meter import meter


def paths_of(context: StepContext, side: str) -> list[str]:
    return [key for key, path in context.scenario.paths.items() if path.side == side]


def track_bar(context: StepContext, key: str, width: int) -> Text:
    """Its name, its progress, and how much of that came at the latest check."""
    palette, scenario = colours(), context.scenario
    path, track = scenario.paths[key], context.board.tracks[key]
    done = percent(progress(scenario, path, track.values))
    checks = context.history(WeekEnded)
    before = done
    if checks:
        earlier = checks[-2].tracks[key].values if checks[1:] else None
        before = percent(progress(scenario, path, earlier)) if earlier else 0
    colour = palette.side(path.side)
    welcome = 1 if context.you in (None, path.side) else -1
    share = (f"{done:>{4 if width > 42 else 0}}% ", f"bold {colour}")
    figures, bar = line(share, arrow(done - before, good=welcome)), min(width - 40, 30)
    name = line(("★ " * (track.streak >= path.checks), palette.accent), (path.name, "bold"))
    if name.cell_len + figures.cell_len >= width:
        return apart(name, share, width)
    return apart(name, line(meter(done, bar, colour), figures) if bar > 3 else figures, width)


def track_standing(context: StepContext, key: str) -> tuple[str, str]:
    track, palette = context.board.tracks[key], colours()
    words = path_standing(context.scenario, key, track.values, track.streak)
    return words, f"bold {palette.warning}" if track.streak else palette.muted


def standings(context: StepContext, side: str, width: int, height: int) -> Lines:
    """Each of a side's paths, with what it still lacks."""
    blocks = [
        [track_bar(context, key, width), *wrapped(track_standing(context, key), width)]
        for key in paths_of(context, side)
    ]
    return aired(blocks, height)


def conditions(context: StepContext, key: str, width: int, *, advice: bool) -> Lines:
    """A path's exact terms beside its present figures; with `advice`, also how to pursue it."""
    palette, path, track = colours(), context.scenario.paths[key], context.board.tracks[key]
    ink = palette.warning if track.streak else palette.text
    terms = line((" and ", palette.muted)).join(
        line(
            (describe_condition(context.scenario, path, each), palette.muted),
            (f" (now {now})", ink),
        )
        for each, now in zip(path.conditions, track.values, strict=True)
    )
    if path.checks > 1:
        terms.append(f", {path.checks} checks in a row", palette.muted)
        terms.append(f" ({track.streak} so far)" if track.streak else "", ink)
    rows = wrapped(terms, width - 2)
    if advice and path.summary:
        rows += wrapped((path.summary, f"italic {palette.faint}"), width - 2)
    return [track_bar(context, key, width), *(line("  ", row) for row in rows)]
