"""The lobby's flows and questions, on screens."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.games import BOARD_GAME, CLASSIC, CONFLICT_2026, MAIN_GAME
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.flows import HostedFlows
from conflict_tui.server.visitor.match_form import MatchForm
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.visitor.screens.ladder import LadderScreen
from conflict_tui.server.visitor.screens.lobby import LobbyScreen
from conflict_tui.server.visitor.screens.shared_play import ScreenPlay
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.summaries import Tables
from conflict_tui.server.wire.variants import hosting
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.screens.dialogs import Confirm, Dialog, Notice, Prompt, Question
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice
from conflict_tui.ui.widgets.form import Form


class ScreenFlows(HostedFlows):
    shared_play: ScreenPlay

    def __init__(self, app: GameApp, lobby: RemoteLobby, launch: Launch) -> None:
        actions = Actions(_ScreenDialogs(app), lobby, launch, app.profile)
        super().__init__(actions, ScreenPlay(app, actions))
        self._app = app

    async def _browse(self, chosen: str, ask_name: bool) -> str | None:
        return await self._app.show(LobbyScreen(self.actions, chosen, ask_name=ask_name))

    async def _resume_alone(self) -> None:
        await flows.resume(self._app)

    async def _run_alone(self) -> None:
        app, command = self._app, self._launch.command
        match command.name:
            case "play":
                await flows.new_game(app, hosting(CONFLICT_2026).options_for(command))
            case "classic":
                options = hosting(CLASSIC).options_for(command)
                await BOARD_GAME.parts.new_game(app, options, ask=command.players is None)
            case "daily":
                await MAIN_GAME.parts.daily(app)
            case "puzzle":
                await MAIN_GAME.parts.puzzles(app, command.number)
            case "review":
                await MAIN_GAME.parts.review(app)


class _ScreenDialogs:
    def __init__(self, app: GameApp) -> None:
        self._app = app

    async def tell(self, title: str, text: str | Text) -> None:
        await self._app.ask(Notice(title, text))

    async def ask(self, title: str, text: str | Text, longest: int, typed: str) -> str | None:
        return await self._app.ask(Prompt(title, text, value=typed, longest=longest))

    async def confirm(self, title: str, text: str | Text, yes: str) -> bool:
        return bool(await self._app.ask(Confirm(title, text, yes)))

    async def choose(self, title: str, text: str | Text, labels: Sequence[str]) -> int | None:
        choices = (Choice(*each) for each in enumerate(labels))
        return await self._app.ask(Question[int](title, text, choices, classes="wide"))

    async def fill(self, form: MatchForm) -> bool:
        return bool(await self._app.ask(NewMatch(form)))

    async def show_tables(self, tables: Tables, name: str) -> None:
        await self._app.ask(LadderScreen(tables, name))


class NewMatch(Dialog[bool | None]):
    HELP = """
        Choose the game and your seat. Anyone in the lobby can join or watch an open match. A match
        by invitation is hidden from everyone who does not have its code, and has free chat.

        A live match gives each player one clock for the whole game, which gains time each week or
        round. A match by days gives some days for each move. When a player's time is up, the other
        may claim the win or give more. That goes for an untimed match too, after a long wait.

        A rated match counts on the ladder. It has no AI players, no advisor and no chance of
        winning on show. The deal gives Conflict 2026 circumstances and cabinets by lot.

        The match starts when every seat is taken. The server rolls the dice, and nobody chooses or
        sees their seed.
    """
    BINDINGS = [Binding("n", "create", "Create")]

    def __init__(self, match: MatchForm) -> None:
        super().__init__(match.title)
        self._match = match
        self._form = Form(match.fields())
        self._problem = Caption(id="match-problem")

    def body(self) -> ComposeResult:
        yield self._form
        yield self._problem

    def on_form_changed(self, message: Form.Changed) -> None:
        self._match.chosen[message.field] = message.value
        self._form.set_fields(self._match.fields())
        self._problem.show("")

    def on_chooser_picked(self) -> None:
        self.action_create()

    def action_create(self) -> None:
        if problem := self._match.problem():
            self._problem.show(problem)
        else:
            self.dismiss(True)
