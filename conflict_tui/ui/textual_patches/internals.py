"""Small things that Textual and Rich keep to themselves.

The running app, since the functions that lay out text need its theme. Test: test_menu.py.
Key events, and the clock that stamps them. Test: test_accidents.py.
A quicker way to make text. Benchmark: processor.
"""

from rich.text import Span, Text
from textual._context import active_app
from textual._time import get_time
from textual.events import Key
from textual.keys import _character_to_key, key_to_character

__all__ = ["active_app", "get_time", "key_event", "text_of"]


def key_event(key: str) -> Key:
    """For a key's name, such as `enter` or `slash`, or for the character that it types."""
    if len(key) == 1:
        return Key(key if key.isalnum() else _character_to_key(key), key)
    return Key(key, key_to_character(key))


def text_of(plain: str, spans: list[Span]) -> Text:
    """Without Rich's search for control characters, which the output filter removes."""
    text = Text(spans=spans)
    text._text, text._length = [plain], len(plain)
    return text
