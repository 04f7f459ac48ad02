"""Runs a server from start to SIGTERM."""

import asyncio
import ipaddress
import resource
import shutil
import signal
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from attrs import frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.admin import admin_socket
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.gateway.ssh_listener import SshListener
from conflict_tui.server.lobby.players.bans import Network
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.processes import forks, job_relay
from conflict_tui.server.wire.limits import Limits
from conflict_tui.server.wire.log import log, whereabouts
from conflict_tui.server.wire.variants import shipped_setups
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS
from conflict_tui.storage.files.problems import reason, refusal

_FILES_A_CONNECTION = 12
ScenarioFiles = Mapping[str, bytes]


@frozen
class Doors:
    """Where a server listens, and for whom."""

    host: str
    port: int
    authorized_keys: Path | None
    web_port: int | None
    web_address: str
    proxies: Sequence[Network]


async def serve(
    folder: ServerFolder, limits: Limits, doors: Doors, scenarios: Iterable[ScenarioFiles]
) -> dict[str, str]:
    """Gives the cause for each thing that could not be saved at the end."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGTERM:
            loop.add_signal_handler(number, stop.set)
    loop.set_exception_handler(_log_fault)
    _allow_open_files(limits)
    job_relay.start_queues(limits.ai_processes)
    async with AsyncExitStack() as cleanup:
        cleanup.enter_context(folder.claimed())
        context = ServerContext(folder, limits)
        in_use = {shared.listing.variant for shared in context.lobby.matches}
        offer_scenarios(folder.root / "scenarios", scenarios, in_use)
        ssh = SshListener(context, doors.authorized_keys)
        port = await _listening(ssh.open, doors.host, doors.port)
        cleanup.push_async_callback(ssh.close)
        web_port = None
        if doors.web_port is not None:
            from conflict_tui.server.gateway.web_listener import WebListener

            context.proxies = doors.proxies
            web = WebListener(context, doors.web_address)
            cleanup.push_async_callback(web.close)
            web_port = await _listening(web.open, doors.host, doors.web_port)
            context.web_address = doors.web_address or _own_web_address(doors.host, web_port)
        cleanup.push_async_callback(context.close)
        cleanup.callback(ssh.stop_admitting)
        await cleanup.enter_async_context(admin_socket(context))
        cleanup.callback(asyncio.create_task(context.lobby.run()).cancel)
        cleanup.callback(asyncio.create_task(context.keyless.expire_regularly()).cancel)
        # Now, or two matches that begin together could each load a copy of their scenario.
        await asyncio.gather(forks.warm_up(), asyncio.to_thread(shipped_setups))
        print(*_announcement(doors, ssh, port, web_port), sep="\n", flush=True)
        log("listening", host=doors.host, port=port)
        await stop.wait()
        log("stopping")
    log("stopped", unsaved=len(context.lost))
    return context.lost


def _log_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio's own report takes many lines, and shows the values that were in hand."""
    error = context.get("exception")
    log("fault", error=whereabouts(error) if error else context["message"])


async def _listening(begin: Callable[[str, int], Awaitable[int]], host: str, port: int) -> int:
    try:
        return await begin(host, port)
    except OSError as error:
        cause = reason(error).rpartition(": ")[2]
        raise ConflictError(f"Cannot listen on {host} port {port}: {cause}.") from None
    except UnicodeError:
        raise ConflictError(f"{host!r} is not a host name or an address.") from None


def _announcement(doors: Doors, ssh: SshListener, port: int, web_port: int | None) -> list[str]:
    local = _is_loopback(doors.host)
    name = doors.host if local else "HOST"
    lines = [f"Conflict is listening on {doors.host} port {port}. To play: ssh -p {port} {name}"]
    if web_port is not None:
        lines.append(f"In a browser: {doors.web_address or _own_web_address(name, web_port)}")
    return [
        *lines,
        "That is loopback: only this machine can connect. --host 0.0.0.0 lets others in."
        if local
        else "Other machines can connect.",
        f"Private: only the keys in {doors.authorized_keys} may play."
        if doors.authorized_keys
        else "Anyone who can connect may play. --authorized-keys FILE makes it private.",
        f"Host key fingerprint: {ssh.host_key.get_fingerprint()}",
        f"Files: {ssh.context.folder.root}",
    ]


def _own_web_address(host: str, port: int) -> str:
    """Empty for a server that listens on every address, since none of them is known to work."""
    if host in ("", "0.0.0.0", "::"):
        return ""
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _allow_open_files(limits: Limits) -> None:
    """The usual 1,024 would run out before the connections do."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 256 + limits.max_connections * _FILES_A_CONNECTION
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def offer_scenarios(
    kept: Path, scenarios: Iterable[ScenarioFiles], in_use: Collection[str]
) -> None:
    """Play is from copies in `kept`, so it goes on whatever becomes of the host's originals.

    An earlier copy stays for as long as a match's variant names it.
    """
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
