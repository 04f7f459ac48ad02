"""Plain mode's main menu, and the running of a game from it or from the command line."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from conflict_tui import games
from conflict_tui.conflict2026 import new_game_options
from conflict_tui.conflict2026.plain import game_loop
from conflict_tui.conflict2026.plain.prompts import look_up
from conflict_tui.conflict2026.plain.record import record
from conflict_tui.conflict2026.rules.scenario import SIDES
from conflict_tui.conflict2026.saving.scenarios import list_scenarios, load_scenario
from conflict_tui.conflict2026.text.reference import manual
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import AnyAgent
from conflict_tui.match.client import AnyClient
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match, resume
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.save_folder import SaveEntry
from conflict_tui.storage.saves import DamagedSave, Save
from conflict_tui.ui.plain.lines import Leave, Lines

_SAVED = "The game is saved. `conflict resume --plain` goes on from here."


def run_plain(
    profile: Profile,
    *,
    ascii: bool = False,
    match: Match | None = None,
    save: Save | None = None,
    agents: Mapping[str, AnyAgent] | None = None,
    order: new_game_options.NewGameOptions | None = None,
    name: str = "",
) -> int:
    """Plays a match, or the game that an order asks for. With neither, opens the main menu."""
    session = PlainSession(Lines.standard(ascii), profile, name)

    async def main() -> None:
        _leave_on_signals()
        with suppress(Leave, asyncio.CancelledError):
            if match is not None:
                await session.play_match(match, save, agents)
            else:
                await (session.menu() if order is None else session.new_game(order))

    with suppress(KeyboardInterrupt):
        asyncio.run(main())
    return 1 if session.unsaved else 0


def _leave_on_signals() -> None:
    """So that a closed terminal or a shutdown ends a game as `q` does."""
    task = asyncio.current_task()
    for name in ("SIGHUP", "SIGTERM"):
        if task is not None and hasattr(signal, name):
            with suppress(NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), task.cancel)


async def play(lines: Lines, clients: Sequence[AnyClient]) -> None:
    """Either game, until it is over. Raises Leave."""
    if clients[0].snapshot.game == games.CLASSIC:
        from conflict_tui.classic.plain import game_loop as classic_loop

        await classic_loop.run(lines, clients)
    else:
        await game_loop.run(lines, clients)


class PlainSession:
    def __init__(self, lines: Lines, profile: Profile, name: str = "") -> None:
        self._lines, self._profile, self._name = lines, profile, name
        self.unsaved = False
        """Whether the last game could not be written."""

    async def menu(self) -> None:
        entries: dict[str, Callable[[], Awaitable[None]]] = {
            "New game": lambda: self.new_game(new_game_options.NewGameOptions()),
            "Resume the latest game": self._resume,
            "Saved games": self._saved_games,
            "Tutorial": lambda: self.new_game(new_game_options.NewGameOptions(tutorial=True)),
            "Board game": self._board_game,
            "Rules": self._rules,
            "Service Record": self._record,
        }
        while True:
            self._lines.heading("Conflict: main menu.")
            place = await self._lines.choose("Your choice?", list(entries), back="Quit", default=0)
            if place is None:
                return
            try:
                await list(entries.values())[place]()
            except ConflictError as error:
                self._lines.say(str(error))

    async def new_game(self, order: new_game_options.NewGameOptions) -> None:
        """Asks for whatever the order leaves open."""
        if not order.complete and (asked := await self._complete(order)):
            order = asked
        if order.complete:
            match = new_game_options.start(order, self._name)
            await self.play_match(
                match, agents=new_game_options.bots_for(match.transcript(), order.level)
            )

    async def play_match(
        self, match: Match, save: Save | None = None, agents: Mapping[str, AnyAgent] | None = None
    ) -> None:
        transcript = match.transcript()
        store = self._profile.store_for(transcript, save)
        try:
            async with LiveMatch(match, store, agents) as table:
                await play(self._lines, [table.client(s) for s in transcript.humans or (None,)])
        finally:
            self.unsaved = bool(store.warning)
            if store.warning or match.awaited:
                self._lines.say(f"\n{store.warning.removesuffix(' Play goes on.') or _SAVED}")

    async def _complete(
        self, order: new_game_options.NewGameOptions
    ) -> new_game_options.NewGameOptions | None:
        choose = self._lines.choose
        if order.scenario is None:
            shipped = list_scenarios()
            options = [f"{each.name}: {each.description}" for each in shipped]
            if (place := await choose("Which scenario?", options, default=0)) is None:
                return None
            order = evolve(order, scenario=shipped[place].path)
        scenario = load_scenario(order.scenario)
        sides = [
            side
            for side in SIDES
            if order.doctrine not in scenario.paths or scenario.paths[order.doctrine].side != side
        ]
        options = [f"Play as {scenario.name_of(side)}" for side in sides]
        if not (order.level or order.doctrine):
            options.append("Hot-seat: two people at this keyboard")
        if (place := await choose("Which side?", options, default=0)) is None:
            return None
        if place == len(sides):
            return evolve(order, hot_seat=True)
        order = evolve(order, side=sides[place])
        return order if order.level or order.doctrine else await self._opponent(order)

    async def _opponent(
        self, order: new_game_options.NewGameOptions
    ) -> new_game_options.NewGameOptions | None:
        from conflict_tui.conflict2026.ai.levels import doctrines

        levels, choose = games.LEVELS, self._lines.choose
        titles = [level.title() for level in levels]
        if (
            level := await choose("Which opponent?", titles, default=levels.index("normal"))
        ) is None:
            return None
        order = evolve(order, level=levels[level])
        if order.level == "random":
            return order
        known = {
            "": "Leave it to chance",
            **doctrines(load_scenario(order.scenario), order.opponent),
        }
        place = await choose("Which path should it pursue?", list(known.values()), default=0)
        return None if place is None else evolve(order, doctrine=list(known)[place])

    async def _resume(self, path: Path | None = None) -> None:
        if (path := path or self._profile.latest()) is None:
            raise ConflictError("There is no game in progress.")
        try:
            save = self._profile.load(path)
        except DamagedSave as damage:
            if damage.previous is None:
                raise
            if not await self._lines.confirm(f"{damage}\nGo on from the previous copy?"):
                return
            save = self._profile.load(damage.previous)
        agents = new_game_options.bots_for(save.transcript, None)
        await self.play_match(resume(save.transcript), save, agents)

    async def _saved_games(self) -> None:
        if not (entries := self._profile.saves()):
            raise ConflictError("There are no saved games.")
        options = [_described(entry) for entry in entries]
        if (place := await self._lines.choose("Which game?", options)) is not None:
            await self._resume(entries[place].path)

    async def _board_game(self) -> None:
        from conflict_tui.classic.plain.game_loop import ask_seating

        if seating := await ask_seating(self._lines):
            await self.play_match(seating.start(self._name))

    async def _rules(self) -> None:
        scenario = load_scenario()
        self._lines.say(manual.contents(scenario))
        while query := await self._lines.ask("Which topic? Enter to go back."):
            if query == "0":
                return
            self._lines.say(f"\n{look_up(scenario, query)}")

    async def _record(self) -> None:
        self._lines.say("\n".join(record(self._profile.career())))


def _described(entry: SaveEntry) -> str:
    if (heading := entry.heading) is None:
        return f"{entry.path.name}: cannot be read."
    people = listed(seat.title() for seat, player in heading.players.items() if player.is_human)
    period = "round" if heading.game == games.CLASSIC else "week"
    return (
        f"{heading.name or heading.title}: as {people or 'a spectator'}, {period} {heading.period}."
        f" {heading.standing}. Saved {entry.time.astimezone():%d %B at %H:%M}."
    )
