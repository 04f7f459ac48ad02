"""The dialog in which a match is set up."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.games import GAMES, MAIN_GAME, describe
from conflict_tui.server.variants import ME, OPEN, hosting, seats_of, variants_of
from conflict_tui.ui.screens.dialogs import Dialog
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.form import Field, Form

_ACCESS = {True: "Anyone in the lobby", False: "Only with the invitation code"}


@frozen
class Proposal:
    game: str
    variant: str
    holders: tuple[str, ...]
    public: bool


class NewMatch(Dialog[Proposal | None]):
    HELP = """
        Choose the game and your seat. Anyone in the lobby can join or watch an open match; a match
        by invitation is hidden from everyone who does not have its code.

        The match starts when every seat is taken. The server rolls the dice, and nobody chooses or
        sees their seed.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "create", "Create")]

    def __init__(self) -> None:
        super().__init__("New match")
        self._chosen: dict[str, object] = {"game": MAIN_GAME.id}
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
        form = self._form
        game, variant = form["game"], form["variant"]
        holders = tuple(
            ME if seat == form["seat"] else form[seat] if _may_have_ais(game) else OPEN
            for seat in seats_of(game, variant)
        )
        if OPEN in holders:
            self.dismiss(Proposal(game, variant, holders, form["public"]))
        else:
            self._problem.show("Leave a seat open for another person.")

    def _fields(self) -> Iterator[Field]:
        titles = {game.id: game.title for game in GAMES.values()}
        yield (game := self._field("game", "Game", titles))
        names = {key: variant.name for key, variant in variants_of(game.value).items()}
        yield (variant := self._field("variant", hosting(game.value).variant_label, names))
        seats = {seat: seat.title() for seat in seats_of(game.value, variant.value)}
        yield (own := self._field("seat", "You play", seats))
        if _may_have_ais(game.value):
            ais = {level: f"AI, {level}" for level in describe(game.value).levels}
            holders = {OPEN: "Another person", **ais}
            yield from (self._field(s, seats[s], holders) for s in seats if s != own.value)
        yield self._field("public", "Who may join", _ACCESS)
        yield Field("create", "Create the match", {})

    def _field(self, name: str, label: str, options: dict[str, str] | dict[bool, str]) -> Field:
        value = self._chosen.get(name)
        return Field(name, label, options, value if value in options else next(iter(options)))


def _may_have_ais(game: str) -> bool:
    """Two seats are for people, so an AI can only have a third or a fourth."""
    return len(describe(game).sides) > 2
