"""A plan as a whole: what it leaves, what it risks, and what it should achieve."""

from collections import Counter

from rich.text import Text

from conflict_tui.conflict2026.rules.consequences import damages, risk
from conflict_tui.conflict2026.rules.crisis import crisis_chance
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import ENEMY
from conflict_tui.conflict2026.text.wording import gauge_name, possessive, signed
from conflict_tui.conflict2026.widgets.lines import Lines, aired, apart, flowed, line, rule, wrapped
from conflict_tui.conflict2026.widgets.marks import keycap, shortened
from conflict_tui.conflict2026.widgets.menus import chance_of
from conflict_tui.ui.look import colours


def totals(builder: PlanBuilder, width: int, height: int) -> Lines:
    """What is left to spend, and the danger added. With the height for it, also the damage."""
    figures = [_left(builder), *flowed(_danger(builder), width)]
    if height <= len(figures):
        return figures
    return aired([[rule("", width), *figures], _damage(builder, width)], height)


def closed(builder: PlanBuilder, width: int, height: int, *, with_effects: bool) -> Lines:
    """In place of the menu, once nothing more can be added."""
    full = len(builder.orders) >= builder.scenario.rules.max_actions or not builder.points
    verdict = "The plan is full." if full else "Nothing more can be afforded."
    keys = [keycap("n", "submits the plan")]
    if builder.orders:
        keys += [
            keycap("u", "undoes the last change"),
            keycap("x", "drops an action"),
            keycap("-", "moves it up"),
            keycap("+", "moves it down"),
        ]
    blocks = [wrapped((verdict, "bold"), width), keys, _damage(builder, width) * with_effects]
    return aired(blocks, height)


def _left(builder: PlanBuilder) -> Text:
    palette, text = colours(), line(("Left", colours().muted))
    for key, left in builder.stock.items():
        ink = palette.text if left else palette.faint
        spent = left != builder.nation.stock[key]
        short = builder.scenario.resources[key].short
        text.append(f" {left}{short}", f"bold {palette.accent}" if spent else ink)
    return text


def _danger(builder: PlanBuilder) -> list[Text]:
    """The other side and the side actors will add their own risk to this."""
    palette, scenario, now = colours(), builder.scenario, builder.board.escalation
    added = sum(risk(scenario, builder.side, order) for order in builder.orders)
    rise = sum(scenario.actions[order.action].escalation for order in builder.orders)
    escalation = max(0, min(now + rise, scenario.rules.max_escalation))
    before, after = crisis_chance(scenario, now, 0), crisis_chance(scenario, escalation, added)
    chance = f"{before}→{after}%" if after != before else f"{after}%"
    return [
        line(("Crisis risk ", palette.muted), (chance, _worry(after - before))),
        line(("Escalation ", palette.muted), (signed(rise), _worry(rise))),
    ]


def _worry(rise: int) -> str:
    palette = colours()
    return palette.warning if rise > 0 else palette.good if rise else palette.text


def _whose(builder: PlanBuilder, gauge: str) -> str:
    scenario, name = builder.scenario, gauge_name(builder.scenario, gauge)
    if gauge in scenario.actors:
        return name
    return f"{possessive(scenario.name_of(ENEMY[builder.side]))} {shortened(name, 12)}"


def _damage(builder: PlanBuilder, width: int) -> Lines:
    """On average, misses included, and with every roll at its best."""
    palette, scenario, board = colours(), builder.scenario, builder.board
    mean: dict[str, float] = {}
    most: Counter[str] = Counter()
    for order in builder.orders:
        chance = (chance_of(builder, order) or 100) / 100
        for gauge, bands, _ in damages(scenario, builder.side, order):
            mean[gauge] = mean.get(gauge, 0) + chance * sum(bands) / len(bands)
            most[gauge] += max(bands)
    values = {**board.strengths, **board.nations[ENEMY[builder.side]].indexes}
    rows = [
        apart(
            line(_whose(builder, gauge), (f" {values[gauge]}", palette.muted)),
            line((f"−{mean[gauge]:.1f}", f"bold {palette.accent}"), f"−{most[gauge]}".rjust(6)),
            width,
        )
        for gauge in mean
        if values[gauge]
    ]
    return [rule("Damage", width, "average  best"), *rows] if rows else []
