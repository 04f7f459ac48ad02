"""The registry of games: the only way from shared code to a game's own package.

A game's parts are named here and imported when first asked for, so that the main menu loads
neither game and neither game loads the other.
"""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any, Literal

from attrs import frozen

from conflict_tui.core.errors import ConflictError

CONFLICT_2026 = "conflict-2026"
CLASSIC = "classic"

Part = Literal[
    "rules",  # makes a core.game.Game from a scenario or a board
    "agents",  # makes a core.game.Agent from a seat, a level, a doctrine and a seed
    "bots",  # optional: makes an Agent from a player's `module:Class`
    "saving",  # a storage.savable.Savable
    "hosting",  # a match.hosting.Hosting
    "seat_colour",  # optional: a seat's colour on the screens, if the palette does not have it
    "warm_up",  # optional: fills the caches that a server's players can share
    "new_game",  # async (GameApp, options or None): asks for what is left open, then plays
    "tutorial",  # optional: the options for a guided game
    "screens",  # async (GameApp, seat clients): plays until the game is over
    "plain_new_game",  # as "new_game", with a PlainSession
    "plain",  # as "screens", with a PlainSession
    "plain_rules",  # optional: async (Lines): looks topics up
    "topics",  # the pages of the rules, from a view of a running game or from None
    "replay",  # makes a screen from a transcript and `debrief`
    "retelling",  # tells a transcript as the blocks of a core.document
    "challenges",  # optional, like the next three: async (GameApp)
    "daily",
    "plain_challenges",  # async (PlainSession)
    "plain_daily",
    "review",  # optional, like the next three: async (GameApp, a transcript or None for the latest)
    "plain_review",
    "puzzles",  # async (GameApp, a number or None for the list)
    "plain_puzzles",
    "score",  # optional: a GameRecord's score, with its `points` and `verdict`
    "career",  # optional: the rank and the next challenge, as plain data, from a ServiceRecord
    "record_totals",  # the game's own totals, as an attrs object, from some GameRecords
    "record_page",  # the sections of its page, from a ServiceRecord
    "record_sentences",  # optional: its own totals for plain mode, from a ServiceRecord
]


@frozen
class GameDescription:
    id: str
    title: str
    """As in a menu."""
    phrase: str
    """As in a sentence."""
    sides: tuple[str, ...]
    """Every seat that a person may hold."""
    period: str
    """What the game counts time in: "week" or "round"."""
    undecided: str
    """What a game that nobody won is called."""
    levels: tuple[str, ...]
    """The built-in AIs, weakest first."""
    package: str
    parts: Mapping[Part, str]
    """Where each part is, as `module:name` within the package."""

    def load(self, part: Part) -> Any:
        return resolve_name(f"{self.package}.{self.parts[part]}")


_DESCRIPTIONS = (
    GameDescription(
        id=CONFLICT_2026,
        title="Conflict 2026",
        phrase="Conflict 2026",
        sides=("israel", "iran"),
        period="week",
        undecided="ceasefire",
        levels=("random", "easy", "normal", "hard", "expert"),
        package="conflict_tui.conflict2026",
        parts={
            "rules": "rules.game:Conflict2026",
            "agents": "ai.levels:agent",
            "bots": "ai.external_bots:load_bot",
            "saving": "saving.saves:SAVING",
            "hosting": "hosting:HOSTING",
            "warm_up": "warm_up:warm_up",
            "new_game": "screens.start:new_game",
            "tutorial": "new_game_options:TUTORIAL",
            "screens": "screens.game_loop:run",
            "plain_new_game": "plain.start:new_game",
            "plain": "plain.game_loop:run",
            "plain_rules": "plain.start:browse_rules",
            "topics": "rules_topics:topics_for",
            "replay": "replay.screen:ReplayScreen",
            "retelling": "saving.chronicles:chronicle_of",
            "record_totals": "record.totals:totals_of",
            "record_page": "record.page:sections",
            "challenges": "screens.challenges:choose_challenge",
            "daily": "screens.challenges:play_daily",
            "plain_challenges": "plain.challenges:choose_challenge",
            "plain_daily": "plain.challenges:play_daily",
            "review": "replay.opening:review_game",
            "plain_review": "review.plain:review_game",
            "puzzles": "puzzles.screens:play_puzzles",
            "plain_puzzles": "puzzles.plain:play_puzzles",
            "score": "career.score:score_of",
            "career": "career.challenges:career_data",
            "record_sentences": "record.sentences:sentences",
        },
    ),
    GameDescription(
        id=CLASSIC,
        title="Board game",
        phrase="the board game",
        sides=("red", "blue", "green", "gold"),
        period="round",
        undecided="draw",
        levels=("random", "easy", "normal", "hard"),
        package="conflict_tui.classic",
        parts={
            "rules": "rules.game:Classic",
            "agents": "ai.levels:agent",
            "saving": "saving.saves:SAVING",
            "hosting": "hosting:HOSTING",
            "seat_colour": "screens.colours:seat_colour",
            "new_game": "screens.setup:set_up",
            "screens": "screens.game_loop:run",
            "plain_new_game": "plain.start:new_game",
            "plain": "plain.game_loop:run",
            "topics": "rules_topics:topics_for",
            "replay": "screens.replay:ClassicReplay",
            "retelling": "text.retelling:retelling",
            "record_totals": "record.totals:totals_of",
            "record_page": "record.page:sections",
        },
    ),
)
GAMES: Mapping[str, GameDescription] = {game.id: game for game in _DESCRIPTIONS}
"""By id."""
MAIN_GAME = GAMES[CONFLICT_2026]
"""The one that New game and Tutorial start."""


def describe(game_id: str) -> GameDescription:
    if game_id not in GAMES:
        raise ConflictError(f"There is no game {game_id!r}: there are {' and '.join(GAMES)}.")
    return GAMES[game_id]
