from conflict_tui.conflict2026.ai.expert.kernel.search import Effort
EFFORT = Effort(4,4,3)
