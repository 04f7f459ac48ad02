"""The real App of a server's player, without a terminal, against a parent in this process."""

from contextlib import asynccontextmanager

from conflict_tui.server.visitor.app import HostedApp
from conflict_tui.server.wire.commands import parse
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.limits import Limits
from tests.tools.headless import running


@asynccontextmanager
async def sitting(server, name, line="lobby", size=(80, 24), key=None, **launched):
    """`line` is the ssh command. For `key`, see `Parent.socket_for`."""
    who, socket = await server.socket_for(name, key)
    home = server.folder.make_home(who.id)
    launch = Launch(who, parse(f"{line} --no-animation"), Limits(), home=home, **launched)
    async with running(
        home, size=size, app_class=lambda profile, *_: HostedApp(profile, launch, socket)
    ) as game:
        game.who = who
        yield game
