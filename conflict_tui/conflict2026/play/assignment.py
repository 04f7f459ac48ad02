"""What bears on the assignment: who goes home, who could lead, and what a staffing earns."""

from collections.abc import Iterator

from conflict_tui.conflict2026.play.editors import StaffingEditor
from conflict_tui.conflict2026.play.pages import veteran
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies
from conflict_tui.conflict2026.text.holdings import specialist_uses
from conflict_tui.conflict2026.text.wording import counted, listed, one


def staffing_notes(editor: StaffingEditor) -> Iterator[Entry]:
    """Who has no seat in the council, and the packages that wait only for a specialist."""
    context, staffing = editor.context, editor.decision.staffing
    scenario, nation = context.scenario, context.snapshot.view.nation
    if names := listed(f"the {scenario.name_of(key)}" for key in editor.leaving):
        yield Entry(f"The council is full: you send {names} home.", tone="warning", mark="⚠")
    for threat in context.outlook.threats_by(context.side):
        action = scenario.actions[threat.launch.order.action]
        kind = action.needs.specialist
        if threat.launch.this_week and kind and nation.specialists[kind]:
            leader = f"{one(scenario.name_of(kind))} in reserve."
            if reserve(nation, staffing)[kind]:
                yield Entry(f"You can launch {action.name}, with {leader}", tone="good", mark="✓")
            else:
                words = f"To launch {action.name} this week, put {leader}"
                yield Entry(words, tone="accent", mark="▸")


def staffing_facts(editor: StaffingEditor, staffing: Staffing) -> list[Section]:
    """Who would be in reserve under a staffing, and what it would earn."""
    context = editor.context
    scenario, side, name = context.scenario, context.side, context.scenario.name_of
    nation, idle = context.snapshot.view.nation, []
    for kind, count in reserve(nation, staffing).items():
        if count and kind in scenario.specialists:
            free = len(vacancies(scenario, nation, staffing, kind))
            leads = listed(map(name, specialist_uses(scenario, side, kind)[1]), "or")
            details = (f"can command {leads}",) if leads and free else ()
            slots = f"({counted(free, 'slot')})" if free else ""
            idle.append(Entry(name(kind) + f" ×{count}" * (count > 1), details, note=slots))
    before = income(scenario, context.board, side)
    earned = [
        Entry(name(key), tone=tone, note=f"+{amount}")
        for key, amount in income(scenario, context.board, side, staffing).items()
        for more in [amount - before[key]]
        for tone in ["good" if more > 0 else "bad" if more else ""]
        if amount or more
    ]
    leaving = [veteran(scenario, nation, key) for key in editor.leaving]
    return [
        Section("Goes home", leaving),
        Section("Next week's income", earned),
        Section("In reserve", idle),
    ]
