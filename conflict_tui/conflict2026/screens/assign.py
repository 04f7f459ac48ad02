"""Step 5: specialists into buildings, or into reserve."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.timer import Timer
from textual.widget import Widget

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import StaffingEditor
from conflict_tui.conflict2026.play.pages import veteran
from conflict_tui.conflict2026.play.preparation import ready_packages, staffing_facts
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.decisions import Assign, Staffing
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.text.holdings import building_gives, building_staff
from conflict_tui.conflict2026.text.wording import amounts
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    Words,
    fitted,
    line,
    padded,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import one_line
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_CHIP = 12
_COUNCIL = ""
"""In place of a building, in the rows for the council's seats."""
_PACKAGES_SHOWN = 2
_FULL_NAMES = 140
_FRAMES = 14
"""For one specialist's walk from the reserve, at 30 a second."""


class AssignScreen(DecisionScreen[Assign]):
    HELP = """
        A building has one slot for each level, and each staffed slot yields its resource next
        week. Staff also add to the chance of actions that cost what they produce.

        Enter on a slot fills it from the reserve, tries the next kind that fits, or empties it.

        Anyone with exactly one vacancy to go to has been moved there as a proposal; at the
        brisk pace, anyone with any. Nothing is final until you confirm, and it all carries over.

        A package needs a specialist in reserve, so take yours out of their building in the week
        that you launch it. With a veteran too many, Enter on a seat of the council swaps who stays.
    """
    BINDINGS = [
        Binding("space", "change", show=False),
        Binding("x,delete,backspace", "vacate", "Empty the slot", show=False),
    ]
    CARD_VIEW = "Buildings"
    editor: StaffingEditor

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._slots = Chooser(title="Buildings", filterable=False, id="slots", classes="panel")
        self._slots.border_subtitle = keycap("enter", "fills or empties a slot")
        self._staff = self.page("Staff", self._facts, "sidebar")
        self._building = self.track(Panel(self._about, title="Building", id="building"))
        self._walking: list[tuple[str, str]] = []
        """Proposals that the decision already holds, but that are still to be seen arriving."""
        self._frame = 0
        self._considered = False
        """Whether the player has taken advice or been warned, since their last change."""
        self._seats_weighed = False
        self._timer: Timer | None = None

    def compose_content(self) -> ComposeResult:
        with Container(classes="column"):
            yield from (self._slots, self._building)
        yield self._staff

    def first_focus(self) -> Widget:
        return self._slots

    def new_editor(self) -> StaffingEditor:
        return StaffingEditor(self.context)

    def prepare(self) -> None:
        self.editor = self.new_editor()
        self._walking, self._frame = list(self.editor.proposed) if look().animation else [], 0
        self._slots.reset()
        self.show_decision()
        self._select_next_slot()
        self._considered = self._seats_weighed = False

    def fit_to_window(self) -> None:
        super().fit_to_window()
        self._slots.set_choices(self._rows())

    def status(self, width: int) -> Lines:
        packages = ready_packages(self.context, self.decision.staffing)
        leaving = (
            [Entry(self.editor.farewell, tone="warning", mark="⚠")] if self.editor.leaving else []
        )
        notes = [one_line(self.context, each, width) for each in (*leaving, *packages)]
        return super().status(width) + notes[:_PACKAGES_SHOWN]

    def _facts(self, context: StepContext) -> list[Section]:
        nation = context.snapshot.view.nation
        leaving = [veteran(context.scenario, nation, key) for key in self.editor.leaving]
        return [Section("Goes home", leaving), *staffing_facts(context, self._in_place())]

    def begin(self) -> None:
        super().begin()
        if self._walking:
            self._timer = self.set_interval(look().animation / 30, self._walk)

    def end(self) -> None:
        super().end()
        self._arrive()

    def show_decision(self) -> None:
        self._slots.set_choices(self._rows())
        self.cards[self.context.side].show_staffing(self._in_place())
        self.status_band.redraw()
        self._staff.redraw()
        if self._slots.value and self._slots.value[0] == _COUNCIL:
            self._building.entitle(
                self.context.scenario.name_of(self.editor.council[self._slots.value[1]])
            )
            self._building.redraw()

    async def action_advise(self) -> None:
        await super().action_advise()
        self._considered = True

    def action_go_on(self) -> None:
        """Asks once before a veteran goes home, or anybody stays idle beside an empty slot."""
        editor, idle = self.editor, self.editor.idle_warning
        if editor.leaving and not self._seats_weighed:
            self._seats_weighed = True
            self._slots.select((_COUNCIL, 0))
            self.show_message(
                ("Enter on a seat swaps who stays; n again confirms.", colours().warning)
            )
        elif idle and not self._considered:
            self._considered = True
            self._select_next_slot()
            self.show_message(
                (f"{idle} Enter fills one, u undoes, and n confirms.", colours().warning)
            )
        else:
            super().action_go_on()

    def on_key(self, event: events.Key) -> None:
        self._arrive()

    def on_chooser_highlighted(self, message: Chooser.Highlighted) -> None:
        key, place = message.value
        self._building.entitle(self.context.scenario.name_of(key or self.editor.council[place]))
        self._building.rewind()

    def on_chooser_picked(self) -> None:
        self.action_change()

    def action_change(self) -> None:
        """Steps through each kind in reserve that fits, and then through nobody."""
        self._arrive()
        if self._slots.value is None:
            return
        key, place = self._slots.value
        if key == _COUNCIL:
            self._swap(self.editor.council[place])
            return
        scenario, staff = self.context.scenario, self.decision.staffing.get(key, ())
        kinds, idle = scenario.buildings[key].staff, self._in_reserve(self.decision.staffing)
        later = kinds[kinds.index(staff[place]) + 1 :] if place < len(staff) else kinds
        kind = next((kind for kind in later if idle[kind]), None)
        if kind is None and place >= len(staff):
            lacking = f"No {building_staff(scenario, key)} is in reserve."
            self.show_message((lacking, colours().warning))
        else:
            self._seat(key, place, kind)

    def action_vacate(self) -> None:
        if self._slots.value is not None and self._slots.value[0] != _COUNCIL:
            key, place = self._slots.value
            self._seat(key, place, None)

    def _swap(self, seated: str) -> None:
        """Gives the seat to the next veteran who has none."""
        editor, self._seats_weighed = self.editor, True
        later = editor.veterans[editor.veterans.index(seated) :] + editor.veterans
        self.revise(editor.seating(next(key for key in later if key in editor.leaving), seated))

    def _seat(self, key: str, place: int, kind: str | None) -> None:
        self._considered = False
        staff = list(self.decision.staffing.get(key, ()))
        staff[place : place + 1] = [kind] if kind else []
        staffing = {**self.decision.staffing, key: tuple(staff)}
        self.revise(
            Assign({key: each for key, each in staffing.items() if each}, self.decision.council)
        )
        if kind:
            self._slots.select((key, min(place, len(staff) - 1)))

    def _select_next_slot(self) -> None:
        """Brings into sight the slot being walked to, or else one that can be filled."""
        scenario, nation = self.context.scenario, self.context.snapshot.view.nation
        staffing = self._in_place()
        fillable = [
            key
            for kind, idle in self._in_reserve(staffing).items()
            for key in (vacancies(scenario, nation, staffing, kind) if idle else ())
        ]
        if self.editor.leaving:
            self._slots.select((_COUNCIL, 0))
        elif wanting := [key for _, key in self._walking] or fillable:
            self._slots.select((wanting[0], len(staffing.get(wanting[0], ()))))
        elif self.editor.proposed:
            key = self.editor.proposed[0][1]
            self._slots.select((key, len(staffing[key]) - 1))

    def _walk(self) -> None:
        self._frame = (self._frame + 1) % _FRAMES
        if self._frame:
            self._slots.set_choices(self._rows())
        elif self._walking[1:]:
            del self._walking[0]
            self.show_decision()
            self._select_next_slot()
        else:
            self._arrive()

    def _arrive(self) -> None:
        if self._timer is not None:
            self._timer.stop()
        if self._walking:
            self._walking = []
            self.show_decision()

    def _in_place(self) -> Staffing:
        """The new staffing, without those whose walk is still being animated."""
        staffing = dict(self.decision.staffing)
        for _, building in self._walking:
            staffing[building] = staffing.get(building, ())[:-1]
        return staffing

    def _in_reserve(self, staffing: Staffing) -> dict[str, int]:
        return reserve(self.context.snapshot.view.nation, staffing)

    def _rows(self) -> list[Choice]:
        staffing = self._in_place()
        levels = self.context.snapshot.view.nation.buildings
        names = max((len(self.context.scenario.name_of(k)) for k in levels if levels[k]), default=0)
        ink = f"bold {colours().info}"
        seats = [
            Choice(
                (_COUNCIL, place),
                line(padded("" if place else "Council", min(names, 25) + 1), (f"[{name}]", ink)),
            )
            for place, name in enumerate(map(self.context.scenario.name_of, self.editor.council))
            if self.editor.leaving
        ]
        return seats + [
            self._row(key, place, staffing, min(names, 25) + 1)
            for key, level in levels.items()
            for place in range(level)
        ]

    def _row(self, key: str, place: int, staffing: Staffing, names: int) -> Choice:
        palette, scenario = colours(), self.context.scenario
        building, staff = scenario.buildings[key], staffing.get(key, ())
        name = padded("" if place else building.name, names)
        gain = f"+{amounts(scenario, building.produces, short=self.app.size.width < _FULL_NAMES)}"
        if place < len(staff):
            kept = len(self.context.snapshot.view.nation.staffing.get(key, ()))
            proposal = place >= kept and (staff[place], key) in self.editor.proposed
            tag = (" ◂ proposed" if self.large else "◂", palette.accent)
            label = line(name, self._chip(staff[place]), tag if proposal else "")
            return Choice((key, place), label, line((gain, palette.good)))
        label = line(name, (f"[{'empty':^{_CHIP}}]", palette.muted))
        if self._walking and self._walking[0][1] == key and place == len(staff):
            far = self._slots.size.width - names - _CHIP - 5
            gap = max(0, round(far * (1 - self._frame / _FRAMES) ** 2))
            return Choice(
                (key, place),
                line(name, ("·" * gap, palette.faint), self._chip(self._walking[0][0])),
            )
        idle = self._in_reserve(self.decision.staffing)
        if any(idle[kind] for kind in building.staff):
            # A small window has no room beside the slot.
            inside = line(name, (f"[{'can fill':^{_CHIP}}]", palette.info))
            label = line(label, (" can fill", palette.info)) if self.large else inside
        elif self.large:
            label.append(f" {building_staff(scenario, key)}", palette.faint)
        return Choice((key, place), label, line((gain, palette.faint)))

    def _chip(self, kind: str) -> Text:
        name = fitted(self.context.scenario.name_of(kind).center(_CHIP), _CHIP).plain
        return line((f"[{name}]", f"bold {colours().side(self.context.side)}"))

    def _about(self, width: int, _: int) -> Lines:
        if self._slots.value is None:
            return []
        scenario, key, palette = self.context.scenario, self._slots.value[0], colours()
        if key == _COUNCIL:
            return wrapped(
                scenario.veterans[self.editor.council[self._slots.value[1]]].summary, width
            )
        takes = line(("Takes ", palette.muted), (building_staff(scenario, key), palette.info))
        facts: list[Words] = [takes, *building_gives(scenario, key)]
        return wrapped_items(facts, width)
