"""The settings in plain mode."""

from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.setting_names import ABOUT, SETTINGS

_FOR_SCREENS = ("theme", "animation", "typing", "mouse", "reorder_text")


async def change_settings(lines: Lines, profile: Profile) -> None:
    """Each change is saved at once. Raises ConflictError if it cannot be."""
    names = sorted(SETTINGS, key=_FOR_SCREENS.count)
    while True:
        settings = profile.settings()
        rows = [_row(name, getattr(settings, name)) for name in names]
        if (place := await lines.choose("Change which setting?", rows)) is None:
            return
        label, options = SETTINGS[name := names[place]]
        lines.say(ABOUT[name])
        if (place := await lines.choose(f"{label}?", list(options.values()))) is not None:
            profile.change_settings(**{name: list(options)[place]})
            lines.use_glyphs(profile.settings().glyphs)


def _row(name: str, value: object) -> str:
    label, options = SETTINGS[name]
    return f"{label}: {options[value]}{' (screens only)' * (name in _FOR_SCREENS)}."
