"""A host's own scenarios. Play is from copies, so it goes on whatever becomes of the originals."""

import shutil
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256
from pathlib import Path

from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS
from conflict_tui.storage.files.problems import reason, refusal

ScenarioFiles = Mapping[str, bytes]


def offer(kept: Path, scenarios: Iterable[ScenarioFiles], in_use: Collection[str]) -> None:
    """Copies each into `kept`. An earlier copy stays for as long as a match's variant names it."""
    try:
        for files in scenarios:
            copy = kept / f"own-{sha256(repr(files).encode()).hexdigest()[:12]}"
            for name, content in files.items():
                if not (copy / name).exists():
                    write_file(copy / name, [content])
            HOSTED_SCENARIOS[copy] = True
        for copy in set(kept.glob("own-*")) - HOSTED_SCENARIOS.keys():
            if copy.name in in_use:
                HOSTED_SCENARIOS[copy] = False
            else:
                shutil.rmtree(copy)
    except OSError as error:
        raise refusal(kept, f"cannot be written: {reason(error)}") from None
