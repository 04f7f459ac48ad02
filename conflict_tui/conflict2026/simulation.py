"""Many games of Conflict 2026 between AIs, summed up, logged and saved."""

import gc
import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import cattrs
from attrs import define, field, frozen

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.external_bots import load_bot
from conflict_tui.conflict2026.deal import deal as dealt
from conflict_tui.conflict2026.rules.events import ActionResolved, Event
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Outcome
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.dice import derive_seed
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.game import AnyAgent
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import one_line, reason
from conflict_tui.storage.saves.text import SaveText, header_of

LAST_WEEK = 104
"""Play has no limit, but a simulation counts a game that outlasts this week as unfinished."""


@frozen
class Played:
    outcome: Outcome | None
    weeks: int
    actions: Mapping[str, int]
    side_actions: int
    log: str


@frozen
class Pairing:
    """Plays the game with a given number. That game depends on nothing but these fields."""

    scenario: Scenario
    players: Mapping[str, Player]
    seed: int
    logged: bool = False
    bots: Mapping[str, Callable[[], AnyAgent]] = EMPTY
    """For a seat that one of the game's own levels does not play, what makes its agent."""
    deal: bool = False
    saves: Path | None = None
    """The folder in which each game is kept."""

    @classmethod
    def of(
        cls,
        scenario: Scenario,
        levels: Mapping[str, str],
        seed: int,
        *,
        logged: bool = False,
        deal: bool = False,
        saves: Path | None = None,
    ) -> "Pairing":
        bots: dict[str, Callable[[], AnyAgent]] = {}
        for side, level in levels.items():
            if ":" in level:
                load_bot(level)  # so that a mistake is reported before any game starts
                bots[side] = partial(load_bot, level)
            elif level not in LEVELS:
                known = ", ".join(LEVELS)
                raise ConflictError(f"--{side}: {level!r} is none of {known}, or module:Class")
        players = {side: Player(level=level) for side, level in levels.items()}
        return cls(scenario, players, seed, logged, bots, deal, saves)

    def __call__(self, number: int) -> Played:
        # A game keeps nearly all that it allocates, so looking for garbage during it is wasted.
        gc.disable()
        try:
            return self._play(number)
        finally:
            gc.enable()

    def _play(self, number: int) -> Played:
        seed = derive_seed(self.seed, "game", number)
        scenario = dealt(self.scenario, seed) if self.deal else self.scenario
        match = Match.start(Conflict2026(scenario), self.players, seed)
        try:
            play_out(match, {seat: make() for seat, make in self.bots.items()}, LAST_WEEK)
        finally:  # A game in which a bot fails is the one that its maker most wants to see.
            if self.saves is not None:
                self._save(self.saves, number, match)
        events = [event for event in match.events if event.week <= LAST_WEEK]
        taken = [event for event in events if isinstance(event, ActionResolved)]
        actions = Counter(event.action for event in taken if event.actor in SIDES)
        return Played(
            outcome=match.state.board.outcome,
            weeks=min(match.period, LAST_WEEK),
            actions=actions,
            side_actions=len(taken) - actions.total(),
            log="".join(log_line(number, event) for event in events) if self.logged else "",
        )

    def _save(self, folder: Path, number: int, match: Match) -> None:
        """The file's name ends in part of the game's id, so that no run replaces another's."""
        game, outcome = match.transcript(), match.state.board.outcome
        names = {side: self.players[side].level.rpartition(":")[2] for side in SIDES}
        result = "ceasefire" if outcome else "unfinished"
        if outcome and (winner := outcome.winner):
            result = f"{names[winner] if len(set(names.values())) > 1 else winner} won"
        name = f"{' v '.join(names.values())}, {number:03}, {result}"
        path = folder / re.sub(r"[, ]+", "-", f"{name} {game.id[:6]}.toml")
        try:
            write_file(path, SaveText().pieces(header_of(game, name, automatic=False), game))
        except OSError as error:
            cause = f"{one_line(str(folder))}: cannot save the games: {reason(error)}"
            raise ConflictError(cause) from None


def log_line(game: int, event: Event) -> str:
    record = {"game": game, "week": event.week, "type": event.type, **_plain(event)}
    return _encode(record) + "\n"


_plain = cattrs.Converter().unstructure
_encode = json.JSONEncoder(check_circular=False).encode


@define
class BatchTotals:
    scenario: Scenario
    wins: Counter[str] = field(factory=Counter)
    paths: Counter[str] = field(factory=Counter)
    actions: Counter[str] = field(factory=Counter)
    weeks: list[int] = field(factory=list)
    side_actions: int = 0
    ceasefires: int = 0
    unfinished: int = 0

    def add(self, game: Played) -> None:
        self.weeks.append(game.weeks)
        self.actions.update(game.actions)
        self.side_actions += game.side_actions
        if game.outcome is None:
            self.unfinished += 1
        elif game.outcome.winner is None:
            self.ceasefires += 1
        else:
            self.wins[game.outcome.winner] += 1
            if game.outcome.path is not None:
                self.paths[game.outcome.path] += 1

    def summary(self, seconds: float) -> dict[str, Any]:
        """What `conflict simulate --json` prints."""
        return {
            "games": len(self.weeks),
            "wins": {side: self.wins[side] for side in SIDES},
            "ceasefires": self.ceasefires,
            "unfinished": self.unfinished,
            "paths": {path: self.paths[path] for path in self.scenario.paths},
            "actions": {action: self.actions[action] for action in self.scenario.actions},
            "side_actions": self.side_actions,
            "weeks": {"median": median(self.weeks), "total": sum(self.weeks)},
            "seconds": round(seconds, 4),
        }
