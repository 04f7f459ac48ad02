"""The choices with which a match is set up."""

from collections.abc import Iterator, Mapping
from typing import Any

from conflict_tui.games import GAMES, describe
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.server.wire.variants import ME, OPEN, hosting, seats_of, variants_of
from conflict_tui.ui.widgets.form import Field

_ACCESS = {True: "Anyone in the lobby", False: "Only with the invitation code"}
_PACES = {"untimed": "Untimed", "live": "Live, at one sitting", "days": "By days"}
_KINDS = {
    "advised": "Friendly, advisor allowed",
    "rated": "Rated, advisor off",
    "unaided": "Friendly, advisor off",
}
_DEALS = {True: "A different war each time", False: "The same start each time"}


class MatchForm:
    def __init__(self, *, deal: bool, opponent: str = "") -> None:
        """`deal` is the default. `opponent` is the name of a player to challenge."""
        self.title = f"Challenge {opponent}" if opponent else "New match"
        self.chosen: dict[str, object] = {"deal": deal, "pace": "live" if opponent else "untimed"}
        self._opponent = opponent

    def fields(self) -> Iterator[Field]:
        """The last has no options: it creates the match."""
        titles = {game.id: game.title for game in GAMES.values()}
        yield (game := self._field("game", "Game", titles))
        variants = variants_of(game.value)
        names = {key: variant.name for key, variant in variants.items() if variant.offered}
        yield (variant := self._field("variant", hosting(game.value).variant_label, names))
        seats = {seat: seat.title() for seat in variants[variant.value].seats}
        yield (own := self._field("seat", "You play", seats))
        if len(seats) > 2:  # Two seats are for people, so an AI can only have a third or a fourth.
            ais = {level: f"AI, {level}" for level in describe(game.value).levels}
            holders = {OPEN: "Another person", **ais}
            yield from (self._field(s, seats[s], holders) for s in seats if s != own.value)
        yield self._field("public", "Who may watch" if self._opponent else "Who may join", _ACCESS)
        yield self._field("pace", "Clock", _PACES)
        kinds = {k: v for k, v in _KINDS.items() if k != "rated" or variants[variant.value].shipped}
        yield self._field("kind", "Stakes", kinds)
        if variants[variant.value].has_deal:
            yield self._field("deal", "Deal", _DEALS)
        yield Field("create", "Send the challenge" if self._opponent else "Create the match", {})

    def proposal(self) -> tuple[str, str, list[str], bool, Terms, str]:
        """The arguments of `RemoteLobby.create`."""
        form = {field.id: field.value for field in self.fields()}
        game, variant, kind = form["game"], form["variant"], form["kind"]
        holders = [ME if s == form["seat"] else form.get(s, OPEN) for s in seats_of(game, variant)]
        terms = Terms(form["pace"], kind == "rated", kind == "advised", form.get("deal", False))
        return game, variant, holders, form["public"], terms, self._opponent

    def problem(self) -> str:
        _, _, holders, _, terms, _ = self.proposal()
        if OPEN not in holders:
            return "Leave a seat open for another person."
        if terms.rated and set(holders) != {ME, OPEN}:
            return "A rated match has no AI players."
        return ""

    def _field(self, name: str, label: str, options: Mapping[Any, str]) -> Field:
        value = self.chosen.get(name)
        return Field(name, label, options, value if value in options else next(iter(options)))
