"""Runs a searching AI in a process of its own, where it cannot fight the screen for the GIL.

The process reads pickled questions from a pipe and ends with that pipe, so a killed game leaves
nothing running. A multiprocessing pool would outlive a kill, and cannot start under Textual.
"""

import asyncio
import pickle
import sys
from pathlib import Path
from struct import Struct

from conflict_tui.core.dice import Roller
from conflict_tui.core.game import AnyAgent

_LENGTH = Struct("<I")
_PACKAGE_PARENT = Path(__file__).parents[2]


class AiProcess:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()

    async def decide(self, agent: AnyAgent, view: object, dice: Roller) -> object:
        async with self._lock:
            try:
                return await self._ask(pickle.dumps((agent, view, dice)))
            except (OSError, asyncio.IncompleteReadError):
                # No process to be had: a thread gives the same decision with a slower screen.
                await self.close()
                return await asyncio.to_thread(agent.decide, view, dice)

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            if process.returncode is None:
                process.kill()
            await process.communicate()

    async def _ask(self, question: bytes) -> object:
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", __name__),
                cwd=_PACKAGE_PARENT,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
            )
        questions, answers = self._process.stdin, self._process.stdout
        assert questions is not None and answers is not None
        questions.write(question)
        await questions.drain()
        (length,) = _LENGTH.unpack(await answers.readexactly(_LENGTH.size))
        return pickle.loads(await answers.readexactly(length))


def _answer_questions() -> None:
    while True:
        try:
            agent, view, dice = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        answer = pickle.dumps(agent.decide(view, dice))
        sys.stdout.buffer.write(_LENGTH.pack(len(answer)) + answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_questions()
