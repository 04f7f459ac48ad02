"""A new game of Conflict 2026 as it was asked for, by flags or on the New game screen."""

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve, frozen

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.career.handicaps import handicapped
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.frozen import EMPTY
from conflict_tui.games import CONFLICT_2026
from conflict_tui.match.match import Match, fresh_seed
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root
from conflict_tui.storage.files.problems import hint, quoted
from conflict_tui.storage.profile import Profile


@frozen
class NewGameOptions:
    side: str | None = None
    level: str | None = None
    """One of LEVELS, or a bot as `module:Class`."""
    hot_seat: bool = False
    seed: int | None = None
    doctrine: str = ""
    scenario: Path | None = None
    tutorial: bool = False
    deal: bool | None = None
    """None means no deal, except on the New game screen once the player has finished a game."""
    cabinets: Mapping[str, str] = EMPTY
    """The cabinet that each person has chosen. The seed chooses the others."""
    handicap: int = 0
    mission: int | None = None
    """For the tutorial, its number. Without one, the next that is not yet won."""
    brisk: bool | None = None
    """A pace for New game to propose. None leaves the setting alone."""

    @property
    def complete(self) -> bool:
        """Whether the game can start without the New game screen."""
        return self.side is not None or self.hot_seat or self.tutorial

    @property
    def opponent(self) -> str:
        return SIDES[self.side != "iran"]

    @property
    def people(self) -> tuple[str, ...]:
        """The sides that people lead."""
        return SIDES if self.hot_seat else (self.side or SIDES[0],)


SHIPPED = (STOCK_SCENARIO, "deep-war", "eight-weeks", "first-edition")
"""The scenarios that count towards a career. A player's own may lie beside them, in a clone."""


def check(options: NewGameOptions) -> None:
    """Raises ConflictError for options that cannot be met."""
    scenario = load_scenario(options.scenario)
    if options.hot_seat and (options.level or options.doctrine or options.tutorial):
        raise ConflictError("--hot-seat is for two people: no --ai, --doctrine or --tutorial.")
    if options.handicap and (options.hot_seat or options.tutorial):
        raise ConflictError(
            "--handicap is for a game against a level: no --hot-seat or --tutorial."
        )
    if options.deal and options.tutorial:
        raise ConflictError("The tutorial teaches the game without a deal: no --deal.")
    if options.level is not None and options.level not in LEVELS and ":" not in options.level:
        cause = f"{quoted(options.level)} is not a level{hint(options.level, LEVELS)}"
        raise ConflictError(f"--ai: {cause} (a bot is named module:Class)")
    if options.doctrine and options.level is not None and options.level not in LEVELS[1:]:
        raise ConflictError("--doctrine is for the easy, normal, hard and expert levels.")
    if options.doctrine:
        from conflict_tui.conflict2026.ai.levels import doctrines

        sides = (options.opponent,) if options.complete else SIDES
        known = [doctrine for side in sides for doctrine in doctrines(scenario, side)]
        if options.doctrine not in known:
            cause = f"{quoted(options.doctrine)} is not one that the opponent can have"
            raise ConflictError(f"--doctrine: {cause} (there are {', '.join(known)})")


def with_defaults(options: NewGameOptions, profile: Profile) -> NewGameOptions:
    """Settles whether to deal, and the seed, so that going back and forth shows the same deal."""
    options = with_script(options)
    if options.deal is None and not options.complete:
        options = evolve(options, deal=profile.has_finished(CONFLICT_2026))
    return evolve(options, seed=fresh_seed() if options.seed is None else options.seed)


def with_script(options: NewGameOptions) -> NewGameOptions:
    """A scripted war says which side the player leads."""
    script = options.scenario and load_scenario(options.scenario).script
    return evolve(options, side=options.side or script.side) if script else options


def start(options: NewGameOptions, name: str = "", dice: int | None = None) -> Match:
    """`name` is the player's, in a game for one. `dice` seeds all but the deal."""
    check(options)
    if options.hot_seat:
        players = dict.fromkeys(SIDES, Player())
    else:
        level = options.level or "normal"
        players = {
            options.side or SIDES[0]: Player(name=name),
            options.opponent: Player(level=level, doctrine=options.doctrine),
        }
    seed = fresh_seed() if options.seed is None else options.seed
    scenario = load_scenario(options.scenario)
    own = options.scenario is not None and not (options.tutorial or _is_shipped(scenario))
    if options.deal:
        scenario = deal(scenario, seed, options.cabinets)
    scenario = handicapped(scenario, options.people[0], options.handicap)
    game = Conflict2026(scenario)
    return Match.start(
        game,
        players,
        seed if dice is None else dice,
        tutorial=options.tutorial,
        handicap=options.handicap,
        own_scenario=own,
    )


def _is_shipped(scenario: Scenario) -> bool:
    return any(scenario == load_scenario(scenario_root() / name) for name in SHIPPED)
