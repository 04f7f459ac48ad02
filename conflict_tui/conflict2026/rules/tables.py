"""The tables of a scenario: every number, name and line of text of one game of Conflict 2026.

The classes mirror the TOML files key for key. Shares and chances are whole percents.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.schema import AnyData, Between, Id, IdOf

ISRAEL, IRAN = SIDES = ("israel", "iran")
WORLD = "world"
"""The seat that proposes the side actors' plans."""
ENEMY: Mapping[str, str] = {ISRAEL: IRAN, IRAN: ISRAEL}
BUDGET, ECONOMY, CIVILIAN_DEATHS = "budget", "economy", "civilian_casualties"
BLOCKADE, CEASEFIRE_OFFER, EXCUSED = "blockade", "ceasefire_offer", "excused"
"""The rules' own counters. An offer that was made or breached this week excuses an attack."""
IDLE, THIS_WEEK = "idle:", "this_week:"
"""Before a building's id, its idle levels; before a reading or an action, its tally this week."""
MAX_INDEX, MAX_RELATIONS, MAX_CONDITION = 100, 10, 100

SideId = Annotated[str, IdOf("sides")]
IndexId = Annotated[str, IdOf("indexes")]
ResourceId = Annotated[str, IdOf("resources")]
SpecialistId = Annotated[str, IdOf("specialists")]
VeteranId = Annotated[str, IdOf("veterans")]
RecruitId = Annotated[str, IdOf("specialists", "veterans")]
TraitId = Annotated[str, IdOf("traits", "veterans")]
SiteKindId = Annotated[str, IdOf("site_kinds")]
ContestId = Annotated[str, IdOf("contests")]
BuildingId = Annotated[str, IdOf("buildings")]
ActionId = Annotated[str, IdOf("actions")]
SideActionId = Annotated[str, IdOf("side_actions", "actions")]
ActorId = Annotated[str, IdOf("actors")]
RoleId = Annotated[str, IdOf("roles")]
SiteId = Annotated[str, IdOf("sites")]
PathId = Annotated[str, IdOf("paths")]
SideOrActorId = Annotated[str, IdOf("sides", "actors")]
BonusId = Annotated[str, IdOf("contests", "actions")]

Count = Annotated[int, Between(0, 1000)]
Positive = Annotated[int, Between(1, 1000)]
Signed = Annotated[int, Between(-1000, 1000)]
Percent = Annotated[int, Between(0, 100)]
Relations = Annotated[int, Between(0, MAX_RELATIONS)]
Level = Annotated[int, Between(0, 9)]
# The game does work for each of the things that these two count, so they are kept small.
Few = Annotated[int, Between(1, 20)]
Several = Annotated[int, Between(0, 50)]
Stock = Mapping[ResourceId, Count]

RiskKind = Literal["military", "intelligence", "destabilizing"]
Category = Literal[
    "political", "military", "intelligence", "economic", "recovery", "media", "strategic"
]


@frozen
class Term:
    """An index, a resource or a kind of specialist."""

    name: str
    short: str
    summary: str = ""


@frozen
class Grade:
    """A severity band or a grade of crisis, and the share of the listed loss that it does."""

    name: str
    share: Count


@frozen
class CounterRule:
    """A named number that each side holds, from 0 up to `cap`."""

    name: str
    summary: str = ""
    cap: Positive = 1
    fade: Count = 0
    """Lost when a week begins."""
    site_kinds: tuple[SiteKindId, ...] = ()
    """With these, there is one such number at each site of these kinds."""
    path: PathId = ""
    """The path that it serves, beside whose bar it is shown. Without one, it is not shown."""


