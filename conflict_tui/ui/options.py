"""How the screens were asked for. Importing this costs nothing: it knows no Textual."""

from attrs import frozen


@frozen
class Options:
    ascii: bool = False
    animation: bool = True
    hosted: bool = False
    """The player is a guest of this machine: no screen may show or accept a path, or name a bot."""
    name: str = ""
    """What to call the player."""
    brisk: bool = False
