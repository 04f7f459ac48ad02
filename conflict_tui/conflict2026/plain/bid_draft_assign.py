"""The three decisions that open a week: the bid, the draft and the assignment."""

from itertools import islice

from attrs import evolve

from conflict_tui.conflict2026.plain import situation
from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.play.editors import BidEditor, Editor, StaffingEditor
from conflict_tui.conflict2026.play.pages import veteran
from conflict_tui.conflict2026.play.preparation import (
    bid_facts,
    bid_warning,
    candidate,
    candidate_in_full,
    for_hire,
    ready_packages,
    staffing_facts,
)
from conflict_tui.conflict2026.rules import staffing as posts
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Pick, Staffing
from conflict_tui.conflict2026.rules.market import without
from conflict_tui.conflict2026.rules.tables import BUDGET, SIDES
from conflict_tui.conflict2026.text.outlook import INITIATIVE_PRIZE
from conflict_tui.conflict2026.text.wording import counted, one
from conflict_tui.ui.plain.lines import ONWARD, chosen, number_in


async def bid(prompts: SeatPrompts) -> Bid:
    context = prompts.context
    editor = BidEditor(prompts.context)
    money = prompts.scenario.name_of(BUDGET)
    most = editor.highest
    prompts.tell(
        (
            *prompts.headlines(),
            *sentences(bid_facts(context)),
            f"\nYou have {prompts.nation.stock[BUDGET]} {money}. Both bids are spent.",
            INITIATIVE_PRIZE,
            *islice(filter(None, (bid_warning(context, n) for n in range(most + 1))), 1),
        )
    )
    while True:
        amount = editor.decision.amount
        answer = await prompts.ask(f"Your bid, 0 to {most}? Enter for {amount}.", secret=True)
        number = amount if answer in ONWARD else number_in(answer)
        if number is not None and number <= most:
            return Bid(number)
        if answer == "a":
            if reason := await prompts.advise(editor):
                prompts.lines.say(f"The advisor would bid {editor.decision.amount}. {reason}")
        elif answer == "u":
            editor.undo()
        else:
            prompts.lines.say(f"Type a number from 0 to {most}, a for advice, or ? for help.")


async def pick(prompts: SeatPrompts) -> Pick:
    name, kinds = prompts.scenario.name_of, for_hire(prompts.context)
    if len(kinds) == 1:
        return Pick(kinds[0])
    listing = [f"{place}. {_candidate(prompts, kind)}" for place, kind in enumerate(kinds, 1)]
    prompts.tell(prompts.headlines())
    if not prompts.scenario.veterans.keys().isdisjoint(kinds):
        prompts.tell(situation.council(prompts.scenario, prompts.board, side) for side in SIDES)
    prompts.tell(listing)
    editor = Editor(prompts.context, Pick(kinds[0]))
    while True:
        proposed = editor.decision.specialist
        answer = await prompts.ask(f"Whom do you draft? Enter for the {name(proposed)}.")
        found = chosen(answer, [name(kind) for kind in kinds])
        if answer in ONWARD:
            return Pick(proposed)
        if len(found) == 1:
            return Pick(kinds[found[0]])
        if answer == "a":
            if reason := await prompts.advise(editor):
                advised = name(editor.decision.specialist)
                prompts.lines.say(f"The advisor would take the {advised}. {reason}")
        elif answer == "u":
            editor.undo()
        elif answer in ("l", "list"):
            prompts.tell(listing)
        else:
            prompts.lines.say(f"Type a number from 1 to {len(kinds)}, a for advice, or ? for help.")


def _candidate(prompts: SeatPrompts, kind: str) -> str:
    in_full = kind in prompts.scenario.specialists
    about = sentences(candidate_in_full(prompts.context, kind) if in_full else ())
    return " ".join(each.strip() for each in (sentence(candidate(prompts.context, kind)), *about))


async def assign(prompts: SeatPrompts) -> Assign:
    editor, name = StaffingEditor(prompts.context), prompts.scenario.name_of
    prompts.tell(prompts.headlines())
    if editor.restored:
        prompts.lines.say("This is as you left it, and not yet confirmed.")
    for kind, building in editor.proposed:
        prompts.lines.say(f"Proposed: your {name(kind)} moves into the {name(building)}.")
    if editor.leaving:
        await _send_home(prompts, editor)
    moves = _tell_assignment(prompts, editor)
    while True:
        answer, labels = await prompts.ask("Which move? Enter to confirm."), ["Confirm", *moves]
        found = chosen(answer, labels)
        if answer in ONWARD or found == [0]:
            return editor.decision
        if len(found) == 1:
            editor.revise(moves[labels[found[0]]])
        elif found:
            prompts.tell(f"{place + 1}. {labels[place]}." for place in found)
            continue
        elif answer == "a":
            if reason := await prompts.advise(editor):
                prompts.lines.say(f"The advisor's assignment is filled in. {reason}")
        elif answer not in ("l", "list") and not (answer == "u" and editor.undo()):
            nothing = "There is nothing to undo. " if answer == "u" else ""
            prompts.lines.say(f"{nothing}Type a move's number or its words, or ? for help.")
            continue
        moves = _tell_assignment(prompts, editor)


async def _send_home(prompts: SeatPrompts, editor: StaffingEditor) -> None:
    """Asks once for each veteran too many."""
    scenario, going = prompts.scenario, list[str]()
    prompts.lines.say(f"Your council has only {counted(scenario.rules.council_seats, 'seat')}.")
    for _ in editor.leaving:
        held = [key for key in editor.veterans if key not in going]
        labels = [sentence(veteran(scenario, prompts.nation, key)) for key in held]
        proposed = held.index(next(key for key in editor.leaving if key not in going))
        place = await prompts.lines.choose(
            "Who goes home?", labels, prompts.run_command, "As proposed", proposed
        )
        going.append(held[proposed if place is None else place])
    editor.revise(editor.sending_home(going))


def _tell_assignment(prompts: SeatPrompts, editor: StaffingEditor) -> dict[str, Assign]:
    """Lists the moves, and returns what each of them from number 2 on would lead to."""
    staffing = editor.decision.staffing
    scenario, nation, name = prompts.scenario, prompts.nation, prompts.scenario.name_of
    idle, moves = posts.reserve(nation, staffing), dict[str, Staffing]()
    for kind in (kind for kind, count in idle.items() if count):
        for key in posts.vacancies(scenario, nation, staffing, kind):
            moves[f"Put {one(name(kind))} in the {name(key)}"] = posts.placed(staffing, key, kind)
    for key, staff in staffing.items():
        for kind in staff:
            label = f"Take {one(name(kind))} out of the {name(key)}"
            moves[label] = {**staffing, key: without(staff, kind)}
    choices = {
        f"Keep the {name(leaver)}, not the {name(seated)}": editor.seating(leaver, seated)
        for leaver in editor.leaving
        for seated in editor.council
    } | {label: evolve(editor.decision, staffing=each) for label, each in moves.items()}
    prompts.tell(
        (
            f"At work: {situation.posts(scenario, staffing)}.",
            *sentences(staffing_facts(prompts.context, staffing)),
            *map(sentence, ready_packages(prompts.context, staffing)),
            *([f"Warning: {editor.idle_warning}"] if editor.idle_warning else []),
            *([f"Warning: {editor.farewell}"] if editor.leaving else []),
            *(f"{place}. {move}." for place, move in enumerate(("Confirm", *choices), 1)),
        )
    )
    return choices
