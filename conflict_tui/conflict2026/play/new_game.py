"""What there is to choose before a game: the players, the opponent, the war and the cabinets."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.levels import doctrines
from conflict_tui.conflict2026.deal import offer
from conflict_tui.conflict2026.hosting import offered_scenarios
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES, DealCard
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.deal import card_terms, change_lines

_LEVELS = {
    "random": "Makes any legal move. Good for trying things out.",
    "novice": "Takes its time over one path. It never bids, repairs or looks at your side.",
    "easy": "Keeps to one path and mends its losses, but never bids or tries to stop you.",
    "normal": "Bids, and foils what it sees coming. It overlooks much, and seldom fills its week.",
    "hard": "Uses its whole week, plays against your likely plan, and changes path when blocked.",
    "expert": "Overlooks nothing. It mixes its plans, seeks the last word and reads your bids.",
}
_PLAYERS = {
    False: ("One, against the computer", "You lead one side and the computer leads the other."),
    True: ("Two, hot-seat", "Two people share this keyboard. Hand-overs keep their secrets."),
}
_DEAL = {
    False: ("Off", "The scenario as it is written, the same every time."),
    True: ("On", "A circumstance is drawn, you choose a cabinet, and veterans come up for hire."),
}
_BY_CHANCE = (
    "Left to chance",
    "The path that the opponent sets out on is to be read from its moves.",
)


class Question(NamedTuple):
    label: str
    answers: Mapping[Any, tuple[str, str]]
    """For each value, its name and what it means."""
    value: Any
    open: bool = True


def questions(options: NewGameOptions, scenario: Scenario) -> dict[str, Question]:
    """By the field of the options that each fills in."""
    solo, level = not options.hot_seat, options.level or "normal"
    wars = {each.path: (each.name, each.description) for each in offered_scenarios()}
    wars |= {options.scenario: (scenario.name, scenario.description)} if options.scenario else {}
    race = "Each side has its own paths to victory. The first to finish one wins."
    sides = {side: (scenario.name_of(side), race) for side in SIDES}
    levels = {key: (key.title(), _LEVELS[key]) for key in LEVELS}
    levels.setdefault(level, (level, "A bot of your own."))
    known = doctrines(scenario, options.opponent)
    paths = {"": _BY_CHANCE} | {k: (name, scenario.paths[k].summary) for k, name in known.items()}
    return {
        "side": Question("Your side", sides, options.side or SIDES[0], solo),
        "hot_seat": Question("Players", _PLAYERS, options.hot_seat, not options.handicap),
        "level": Question("Opponent", levels, level, solo and not options.handicap),
        "doctrine": Question("Its doctrine", paths, options.doctrine, solo and level in LEVELS[1:]),
        "scenario": Question("Scenario", wars, options.scenario or next(iter(wars))),
        "deal": Question("Deal", _DEAL, bool(options.deal)),
    }


def dealt(scenario: Scenario, card: DealCard) -> Entry:
    return Entry(card.name, (*card_terms(card), f"  {'; '.join(change_lines(scenario, card))}"))


class Cabinets(NamedTuple):
    """One side's choice, with the circumstances that it is made in."""

    scenario: Scenario
    side: str
    circumstances: list[Entry]
    offered: Mapping[str, Entry]


async def with_cabinets(
    options: NewGameOptions, ask: Callable[[Cabinets], Awaitable[str | None]]
) -> NewGameOptions | None:
    """None if a player goes back."""
    if not options.deal:
        return options
    assert options.seed is not None
    scenario, chosen = load_scenario(options.scenario), {}
    drawn = offer(scenario, options.seed)
    circumstances = [Entry(card.name, (card.summary,)) for card in drawn.circumstances.values()]
    for side in filter(drawn.cabinets.get, options.people):
        cards = {key: dealt(scenario, card) for key, card in drawn.cabinets[side].items()}
        if (cabinet := await ask(Cabinets(scenario, side, circumstances, cards))) is None:
            return None
        chosen[side] = cabinet
    return evolve(options, cabinets=chosen)