@frozen
class Measure:
    """A count that is read off the board: how many times `each` fits in what it reads.

    `what` is a counter, an index, a resource, a building (its level), an actor (relations with
    it), an action (how often it has run earlier in this week's plan), or one of `READINGS`.
    """

    what: Id
    of: Literal["self", "enemy"] = "self"
    at: SiteId = ""
    """For a counter at sites. Without it, the order's site, or else how many sites have any."""
    over: Count = 0
    """Only the part above this counts."""
    under: Count = 0
    """Counts how far it falls short of this, instead."""
    each: Positive = 1
    most: Positive = 1000


WEEKLY_READINGS = ("bid", "initiative", "orders", "attacks")
"""What a side has bid, won and carried out so far this week."""
READINGS = (*WEEKLY_READINGS, "arenas", "escalation", "week", "condition")
"""`arenas` are those that it controls, and `condition` is that of the order's site."""


@frozen
class Effect:
    """One change. `what` names an index, a resource, an actor or an unlock, as `do` requires.

    damage: the enemy loses up to `amount` of an index, or an actor of its strength, by severity.
    strike: the same, through the target site.
    index, resource: a fixed, signed change.
    relations, influence, strength: the same, for an actor; without `what`, the action's target.
    Influence with "arenas" changes in each arena that the side controls.
    escalation: a fixed, signed change.
    blockade: the enemy's income is cut for `amount` weeks.
    build: the target building gains a level.
    idle: the enemy's building counts `amount` levels lower until the next income has been paid.
    offer_ceasefire, unlock: as they say.
    counter: a signed change to a counter. One kept at sites changes at the order's site, or all.
    boost: in a trigger on a hit, a signed change to the order's own damage or repair.
    """

    do: Literal[
        "damage", "strike", "index", "resource", "relations", "influence", "strength",
        "escalation", "blockade", "idle", "build", "offer_ceasefire", "unlock", "counter", "boost",
    ]  # fmt: skip
    what: Id = ""
    amount: Signed = 0
    on: Literal["self", "enemy"] = "self"
    when: Literal["always", "at_actor", "at_enemy"] = "always"
    fixed: Count = 0
    """For damage and strike, a further amount that severity does not scale."""
    plus: Signed = 0
    """Added to the amount for each count of `per`, though never so far as to change its sign."""
    per: Measure | None = None


@frozen(kw_only=True)
class OrderFilter:
    """A sort of order. Each key that is given narrows it."""

    actions: tuple[SideActionId, ...] = ()
    categories: tuple[Category, ...] = ()
    site_kinds: tuple[SiteKindId, ...] = ()
    targets: tuple[SideOrActorId, ...] = ()
    """An order's target, or the owner of its site."""
    escalation: Count = 0
    """Orders that add at least this much."""
    sort: Literal["any", "package", "strike", "attack", "repair"] = "any"
    """A strike hits a site, an attack breaks a ceasefire, and a repair only mends."""


When = Literal["week", "bid_won", "bid_lost", "launch", "hit", "miss", "foiled", "week_end"]
ORDER_MOMENTS: tuple[When, ...] = ("launch", "hit", "miss", "foiled")


@frozen(kw_only=True)
class Trigger(OrderFilter):
    """Effects that run by themselves. No effect sets off a trigger, so every chain ends."""

    when: When
    by: Literal["self", "enemy", "ally", "enemy_ally"] = "self"
    """Whose order it watches. An ally is a side actor that acts for the side."""
    week: Count = 0
    """The only week in which it runs."""
    only_if: tuple[Measure, ...] = ()
    """Each must count 1 or more."""
    effects: tuple[Effect, ...]


@frozen
class Trait:
    """A named rule, made of triggers. A veteran's holds only for the side that seats them."""

    name: str
    summary: str
    triggers: tuple[Trigger, ...]
    sides: tuple[SideId, ...] = SIDES
    counter: CounterRule | None = None
    """One of its own, which goes by the trait's id."""


