"""What shared code uses of this game. The registry imports each line when it is first wanted."""

# ruff: noqa: F401
# mypy: implicit-reexport

from conflict_tui.classic.ai.levels import agent as agents
from conflict_tui.classic.hosting import HOSTING as hosting
from conflict_tui.classic.plain.game_loop import new_game as plain_new_game
from conflict_tui.classic.plain.game_loop import run as plain
from conflict_tui.classic.record.page import sections as record_page
from conflict_tui.classic.record.page import totals_of as record_totals
from conflict_tui.classic.rules.game import Classic as rules
from conflict_tui.classic.rules_topics import topics_for as topics
from conflict_tui.classic.saving.saves import SAVING as saving
from conflict_tui.classic.screens.colours import seat_colour
from conflict_tui.classic.screens.game_loop import run as screens
from conflict_tui.classic.screens.replay import ClassicReplay as replay
from conflict_tui.classic.screens.setup import set_up as new_game
from conflict_tui.classic.text.summary import retelling
