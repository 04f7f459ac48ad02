"""The weights by which an AI judges. Worth is counted in points of progress on its own path."""

from attrs import frozen


@frozen
class Style:
    loyalty: float = 0.5
    """The doctrine's path is kept until another looks this much shorter."""
    foresight: float = 12.0
    """The most weeks for which anything lasting is counted."""
    pessimism: float = 0.9
    """The weeks that the game has left, for each that the race suggests."""
    sideline: float = 0.3
    """Progress on another path that is as near as the chosen one."""
    caution: float = 0.9
    """A point of the enemy's progress, in an even race."""
    vigilance: float = 0.5
    """The same on another of the enemy's paths that is as near as the main threat."""
    suspicion: float = 0.25
    """The share of that caution given to a path on which the enemy has made no start."""
    alarm: float = 0.4
    """The enemy's progress, from 0 to 1, that adds a full share."""
    calm: float = 3.0
    """The more, the less its caution depends on who leads the race."""
    upkeep: float = 0.5
    """The share counted of what an index or a bonus adds to the side's own odds."""
    sabotage: float = 0.25
    """The same for the enemy's odds."""
    thrift: float = 0.55
    """The share of its price that a spare resource has to earn."""
    saving: float = 1.3
    """The same for a resource that is set aside for the package."""
    closing: float = 3.0
    """The weeks before the end in which it stops counting the cost."""
    glut: float = 9.0
    """The stock of a resource at which one more is worth half as much."""
    patience: float = 0.6
    """How many weeks of the enemy's remedies it will not spend light blows on."""
    zeal: float = 1.0
    """How far the package sets the price of its resources."""
    appetite: float = 1.0
    """The same for the path's lesser attacks."""
    surplus: float = 30.0
    """The amount of a resource that, if it will be left over, halves its price."""
    provision: float = 0.6
    """How far the resources for a remedy are priced like those for an attack."""
    money: float = 0.35
    """A point of Budget."""
    interest: float = 1.0
    """What it gains while there is time to invest it."""
    floor: float = 0.55
    """A resource that the path has no use for."""
    growth: float = 0.8
    """The share counted of what a building or an arena will produce."""
    talent: float = 0.8
    """The same for a specialist."""
    delay: float = 1.0
    """The weeks before a new slot starts to produce."""
    hope: float = 0.65
    """The chance of finding staff for a new slot."""
    groundwork: float = 0.5
    """The share of an advanced building's profit that goes to its prerequisites."""
    courtship: float = 0.7
    """The share counted of an arena's reward."""
    tenure: float = 0.12
    """The share of a contested arena's worth that a wider lead there earns."""
    rivalry: float = 0.15
    """A resource a week taken from the enemy with an arena, for each week that is left."""
    allies: float = 1.2
    """The share counted of what a side actor does when it is named."""
    denial: float = 0.3
    """A specialist kept from the enemy, against one gained."""
    boldness: float = 0.5
    """The share of the initiative's worth that it will bid."""
    raiding: float = 0.7
    """The share counted of what the enemy's stock is worth to the enemy."""
    preemption: float = 0.25
    """The share of a package's worth that is lost when it is put off for a week."""
    margin: float = 2.0
    """The stock that it saves beyond a package's cost, where the enemy can take some."""
    wariness: float = 0.7
    """How often it expects the enemy to try a foil that is there to be tried."""
    readiness: float = 0.6
    """The share of a package's worth that goes to the building that it needs."""
    restraint: float = 0.02
    """A point of escalation, beside what the bands cost."""
    slips: int = 0
    """The percent of its choices that it gets wrong."""


EASY = Style(
    loyalty=0.0,
    foresight=7.0,
    sideline=0.0,
    caution=0.4,
    sabotage=0.0,
    courtship=0.2,
    allies=0.0,
    groundwork=0.0,
    denial=0.0,
    raiding=0.3,
    margin=0.0,
    wariness=0.0,
    slips=25,
)
"""One path, a short view, little thought for allies or for the enemy, and slips."""
NORMAL = Style()
HARD = Style(
    loyalty=0.22,
    foresight=15.5,
    pessimism=1.35,
    sideline=0.22,
    caution=1.4,
    vigilance=0.38,
    suspicion=0.22,
    alarm=0.31,
    calm=2.0,
    upkeep=0.85,
    sabotage=0.25,
    thrift=0.48,
    saving=1.3,
    closing=2.2,
    glut=4.5,
    patience=0.5,
    zeal=1.7,
    appetite=0.7,
    surplus=13.0,
    provision=0.32,
    money=0.42,
    interest=1.8,
    floor=0.55,
    growth=0.77,
    talent=0.62,
    hope=0.38,
    groundwork=0.75,
    courtship=2.1,
    rivalry=0.2,
    allies=1.0,
    denial=0.45,
    boldness=0.4,
)
"""Fitted in self-play: see tests/tools/balance/tune.py."""
