"""Proposes the side actors' orders, each by its role. The rules then check them."""

from conflict_tui.conflict2026.rules.decisions import Order, SidePlans
from conflict_tui.conflict2026.rules.side_actors import backed_sides, open_actions, side_targets
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.core.dice import Roller


class SideActors:
    def decide(self, view: View, dice: Roller) -> SidePlans:
        orders = {actor: _order(view, actor, dice) for actor in view.aftermath.activated}
        return SidePlans({actor: order for actor, order in orders.items() if order is not None})


def _order(view: View, actor: str, dice: Roller) -> Order | None:
    weights = action_weights(view, actor)
    while any(weights.values()):
        action = dice.weighted(weights, "side_action")
        if targets := side_targets(view.scenario, view.board, view.aftermath, actor, action):
            return Order(action, dice.choice(targets, "side_target"))
        del weights[action]
    return None


def action_weights(view: View, actor: str) -> dict[str, int]:
    """The listed weights, with taking a side made likelier by good relations with it."""
    scenario, board = view.scenario, view.board
    listed = scenario.lookups.repertoire[actor]
    relations = board.nations[backed_sides(scenario, board, actor)[0]].relations[actor]
    # One more on both, so that an actor with no goodwill left still has something to do.
    warmth, neutral = relations + 1, scenario.rules.neutral_relations + 1
    return {
        key: listed[key] * (neutral if scenario.action_of(actor, key).target == "none" else warmth)
        for key in open_actions(scenario, board, actor)
    }
