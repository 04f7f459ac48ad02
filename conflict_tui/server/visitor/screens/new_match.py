"""The dialog in which a match is set up."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from attrs import frozen
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.games import GAMES, describe
from conflict_tui.server.wire.variants import ME, OPEN, hosting, seats_of, variants_of
from conflict_tui.storage.server_files import Terms
from conflict_tui.ui.screens.dialogs import Dialog
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.form import Field, Form

_ACCESS = {True: "Anyone in the lobby", False: "Only with the invitation code"}
_PACES = {"untimed": "Untimed", "live": "Live, at one sitting", "days": "By days"}
_KINDS = {
    "advised": "Friendly, advisor allowed",
    "rated": "Rated, advisor off",
    "unaided": "Friendly, advisor off",
}
_DEALS = {True: "A different war each time", False: "The same start each time"}


@frozen
class Proposal:
    game: str
    variant: str
    holders: tuple[str, ...]
    public: bool
    terms: Terms


class NewMatch(Dialog[Proposal | None]):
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
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "create", "Create")]

    def __init__(self, *, deal: bool, opponent: str = "") -> None:
        """`deal` is the default. `opponent` is the name of a player to challenge."""
        super().__init__(f"Challenge {opponent}" if opponent else "New match")
        self._opponent = opponent
        self._chosen: dict[str, object] = {"deal": deal, "pace": "live" if opponent else "untimed"}
        self._form = Form(self._fields())
        self._problem = Caption(id="match-problem")

    def body(self) -> ComposeResult:
        yield self._form
        yield self._problem

    def on_form_changed(self, message: Form.Changed) -> None:
        self._chosen[message.field] = message.value
        self._form.set_fields(self._fields())
        self._problem.show("")

    def on_chooser_picked(self) -> None:
        self.action_create()

    def action_create(self) -> None:
        form = {field.id: field.value for field in self._fields()}
        game, variant, kind = form["game"], form["variant"], form["kind"]
        holders = tuple(
            ME if seat == form["seat"] else form.get(seat, OPEN) for seat in seats_of(game, variant)
        )
        if OPEN not in holders:
            self._problem.show("Leave a seat open for another person.")
        elif kind == "rated" and set(holders) != {ME, OPEN}:
            self._problem.show("A rated match has no AI players.")
        else:
            terms = Terms(form["pace"], kind == "rated", kind == "advised", form.get("deal", False))
            self.dismiss(Proposal(game, variant, holders, form["public"], terms))

    def _fields(self) -> Iterator[Field]:
        titles = {game.id: game.title for game in GAMES.values()}
        yield (game := self._field("game", "Game", titles))
        variants = variants_of(game.value)
        names = {key: variant.name for key, variant in variants.items()}
        yield (variant := self._field("variant", hosting(game.value).variant_label, names))
        seats = {seat: seat.title() for seat in variants[variant.value].seats}
        yield (own := self._field("seat", "You play", seats))
        if len(seats) > 2:  # Two seats are for people, so an AI can only have a third or a fourth.
            ais = {level: f"AI, {level}" for level in describe(game.value).levels}
            holders = {OPEN: "Another person", **ais}
            yield from (self._field(s, seats[s], holders) for s in seats if s != own.value)
        yield self._field("public", "Who may watch" if self._opponent else "Who may join", _ACCESS)
        yield self._field("pace", "Clock", _PACES)
        yield self._field("kind", "Stakes", _KINDS)
        if variants[variant.value].has_deal:
            yield self._field("deal", "Deal", _DEALS)
        yield Field("create", "Send the challenge" if self._opponent else "Create the match", {})

    def _field(self, name: str, label: str, options: Mapping[Any, str]) -> Field:
        value = self._chosen.get(name)
        return Field(name, label, options, value if value in options else next(iter(options)))
