"""One week as the newsroom knows it: what happened, and what led up to it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from conflict_tui.news.changes import notable
from conflict_tui.news.names import name, side_facts
from conflict_tui.news.placeholders import Facts, Name
from conflict_tui.news.stories import Line, Sources, only
from conflict_tui.rules.events import ActionResolved, Change, CrisisRolled, Event, GameEnded
from conflict_tui.rules.playback import board_after
from conflict_tui.rules.scenario import MAX_INDEX, Scenario
from conflict_tui.rules.setup import set_up
from conflict_tui.rules.state import BLOCKADE, CEASEFIRE_OFFER

HEAVY_DAMAGE = 5
_WEIGHTS = {"relations": 1.0, "influence": 0.7, "stock": 0.4, "escalation": 0.25}
_STATUS_WEIGHTS = {BLOCKADE: 3.0, CEASEFIRE_OFFER: 10.0}
_UNLOCK_WEIGHT, _RUIN_WEIGHT, _REPAIR_WEIGHT = 16.0, 4.0, 0.45


class Week:
    """Moves through a game. Its tallies include the week on which it stands."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.before = self.board = set_up(scenario)
        self.results: list[ActionResolved] = []
        self.last_results: list[ActionResolved] = []
        self.crisis: CrisisRolled | None = None
        self.last_crisis: CrisisRolled | None = None
        self.final = False
        self.successes: Counter[tuple[str, str]] = Counter()
        """By actor and action."""
        self.weeks_hit: Counter[str] = Counter()
        """By site."""
        self.marks: dict[str, int] = {}
        """How far each running story has been told, so that a milestone is news once."""

    def advance(self, events: Sequence[Event]) -> None:
        self.before, self.board = self.board, board_after(self.scenario, self.board, events)
        self.last_results, self.last_crisis = self.results, self.crisis
        self.results = [e for e in events if isinstance(e, ActionResolved) and not e.obstacle]
        self.crisis = next((e for e in events if isinstance(e, CrisisRolled) and e.crisis), None)
        self.final = any(isinstance(event, GameEnded) for event in events)
        done = [result for result in self.results if result.success]
        self.successes.update((result.actor, result.action) for result in done)
        self.weeks_hit.update({r.target for r in done if r.target in self.scenario.sites})

    def level(self, side: str, gauge: str) -> int:
        """Of a side's index, or of a side actor's strength, at the week's end."""
        if gauge in self.board.strengths:
            return self.board.strengths[gauge]
        return self.board.nations[side].indexes[gauge]

    def gauge_facts(self, side: str, gauge: str) -> dict[str, str | Name]:
        """For wordings about one of `side`'s indexes, or the strength of an actor on its side."""
        known = name(self.scenario, gauge)
        held = {"actor": known} if gauge in self.scenario.actors else {"index": known}
        return {**side_facts(self.scenario, side), **held, "level": str(self.level(side, gauge))}

    def gauge_sources(self, gauge: str) -> Sources:
        return (
            only("strength") if gauge in self.scenario.actors else only(f"index_{gauge}", "index")
        )

    def toll(self, change: Change, optional: bool = False) -> list[Line]:
        """The consequence of an action for an index or a strength, and the level that is left."""
        side = (
            change.side or self.scenario.actors[change.what].side or next(iter(self.board.nations))
        )
        facts, sources = self.gauge_facts(side, change.what), self.gauge_sources(change.what)
        part = "helped" if change.delta > 0 else "hurt"
        if -change.delta >= HEAVY_DAMAGE:
            part = "hurt_badly"
        return [
            Line(sources, part, facts, optional=optional),
            Line(sources, "level", facts, optional=True, figure=f"{side}:{change.what}"),
        ]


def chief_change(results: Iterable[ActionResolved]) -> Change | None:
    """The largest move that these actions made in an index or a strength, their price aside."""
    totals: dict[tuple[str, str, str], int] = {}
    for result in results:
        for change in result.changes:
            price = change.side == result.side and change.delta < 0
            if change.kind in ("indexes", "strengths") and not price:
                key = (change.kind, change.side, change.what)
                totals[key] = totals.get(key, 0) + change.delta
    if not totals:
        return None
    key = max(totals, key=lambda each: abs(totals[each]))
    return Change("indexes" if key[1] else "strengths", key[1], key[2], 0, totals[key])


def weight_of(result: ActionResolved) -> float:
    """How much an action matters. A failure matters for what it might have done."""
    weight = sum(map(_change_weight, notable(result.changes)))
    return weight if result.success else 0.6 * weight + 0.35 * result.expected


def merged_weight(results: Sequence[ActionResolved]) -> float:
    """The strongest counts in full, so that a heap of small things never outweighs a large one."""
    strongest, *rest = sorted(map(weight_of, results), reverse=True)
    return strongest + min(0.4 * sum(rest), 0.5 * strongest)


def _change_weight(change: Change) -> float:
    if change.kind in ("indexes", "strengths"):
        urgency = 2 - change.after / MAX_INDEX
        return urgency * (-change.delta if change.delta < 0 else _REPAIR_WEIGHT * change.delta)
    if change.kind == "status":
        return _STATUS_WEIGHTS.get(change.what, _UNLOCK_WEIGHT) if change.delta > 0 else 0
    if change.kind == "sites":
        return 0 if change.after else _RUIN_WEIGHT
    return _WEIGHTS.get(change.kind, 0) * abs(change.delta)


def report(sources: Sources, prefix: str, facts: Facts, plain: str = "") -> tuple[Line, Line]:
    """A story's headline and body, such as its `failed_headline` and `failed_body`."""
    return (
        Line(sources, f"{prefix}headline", facts, plain),
        Line(sources, f"{prefix}body", facts),
    )
