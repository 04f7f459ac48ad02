"""What an action needs and does, and where its chance comes from, read from its data."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.rules import consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, adjustments, applicable
from conflict_tui.conflict2026.rules.measures import probe
from conflict_tui.conflict2026.rules.odds import Odds, Part
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    CEASEFIRE_OFFER,
    ENEMY,
    IDLE,
    MAX_CONDITION,
    MAX_INDEX,
    SIDES,
    Action,
    Effect,
)
from conflict_tui.conflict2026.text.counters import (
    counter_name,
    is_bookkeeping,
    is_shown,
    measure_name,
    set_up_at,
    set_up_by,
)
from conflict_tui.conflict2026.text.wording import (
    Fact,
    amounts,
    blockade_cost,
    counted,
    gauge_name,
    in_sentence,
    listed,
    one,
    possessive,
    signed,
    span,
)

EFFECTS = ("Best at", "Damage", "Grows with", "Weakened by", "On success", "Sets up")
"""The facts that say what an order is for."""
_LIMITS = {"weekly": "once a week", "once_per_target": "succeeds once with each partner"}
_WHEN = {"always": "", "at_actor": "at a side actor, ", "at_enemy": "at the enemy, "}


def order_title(scenario: Scenario, actor: str, order: Order) -> str:
    """The action, and its target where there was a choice: "Air Strike: Abadan Refinery"."""
    known = order.action in scenario.actions or order.action in scenario.side_actions
    if not known or (actor in scenario.sides and order.action not in scenario.actions):
        return scenario.name_of(order.action)
    action = scenario.action_of(actor, order.action)
    implied = actor in scenario.sides and (
        action.target in ("enemy", "friend") or len(action.partners.only) == 1
    )
    if order.target is None or implied:
        return action.name
    return f"{action.name}: {target_name(scenario, order.target)}"


def short_title(scenario: Scenario, actor: str, order: Order) -> str:
    """A site goes by its name on the map."""
    site = scenario.sites.get(order.target or "")
    if site and site.label and not is_populated(scenario, order.target):
        return f"{scenario.action_of(actor, order.action).name}: {site.label}"
    return order_title(scenario, actor, order)


def is_populated(scenario: Scenario, target: str | None) -> bool:
    site = scenario.sites.get(target or "")
    return site is not None and scenario.site_kinds[site.kind].populated


def target_name(scenario: Scenario, target: str) -> str:
    """A place where people live says so: "Tehran (city)"."""
    if not is_populated(scenario, target):
        return scenario.name_of(target)
    site = scenario.sites[target]
    return f"{site.name} ({scenario.site_kinds[site.kind].name.lower()})"


def target_note(scenario: Scenario, board: Board, side: str, order: Order) -> str:
    """What is worth knowing of a target when choosing among them."""
    target, nation = order.target or "", board.nations[side]
    if site := scenario.sites.get(target):
        notes = [scenario.site_kinds[site.kind].name, scenario.site_profiles[site.profile].name]
        if site.owner in scenario.actors:
            notes.append(scenario.name_of(site.owner))
        if board.condition(target) < MAX_CONDITION:
            notes.append(f"condition {board.condition(target)}")
        elif site.holds:
            notes.append(f"holds {site_holdings(scenario, target)}")
        if is_populated(scenario, target) and scenario.lookups.triggers:
            notes.append("where a hit sets off no trait")
        return ", ".join(filter(None, (set_up_at(scenario, board, target), *notes)))
    if target in scenario.buildings:
        return f"level {nation.buildings[target]} of {scenario.buildings[target].max_level}"
    if target not in scenario.actors:
        return ""
    note = f"relations {nation.relations[target]}"
    if target in nation.influence:
        rival = board.nations[ENEMY[side]].influence[target]
        note += f", influence {nation.influence[target]} to {rival}"
    return note


def site_holdings(scenario: Scenario, site: str) -> str:
    """What a hit takes while the site is undamaged: "2 Munitions and a level of the War Room"."""
    holds = scenario.sites[site].holds if site in scenario.sites else {}
    return listed(
        f"{n} {scenario.name_of(what)}"
        if what in scenario.resources
        else f"{'a level' if n == 1 else counted(n, 'level')} of {scenario.name_of(what)}"
        for what, n in holds.items()
    )


def describe_adjustments(
    scenario: Scenario,
    adjustments: Iterable[Adjustment],
    side: str | None,
    target: str | None = None,
) -> str:
    """A price or a reward, as `side` sees it: "International Standing −3, Economy −3"."""
    told = (describe_adjustment(scenario, each, side, target=target) for each in adjustments)
    return ", ".join(filter(None, dict.fromkeys(told)))


def odds_parts(scenario: Scenario, odds: Odds) -> list[tuple[str, int]]:
    """Each part's name and points. They add up to the chance."""
    return [(_part_name(scenario, part), part.points) for part in odds.parts]


