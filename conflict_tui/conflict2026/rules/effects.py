"""What each kind of effect does to the numbers on the board.

The rules, the forecast, the AI and the reference all read effects through `adjustments`.
"""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from conflict_tui.conflict2026.rules.arithmetic import divide
from conflict_tui.conflict2026.rules.events import ChangeKind
from conflict_tui.conflict2026.rules.measures import Probe, counter_sites, present, probe
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    CEASEFIRE_OFFER,
    ENEMY,
    EXCUSED,
    IDLE,
    Effect,
)

Key = tuple[ChangeKind, str, str]
"""One number on the board, named as in a Change: its kind, its side and what it is."""

ESCALATION: Key = ("escalation", "", "")


class Adjustment(NamedTuple):
    """A change to one number, before the number's limits are applied."""

    kind: ChangeKind
    side: str
    what: str
    """Empty where it depends on a target that has not been chosen."""
    amounts: tuple[int, ...]
    """Signed. One for each severity if it is `rolled`, and else just one."""
    rolled: bool = False
    plus: int = 0
    """Added to each amount for every count of `per`."""
    per: Probe | None = None
    counted: int | None = None
    """What `per` came to, once it has been read and the amounts include it."""
    trait: str = ""

    @property
    def key(self) -> Key:
        return self.kind, self.side, self.what

    @property
    def mean(self) -> float:
        return sum(self.amounts) / len(self.amounts)

    @property
    def is_damage(self) -> bool:
        """Whether it is rolled harm to an index or an actor, and not the wear on a site."""
        return self.rolled and self.kind != "sites"

    def at(self, severity: int) -> int:
        return self.amounts[severity if self.rolled else 0]

    def shifted(self, extra: int) -> "Adjustment":
        """With more added to each amount, which stops at 0 rather than change its sign."""
        amounts = [n + extra if n * (n + extra) >= 0 else 0 for n in self.amounts]
        return self._replace(amounts=tuple(amounts))


def adjustments(
    scenario: Scenario, effect: Effect, side: str, target: str | None = None, share: int = 100
) -> list[Adjustment]:
    """What an effect changes when `side` uses it. Damage is scaled to `share` percent."""
    found = _listed(scenario, effect, side, target, share)
    if effect.per is None:
        return found
    per = probe(scenario, effect.per, side, target)
    return [
        each._replace(plus=-effect.plus if each.rolled else effect.plus, per=per)
        if each.kind != "sites"
        else each
        for each in found
    ]


def _listed(
    scenario: Scenario, effect: Effect, side: str, target: str | None, share: int
) -> list[Adjustment]:
    whose = side if effect.on == "self" else ENEMY[side]
    what, amount = effect.what or target or "", (effect.amount,)
    at_actor = not what or what in scenario.actors
    match effect.do:
        case "damage":
            return [_damage(scenario, effect, side, effect.what, share, 100)]
        case "strike":
            return _strike(scenario, effect, side, target or "", share)
        case "index":
            return [Adjustment("indexes", whose, what, amount)]
        case "resource":
            return [Adjustment("stock", whose, what, amount)]
        case "relations":
            return [Adjustment("relations", whose, what, amount)] if at_actor else []
        case "influence" if what == "arenas":
            return [
                Adjustment("influence", whose, a, (0,), False, *amount, present("arenas", whose, a))
                for a in scenario.lookups.arenas
            ]
        case "influence":
            has_arena = not what or what in scenario.lookups.arenas
            return [Adjustment("influence", whose, what, amount)] if has_arena else []
        case "strength":
            return [Adjustment("strengths", "", what, amount)] if at_actor else []
        case "escalation":
            return [Adjustment(*ESCALATION, amount)]
        case "blockade":
            return [Adjustment("counters", ENEMY[side], BLOCKADE, amount)]
        case "idle":
            return [Adjustment("counters", ENEMY[side], IDLE + what, amount)]
        case "build":
            can_have = not what or what in scenario.lookups.buildings[whose]
            return [Adjustment("buildings", whose, what, (1,))] if can_have else []
        case "offer_ceasefire":
            offer = Adjustment("counters", whose, CEASEFIRE_OFFER, (1,))
            return [offer, Adjustment("counters", ENEMY[whose], EXCUSED, (1,))]
        case "counter" if scenario.counter_rule(what).site_kinds:
            sites = counter_sites(scenario, what)
            at = [site for site in sites if site == target or target not in scenario.sites]
            return [Adjustment("counters", whose, f"{what}:{site}", amount) for site in at]
        case "counter":
            return [Adjustment("counters", whose, what, amount)]
        case "boost":
            return []  # It changes the order that set it off: see `triggers`.
        case "unlock":
            return [Adjustment("counters", whose, what, (1,))]
        case _:
            assert_never(effect.do)


def all_adjustments(
    scenario: Scenario,
    effects: Iterable[Effect],
    side: str,
    target: str | None = None,
    share: int = 100,
) -> list[Adjustment]:
    """The adjustments of those effects that the target calls for, in their order."""
    return [
        adjustment
        for effect in applicable(scenario, effects, target)
        for adjustment in adjustments(scenario, effect, side, target, share)
    ]


def applicable(scenario: Scenario, effects: Iterable[Effect], target: str | None) -> list[Effect]:
    """Leaves out the effects that are meant for the other sort of target."""
    unwanted = "at_enemy" if target in scenario.actors else "at_actor"
    return [effect for effect in effects if effect.when != unwanted]


def gauge_key(scenario: Scenario, side: str, gauge: str) -> Key:
    """What `side` lowers by damaging an index or an actor's strength."""
    return ("strengths", "", gauge) if gauge in scenario.actors else ("indexes", ENEMY[side], gauge)


def _damage(
    scenario: Scenario, effect: Effect, side: str, gauge: str, share: int, out_of: int
) -> Adjustment:
    """The loss at each severity, rounded half up, and at least 1."""
    losses = [
        -max(1, divide((100 * effect.fixed + effect.amount * severity.share) * share, 100 * out_of))
        for severity in scenario.rules.severities.values()
    ]
    return Adjustment(*gauge_key(scenario, side, gauge), tuple(losses), rolled=True)


def _strike(
    scenario: Scenario, effect: Effect, side: str, target: str, share: int
) -> list[Adjustment]:
    """Damage to the index behind a site, and the wear that it leaves on the site."""
    if (site := scenario.sites.get(target)) is None:
        return [_damage(scenario, effect, side, "", share, 100)]
    owner = scenario.actors.get(site.owner)
    share *= scenario.site_profiles[site.profile].damage_share
    share *= owner.territory.damage_share if owner else 100
    damage = _damage(scenario, effect, side, scenario.lookups.gauge[target], share, 100**3)
    wear = tuple([amount * scenario.rules.site_wear for amount in damage.amounts])
    return [damage, Adjustment("sites", "", target, wear, rolled=True)]
