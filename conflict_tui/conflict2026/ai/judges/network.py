"""The value network: one hidden layer of rectified units, and the file that holds its weights.

The file is a NumPy archive, which holds numbers and names and no code.
"""

import re
import zlib
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from conflict_tui.conflict2026.ai.judges.gauges import FINE, FoldedJudge, Gauges
from conflict_tui.conflict2026.ai.judges.training_range import TrainingRange
from conflict_tui.core.errors import ConflictError

HIDDEN = 128
SCALE = 1024
"""A stored weight is this many times its real size."""
_UNREADABLE = (
    OSError,
    EOFError,
    ValueError,
    KeyError,
    TypeError,
    RuntimeError,
    BadZipFile,
    zlib.error,
)
_WHICH_ONE = re.compile(r"(?<= seats) \w+|(?<=^patisrael)\w+|(?<=^patiran)\w+")


def is_closing(feature: str) -> bool:
    """A path that a scenario lacks counts as closed, which these features' last knots stand for."""
    return feature.endswith((" closed", " gap"))


@frozen(eq=False)
class Network:
    knots: Mapping[str, NDArray[np.int16]]
    """For each feature, a row of weights for each knot."""
    bias: NDArray[np.int16]
    outputs: NDArray[np.int16]
    """A row for boards before the plans and one for boards after them, each with its bias last."""
    trained_on: TrainingRange

    def weights_for(self, name: str, size: int) -> NDArray[np.int16] | None:
        """A new veteran or path counts as an average one, and any other new feature nothing."""
        if len(own := self.knots.get(name, ())) == size:
            return np.asarray(own)
        kind, others = _WHICH_ONE.sub("", name), (key for key in self.knots if key != name)
        alike = [self.knots[key] for key in others if _WHICH_ONE.sub("", key) == kind]
        return np.rint(np.mean(alike, axis=0)).astype(np.int16) if alike else None

    def judge(self, gauges: Gauges) -> FoldedJudge:
        outputs = self.outputs / np.array([SCALE * SCALE * FINE] * HIDDEN + [SCALE])
        weights = [self.weights_for(each.name, len(each.knots)) for each in gauges.features]
        absent = self.knots.keys() - {each.name for each in gauges.features}
        closed = [self.knots[name][-1].astype(int) for name in absent if is_closing(name)]
        return FoldedJudge(gauges, weights, self.bias + sum(closed), outputs)

    def as_bytes(self) -> bytes:
        data = BytesIO()
        np.savez_compressed(
            data,
            features=np.array(list(self.knots)),
            sizes=np.array([len(rows) for rows in self.knots.values()]),
            # The rise from each row to the next is small, and so packs better than the row.
            rises=np.diff(np.concatenate(list(self.knots.values())), axis=0, prepend=np.int16(0)),
            bias=self.bias,
            outputs=self.outputs,
            figures=np.array(list(self.trained_on)),
            ranges=np.array(list(self.trained_on.values())),
        )
        return data.getvalue()


@cache
def read_network(file: Path) -> Network:
    try:
        with file.open("rb") as opened, np.load(opened, allow_pickle=False) as stored:
            sizes = stored["sizes"]
            rows = np.cumsum(stored["rises"], axis=0, dtype=np.int16).reshape(sizes.sum(), HIDDEN)
            split = np.split(rows, np.cumsum(sizes)[:-1])
            ranges = zip(stored["figures"].tolist(), stored["ranges"].tolist(), strict=True)
            return Network(
                knots=dict(zip(stored["features"].tolist(), split, strict=True)),
                bias=stored["bias"].astype(np.int16).reshape(HIDDEN),
                outputs=stored["outputs"].astype(np.int16).reshape(2, HIDDEN + 1),
                trained_on={str(name): (float(low), float(high)) for name, (low, high) in ranges},
            )
    except _UNREADABLE:
        fault = "damaged" if file.exists() else "missing"
        raise ConflictError(
            f"The AI's network {file} is {fault}. If you trained it, delete it or train it again; "
            "otherwise reinstall the game."
        ) from None
