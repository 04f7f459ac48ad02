"""The board game in sentences, for the log, the prompts and the plain mode."""

from collections.abc import Iterable

from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.alliances import possible_allies
from conflict_tui.classic.rules.bitboards import Bitboards
from conflict_tui.classic.rules.board import square_name
from conflict_tui.classic.rules.decisions import Ally, Renounce
from conflict_tui.classic.rules.state import KINDS, Ending, Force, Kind, Scene, Setup
from conflict_tui.match.transcript import Player

AllianceOption = tuple[Ally | Renounce, str]
"""A decision and its label in a menu."""
NOUNS = {Kind.LAND: "land piece", Kind.PLANE: "plane", Kind.SHIP: "ship"}
_GROUND = {
    marks.LAND: "land",
    marks.WATER: "water",
    marks.BRIDGE: "a bridge",
    marks.MINE: "a mine",
    marks.ROCK: "rock, which nothing crosses",
    marks.UNUSED_HOME: "an unused home, which nothing crosses",
}
_PACTS = {
    "offered": "{} offers {} an alliance.",
    "allied": "{} and {} are allies.",
    "declined": "{} declines an alliance with {}.",
    "withdrawn": "{} withdraws its offer to {}.",
    "broken": "{} breaks its alliance with {}.",
    "lapsed": "The understanding between {} and {} is at an end.",
}


def describe(bitboards: Bitboards, event: ev.Event) -> str:
    """The event as one sentence; empty for the start of a turn."""
    if isinstance(event, ev.GameEnded):
        return outcome(event.ending, event.winners)
    who = event.seat.title()
    match event:
        case ev.TurnBegan():
            return ""
        case ev.ThrewForStart(_, dice):
            return f"{who} throws {sum(dice)} for the first move."
        case ev.Threw(_, (one, other)) if one != other:
            return f"{who} throws {one} and {other}."
        case ev.Threw(_, dice):
            return f"{who} throws a double {dice[0]}."
        case ev.Moved(_, kind, path, victim, captured):
            way = " to ".join(place(bitboards, at, event.seat) for at in (path[0], path[-1]))
            taking = f", taking {victim.title()}'s {NOUNS[captured]}" if captured else ""
            return f"{who}'s {NOUNS[kind]} goes from {way}{taking}."
        case ev.Mined(seat, owner, path):
            whose = "its own" if owner == seat else f"{owner.title()}'s"
            origin, mine = place(bitboards, path[0], seat), square_name(path[-1])
            return f"{who} sends {whose} ship from {origin} onto the mine at {mine}."
        case ev.Blast(_, victim):
            return f"The mine goes up: {who}'s and {victim.title()}'s ships at sea go to reserve."
        case ev.Conquered(_, victim, stormed):
            how = "home" if stormed else "last piece"
            return f"{who} takes {victim.title()}'s {how}, and inherits all that it had."
        case ev.DieLost(_, die):
            return f"{who} has no move for the {die}."
        case ev.Reentered(_, kind):
            return f"{who} brings a {NOUNS[kind]} home from the reserve."
        case ev.TakenBack():
            return f"A third double: {who}'s moves of this turn are taken back."
        case ev.PactChanged(_, other, status):
            return _PACTS[status].format(who, other.title())
        case ev.Resigned():
            return f"{who} loses on time." if event.on_time else f"{who} resigns."


def by_round(
    bitboards: Bitboards, events: Iterable[ev.Event]
) -> dict[int, list[tuple[ev.Event, str]]]:
    """The events that are worth telling, each with its sentence."""
    rounds: dict[int, list[tuple[ev.Event, str]]] = {}
    number = 1
    for event in events:
        number = event.round if isinstance(event, ev.TurnBegan) else number
        if sentence := describe(bitboards, event):
            rounds.setdefault(number, []).append((event, sentence))
    return rounds


def outcome(ending: Ending, winners: tuple[str, ...]) -> str:
    if not winners:
        return "Stalemate, with homes and pieces level: the game is drawn."
    who = " and ".join(seat.title() for seat in winners)
    how = {"stalemate": "on the count, after a stalemate", "time": "on time"}.get(ending)
    return f"{who} {'wins' if len(winners) == 1 else 'win'} {how or f'by {ending}'}."


def place(bitboards: Bitboards, square: int, seat: str = "") -> str:
    owner = bitboards.home_at.get(square)
    if owner is None:
        return square_name(square)
    return "home" if owner == seat else f"{owner.title()}'s home"


def ground(bitboards: Bitboards, square: int) -> str:
    owner = bitboards.mine_at.get(square)
    return f"{owner.title()}'s mine" if owner else _GROUND[bitboards.board.ground(square)]


def counted(force: Force) -> str:
    counts = [(force[kind], NOUNS[kind]) for kind in KINDS if force[kind]]
    return ", ".join(f"{count} {noun}{'s' * (count > 1)}" for count, noun in counts) or "none"


def player_label(player: Player) -> str:
    return player.name or (f"{player.level} AI" if player.level else "")


def alliance_options(
    setup: Setup, scene: Scene, seats: Iterable[str]
) -> dict[str, list[AllianceOption]]:
    """The alliance decisions open to each seat: the mover first, answers before offers."""
    found = {}
    for seat in sorted(seats, key=lambda seat: seat != scene.turn):
        waiting = _offering(scene, seat)
        others = sorted(possible_allies(setup, scene, seat), key=lambda other: other not in waiting)
        if others:
            found[seat] = [each for other in others for each in _options_with(scene, seat, other)]
    return found


def _options_with(scene: Scene, seat: str, other: str) -> list[AllianceOption]:
    pact, name = scene.pact(seat, other), other.title()
    if scene.allied(seat, other):
        return [(Renounce(other), f"Break the alliance with {name}")]
    if pact is None or pact.status != "offered":
        return [(Ally(other), f"Offer {name} an alliance")]
    if pact.seat == seat:
        return [(Renounce(other), f"Withdraw the offer to {name}")]
    return [(Ally(other), f"Accept {name}'s offer"), (Renounce(other), f"Decline {name}'s offer")]


def offers_to(scene: Scene, seat: str) -> list[str]:
    return [f"{who.title()} offers you an alliance: t answers." for who in _offering(scene, seat)]


def _offering(scene: Scene, seat: str) -> list[str]:
    return [pact.seat for pact in scene.pacts if pact.status == "offered" and pact.other == seat]