@frozen
class Rules:
    action_points: Few
    max_actions: Few
    max_bid: Annotated[int, Between(0, 9)]
    first_player: SideId
    """Wins a tied bid in week 1; the sides then take turns."""
    base_income: Count
    economy_per_budget: Positive
    blockade: Stock
    market_share: Percent
    package_demand: Several
    market_base_weight: Positive
    market_demand_weight: Count
    staff_bonus: Count
    max_staff_bonus: Count
    min_chance: Percent
    max_chance: Percent
    severities: Mapping[str, Grade]
    site_wear: Count
    """Condition lost for each point of index damage."""
    site_repair: Count
    foreign_soil_cost: Count
    political_cost_index: IndexId
    control_influence: Count
    control_lead: Positive
    neutral_relations: Relations
    activation: Percent
    side_damage: Percent
    """The share of its damage that a main player's action does in a side actor's hands."""
    coordination: tuple[Signed, ...]
    """A proxy's modifier at each level of relations, from 0 to 10."""
    max_coordination: Count
    escalation: Count
    max_escalation: Positive
    crisis_base: Percent
    escalation_per_crisis_point: Positive
    max_crisis: Percent
    crisis_side_weight: Positive
    crisis_grades: Mapping[str, Grade]
    offer_breach: tuple[Effect, ...] = ()
    """Falls, once a week, on a side that attacks through an offer which stood when it planned."""
    request_chance: Percent = 0
    """Of a request in any one week."""
    veterans_every: Count = 0
    """Veterans come to the market in every so many weeks. With 0 they come only in a deal."""
    veterans_offered: Few = 2
    council_seats: Few = 3


@frozen
class Faction:
    name: str
    adjective: str
    leader: str
    capital: str
    lat: Annotated[float, Between(-90, 90)]
    lon: Annotated[float, Between(-180, 180)]
    indexes: Mapping[IndexId, Percent]
    """An index that is 0 or left out is one that the side does not hold."""
    stock: Stock
    buildings: Mapping[BuildingId, Level]
    specialists: Mapping[RecruitId, Several] = EMPTY


@frozen
class Contest:
    name: str
    attack: Mapping[SideId, Count]
    attack_indexes: tuple[IndexId, ...]
    """Their mean scales the attack."""
    defense: Mapping[SideId, Count]
    defense_index: IndexId = ""
    """Without one, the defense is flat."""
    category: Category | None = None
    """Attack bonuses to this contest also go to every action of this category."""


@frozen
class Needs:
    """What an action requires besides its cost."""

    specialist: SpecialistId = ""
    buildings: Mapping[BuildingId, Level] = EMPTY
    arena: ActorId = ""
    any_arena: bool = False
    unlock: Id = ""
    only_if: tuple[Measure, ...] = ()
    """Each must count 1 or more."""
    unless: tuple[Measure, ...] = ()
    """The action is shut while any of these counts 1 or more."""


@frozen
class Partners:
    """Which side actors an action may name. Each key that is given narrows the choice."""

    only: tuple[ActorId, ...] = ()
    roles: tuple[RoleId, ...] = ()
    with_arena: bool = False
    trading: bool = False
    on_speaking_terms: bool = False
    """Leaves out the enemy's armed groups."""
    relations: Relations = 0


