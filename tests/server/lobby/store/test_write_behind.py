import asyncio

from conflict_tui.server.lobby.store.write_behind import WriteBehind


async def test_all_who_ask_during_one_write_share_the_next():
    begun, unfinished = asyncio.Queue(), set()

    async def write():
        begun.put_nowait(done := asyncio.Event())
        await done.wait()

    writer = WriteBehind("it", write, unfinished, lambda: None)
    writer.now()
    first = await begun.get()
    waiting = asyncio.gather(*(writer.now() for _ in range(20)))
    first.set()
    (await begun.get()).set()
    await asyncio.wait_for(waiting, 10)
    assert begun.empty() and not unfinished
