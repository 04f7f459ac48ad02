"""What an order would cost and do, and what a whole plan comes to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.consequences import foresee
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.prospects import aimed, damage_chances, next_order
from conflict_tui.conflict2026.rules.tables import ENEMY, MAX_INDEX
from conflict_tui.conflict2026.text import holdings, outlook
from conflict_tui.conflict2026.text.counters import shut_at
from conflict_tui.conflict2026.text.orders import (
    action_cost,
    action_facts,
    breaks_truce,
    target_note,
)
from conflict_tui.conflict2026.text.wording import (
    Fact,
    amounts,
    capital,
    gauge_name,
    listed,
    possessive,
    shortened,
    signed,
    span,
)

_FIRST = ("Damage", "Grows with", "Weakened by")
_LIKELY, _UNLIKELY = 70, 45


class OrderCard(NamedTuple):
    summary: str
    warnings: list[Entry]
    """What stands in its way, and any truce that it would end."""
    chances: list[int]
    """Every chance that it has at some target, in order; none if it is certain."""
    facts: list[Fact]

    @property
    def chance(self) -> Entry:
        """Nothing for an order without a roll: that may yet be foiled, so it is no promise."""
        entry, more = chance_entry(self.chances), ", by target" * (len(self.chances) > 1)
        return evolve(entry, heading=entry.heading and f"{entry.heading} chance{more}")


def chance_range(plan: PlanPreview, action: str) -> list[int]:
    """Every chance that the action has at some target, in order; none if it is certain."""
    sites = plan.scenario.sites
    alike = {
        (site.owner, site.profile) if (site := sites.get(target or "")) else None: target
        for target in plan.targets(action) or plan.candidates(action)
    }
    chances = {plan.odds(Order(action, target)).chance for target in alike.values()}
    return sorted(chance for chance in chances if chance is not None)


def chance_entry(chances: Sequence[int]) -> Entry:
    """One chance, or a range from the least to the most. Nothing for what is certain."""
    least = min(chances, default=100)
    tone = "good" if least >= _LIKELY else "accent" if least >= _UNLIKELY else "bad"
    return Entry(f"{span(chances)}%" if chances else "", tone=tone)


def action_card(plan: PlanPreview, key: str) -> OrderCard:
    """Before a target is chosen."""
    scenario, action = plan.scenario, plan.scenario.actions[key]
    if len(candidates := plan.candidates(key)) == 1:
        return order_card(plan, Order(key, candidates[0]))
    facts = [Fact("Cost", action_cost(scenario, action)), *action_facts(scenario, key, plan.side)]
    if action.target == "site" and action.site_kinds and candidates:
        best, real = aimed(plan, Order(key))
        exact = {f.label: f for f in action_facts(scenario, key, plan.side, best.target, real)}
        facts = [exact.get(f.label, f) if f.label in _FIRST else f for f in facts]
        facts.insert(1, Fact("Best at", scenario.name_of(best.target or "")))
    if action.target == "building" and (open_now := list(filter(None, plan.targets(key)))):
        facts = [
            Fact(scenario.name_of(t), amounts(scenario, plan.cost(Order(key, t)))) for t in open_now
        ]
    warnings = _warnings(plan, key, plan.missing(key))
    return OrderCard(action.summary, warnings, chance_range(plan, key), facts)


def order_card(plan: PlanPreview, order: Order) -> OrderCard:
    """`plan` is the plan up to this order."""
    scenario, target = plan.scenario, order.target or ""
    summary = scenario.actions[order.action].summary
    facts = [*plan.facts(order), Fact("Cost", amounts(scenario, plan.cost(order)))]
    if building := scenario.buildings.get(target):
        level = min(plan.next_level(target), building.max_level)
        later = (
            b.name
            for k, b in scenario.buildings.items()
            if k in plan.nation.buildings and target in b.needs
        )
        summary = building.summary
        facts += [
            Fact("Builds", f"level {level} of {building.max_level}"),
            Fact("Needs", listed(holdings.building_needs(scenario, target))),
            Fact("A slot for", holdings.building_staff(scenario, target)),
            Fact("Gives", "; ".join(holdings.building_gives(scenario, target))),
            Fact("Opens", listed(later)),
        ]
    else:
        own = action_facts(scenario, order.action, plan.side, order.target, next_order(plan, order))
        # The note says what the site holds now, which comes before the lesser figures.
        facts += [fact for fact in own if fact.label in _FIRST]
        site = scenario.sites.get(target)
        if not (plan.context.local.spare and site and not site.holds):
            facts.append(Fact("Target", target_note(scenario, plan.board, plan.side, order)))
        facts.append(Fact("Shuts", listed(shut_at(scenario, target, order.action))))
        facts += [fact for fact in own if fact.label not in (*_FIRST, "Site holds")]
        if target in scenario.actors:
            facts.append(Fact("Its arena", holdings.arena_reward(scenario, target)))
    chance, warnings = plan.odds(order).chance, _warnings(plan, order.action, plan.obstacles(order))
    if scenario.actions[order.action].category == "recovery" and _mends_nothing(plan, order):
        warnings.append(Entry("As things stand, it mends nothing", tone="warning"))
    return OrderCard(summary, warnings, [chance] if chance else [], [f for f in facts if f.text])


def _mends_nothing(plan: PlanPreview, order: Order) -> bool:
    """Whether every index that the action would raise is full, or the action worn out."""
    raised = {e.what for e in plan.scenario.actions[order.action].on_success if e.amount > 0}
    raised &= plan.nation.indexes.keys()
    gains = (e for e in next_order(plan, order).success if e.what in raised and e.at(-1) > 0)
    return bool(raised) and all(plan.nation.indexes[e.what] >= MAX_INDEX for e in gains)


def _warnings(plan: PlanPreview, action: str, obstacles: Sequence[Obstacle]) -> list[Entry]:
    scenario = plan.scenario
    short = [
        f"{o.amount} more {scenario.name_of(o.what)}" for o in obstacles if o.code == "resource"
    ]
    reasons = [capital(explain(scenario, o)) for o in obstacles if o.code != "resource"]
    reasons += [f"Needs {listed(short)}"] if short else []
    found = [Entry(reason, tone="bad", mark="✗") for reason in reasons]
    offered = any(nation.offers_ceasefire for nation in plan.board.nations.values())
    if offered and (truce := breaks_truce(scenario.actions[action])):
        found.append(Entry(truce, tone="warning"))
    return found


def plan_risks(plan: PlanPreview) -> Iterator[Entry]:
    """Whatever it will be charged for, and the danger that it adds. Others add their own risk."""
    now, then = plan.before(0).forecast, plan.forecast
    yield from (Entry(capital(each), tone="warning", mark="⚠") for each in plan.warnings)
    ends = {then.escalation, then.escalation_if_successful}
    rises = sorted(each - now.escalation for each in ends)
    if any(rises):
        words = f"Escalation {' to '.join(map(signed, rises))}"
        yield Entry(words, tone="warning" if rises[-1] > 0 else "good")
    if then.crisis_chance != now.crisis_chance:
        yield Entry(f"Crisis risk {then.crisis_chance}%", tone="warning")


def request_answer(plan: PlanPreview) -> Iterator[Entry]:
    """Nothing, unless the player has a request to answer."""
    heeds, asked = plan.forecast.heeds_request, plan.board.request
    if heeds is not None and asked is not None:
        result = outlook.request_outcome(plan.scenario, asked, heeded=heeds, brief=True)
        verdict, tone, mark = ("Heeded", "good", "✓") if heeds else ("Refused", "warning", "✗")
        yield Entry(f"{verdict}: {result}", tone=tone, mark=mark)


def plan_damage(plan: PlanPreview) -> Section:
    """On average, misses included, and with every roll at its best."""
    scenario, entries = plan.scenario, []
    whose = possessive(scenario.name_of(ENEMY[plan.side]))
    hoped = [next_order(plan.before(place), order) for place, order in enumerate(plan.orders)]
    orders = zip(hoped, plan.chances, strict=True)
    for gauge, sums in damage_chances(plan.board, plan.side, orders).items():
        name, mean = gauge_name(scenario, gauge), sum(n * chance for n, chance in sums.items())
        name = name if gauge in scenario.actors else f"{whose} {shortened(name)}"
        note = f"average {mean:.1f}, best {max(sums)}" if mean < max(sums) else str(max(sums))
        entries.append(Entry(name, tone="accent", note=note))
    sure = (
        foresee(scenario, plan.before(place).forecast.board, plan.side, order)
        for place, order in enumerate(plan.orders)
    )
    rests = any(one.mean_damage > other.mean_damage for one, other in zip(hoped, sure, strict=True))
    title = "If not foiled" if plan.foil_warnings else "Damage"
    return Section(title, entries, "if the set-up hits" if rests else "")
