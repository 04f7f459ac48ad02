"""Step 6: building a plan, an order at a time."""

from collections.abc import Iterator

from conflict_tui.conflict2026.plain import situation
from conflict_tui.conflict2026.plain.prompts import SeatPrompts, look_up
from conflict_tui.conflict2026.plain.targets import aim
from conflict_tui.conflict2026.play.briefing import timing
from conflict_tui.conflict2026.play.editors import LeftOut, PlanEditor
from conflict_tui.conflict2026.play.outlook import Threat
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.preemption import Foil
from conflict_tui.conflict2026.text import orders as words
from conflict_tui.conflict2026.text import outlook
from conflict_tui.conflict2026.text.wording import amounts, capital, counted
from conflict_tui.ui.plain.lines import ONWARD, matching, number_in

_FIRST_ACTION = 2
"""Number 1 submits the plan."""


async def plan(prompts: SeatPrompts) -> Plan:
    return await _Planner(prompts).run()


class _Planner:
    def __init__(self, prompts: SeatPrompts) -> None:
        self._prompts, self._scenario, self._say = prompts, prompts.scenario, prompts.lines.say
        self._actions = prompts.scenario.lookups.actions[prompts.side]
        self._editor = PlanEditor(prompts.context)

    async def run(self) -> Plan:
        prompts = self._prompts
        prompts.teach(self._editor.preview)
        prompts.tell(self._menu())
        prompts.tell(("", *situation.race(self._scenario, prompts.board, prompts.side)))
        prompts.tell((*situation.warnings(prompts.context), *self._foils()))
        self._say(f"{timing(prompts.context)}.")
        if self._editor.restored:
            self._say("This is the plan as you left it, not yet submitted.")
            self._read_back()
        else:
            self._say(self._left())
        while True:
            answer = await prompts.ask("Which action? Enter to submit the plan.")
            if answer not in ONWARD and number_in(answer) != 1:
                await self._handle(answer)
                prompts.teach(self._editor.preview)
            elif self._editor.confirm():
                return self._editor.decision
            else:
                self._say("Your plan is empty. Submit it again to do nothing this week.")

    async def _handle(self, answer: str) -> None:
        editor, (command, _, rest) = self._editor, answer.partition(" ")
        places = [number_in(word) or 0 for word in rest.split()]
        match command:
            case "a" if not rest:
                if reason := await self._prompts.advise(editor):
                    self._say(f"The advisor's plan is filled in. {reason}")
                    self._read_back()
            case "foil":
                self._foil(places)
            case "u" | "undo":
                self._say("Undone." if editor.undo() else "There is nothing to undo.")
                self._read_back()
            case "l" | "list":
                self._prompts.tell((*self._menu(), *self._foils()))
            case "all":
                self._prompts.tell(self._out_of_reach())
            case "plan":
                self._read_back()
            case "clear":
                self._read_back(editor.replace(()))
            case "last" if editor.last_week:
                self._read_back(editor.recall())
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
                    self._prompts.tell(f"{at + _FIRST_ACTION}. {names[at]}." for at in found)
                return self._actions[found[0]] if len(found) == 1 else None, " ".join(typed[size:])
        return None, ""

    async def _add(self, answer: str) -> None:
        prompts, scenario, builder = self._prompts, self._scenario, self._editor.preview
        action, rest = self._find(answer)
        if action is None:
            self._say("Type an action's number, l to list them, a for advice, or ? for help.")
        elif builder.missing(action):
            self._say(f"{scenario.name_of(action)}: {self._lacks(builder, action)}.")
        elif order := await aim(prompts, builder, action, rest):
            self._editor.add(order)
            facts = words.action_facts(scenario, action, prompts.side, order.target)
            facts = [fact for fact in facts if fact.label not in ("Needs", "Site holds")]
            facts += [fact for fact in builder.facts(order) if fact.label != "Price"]
            chance = words.describe_odds(scenario, builder.odds(order))
            prompts.tell(
                (
                    f"Added {words.order_title(scenario, prompts.side, order)}. Chance: {chance}.",
                    " ".join(f"{f.label}: {f.text}." for f in facts),
                    self._left(),
                )
            )

    def _suggested(self) -> list[tuple[Threat, Foil]]:
        return [(t, foil) for t, foils in self._editor.preview.suggested_foils() for foil in foils]

    def _foils(self) -> Iterator[str]:
        scenario = self._scenario
        for number, (threat, foil) in enumerate(self._suggested(), 1):
            told = outlook.describe_foil(scenario, self._prompts.side, foil)
            package = scenario.name_of(threat.launch.order.action)
            yield f"foil {number}: {told}, which stops {package}."

    def _foil(self, numbers: list[int]) -> None:
        suggested = self._suggested()
        if len(numbers) == 1 and 1 <= numbers[0] <= len(suggested):
            self._editor.add(suggested[numbers[0] - 1][1].order, first=True)
            self._read_back()
        else:
            self._prompts.tell(
                list(self._foils()) or ["No foil is suggested. f lists the threats."]
            )

    def _rearrange(self, command: str, places: list[int]) -> None:
        orders = self._editor.orders
        wanted = 2 if command == "move" else 1
        if len(places) != wanted or not all(1 <= place <= len(orders) for place in places):
            self._say(f"The plan has {counted(len(orders), 'order')}. Try remove 1, or move 2 1.")
            return
        if command == "move":
            self._editor.move(places[0] - 1, places[1] - 1)
        else:
            self._editor.drop(places[0] - 1)
        self._read_back()

    def _read_back(self, left_out: LeftOut = ()) -> None:
        scenario, prompts = self._scenario, self._prompts
        for order, obstacle in left_out:
            title = words.order_title(scenario, prompts.side, order)
            self._say(f"Left out {title} ({explain(scenario, obstacle)}).")
        for place, order in enumerate(self._editor.orders, 1):
            chance = self._editor.preview.chances[place - 1]
            title = words.order_title(scenario, prompts.side, order)
            self._say(f"Order {place} is {title}" + ("." if chance is None else f", {chance}%."))
        self._say(("" if self._editor.orders else "Your plan is empty. ") + self._left())

    def _left(self) -> str:
        """What remains to spend, and what the plan will bring about."""
        scenario, plan = self._scenario, self._editor.preview
        now, then = plan.before(0).forecast, plan.forecast
        told = [f"You have {plan.points} AP and {situation.stock(scenario, plan.stock)} to spend"]
        if then.escalation != now.escalation:
            told.append(f"The plan takes escalation from {now.escalation} to {then.escalation}")
        if then.escalation_if_successful < then.escalation:
            told.append(f"Escalation is {then.escalation_if_successful} if all goes well")
        if then.crisis_chance != now.crisis_chance:
            told.append(f"The chance of a crisis is {then.crisis_chance}% or more")
        told += [f"Warning: {warning}" for warning in plan.warnings]
        if then.heeds_request is not None and (asked := plan.board.request):
            outcome = outlook.request_outcome(scenario, asked, heeded=then.heeds_request)
            told.append(f"It {'heeds' if then.heeds_request else 'refuses'} the request: {outcome}")
        return " ".join(f"{sentence}." for sentence in told)

    def _menu(self) -> Iterator[str]:
        scenario, builder = self._scenario, self._editor.preview
        yield "1. Submit the plan."
        for number, key in enumerate(self._actions, _FIRST_ACTION):
            if targets := builder.targets(key):
                action = scenario.actions[key]
                chances = {builder.odds(Order(key, t)).chance for t in targets}
                rolled = sorted(chance for chance in chances if chance is not None)
                span = " to ".join(map(str, dict.fromkeys(rolled[:1] + rolled[-1:])))
                terms = [amounts(scenario, action.cost)] if action.cost else []
                terms += [f"{span}%"] if span else []
                price = f" ({'; '.join(terms)})" if terms else ""
                yield f"{number}. {action.name}{price}. {self._effect(key)}"

    def _effect(self, key: str) -> str:
        """Its effect in figures, unless that depends on the target."""
        scenario, action = self._scenario, self._scenario.actions[key]
        facts = words.action_facts(scenario, key, self._prompts.side)
        effects = [
            f.text if f.label != "Damage" else f"damage {f.text}"
            for f in facts
            if f.label in ("Damage", "On success")
        ]
        if action.target in ("building", "actor_or_enemy") or not effects:
            return action.summary
        return f"{capital(', '.join(effects))}."

    def _out_of_reach(self) -> Iterator[str]:
        builder = self._editor.preview
        closed = [
            f"{number}. {self._scenario.name_of(key)}: {self._lacks(builder, key)}."
            for number, key in enumerate(self._actions, _FIRST_ACTION)
            if builder.missing(key)
        ]
        yield from ("Not available now:", *closed) if closed else ("Every action is available.",)

    def _lacks(self, builder: PlanBuilder, action: str) -> str:
        return "; ".join(explain(self._scenario, each) for each in builder.missing(action))
