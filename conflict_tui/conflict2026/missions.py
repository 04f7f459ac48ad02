"""The tutorial's missions: which one is next, and what follows a scripted war."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from attrs import evolve

from conflict_tui.conflict2026.branch import branch
from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start, with_script
from conflict_tui.conflict2026.play.context import WarClient
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.script import first_cue
from conflict_tui.conflict2026.scenarios.loading import Listing, listing
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.match import Match, resume
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.profile import MISSIONS_FOLDER, Profile
from conflict_tui.storage.saves.loading import Save


@cache
def missions() -> list[Listing]:
    return [listing(path) for path in sorted(scenario_root().glob("missions/[0-9]*"))]


def won(profile: Profile) -> list[bool]:
    ids = SolvedList(profile, MISSIONS_FOLDER).ids()
    return [mission.path.name in ids for mission in missions()]


def graduated(profile: Profile) -> bool:
    return won(profile)[-1]


def next_mission(profile: Profile) -> int:
    """The place of the first that is not yet won, or else of the first of all."""
    return min(enumerate(won(profile)), key=lambda pair: pair[1])[0]


def choices(profile: Profile) -> list[tuple[str, bool]]:
    """Each one's name, and whether it is won. On a first launch there is nothing to choose."""
    played = any(won(profile)) or profile.has_records() or profile.saves()
    return (
        list(zip((each.name for each in missions()), won(profile), strict=True)) if played else []
    )


def begin(options: NewGameOptions, profile: Profile, name: str) -> tuple[Match, Save | None]:
    """Goes on with the mission, if it is the latest game and was left unfinished."""
    place = options.mission - 1 if options.mission else next_mission(profile)
    title, latest = missions()[place].name, profile.latest_entry()
    if latest and (header := latest.header) and header.tutorial and header.title == title:
        save = profile.load(latest.path)
        return resume(save.transcript), save
    return _fresh(place, name, options.seed), None


def _fresh(place: int, name: str, seed: int | None = None) -> Match:
    path = missions()[place].path
    options = NewGameOptions(level="novice", seed=seed, scenario=path, tutorial=True)
    return start(with_script(options), name)


def proposed(options: NewGameOptions | None, profile: Profile) -> NewGameOptions:
    """After the missions, and until another game has been played: a gentle first war."""
    options = options or NewGameOptions()
    if evolve(options, deal=options.deal or None) != NewGameOptions() or not (
        profile.is_newcomer() and graduated(profile)
    ):
        return options
    return NewGameOptions(level="novice", scenario=scenario_root() / "eight-weeks", brisk=True)


def keep_pace(brisk: bool, profile: Profile) -> None:
    with suppress(ConflictError):  # A setting that cannot be saved must not stop the game.
        profile.change_settings(brisk=brisk, brisk_offered=True)


class Debrief(NamedTuple):
    title: str
    text: str
    offers: Mapping[str, Match | None]
    """What to play next, by its label. None stands for New game."""


async def debrief(client: WarClient, profile: Profile, name: str) -> Debrief:
    """Of a scripted war that is over. A mission that is won is noted."""
    transcript, view = await client.transcript(), client.snapshot.view
    scenario, board, script = view.scenario, view.board, view.scenario.script
    assert script and board.outcome
    ending = f"{describe_outcome(scenario, board.outcome)}."
    if board.outcome.winner != script.side and (board.outcome.winner or not script.ceasefire):
        cue = first_cue(script.defeats, PlanBuilder(scenario, board, script.side))
        weeks = (min(cue.again, board.week) if cue and cue.again else board.week, board.week, 1)
        again = {
            f"Play again from week {week}": resume(
                evolve(branch(transcript, week, [script.side]), tutorial=transcript.tutorial)
            )
            for week in weeks
        }
        return Debrief("Defeat", f"{ending}\n\n{cue.text if cue else script.goal}", again)
    text, names = f"{ending}\n\n{script.victory}", [each.name for each in missions()]
    if not transcript.tutorial or scenario.name not in names:
        return Debrief("Goal reached", text, {})
    place = names.index(scenario.name)
    try:
        SolvedList(profile, MISSIONS_FOLDER).add(missions()[place].path.name)
    except ConflictError as error:
        text += f"\n\n{error}"
    if place + 1 == len(names):
        return Debrief("Mission complete", text, {"New game": None})
    return Debrief("Mission complete", text, {names[place + 1]: _fresh(place + 1, name)})
