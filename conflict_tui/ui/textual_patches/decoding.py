"""From a terminal's bytes to keys, clicks and pastes.

Textual's parser types out whatever sequence it does not know, so that a terminal's stray report
could press `n`. It is given only whole sequences, and what it makes of unknown ones is dropped.
Test: test_decoding.py.
"""

import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual._xterm_parser import XTermParser
from textual.events import Key, Paste
from textual.message import Message

LONGEST_PASTE = 1000
_ESCAPE_KEY = "\x1b[27u"
_AS_XTERM_SENDS = {"\x1bOw": "\x1b[F"}  # PuTTY's End
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b(?:\[M[\s\S]{3}|\[\[[A-E]|\[[0-?]*[ -/]*[@-LN-Z\\-~]|\[[0-?]+M|O[@-~])"
)
_KEY_WITH_TEXT = re.compile(r"\x1b\[[\d:]*;[\d:]*;(\d{1,7}(?::\d{1,7})*)u")
"""From a terminal that another program has left in the kitty keyboard protocol."""
_REPORT = re.compile(r"\x1b[\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)")
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O|[\]P_^X][^\x07\x1b]*\x1b?)?\Z")
_BROKEN = re.compile(r"\x1b\[[0-?]*[ -/]*")
_LONGEST_SEQUENCE = 4096


class Decoder:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._parser = XTermParser()
        self._partial = ""
        self._paste: str | None = None

    @property
    def timeout(self) -> float | None:
        """Seconds of silence after which to call `flush`, or None if nothing is half read."""
        if self._paste is not None:
            return 2.0
        return {"": None, "\x1b": 0.05}.get(self._partial, 0.5)

    def feed(self, data: bytes) -> Iterator[Message]:
        text, self._partial = self._partial + self._decode(data), ""
        while text:
            if self._paste is not None:
                pasted, end, text = text.partition(_PASTE_END)
                if not end and (cut := pasted.find("\x1b", -len(_PASTE_END))) >= 0:
                    pasted, self._partial = pasted[:cut], pasted[cut:]
                self._paste = (self._paste + pasted)[: LONGEST_PASTE + 1]  # so that a cut shows
                if end:
                    yield from self.flush()
            elif text[0] != "\x1b":
                typed = text.partition("\x1b")[0]
                text = text[len(typed) :]
                yield from self._parser.feed(typed)
            elif text.startswith(_PASTE_START):
                self._paste, text = "", text.removeprefix(_PASTE_START)
            elif found := _KEY_WITH_TEXT.match(text):
                codes = (int(code) for code in found[1].split(":"))
                typed = "".join(chr(code) for code in codes if code <= sys.maxunicode)
                text = "".join(filter(str.isprintable, typed)) + text[found.end() :]
            elif found := _SEQUENCE.match(text):
                text = text[found.end() :]
                yield from self._parse_sequence(_AS_XTERM_SENDS.get(found[0], found[0]))
            elif _UNFINISHED.match(text):
                self._partial, text = text[:_LONGEST_SEQUENCE], ""
            elif found := _REPORT.match(text) or _BROKEN.match(text):
                text = text[found.end() :]
            else:
                # The game has no Alt keys, so this is Escape and then a key typed ahead.
                text = text[1:]
                yield from self._parser.feed(_ESCAPE_KEY)

    def flush(self) -> Iterator[Message]:
        """Ends what is half read: a lone escape byte was the key, and a paste is over."""
        held, paste, self._partial, self._paste = self._partial, self._paste, "", None
        if paste is not None:
            yield Paste(paste)
        elif held == "\x1b":
            yield from self._parser.feed(_ESCAPE_KEY)

    def _parse_sequence(self, sequence: str) -> list[Message]:
        try:
            messages = list(self._parser.feed(sequence))
            # A known sequence after it flushes out an unknown one, as a run of keys.
            flushed = list(self._parser.feed(_ESCAPE_KEY))
        except (ArithmeticError, LookupError, ValueError):
            self._parser = XTermParser()
            return []
        spelt_out = sum(isinstance(message, Key) for message in messages) > 1
        return [] if spelt_out or len(flushed) > 1 else messages