def _part_name(scenario: Scenario, part: Part) -> str:
    match part.kind:
        case "attack":
            return f"{scenario.contests[part.what].name} attack"
        case "flat":
            return "base chance"
        case "building":
            return scenario.name_of(part.what)
        case "arena":
            return f"{scenario.name_of(part.what)} arena"
        case "defense_building":
            return f"enemy {scenario.name_of(part.what)}"
        case "limit" if part.points > 0:
            return f"to the {scenario.rules.min_chance}% floor"
        case "limit":
            return f"over the {scenario.rules.max_chance}% cap"
    return part.kind


def describe_odds(scenario: Scenario, odds: Odds) -> str:
    """As a sum: "71% = 61 Air attack + 26 staff − 16 defense"."""
    if odds.chance is None:
        return "certain"
    (name, points), *rest = odds_parts(scenario, odds)
    terms = "".join(f" {'−' if more < 0 else '+'} {abs(more)} {why}" for why, more in rest)
    return f"{odds.chance}% = {points} {name}{terms}"


def needs(scenario: Scenario, action: Action, *, shut_by: bool) -> list[str]:
    """What an action requires besides its cost, and perhaps what it would be shut by."""
    wanted, found = action.needs, []
    if wanted.specialist:
        found.append(f"{one(scenario.name_of(wanted.specialist))} in reserve")
    found += [f"{scenario.name_of(key)} {level}" for key, level in wanted.buildings.items()]
    if wanted.arena:
        found.append(f"control of the {scenario.name_of(wanted.arena)} arena")
    if wanted.any_arena:
        found.append("control of an arena")
    if wanted.unlock:
        found.append(scenario.name_of(wanted.unlock))
    for measure in (*wanted.only_if, *wanted.unless * shut_by):
        side, aimed = action.sides[0], action.target in ("site", "own_site")
        counts = measure_name(scenario, probe(scenario, measure, side), side, aimed=aimed)
        found.append(("no " if measure in wanted.unless else "") + counts)
    if action.partners.relations:
        found.append(f"relations of {action.partners.relations} or more")
    return found


def describe_adjustment(
    scenario: Scenario, adjustment: Adjustment, side: str | None, *, target: str | None = None
) -> str:
    """As `side` sees it; without one, as the first side does, calling the other "the enemy".

    The `target` is named wherever its effects are, so they do not name it again.
    """
    words, per, plus = _change(scenario, adjustment, side, target), adjustment.per, adjustment.plus
    if not words or per is None:
        credited = words and adjustment.trait in scenario.veterans
        return f"{words} ({scenario.name_of(adjustment.trait)})" if credited else words
    if adjustment.kind == "influence" and per.kind == "arenas" and per.keys == (adjustment.what,):
        return f"influence {signed(plus)} in each arena held"
    if _tires(scenario, adjustment):
        return words + (f" (tires by {-plus})" if adjustment.counted != per.measure.most else "")
    if adjustment.counted is not None:
        return describe_adjustment(scenario, adjustment._replace(per=None), side, target=target)
    if not any(adjustment.amounts) and is_bookkeeping(scenario, per.measure.what):
        return ""  # Its action's summary says it better.
    if per.measure.under == 1 and per.measure.what == adjustment.what:
        return f"{_change(scenario, adjustment._replace(amounts=(plus,)), side, target)} if at 0"
    counts = measure_name(scenario, per, side or SIDES[0], aimed=target == "")
    each = f" ÷ {per.measure.each}" if per.measure.each > 1 else ""
    if any(adjustment.amounts):
        return f"{words} {signed(plus)} × {counts}{each}"
    return (
        f"{_change(scenario, adjustment._replace(amounts=(plus,)), side, target)} × {counts}{each}"
    )


def _tires(scenario: Scenario, adjustment: Adjustment) -> bool:
    """Whether it is a gain that shrinks with a count which is not shown."""
    per = adjustment.per
    hidden = per is not None and is_bookkeeping(scenario, per.measure.what)
    return hidden and adjustment.plus < 0 < adjustment.amounts[0]


