"""Who plays, against whom, and in which scenario."""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.levels import doctrines
from conflict_tui.conflict2026.hosting import offered_scenarios
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Notice, Prompt
from conflict_tui.ui.widgets.bars import KeyBar, TitleBar
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.form import ARROWS, Field, Form

_LEVELS = {
    "random": "Makes any legal move. Good for trying things out.",
    "novice": "Takes its time over one path. It never bids, repairs or looks at your side.",
    "easy": "Keeps to one path and mends its losses, but never bids or tries to stop you.",
    "normal": "Bids, and foils what it sees coming. It overlooks much, and seldom fills its week.",
    "hard": "Uses its whole week, plays against your likely plan, and changes path when blocked.",
    "expert": "Overlooks nothing. It mixes its plans, seeks the last word and reads your bids.",
}
_ABOUT = {
    "side": "Each side has its own paths to victory. The first to finish one wins.",
    "doctrine": "The path that the opponent sets out on. Left to chance, it is a secret to be read "
    "from its moves.",
    "brisk": "Brisk stops only where there is something to decide. p changes it in a game.",
    "folder": "Play your own scenario. `conflict scenario new DIR` makes one to edit.",
    "start": "The game is saved after every decision.",
}
_DEAL = {
    False: "The scenario as it is written, the same every time.",
    True: "A different war each game: a circumstance is drawn, you choose a cabinet, and "
    "veterans who change the rules come up for hire.",
}
_PLAYERS = {
    False: "You lead one side and the computer leads the other.",
    True: "Two people share this keyboard. Hand-over screens keep their secrets.",
}


class SideCard(Caption):
    class Chosen(Message):
        def __init__(self, side: str) -> None:
            super().__init__()
            self.side = side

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
        self.post_message(self.Chosen(self.side))


class NewGame(BaseScreen[NewGameOptions | None]):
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
        Binding("escape", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, options: NewGameOptions) -> None:
        super().__init__()
        if options.handicap:
            self.title = f"New game, with handicap {options.handicap}"
        self._listings = {listing.path: listing.name for listing in offered_scenarios()}
        self._scenario = load_scenario(options.scenario)
        self._levels = {level: level.title() for level in LEVELS}
        if options.level is not None:
            self._levels.setdefault(options.level, options.level)
        if options.scenario is not None:
            self._listings.setdefault(options.scenario, self._scenario.name)
        # A doctrine from the command line belongs to one side, so the player takes the other.
        side = SIDES[options.doctrine in doctrines(self._scenario, SIDES[0])]
        self._options = evolve(options, side=options.side or side, deal=bool(options.deal))

    def glossary(self) -> Mapping[str, str]:
        return {**glossary(self._scenario), **ARROWS}

    def compose(self) -> ComposeResult:
        self._form = Form(self._fields(), classes="panel")
        self._about = Caption(id="about")
        yield TitleBar()
        with Vertical():
            yield Horizontal(*map(SideCard, SIDES))
            yield self._form
            yield self._about
        yield KeyBar()

    def on_mount(self) -> None:
        self._amend()

    def on_resize(self) -> None:
        self._amend()

    def on_side_card_chosen(self, message: SideCard.Chosen) -> None:
        self._amend(side=message.side)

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
            self._listings.setdefault(folder, self._scenario.name)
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

    def _fields(self) -> list[Field]:
        options, solo = self._options, not self._options.hot_seat
        sides = {side: self._scenario.sides[side].name for side in SIDES}
        players = {False: "One, against the computer", True: "Two, hot-seat"}
        paths = {"": "Left to chance", **doctrines(self._scenario, options.opponent)}
        level = options.level or "normal"
        fields = [
            Field("side", "Your side", sides, options.side, solo),
            Field("hot_seat", "Players", players, options.hot_seat, not options.handicap),
            Field("level", "Opponent", self._levels, level, solo and not options.handicap),
            Field(
                "doctrine", "Its doctrine", paths, options.doctrine, solo and level in LEVELS[1:]
            ),
            Field(
                "scenario",
                "Scenario",
                self._listings,
                options.scenario or next(iter(self._listings)),
            ),
            Field("deal", "Deal", {False: "Off", True: "On"}, options.deal),
            Field("brisk", "Pace", {False: "Every step", True: "Brisk"}, options.brisk),
            Field("folder", "Open a scenario folder…", {}),
            Field("start", "Begin", {}),
        ]
        hidden = {"folder": self.shell.options.hosted, "brisk": options.brisk is None}
        return [field for field in fields if not hidden.get(field.id)]

    def _explain(self) -> None:
        about = {
            **_ABOUT,
            "hot_seat": _PLAYERS[self._options.hot_seat],
            "level": _LEVELS.get(self._options.level or "normal", "A bot of your own."),
            "scenario": self._scenario.description,
            "deal": _DEAL[bool(self._options.deal)],
        }
        if path := self._scenario.paths.get(self._options.doctrine):
            about["doctrine"] = f"The opponent sets out on this path: {path.summary}"
        self._about.show(about[self._form.value])
