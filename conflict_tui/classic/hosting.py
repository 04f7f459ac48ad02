"""The board game on a server: the lobby offers the stock boards, for two to four."""

from conflict_tui.classic.new_game_options import HUMAN, Seating
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.rules.game import Classic
from conflict_tui.match.hosting import GameRequest, Hosting, Variant

_PARTNERS = "4-partners"
_NAMES = {"2": "Two players", "3": "Three players", "4": "Four players", _PARTNERS: "Partners"}
_TEAMS = {_PARTNERS: (SEATS[::2], SEATS[1::2])}
_VARIANTS = {
    variant: Variant(
        name, f"Board game, {name.lower()}", SEATS[: int(variant[0])], _TEAMS.get(variant, ())
    )
    for variant, name in _NAMES.items()
}


def _new_game(variant: str, _deal: bool) -> Classic:
    people = (HUMAN,) * len(_VARIANTS[variant].seats)
    return Seating(people, partnership=variant == _PARTNERS).game()


def _options_for(request: GameRequest) -> Seating:
    other = HUMAN if request.hot_seat else request.ai or "normal"
    return Seating((HUMAN, *[other] * ((request.players or 2) - 1)), seed=request.seed)


HOSTING = Hosting(
    short_title="Board",
    variant_label="Table",
    variants=lambda: _VARIANTS,
    new_game=_new_game,
    options_for=_options_for,
    live_increment=20,
    seats_out=lambda state: tuple(army.seat for army in state.scene.armies if army.out),
)
