"""Step 6: the secret plan."""

from collections.abc import Mapping
from itertools import chain

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical
from textual.widget import Widget

from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.play import order_facts
from conflict_tui.conflict2026.play.briefing import timing
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import PlanEditor
from conflict_tui.conflict2026.play.menus import action_groups, action_menu, target_menu
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.play.war_plan import open_step
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.text.orders import describe_odds, order_title
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.conflict2026.widgets import menus
from conflict_tui.conflict2026.widgets.lines import Lines, line, wrapped_items
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.conflict2026.widgets.order_card import card_lines
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import phrase, section_lines
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_FULL = "Nothing more can be added."
_MENU_AND_BORDERS = 44
"""The columns that a small window does not leave to the plan's own lines."""


class PlanScreen(DecisionScreen[Plan]):
    HELP = """
        Choose your actions in secret. Enter adds one, asking for a target if it needs one. The
        list holds only what you can do now, with your war plan's actions first. Show all adds the
        rest, and says what each lacks.

        A long cost is written in the signs that head the stock, where a lit figure is what your
        plan leaves. A chance counts whatever is certain of your earlier orders.

        The two plans take turns, and each order is paid for when it runs. An order from under
        Foils goes to the front, since it must run before the package does. In your plan, - and +
        move the marked order and x drops it. Tab moves between the panels.
    """
    BINDINGS = [
        Binding("n", "confirm_target", "Add"),
        Binding("n", "go_on", "Submit"),
        Binding("enter", "confirm_target", show=False),
        Binding("s", "show_all", "Show all"),
        Binding("r", "recall", "Last week's plan"),
        Binding("x,delete,backspace", "drop", "Drop"),
        Binding("minus,shift+up", "shift(-1)", "Up", key_display="-"),
        Binding("plus,equals_sign,shift+down", "shift(1)", "Down", key_display="+"),
        Binding("escape", "back", "Back"),
        Binding("escape", "pause", "Menu"),
    ]

    EDITOR = PlanEditor
    editor: PlanEditor

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._aiming: str | None = None
        """The action whose target is being chosen."""
        self._show_all = self._on_the_map = False
        self._last_target: dict[str, str] = {}
        self._listed: dict[tuple[str | None, bool], list[Choice]] = {}
        """The menus that have been worked out for the plan as it stands."""
        self.main = self._menu = Chooser(empty=_FULL, click_picks=False, id="menu", classes="panel")
        self._orders = Chooser(empty="No actions yet.", filterable=False, id="orders")
        self._plan = Vertical(id="plan", classes="panel")
        self._card = self.track(
            Panel(self._describe, title="Action", focusable=True, id="forecast")
        )
        self._totals = self.track(Panel(self._total_lines, id="totals"))
        self._card_shows: object = None
        """What the card shows, since one key may ask for it several times."""
        self._reviewing = False
        """Whether the card is about an order in the plan, rather than a row of the menu."""

    def compose_content(self) -> ComposeResult:
        yield self._menu
        with Container(id="details"):
            yield self._card
            with self._plan:
                yield from (self._orders, self._totals)

    def prepare(self) -> None:
        self._aiming, self._last_target = None, {}
        self._show_all = self._on_the_map = self._reviewing = False
        self._menu.reset()
        self._orders.reset()
        self.map.offer(())
        super().prepare()
        if step := open_step(self.context, self.plan):
            self._last_target[step.action] = step.target or ""

    def fit_to_window(self) -> None:
        """In a small window the map takes the lists' place, and only while it is picked from."""
        instead = self._on_the_map and not self.map_fits
        self.show_map(self.map_fits or instead)
        unused = self.context.local.spare and not self.editor.orders
        self._plan.display = not (instead or unused)
        self._menu.display = not instead
        self._orders.display = self.map_fits or self._aiming is None
        # In a small window the totals take only the lines that they need, and the card the rest.
        needed = len(self._total_lines(self.span() - _MENU_AND_BORDERS, 0))
        self._totals.set_height(None if self.large else needed)

    @property
    def plan(self) -> PlanPreview:
        return self.editor.preview

    def glossary(self) -> Mapping[str, str]:
        """The chance on the card comes first, with its parts."""
        plan, order = self._subject()
        if isinstance(order, str):
            order = Order(order, next(iter(plan.targets(order) or plan.candidates(order)), None))
        if order is None or not (odds := plan.odds(order)).chance:
            return super().glossary()
        why = (
            f"{order_title(plan.scenario, plan.side, order)}: {describe_odds(plan.scenario, odds)}."
        )
        return {f"{odds.chance}% chance": why, **super().glossary()}

    def show_decision(self) -> None:
        plan, self._listed = self.plan, {}
        total = plan.scenario.rules.action_points
        self._plan.border_title = line(f"Plan: {total - plan.points} of {total} action points")
        self._orders.set_choices(menus.plan_rows(plan))
        self._orders.can_focus = bool(plan.orders)
        self._label_plan()
        for panel in (self._totals, self.summary, self.status_band):
            panel.redraw()
        self.cards[plan.side].show(self.context, plan.stock)
        self._aim(None)
        self.fit_to_window()
        if not plan.orders:
            self._focus(self._menu)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self._aiming is not None or self._menu.filter is not None
        if action == "confirm_target":
            return self._aiming is not None
        if action in ("drop", "shift"):
            return self._aiming is None and bool(self.editor.orders)
        if action in ("pause", "go_on"):
            return self._aiming is None
        if action == "recall":
            return self.context.board.week > 1 and super().check_action(action, parameters)
        return super().check_action(action, parameters)

    # Choosing.

    def on_chooser_highlighted(self) -> None:
        if self._aiming and not self.map.has_focus:
            self.map.select(self._menu.value)
        self._show_card()

    def on_chooser_filtered(self) -> None:
        self._fill_menu()
        self._show_card()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if event.widget is not self._card and self._reviewing != (event.widget is self._orders):
            self._reviewing = not self._reviewing
            self._label_plan()
            self._show_card()

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        if message.chooser is self._orders:
            return
        if self._aiming:
            self.add_order(Order(self._aiming, message.value))
        elif isinstance(message.value, Order):
            self.add_order(message.value, first=True)
        elif len(candidates := self.plan.candidates(message.value)) == 1:
            self.add_order(Order(message.value, candidates[0]))
        else:
            if self.editor.withdraw_pass():  # Its warning speaks of n, which now adds the order.
                self.show_message()
            self._aim(message.value)

    def on_war_map_highlighted(self, message: WarMap.Highlighted) -> None:
        self._menu.select(message.site)

    def on_war_map_picked(self, message: WarMap.Picked) -> None:
        if self._aiming:
            self.add_order(Order(self._aiming, message.site))

    def decides(self, key: str) -> bool:
        """Adding or dropping an order can be undone."""
        return super().decides(key) and self.is_bound(key, "go_on")

    def action_confirm_target(self) -> None:
        self._menu.action_pick()

    def action_back(self) -> None:
        if self._on_the_map or self.map.has_focus:
            self._use_map(False)
        else:
            self._aim(None)

    def action_map(self) -> None:
        if self.map.can_focus:
            self._use_map(not self.map.has_focus)
        else:
            super().action_map()

    def action_show_all(self) -> None:
        self._show_all = not self._show_all
        self._fill_menu()

    def _use_map(self, wanted: bool) -> None:
        self._on_the_map = wanted
        self.fit_to_window()
        self._focus(self.map if wanted else self._menu)

    def _focus(self, widget: Widget) -> None:
        if self.is_mounted:
            self.set_focus(widget, scroll_visible=False)

    def _aim(self, action: str | None) -> None:
        """Turns the menu to an action's targets, or back to the actions."""
        before, self._aiming = self._aiming, action
        if before != action:
            self._menu.reset()
        self._fill_menu()
        if before != action:
            self._menu.select(self._last_target.get(action) if action else self._nearest_to(before))
            targets = self.plan.targets(action) if action else ()
            self.map.offer(filter(None, targets), self._menu.value)
            self._use_map(False)
        self.refresh_bindings()
        self._show_card()

    def _nearest_to(self, action: str | None) -> str | None:
        """The action itself if it is still on the menu, and else its neighbour."""
        order = list(chain(*action_groups(self.plan).values()))
        open_now = [
            row.value for row in self._menu.choices if row.value in order and not row.heading
        ]
        place = order.index(action) if action else 0
        return min(open_now, key=lambda key: abs(order.index(key) - place), default=None)

    def _fill_menu(self) -> None:
        """A search that finds nothing possible goes on to find what is not, and says why."""
        plan, menu, action = self.plan, self._menu, self._aiming
        spare = self.context.local.spare
        menu.set_choices(self._rows(self._show_all))
        if menu.filter and menu.current is None:
            menu.set_choices(self._rows(show_all=True))
        hints = line(keycap("s", f"[{'x' if self._show_all else ' '}] Show all"), "  ")
        if action is None:
            menu.border_title = line("Actions")
        else:
            menu.border_title = line(f"{plan.scenario.name_of(action)}: choose")
            if plan.scenario.actions[action].target == "site":
                hints += line(keycap("m", "Map"), "  ")
        hints = keycap("enter", "Add") if spare else hints + keycap("/", "Find")
        menu.border_subtitle = hints if menu.filter is None else keycap("esc", "Stop finding")

    def _rows(self, show_all: bool) -> list[Choice]:
        if (key := (self._aiming, show_all)) not in self._listed:
            plan, action = self.plan, self._aiming
            menu = target_menu(plan, action) if action else action_menu(plan, show_all=show_all)
            if action and not (show_all or self.context.local.spare):
                menu = {head: [row for row in rows if row.enabled] for head, rows in menu.items()}
            self._listed[key] = menus.choices(plan, menu, action)
        rows = self._listed[key]
        # Searching for "air strike" must find the action, and not one suggested order of it.
        return (
            [row for row in rows if not isinstance(row.value, Order)] if self._menu.filter else rows
        )

    # The plan.

    def _label_plan(self) -> None:
        """Its lower border has the keys that edit it while it has the focus."""
        keys = line("  ").join((keycap("x", "Drop"), keycap("-", "Up"), keycap("+", "Down")))
        matters = bool(self.context.scenario.rules.max_bid)
        order = line((timing(self.context) * matters, colours().muted))
        self._plan.border_subtitle = keys if self._reviewing else order

    def add_order(self, order: Order, *, first: bool = False) -> None:
        if self.editor.add(order, first=first):
            self._last_target[order.action] = order.target or ""
            self.show_edit()
            self._orders.select(0 if first else len(self.editor.orders) - 1)

    def action_drop(self) -> None:
        if (place := self._orders.value) is not None:
            self.editor.drop(place)
            self.show_edit()

    def action_shift(self, step: int) -> None:
        place = self._orders.value
        if place is not None and 0 <= place + step < len(self.editor.orders):
            self.editor.move(place, place + step)
            self.show_edit()
            self._orders.select(place + step)

    def action_recall(self) -> None:
        context, left_out = self.context, self.editor.recall()
        self.show_edit()
        if dropped := [order_title(context.scenario, context.side, o) for o, _ in left_out]:
            self.warn(f"Not possible this week: {listed(dropped)}.")
        elif not self.editor.last_week:
            self.show_message(("Last week's plan was empty.", colours().muted))

    def action_go_on(self) -> None:
        if self.editor.confirm():
            super().action_go_on()
        else:
            self.warn("Your plan is empty. Press n again to pass the week.")

    # The card.

    def _subject(self) -> tuple[PlanPreview, Order | str | None]:
        """The order or the action under the cursor, and the plan that comes before it."""
        if self._reviewing and (place := self._orders.value) is not None:
            return self.plan.before(place), self.editor.orders[place]
        if isinstance(value := self._menu.value, Order):
            return self.plan.before(0), value
        planned = [order.action for order in self.editor.orders]
        if not self._aiming and value in planned and self.plan.missing(value):
            return self.plan.before(at := planned.index(value)), self.editor.orders[at]
        return self.plan, Order(self._aiming, value) if self._aiming and value else value

    def _show_card(self) -> None:
        plan, subject = self._subject()
        if (shown := (self.plan, len(plan.orders), subject, self._menu.filter)) == self._card_shows:
            return
        self._card_shows = shown
        if isinstance(subject, Order):
            self._card.entitle(order_title(plan.scenario, plan.side, subject))
        else:
            self._card.entitle(plan.scenario.name_of(subject) if subject else "Your plan")
        self._card.rewind()

    def _describe(self, width: int, height: int) -> Lines:
        plan, subject = self._subject()
        if isinstance(subject, Order):
            card = order_facts.order_card(plan, subject)
            known = self._aiming and subject.target in plan.scenario.sites  # It has been read.
            return card_lines(card._replace(summary="") if known else card, width, height)
        if subject is not None:
            return card_lines(order_facts.action_card(plan, subject), width, height)
        words = (
            "Nothing matches. Escape clears the filter." if self._menu.filter else "n submits it."
        )
        return section_lines(
            [Section("", [Entry(words)]), order_facts.plan_damage(plan)], width, height
        )

    def _total_lines(self, width: int, height: int) -> Lines:
        risks = wrapped_items(map(phrase, order_facts.plan_risks(self.plan)), width)
        return risks + section_lines(
            [order_facts.plan_damage(self.plan)] if self.large else [], width
        )
