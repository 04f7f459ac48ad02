"""Plays a week of the game without a terminal, in the fork server.

What a first game builds once and keeps (converters, tables, the interpreter's specialised code)
is then ready in every child, whose first frame comes in half the time.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from textual import events

from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.app import ConflictApp, Flow
from conflict_tui.ui.options import Options
from conflict_tui.ui.orders import Order

_A_WEEK = "jan" * 12
_PATIENCE = 30


def rehearse() -> None:
    with TemporaryDirectory() as folder:
        profile = Profile(Path(folder))
        asyncio.run(_run(profile, lambda app: flows.new_game(app, Order("iran", seed=1)), _A_WEEK))
        asyncio.run(_run(profile, None, "j"))


async def _run(profile: Profile, flow: Flow | None, keys: str) -> None:
    app = ConflictApp(profile, Options(animation=False, hosted=True), flow)
    async with asyncio.timeout(_PATIENCE), app.run_test() as pilot:
        for key in keys:
            app.post_message(events.Key(key, key))
            await pilot.pause(0)
            await app.keys.idle.wait()
