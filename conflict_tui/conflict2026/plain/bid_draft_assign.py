"""The three decisions that open a week: the bid, the draft and the assignment."""

from collections.abc import Iterator
from itertools import islice

from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.play.assignment import staffing_facts, staffing_notes
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import (
    BidEditor,
    DecisionT,
    Editor,
    PickEditor,
    StaffingEditor,
)
from conflict_tui.conflict2026.play.preparation import (
    bid_facts,
    bid_warning,
    candidate,
    candidate_in_full,
    for_hire,
)
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Pick
from conflict_tui.conflict2026.rules.initiative import first_player
from conflict_tui.conflict2026.rules.tables import BUDGET
from conflict_tui.conflict2026.text.wording import listed, one
from conflict_tui.ui.plain.lines import ONWARD, chosen, number_in

_LIST = ("l", "list")
_HOW_TO_FREE = "To free somebody, type take and their kind. l lists who works where."


async def bid(prompts: SeatPrompts) -> Bid:
    context, editor = prompts.context, BidEditor(prompts.context)
    amounts = range(editor.highest + 1)
    prompts.tell((*prompts.headlines(), *sentences(bid_facts(context))))
    held, money = prompts.nation.stock[BUDGET], prompts.scenario.name_of(BUDGET)
    tie = prompts.scenario.name_of(first_player(prompts.scenario, prompts.board.week))
    prompts.lines.say(f"You have {held} {money}. Both bids are spent. A tie goes to {tie}.")
    prompts.tell(islice(filter(None, (bid_warning(context, n) for n in amounts)), 1))
    while True:
        question = f"Your bid, 0 to {editor.highest}? Enter for {editor.decision.amount}."
        if (answer := await prompts.ask(question, secret=True)) in ONWARD:
            return editor.decision
        if (number := number_in(answer)) is not None and number in amounts:
            return Bid(number)
        await _edit(prompts, editor, answer, f"a number from 0 to {editor.highest}")


async def pick(prompts: SeatPrompts) -> Pick:
    context, kinds = prompts.context, for_hire(prompts.context)
    names, editor = list(map(prompts.scenario.name_of, kinds)), PickEditor(context)
    if len(kinds) == 1:
        return editor.decision
    prompts.tell((*prompts.headlines(), *_candidates(context, brief=True)))
    while True:
        proposed = prompts.scenario.name_of(editor.decision.specialist)
        if (answer := await prompts.ask(f"Whom do you hire? Enter for the {proposed}.")) in ONWARD:
            return editor.decision
        if len(found := chosen(answer, names)) == 1:
            return Pick(kinds[found[0]])
        if answer in _LIST:
            prompts.tell(_candidates(context, brief=False))
        else:
            await _edit(prompts, editor, answer, f"a number from 1 to {len(kinds)}")


def _candidates(context: StepContext, *, brief: bool) -> Iterator[str]:
    """In `brief`, what a kind of specialist is for is said only the first time."""
    for place, kind in enumerate(for_hire(context), 1):
        more = candidate_in_full(context, kind)[kind in context.scenario.veterans :]
        wanted = context.is_news(kind) or not brief
        wanted = place == 1 if kind in context.scenario.veterans else wanted  # The council.
        told = (sentence(candidate(context, kind)), *sentences(more if wanted else ()))
        yield f"{place}. {' '.join(map(str.strip, told))}"


async def _edit(prompts: SeatPrompts, editor: Editor[DecisionT], answer: str, wanted: str) -> bool:
    """Takes advice or undoes, and says whether it did. Otherwise it says what is `wanted`."""
    if answer == "a":
        if reason := await prompts.advise(editor):
            prompts.lines.say(f"The advisor's choice is filled in. {reason}")
        return bool(reason)
    if not (undone := answer == "u" and editor.undo()):
        nothing = "There is nothing to undo. " * (answer == "u")
        prompts.lines.say(f"{nothing}Type {wanted}, a for advice, or ? for help.")
    return undone


async def assign(prompts: SeatPrompts) -> Assign:
    editor, name = StaffingEditor(prompts.context), prompts.scenario.name_of
    if not any(prompts.nation.specialists.values()):
        return editor.decision
    prompts.tell(prompts.headlines())
    if editor.restored:
        prompts.lines.say("This is as you left it, and not yet confirmed.")
    if proposed := [f"your {name(k)} moves into the {name(to)}" for k, to in editor.proposed]:
        prompts.lines.say(f"Proposed: {'; '.join(dict.fromkeys(proposed))}.")
    moves, proposed_council = _tell_assignment(prompts, editor), editor.council
    warned = False
    while True:
        answer, labels = await prompts.ask("Which move? Enter to confirm."), ["Confirm", *moves]
        found = chosen(answer, labels)
        if answer in ONWARD or found == [0]:
            if warned or editor.advised or not editor.leaving or editor.council != proposed_council:
                return editor.decision
            warned, names = True, listed(f"the {name(key)}" for key in editor.leaving)
            prompts.lines.say(f"Choose who stays, or confirm again to send {names} home.")
        elif found[1:]:
            prompts.tell(f"{place + 1}. {labels[place]}." for place in found)
        elif found:
            editor.revise(moves[labels[found[0]]])
            moves = _tell_assignment(prompts, editor)
        elif answer in _LIST or await _edit(
            prompts, editor, answer, "a move's number or its words"
        ):
            moves = _tell_assignment(prompts, editor, every=answer in _LIST)


def _tell_assignment(
    prompts: SeatPrompts, editor: StaffingEditor, *, every: bool = False
) -> dict[str, Assign]:
    """Lists the moves, and returns what each of them from number 2 on would lead to."""
    name, staffing = prompts.scenario.name_of, editor.decision.staffing
    moves = {
        f"Keep the {name(leaver)}, not the {name(seated)}": editor.seating(leaver, seated)
        for leaver in editor.leaving
        for seated in editor.council
    } | {
        f"Put {one(name(kind))} in the {name(key)}": editor.posting(
            key, prompts.nation.buildings[key], kind
        )
        for key in editor.open_posts
        for kind in editor.candidates(key)
    }
    told = [f"{place}. {move}." for place, move in enumerate(("Confirm", *moves), 1)]
    for key, staff in staffing.items():
        for kind in dict.fromkeys(staff):
            label = f"Take {one(name(kind))} out of the {name(key)}"
            moves[label] = editor.posting(key, staff.index(kind), None)
            told += [f"{len(moves) + 1}. {label}."] * every
    notes = list(staffing_notes(editor))
    told += [_HOW_TO_FREE] * (prompts.context.is_news(_HOW_TO_FREE) or bool(notes))
    prompts.tell((*sentences(staffing_facts(editor, staffing)), *map(sentence, notes)))
    prompts.tell([f"Warning: {editor.idle_warning}"] * bool(editor.idle_warning) + told)
    return moves
