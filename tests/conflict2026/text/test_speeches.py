from itertools import product

from conflict_tui.conflict2026.career.score import RESULT_POINTS
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.speeches import closing_speech
from tests.tools.positions import stock


def test_each_leader_has_a_closing_speech_of_its_own_for_each_kind_of_ending():
    endings = list(product(SIDES, (*RESULT_POINTS.keys() - {"forfeit"}, "ruinous_victory")))
    speeches = {closing_speech(stock(), [], side, ending).text for side, ending in endings}
    assert len(speeches) == len(endings)
    assert all("\n\n" in speech for speech in speeches)
