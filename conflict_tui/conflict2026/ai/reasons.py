"""Why one decision is better than another: what differs between the boards to which they lead.

A difference weighs what the judge gives for it alone, when it is copied into the worse boards.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from conflict_tui.conflict2026.ai.search.judging import Judge, as_value
from conflict_tui.conflict2026.ai.trials import Trial
from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.model.orders import ending_of, is_open
from conflict_tui.conflict2026.model.primitives import copied
from conflict_tui.conflict2026.model.slots import Name
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.path_needs import buildings_for, movers
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import BLOCKADE, CEASEFIRE_OFFER, ENEMY, SIDES
from conflict_tui.conflict2026.text.wording import gauge_name, in_sentence, listed, one, possessive

_CLEARLY, _MOSTLY = 0.15, 0.5
"""How much more often something must happen to be told, and a small order be called off."""
_SECOND_PLACE = 0.4
"""A second difference is told if it weighs this share of the first."""
_SURE = 0.97
_HOLDINGS = ("indexes", "stock", "coming", "buildings", "specialists", "relations", "influence")
"""Kinds of number of which a side never wants less."""


class Fact(NamedTuple):
    weight: float
    words: str


class Comparison:
    """Of two decisions of one side, whose trials go in pairs."""

    def __init__(
        self, model: Tabulation, side: str, better: Sequence[Trial], worse: Sequence[Trial]
    ) -> None:
        self._model, self._tables, self._scenario = model, model.tables, model.scenario
        self._side, self._better, self._worse = side, better, worse

    def reason(self, judge: Judge, gain: float, path: str | None = None) -> str:
        """`gain` is what the search found between them, and `path` the one that the side is on."""
        base = self._value(judge, [each.board for each in self._worse])
        figures = list(self._figures(judge, base, path))
        # The judge cannot see what acting first, or being free to launch, is worth this week.
        unseen = gain - self._value(judge, [each.board for each in self._better]) + base
        facts = sorted([*figures, *(Fact(unseen, each) for each in self._options())], reverse=True)
        told = [words for weight, words in facts if weight >= _SECOND_PLACE * facts[0].weight]
        # Before the plans, a second difference is mostly the other side of the first.
        most = 2 if self._better[0].is_played else 1
        return ", and ".join([*self.turns(), *(told or [each.words for each in facts[:1]])][:most])

    def turns(self) -> Iterator[str]:
        """The wins and the foils that go the side's way. They come before any figure."""
        tables, name = self._tables, self._scenario.name_of
        for side in (self._side, ENEMY[self._side]) if self._better[0].is_played else ():
            own = [n for n in range(tables.paths) if tables.tracks[n].side == SIDES.index(side)]
            new, old = self._means(lambda trial, own=own: ending_of(tables, trial.board) in own)
            if (new - old if side == self._side else old - new) >= _CLEARLY / 3:
                yield f"{name(side)} wins that week {new:.0%} of the time, not {old:.0%}"
        foiled = {n for trial in (*self._better, *self._worse) for n in trial.called_off}
        for number in sorted(foiled, key=lambda n: (not tables.orders[n].is_package, n)):
            side, order = self._model.orders[number]
            new, old = self._means(lambda trial, number=number: number in trial.called_off)
            gain = old - new if side == self._side else new - old
            if tables.orders[number].is_package and gain >= _CLEARLY:
                yield f"{name(order.action)} is foiled {new:.0%} of the time, not {old:.0%}"
            elif side == self._side and gain >= _MOSTLY:
                yield f"{name(order.action)} is called off {new:.0%} of the time, not {old:.0%}"

    def _options(self) -> Iterator[str]:
        name, is_staffed = self._scenario.name_of, len(self._better) == 1
        new, old = self._means(lambda t: SIDES[t.board[rows.INITIATIVE]] == self._side)
        if new - old >= _CLEARLY:
            yield f"{name(self._side)} hires and acts first{_how_often(new, old)}"
        elif old - new >= _CLEARLY:
            yield f"{name(self._side)} has the last word{_how_often(1 - new, 1 - old)}"
        for row, (side, order) in zip(self._tables.orders, self._model.orders, strict=True):
            if is_staffed and row.is_package and side == self._side:
                new, old = self._means(lambda t, row=row: is_open(self._tables, t.board, row))
                if new > old:
                    yield f"{name(side)} has somebody free to command {name(order.action)} now"
                    return

    def _figures(self, judge: Judge, base: float, path: str | None) -> Iterator[Fact]:
        news, olds = (_mean_board(trials) for trials in (self._better, self._worse))
        for (kind, side, what), slot in self._model.slot.known.items():
            new, old = news[slot], olds[slot]
            if abs(new - old) >= _CLEARLY and (
                words := self._words((kind, side, what), new, old, path)
            ):
                boards = [copied(each.board) for each in self._worse]
                for board, source in zip(boards, self._better, strict=True):
                    board[slot] = source.board[slot]
                if (weight := self._value(judge, boards) - base) > 0 or kind in _HOLDINGS:
                    yield Fact(weight, words)

    def _means(self, read: Callable[..., float]) -> tuple[float, float]:
        return fmean([*map(read, self._better)]), fmean([*map(read, self._worse)])

    def _value(self, judge: Judge, boards: Sequence[rows.Board]) -> float:
        alike = Counter(board.tobytes() for board in boards)
        value = fmean([*map(as_value, judge.worths([*alike]))], [*alike.values()])
        return 1 - value if SIDES.index(self._side) else value

    def _words(self, slot: Name, new: float, old: float, path: str | None) -> str:
        """Nothing for the rules' bookkeeping, or for a difference that rounds away."""
        (kind, side, what), scenario, more = slot, self._scenario, round(new - old)
        who, name, often = scenario.name_of(side), scenario.name_of(what), _how_often(new, old)
        amount = f"{abs(more)} {'more' if more > 0 else 'less'} {name}"
        if kind in _HOLDINGS and (new > old) != (side == self._side):
            return ""  # If the judge likes that, it is the judge's noise.
        match kind:
            case "stock" if more:
                return f"{who} has {amount} to spend"
            case "coming" if more:
                return f"{who} makes {amount} a week"
            case "buildings" if more > 0:
                use = self._use(what, round(new), path)
                return f"{possessive(who)} {name} reaches level {round(new)}{use}"
            case "specialists" if more < 0:
                return f"{who} goes without {recruit_name(scenario, what)}"
            case "specialists" if more > 0 and what in scenario.veterans:
                return f"{who} has the {name} (“{scenario.veterans[what].summary.rstrip('.')}”)"
            case "specialists" if more > 0:
                return f"{who} has one more {name} to make {self._output(side, what)}"
            case "counters" if what == BLOCKADE and more > 0:
                return f"{who} is blockaded"
            case "counters" if what == CEASEFIRE_OFFER:
                return f"{possessive(who)} ceasefire offer stands{often}"
            case "counters" if new > old and any(
                action.needs.unlock == what for action in scenario.side_actions.values()
            ):
                return f"{who} secures {name}{often}"
        is_slight = round(new) == round(old) or (kind == "indexes" and abs(new - old) < 1.5)
        label = "" if is_slight else figure_name(scenario, slot)
        return label and f"{label} ends near {new:.0f}, not {old:.0f}"

    def _use(self, building: str, level: int, path: str | None) -> str:
        scenario = self._scenario
        for order in movers(scenario, set_up(scenario), path)[:1] if path else ():
            needed = buildings_for(scenario, scenario.actions[order.action].needs.buildings)
            if needed.get(building, 0) >= level:
                return f", which {scenario.name_of(order.action)} needs"
        made = listed(map(scenario.name_of, scenario.buildings[building].produces))
        return f", for more {made}" if made else ""

    def _output(self, side: str, kind: str) -> str:
        scenario = self._scenario
        buildings = (scenario.buildings[key] for key in scenario.lookups.buildings[side])
        made = {what: 0 for each in buildings if kind in each.staff for what in each.produces}
        return listed(map(scenario.name_of, made), "or") or "use of"


def recruit_name(scenario: Scenario, recruit: str) -> str:
    name = scenario.name_of(recruit)
    return f"the {name}" if recruit in scenario.veterans else one(name)


def figure_name(scenario: Scenario, slot: Name) -> str:
    """Of a number that a player follows on the screen, and else nothing."""
    kind, side, what = slot
    whose, name = possessive(scenario.name_of(side)), scenario.name_of(what)
    if kind in ("relations", "influence"):
        level = "level of " * (kind == "relations")
        return f"{whose} {level}{kind} with {in_sentence(scenario, what)}"
    if kind == "counters" and (scenario.counter_rule(what).path or what in scenario.veterans):
        return f"the count of {name if ':' in what else scenario.counter_rule(what).name}"
    return {
        "indexes": f"{whose} {name}",
        "strengths": gauge_name(scenario, what),
        "escalation": "escalation",
    }.get(kind, "")


def _mean_board(trials: Sequence[Trial]) -> list[float]:
    slots = zip(*(trial.board for trial in trials), strict=True)
    return [total / len(trials) for total in map(sum, slots)]


def _how_often(new: float, old: float) -> str:
    return "" if new >= _SURE and old <= 1 - _SURE else f" {new:.0%} of the time, not {old:.0%}"