@frozen
class Action:
    name: str
    summary: str
    category: Category
    sides: tuple[SideId, ...] = SIDES
    points: Positive = 1
    cost: Stock = EMPTY
    needs: Needs = Needs()
    target: Literal[
        "none", "enemy", "friend", "site", "own_site", "building", "actor", "actor_or_enemy"
    ] = "none"
    partners: Partners = Partners()
    site_kinds: tuple[SiteKindId, ...] = ()
    """Narrows a main player's choice of sites."""
    limit: Literal["none", "weekly_per_target", "weekly", "once_per_target"] = "weekly_per_target"
    aim: Literal["any", "closest_path", "most_escalatory", "least_supported"] = "any"
    """How a side actor must choose the target."""
    aim_index: IndexId = ""
    """The index that `least_supported` compares."""
    contest: ContestId = ""
    contest_index: IndexId = ""
    """Replaces the contest's index on both sides."""
    base_attack: Count = 0
    """Replaces the contest's base attack."""
    chance: Percent = 0
    """A flat chance, for an action without a contest. With neither, success is certain."""
    escalation: Signed = 0
    risk: Count = 0
    risk_kind: RiskKind = "destabilizing"
    breaks_ceasefire: bool = False
    """Military and Intelligence actions always do."""
    weapon: Literal["none", "air", "missile", "drone", "cyber", "naval"] = "none"
    """How the map draws it."""
    on_launch: tuple[Effect, ...] = ()
    on_success: tuple[Effect, ...] = ()
    on_failure: tuple[Effect, ...] = ()

    @property
    def bombards(self) -> bool:
        """Whether a hit can kill civilians."""
        return self.weapon in ("air", "missile", "drone")

    @property
    def attacks(self) -> bool:
        """Whether it breaks a ceasefire."""
        return self.breaks_ceasefire or self.category in ("military", "intelligence")

    @property
    def strikes(self) -> bool:
        return any(effect.do == "strike" for effect in self.on_success)

    @property
    def repairs(self) -> bool:
        """Whether it is done at home, and first of all raises an index or an ally's strength."""
        at_home = self.category == "recovery" or self.target == "none"
        return at_home and any(
            effect.do in ("index", "strength") and effect.amount > 0 and effect.on == "self"
            for effect in self.on_success[:1]
        )


@frozen
class Building:
    name: str
    summary: str
    cost: Stock
    """Multiplied by the level being built."""
    max_level: Level
    staff: tuple[SpecialistId, ...]
    produces: Stock
    """For each staffed slot."""
    advanced: bool = False
    sides: tuple[SideId, ...] = SIDES
    needs: Mapping[BuildingId, Level] = EMPTY
    attack: Mapping[BonusId, Count] = EMPTY
    """For each level, by contest or by action."""
    defense: Mapping[BonusId, Count] = EMPTY
    rewards: Mapping[ActionId, Stock] = EMPTY
    """Paid once when that action succeeds, if any slot is staffed."""
    coordination: Count = 0
    """For proxies, for each staffed slot. Any at all also aims them at the weakest index."""


@frozen
class Arena:
    influence: Mapping[SideId, Count] = EMPTY
    attack: Mapping[BonusId, Count] = EMPTY
    income: Stock = EMPTY


@frozen
class Role:
    name: str
    summary: str
    actions: Mapping[SideActionId, Count] = EMPTY
    """Each with its weight."""
    backs: Literal["own_side", "better_relations", "neither"] = "own_side"
    coordinated: bool = False
    """Whether proxy coordination applies."""


@frozen
class Territory:
    """How strikes on a side actor's sites differ from those on a main faction's."""

    damages: ActorId = ""
    """An actor whose strength takes the damage, in place of an index."""
    damage_share: Percent = 100
    defense_share: Percent = 100
    relations_cost: Count = 0
    city_relations_cost: Count = 0


@frozen
class Actor:
    name: str
    kind: Literal["country", "organization", "armed_group"]
    role: RoleId
    strength: Percent
    side: SideId = ""
    """Empty for a neutral."""
    phrase: str = ""
    """The name inside a sentence, where that differs: "the Houthis"."""
    plural: bool = False
    relations: Mapping[SideId, Relations] = EMPTY
    arena: Arena | None = None
    trades_with_both: bool = False
    actions: Mapping[SideActionId, Count] = EMPTY
    """Added to its role's."""
    alternates: bool = False
    """Takes its actions in turn."""
    strikes_only: IndexId = ""
    territory: Territory = Territory()
    lat: Annotated[float, Between(-90, 90)] | None = None
    lon: Annotated[float, Between(-180, 180)] | None = None
    """Where its attacks start."""
    countries: tuple[str, ...] = ()
    """The outlines on the map that take its colour."""


