"""The ssh listener in this process, with asyncssh's own client."""

import asyncio
from contextlib import asynccontextmanager

import asyncssh

from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.gateway.ssh_listener import SshListener
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.wire.limits import Limits
from tests.tools.terminal import PATIENCE

ADA, BO = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))


@asynccontextmanager
async def ssh_server(folder, authorized_keys=None, **limits):
    context = ServerContext(ServerFolder(folder), Limits(**limits))
    ssh = SshListener(context, authorized_keys)
    port = await ssh.open("127.0.0.1", 0)

    def connect(key=ADA, **options):
        return asyncssh.connect(
            *("127.0.0.1", port),
            **{"config": None, "known_hosts": None, "agent_path": None, "username": "ada"},
            **({"client_keys": [key]} if key else {"client_keys": None, "password": "none"})
            | options,
        )

    connect.port, connect.listener = port, ssh
    try:
        async with asyncio.timeout(PATIENCE):
            yield connect
    finally:
        ssh.stop_admitting()
        await context.close()
        await ssh.close()


async def game(connection, command=None, size=(80, 24), **options):
    return await connection.create_process(
        command, term_type="xterm", term_size=size, encoding=None, **options
    )
