"""Choosing an action's target, with the chance and the damage of each."""

from collections.abc import Iterable, Iterator, Sequence

from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.play.order_facts import order_card, targets_in_order
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.text.orders import is_populated, target_name
from conflict_tui.conflict2026.text.wording import Fact, counted, gauge_name
from conflict_tui.core.search import Fit, fit
from conflict_tui.ui.plain.lines import matching


async def aim(prompts: SeatPrompts, plan: PlanPreview, action: str, words: str) -> Order | None:
    """None if the player backs out. `words` is what they have already typed of the target."""
    scenario, open_now, start = prompts.scenario, plan.targets(action), plan.before(0)
    # A target keeps its number for the week, even once the plan has used it up.
    at_first = set(start.targets(action))
    targets = [target for target in targets_in_order(start, action) if target in at_first]
    targets += [target for target in open_now if target not in at_first]
    if words and targets != [None]:
        every = plan.candidates(action)
        named = [
            every[at] for at in matching(words, [target_name(scenario, t or "") for t in every])
        ]
        if not (targets := [target for target in named if target in open_now]):
            prompts.lines.say(_why_not(prompts, plan, action, named))
            return None
    if len(targets) == 1 and (words or len(plan.candidates(action)) == 1):
        in_full = fit(scenario.name_of(targets[0] or ""), words) >= Fit.START
        if in_full or not is_populated(scenario, targets[0]):
            return Order(action, targets[0])
    if (sites := scenario.actions[action]).target == "site" and not (words or sites.site_kinds):
        targets = await _narrow_sites(prompts, targets)
    if not targets:
        return None
    options = list(_options(plan, action, targets))
    place = await prompts.lines.choose("Which target?", options, prompts.run_command)
    if place is not None and targets[place] not in open_now:
        prompts.lines.say(_why_not(prompts, plan, action, [targets[place]]))
        return None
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


def _options(plan: PlanPreview, action: str, targets: Sequence[str | None]) -> Iterator[str]:
    """Each target with what sets it apart from the others."""
    cards = [order_card(plan, Order(action, target)) for target in targets]
    for target, card in zip(targets, cards, strict=True):
        own = [f for f in card.facts if not (cards[1:] and all(f in each.facts for each in cards))]
        chance = f" {card.chance}." if card.chances else ""
        told = f"{chance} {in_words(own)}" if plan.can_aim(action, target) else " not now."
        yield f"{target_name(plan.scenario, target or '')}:{told}"


def in_words(facts: Iterable[Fact]) -> str:
    return " ".join(f"{fact.label}: {fact.text}." for fact in facts)
