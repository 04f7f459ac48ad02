"""Imported once, by the fork server, so that every child starts with the game in shared memory.

Nothing may be turned into escape codes here: a Rich style remembers the first that it gave.
"""

import gc
from importlib import import_module
from pkgutil import walk_packages

from conflict_tui.games import GAMES, MAIN_GAME
from conflict_tui.match import jobs

_PACKAGES = ("conflict_tui.match", "conflict_tui.storage", "conflict_tui.ui")
_MODULES = (
    "conflict_tui.server.processes.child",
    "conflict_tui.server.visitor.play",
    "textual.scrollbar",
)
_LEFT_TO_WORKERS = (".ai.judges.", ".ai.analysis", ".review.mistakes", ".review.weeks")
"""NumPy starts threads as it loads, and a process that forks must have none."""


def _import_everything() -> None:
    for name in (*_PACKAGES, *(game.package for game in GAMES.values())):
        package = import_module(name)
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            if not any(part in module.name for part in _LEFT_TO_WORKERS):
                import_module(module.name)
    for name in _MODULES:
        import_module(name)


class _NoWorkers:
    """A worker pool would leave a thread behind. Refused a job, the caller does it by itself."""

    async def run(self, job: bytes) -> bytes:
        return b""


def _fill_caches() -> None:
    from conflict_tui.server.wire.variants import shipped_setups

    shipped_setups()
    jobs.use_queues(quick=_NoWorkers(), slow=_NoWorkers())
    MAIN_GAME.parts.warm_up()


_import_everything()
_fill_caches()
# A collection in a child would otherwise write to every page, and so copy it.
gc.collect()
gc.freeze()
