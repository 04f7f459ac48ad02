"""What comes from the published rulebook, and what this project had to decide."""

from collections.abc import Iterator

from conflict_tui.conflict2026.text.reference.topic import page
from conflict_tui.core.document import Bullets, Topic

SECTION = "Sources"

_THEIRS = (
    "The ten steps, the bid of 0 to 3, the market of about 35%, and five action points.",
    "The starting indexes, resources and buildings.",
    "The formula for success, its limits of 5% and 95%, and the four severities.",
    "The contests of Isolation Campaign (from 105), Civilian Unrest and Government Crisis.",
    "Which index each kind of site damages, the named sites, and the count of Iranian cities.",
    "Building prerequisites and level caps, costs multiplied by level, and the bonuses of Cyber "
    "Command, Legal Warfare Network and Trade Office.",
    "Arena control at 5 influence with a lead of 2, and neutral relations of 5.",
    "The cost, the partners and the rewards of Trade Agreement, and the relation lost by a failed "
    "Meet Partner or Request Mediation.",
    "Activation at 30%, the mediators' 25% and 75%, and proxy coordination with its cap of 15.",
    "Escalation's cap of 200, and the crisis chance of 5%, plus 1% per 25, up to 25%.",
    "The goals of Economic Collapse and Civilian Unrest, and Government Collapse's two checks.",
)
_OURS = (
    "The market is on show before the bid, and tied bids go to each side in turn.",
    "Plans alternate, initiative first.",
    "Repairs tire, packages grow with what is set up, and a deal brings veterans.",
    "Sites hold stock or house buildings, and each package needs a building.",
    "Escalation has named bands, and attacking through a ceasefire offer has a price.",
    "Assignments are secret until both are in, and public from then on.",
    "The rulebook's assignment bonus is for staff who make a resource that the action costs.",
    "A bonus goes with a contest or a named action. A Media bonus also goes to any Media action.",
    "Strikes and Invest can be repeated in a plan; other actions go at most once for each target.",
    "A plan must be affordable from the stock in hand, whatever its own actions may bring in.",
    "An action's chance is fixed before its own launch effects.",
    "Rising escalation and crisis risk apply at launch, and falling escalation only on success.",
    "Damage rounds half up, and a success does at least 1.",
    "Sites have profiles, wear out and mend. A strike on a ruined site is called off unpaid.",
    "Iran may strike the sites of Israel's partners, for less damage and a cost in relations.",
    "Israel has no Nuclear index, so a hit on Dimona is political.",
    "A second blockade renews the first, and does not add to it.",
    "Only a successful Trade Agreement uses up the partner.",
    "An action names its target, or the owner of its site, and so activates it even if it fails.",
    "A side actor's crisis risk counts against the side that it fights for.",
    "The computer proposes side actors' plans. The rules check them, and report any they reject.",
    "A ceasefire offer stands from week to week. A side actor's attack does not cancel it.",
    "The packages aimed at the enemy cancel ceasefire offers, as Military actions do.",
    "If a side completes several paths at once, the first in the list of paths is recorded.",
    "There is no limit on weeks, and either side may resign at any time.",
)


def topics() -> Iterator[Topic]:
    yield page(
        "figures", "Whose figures these are", SECTION,
        "The rulebook of Conflict 2026 reached us without its tables. In the stock scenario, these "
        "come from its text:",
        Bullets(_THEIRS),
        "Every other figure is this project's own: the other victory goals, the costs, effects, "
        "escalation and risk of actions, building prices and production, the bases of the "
        "contests, income, site profiles, side actors' strengths and relations, the size of arena "
        "rewards, and the losses in a crisis.",
        terms=("rulebook", "sources"),
    )  # fmt: skip
    yield page(
        "rulings", "Our rulings", SECTION,
        "Where the rulebook is silent, the game does this:", Bullets(_OURS),
    )  # fmt: skip
