"""The settings in plain mode. The list follows the fields of `Settings`, so none is left out."""

from typing import get_args

from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from conflict_tui.ui.plain.lines import Lines

_NOT_A_CHOICE = ("brisk_offered",)
_FOR_SCREENS = ("theme", "animation", "typing", "mouse", "reorder_text")
_LABELS = {"brisk": "Brisk pace", "glyphs": "Glyph set", "typing": "Typing speed"}


async def change_settings(lines: Lines, profile: Profile) -> None:
    """Each change is saved at once. Raises ConflictError if it cannot be."""
    kinds = Settings.__annotations__
    names = sorted((name for name in kinds if name not in _NOT_A_CHOICE), key=_FOR_SCREENS.count)
    while True:
        settings = profile.settings()
        rows = [_row(name, getattr(settings, name)) for name in names]
        if (place := await lines.choose("Change which setting?", rows)) is None:
            return
        name = names[place]
        values = get_args(kinds[name]) or (True, False)
        if (place := await lines.choose(f"{_label(name)}?", list(map(_word, values)))) is not None:
            profile.change_settings(**{name: values[place]})
            lines.use_glyphs(profile.settings().glyphs)


def _row(name: str, value: object) -> str:
    return f"{_label(name)}: {_word(value)}{' (screens only)' * (name in _FOR_SCREENS)}."


def _label(name: str) -> str:
    return _LABELS.get(name, name.replace("_", " ").capitalize())


def _word(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)
