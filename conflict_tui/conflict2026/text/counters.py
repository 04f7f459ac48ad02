"""Counters and measures in words: what a path has set up, and what an amount grows with."""

from collections.abc import Iterator

from conflict_tui.conflict2026.rules.measures import Probe, counter_sites
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import BLOCKADE, IDLE, SIDES, Trait
from conflict_tui.conflict2026.text.wording import counted, in_sentence, listed

_READINGS = {
    "bid": "bid",
    "initiative": "initiative",
    "orders": "earlier orders",
    "attacks": "earlier attacks",
    "arenas": "arenas held",
    "condition": "the site's condition",
    "escalation": "escalation",
    "week": "the week",
}


def is_shown(scenario: Scenario, key: str) -> bool:
    """Whether a key of a nation's counters is a path's, a veteran's, or has a summary."""
    rule = scenario.counter_rule(key)
    return bool(rule.path or rule.summary) or key in scenario.veterans


def is_bookkeeping(scenario: Scenario, key: str) -> bool:
    """Blockades, idle levels, offers and unlocks are not."""
    known = ":" in key or key in scenario.lookups.counters
    return known and not (is_shown(scenario, key) or key == BLOCKADE or key.startswith(IDLE))


def counter_name(scenario: Scenario, key: str, here: str | None = None) -> str:
    """Such as "Leads at Natanz", or at the site that is being spoken of, "Leads there"."""
    name, site = scenario.counter_rule(key).name, key.partition(":")[2]
    if site not in scenario.sites:
        return name
    return f"{name} there" if site == here else f"{name} at {site_label(scenario, site)}"


def counter_terms(scenario: Scenario, key: str) -> str:
    """What it is for, how high it goes and how it fades."""
    rule, owner = scenario.counter_rule(key), scenario.veterans.get(key)
    fades = "is gone by next week" if rule.fade >= rule.cap else f"falls by {rule.fade} a week"
    limits = f"At most {rule.cap}{' at each site' * bool(rule.site_kinds)}"
    about = rule.summary or (f"The {owner.name}'s. {owner.summary}" if owner else "")
    return f"{about} {limits}{f'; it {fades}' * bool(rule.fade)}.".strip()


def site_label(scenario: Scenario, site: str) -> str:
    return scenario.sites[site].label or scenario.sites[site].name


def measure_name(scenario: Scenario, probe: Probe, side: str, *, aimed: bool = False) -> str:
    """What `side` counts: "relations with Lebanon above 5". An order at a site is `aimed`."""
    measure, what = probe.measure, probe.measure.what
    words = _READINGS.get(what) or scenario.name_of(what)
    if rule := scenario.lookups.counters.get(what):
        words = counter_name(scenario, f"{what}:{measure.at}")
        if rule.site_kinds and not measure.at:
            words = f"sites with {words}" if probe.tallies and not aimed else f"{words} there"
    elif what in scenario.actors:
        words = f"relations with {in_sentence(scenario, what)}"
    elif what in scenario.actions:
        words = f"{words} earlier in the plan"
    enemy = "enemy " if probe.side not in ("", side) and not (rule and rule.path) else ""
    over, under = f" above {measure.over}", f" below {measure.under}"
    return enemy + words + (under if measure.under else over * bool(measure.over))


def set_up_for(
    scenario: Scenario, board: Board, path: str, *, brief: bool = False
) -> Iterator[str]:
    """The path's counters that stand above 0: "Dissent 3", "Leads at Natanz 2, Fordow 1"."""
    for key, rule in scenario.lookups.counters.items():
        for counters in (board.nations[side].counters for side in SIDES if rule.path == path):
            if held := counters.get(key):
                yield f"{rule.name} {held}"
            sites = (site for site in counter_sites(scenario, key) if f"{key}:{site}" in counters)
            if at := [f"{site_label(scenario, s)} {counters[f'{key}:{s}']}" for s in sites]:
                yield f"{rule.name} at {counted(len(at), 'site') if brief else ', '.join(at)}"


def set_up_by(scenario: Scenario, action: str, side: str | None) -> Iterator[str]:
    """The counters that standing traits raise for an action: "Leads (Nuclear sites)"."""
    for key, trigger in scenario.lookups.triggers:
        trait = scenario.traits.get(key)
        own = action in trigger.actions and trigger.by == "self"
        if trait and own and side in (None, *trait.sides):
            only = side is None and len(trait.sides) < len(scenario.actions[action].sides)
            whose = f" for {scenario.name_of(trait.sides[0])}" * only
            kinds = listed((scenario.site_kinds[kind].name for kind in trigger.site_kinds), "or")
            yield from (
                scenario.name_of(effect.what) + f" ({kinds} sites)" * bool(kinds) + whose
                for effect in trigger.effects
                if effect.do == "counter" and effect.amount > 0 and is_shown(scenario, effect.what)
            )


def raises(scenario: Scenario, action: str, counter: str) -> bool:
    """Whether an action adds to a counter, by itself or through a standing trait."""
    triggers = (t for key, t in scenario.lookups.triggers if key in scenario.traits)
    fired = (e for t in triggers if action in t.actions and t.by == "self" for e in t.effects)
    effects = (*scenario.actions[action].on_success, *fired)
    return any(e.do == "counter" and e.what == counter and e.amount > 0 for e in effects)


def shut_at(scenario: Scenario, site: str, by: str) -> Iterator[str]:
    """The actions that are shut by the counter which an action leaves at a site."""
    for action in scenario.actions.values():
        if any(each.at == site and raises(scenario, by, each.what) for each in action.needs.unless):
            yield action.name


def traits_of(scenario: Scenario, path: str) -> list[Trait]:
    """The standing traits that move a path's counters."""
    return [
        trait
        for trait in scenario.traits.values()
        if any(
            effect.do == "counter" and scenario.counter_rule(effect.what).path == path
            for trigger in trait.triggers
            for effect in trigger.effects
        )
    ]


def set_up_at(scenario: Scenario, board: Board, site: str) -> str:
    """The counters that are shown at a site: "Leads 2"."""
    return ", ".join(
        f"{scenario.counter_rule(key).name} {held}"
        for nation in board.nations.values()
        for key, held in nation.counters.items()
        if key.endswith(f":{site}") and is_shown(scenario, key)
    )
