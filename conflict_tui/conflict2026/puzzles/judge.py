"""An answer's odds in the real rules, against the reply that suits it least."""

from collections import Counter
from statistics import fmean

from conflict_tui.conflict2026.ai.reasons import figure_name
from conflict_tui.conflict2026.ai.trials import play_out
from conflict_tui.conflict2026.puzzles.duel import Duel
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Judged, Position
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.rules.planning import check_plan
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.rules.victory import condition_key
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.wording import capital

TRIALS = 400
_OFTEN = 0.2


def judge(position: Position, answer: Answer, trials: int = TRIALS) -> Judged:
    """The same answer always gets the same odds. Raises IllegalDecision."""
    scenario, side = load_scenario(), position.side
    board, path = position.after_bid(answer.bid)[0].board, scenario.paths[position.path]
    check_plan(scenario, board, side, answer.orders)
    reply = Duel(scenario, board, position.path).best(ENEMY[side], [answer.orders])
    tracks, mishaps = [], Counter[str]()
    plans = {side: answer.orders, ENEMY[side]: reply}
    for state, events in play_out(scenario, board, [plans] * trials):
        tracks.append(state.board.tracks[position.path])
        for each in (e for e in events if isinstance(e, ActionResolved) and e.actor == e.side):
            who, name = scenario.name_of(each.side), scenario.name_of(each.action)
            mishaps.update([f"{name} is foiled"] * bool(each.foiled_by))
            for band in each.entered:
                mishaps[f"{who} pays for entering {scenario.bands[band].name}"] += 1
    often = {what: n / trials for what, n in mishaps.items() if n >= _OFTEN * trials}
    facts = [f"{what} {share:.0%} of the time." for what, share in often.items()]
    for place, condition in enumerate(path.conditions):
        name = capital(figure_name(scenario, condition_key(path, condition)))
        facts.append(f"{name} ends near {fmean(each.values[place] for each in tracks):.0f}.")
    reached = round(100 * fmean(each.streak > 0 for each in tracks))
    return Judged(answer, reply, reached if position.attacks else 100 - reached, " ".join(facts))
