"""The three decisions that open a week: the bid, the draft and the assignment."""

from collections import Counter

from conflict_tui.conflict2026.plain import situation
from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.rules import staffing as posts
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Pick, Staffing
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.initiative import first_player, highest_bid
from conflict_tui.conflict2026.rules.market import without
from conflict_tui.conflict2026.rules.scenario import BUDGET, ENEMY
from conflict_tui.conflict2026.text.holdings import specialist_uses
from conflict_tui.conflict2026.text.wording import listed, one, people
from conflict_tui.ui.plain.lines import ONWARD, matching, number_in


async def bid(desk: SeatPrompts) -> Bid:
    scenario, board, enemy = desk.scenario, desk.board, ENEMY[desk.side]
    most, amount = highest_bid(scenario, board, desk.side), 0
    desk.tell(
        (
            f"On the market: {people(scenario, Counter(board.market))}.",
            f"You have {desk.nation.stock[BUDGET]} Budget, and {scenario.name_of(enemy)} has "
            f"{board.nations[enemy].stock[BUDGET]}. Both bids are spent. "
            f"A tie goes to {scenario.name_of(first_player(scenario, board.week))}.",
            *situation.warnings(scenario, board, desk.side, staffed=False),
        )
    )
    while True:
        answer = await desk.ask(f"Your bid, 0 to {most}? Enter for {amount}.", secret=True)
        number = amount if answer in ONWARD else number_in(answer)
        if number is not None and number <= most:
            return Bid(number)
        if answer == "a":
            advice, reason = desk.advice()
            amount = advice.amount if isinstance(advice, Bid) else 0
            desk.lines.say(f"The advisor would bid {amount}. {reason}")
        elif answer == "u":
            amount = 0
        else:
            desk.lines.say(f"Type a number from 0 to {most}, a for advice, or ? for help.")


async def pick(desk: SeatPrompts) -> Pick:
    name, kinds = desk.scenario.name_of, list(dict.fromkeys(desk.board.market))
    if len(kinds) == 1:
        return Pick(kinds[0])
    listing = [f"{place}. {_candidate(desk, kind)}" for place, kind in enumerate(kinds, 1)]
    desk.tell(listing)
    proposed = kinds[0]
    while True:
        answer = await desk.ask(f"Whom do you draft? Enter for the {name(proposed)}.")
        number, found = number_in(answer), matching(answer, [name(kind) for kind in kinds])
        if answer in ONWARD:
            return Pick(proposed)
        if number is not None and 1 <= number <= len(kinds):
            return Pick(kinds[number - 1])
        if len(found) == 1:
            return Pick(kinds[found[0]])
        if answer == "a":
            advice, reason = desk.advice()
            proposed = advice.specialist if isinstance(advice, Pick) else proposed
            desk.lines.say(f"The advisor would take the {name(proposed)}. {reason}")
        elif answer == "u":
            proposed = kinds[0]
        elif answer in ("l", "list"):
            desk.tell(listing)
        else:
            desk.lines.say(f"Type a number from 1 to {len(kinds)}, a for advice, or ? for help.")


def _candidate(desk: SeatPrompts, kind: str) -> str:
    scenario, nation, name = desk.scenario, desk.nation, desk.scenario.name_of
    places, errands = specialist_uses(scenario, desk.side, kind)
    free = [
        f"the {name(key)}, making {situation.stock(scenario, scenario.buildings[key].produces)}"
        for key in dict.fromkeys(posts.vacancies(scenario, nation, nation.staffing, kind))
    ]
    line = f"{name(kind)}: you have {nation.specialists[kind] or 'none'}."
    if free:
        line += f" Could work now in {'; or in '.join(free)}."
    elif places:
        line += f" No free slot yet; works in {listed(map(name, places), 'or')}."
    return f"{line} From reserve, unlocks {listed(map(name, errands))}." if errands else line


async def assign(desk: SeatPrompts) -> Assign:
    scenario, nation, name = desk.scenario, desk.nation, desk.scenario.name_of
    history = [nation.staffing]
    for kind, building in posts.proposed_moves(scenario, nation):
        history.append(posts.placed(history[-1], building, kind))
        desk.lines.say(f"Proposed: your {name(kind)} moves into the {name(building)}.")
    moves = _tell_assignment(desk, history[-1])
    while True:
        answer = await desk.ask("Which move? Enter to confirm.")
        number = number_in(answer)
        if answer in ONWARD or number == 1:
            return Assign(history[-1])
        if number is not None and 2 <= number <= len(moves) + 1:
            history.append(moves[number - 2])
        elif answer == "a":
            advice, reason = desk.advice()
            history.append(advice.staffing if isinstance(advice, Assign) else history[-1])
            desk.tell((f"The advisor's assignment is filled in. {reason}",))
        elif answer == "u" and len(history) > 1:
            history.pop()
        elif answer not in ("l", "list"):
            nothing = "There is nothing to undo. " * (answer == "u")
            desk.lines.say(f"{nothing}Type a number from 1 to {len(moves) + 1}, or ? for help.")
            continue
        moves = _tell_assignment(desk, history[-1])


def _tell_assignment(desk: SeatPrompts, staffing: Staffing) -> list[Staffing]:
    """Lists the moves, and returns what each of them from number 2 on would lead to."""
    scenario, nation, name = desk.scenario, desk.nation, desk.scenario.name_of
    idle, moves = posts.reserve(nation, staffing), {}
    for kind in (kind for kind, count in idle.items() if count):
        for key in posts.vacancies(scenario, nation, staffing, kind):
            moves[f"Put {one(name(kind))} in the {name(key)}"] = posts.placed(staffing, key, kind)
    for key, staff in staffing.items():
        for kind in staff:
            errands = listed(map(name, specialist_uses(scenario, desk.side, kind)[1]), "or")
            why = f", to be free for {errands}" if errands and not idle[kind] else ""
            label = f"Take {one(name(kind))} out of the {name(key)}{why}"
            moves[label] = {**staffing, key: without(staff, kind)}
    earned = income(scenario, desk.board, desk.side, staffing)
    desk.tell(
        (
            f"At work: {situation.posts(scenario, staffing)}.",
            f"In reserve: {people(scenario, idle)}.",
            f"Next week's income would be {situation.stock(scenario, earned)}.",
            *(f"{place}. {move}." for place, move in enumerate(("Confirm", *moves), 1)),
        )
    )
    return list(moves.values())
