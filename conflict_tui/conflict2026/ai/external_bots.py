"""Bots written by other people: loading one by name, and reporting what it does wrong."""

import importlib
import sys
import traceback
from pathlib import Path

from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import State, View
from conflict_tui.core.dice import Dice, Roller
from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.core.game import AnyAgent


class BotError(ConflictError):
    """A bot could not be loaded, raised an exception, or made an illegal decision."""


class Supervised:
    """Passes on a bot's decisions once it has seen that they are legal."""

    def __init__(self, bot: AnyAgent, name: str = "") -> None:
        self._bot = bot
        self.name = name or f"{type(bot).__module__}:{type(bot).__qualname__}"

    def decide(self, view: View, dice: Roller) -> Decision:
        try:
            decision: Decision = self._bot.decide(view, dice)
        except (Exception, SystemExit) as error:
            raise BotError(f"{self._where(view)} raised {_describe(error)}") from error
        # With both sides awaited the rules check a sealed decision and resolve nothing.
        trial = State(
            board=view.board, phase=view.phase, awaited=tuple(view.board.nations), dice=Dice(0)
        )
        try:
            Conflict2026(view.scenario).apply(trial, view.side, decision)
        except IllegalDecision as error:
            raise BotError(f"{self._where(view)} made an illegal decision. {error}") from error
        return decision

    def _where(self, view: View) -> str:
        side = view.scenario.name_of(view.side)
        return f"Bot {self.name} ({side}, week {view.board.week}, {view.phase} phase)"


def load_bot(name: str) -> Supervised:
    """A new instance of `module:Class`. This runs the module, so only a command line may name one.

    The module is looked for on Python's path, then in the working directory.
    """
    module_name, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), class_name)):
        raise BotError(f"{name!r} does not name a bot. Write module:Class, as in my_bot:MyBot.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise BotError(
                f"Bot {name}: there is no module {module_name} here or on Python's path."
            ) from error
        raise BotError(f"Bot {name}: importing it raised {_describe(error)}") from error
    kind = getattr(module, class_name, None)
    if not isinstance(kind, type):
        raise BotError(f"Bot {name}: {module_name} has no class {class_name}.")
    if not callable(getattr(kind, "decide", None)):
        raise BotError(f"Bot {name}: {class_name} has no method decide(self, view, dice).")
    try:
        return Supervised(kind(), name)
    except (Exception, SystemExit) as error:
        raise BotError(f"Bot {name}: {class_name}() raised {_describe(error)}") from error


def _describe(error: BaseException) -> str:
    """The exception, and the last line of the bot's own code that it passed through."""
    said = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    ours = str(Path(__file__).parents[2])
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((ours, "<", importlib.__file__))
    ]
    if not frames:
        return said
    return f"{said} ({Path(frames[-1].filename).name}, line {frames[-1].lineno})"
