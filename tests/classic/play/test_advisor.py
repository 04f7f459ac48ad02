import re

import pytest

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.classic.new_game_options import Seating
from conflict_tui.classic.play.advisor import reason
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from tests.tools.classic.positions import Table


@pytest.mark.parametrize(
    ("red", "blue", "step", "told"),
    [
        ("Li11 home:L", "home:L", "L i11 blue 2", "enters Blue's home and puts Blue out"),
        ("Lf4 home:L", "Lf6", "L f4 f6 2", "takes Blue's land piece at f6, the last one"),
        ("Lf3 home:L", "Lf1 home:L", "L f3 f1 2", "land piece at f1, a threat to home"),
        ("Lg7 home:L", "Lg9 home:L", "L g7 g9 2", "takes Blue's land piece at g9, at a risk of"),
        ("home:LL", "Sj7 home:L", "S j7 j5 2", "the mine at j5 sinks Blue's ship at j7"),
        ("Lf8 home:L", "home:L", "L f8 g10 2", "land piece at g10 threatens Blue's home: 75%"),
        ("Le2 home:L", "Lg8 home:L", "L e2 c1 2", "leaves e2 to escape Blue's land piece at g8"),
        ("home:LL", "Lg9 home:L", "L red d3 2", "risks d3: 31%, from Blue's land piece at g9"),
        ("home:LL", "Lg12 home:L", "L red d1 2", "moves to d1, safe from Blue's land piece at g12"),
    ],
)  # fmt: skip
def test_a_reason_names_the_piece_and_the_threat(red, blue, step, told):
    table = Table((2, 3), red, blue)
    assert told in reason(table.builder.then(table.step(step)))


def test_every_reason_of_a_game_names_a_place_and_fits_80_columns():
    match, agent = Seating(("easy",) * 3, seed=2).start(), classic_agent("easy")
    while match.awaited:
        (seat,) = match.awaited
        decision = agent.decide(match.view(seat), match.dice_for(seat))
        builder = TurnBuilder.of(match.game.setup, match.state.scene)
        for step in getattr(decision, "steps", ()):
            builder = builder.then(step)
            assert re.search(r"\b[a-z]\d+\b|'s home", reason(builder))
            assert len(f" Advisor: {reason(builder)}.") <= 80
        match.decide(seat, decision)
