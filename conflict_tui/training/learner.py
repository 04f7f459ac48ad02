"""A network in training, and a scenario made ready for it in the simulator."""

from collections.abc import Sequence

import numpy as np

from conflict_tui.conflict2026.ai.expert.doctrines import sound_doctrines
from conflict_tui.conflict2026.ai.expert.gauges import FINE, Prepared
from conflict_tui.conflict2026.ai.expert.kernel.rows import NONE
from conflict_tui.conflict2026.ai.expert.network import HIDDEN, SCALE, Network, NetworkJudge
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.core.errors import ConflictError
from conflict_tui.training import compiled
from conflict_tui.training.descent import BIAS, OFFSETS, OUTPUTS, Weights
from conflict_tui.training.records import JUDGE, MOST_ROWS, MOST_SLOTS, Records, packed
from conflict_tui.training.world_rows import Reading
from conflict_tui.training.world_tables import Simulated

_FIRST_SLOPE, _FIRST_BIAS, _FIRST_OUTPUT = 0.02, 0.2, 0.2
"""The spreads of a new network's weights."""


class Learner:
    """Starts from `known`, as far as that has the scenario's features, and else from nothing."""

    def __init__(self, scenario: Scenario, known: Network | None, seed: int = 0) -> None:
        prepared, random = Prepared(scenario), np.random.default_rng(seed)
        self.sizes = {feature.name: len(feature.knots) for feature in prepared.features}
        firsts = np.cumsum([0, *self.sizes.values()])
        usual = np.array(_starting_knots(prepared))
        rows = np.zeros((firsts[-1] - BIAS, HIDDEN), np.float32)
        learned = rows.copy()
        if known is None:
            rows[BIAS] = random.normal(0, _FIRST_BIAS, HIDDEN)
            rows[OUTPUTS:OFFSETS] = random.normal(0, _FIRST_OUTPUT, HIDDEN)
        else:
            rows[BIAS], rows[OUTPUTS:OFFSETS] = known.bias / SCALE, known.outputs[:, :-1] / SCALE
            rows[OFFSETS, :2] = known.outputs[:, -1] / SCALE
        for number, (name, size) in enumerate(self.sizes.items()):
            own, middle = slice(firsts[number], firsts[number + 1]), usual[number]
            if known is None:
                rows[own] = np.outer(
                    np.arange(size) - middle, random.normal(0, _FIRST_SLOPE, HIDDEN)
                )
            elif len(stored := known.knots.get(name, np.zeros(0))) == size:
                rows[BIAS] += stored[middle] / SCALE
                rows[own] = stored / SCALE - stored[middle] / SCALE
            rises = np.diff(rows[own], axis=0)
            slope = rises.mean(axis=0)
            steps = (slope - rises[:middle], [slope * np.sqrt(size)], rises[middle:] - slope)
            learned[own] = np.concatenate(steps)
        learned[BIAS:] = rows[BIAS:]
        still, unsure = np.zeros_like(rows), np.ones_like(rows)
        self.weights = Weights(firsts, usual, learned, still, unsure, rows, rows.copy())
        # Rows that start on a cache line are read about twice as fast.
        memory = np.zeros(JUDGE.itemsize + 64, np.uint8)
        self.judge = memory[-memory.ctypes.data % 64 :][: JUDGE.itemsize].view(JUDGE)

    def ready_for(self, stage: "Stage", roughness: float = 0.0) -> Records:
        """The network as it now stands, folded for a scenario."""
        rows, judge = self.weights.averaged, self.judge
        judge["hidden"], judge["outputs"] = rows[BIAS], rows[OUTPUTS:OFFSETS]
        judge["offsets"], judge["roughness"] = rows[OFFSETS, :2], roughness
        compiled.fold(stage.tables, stage.world, judge, rows, self.weights.firsts, stage.gauges)
        return judge

    def doctrines(self, stage: "Stage", side: int) -> list[int]:
        return sound_doctrines(stage.made, NetworkJudge(self.network(), stage.made), side) or [NONE]

    def network(self) -> Network:
        whole = np.rint(self.weights.averaged * SCALE).clip(-32767, 32767).astype(np.int16)
        knots = np.split(whole[:BIAS], self.weights.firsts[1:-1])
        outputs = np.column_stack([whole[OUTPUTS:OFFSETS], whole[OFFSETS, :2]])
        return Network(dict(zip(self.sizes, knots, strict=True)), whole[BIAS], outputs)


def _starting_knots(prepared: Prepared) -> list[int]:
    board, knots = prepared.slot.flatten(set_up(prepared.scenario)), []
    for number, feature in enumerate(prepared.features):
        gauge = prepared.tables.gauges[prepared.gauge_of[number]]
        total = sum(board[slot] * weight for slot, weight in feature.terms)
        place = prepared.places(number)[min(max(total, gauge.low), gauge.high) - gauge.low]
        knots.append(round(place / FINE))
    return knots


class Stage:
    """A scenario in the form that the compiled simulator plays, for a learner's features."""

    def __init__(self, scenario: Scenario, learner: Learner) -> None:
        made = self.made = Simulated(scenario)
        if made.row_count > MOST_ROWS or made.slot.count > MOST_SLOTS:
            raise ConflictError("This scenario is too large for the simulator.")
        numbers = {(f.name, len(f.knots)): number for number, f in enumerate(made.features)}
        constant = made.terms.index(())
        for feature, usual in zip(learner.sizes.items(), learner.weights.usual, strict=True):
            number = numbers.get(feature)
            places: Sequence[int] = [usual * FINE] if number is None else list(made.places(number))
            gauge = constant if number is None else made.gauge_of[number]
            made.world.readings.append(Reading(gauge, len(made.world.places)))
            made.world.places += places
        self.tables, self.world = packed(made.tables), packed(made.world)
        self.gauges = len(made.tables.gauges)
