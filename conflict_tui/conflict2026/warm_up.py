"""Fills the caches that a server's players can share, by playing a week that nobody sees.

A server does this once, before it forks. Each player is then spared parsing the stylesheets,
drawing the map and laying out the scenario for a save and for a job.
"""

import asyncio
import pickle
import tempfile
from contextlib import suppress
from pathlib import Path

import conflict_tui
from conflict_tui.conflict2026.map.raster import country_codes
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.text.event_log import STEP_NAMES
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.app import ConflictApp
from conflict_tui.ui.game_app import GameApp, Options

_GAME = NewGameOptions(side="iran", level="random", seed=1, deal=False)
"""Any other level, like the advisor, would load NumPy, which only a worker may."""
_MOST_PAGES = 50


def warm_up() -> None:
    country_codes()
    # Without a temporary folder, the server only starts its games more slowly.
    with suppress(OSError, ConflictError), tempfile.TemporaryDirectory() as folder:
        asyncio.run(_play_a_week(Profile(Path(folder))))


async def _play_a_week(profile: Profile) -> None:
    match = start(_GAME, "")

    async def play(app: GameApp) -> None:
        # No autosave: it would leave a thread, and a process that forks must have none.
        async with LiveMatch(match) as live:
            await app.play([live.client(_GAME.side)])

    app = ConflictApp(profile, Options(animation=False, hosted=True), play)
    async with app.run_test():
        for key in ("down", "n") * _MOST_PAGES:
            await app.keys.idle.wait()  # Or no frame would be drawn.
            if match.period > 1 and app.screen.title == STEP_NAMES[Step.BID]:
                break
            app.simulate_key(key)
            await asyncio.sleep(0.002)
        app.stylesheet.read_all([*Path(conflict_tui.__file__).parent.rglob("*.tcss")])
        app.stylesheet.parse()
    pickle.dumps(match.view(_GAME.side))
    profile.save_as(match.transcript(), "warm-up")
