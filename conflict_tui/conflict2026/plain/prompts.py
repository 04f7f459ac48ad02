"""One seat at one step: its prompts, and the commands that work at all of them."""

from collections.abc import Iterable

from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.plain import hints, reports, situation
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.scenario import SIDES, Scenario
from conflict_tui.conflict2026.rules.steps import SeatStep
from conflict_tui.conflict2026.seats import WarClient
from conflict_tui.conflict2026.text.reference import manual
from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.plain.lines import Lines, number_in

_VIEWS = {
    "status": situation.status,
    "victory": situation.victory,
    "buildings": situation.buildings,
    "relations": situation.relations,
}
_SHORT = {name[0]: name for name in (*_VIEWS, "paper", "events", "help")} | {"?": "help"}


class ResignedAtPrompt(Exception):
    """The player has confirmed that they give up."""


class SeatPrompts:
    def __init__(self, lines: Lines, client: WarClient, page: SeatStep, shared: bool) -> None:
        """`shared` means that the other side is played at this keyboard too."""
        self.lines, self.page, self.shared = lines, page, shared
        self._client = client
        self.snapshot = snapshot = client.snapshot
        self.scenario, self.board = snapshot.view.scenario, page.board
        self.side = snapshot.seat or SIDES[0]
        self.nation = page.board.nations[self.side]

    def tell(self, sentences: Iterable[str]) -> None:
        self.lines.say("\n".join(sentences))

    async def ask(self, prompt: str, secret: bool = False) -> str:
        whose = f"{self.scenario.name_of(self.side)}. " if self.shared else ""
        return await self.lines.ask(whose + prompt, self.aside, secret and self.shared)

    def advice(self) -> tuple[Decision, str]:
        advice = advise(self.snapshot.view)
        return advice.decision, advice.reason

    async def aside(self, answer: str) -> bool:
        word, _, rest = answer.partition(" ")
        command, week = _SHORT.get(word, word), number_in(rest)
        if command == "rules" or (command == "help" and rest):
            self.lines.say(look_up(self.scenario, rest))
        elif command in ("paper", "events") and (week is not None or not rest):
            self._look_back(command, week)
        elif rest:
            return False
        elif command in _VIEWS:
            self.tell(_VIEWS[command](self.scenario, self.board, self.side))
        elif command == "help":
            deciding = self.page.task == "decide"
            self.tell((hints.HELP[self.page.step] if deciding else hints.READING, hints.COMMANDS))
        elif command == "skip" and self.snapshot.tutorial:
            self._client.end_tutorial()
            self.lines.say("No more lessons.")
        elif command == "resign":
            await self._resign()
        else:
            return False
        return True

    def _look_back(self, command: str, week: int | None) -> None:
        """Only as far as the player has read, though the match may be further on."""
        read = (
            self.snapshot.events[: self.page.end]
            if self.page.task == "read"
            else self.snapshot.events
        )
        latest = max(self.board.week, 1)
        if week is not None and not 1 <= week <= latest:
            self.lines.say(f"The weeks so far are 1 to {latest}.")
        elif command == "paper":
            self.tell(reports.newspaper(edition(self.scenario, read, week or latest)))
        else:
            self.tell(reports.log(self.scenario, (e for e in read if e.week == (week or latest))))

    async def _resign(self) -> None:
        if self.snapshot.seat is None or not self.snapshot.awaited:
            self.lines.say("There is nothing to resign.")
        elif self.shared and self.page.task != "decide":
            self.lines.say("Resign at one of your own decisions, so that it is clear who does.")
        elif await self.lines.confirm(f"Give up the war for {self.scenario.name_of(self.side)}?"):
            raise ResignedAtPrompt


def look_up(scenario: Scenario, query: str) -> str:
    try:
        return manual.answer(scenario, query) if query else manual.contents(scenario)
    except ConflictError as error:
        return str(error)
