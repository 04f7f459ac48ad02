"""Choosing an action's target, with the chance and the damage of each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.play.menus import Menu, Row, target_menu
from conflict_tui.conflict2026.play.order_facts import order_card
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.text.orders import is_populated
from conflict_tui.conflict2026.text.wording import Fact, counted
from conflict_tui.core.search import Fit, fit
from conflict_tui.ui.plain.lines import matching

_IN_THE_ROW = ("Cost", "Damage", "Builds", "Shuts", "Target")


async def aim(prompts: SeatPrompts, plan: PlanPreview, action: str, words: str) -> Order | None:
    """None if the player backs out. `words` is what they have already typed of the target."""
    scenario, every = prompts.scenario, plan.candidates(action)
    if every == [None] or (len(every) == 1 and not (words or is_populated(scenario, every[0]))):
        return Order(action, every[0])
    # A target keeps its number for the week, even once the plan has used it up.
    known = {*plan.before(0).targets(action), *plan.targets(action)}
    menu = target_menu(plan, action)
    if words:
        rows = list(chain(*menu.values()))
        rows = [rows[at] for at in matching(words, [row.name.heading for row in rows])]
        if not rows:
            prompts.lines.say(f"{scenario.name_of(action)} has no target of that name.")
            return None
        rows = [row for row in rows if row.enabled] or rows[:1]
    else:
        groups = {head: [row for row in rows if row.value in known] for head, rows in menu.items()}
        rows = await _narrowed(prompts, {head: rows for head, rows in groups.items() if rows})
    if not rows:
        return None
    row, target = rows[0], str(rows[0].value)
    in_full = fit(scenario.name_of(target), words) >= Fit.START
    if rows[1:] or not words or (row.enabled and is_populated(scenario, target) and not in_full):
        options = list(_options(plan, action, rows))
        place = await prompts.lines.choose("Which target?", options, prompts.run_command)
        if place is None:
            return None
        row = rows[place]
    if not row.enabled:
        prompts.lines.say(row_in_words(row))
    return Order(action, str(row.value)) if row.enabled else None


async def _narrowed(prompts: SeatPrompts, menu: Menu) -> list[Row]:
    """There are too many sites to hear at once, so they are first narrowed by what they damage."""
    groups = list(menu.values())
    if len(groups) < 2 or groups[0][0].value not in prompts.scenario.sites:
        return list(chain(*groups))
    options = [f"{heading}: {counted(len(rows), 'site')}." for heading, rows in menu.items()]
    place = await prompts.lines.choose("What do you want to damage?", options, prompts.run_command)
    return [] if place is None else groups[place]


def _options(plan: PlanPreview, action: str, rows: Sequence[Row]) -> Iterator[str]:
    """Each row, and whatever else on its card sets it apart from the others."""
    cards = [order_card(plan, Order(action, str(row.value))).facts for row in rows]
    for row, card in zip(rows, cards, strict=True):
        own = (f for f in card if not (cards[1:] and all(f in each for each in cards)))
        more = in_words(fact for fact in own if row.enabled and fact.label not in _IN_THE_ROW)
        yield f"{row_in_words(row)} {more}".rstrip()


def row_in_words(row: Row) -> str:
    figures = "; ".join(each.heading for each in row.figures if each.heading)
    return f"{row.name.heading}{': ' * bool(figures)}{figures}."


def in_words(facts: Iterable[Fact]) -> str:
    return " ".join(f"{fact.label}: {fact.text}." for fact in facts)
