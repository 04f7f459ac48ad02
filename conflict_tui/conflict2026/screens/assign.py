"""Step 5: specialists into buildings, or into reserve."""

from collections.abc import Sequence

from attrs import evolve
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.timer import Timer

from conflict_tui.conflict2026.play.assignment import staffing_facts, staffing_notes
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import StaffingEditor
from conflict_tui.conflict2026.rules.decisions import Assign, Staffing
from conflict_tui.conflict2026.rules.staffing import restaffed
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.text.holdings import building_gives, building_staff
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    fitted,
    line,
    padded,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import ink, one_line
from conflict_tui.ui.look import look
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_CHIP = 12
_COUNCIL = ":council"
"""In place of a building, in the rows for the council's seats."""
_NOTES_SHOWN = 2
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
    EDITOR = StaffingEditor
    editor: StaffingEditor

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._slots = Chooser(title="Buildings", filterable=False, id="slots", classes="panel")
        self._slots.border_subtitle = keycap("enter", "fills or empties a slot")
        self.main = self._slots
        self._staff = self.page(
            "Staff", lambda _: staffing_facts(self.editor, self._in_place()), "sidebar"
        )
        self._building = self.track(Panel(self._about, title="Building", id="building"))
        self._walking: list[tuple[str, str]] = []
        """Proposals that the decision already holds, but that are still to be seen arriving."""
        self._frame = 0
        self._warned: set[str] = set()
        """The warnings that have been given, or that the player's own choice has answered."""
        self._timer: Timer | None = None

    def compose_content(self) -> ComposeResult:
        with Container(classes="column"):
            yield from (self._slots, self._building)
        yield self._staff

    def prepare(self) -> None:
        self.editor, self._warned = self.EDITOR(self.context), set()
        self._walking, self._frame = list(self.editor.proposed) if look().animation else [], 0
        self._slots.reset()
        self.show_decision()

    def fit_to_window(self) -> None:
        super().fit_to_window()
        self._slots.set_choices(self._rows())

    def status(self, width: int) -> Lines:
        notes = list(staffing_notes(self.editor))[:_NOTES_SHOWN]
        return super().status(width) + [one_line(each, width) for each in notes]

    def begin(self) -> None:
        super().begin()
        if self._walking:
            self._timer = self.set_interval(look().animation / 30, self._walk)

    def end(self) -> None:
        super().end()
        self._arrive()

    def show_decision(self) -> None:
        context = self.context
        board = restaffed(context.board, {context.side: self._in_place()})
        self.cards[context.side].show(evolve(context, page=evolve(context.page, board=board)))
        self._slots.set_choices(self._rows())
        self.status_band.redraw()
        self._staff.redraw()
        self.on_chooser_highlighted()

    def action_go_on(self) -> None:
        """Asks once before a veteran goes home, or anybody stays idle beside an empty slot."""
        if self.editor.leaving and _COUNCIL not in self._warned:
            self._warned.add(_COUNCIL)
            self._slots.select((_COUNCIL, 0))
            self.warn("Enter on a seat swaps who stays; n again confirms.")
        elif (
            (idle := self.editor.idle_warning)
            and idle not in self._warned
            and not self.editor.advised
        ):
            self._warned.add(idle)
            post = self.editor.open_posts[0]
            self._slots.select((post, len(self.decision.staffing.get(post, ()))))
            self.warn(f"{idle} Enter fills one, u undoes, and n confirms.")
        else:
            super().action_go_on()

    def on_key(self, event: events.Key) -> None:
        self._arrive()

    def on_chooser_highlighted(self) -> None:
        if self._slots.value:
            self._building.entitle(self.context.scenario.name_of(self._subject))
            self._building.rewind()

    def on_chooser_picked(self) -> None:
        self.action_change()

    @property
    def _subject(self) -> str:
        """The building or the veteran under the cursor."""
        key, place = self._slots.value
        return str(self.editor.council[place] if key == _COUNCIL else key)

    def action_change(self) -> None:
        """Steps through each kind in reserve that fits and then nobody, or through the unseated."""
        self._arrive()
        if self._slots.value is None:
            return
        (key, place), editor = self._slots.value, self.editor
        if key == _COUNCIL:
            self._warned.add(_COUNCIL)
            later = editor.veterans[editor.veterans.index(self._subject) :] + editor.veterans
            self.revise(
                editor.seating(next(k for k in later if k in editor.leaving), self._subject)
            )
            return
        kinds = self.context.scenario.buildings[key].staff
        staff = self.decision.staffing.get(key, ())
        later = list(kinds[kinds.index(staff[place]) + 1 :] if place < len(staff) else kinds)
        kind = next((kind for kind in editor.candidates(key) if kind in later), None)
        if kind is None and place >= len(staff):
            self.warn(f"No {building_staff(self.context.scenario, key)} is in reserve.")
        else:
            self.revise(editor.posting(key, place, kind))
            self._slots.select((key, min(place, len(staff))))

    def action_vacate(self) -> None:
        if self._slots.value is not None and self._slots.value[0] != _COUNCIL:
            key, place = self._slots.value
            self.revise(self.editor.posting(key, place, None))

    def _walk(self) -> None:
        self._frame = (self._frame + 1) % _FRAMES
        if self._frame:
            self._slots.set_choices(self._rows())
        elif self._walking[1:]:
            del self._walking[0]
            self.show_decision()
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

    def _rows(self) -> list[Choice]:
        name, staffing = self.context.scenario.name_of, self._in_place()
        levels = self.context.snapshot.view.nation.buildings
        slots = [(key, place) for key, level in levels.items() for place in range(level)]
        names = min(max((len(name(key)) for key, _ in slots), default=0), 25) + 1
        rows = [
            Choice(
                (_COUNCIL, at),
                line(padded("Council" * (not at), names), (f"[{name(key)}]", ink("info"))),
            )
            for at, key in enumerate(self.editor.council if self.editor.leaving else ())
        ]
        for key, place in slots:
            slot = self._slot(key, place, staffing.get(key, ()), self._slots.size.width - names)
            rows.append(Choice((key, place), line(padded(name(key) * (not place), names), slot)))
        return rows

    def _slot(self, key: str, place: int, staff: Sequence[str], room: int) -> Text:
        if place < len(staff):
            kept = len(self.context.snapshot.view.nation.staffing.get(key, ()))
            proposed = place >= kept and (staff[place], key) in self.editor.proposed
            return line(self._chip(staff[place]), (" ◂ proposed" * proposed, ink("accent")))
        if self._walking and self._walking[0][1] == key and place == len(staff):
            gap = max(0, round((room - _CHIP - 5) * (1 - self._frame / _FRAMES) ** 2))
            return line(("·" * gap, ink("faint")), self._chip(self._walking[0][0]))
        words, tone = ("can fill", "info") if self.editor.candidates(key) else ("empty", "muted")
        return line((f"[{words:^{_CHIP}}]", ink(tone)))

    def _chip(self, kind: str) -> Text:
        name = fitted(self.context.scenario.name_of(kind).center(_CHIP), _CHIP).plain
        return line((f"[{name}]", f"bold {ink(self.context.side)}"))

    def _about(self, width: int, _: int) -> Lines:
        scenario = self.context.scenario
        if self._slots.value is None:
            return []
        if (key := self._subject) in scenario.veterans:
            return wrapped(scenario.veterans[key].summary, width)
        takes = (f"Takes {building_staff(scenario, key)}", ink("info"))
        return wrapped_items([takes, *building_gives(scenario, key)], width)
