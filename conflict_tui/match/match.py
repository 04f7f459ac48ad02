"""A match: a game's state and history, and what each seat is shown of them."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from attrs import evolve

from conflict_tui.core.dice import MAX_SEED, Dice, Roller, derive_seed
from conflict_tui.core.frozen import freeze
from conflict_tui.core.game import AnyAgent, AnyGame
from conflict_tui.games import describe
from conflict_tui.match.client import Snapshot
from conflict_tui.match.transcript import AnyTranscript, Chapter, Move, Player, Transcript

_LONGEST_GOAL = 200


def fresh_seed() -> int:
    return secrets.randbelow(MAX_SEED)


class Match:
    """Applies decisions and keeps the history. Waiting and saving are `LiveMatch`'s job."""

    def __init__(self, game: AnyGame, transcript: AnyTranscript) -> None:
        self.game = game
        self.restore(transcript)

    def restore(self, transcript: AnyTranscript) -> None:
        self.state = transcript.state
        self.players = transcript.players
        self.events = list(transcript.events)
        self._transcript = transcript
        self._cursors = dict(transcript.cursors)
        self._drafts = dict(transcript.drafts)
        *self._finished, current = transcript.chapters
        self._opening = current.opening
        self._moves = list(current.moves)
        self._opened_at = len(self.events) - len(current.events)

    @classmethod
    def start(
        cls,
        game: AnyGame,
        players: Mapping[str, Player],
        seed: int | None = None,
        *,
        tutorial: bool = False,
        handicap: int = 0,
        own_scenario: bool = False,
    ) -> "Match":
        """A new match. A seat left out of `players`, such as the world's, goes to the AI."""
        seed = fresh_seed() if seed is None else seed
        seated = {}
        for seat in game.seats:
            player = players.get(seat, Player(level="normal"))
            stream = 0 if player.is_human else derive_seed(seed, "player", seat)
            seated[seat] = evolve(player, seed=stream)
        state, events = game.start(derive_seed(seed, "dice"))
        transcript: AnyTranscript = Transcript(
            id=secrets.token_hex(8),
            game=game.id,
            setup=game.setup,
            players=freeze(seated),
            state=state,
            chapters=(Chapter(state, events=events),),
            cursors=freeze(dict.fromkeys(seated, 0)),
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            practice=tutorial,
            tutorial=tutorial,
            handicap=handicap,
            own_scenario=own_scenario,
        )
        return cls(game, transcript)

    @property
    def awaited(self) -> tuple[str, ...]:
        return self.game.awaited(self.state)

    @property
    def period(self) -> int:
        return self.game.period(self.state)

    def view(self, seat: str | None) -> Any:
        return self.game.view(self.state, seat)

    def dice_for(self, seat: str) -> Roller:
        """The random stream for an AI's next decision, the same after a save and a load."""
        made = sum(move.seat == seat for move in self._moves)
        return Roller(self.players[seat].seed, (self.period << 40) + (made << 28))

    def decide(self, seat: str, decision: object) -> tuple[Any, ...]:
        period = self.period
        self.state, events = self.game.apply(self.state, seat, decision)
        self._moves.append(Move(seat, decision))
        self.events += events
        self._drafts = {s: d for s, d in self._drafts.items() if s != seat and s in self.awaited}
        if self.period != period:
            self._finished.append(self._chapter())
            self._opening, self._moves, self._opened_at = self.state, [], len(self.events)
        return events

    def read_to(self, seat: str, cursor: int) -> None:
        self._cursors[seat] = max(self._cursors[seat], min(cursor, len(self.events)))

    def keep_draft(self, seat: str, decision: object | None) -> None:
        """Remembers an unconfirmed decision until the seat decides. None forgets it."""
        self._drafts.pop(seat, None)
        if decision is not None and seat in self.awaited:
            self._drafts[seat] = decision

    def mark_goal(self, seat: str, goal: str) -> None:
        goals = {**self._transcript.goals, seat: goal[:_LONGEST_GOAL]}
        marked = {each: name for each, name in goals.items() if name and name.isprintable()}
        self._transcript = evolve(self._transcript, goals=freeze(marked))

    def note_advice(self, seat: str) -> bool:
        """Whether that is the seat's first time of asking."""
        advised = self._transcript.advised
        if seat not in advised:
            self._transcript = evolve(self._transcript, advised=(*advised, seat))
        return seat not in advised

    def snapshot(self, seat: str | None, cursor: int = 0, notice: str = "") -> Snapshot[Any, Any]:
        """A spectator has no saved cursor, and brings its own."""
        cursor = cursor if seat is None else self._cursors[seat]
        opening, opening_at = self._opening, self._opened_at
        for chapter in reversed(self._finished):
            if opening_at <= cursor:
                break
            opening, opening_at = chapter.opening, opening_at - len(chapter.events)
        awaited = self.awaited
        players = {
            each: evolve(player, seed=0, doctrine="" if awaited else player.doctrine)
            for each, player in self.players.items()
        }
        return Snapshot(
            game=self.game.id,
            seat=seat,
            view=self.view(seat),
            awaited=awaited,
            events=tuple(self.events),
            cursor=cursor,
            opening=self.game.view(opening, seat),
            opening_at=opening_at,
            players=freeze(players),
            practice=self._transcript.practice,
            handicap=self._transcript.handicap,
            daily=self._transcript.daily,
            own_scenario=self._transcript.own_scenario,
            advised=seat in self._transcript.advised,
            goal=self._transcript.goals.get(seat or "", ""),
            notice=notice,
            draft=self._drafts.get(seat or ""),
        )

    def transcript(self) -> AnyTranscript:
        return evolve(
            self._transcript,
            state=self.state,
            chapters=(*self._finished, self._chapter()),
            cursors=freeze(self._cursors),
            drafts=freeze(self._drafts),
        )

    def _chapter(self) -> Chapter[Any, Any, Any]:
        return Chapter(self._opening, tuple(self._moves), tuple(self.events[self._opened_at :]))


def game_of(transcript: AnyTranscript) -> AnyGame:
    """The rules under which a transcript is played."""
    return describe(transcript.game).parts.rules(transcript.setup)


def resume(transcript: AnyTranscript) -> Match:
    return Match(game_of(transcript), transcript)


def with_new_dice(transcript: AnyTranscript) -> AnyTranscript:
    """The same position, with other rolls to come and other thoughts for each AI."""
    players = {
        seat: player if player.is_human else evolve(player, seed=fresh_seed())
        for seat, player in transcript.players.items()
    }
    state = evolve(transcript.state, dice=Dice(fresh_seed()))
    return evolve(transcript, players=freeze(players), state=state)


def agents_for(match: Match, given: Mapping[str, AnyAgent]) -> dict[str, AnyAgent]:
    """An agent for each seat that no person holds: the one given, or else the game's own."""
    agents = {}
    for seat, player in match.players.items():
        if seat in given and not player.is_human:
            agents[seat] = given[seat]
        elif not player.is_human:
            make = describe(match.game.id).parts.agents
            agents[seat] = make(
                seat, player.level, player.doctrine, derive_seed(player.seed, "doctrine")
            )
    return agents
