"""Talking to a player a line at a time. Only `conceal` ever writes an escape code."""

import asyncio
import os
import shutil
import sys
import textwrap
from collections import deque
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO
from unicodedata import normalize

from conflict_tui.core.control_characters import strip_controls
from conflict_tui.core.glossary import meanings
from conflict_tui.core.search import Fit, fit
from conflict_tui.match.waiting import first_of
from conflict_tui.ui.glossary import TERMS
from conflict_tui.ui.plain.keyboard import Keyboard, NoAnswer, read_typed
from conflict_tui.ui.terminal.capabilities import alert_codes, speaks_utf8
from conflict_tui.ui.terminal.glyphs import Glyphs

ONWARD = ("", "n", "next")
"""The answers that confirm and go on."""
_ERASE_ALL = "\x1b[H\x1b[2J\x1b[3J"

Aside = Callable[[str], Awaitable[bool]]
"""Deals with an answer that is a command, such as `v`, and says whether it was one."""


class Leave(Exception):
    """The player has typed `q`, or is gone. Whoever runs the game saves it and ends."""


class Lines:
    def __init__(self, read: Callable[[], bytes], sink: TextIO, ascii: bool, live: bool) -> None:
        """`read` may block, and returns nothing at the end. `live` means a person's terminal."""
        self._keyboard, self._sink, self._live = Keyboard(read, live), sink, live
        self._ascii = ascii
        self.use_glyphs("full")
        self._news: deque[str] = deque()
        self._deaf = False
        self._blank = True
        self._prompt = self._title = ""
        """The prompt that awaits an answer, and the news in the window's title."""
        self.anywhere: Aside | None = None
        """Commands for every prompt. It gets an answer as it was typed."""

    @classmethod
    def standard(cls, ascii: bool = False) -> "Lines":
        # Unbuffered, because a thread left waiting on a buffer's lock stops Python from exiting.
        raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
        live = raw is not None and raw.isatty() and sys.stdout.isatty()

        def read() -> bytes:
            return b"" if raw is None else read_typed(raw) if live else raw.read(4096)

        return cls(read, sys.stdout, ascii or not speaks_utf8(), live)

    def say(self, text: str = "") -> None:
        """Each line of it is made harmless and, at a terminal, wrapped between words."""
        for line in text.split("\n"):
            line = line.translate(self._glyphs).rstrip()
            if line or not self._blank:
                self._write("\n".join(self._wrapped(line)) + "\n")
            self._blank = not line

    def interject(self, text: str) -> None:
        """Says it at once, and repeats any prompt that it interrupts."""
        self._write(self._prompt and "\n")
        self.say(text)
        self._write(self._prompt)

    def alert(self, news: str) -> None:
        """Rings a terminal's bell, and has the news in its title until the next answer."""
        if self._live and (news or self._title) and os.environ.get("TERM") != "dumb":
            self._write(alert_codes(news, self._title))
            self._title = news

    def say_before_next_prompt(self, text: str) -> None:
        """Any thread may call this."""
        self._news.append(text)

    def say_news(self) -> None:
        while self._news:
            self.say(self._news.popleft())

    def use_glyphs(self, glyphs: str) -> None:
        """`--ascii`, or an output that lacks UTF-8, outranks this."""
        self._glyphs = Glyphs("ascii" if self._ascii else glyphs)

    def heading(self, text: str) -> None:
        self.say(f"\n{text}\n")

    def conceal(self) -> None:
        """Erases a terminal's window and its scrollback, before the keyboard is passed."""
        if self._live and sys.platform == "win32":
            os.system("cls")
        elif self._live and os.environ.get("TERM") == "dumb":  # It can erase nothing.
            self._write("\n" * shutil.get_terminal_size().lines)
        elif self._live:
            self._write(_ERASE_ALL)

    async def ask(
        self, prompt: str, aside: Aside | None = None, secret: bool = False, *, decides: bool = True
    ) -> str:
        """An answer in lower case that `aside` did not want. Raises Leave."""
        while True:
            typed = await self.ask_text(prompt, secret, decides=decides)
            if (answer := await self._unless_command(typed, aside)) is not None:
                return answer

    async def wait(
        self, prompt: str, change: Awaitable[object], aside: Aside | None = None
    ) -> None:
        """Takes commands until the change has come, which cuts none of them short."""
        changed = asyncio.ensure_future(change)
        try:
            while not changed.done():
                typed = await first_of(
                    asyncio.shield(changed), self.ask_text(prompt, decides=False)
                )
                if isinstance(typed, str) and await self._unless_command(typed, aside):
                    self.say("There is nothing to decide yet.")
            changed.result()
        finally:
            changed.cancel()

    async def _unless_command(self, typed: str, aside: Aside | None) -> str | None:
        answer = normalize("NFKC", typed).lower()
        if answer in ("q", "quit", "exit"):
            raise Leave
        if (self.anywhere and await self.anywhere(typed)) or (aside and await aside(answer)):
            return None
        return answer

    async def ask_text(self, prompt: str, secret: bool = False, *, decides: bool = True) -> str:
        """An answer as it was typed, such as a name. Raises Leave at the end of the input."""
        self.say_news()
        while True:
            with _unechoed(secret and self._live) as hidden:
                self._prompt = "\n".join(self._wrapped(prompt.translate(self._glyphs))) + " "
                self._write(self._prompt)
                try:
                    typed = None if self._deaf else await self._keyboard.line(decides=decides)
                except NoAnswer as reason:
                    self._write("\n")
                    self.say(f"{reason} Nothing is decided.")
                    continue
                except asyncio.CancelledError:
                    self._write("\n")
                    raise
                finally:
                    self._prompt = ""
            self.alert("")
            answer = " ".join(strip_controls(typed or "").split())
            if typed is None or hidden or not self._live:
                self._write(("" if secret else answer.translate(self._glyphs)) + "\n")
            self._blank = False
            if typed is None:
                raise Leave
            return answer

    async def pause(
        self, prompt: str = "Enter to go on.", aside: Aside | None = None, *, decides: bool = False
    ) -> None:
        """Any number goes on too, so that a script never sticks.

        A held Enter goes on too, unless going on `decides` something.
        """
        while True:
            answer = await self.ask(prompt, aside, decides=decides)
            if answer in ONWARD or number_in(answer) is not None:
                return
            self.say("There is nothing to decide here.")

    async def confirm(self, question: str, note: str = "") -> bool:
        return await self.ask(f"{question} {note}".rstrip() + " Type yes or no:") in ("y", "yes")

    async def choose(
        self,
        question: str,
        options: Sequence[str],
        aside: Aside | None = None,
        back: str = "Back",
        default: int | None = None,
    ) -> int | None:
        """The place of the option chosen by number or by its words; None for option 0, `back`."""
        numbered = [f"{place}. {option}" for place, option in enumerate(options, 1)]
        listing = "\n".join([*numbered, *([f"0. {back}"] if back else [])])
        usual = "" if default is None else f" Enter for {default + 1}."
        self.say(f"\n{listing}")
        while True:
            answer = await self.ask(f"{question}{usual}", aside)
            number = number_in(answer)
            if answer in ONWARD and default is not None:
                return default
            if back and (number == 0 or answer in ("", "back", "u")):
                return None
            found = chosen(answer, options)
            if len(found) == 1:
                return found[0]
            if found or answer in ("l", "list"):
                self.say("\n".join(numbered[place] for place in found) or listing)
            elif explained := meanings(TERMS, answer.lstrip("? ")):
                self.say("\n".join(explained))
            else:
                self.say(f"Type a number from 1 to {len(options)}, l to list them, or q to quit.")

    def _wrapped(self, line: str) -> list[str]:
        if not self._live:
            return [line]
        width = max(shutil.get_terminal_size().columns - 1, 20)
        # A line that is one of a run hangs, so that the eye finds where the next begins.
        hangs = not self._blank or line[:1].isdigit()
        return textwrap.wrap(line, width, subsequent_indent="  " if hangs else "") or [""]

    def _write(self, text: str) -> None:
        self._keyboard.answering()
        try:
            if not self._deaf:
                self._sink.write(text)
                self._sink.flush()
        except OSError:
            self._deaf = True
            # Python would try again to flush what is left as it exits, and complain.
            with suppress(OSError), Path(os.devnull).open("w") as nowhere:
                os.dup2(nowhere.fileno(), self._sink.fileno())


