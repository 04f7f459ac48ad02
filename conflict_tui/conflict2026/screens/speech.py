"""The leader's opening address."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.pages import paths
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.speeches import speech
from conflict_tui.conflict2026.widgets.lines import line
from conflict_tui.conflict2026.widgets.typewriter import Typewriter
from conflict_tui.ui.look import colours


class SpeechScreen(StepScreen):
    HELP = """
        The war has begun. Start Game works at any moment, and any other key shows the whole
        speech at once.

        Each week you bid for the initiative, hire and assign specialists, and plan your actions
        in secret. You win by completing one of your victory paths, which v lists.

        n always goes on, and a always fills in your advisor's choice.
    """
    BINDINGS = [
        Binding("n", "go_on", "Start Game"),
        Binding("tab", "other_leader", "Other leader"),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._speaker = context.you or SIDES[0]
        self.main = self._typewriter = Typewriter(button="Start Game")
        self._aims = self.page(
            "Victory", lambda c: [Section("", paths(c, self._speaker))], "sidebar"
        )

    def compose_content(self) -> ComposeResult:
        yield from (self._typewriter, self._aims)

    def fit_to_window(self) -> None:
        super().fit_to_window()
        self._aims.display = self.large
        self.summary.display = False

    def prepare(self) -> None:
        context, side, palette = self.context, self._speaker, colours()
        said = speech(context.scenario, context.events, side)
        heading = [
            line((said.speaker.upper(), f"bold {palette.side(side)}")),
            line((said.setting, f"italic {palette.muted}")),
        ]
        self._typewriter.load(heading, said.text)
        self._typewriter.entitle(
            line(("● LIVE ", palette.bad), context.scenario.sides[side].capital)
        )
        self._aims.entitle(f"How {context.scenario.name_of(side)} can win")

    def begin(self) -> None:
        super().begin()
        self._typewriter.type_on()

    def end(self) -> None:
        super().end()
        self._typewriter.stop()

    def on_key(self, event: events.Key) -> None:
        self._typewriter.finish()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "other_leader":
            return self.context.you is None
        return super().check_action(action, parameters)

    def action_other_leader(self) -> None:
        self._speaker = ENEMY[self._speaker]
        self.prepare()
        self._aims.rewind()
        self._typewriter.type_on()
