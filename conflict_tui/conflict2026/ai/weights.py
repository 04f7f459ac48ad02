"""The weights by which an AI judges. Worth is counted in points of progress on its own path."""

from attrs import frozen


@frozen
class HeuristicWeights:
    path_loyalty: float = 0.15
    """The share of its weeks at which the doctrine's path is counted. Less is more loyal."""
    max_horizon: float = 12.0
    """The most weeks for which anything lasting is counted."""
    horizon_scale: float = 0.9
    """The weeks that the game has left, for each that the path estimates suggest."""
    other_paths: float = 0.3
    """Progress on another path that is as near as the chosen one."""
    defence: float = 0.9
    """A point of the enemy's progress, when neither side leads."""
    other_threats: float = 0.5
    """The same on another of the enemy's paths that is as near as the main threat."""
    unstarted_threat: float = 0.25
    """The share of `defence` given to a path on which the enemy has made no start."""
    full_threat_at: float = 0.4
    """The enemy's progress on a path, from 0 to 1, that adds the whole of `defence`."""
    lead_damping: float = 3.0
    """Weeks added to both sides' estimates, so that `defence` depends less on who leads."""
    own_odds: float = 0.5
    """The share counted of what an index or a bonus adds to the side's own odds."""
    enemy_odds: float = 0.25
    """The same for the enemy's odds."""
    spare_cost: float = 0.55
    """The share of its price that a spare resource has to earn."""
    saved_cost: float = 1.3
    """The same for a resource that is set aside for the package."""
    closing_weeks: float = 3.0
    """The weeks before the end in which it stops counting the cost."""
    ample_stock: float = 9.0
    """The stock of a resource at which one more is worth half as much."""
    remedy_weeks: float = 0.6
    """Damage that the enemy could undo in this many weeks counts for less."""
    package_pricing: float = 1.0
    """How far the package sets the price of its resources."""
    attack_pricing: float = 1.0
    """The same for the path's lesser attacks."""
    ample_surplus: float = 30.0
    """The amount of a resource that, if it will be left over, halves its price."""
    remedy_pricing: float = 0.6
    """How far the resources for a remedy are priced like those for an attack."""
    budget_price: float = 0.35
    """A point of Budget."""
    budget_premium: float = 1.0
    """What a point of Budget gains while there is time to invest it."""
    base_price: float = 0.55
    """A resource that the path has no use for."""
    production: float = 0.8
    """The share counted of what a building or an arena will produce."""
    specialists: float = 0.8
    """The same for a specialist."""
    slot_delay: float = 1.0
    """The weeks before a new slot starts to produce."""
    staffing_chance: float = 0.65
    """The chance of finding staff for a new slot."""
    prerequisites: float = 0.5
    """The share of an advanced building's profit that goes to its prerequisites."""
    arenas: float = 0.7
    """The share counted of an arena's reward."""
    arena_lead: float = 0.12
    """The share of a contested arena's worth that a wider lead there earns."""
    enemy_arenas: float = 0.15
    """A resource a week taken from the enemy with an arena, for each week that is left."""
    allies: float = 1.45
    """The share counted of what a side actor does when it is named."""
    denial: float = 0.3
    """A specialist kept from the enemy, against one gained."""
    bid_share: float = 0.5
    """The share of the initiative's worth that it will bid."""
    enemy_stock: float = 0.7
    """The share counted of what the enemy's stock is worth to the enemy."""
    package_delay: float = 0.25
    """The share of a package's worth that is lost when it is put off for a week."""
    margin: float = 2.0
    """The stock that it saves beyond a package's cost, where the enemy can take some."""
    foil_chance: float = 0.7
    """How often it expects the enemy to try a foil that is there to be tried."""
    package_building: float = 0.6
    """The share of a package's worth that goes to the building that it needs."""
    escalation: float = 0.02
    """A point of escalation, beside what the bands cost."""
    mistake_percent: int = 0
    """The percent of its choices that it gets wrong."""


EASY = HeuristicWeights(
    path_loyalty=0.0,
    max_horizon=7.0,
    other_paths=0.0,
    defence=0.4,
    enemy_odds=0.0,
    arenas=0.2,
    allies=0.0,
    prerequisites=0.0,
    denial=0.0,
    enemy_stock=0.3,
    margin=0.0,
    foil_chance=0.0,
    mistake_percent=25,
)
"""One path, a short view, little thought for allies or for the enemy, and mistakes."""
NORMAL = HeuristicWeights()
HARD = HeuristicWeights(
    path_loyalty=0.22,
    max_horizon=15.5,
    horizon_scale=1.35,
    other_paths=0.22,
    defence=1.4,
    other_threats=0.38,
    unstarted_threat=0.22,
    full_threat_at=0.31,
    lead_damping=2.0,
    own_odds=0.85,
    enemy_odds=0.25,
    spare_cost=0.48,
    saved_cost=1.3,
    closing_weeks=2.2,
    ample_stock=4.5,
    remedy_weeks=0.5,
    package_pricing=1.7,
    attack_pricing=0.7,
    ample_surplus=13.0,
    remedy_pricing=0.32,
    budget_price=0.42,
    budget_premium=1.8,
    base_price=0.55,
    production=0.77,
    specialists=0.62,
    staffing_chance=0.38,
    prerequisites=0.75,
    arenas=2.1,
    enemy_arenas=0.2,
    allies=1.0,
    denial=0.45,
    bid_share=0.4,
)
"""Fitted in self-play: see tests/tools/balance/tune.py."""
