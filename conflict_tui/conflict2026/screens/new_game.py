"""Who plays, against whom, and in which scenario."""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.levels import doctrines
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.play.new_game import Question, questions
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.screens.dialogs import Notice, Prompt
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.form import ARROWS, Field, Form

_PACE = "Brisk stops only where there is something to decide. p changes it in a game."
_BUTTONS = {
    "folder": "Play your own scenario. `conflict scenario new DIR` makes one to edit.",
    "start": "The game is saved after every decision.",
}


class SideCard(Caption):
    def __init__(self, side: str) -> None:
        super().__init__(classes=f"panel {side}")
        self.side = side

    def describe(self, scenario: Scenario, role: str, *, yours: bool, roomy: bool) -> None:
        palette, faction = colours(), scenario.sides[self.side]
        ink = palette.side(self.side)
        text = Text.assemble((f"The {faction.leader}, in {faction.capital}\n", palette.muted))
        text.append("\nWins by any one of", palette.muted)
        for path in scenario.paths.values():
            if path.side == self.side:
                text.append("\n\n◆ " if roomy else "\n◆ ", ink)
                text.append(path.name, "bold" if yours else palette.muted)
                text.append(f"\n{path.summary}" if roomy else "", palette.muted)
        self.border_title = Text(f"{faction.name.upper()} · {role}")
        self.set_class(yours, "yours")
        self.show(text)

    def on_click(self) -> None:
        self.post_message(Form.Changed("side", self.side))


class NewGame(TitledScreen[NewGameOptions | None]):
    TITLE = "New game"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Choose a side and an opponent, then press n. Left and right change the row that the cursor
        is on, and the lines beneath say what the choice means.

        If this is your first game, the Tutorial in the main menu is the quickest way in.
    """
    BINDINGS = [
        Binding("n", "start", "Begin"),
        Binding("a", "advise", "Advisor", show=False),
    ]

    def __init__(self, options: NewGameOptions) -> None:
        super().__init__()
        if options.handicap:
            self.title = f"New game, with handicap {options.handicap}"
        self._scenario = load_scenario(options.scenario)
        # A doctrine from the command line belongs to one side, so the player takes the other.
        side = SIDES[options.doctrine in doctrines(self._scenario, SIDES[0])]
        self._options = evolve(options, side=options.side or side, deal=bool(options.deal))

    def glossary(self) -> Mapping[str, str]:
        return {**glossary(self._scenario), **ARROWS}

    def body(self) -> ComposeResult:
        self._form = Form(self._fields(), classes="panel")
        self._about = Caption(id="about")
        with Vertical():
            yield Horizontal(*map(SideCard, SIDES))
            yield self._form
            yield self._about

    def on_mount(self) -> None:
        self._amend()

    def on_resize(self) -> None:
        self._amend()

    def on_form_changed(self, message: Form.Changed) -> None:
        if message.field == "scenario":
            self._take_scenario(message.value)
        else:
            self._amend(**{message.field: message.value})

    def on_chooser_highlighted(self) -> None:
        self._explain()

    def on_chooser_picked(self, message: Form.Picked) -> None:
        if message.value == "start":
            self.action_start()
        else:
            prompt = Prompt("Scenario folder", "The folder that holds scenario.toml:", longest=4096)
            self.app.push_screen(prompt, self._take_folder)

    def action_advise(self) -> None:
        self._form.select("start")

    def action_start(self) -> None:
        options = self._options
        self.dismiss(evolve(options, level=None, doctrine="") if options.hot_seat else options)

    def _take_folder(self, typed: str | None) -> None:
        if typed:
            folder = typed.strip("\"'")
            self._take_scenario(Path.home() / folder[2:] if folder[:2] == "~/" else Path(folder))

    def _take_scenario(self, folder: Path) -> None:
        try:
            self._scenario = load_scenario(folder)
        except ConflictError as error:
            self.app.push_screen(
                Notice("This scenario cannot be played", str(error), classes="wide")
            )
            self._amend()
        else:
            self._amend(scenario=folder)

    def _amend(self, **changes: object) -> None:
        options = evolve(self._options, **changes)  # type: ignore[arg-type]
        scripted = (options.level or "normal") in LEVELS[1:]
        if not scripted or options.doctrine not in doctrines(self._scenario, options.opponent):
            options = evolve(options, doctrine="")
        self._options = options
        self._form.set_fields(self._fields())
        roomy = self.app.size.height >= 36 and self.app.size.width >= 110
        self.set_class(roomy, "roomy")
        for card in self.query(SideCard):
            yours = options.hot_seat or card.side == options.side
            role = "a player" if options.hot_seat else "you" if yours else "the computer"
            card.describe(self._scenario, role, yours=yours, roomy=roomy)
        self._explain()

    def _questions(self) -> dict[str, Question]:
        paces = {False: ("Every step", _PACE), True: ("Brisk", _PACE)}
        brisk = self._options.brisk
        pace = {} if brisk is None else {"brisk": Question("Pace", paces, brisk)}
        return questions(self._options, self._scenario) | pace

    def _fields(self) -> list[Field]:
        fields = [
            Field(key, label, {value: name for value, (name, _) in answers.items()}, *state)
            for key, (label, answers, *state) in self._questions().items()
        ]
        folder = [Field("folder", "Open a scenario folder…", {})] * (not self.shell.options.hosted)
        return [*fields, *folder, Field("start", "Begin", {})]

    def _explain(self) -> None:
        asked = self._questions().get(key := self._form.value)
        self._about.show(asked.answers[asked.value][1] if asked else _BUTTONS[key])
