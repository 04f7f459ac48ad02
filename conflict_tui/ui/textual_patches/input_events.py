"""Making key events, and the clock that stamps them. Test: test_accidents.py."""

from textual._time import get_time
from textual.events import Key
from textual.keys import _character_to_key, key_to_character

__all__ = ["get_time", "key_event"]


def key_event(key: str) -> Key:
    """For a key's name, such as `enter` or `slash`, or for the character that it types."""
    if len(key) == 1:
        return Key(key if key.isalnum() else _character_to_key(key), key)
    return Key(key, key_to_character(key))
