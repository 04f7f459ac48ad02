"""The running app, for code that is not a widget.

Textual offers it only as `widget.app`, and the functions that lay out text need the theme.
Test: test_menu.py, which changes the theme.
"""

from textual._context import active_app

__all__ = ["active_app"]
