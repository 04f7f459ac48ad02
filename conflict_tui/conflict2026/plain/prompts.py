"""One seat at one step: its prompts, and the commands that work at all of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.plain import reports
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.play import briefing, cards, guide, pages, war_plan
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import DecisionT, Editor
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.reports import log
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.play.turn_loop import PlayerResigned
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.text.reference import manual
from conflict_tui.conflict2026.text.wording import own_words
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.glossary import meanings
from conflict_tui.ui.plain.lines import Lines, chosen, number_in

_PAGES: Mapping[str, Callable[[StepContext], list[Section]]] = {
    "victory": pages.victory,
    "buildings": lambda context: [pages.buildings(context, context.you or SIDES[0])],
    "relations": lambda c: [*(cards.relations(c, side) for side in c.sides), *pages.arenas(c)],
    "threats": briefing.briefing,
    "councils": pages.councils,
    "deal": briefing.the_deal,
}
_SHORT = {name[0]: name for name in (*_PAGES, "status", "war", "paper", "events", "help")} | {
    "?": "help",
    "f": "threats",
    "council": "councils",
}
COMMANDS = """These work at every prompt:
w: your war plan, and the enemy's. path 2: mark your second path as your own.
s: both sides' status. v: the victory paths. b: buildings. r: relations and arenas.
f: what each side could launch, and what could foil it. c: both councils. d: the deal.
p: this week's paper, or p 3 for week 3's. e: the week's events, or e 3 for week 3's.
? or i, and a word: what it means. rules and any words: the rules on them. ?: this help.
brisk: change the pace. q: save and quit. resign: give up the game."""

HELP = {
    Step.BID: "Type a number to bid that much {budget}. Both bids are spent. The higher picks "
    "first in the draft, acts first, and wins a tied victory check.\n"
    "a: the advisor's bid, which n then confirms. u: take it back.",
    Step.DRAFT: "Type a specialist's number or name to hire them for good. A veteran changes a "
    "rule while they sit in your council.\n"
    "a: the advisor's pick, which n then confirms. u: take it back.",
    Step.ASSIGN: "A specialist in a building makes it produce from next week. One in reserve can "
    "command a package. Type a move's number or its words.\n"
    "n: confirm. a: the advisor's assignment. u: undo. l: list the moves again.",
    Step.PLAN: "Type an action's number or name to add it; a target may follow, as in 8 natanz. "
    "An action keeps its number all game.\n"
    "n: submit the plan. a: the advisor's plan. u: undo. plan: read it back. l: list the actions.\n"
    "all: those that you cannot take too, and why. i 8: all about action 8.\n"
    "remove 2: drop the second order. move 3 1: put the third order first. clear: start again.\n"
    "foil 1: put the first order that could foil a package at the front of the plan.\n"
    "step: add the war plan's open step. why: where each order's chance comes from.\n"
    "last: as much of last week's plan as is possible now.",
}
READING = "Press Enter, or type n, to go on."


class SeatPrompts:
    def __init__(self, lines: Lines, context: StepContext) -> None:
        self.lines, self.context, self.page = lines, context, context.page
        self.scenario, self.board = context.scenario, context.board
        self.side = context.snapshot.seat or SIDES[0]
        self.nation = self.board.nations[self.side]
        self._hot_seat = context.local.hot_seat
        self.plan: Callable[[], PlanPreview | None] = lambda: None
        """The plan in the making, at the step that has one."""

    def tell(self, told: Iterable[str]) -> None:
        for each in told:
            self.lines.say(each)

    def headlines(self) -> Iterator[str]:
        """Each in full once a week, or when it changes. A war plan's gist is said every time."""
        context = self.context
        for entry in briefing.headlines(context, self.plan()):
            if context.is_news(self.board.week, told := sentence(entry)):
                more = entry.key and context.is_news(entry.key)
                yield told + (f" Type {entry.key} for more." if more else "")
            elif entry.gist:
                yield f"{entry.gist}."
        yield from reports.figures(context) if context.local.spare else ()

    async def ask(self, prompt: str, secret: bool = False) -> str:
        whose = f"{self.scenario.name_of(self.side)}. " if self._hot_seat else ""
        return await self.lines.ask(whose + prompt, self.run_command, secret and self._hot_seat)

    def teach(self, plan: PlanBuilder | None = None) -> None:
        """Gives the guide's line, unless it has been given at this step."""
        lesson = guide.lesson(self.context, plan)
        if lesson and self.context.is_news(self.board.week, self.page.step, lesson):
            self.lines.say(f"Guide: {lesson.replace('`', '')}\n")

    async def advise(self, editor: Editor[DecisionT]) -> str | None:
        """Fills in the advisor's choice and gives its reason, or says why it cannot."""
        if self.context.snapshot.advisor and guide.offers(self.context, "advise"):
            return await editor.take_advice()
        self.lines.say("The advisor is off in this match.")
        return None

    async def run_command(self, answer: str) -> bool:
        """Carries out an answer that is one of those commands, and says whether it was."""
        word, _, rest = answer.partition(" ")
        command, week = _SHORT.get(word, word), number_in(rest)
        if word == "i" and not (rest and self.page.step is Step.PLAN):  # As on the screens.
            command = "help"
        if command == "help" and rest and (meant := meanings(glossary(self.scenario), rest)):
            self.tell(meant)
        elif command == "rules" or (command == "help" and rest):
            self.lines.say(look_up(self.scenario, rest))
        elif command in ("paper", "events") and (week is not None or not rest):
            self._look_back(command, week)
        elif command == "path" or (command == "war" and rest in ("", "plan")):
            self._war_plan(rest if command == "path" else "")
        elif rest:
            return False
        elif command == "status":
            self.tell(reports.status(self.context))
        elif command in _PAGES:
            nothing = "This game has no deal." if command == "deal" else "No veteran is seated."
            self.tell(list(sentences(_PAGES[command](self.context))) or [nothing])
        elif command in ("brisk", "pace") and self.context.local.pace:
            self.lines.say(self.context.local.pace.switch())
        elif command == "help":
            here = HELP[self.page.step] if self.page.task == "decide" else READING
            self.tell((own_words(self.scenario, here), COMMANDS))
        elif command == "resign":
            await self._resign()
        else:
            return False
        return True

    def _war_plan(self, wanted: str) -> None:
        """Marks the path that is `wanted`, if one is."""
        own = war_plan.paths_of(self.context, self.side)
        names = [*map(self.scenario.name_of, own), "Nearest"]
        if wanted and not self.context.private:
            self.lines.say("Mark a path at a decision that only you can see.")
        elif len(found := chosen(wanted, names)) == 1:
            self.context.local.mark_path(self.side, [*own, ""][found[0]])
        self.tell(sentences(war_plan.war_plans(self.context, self.plan())))
        if self.context.private:
            numbered = ", ".join(f"{place} {name}" for place, name in enumerate(names, 1))
            self.lines.say(f"\nTo mark a path as yours, type path and one of: {numbered}.")

    def _look_back(self, command: str, week: int | None) -> None:
        """Only as far as the player has read, though the match may be further on."""
        read = self.context.events
        latest = max(self.board.week, 1)
        if week is not None and not 1 <= week <= latest:
            self.lines.say(f"The weeks so far are 1 to {latest}.")
        elif command == "paper":
            self.tell(reports.newspaper(edition(self.scenario, read, week or latest)))
        else:
            self.tell(sentences(log(self.context, (e for e in read if e.week == (week or latest)))))

    async def _resign(self) -> None:
        snapshot, name = self.context.snapshot, self.scenario.name_of
        if snapshot.seat is None or not snapshot.awaited:
            self.lines.say("There is nothing to resign.")
        elif self._hot_seat and self.page.task != "decide":
            self.lines.say("Resign at one of your own decisions, so that it is clear who does.")
        elif await self.lines.confirm(
            f"Give up the war for {name(self.side)}?", snapshot.resigning
        ):
            raise PlayerResigned(self.side)


def look_up(scenario: Scenario, query: str) -> str:
    try:
        return manual.answer(scenario, query) if query else manual.contents(scenario)
    except ConflictError as error:
        return str(error)