@frozen
class SiteKind:
    name: str
    index: IndexId
    index_for: Mapping[SideId, IndexId] = EMPTY
    """Exceptions, by the side that is hit."""
    political_cost: Count = 0
    risk: Count = 0
    populated: bool = False


@frozen
class SiteProfile:
    name: str
    defense: Signed
    damage_share: Count


@frozen
class Site:
    name: str
    owner: SideOrActorId
    kind: SiteKindId
    profile: Annotated[str, IdOf("site_profiles")]
    lat: Annotated[float, Between(-90, 90)]
    lon: Annotated[float, Between(-180, 180)]
    label: str = ""
    """A short name for the map."""
    rank: Count = 0
    """Higher ranks are labelled first."""
    on_hit: tuple[Effect, ...] = ()
    holds: Mapping[Annotated[str, IdOf("resources", "buildings")], Positive] = EMPTY
    """Stock that a hit destroys, or levels of a building that it idles, while it is undamaged."""


@frozen
class Crisis:
    name: str
    area: str
    follows: RiskKind
    indexes: Mapping[IndexId, Count] = EMPTY
    stock: Stock = EMPTY
    proxy_relations: Count = 0
    """Lost with the proxy behind the action that caused it."""
    needs_hit: bool = False
    """Whether it can follow only an attack by air, missile or drone that hit."""


@frozen
class Band:
    """A named range of escalation, which runs up to the start of the next."""

    name: str
    starts_at: Count
    summary: str = ""
    on_entry: tuple[Effect, ...] = ()
    """Falls at once on the side whose order enters the band from below."""
    crisis_share: Count = 100
    """The percent of its losses that a crisis does."""
    damage: Mapping[RoleId, Count] = EMPTY
    """The percent of their usual damage that side actors do, by role."""
    damage_to_escalator: Mapping[RoleId, Count] = EMPTY
    """The same, against the side that escalated more this week."""


@frozen(kw_only=True)
class Request(OrderFilter):
    """What a side actor may ask of a side's plan."""

    name: str
    """The request itself, in a few words: "Leave energy sites alone"."""
    summary: str
    actor: ActorId
    wants: Literal["some", "none"]
    """Whether the plan must hold one such order, or none."""
    sides: tuple[SideId, ...] = SIDES
    reward: tuple[Effect, ...] = ()
    price: tuple[Effect, ...] = ()
    """Of refusing. In both, an effect without `what` is about the actor that asked."""


@frozen
class Condition:
    """An enemy index or an actor's strength at most `goal`; own relations or a counter at least."""

    kind: Literal["index", "strength", "relations", "counter"]
    what: Annotated[str, IdOf("indexes", "actors", "counters")]
    goal: Percent

    @property
    def way(self) -> int:
        """1 if its figure has to rise, and -1 if it has to fall."""
        return 1 if self.kind in ("relations", "counter") else -1


@frozen
class VictoryPath:
    name: str
    side: SideId
    conditions: tuple[Condition, ...]
    checks: Few = 1
    summary: str = ""
    aims: tuple[SiteKindId, ...] = ()
    """Narrows the sites that an AI strikes while this path is its doctrine."""
    seeks: tuple[ActionId, ...] = ()
    """Actions that such an AI works toward."""


@frozen(kw_only=True)
class DealCard:
    """A small overlay with a name, which the deal lays over a scenario. Its keys are dotted."""

    name: str
    summary: str
    add: Mapping[str, Signed] = EMPTY
    """Added to a figure, as far as its range allows."""
    set: Mapping[str, AnyData] = EMPTY


@frozen(kw_only=True)
class Circumstance(DealCard):
    headline: str = ""
    story: str = ""
    """With the headline, how the first paper tells it."""
    group: Id = ""
    """Two of one group are never drawn together."""


@frozen(kw_only=True)
class Cabinet(DealCard):
    side: SideId
    strength: str
    price: str


