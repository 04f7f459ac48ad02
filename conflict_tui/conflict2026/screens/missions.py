"""The choice of a mission, and the page that ends a scripted war."""

from collections.abc import Mapping

from textual.binding import Binding

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.play.context import WarClient
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.widgets.marks import with_keys_lit
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.screens.dialogs import Question
from conflict_tui.ui.widgets.chooser import Choice


class _Question(Question[int | None]):
    BINDINGS = [Binding("n", "pick", "Choose")]

    def __init__(self, title: str, text: str, choices: list[Choice], first: int | None = 0) -> None:
        super().__init__(title, with_keys_lit(text), choices)
        self.answers.select(first)

    def glossary(self) -> Mapping[str, str]:
        return glossary(load_scenario())

    def action_pick(self) -> None:
        self.dismiss(self.answers.value)


async def choose_mission(app: GameApp) -> None:
    place: int | None = missions.next_mission(app.profile)
    if rows := missions.choices(app.profile):
        choices = [Choice(at, name, "won" if won else "") for at, (name, won) in enumerate(rows)]
        about = "Five short missions teach the game, one idea at a time."
        place = await app.ask(_Question("Tutorial", about, choices, place))
    if place is not None:
        await flows.new_game(app, NewGameOptions(tutorial=True, mission=place + 1))


async def show_debrief(app: GameApp, client: WarClient) -> None:
    title, text, offers = await missions.debrief(client, app.profile, app.options.name)
    choices = [Choice(at, label) for at, label in enumerate([*offers, "Main menu"])]
    place = await app.ask(_Question(title, text, choices))
    if place is not None and place < len(offers):
        match = list(offers.values())[place]
        app.launch((lambda app: app.play_match(match)) if match else flows.new_game)
