"""The weights by which an AI judges. Worth is counted in points of progress on its own path."""

from attrs import frozen


@frozen
class Style:
    loyalty: float = 0.6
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
    glut: float = 9.0
    """The stock of a resource at which one more is worth half as much."""
    patience: float = 0.6
    """How many weeks of the enemy's remedies it will not spend light blows on."""
    provision: float = 0.6
    """How far the resources for a remedy are priced like those for an attack."""
    money: float = 0.35
    """A point of Budget."""
    interest: float = 1.0
    """What it gains while there is time to invest it."""
    floor: float = 0.3
    """A resource that the path has no use for."""
    growth: float = 0.8
    """The share counted of what a building or a specialist will produce."""
    hope: float = 0.65
    """The chance of finding staff for a new slot."""
    groundwork: float = 0.5
    """The share of an advanced building's profit that goes to its prerequisites."""
    courtship: float = 0.7
    """The share counted of an arena's reward."""
    favours: float = 0.8
    """The share counted of what a side actor does when it is named."""
    denial: float = 0.3
    """A specialist kept from the enemy, against one gained."""
    boldness: float = 0.6
    """The share of the initiative's worth that it will bid."""
    slips: int = 0
    """The percent of its choices that it gets wrong."""


EASY = Style(loyalty=0.0, caution=0.4, sabotage=0.0, denial=0.0, slips=20)
NORMAL = Style()
HARD = Style()