@frozen
class Deal:
    """The cards that were dealt. Their changes are in the scenario's figures already."""

    circumstances: Mapping[str, Circumstance]
    cabinets: Mapping[SideId, Cabinet]
    cabinet_ids: Mapping[SideId, Id]


StepName = Literal[
    "speech", "news", "bid", "bid_results", "draft", "assign", "plan", "results", "side_results",
    "crisis", "victory",
]  # fmt: skip


@frozen(kw_only=True)
class Cue:
    """When a part of a script applies. Of those in one list, the first that does is used."""

    week: Count = 0
    only_if: tuple[Measure, ...] = ()
    able: ActionId = ""
    """An action that could go into the plan now."""


@frozen(kw_only=True)
class Remark(Cue):
    text: str


@frozen(kw_only=True)
class GuideLine(Remark):
    step: StepName


@frozen(kw_only=True)
class Defeat(Remark):
    again: Count = 0
    """The week from which to play again, if not the last."""


@frozen
class ScriptedOrder:
    action: ActionId
    target: Id = ""
    """Without one, the first that is open."""


@frozen(kw_only=True)
class EnemyWeek(Cue):
    bid: Level = 0
    plan: tuple[ScriptedOrder, ...] = ()


@frozen(kw_only=True)
class Script:
    """How a war for one player is led and shown. It changes no rule."""

    side: SideId
    goal: str
    needs: tuple[Remark, ...] = ()
    """What the goal needs next, where no path's package can say it."""
    ceasefire: bool = False
    """Whether a ceasefire is the goal."""
    steps: tuple[StepName, ...] = ()
    """If given, only these are shown, and only the figures that are in use."""
    brisk: bool = False
    enemy: tuple[EnemyWeek, ...] = ()
    guide: tuple[GuideLine, ...] = ()
    victory: str = ""
    defeats: tuple[Defeat, ...] = ()


@frozen(unsafe_hash=False)
class Tables:
    """All that a scenario's files hold. Tables keep the order of their files."""

    name: str
    description: str
    rules: Rules = field(repr=False)
    sides: Mapping[str, Faction] = field(repr=False)
    indexes: Mapping[str, Term] = field(repr=False)
    resources: Mapping[str, Term] = field(repr=False)
    specialists: Mapping[str, Term] = field(repr=False)
    contests: Mapping[str, Contest] = field(repr=False)
    paths: Mapping[str, VictoryPath] = field(repr=False)
    buildings: Mapping[str, Building] = field(repr=False)
    actions: Mapping[str, Action] = field(repr=False)
    side_actions: Mapping[str, Action] = field(repr=False)
    roles: Mapping[str, Role] = field(repr=False)
    actors: Mapping[str, Actor] = field(repr=False)
    site_kinds: Mapping[str, SiteKind] = field(repr=False)
    site_profiles: Mapping[str, SiteProfile] = field(repr=False)
    sites: Mapping[str, Site] = field(repr=False)
    crises: Mapping[str, Crisis] = field(repr=False)
    phrases: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default=EMPTY, repr=False)
    """The news and the speeches: for each story, each of its parts in several wordings."""
    bands: Mapping[str, Band] = field(default=EMPTY, repr=False)
    """From the lowest up."""
    counters: Mapping[str, CounterRule] = field(default=EMPTY, repr=False)
    traits: Mapping[str, Trait] = field(default=EMPTY, repr=False)
    veterans: Mapping[str, Trait] = field(default=EMPTY, repr=False)
    requests: Mapping[str, Request] = field(default=EMPTY, repr=False)
    circumstances: Mapping[str, Circumstance] = field(default=EMPTY, repr=False)
    cabinets: Mapping[str, Cabinet] = field(default=EMPTY, repr=False)
    shipped_cards: bool = field(default=True, repr=False)
    """Whether a deal draws on the shipped cards and veterans as well as on these."""
    deal: Deal | None = field(default=None, repr=False)
    script: Script | None = field(default=None, repr=False)
