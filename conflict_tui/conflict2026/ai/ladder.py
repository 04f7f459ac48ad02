"""Each level's effort and blind spots, weakest first."""

from collections.abc import Mapping

from conflict_tui.conflict2026.ai.search.habits import NEVER_BIDS, READS_BIDS, Level

_ALL_WAR = 1000
EXPERT = Level(rounds=3, samples=8, width=4, bidding=READS_BIDS, weeks_held=7)
LADDER: Mapping[str, Level] = {
    "novice": Level(
        0, 1, 1, orders=20, attention=25, repairs=False, bidding=NEVER_BIDS, weeks_held=_ALL_WAR
    ),
    "easy": Level(0, 1, 1, orders=60, attention=33, bidding=NEVER_BIDS, weeks_held=_ALL_WAR),
    "normal": Level(1, 1, 1, orders=80, attention=55, weeks_held=12),
    "hard": Level(1, 2, 2, attention=65, weeks_held=10),
    "expert": EXPERT,
}
