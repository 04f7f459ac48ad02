"""A network in training, and a scenario made ready for it in the simulator."""

from collections import defaultdict
from collections.abc import Iterable
from threading import local

import numpy as np

from conflict_tui.conflict2026.ai.judges.features import features_of
from conflict_tui.conflict2026.ai.judges.gauges import FINE, Gauges
from conflict_tui.conflict2026.ai.judges.network import HIDDEN, SCALE, Network, is_closing
from conflict_tui.conflict2026.ai.judges.roles import roles_in
from conflict_tui.conflict2026.ai.judges.training_range import figures_of, range_of
from conflict_tui.conflict2026.model.rows import Amount, Span
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.model.world_tables import WholeWeek
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.core.errors import ConflictError
from conflict_tui.training import compiled
from conflict_tui.training.descent import BIAS, OFFSETS, OUTPUTS, Weights
from conflict_tui.training.records import (
    JUDGE,
    MOST_ROWS,
    MOST_SLOTS,
    Gauge,
    Layout,
    Reading,
    Records,
    packed,
)

_FIRST_SLOPE, _FIRST_BIAS, _FIRST_OUTPUT = 0.02, 0.2, 0.2
"""The spreads of a new network's weights."""


class Learner:
    """Starts from `known`, as far as that has the scenario's features, and else from nothing."""

    def __init__(self, scenario: Scenario, known: Network | None, seed: int = 0) -> None:
        model, random = Tabulation(scenario), np.random.default_rng(seed)
        gauges = Gauges(features_of(model, roles_in(scenario)))
        self.sizes = {feature.name: len(feature.knots) for feature in gauges.features}
        firsts = np.cumsum([0, *self.sizes.values()])
        usual = np.array(_starting_knots(model, gauges))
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
            elif (stored := known.weights_for(name, size)) is not None:
                rows[BIAS] += stored[middle] / SCALE
                rows[own] = stored / SCALE - stored[middle] / SCALE
            rises = np.diff(rows[own], axis=0)
            slope = rises.mean(axis=0)
            steps = (slope - rises[:middle], [slope * np.sqrt(size)], rises[middle:] - slope)
            learned[own] = np.concatenate(steps)
        learned[BIAS:] = rows[BIAS:]
        still, unsure = np.zeros_like(rows), np.ones_like(rows)
        self.weights = Weights(firsts, usual, learned, still, unsure, rows, rows.copy())
        self.playing = rows.copy()
        """The running mean as it stood when the games that are being played began."""
        self._threads = local()

    def ready_for(self, stage: "Stage") -> Records:
        """The network, folded for a scenario, in a record that belongs to the calling thread."""
        if not hasattr(self._threads, "judge"):
            # Rows that start on a cache line are read about twice as fast.
            memory = np.zeros(JUDGE.itemsize + 64, np.uint8)
            self._threads.judge = memory[-memory.ctypes.data % 64 :][: JUDGE.itemsize].view(JUDGE)
        rows, judge = self.playing, self._threads.judge
        judge["hidden"], judge["outputs"] = rows[BIAS], rows[OUTPUTS:OFFSETS]
        judge["offsets"], judge["layout"] = rows[OFFSETS, :2], stage.layout
        compiled.fold(judge, rows, self.weights.firsts)
        return np.asarray(judge)

    def network(self, stages: Iterable["Stage"]) -> Network:
        whole = np.rint(self.weights.averaged * SCALE).clip(-32767, 32767).astype(np.int16)
        knots = dict(
            zip(self.sizes, np.split(whole[:BIAS], self.weights.firsts[1:-1]), strict=True)
        )
        outputs = np.column_stack([whole[OUTPUTS:OFFSETS], whole[OFFSETS, :2]])
        figures = [figures_of(s.model, roles_in(s.model.scenario)) for s in dict.fromkeys(stages)]
        return Network(knots, whole[BIAS], outputs, range_of(figures))


def _starting_knots(model: Tabulation, gauges: Gauges) -> list[int]:
    board, knots = model.slot.flatten(set_up(model.scenario)), []
    for feature in gauges.features:
        total = sum(board[slot] * weight for slot, weight in feature.terms)
        knots.append(round(np.interp(total, feature.knots, range(len(feature.knots)))))
    return knots


class Stage:
    """A scenario in the form that the compiled simulator plays, for a learner's features."""

    def __init__(self, scenario: Scenario, learner: Learner) -> None:
        gauges = Gauges(features_of(model := WholeWeek(scenario), roles_in(scenario)))
        if gauges.first_row[-1] > MOST_ROWS or model.slot.count > MOST_SLOTS:
            raise ConflictError("This scenario is too large for the simulator.")
        self.model, self.tables, self.world = model, packed(model.tables), packed(model.world)
        self.start = np.array(model.slot.flatten(set_up(scenario)), np.int32)
        listed = [
            Gauge(*each) for each in zip(gauges.low, gauges.high, gauges.first_row, strict=False)
        ]
        layout, readers = Layout(len(listed), listed, [], [], [], []), defaultdict(list)
        for gauge, terms in enumerate(gauges.terms):
            for slot, weight in terms:
                readers[slot].append(Amount(gauge, weight))
        for slot in range(model.slot.count):
            layout.readers.append(Span(len(layout.terms), len(layout.terms) + len(readers[slot])))
            layout.terms.extend(readers[slot])
        numbers = {(f.name, len(f.knots)): number for number, f in enumerate(gauges.features)}
        for feature, usual in zip(learner.sizes.items(), learner.weights.usual, strict=True):
            number = numbers.get(feature)
            absent = feature[1] - 1 if is_closing(feature[0]) else usual
            places = [absent * FINE] if number is None else list(gauges.places(number))
            gauge = 0 if number is None else gauges.gauge_of[number]
            layout.readings.append(Reading(gauge, len(layout.places)))
            layout.places.extend(places)
        self.layout = packed(layout)
