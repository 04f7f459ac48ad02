"""Accepts ssh connections and identifies their players. asyncssh refuses all other services."""

import asyncio
import os
from pathlib import Path

import asyncssh

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.gateway.ssh_session import SshSession
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.log import log
from conflict_tui.storage.files.problems import refusal
from conflict_tui.storage.files.toml_files import read_text

# Giving the reason for a refusal takes a handshake. Beyond this many at once, none is given.
MAX_BEING_REFUSED = 32
# An agent offers its keys one by one, and the listed one may come late.
MAX_KEYS_OFFERED = 100
_KEEPALIVE_SECONDS = 30
_CLOSING_SECONDS = 2
_PRIVATE = "This server is private. Ask its host to add your public key.\n"


class SshListener:
    def __init__(self, context: ServerContext, authorized_keys: Path | None) -> None:
        self.context = context
        self.authorized_keys = None if authorized_keys is None else AuthorizedKeys(authorized_keys)
        self.clients: set[_SshClient] = set()
        self.host_key = _host_key(context)
        self._acceptor: asyncssh.SSHAcceptor

    async def open(self, host: str, port: int) -> int:
        """Starts listening and returns the port, which the system chooses if `port` is 0."""
        # asyncssh expands "~" even when it reads no configuration, and a service may have no home.
        os.environ.setdefault("HOME", str(self.context.folder.root))
        self._acceptor = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _SshClient(self),
            server_host_keys=[self.host_key],
            server_version="Conflict",
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            # A compressed packet could unpack to far more than the input limit ever sees.
            compression_algs=["none"],
            # Not ChaCha20, which asyncssh sets up afresh for each packet.
            encryption_algs="aes*-gcm@openssh.com,aes*-ctr",
            login_timeout=0,  # _SshClient has a timer that also covers the wait for a command.
            max_startups=None,  # `Admissions` counts these too, and gives a reason.
            max_auth_tries=MAX_KEYS_OFFERED,
            keepalive_interval=_KEEPALIVE_SECONDS,
            reuse_address=True,
        )
        return self._acceptor.get_port()

    def stop_admitting(self) -> None:
        self._acceptor.close()

    async def close(self) -> None:
        """Gives clients a moment to read their last message, and then disconnects them."""
        closing = [asyncio.create_task(client.connection.wait_closed()) for client in self.clients]
        if closing:
            await asyncio.wait(closing, timeout=_CLOSING_SECONDS)
        for client in list(self.clients):
            client.connection.disconnect(asyncssh.DISC_BY_APPLICATION, "The server has shut down.")


class _SshClient(asyncssh.SSHServer):
    """One ssh connection, from its login until it closes."""

    def __init__(self, listener: SshListener) -> None:
        self.connection: asyncssh.SSHServerConnection
        self.refusal = ""
        self._listener = listener
        self._address = ""
        self._key: asyncssh.SSHKey | None = None
        self._told_private = False
        self._session: SshSession | None = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self._address = (conn.get_extra_info("peername") or ("0.0.0.0",))[0]
        clients = self._listener.clients
        try:
            self._listener.context.admissions.enter(self._address)
        except ConflictError as error:
            self.refusal = str(error)
            log("refused", address=self._address, cause=error)
            if sum(bool(client.refusal) for client in clients) >= MAX_BEING_REFUSED:
                conn.abort()
        else:
            log("connect", address=self._address)
        clients.add(self)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.clients.discard(self)
        self._stop_timer()
        if not self.refusal:
            self._listener.context.admissions.leave(self._address)
            log("disconnect", address=self._address)

    def begin_auth(self, username: str) -> bool:
        if self.refusal:
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self.refusal)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self.refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # This is asked before the signature is checked, and also for keys that are only offered.
        # Each attempt overwrites the last, so what stands at the end is the one that succeeded.
        self._key = key
        listed = self._listener.authorized_keys
        return listed is None or listed.admits(key, self._address)

    def kbdint_auth_supported(self) -> bool:
        return not self.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Logs in a client that has no key as a guest, without asking it anything."""
        self._key = None
        if self._listener.authorized_keys is None:
            return True
        if not self._told_private:
            self._told_private = True
            self.connection.send_auth_banner(_PRIVATE)
            log("refused", address=self._address, cause="no listed key")
        return False

    def session_requested(self) -> SshSession:
        # Several games on one connection would get round the limits on connections.
        if self._session is not None and not self._session.finished:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_RESOURCE_SHORTAGE, "One game at a time on a connection."
            )
        name = self.connection.get_extra_info("username")
        who = (
            identity.key_holder(self._key.public_data, name) if self._key else identity.guest(name)
        )
        self._session = SshSession(
            self._listener.context, who, self._address, self._stop_timer, self._start_timer
        )
        return self._session

    def _start_timer(self) -> None:
        if self._timer is None and self in self._listener.clients:
            seconds = self._listener.context.limits.login_seconds
            self._timer = asyncio.get_running_loop().call_later(seconds, self._time_out, seconds)

    def _stop_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _time_out(self, seconds: int) -> None:
        log("login-timeout", address=self._address)
        message = f"You took too long to log in (limit: {seconds} seconds)."
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, message)


def _host_key(context: ServerContext) -> asyncssh.SSHKey:
    text = context.folder.host_key(
        lambda: asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    )
    try:
        return asyncssh.import_private_key(text)
    except ValueError:
        cause = "is not a private key. Restore it, or delete it to have a new one made."
        raise refusal(context.folder.host_key_path, cause) from None


class AuthorizedKeys:
    """The file of public keys that a private server admits, in OpenSSH's format."""

    def __init__(self, path: Path) -> None:
        """Raises ConflictError if the file cannot be read or holds no key."""
        self._path = path
        self._text = read_text(path)
        self._keys = self._parse(self._text)
        if not self._keys:
            raise refusal(path, "is not a list of public keys, one a line: it holds none.")

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        """The file is read at each login, so that a change needs no restart."""
        try:
            text = read_text(self._path)
        except ConflictError as error:
            log("keys-unreadable", cause=error)
            return False
        if text != self._text:
            self._text, self._keys = text, self._parse(text)
        return any(line.validate(key, address, address) is not None for line in self._keys)

    def _parse(self, text: str) -> list[asyncssh.SSHAuthorizedKeys]:
        """Line by line, since asyncssh gives up on a whole file for one bad option."""
        keys = []
        for number, line in enumerate(text.splitlines(), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    keys.append(asyncssh.import_authorized_keys(line))
                except ValueError as error:
                    log("key-skipped", file=self._path, line=number, cause=error)
        return keys