def _change(
    scenario: Scenario, adjustment: Adjustment, side: str | None, target: str | None
) -> str:
    kind, owner, what, amounts, rolled = adjustment[:5]
    enemy = scenario.name_of(ENEMY[side]) if side else "the enemy"
    theirs = f"{possessive(enemy)} " if side else "enemy "
    whose, amount = theirs if owner == ENEMY[side or SIDES[0]] else "", signed(amounts[0])
    match kind:
        case "indexes" | "strengths" if rolled:
            where = f"to {whose}{gauge_name(scenario, what)}" if what else "through the site"
            return f"up to {-min(amounts)} damage {where}"
        case "indexes" | "stock" | "specialists":
            return f"{whose}{scenario.name_of(what)} {amount}"
        case "relations" | "influence":
            partner = f" with {in_sentence(scenario, what)}" if what not in ("", target) else ""
            return f"{whose}{kind}{partner} {amount}"
        case "strengths":
            return f"{gauge_name(scenario, what) if what else 'its strength'} {amount}"
        case "escalation":
            return f"escalation {amount}"
        case "buildings":
            return f"{scenario.name_of(what) if what else 'the building'} gains a level"
        case "counters" if what == BLOCKADE:
            return f"blockades {enemy} for {counted(amounts[0], 'week')}{blockade_cost(scenario)}"
        case "counters" if what == CEASEFIRE_OFFER:
            return "a ceasefire offer stands"
        case "counters" if what.startswith(IDLE):
            building = scenario.name_of(what.removeprefix(IDLE))
            return f"idles {counted(amounts[0], 'level')} of {theirs}{building}"
        case "counters" if is_bookkeeping(scenario, what):
            return ""
        case "counters" if is_shown(scenario, what):
            name = counter_name(scenario, what, what.partition(":")[2] if target == "" else target)
            clears = amounts[0] <= -scenario.counter_rule(what).cap
            everywhere = name if name.endswith(" there") else scenario.counter_rule(what).name
            return f"clears {everywhere}" if clears else f"{name} {amount}"
        case "counters":
            return f"unlocks {scenario.name_of(what)}"
        case "sites" | "turns":
            return ""


def action_facts(
    scenario: Scenario,
    action_id: str,
    actor: str | None = None,
    target: str | None = None,
    real: consequences.Consequences | None = None,
) -> list[Fact]:
    """All but its cost and its chance. The figures are the listed ones, or else the `real` ones."""
    doer = actor or next(iter(scenario.sides))
    action, order = scenario.action_of(doer, action_id), Order(action_id, target)
    side = actor if actor in scenario.sides else None
    if target is None and len(action.partners.only) == 1:
        order = Order(action_id, action.partners.only[0])

    def told(effects: Iterable[Effect], also: Iterable[Adjustment] = ()) -> str:
        more = describe_adjustments(scenario, also, side, _named(action, order.target))
        return ", ".join(filter(None, (*_effects(scenario, action, effects, side, order), more)))

    site = consequences.target_site(scenario, action, order)
    outcome = _outcome(scenario, doer, order)
    fixed = [effect for effect in action.on_success if not _is_rolled(scenario, effect)]
    success = told((*fixed, *(site.on_hit if site else ())))
    if real:  # What comes to nothing today is given as it is listed.
        found = {(each.key, each.per) for each in real.success}
        unmet = [e for e in outcome.success if (e.key, e.per) not in found and not any(e.amounts)]
        unmet = [e for e in unmet if not (e.per and e.per.measure.what == e.what)]
        lasting = (e for e in (*real.success, *unmet) if not e.rolled)
        success = told((), (e for e in lasting if e.kind != "escalation" or e.trait))
    facts = {
        "Needs": listed(needs(scenario, action, shut_by=not real)),
        "Damage": "; ".join(_damage(scenario, side, action, order, real or outcome)),
        "Grows with": "; ".join(_growth(scenario, real or outcome)),
        "Weakened by": "; ".join(_boosts(scenario, real or outcome, weakening=True)),
        "On success": success,
        "Sets up": "" if real else listed(set_up_by(scenario, action_id, side)),
        "Site holds": site_holdings(scenario, order.target or "") if site else "",
        "At launch": told(action.on_launch, (e for e in real.launch if e.trait) if real else ()),
        "On failure": told((), real.failure) if real else told(action.on_failure),
        "Political cost": told(consequences.political_costs(scenario, doer, order)),
        "Escalation": _escalation(action),
        "Crisis risk": f"+{outcome.risk}%" if outcome.risk else "",
        "Limit": _LIMITS.get(action.limit, ""),
    }
    return [Fact(label, text) for label, text in facts.items() if text]


