"""What the screens of a game and of a replay both need to lay these widgets out."""

from pathlib import Path

from textual.geometry import Size

STYLES = Path(__file__).with_name("widgets.tcss")
LARGE = Size(120, 36)
"""From this size of window up, the cards and the map are always in sight."""
