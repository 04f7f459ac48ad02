"""An obstacle in words, for dimmed cards, failed actions and refused plans."""

from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.scenario import Scenario

_REASONS = {
    "unknown_action": "there is no such action",
    "faction": "not open to this side",
    "points": "needs more action points",
    "plan_full": "the plan is full",
    "resource": "needs {amount} more {name}",
    "specialist": "needs {article} {name} in reserve",
    "building": "needs {name} level {amount}",
    "idled": "{name} is idle this week",
    "shut": "is stopped by {name}",
    "arena": "needs control of the {name} arena",
    "unlock": "needs {name}",
    "relations": "needs relations of {amount} with {name}",
    "no_target": "has no target",
    "bad_target": "{name} is not a valid target",
    "destroyed": "{name} is already out of action",
    "max_level": "{name} is at its highest level",
    "repeated": "already in this week's plan",
    "used": "already done with {name}",
    "offer_stands": "an offer already stands",
    "already_unlocked": "{name} already secured",
    "not_activated": "not activated this week",
}
_UNNAMED = {
    "arena": "needs control of an arena",
    "bad_target": "needs a target",
    "used": "already done",
}


def explain(scenario: Scenario, obstacle: Obstacle) -> str:
    """A clause in lower case: "needs 1 more Munitions"."""
    if not obstacle.what and obstacle.code in _UNNAMED:
        return _UNNAMED[obstacle.code]
    name = scenario.name_of(obstacle.what)
    article = "an" if name[:1].lower() in "aeiou" else "a"
    return _REASONS[obstacle.code].format(name=name, amount=obstacle.amount, article=article)
