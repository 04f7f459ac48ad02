"""Loads what every map needs, for a server to do once before its children share the memory."""

from importlib import import_module

from conflict_tui.conflict2026.map.raster import country_codes


def warm() -> None:
    """Makes no Rich style: one remembers the first terminal that it was rendered for."""
    import_module("conflict_tui.conflict2026.map.screen")
    country_codes()