def number_in(answer: str) -> int | None:
    digits = answer.removesuffix(".")
    return int(digits) if digits.isascii() and digits.isdigit() else None


def chosen(answer: str, names: Sequence[str]) -> list[int]:
    """The places that an answer may mean, by a number from 1 or by words."""
    number = number_in(answer)
    return [number - 1] if number and number <= len(names) else matching(answer, names)


def matching(answer: str, names: Sequence[str]) -> list[int]:
    """The places of the names that fit an answer best.

    A name ends at its first colon. One or two letters are a command, never a name.
    """
    fits = [fit(answer.removeprefix("/"), name.partition(":")[0]) for name in names]
    best = max(fits, default=Fit.NONE) if len(answer) >= 3 else Fit.NONE
    return [place for place, each in enumerate(fits) if best and each == best]


@contextmanager
def _unechoed(wanted: bool) -> Iterator[bool]:
    """Keeps typing off the terminal where the system allows it, and says whether it does."""
    if not wanted or sys.platform == "win32":
        yield False
        return
    import termios

    modes = None
    with suppress(termios.error, OSError, ValueError):
        modes = termios.tcgetattr(sys.stdin)
        quiet = [*modes[:3], modes[3] & ~termios.ECHO, *modes[4:]]
        termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield modes is not None
    finally:
        with suppress(termios.error, OSError, ValueError):
            if modes is not None:
                termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
