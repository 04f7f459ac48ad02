"""What each setting is called, what it can be and what it does, on screens and in plain mode."""

from collections.abc import Mapping
from typing import Any

_SPEEDS = {"slow": "Slow", "normal": "Normal", "fast": "Fast"}
_SWITCH = {True: "On", False: "Off"}
_THEMES = {"dark": "Dark", "light": "Light", "high-contrast": "High contrast"}
SETTINGS: Mapping[str, tuple[str, Mapping[Any, str]]] = {
    "theme": ("Theme", _THEMES | {"colour-blind": "Colour-blind safe"}),
    "animation": ("Animation", _SPEEDS | {"off": "Off"}),
    "typing": ("Typing speed", _SPEEDS | {"instant": "Instant"}),
    "glyphs": ("Glyph set", {"full": "Full", "basic": "Basic", "ascii": "ASCII"}),
    "mouse": ("Mouse", _SWITCH),
    "alerts": ("Alerts", _SWITCH),
    "reorder_text": ("Reorder text", _SWITCH),
    "brisk": ("Brisk pace", _SWITCH),
    "advisor": ("Advisor", {"normal": "Normal", "expert": "Expert"}),
}
"""The label and the options of each field of `Settings` that is the player's to choose."""
ABOUT = {
    "theme": "In every theme, words and signs carry the meaning as well as colour.",
    "animation": "How fast attacks fly and pieces move. Any key skips an animation.",
    "brisk": "The paper with the bid, only the open decisions, and one page of results.",
    "advisor": "The level whose choice the advisor suggests in Conflict 2026.",
    "typing": "How fast the leader's speech is written out.",
    "glyphs": "If signs show as empty boxes, your font lacks them: choose Basic or ASCII.",
    "mouse": "Off, your terminal's own selecting and copying work. The mouse stays on here and "
    "in the main menu.",
    "alerts": "Against other people: a bell and the window's title tell of your move and low time.",
    "reorder_text": "The game turns Hebrew and Persian round. Choose Off if they read backwards: "
    "your terminal does so itself.",
    "record": "Your results by side and victory path, your actions, and your recent games.",
}
TERMS = {
    term: ABOUT[name]
    for name, (label, options) in SETTINGS.items()
    for term in (label, *options.values())
} | dict.fromkeys((*_SPEEDS.values(), *_SWITCH.values()), "A choice for the setting beside it.")
