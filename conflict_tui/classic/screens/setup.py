"""The screen that sets up a new game: seats, partnership and options, beside the board."""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from conflict_tui.classic import LEVELS
from conflict_tui.classic.new_game_options import DEFAULT_SEATS, HUMAN, Seating
from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.screens.colours import colours_of
from conflict_tui.classic.screens.painter import BARE, Painter, Scale
from conflict_tui.classic.text.rulebook import rules_text
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.look import look
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.form import ARROWS, Field, Form

_SEAT_LABELS = {HUMAN: "A person", **{level: f"Computer: {level}" for level in LEVELS}}
_PIECES = {False: "All 16 start", True: "4 in reserve"}
_GARRISON = {False: "On (house rule)", True: "Off (as printed)"}
_ABOUT = {
    "players": "Each number of players has a board of its own. Take every other home to win.",
    HUMAN: "A person at this keyboard. Several can share it.",
    "random": "Makes any legal move.",
    "easy": "Guards its home, but is careless with its pieces.",
    "normal": "Weighs your next throw, and keeps its pieces covering each other.",
    "hard": "Tries about a hundred plays for each throw, and weighs the answers to each.",
    "partnership": "For four: Red and Green against Blue and Gold. Partners cannot harm each "
    "other, and win together.",
    "reserves": "As printed, all sixteen pieces start at home. Or four of them wait in reserve, "
    "each for a throw of six.",
    "open_skies": "A house rule: a land piece in a home keeps planes out of it. As printed, any "
    "piece can take a home, and planes decide most games, often early.",
    "start": "The game is saved after every throw. ? explains the rules.",
}


async def set_up(app: GameApp, seating: Seating | None = None, *, ask: bool = True) -> None:
    """Plays a new game. With `ask`, the seating is only what the set-up screen opens on."""
    if seating := await app.show(SetupScreen(seating)) if ask else seating:
        await app.play_match(seating.start(app.options.name))


class SetupScreen(TitledScreen[Seating | None]):
    TITLE = "The board game"
    CSS_PATH = Path(__file__).with_name("screens.tcss")
    BINDINGS = [
        Binding("n", "start", "Begin"),
        Binding("a", "advise", "Advisor", show=False),
    ]

    def __init__(self, seating: Seating | None = None) -> None:
        super().__init__()
        self._seating = seating or Seating()
        self._form = Form(self._fields(), classes="panel")
        self._preview = Caption(id="preview", classes="panel")
        self._about = Caption(id="about")

    def glossary(self) -> Mapping[str, str]:
        return colours_of(look()).glossary | ARROWS

    def body(self) -> ComposeResult:
        with Horizontal():
            yield self._preview
            yield Vertical(self._form, self._about)

    def help_text(self) -> str:
        return rules_text(self._seating.game().setup)

    def on_mount(self) -> None:
        self._draw_board()

    def on_form_changed(self, message: Form.Changed) -> None:
        seating, field, value = self._seating, message.field, message.value
        if field == "players":
            seats = (*seating.seats, *DEFAULT_SEATS[len(seating.seats) :])[:value]
            seating = evolve(seating, seats=seats, partnership=False)
        elif field in SEATS:
            levels = dict(zip(SEATS, seating.seats, strict=False)) | {field: value}
            seating = evolve(seating, seats=tuple(levels.values()))
        else:
            seating = evolve(seating, **{field: value})
        self._seating = seating
        self._form.set_fields(self._fields())
        self._draw_board()
        self.on_chooser_highlighted()

    def on_chooser_highlighted(self) -> None:
        field = self._form.value
        self._about.show(_ABOUT[self._form[field] if field in SEATS else field])

    def on_chooser_picked(self) -> None:
        self.action_start()

    def action_advise(self) -> None:
        self._form.select("start")

    def action_start(self) -> None:
        self.dismiss(self._seating)

    def _fields(self) -> list[Field]:
        seating, count = self._seating, len(self._seating.seats)
        teams = {False: "Each for itself", True: "Partnership"}
        return [
            Field("players", "Players", {2: "Two", 3: "Three", 4: "Four"}, count),
            *(
                Field(seat, seat.title(), _SEAT_LABELS, level)
                for seat, level in zip(SEATS, seating.seats, strict=False)
            ),
            Field("partnership", "Sides", teams, seating.partnership, count == len(SEATS)),
            Field("reserves", "Pieces", _PIECES, seating.reserves),
            Field("open_skies", "Garrison", _GARRISON, seating.open_skies),
            Field("start", "Begin", {}),
        ]

    def _draw_board(self) -> None:
        game = self._seating.game()
        board, scene = game.setup.board, game.start(0)[0].scene
        painter = Painter(bitboards_of(board), scene, BARE, colours_of(look()), Scale(2, 1))
        lines = (line[1:] for line in painter.lines()[1:])  # without the letters and numbers
        rows = (Text.assemble(*((text, style or "") for text, style in line)) for line in lines)
        self._preview.border_title = Text(board.name)
        self._preview.show(Text("\n", no_wrap=True).join(rows))
