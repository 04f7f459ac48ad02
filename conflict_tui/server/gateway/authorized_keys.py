"""The file of public keys that a private server admits, in OpenSSH's format."""

from pathlib import Path

import asyncssh

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.log import log
from conflict_tui.storage.files.problems import refusal
from conflict_tui.storage.files.toml_files import read_text


class AuthorizedKeys:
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
