"""Tells a deliberate key or click from an accidental one, by when it arrived.

A terminal does not say that a key is held, or that a click is the second of two. So before input
may decide anything, it is refused if it is:
- a key that keeps repeating, as a held one does;
- a key pressed again, or a click made, before any reply to the last one appeared;
- the second half of a double click;
- the first input, too soon to be an answer, on a screen that appeared by itself.

Keys that arrive together were typed ahead or sent by a program, and always count.
Screens and plain mode share this. All times are in seconds, on any one clock.
"""

from collections import deque

from attrs import define, field, frozen

_TOGETHER = 0.015
_REPEAT = 0.11
"""Keyboards repeat every 0.02 to 0.09 s by default. A finger is slower."""
_UNEVEN_REPEAT = 0.25
"""The gap that a network may put into a run of repeats."""
_FIRST_REPEAT = 0.75
"""Keyboards start to repeat after 0.25 to 0.66 s by default."""
_STEADY = 0.006
"""Gaps between presses that differ by less than this come from a keyboard's timer."""
_DOUBLE_CLICK = 0.4
_REACTION = 0.3


@define
class _Run:
    """Presses of one key, or clicks on one spot, in quick succession."""

    began: float
    latest: float
    gaps: deque[float] = field(factory=lambda: deque(maxlen=4))
    """The latest gaps, leaving out those between presses that arrived together."""
    last_gap_at: float = 0.0
    held: bool = False

    @property
    def steady(self) -> bool:
        return len(self.gaps) == self.gaps.maxlen and max(self.gaps) - min(self.gaps) < _STEADY


@frozen
class Press:
    what: str | tuple[int, int]
    """A key's name, or the column and row of a click."""
    at: float
    run: _Run
    gap: float | None = None
    """Since the last press, if that was the same and could have been its cause."""


class AccidentGuard:
    def __init__(self) -> None:
        self._latest: Press | None = None
        self._shown_at = 0.0
        self._unasked = False

    def shown(self, at: float, *, unasked: bool = False) -> None:
        """A new screen or prompt is up. It is `unasked` if no input of the player's brought it."""
        self._shown_at = at
        self._unasked |= unasked

    def note_key(self, key: str, at: float) -> Press:
        """Call it as each key arrives, however long the key must then wait for its turn."""
        last = self._latest
        press = Press(key, at, _Run(at, at))
        if last is not None and last.what == key and (gap := at - last.at) < _FIRST_REPEAT:
            run = last.run if gap < (_UNEVEN_REPEAT if last.run.held else _REPEAT) else press.run
            if run is last.run and gap > _TOGETHER:
                run.gaps.append(gap)
                run.last_gap_at = at
            run.latest = at
            press = Press(key, at, run, gap)
        self._latest = press
        return press

    def note_click(self, x: int, y: int, at: float) -> Press:
        last = self._latest
        press = Press((x, y), at, _Run(at, at))
        if last is not None and isinstance(last.what, tuple) and at - last.at < _DOUBLE_CLICK:
            near = abs(last.what[0] - x) <= 2 and abs(last.what[1] - y) <= 1
            press = Press((x, y), at, last.run, at - last.at) if near else press
        self._latest = press
        return press

    def time_to_tell(self, press: Press, now: float) -> float:
        """How much longer to wait for a repeat that would show this key to be held.

        Only a key pressed twice running ever waits, and for a ninth of a second.
        """
        over = self._latest is None or self._latest.run is not press.run
        if not isinstance(press.what, str) or press.gap is None or over or _is_held(press):
            return 0.0
        return max(press.run.latest + _REPEAT - now, 0.0)

    def still_held(self, press: Press, now: float) -> bool:
        return press.run.held and now - press.run.latest < _UNEVEN_REPEAT

    def accepts(self, press: Press, *, decides: bool) -> bool:
        """Call it for each press in its turn, and after `time_to_tell` if it `decides`."""
        unseen = press.at < self._shown_at
        if isinstance(press.what, tuple):
            refused = unseen or (decides and press.run.began < self._shown_at)
        elif decides and press.gap is not None:
            press.run.held = _is_held(press)
            refused = press.run.held or (unseen and press.gap > _TOGETHER)
        else:
            refused = False
        if refused or (decides and self._unasked and press.at < self._shown_at + _REACTION):
            return False
        self._unasked = False
        return True


def _is_held(press: Press) -> bool:
    run = press.run
    return run.held or run.last_gap_at > press.at or run.steady
