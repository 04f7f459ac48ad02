"""Step 9: the crisis roll."""

from collections.abc import Sequence

from conflict_tui.conflict2026.rules.arithmetic import share_of
from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.escalation import crisis_share
from conflict_tui.conflict2026.rules.events import CrisisRolled
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Risk
from conflict_tui.conflict2026.rules.tables import SIDES, Crisis
from conflict_tui.core.dice import Roller


def escalation_risk(scenario: Scenario, escalation: int) -> int:
    """The points that escalation adds to the chance of a crisis."""
    return escalation // scenario.rules.escalation_per_crisis_point


def crisis_chance(scenario: Scenario, escalation: int, risk: int) -> int:
    rules = scenario.rules
    return min(rules.crisis_base + risk + escalation_risk(scenario, escalation), rules.max_crisis)


def roll_crisis(ledger: Ledger, risks: Sequence[Risk], dice: Roller) -> CrisisRolled:
    scenario, week = ledger.scenario, ledger.board.week
    chance = crisis_chance(scenario, ledger.escalation, sum(risk.points for risk in risks))
    if not scenario.crises or not dice.chance(chance, "crisis"):
        return CrisisRolled(week, chance)

    side = _affected_side(scenario, risks, dice)
    cause = _cause(scenario, [risk for risk in risks if risk.side == side], dice)
    fitting = [k for k, c in scenario.crises.items() if _can_follow(c, cause)]
    if not fitting:
        return CrisisRolled(week, chance)
    crisis = dice.choice(fitting, "crisis_kind")
    grade = dice.choice(tuple(scenario.rules.crisis_grades), "crisis_grade")
    _suffer(ledger, side, scenario.crises[crisis], grade, cause)
    return CrisisRolled(
        week,
        chance,
        crisis,
        side,
        grade,
        cause_actor=cause.actor if cause else None,
        cause_action=cause.action if cause else None,
        changes=ledger.take_changes(),
    )


def _affected_side(scenario: Scenario, risks: Sequence[Risk], dice: Roller) -> str:
    weights = dict.fromkeys(SIDES, scenario.rules.crisis_side_weight)
    for risk in risks:
        weights[risk.side] += risk.points
    return dice.weighted(weights, "crisis_side")


def _cause(scenario: Scenario, risks: Sequence[Risk], dice: Roller) -> Risk | None:
    """One of the side's risky actions, by the risk that it ran; none if no crisis fits any."""
    weights = {
        place: risk.points
        for place, risk in enumerate(risks)
        if any(_can_follow(crisis, risk) for crisis in scenario.crises.values())
    }
    return risks[dice.weighted(weights, "crisis_cause")] if weights else None


def _can_follow(crisis: Crisis, risk: Risk | None) -> bool:
    if risk is None:
        return not crisis.needs_hit
    return crisis.follows == risk.kind and (risk.hit or not crisis.needs_hit)


def crisis_losses(
    scenario: Scenario, escalation: int, side: str, crisis: Crisis, grade: str
) -> list[Adjustment]:
    share = share_of(scenario.rules.crisis_grades[grade].share, crisis_share(scenario, escalation))
    indexes = crisis.indexes.items()
    return [
        *(Adjustment("indexes", side, k, (-share_of(n, share),)) for k, n in indexes),
        *(Adjustment("stock", side, k, (-share_of(n, share),)) for k, n in crisis.stock.items()),
    ]


def _suffer(ledger: Ledger, side: str, crisis: Crisis, grade: str, cause: Risk | None) -> None:
    scenario = ledger.scenario
    ledger.apply(crisis_losses(scenario, ledger.escalation, side, crisis, grade))
    if cause is not None and cause.actor in scenario.actors:
        role = scenario.roles[scenario.actors[cause.actor].role]
        if role.coordinated:
            ledger.add("relations", side, cause.actor, -crisis.proxy_relations)
