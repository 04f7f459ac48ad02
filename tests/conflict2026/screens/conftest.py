from contextlib import AsyncExitStack

import pytest

from conflict_tui.match.live_match import LiveMatch


@pytest.fixture
async def open_table():
    """Opens a Table on a match, and closes it after the test."""
    async with AsyncExitStack() as stack:
        yield lambda match: stack.enter_async_context(LiveMatch(match))
