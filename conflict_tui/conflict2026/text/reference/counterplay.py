"""The pages on foiling, standing traits, veterans, the bands of escalation and requests.

A scenario that does not use one of these has no page on it.
"""

from collections.abc import Iterator, Mapping

from conflict_tui.conflict2026.rules.effects import all_adjustments
from conflict_tui.conflict2026.rules.escalation import entry_price
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.counters import counter_terms
from conflict_tui.conflict2026.text.orders import describe_adjustments
from conflict_tui.conflict2026.text.reference.guide import SECTION
from conflict_tui.conflict2026.text.reference.topic import page
from conflict_tui.conflict2026.text.wording import counted, in_sentence, listed
from conflict_tui.core.document import Bullets, Topic


def topics(scenario: Scenario) -> Iterator[Topic]:
    if any(site.holds for site in scenario.sites.values()):
        yield _preemption(scenario)
    if scenario.traits or scenario.counters:
        yield _traits(scenario)
    if scenario.veterans:
        yield _veterans(scenario)
    if scenario.bands:
        yield _bands(scenario)
    if scenario.requests and scenario.rules.request_chance:
        yield _requests(scenario)


def _preemption(scenario: Scenario) -> Topic:
    packages = dict.fromkeys(key for side in SIDES for key in scenario.lookups.packages[side])
    return page(
        "preemption", "Foiling a package", SECTION,
        f"The costly actions are called packages: {listed(map(scenario.name_of, packages))}. "
        "Stock and buildings are public, so you can see one coming.",
        "An order is paid for when it runs. If the opponent has by then destroyed stock that it "
        "needs, or idled a building that it needs, it is foiled: nothing is paid, and the week "
        "is lost. What you hold beyond a package's needs is its margin.",
        "A hit on a site takes what that site holds, and some covert and political actions take "
        "stock directly. A site holds nothing from the moment that it is damaged until it has "
        "fully mended. Cities never hold anything. An idled building counts that many levels "
        "lower for the rest of the week, and those levels produce nothing at the next income.",
        "To get a package through:",
        Bullets((
            "Win the bid and put the package first. Nothing can then come before it.",
            "Without the initiative, put it first anyway: only one enemy order precedes it.",
            "Keep a margin larger than any one hit can take.",
            "Or show the threat and plan something else, while the opponent pays to stop it.",
        )),
        terms=("pre-emption", "preempt", "foil", "foiled", "margin", "holds", "idle", "packages"),
    )  # fmt: skip


def _traits(scenario: Scenario) -> Topic:
    shown = {key: rule.name for key, rule in scenario.counters.items() if rule.path}
    traits = scenario.traits.values()
    return page(
        "traits", "Setting up", SECTION,
        "A package grows with what its side has set up, and a repair that tires mends less after "
        "each success. An order's card gives the figures as they stand. These counters are public:",
        Bullets(tuple(f"{name}: {counter_terms(scenario, key)}" for key, name in shown.items())),
        "These traits always hold. An order against a city sets off none, nor any veteran's.",
        Bullets(tuple(f"{trait.name}: {trait.summary}" for trait in traits)),
        terms=("counters", "tires", *shown.values(), *(trait.name for trait in traits)),
    )  # fmt: skip


def _veterans(scenario: Scenario) -> Topic:
    rules, veterans = scenario.rules, scenario.veterans.values()
    every = (
        f"every {counted(rules.veterans_every, 'week')}" if rules.veterans_every else "in a deal"
    )
    return page(
        "veterans", "Veterans", SECTION,
        f"In a game with veterans, such as a dealt one, {rules.veterans_offered} come to the "
        f"market {every}, and are drafted like specialists. Each changes a rule for the side that "
        f"seats them. A council has {counted(rules.council_seats, 'seat')}: with more veterans "
        "than that, you choose at the assignment who stays. The others go home, and may come to "
        "the market again.",
        Bullets(tuple(f"{veteran.name}: {veteran.summary}" for veteran in veterans)),
        terms=("veteran", "council", *(veteran.name for veteran in veterans)),
    )  # fmt: skip


def _bands(scenario: Scenario) -> Topic:
    def shares(table: Mapping[str, int]) -> str:
        return listed(f"{scenario.roles[role].name} {share}%" for role, share in table.items())

    lines = []
    for key, band in scenario.bands.items():
        price = describe_adjustments(scenario, entry_price(scenario, SIDES[0], key), None)
        parts = (
            (f"{band.name}, from {band.starts_at}.", True),
            (f"Entering it costs: {price}.", price),
            (f"Crises do {band.crisis_share}% of their losses.", band.crisis_share != 100),
            (f"Side actors' damage: {shares(band.damage)}.", band.damage),
            (
                f"Against the side that escalated more: {shares(band.damage_to_escalator)}.",
                band.damage_to_escalator,
            ),
        )
        lines.append(" ".join(text for text, applies in parts if applies))
    return page(
        "bands", "Bands of escalation", SECTION,
        "Escalation runs through named bands. The side whose order carries it into a higher one "
        "pays at once, whoever brought it to the edge, and each time that the band is entered. "
        "Nobody pays when a side actor does it.",
        Bullets(tuple(lines)),
        terms=("band", *(band.name for band in scenario.bands.values())),
    )  # fmt: skip


def _requests(scenario: Scenario) -> Topic:
    lines = []
    for request in scenario.requests.values():
        reward, price = (
            describe_adjustments(
                scenario, all_adjustments(scenario, effects, SIDES[0], request.actor), None
            )
            for effects in (request.reward, request.price)
        )
        whom = listed(map(scenario.name_of, request.sides), "or")
        lines.append(
            f"{request.name}: {in_sentence(scenario, request.actor)}, of {whom}. {request.summary} "
            f"Heeded: {reward or 'nothing'}. Refused: {price or 'nothing'}."
        )
    when = f"In {scenario.rules.request_chance}% of weeks"
    return page(
        "requests", "Requests", SECTION,
        f"{when} a side actor publicly asks one side for something in that week's plan. The plan "
        "is what counts, whether or not its orders succeed. The reward or the price follows once "
        "both plans have run. The opponent can read the request too.",
        Bullets(tuple(lines)),
        terms=("request", "asks"),
    )  # fmt: skip
