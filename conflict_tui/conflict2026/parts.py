"""What shared code uses of this game. The registry imports each line when it is first wanted."""

# ruff: noqa: F401
# mypy: implicit-reexport

from conflict_tui.conflict2026.ai.external_bots import load_bot as bots
from conflict_tui.conflict2026.ai.levels import agent as agents
from conflict_tui.conflict2026.career.challenges import career_data as career
from conflict_tui.conflict2026.career.challenges import next_challenge
from conflict_tui.conflict2026.career.score import score_of as score
from conflict_tui.conflict2026.hosting import HOSTING as hosting
from conflict_tui.conflict2026.missions import graduated
from conflict_tui.conflict2026.plain.game_loop import run as plain
from conflict_tui.conflict2026.plain.start import browse_rules as plain_rules
from conflict_tui.conflict2026.plain.start import choose_challenge as plain_challenges
from conflict_tui.conflict2026.plain.start import choose_mission as plain_missions
from conflict_tui.conflict2026.plain.start import new_game as plain_new_game
from conflict_tui.conflict2026.plain.start import play_daily as plain_daily
from conflict_tui.conflict2026.puzzles.plain import play_puzzles as plain_puzzles
from conflict_tui.conflict2026.puzzles.screens import play_puzzles as puzzles
from conflict_tui.conflict2026.record.page import sections as record_page
from conflict_tui.conflict2026.record.totals import totals_of as record_totals
from conflict_tui.conflict2026.replay.screen import ReplayScreen as replay
from conflict_tui.conflict2026.replay.screen import review_game as review
from conflict_tui.conflict2026.review.plain import review_game as plain_review
from conflict_tui.conflict2026.rules.game import Conflict2026 as rules
from conflict_tui.conflict2026.rules_topics import topics_for as topics
from conflict_tui.conflict2026.saving.chronicles import chronicle_of as retelling
from conflict_tui.conflict2026.saving.saves import SAVING as saving
from conflict_tui.conflict2026.scenarios.loading import load_scenario as scenario
from conflict_tui.conflict2026.screens.challenges import choose_challenge as challenges
from conflict_tui.conflict2026.screens.challenges import play_daily as daily
from conflict_tui.conflict2026.screens.game_loop import run as screens
from conflict_tui.conflict2026.screens.missions import choose_mission as missions
from conflict_tui.conflict2026.screens.start import new_game
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.warm_up import warm_up
