"""What each kind of puzzle teaches."""

from collections.abc import Mapping
from typing import NamedTuple

from conflict_tui.conflict2026.puzzles.puzzle import Idea


class Teaching(NamedTuple):
    theme: str
    hint: str
    lesson: str


TEACHINGS: Mapping[Idea, Teaching] = {
    "foil": Teaching(
        "Pre-emption",
        "Their package needs something of which they have none to spare.",
        "A package is paid for when it runs. Take what it needs before then, and it is called off.",
    ),
    "launch_first": Teaching(
        "Order",
        "What could they do to your best order while it waits its turn?",
        "With the initiative, nothing can foil your first order. Any later one gives them a turn "
        "in which to take what it needs.",
    ),
    "last_word": Teaching(
        "Order",
        "A number cannot fall below 0, and it is read only at the check.",
        "Going second, you have the last word. Damage below 0 is wasted, so a repair counts for "
        "most after their blows: fill the plan, and put it last.",
    ),
    "drain": Teaching(
        "Margins",
        "They can spare a little of what their package needs, but not much.",
        "A margin absorbs a light hit. Take more of one thing than they can spare, with one heavy "
        "hit or with several, before the package runs.",
    ),
    "stay_below": Teaching(
        "Escalation",
        "Look at what entering the next band would cost you.",
        "The side whose order enters a band pays for it at once, and here that price would help "
        "them to win. Open with an order that stays below it: cool the war, or leave the step to "
        "them.",
    ),
    "outbid": Teaching(
        "The bid",
        "The initiative decides this week, and Budget is no use after it.",
        "The initiative acts first, and wins if both sides complete a path. When that decides the "
        "war, pay for it: count what they can afford to bid, and who takes a tie.",
    ),
    "keep_budget": Teaching(
        "The bid",
        "What does your plan need Budget for?",
        "A bid is spent, win or lose. Here the Budget does more in the plan than in the bid.",
    ),
    "just_enough": Teaching(
        "The bid",
        "Both sides need Budget for their plans. How much can each really bid?",
        "Bid enough to beat what they can spare from their own plan, and keep what yours needs.",
    ),
}
