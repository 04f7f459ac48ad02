"""Choosing an action's target, with the chance and the damage of each."""

from collections.abc import Sequence

from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.text import holdings
from conflict_tui.conflict2026.text.orders import (
    action_facts,
    is_populated,
    target_name,
    target_note,
)
from conflict_tui.conflict2026.text.wording import amounts, counted, gauge_name
from conflict_tui.core.search import Fit, fit
from conflict_tui.ui.plain.lines import matching


async def aim(prompts: SeatPrompts, plan: PlanPreview, action: str, words: str) -> Order | None:
    """None if the player backs out. `words` is what they have already typed of the target."""
    scenario, targets = prompts.scenario, plan.targets(action)
    if words and targets != [None]:
        every = plan.candidates(action)
        named = [
            every[at] for at in matching(words, [target_name(scenario, t or "") for t in every])
        ]
        if not (targets := [target for target in named if target in targets]):
            prompts.lines.say(_why_not(prompts, plan, action, named))
            return None
    if len(targets) == 1 and (words or len(plan.candidates(action)) == 1):
        in_full = fit(scenario.name_of(targets[0] or ""), words) >= Fit.START
        if in_full or not is_populated(scenario, targets[0]):
            return Order(action, targets[0])
    if scenario.actions[action].target == "site" and not words:
        targets = await _narrow_sites(prompts, targets)
    if not targets:
        return None
    options = [_option(prompts, plan, Order(action, target)) for target in targets]
    place = await prompts.lines.choose("Which target?", options, prompts.run_command)
    return None if place is None else Order(action, targets[place])


def _why_not(
    prompts: SeatPrompts, plan: PlanPreview, action: str, named: Sequence[str | None]
) -> str:
    name = prompts.scenario.name_of
    if not named:
        return f"{name(action)} has no target of that name."
    reasons = (explain(prompts.scenario, each) for each in plan.obstacles(Order(action, named[0])))
    return f"{name(named[0] or '')}: {'; '.join(reasons)}."


async def _narrow_sites(prompts: SeatPrompts, sites: Sequence[str | None]) -> list[str | None]:
    """There are too many sites to hear at once, so they are first narrowed by what they damage."""
    scenario, groups = prompts.scenario, dict[str, list[str | None]]()
    for site in sites:
        groups.setdefault(scenario.lookups.gauge[site or ""], []).append(site)
    options = [
        f"{gauge_name(scenario, gauge)}: {counted(len(there), 'site')}."
        for gauge, there in groups.items()
    ]
    place = await prompts.lines.choose("What do you want to damage?", options, prompts.run_command)
    return [] if place is None else list(groups.values())[place]


def _option(prompts: SeatPrompts, plan: PlanPreview, order: Order) -> str:
    scenario, target = prompts.scenario, order.target or ""
    if scenario.actions[order.action].target == "building":
        gives = "; ".join(holdings.building_gives(scenario, target)) or "nothing"
        return (
            f"{scenario.name_of(target)}: level {plan.next_level(target)} costs "
            f"{amounts(scenario, plan.cost(order))}. Gives {gives}."
        )
    chance = plan.odds(order).chance
    notes = [target_note(scenario, prompts.board, prompts.side, order)]
    if target in scenario.lookups.arenas:
        notes.append(f"Control gives {holdings.arena_reward(scenario, target)}")
    if target not in scenario.actors:
        notes += [f"{chance}%"] * (chance is not None)
        varying = ("Damage", "Political cost", *["On success"] * _has_own_effects(prompts, target))
        facts = action_facts(scenario, order.action, prompts.side, target)
        notes += [f"{fact.label}: {fact.text}" for fact in facts if fact.label in varying]
    notes += [f"{fact.label}: {fact.text}" for fact in plan.facts(order)]
    return f"{target_name(scenario, target)}: {'. '.join(filter(None, notes))}."


def _has_own_effects(prompts: SeatPrompts, target: str) -> bool:
    return target in prompts.scenario.sites and bool(prompts.scenario.sites[target].on_hit)
