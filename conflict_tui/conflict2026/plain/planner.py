"""Step 6: building a plan, an order at a time."""

from collections.abc import Iterator
from itertools import count

from conflict_tui.conflict2026.plain.prompts import SeatPrompts, look_up
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.plain.targets import aim, in_words, row_in_words
from conflict_tui.conflict2026.play.briefing import timing
from conflict_tui.conflict2026.play.editors import LeftOut, PlanEditor
from conflict_tui.conflict2026.play.menus import action_menu
from conflict_tui.conflict2026.play.order_facts import (
    action_card,
    order_card,
    plan_damage,
    plan_risks,
    request_answer,
)
from conflict_tui.conflict2026.play.war_plan import open_step
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.text import orders as words
from conflict_tui.conflict2026.text.wording import amounts, counted
from conflict_tui.ui.plain.lines import ONWARD, matching, number_in

_FIRST_ACTION = 2
"""Number 1 submits the plan."""
_SAID_ELSEWHERE = ("Needs", "Cost", "Price", "Escalation", "Crisis risk")
"""In an order's row, or in the totals that follow it."""


async def plan(prompts: SeatPrompts) -> Plan:
    return await _Planner(prompts).run()


class _Planner:
    def __init__(self, prompts: SeatPrompts) -> None:
        self._prompts, self._scenario, self._say = prompts, prompts.scenario, prompts.lines.say
        self._actions = prompts.scenario.lookups.actions[prompts.side]
        self._editor = PlanEditor(prompts.context)
        prompts.plan = lambda: self._editor.preview

    async def run(self) -> Plan:
        prompts = self._prompts
        prompts.tell((*self._menu(brief=True), "", *prompts.headlines()))
        prompts.tell([f"{timing(prompts.context)}."] * bool(self._scenario.rules.max_bid))
        if self._editor.restored:
            self._say("This is the plan as you left it, not yet submitted.")
            self._read_back()
        else:
            self._say(self._left())
        answer = ""
        while True:
            prompts.teach(plan := self._editor.preview)
            earlier, answer = answer, await prompts.ask("Which action? Enter to submit the plan.")
            if answer not in ONWARD and number_in(answer) != 1:
                await self._handle(answer)
            elif answer not in (*ONWARD, earlier) and plan.orders and plan.legal_orders():
                # A 1 may have been meant for a list of targets that never came.
                self._say(f"You have {counted(plan.points, 'action point')} left. 1 again submits.")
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
            case "step" if order := open_step(self._prompts.context, editor.preview):
                self._append(order)
            case "step":
                self._say("No step of the war plan can go into the plan now. w lists them.")
            case "why":
                self._prompts.tell(list(self._why()) or ["Add an order first."])
            case "u" | "undo":
                self._say("Undone." if editor.undo() else "There is nothing to undo.")
                self._read_back()
            case "l" | "list" | "all":
                self._prompts.tell(self._menu(show_all=command == "all"))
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
        prompts, builder = self._prompts, self._editor.preview
        action, rest = self._find(answer)
        if action is None:
            self._say("Type an action's number, l to list them, a for advice, or ? for help.")
        elif builder.missing(action) and not rest:
            reasons = (explain(self._scenario, each) for each in builder.missing(action))
            self._say(f"{self._scenario.name_of(action)}: {'; '.join(reasons)}.")
        elif order := await aim(prompts, builder, action, rest):
            self._append(order)

    def _append(self, order: Order) -> None:
        card, title = order_card(self._editor.preview, order), self._title(order)
        self._editor.add(order)
        facts = in_words(fact for fact in card.facts if fact.label not in _SAID_ELSEWHERE)
        warnings = map(sentence, card.warnings)
        added = f"Added {title}. {sentence(card.chance)}".strip()
        self._prompts.tell((added, facts, *warnings, self._left()))

    def _title(self, order: Order) -> str:
        return words.order_title(self._scenario, self._prompts.side, order)

    def _why(self) -> Iterator[str]:
        plan = self._editor.preview
        for place, order in enumerate(plan.orders):
            parts = words.describe_odds(self._scenario, plan.before(place).odds(order))
            yield f"{self._title(order)}: {parts}."

    def _foil(self, numbers: list[int]) -> None:
        suggested = [f.order for _, foils in self._editor.preview.suggested_foils() for f in foils]
        if len(numbers) == 1 and 1 <= numbers[0] <= len(suggested):
            self._editor.add(suggested[numbers[0] - 1], first=True)
            self._read_back()
        else:
            self._say("No such foil is suggested. l lists any that are, and f the threats.")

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
        for order, obstacle in left_out:
            self._say(f"Left out {self._title(order)} ({explain(self._scenario, obstacle)}).")
        for place, order in enumerate(self._editor.orders, 1):
            chance, title = self._editor.preview.chances[place - 1], self._title(order)
            self._say(f"Order {place} is {title}" + ("." if chance is None else f", {chance}%."))
        self._say(("" if self._editor.orders else "Your plan is empty. ") + self._left())
        self._prompts.tell(sentences([plan_damage(self._editor.preview)]))

    def _left(self) -> str:
        """What remains to spend, and what the plan will bring about."""
        scenario, plan = self._scenario, self._editor.preview
        stock = amounts(scenario, plan.stock) if any(plan.stock.values()) else "nothing"
        left = f"{counted(plan.points, 'action point')} and {stock}"
        told = [f"You have {left} to spend.", *map(sentence, plan_risks(plan))]
        told += [f"Request: {sentence(answer)}" for answer in request_answer(plan) if plan.orders]
        return " ".join(told)

    def _menu(self, *, show_all: bool = False, brief: bool = False) -> Iterator[str]:
        """In `brief`, what an action does is told once, and a package again when it changes."""
        plan, foils = self._editor.preview, count(1)
        yield "1. Submit the plan."
        for heading, rows in action_menu(plan, show_all=show_all).items():
            yield from [f"{heading}:"] if heading else []
            for row in rows:
                if isinstance(key := row.value, Order):
                    yield f"foil {next(foils)}: {row_in_words(row)}"
                    continue
                card, open_ended = action_card(plan, key), self._scenario.actions[key].target
                effects = in_words(f for f in card.facts if f.label in words.EFFECTS)
                about = effects if effects and open_ended != "actor_or_enemy" else card.summary
                grows = key in self._scenario.lookups.packages[plan.side]
                wanted = row.enabled and (plan.context.is_news(key, about * grows) or not brief)
                number = self._actions.index(key) + _FIRST_ACTION
                yield f"{number}. {row_in_words(row)} {about * wanted}"
