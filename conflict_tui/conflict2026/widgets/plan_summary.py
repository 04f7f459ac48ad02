"""A plan as a whole: what it risks, what it will be charged, and what it should achieve."""

from collections import defaultdict
from collections.abc import Mapping

from rich.text import Text

from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.consequences import damages
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text.wording import capital, gauge_name, possessive
from conflict_tui.conflict2026.widgets.lines import Lines, aired, apart, flowed, line, rule, wrapped
from conflict_tui.conflict2026.widgets.marks import keycap, shortened
from conflict_tui.ui.look import colours


def totals(plan: PlanPreview, width: int) -> Lines:
    """The danger that the plan adds, and whatever it will be charged for."""
    warnings = (
        wrapped((f"⚠ {capital(each)}", f"bold {colours().warning}"), width, 2)
        for each in plan.warnings
    )
    return [*flowed(_danger(plan), width), *(row for rows in warnings for row in rows)]


def totals_and_damage(plan: PlanPreview, width: int, height: int) -> Lines:
    return aired([[rule("", width), *totals(plan, width)], _damage(plan, width)], height)


def closed(plan: PlanPreview, width: int, height: int, *, with_effects: bool) -> Lines:
    """In place of the menu, once nothing more can be added. A small window has the effects here."""
    full = len(plan.orders) >= plan.scenario.rules.max_actions or not plan.points
    verdict = "The plan is full." if full else "Nothing more can be afforded."
    if with_effects:
        heading = flowed([line((verdict, "bold")), keycap("n", "submits it")], width)
        return aired([heading, totals(plan, width), _damage(plan, width)], height)
    keys = [keycap("n", "submits the plan")]
    if plan.orders:
        keys += [
            keycap("u", "undoes the last change"),
            keycap("x", "drops an action"),
            keycap("-", "moves it up"),
            keycap("+", "moves it down"),
        ]
    return aired([wrapped((verdict, "bold"), width), keys], height)


def _danger(plan: PlanPreview) -> list[Text]:
    """The other side and the side actors will add their own risk to this."""
    palette, now, then = colours(), plan.before(0).forecast, plan.forecast

    def change(before: int, after: int, unit: str = "") -> tuple[str, str]:
        return f"{f'{before}→' * (before != after)}{after}{unit}", _worry(after - before)

    escalation = line(("Escalation ", palette.muted), change(now.escalation, then.escalation))
    if then.escalation_if_successful < then.escalation:
        escalation.append(f", {then.escalation_if_successful} at best", palette.good)
    crisis = change(now.crisis_chance, then.crisis_chance, "%")
    return [line(("Crisis risk ", palette.muted), crisis), escalation]


def _worry(rise: int) -> str:
    palette = colours()
    return palette.warning if rise > 0 else palette.good if rise else palette.text


def _whose(plan: PlanPreview, gauge: str) -> str:
    scenario, name = plan.scenario, gauge_name(plan.scenario, gauge)
    if gauge in scenario.actors:
        return name
    return f"{possessive(scenario.name_of(ENEMY[plan.side]))} {shortened(name, 12)}"


def _damage(plan: PlanPreview, width: int) -> Lines:
    """On average, misses included, and with every roll at its best."""
    palette, board = colours(), plan.board
    values = {**board.strengths, **board.nations[ENEMY[plan.side]].indexes}
    rows = [
        apart(
            line(_whose(plan, gauge), (f" {values[gauge]}", palette.muted)),
            line(
                (f"−{sum(n * chance for n, chance in sums.items()):.1f}", f"bold {palette.accent}"),
                f"−{max(sums)}".rjust(6),
            ),
            width,
        )
        for gauge, sums in _damage_chances(plan, values).items()
        if values[gauge]
    ]
    title = "If not foiled" if plan.foil_warnings else "Damage"
    return [rule(title, width, "average  best"), *rows] if rows else []


def _damage_chances(plan: PlanPreview, values: Mapping[str, int]) -> dict[str, dict[int, float]]:
    """For each number that the plan damages, the chance of each total. None goes below 0."""
    found: dict[str, dict[int, float]] = {}
    for order, percent in zip(plan.orders, plan.chances, strict=True):
        hit = (percent or 100) / 100
        for gauge, bands, _ in damages(plan.scenario, plan.side, order):
            sums: defaultdict[int, float] = defaultdict(float)
            for so_far, chance in found.get(gauge, {0: 1.0}).items():
                sums[so_far] += chance * (1 - hit)
                for amount in bands:
                    sums[min(so_far + amount, values[gauge])] += chance * hit / len(bands)
            found[gauge] = sums
    return found
