"""The AI for a seat of Conflict 2026."""

from collections.abc import Mapping

from attrs import evolve, frozen

from conflict_tui.conflict2026.ai.advisor import Advice, advise, explain
from conflict_tui.conflict2026.ai.external_bots import load_bot
from conflict_tui.conflict2026.ai.greedy import GreedyAgent
from conflict_tui.conflict2026.ai.hard import HardAgent
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.ai.weights import EASY, NORMAL
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import View
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import AnyAgent

__all__ = ["Opponent", "agent", "doctrines", "expert_advice", "load_bot"]


def doctrines(scenario: Scenario, side: str) -> Mapping[str, str]:
    """A doctrine is the victory path that an AI sets out on: each one's id and name."""
    return {key: path.name for key, path in scenario.paths.items() if path.side == side}


@frozen
class Opponent:
    """A level with a doctrine. `seed` draws the doctrine when that is left to chance."""

    level: str
    doctrine: str
    seed: int

    def doctrine_in(self, scenario: Scenario, side: str) -> str:
        choices = list(doctrines(scenario, side))
        if self.doctrine in choices or not choices:
            return self.doctrine
        if self.level == "expert":
            # The expert's modules are imported late, so that no other game waits for NumPy.
            from conflict_tui.conflict2026.ai.expert.agent import doctrine_choices

            choices = doctrine_choices(scenario, side) or choices
        return choices[self.seed % len(choices)]

    @property
    def searches(self) -> bool:
        """Whether a table should run it in a process of its own."""
        return self.level in ("hard", "expert")

    def decide(self, view: View, dice: Roller) -> Decision:
        doctrine = self.doctrine_in(view.scenario, view.side)
        if self.level == "expert":
            from conflict_tui.conflict2026.ai.expert.agent import ExpertAgent

            return ExpertAgent(evolve(self, level="hard"), doctrine).decide(view, dice)
        if self.level == "hard":
            return HardAgent(doctrine).decide(view, dice)
        return GreedyAgent(doctrine, EASY if self.level == "easy" else NORMAL).decide(view, dice)


def agent(seat: str, level: str, doctrine: str, seed: int) -> AnyAgent:
    """A level is never taken for a bot's name: it may come from a save, which must run no code."""
    if seat == WORLD:
        return SideActors()
    if level == "random":
        return RandomPlay()
    if level == "expert":
        from conflict_tui.conflict2026.ai.expert.weight_files import check_weight_files

        check_weight_files()
    elif level not in ("easy", "normal", "hard"):
        raise ConflictError(f"This game's opponent, {level!r}, is not a built-in level.")
    return Opponent(level, doctrine, seed)


def expert_advice(view: View) -> Advice:
    """What `expert` would do. Without its weights, the usual advice comes with the cause."""
    from conflict_tui.conflict2026.ai.expert.agent import ExpertAgent

    try:
        decision = ExpertAgent(Opponent("hard", "", 0)).decide(view, Roller(view.board.week))
    except ConflictError as error:
        return Advice(advise(view).decision, str(error))
    return Advice(decision, explain(view, decision))
