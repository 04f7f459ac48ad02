"""Step 6: building a plan, an order at a time."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.plain import situation
from conflict_tui.conflict2026.plain.prompts import SeatPrompts, look_up
from conflict_tui.conflict2026.plain.targets import aim
from conflict_tui.conflict2026.rules.consequences import risk
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.events import PlansRevealed
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.text import orders as words
from conflict_tui.conflict2026.text.wording import amounts, capital, counted
from conflict_tui.ui.plain.lines import ONWARD, matching, number_in

_FIRST_ACTION = 2
"""Number 1 submits the plan."""


async def plan(desk: SeatPrompts) -> Plan:
    return await _Planner(desk).run()


class _Planner:
    def __init__(self, desk: SeatPrompts) -> None:
        self._desk, self._scenario, self._say = desk, desk.scenario, desk.lines.say
        self._actions = desk.scenario.lookups.actions[desk.side]
        self._history: list[tuple[Order, ...]] = [()]

    @property
    def _orders(self) -> tuple[Order, ...]:
        return self._history[-1]

    def _sheet(self, orders: Iterable[Order]) -> PlanBuilder:
        return PlanBuilder(self._scenario, self._desk.board, self._desk.side, orders)

    async def run(self) -> Plan:
        desk = self._desk
        desk.tell(self._menu())
        desk.tell(("", *situation.race(self._scenario, desk.board, desk.side)))
        desk.tell((*situation.warnings(self._scenario, desk.board, desk.side, True), self._left()))
        warned = False
        while True:
            answer = await desk.ask("Which action? Enter to submit the plan.")
            if answer not in ONWARD and number_in(answer) != 1:
                await self._obey(answer)
                warned = answer == "a"
            elif self._orders or warned or not self._sheet(()).legal_orders():
                return Plan(self._orders)
            else:
                self._say("Your plan is empty. Submit it again to do nothing this week.")
                warned = True

    async def _obey(self, answer: str) -> None:
        command, _, rest = answer.partition(" ")
        places = [number_in(word) or 0 for word in rest.split()]
        match command:
            case "a" if not rest:
                advice, reason = self._desk.advice()
                self._say(f"The advisor's plan is filled in. {reason}")
                self._become(advice.orders if isinstance(advice, Plan) else ())
            case "u" | "undo":
                self._say("Undone." if self._history[1:] else "There is nothing to undo.")
                self._history[1:] = self._history[1:-1]
                self._read_back()
            case "l" | "list":
                self._desk.tell(self._menu())
            case "all":
                self._desk.tell(self._out_of_reach())
            case "plan":
                self._read_back()
            case "clear":
                self._become(())
            case "last" if earlier := self._last_week():
                self._become(earlier)
            case "last":
                self._say("There is no plan from last week to recall.")
            case "remove" | "move":
                self._rearrange(command, places)
            case "i" | "info":
                action = self._find(rest)[0]
                self._say(look_up(self._scenario, action) if action else "Try i 8, for action 8.")
            case _:
                await self._add(answer)

    def _find(self, answer: str) -> tuple[str | None, str]:
        """The action that an answer starts with, by number or by name, and the rest of it."""
        first, _, rest = answer.partition(" ")
        if (number := number_in(first)) is not None:
            known = 0 <= number - _FIRST_ACTION < len(self._actions)
            return self._actions[number - _FIRST_ACTION] if known else None, rest
        names, typed = [self._scenario.name_of(key) for key in self._actions], answer.split()
        for size in range(len(typed), 0, -1):
            if found := matching(" ".join(typed[:size]), names):
                if len(found) > 1:
                    self._desk.tell(f"{at + _FIRST_ACTION}. {names[at]}." for at in found)
                return self._actions[found[0]] if len(found) == 1 else None, " ".join(typed[size:])
        return None, ""

    async def _add(self, answer: str) -> None:
        desk, scenario, sheet = self._desk, self._scenario, self._sheet(self._orders)
        action, rest = self._find(answer)
        if action is None:
            self._say("Type an action's number, l to list them, a for advice, or ? for help.")
        elif sheet.missing(action):
            self._say(f"{scenario.name_of(action)}: {self._lacks(sheet, action)}.")
        elif order := await aim(desk, sheet, action, rest):
            self._history.append((*self._orders, order))
            facts = words.action_facts(scenario, action, desk.side, order.target)
            chance = words.describe_odds(scenario, odds(scenario, desk.board, desk.side, order))
            desk.tell(
                (
                    f"Added {words.order_title(scenario, desk.side, order)}. Chance: {chance}.",
                    " ".join(f"{f.label}: {f.text}." for f in facts if f.label != "Needs"),
                    self._left(),
                )
            )

    def _rearrange(self, command: str, places: list[int]) -> None:
        orders = list(self._orders)
        wanted = 2 if command == "move" else 1
        if len(places) != wanted or not all(1 <= place <= len(orders) for place in places):
            self._say(f"The plan has {counted(len(orders), 'order')}. Try remove 1, or move 2 1.")
            return
        order = orders.pop(places[0] - 1)
        if command == "move":
            orders.insert(places[1] - 1, order)
        self._become(orders)

    def _last_week(self) -> tuple[Order, ...]:
        revealed = (e for e in reversed(self._desk.snapshot.events) if isinstance(e, PlansRevealed))
        return next((event.plans[self._desk.side] for event in revealed), ())

    def _become(self, orders: Iterable[Order]) -> None:
        """Takes as many of these orders as are legal, and says why any is left out."""
        sheet = self._sheet(())
        for order in orders:
            if obstacles := sheet.obstacles(order):
                title = words.order_title(self._scenario, self._desk.side, order)
                self._say(f"Left out {title} ({explain(self._scenario, obstacles[0])}).")
            else:
                sheet.add(order)
        if tuple(sheet.orders) != self._orders:
            self._history.append(tuple(sheet.orders))
        self._read_back()

    def _read_back(self) -> None:
        scenario, desk = self._scenario, self._desk
        for place, order in enumerate(self._orders, 1):
            chance = odds(scenario, desk.board, desk.side, order).chance
            title = words.order_title(scenario, desk.side, order)
            self._say(f"Order {place} is {title}" + ("." if chance is None else f", {chance}%."))
        self._say(("" if self._orders else "Your plan is empty. ") + self._left())

    def _left(self) -> str:
        scenario, sheet = self._scenario, self._sheet(self._orders)
        line = f"You have {sheet.points} AP and {situation.stock(scenario, sheet.stock)} to spend."
        added = sum(risk(scenario, self._desk.side, order) for order in self._orders)
        return f"{line} The plan adds {added}% to the risk of a crisis." if added else line

    def _menu(self) -> Iterator[str]:
        scenario, desk, sheet = self._scenario, self._desk, self._sheet(self._orders)
        yield "1. Submit the plan."
        for number, key in enumerate(self._actions, _FIRST_ACTION):
            if targets := sheet.targets(key):
                action = scenario.actions[key]
                chances = {
                    odds(scenario, desk.board, desk.side, Order(key, t)).chance for t in targets
                }
                rolled = sorted(chance for chance in chances if chance is not None)
                span = " to ".join(map(str, dict.fromkeys(rolled[:1] + rolled[-1:])))
                terms = [amounts(scenario, action.cost)] if action.cost else []
                terms += [f"{span}%"] if span else []
                price = f" ({'; '.join(terms)})" if terms else ""
                yield f"{number}. {action.name}{price}. {self._gist(key)}"

    def _gist(self, key: str) -> str:
        """Its effect in figures, unless that depends on the target."""
        scenario, action = self._scenario, self._scenario.actions[key]
        facts = words.action_facts(scenario, key, self._desk.side)
        effects = [
            f.text if f.label != "Damage" else f"damage {f.text}"
            for f in facts
            if f.label in ("Damage", "On success")
        ]
        if action.target in ("building", "actor_or_enemy") or not effects:
            return action.summary
        return f"{capital(', '.join(effects))}."

    def _out_of_reach(self) -> Iterator[str]:
        sheet = self._sheet(self._orders)
        closed = [
            f"{number}. {self._scenario.name_of(key)}: {self._lacks(sheet, key)}."
            for number, key in enumerate(self._actions, _FIRST_ACTION)
            if sheet.missing(key)
        ]
        yield from ("Not available now:", *closed) if closed else ("Every action is available.",)

    def _lacks(self, sheet: PlanBuilder, action: str) -> str:
        return "; ".join(explain(self._scenario, each) for each in sheet.missing(action))
