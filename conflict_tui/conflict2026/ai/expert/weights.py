"""Reads and writes a network as a NumPy archive, which holds numbers and names and no code."""

from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np

from conflict_tui.conflict2026.ai.expert.experience import Experience
from conflict_tui.conflict2026.ai.expert.network import HIDDEN, Network
from conflict_tui.conflict2026.ai.expert.weight_files import UNREADABLE, refusal


def weights_as_bytes(network: Network, experience: Experience) -> bytes:
    data = BytesIO()
    np.savez_compressed(
        data,
        features=np.array(list(network.knots)),
        sizes=np.array([len(rows) for rows in network.knots.values()]),
        # The rise from each row to the next is small, and so packs better than the row.
        rises=np.diff(np.concatenate(list(network.knots.values())), axis=0, prepend=np.int16(0)),
        bias=network.bias,
        outputs=network.outputs,
        figures=np.array(list(experience)),
        ranges=np.array(list(experience.values())),
    )
    return data.getvalue()


@cache
def read_experience(file: Path) -> Experience:
    try:
        with np.load(file, allow_pickle=False) as stored:
            pairs = zip(stored["figures"].tolist(), stored["ranges"].tolist(), strict=True)
            return {str(name): (float(least), float(most)) for name, (least, most) in pairs}
    except (*UNREADABLE, TypeError):
        raise refusal(file) from None


@cache
def read_network(file: Path) -> Network:
    try:
        with np.load(file, allow_pickle=False) as stored:
            sizes = stored["sizes"]
            rows = np.cumsum(stored["rises"], axis=0, dtype=np.int16).reshape(sizes.sum(), HIDDEN)
            split = np.split(rows, np.cumsum(sizes)[:-1])
            return Network(
                knots=dict(zip(stored["features"].tolist(), split, strict=True)),
                bias=stored["bias"].astype(np.int16).reshape(HIDDEN),
                outputs=stored["outputs"].astype(np.int16).reshape(2, HIDDEN + 1),
            )
    except (*UNREADABLE, TypeError):
        raise refusal(file) from None