def _growth(scenario: Scenario, outcome: consequences.Consequences) -> Iterator[str]:
    """What its damage reads, and what traits add: "Leads there (+5 each, now 2)"."""
    for each in outcome.success:
        if each.is_damage and each.per:
            aimed, step = outcome.action.target == "site", each.per.measure.each
            now = "" if each.counted is None else f", now {signed(-each.plus * each.counted)}"
            rate = f"{signed(-each.plus)} {f'for every {step}' if step > 1 else 'each'}"
            most = f", up to {limit}" if (limit := each.per.measure.most) < MAX_INDEX else ""
            name = measure_name(scenario, each.per, outcome.side, aimed=aimed)
            yield f"{name} ({rate}{most}{now})"
    yield from _boosts(scenario, outcome, weakening=False)


def _boosts(
    scenario: Scenario, outcome: consequences.Consequences, *, weakening: bool
) -> list[str]:
    boosts = outcome.boosts.items()
    return [f"{scenario.name_of(k)} (now {signed(n)})" for k, n in boosts if (n < 0) == weakening]


def blow(outcome: consequences.Consequences) -> str:
    """Its damage in figures alone: "15–19"."""
    return " and ".join(span(damage.amounts) for damage in outcome.damages)


def growth_to_come(scenario: Scenario, outcome: consequences.Consequences) -> str:
    """To follow a damage that is set up within its own week: ", more with Barrage"."""
    read = (each.per.measure.what for each in outcome.success if each.is_damage and each.per)
    rules = (scenario.lookups.counters[key] for key in read if key in scenario.lookups.counters)
    names = listed(rule.name for rule in rules if rule.fade >= rule.cap)
    return names and f", more with {names}"


def action_kind(scenario: Scenario, key: str) -> str:
    """Its heading in the menu. "Strategic" is kept for the grade of hit."""
    action = scenario.actions[key]
    if key in scenario.lookups.packages[action.sides[0]]:
        return "Package"
    if action.target == "building":
        return "Development"
    return "Other" if action.category == "strategic" else action.category.title()


def breaks_truce(action: Action) -> str:
    """A warning for an action whose success cancels ceasefire offers; empty for any other."""
    return "Success cancels any ceasefire offer." if action.attacks else ""


def action_cost(scenario: Scenario, action: Action) -> str:
    """Its price before a target is chosen."""
    if action.target != "building":
        return amounts(scenario, action.cost)
    extra = f", and {amounts(scenario, action.cost)}" if action.cost else ""
    return f"the building's cost times its new level{extra}"


def _effects(
    scenario: Scenario, action: Action, effects: Iterable[Effect], side: str | None, order: Order
) -> Iterator[str]:
    """Without a target, an effect that depends on it says when it applies."""
    target, said = order.target, "always"
    here = _named(action, target) or ("" if action.target in ("site", "own_site") else None)
    for effect in effects if target is None else applicable(scenario, effects, target):
        found = adjustments(scenario, effect, side or SIDES[0], target)
        if told := describe_adjustments(scenario, found, side, here):
            yield _WHEN[effect.when] * (target is None and effect.when != said) + told
            said = effect.when


def _named(action: Action, target: str | None) -> str | None:
    """An action's only partner is not in its title, so its effects must name it."""
    return None if len(action.partners.only) == 1 else target


def _is_rolled(scenario: Scenario, effect: Effect) -> bool:
    return any(each.rolled for each in adjustments(scenario, effect, SIDES[0]))


def _outcome(scenario: Scenario, doer: str, order: Order) -> consequences.Consequences:
    """The amounts are the same whichever side a side actor serves."""
    side = doer if doer in SIDES else SIDES[0]
    return consequences.consequences_of(scenario, doer, side, order.action, order.target)


def _damage(
    scenario: Scenario,
    side: str | None,
    action: Action,
    order: Order,
    outcome: consequences.Consequences,
) -> Iterator[str]:
    scaled = [
        effect
        for effect in applicable(scenario, action.on_success, order.target)
        if _is_rolled(scenario, effect)
    ]
    theirs = possessive(scenario.name_of(ENEMY[side])) if side else "enemy"
    for effect, damage in zip(scaled, outcome.damages, strict=False):
        amount, gauge = span(damage.amounts), gauge_name(scenario, damage.gauge)
        if not damage.gauge:
            yield f"up to {max(damage.amounts)}, by the site"
        elif damage.gauge in scenario.actors:
            yield f"{amount} to {gauge}"
        elif side and not scenario.sides[ENEMY[side]].indexes.get(damage.gauge):
            yield f"to the site alone, as {scenario.name_of(ENEMY[side])} has no {gauge} index"
        else:
            yield f"{'' if order.target else _WHEN[effect.when]}{amount} to {theirs} {gauge}"


def _escalation(action: Action) -> str:
    if not action.escalation:
        return ""
    return f"{signed(action.escalation)} {'at launch' if action.escalation > 0 else 'on success'}"
