"""A speech that types itself out a word at a time, resting at commas and full stops."""

from rich.text import Text
from textual import events
from textual.timer import Timer

from conflict_tui.conflict2026.widgets.lines import Lines, centred, line, wrapped
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.widgets.bars import clickable

WORD = 0.11
"""Seconds from one word to the next."""
_RESTS = {",": 0.2, ";": 0.3, ":": 0.3, "—": 0.3, ".": 0.5, "!": 0.5, "?": 0.5, "…": 0.5}
_MEASURE = 86


def pause_after(word: str) -> float:
    return WORD + _RESTS.get(word.rstrip("\"'”’)")[-1:], 0)


class Typewriter(Panel):
    """Lines are broken for the whole text beforehand, so no word jumps as the next arrives."""

    def __init__(self, button: str) -> None:
        super().__init__(self._lines, foot=self._button, focusable=True, classes="panel")
        self._label = f"   {button}   "
        self._heading_lines: list[Text] = []
        self._paragraphs: list[str] = []
        self._words: list[str] = []
        self.typed = 0
        self._timer: Timer | None = None

    @property
    def typing(self) -> bool:
        return self.typed < len(self._words)

    def load(self, heading: list[Text], text: str) -> None:
        self.stop()
        self._heading_lines = heading
        self._paragraphs = [" ".join(part.split()) for part in text.split("\n\n")]
        self._words = text.split()
        self.typed = 0 if look().typing else len(self._words)
        self.follows = self.typing
        self.rewind()

    def type_on(self) -> None:
        """Types the next word, and goes on by itself from there."""
        if self.typing:
            self.typed += 1
            self.redraw()
        if self.typing:
            pause = pause_after(self._words[self.typed - 1]) * look().typing
            self._timer = self.set_timer(pause, self.type_on)
        else:
            self.refresh_bindings()

    def finish(self) -> None:
        if self.typing:
            self.stop()
            self.typed = len(self._words) - 1
            self.type_on()

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.stop()

    def on_click(self, event: events.Click) -> None:
        self.finish()

    def _button(self, width: int) -> Lines:
        """It presses n, which works whether or not the speech has ended."""
        button = line((self._label, f"bold reverse {colours().accent}"))
        button.stylize(clickable("n"))
        return [centred(button, width)]

    def _lines(self, width: int, height: int) -> Lines:
        measure = min(width - 4, _MEASURE)
        heading = [row for words in self._heading_lines for row in wrapped(words, measure)]
        rows = [row.plain for part in self._paragraphs for row in (Text(), *wrapped(part, measure))]
        above = max(0, (height - len(heading) - len(rows)) // 2)
        shown, left = [], self.typed
        for row in rows:
            words = row.split()
            if len(words) >= left and self.typing:
                shown.append(line(" ".join(words[:left]), ("▌", colours().accent)))
                break
            shown.append(Text(row))
            left -= len(words)
        margin = " " * ((width - measure) // 2)
        return [Text()] * above + [line(margin, row) for row in heading + shown]
