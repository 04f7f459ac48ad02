"""The cheap tricks that a player would try, as bots. Each is `normal` in all else."""

from functools import cache

from attrs import evolve, frozen
from conflict_tui.conflict2026.ai.greedy import GreedyAgent
from conflict_tui.conflict2026.ai.planner import PlanDraft, fill, in_running_order, open_options
from conflict_tui.conflict2026.ai.scenario_model import model_of
from conflict_tui.conflict2026.ai.valuation import OrderValuation
from conflict_tui.conflict2026.ai.weights import NORMAL

from conflict_tui.conflict2026.ai.levels import Opponent
from conflict_tui.conflict2026.rules.decisions import Bid, Plan
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.core.frozen import freeze

FUNDING = ("invest", "trade_agreement", "request_funding")
"""A bot with one idea still builds for it and raises the money."""
REPEATABLE = ("air_strike", "missile_salvo", "drone_swarm", "cyber_attack")
BLIND = evolve(
    NORMAL,
    defence=0.0,
    enemy_odds=0.0,
    denial=0.0,
    enemy_stock=0.0,
    package_delay=0.0,
    margin=0.0,
    foil_chance=0.0,
    enemy_arenas=0.0,
)
"""`normal` without a thought for what the opponent is doing."""
TRICKS = (
    "rush_one_package",
    "repeat_one_action",
    "never_invest",
    "only_recover",
    "keep_offering_ceasefire",
    "always_bid_3",
    "never_bid",
)


@frozen
class Without:
    """Plays as if these actions, or more of these buildings, were not open to its side."""

    player: object
    banned: frozenset

    def decide(self, view, dice):
        narrowed = _narrowed(model_of(view.scenario), view.side, self.banned)
        return self.player.decide(evolve(view, scenario=narrowed), dice)


@cache
def _narrowed(model, side, banned):
    scenario = model.scenario
    actions = {
        key: evolve(action, sides=tuple({ENEMY[side]} & {*action.sides}))
        if key in banned
        else action
        for key, action in scenario.actions.items()
    }
    buildings = {
        key: evolve(building, max_level=0) if key in banned else building
        for key, building in scenario.buildings.items()
    }
    return evolve(scenario, actions=freeze(actions), buildings=freeze(buildings))


@frozen
class Forcing:
    """Takes an action, or raises a building, in every week in which it can."""

    player: GreedyAgent
    forced: str

    def decide(self, view, dice):
        if view.phase is not Phase.PLAN:
            return self.player.decide(view, dice)
        draft = PlanDraft(OrderValuation(self.player.position_values(view)))
        model = model_of(view.scenario).options[view.side]
        options = model.get(self.forced) or [
            option for option in model["invest"] if option.order.target == self.forced
        ]
        for option in sorted(options, key=draft.profit, reverse=True):
            if order := draft.order_for(option):
                draft.add(option, order, 0.0)
                break
        steps = in_running_order(fill(draft, open_options(draft), dice))
        return Plan([step.order for step in steps])


@frozen
class FixedBid:
    player: object
    amount: int

    def decide(self, view, dice):
        if view.phase is Phase.BID:
            return Bid(min(self.amount, highest_bid(view.scenario, view.board, view.side)))
        return self.player.decide(view, dice)


def contestant(name, scenario, side, seed):
    """A trick by name, or `ban:ID` or `force:ID`. The seed picks the doctrine and the variant."""
    doctrine = Opponent("normal", "", seed).doctrine_in(scenario, side)
    normal, actions = GreedyAgent(doctrine), frozenset(scenario.actions)
    kind, _, subject = name.partition(":")
    if kind == "rush_one_package":
        model = next(model for model in model_of(scenario).paths if model.path == doctrine)
        package = max((option for option, _ in model.attacks), key=lambda option: option.bulk)
        return Without(normal, actions - {package.order.action, *FUNDING})
    if kind == "repeat_one_action":
        action = subject or REPEATABLE[seed // 4 % len(REPEATABLE)]
        return Without(normal, actions - {action, *FUNDING})
    if kind == "ignore_the_opponent":
        return GreedyAgent(doctrine, BLIND)
    if kind == "never_invest":
        return Without(normal, frozenset({"invest"}))
    if kind == "only_recover":
        at_home = {key for key, action in scenario.actions.items() if action.contest == "home"}
        return Without(normal, actions - at_home - {*FUNDING})
    if kind == "keep_offering_ceasefire":
        return Forcing(normal, "offer_ceasefire")
    if kind in ("always_bid_3", "never_bid"):
        return FixedBid(normal, 3 if kind == "always_bid_3" else 0)
    return {"ban": Without(normal, frozenset({subject})), "force": Forcing(normal, subject)}[kind]
