"""A real `conflict serve` on loopback, and the real OpenSSH client on a terminal."""

import os
import re
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from tests.tools.terminal import PATIENCE, Terminal, conflict

needs_openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "never came true"
        time.sleep(0.02)
    return found


def is_running(pid):
    # An orphan that has exited stays a zombie where nothing reaps it, as in many containers.
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    def __init__(self, folder, *options, **variables):
        self.folder = folder
        self.files = folder / "saves" / "server"
        self.home = folder / "home"
        self.home.mkdir(parents=True, exist_ok=True)
        self._options = options
        self._variables = variables
        self._terminals = []
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for terminal in self._terminals:
            terminal.__exit__()
        self.stop()

    def start(self):
        path = self.folder / "log"
        path.write_text("")
        with path.open("a") as log:
            self.process = subprocess.Popen(
                conflict("serve", "--port", 0, "--saves", self.folder / "saves", *self._options),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.home,
                env={**os.environ, "HOME": str(self.home), **self._variables},
            )
        self.port = int(self.logs(r"listening host=\S+ port=(\d+)")[1])

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def logs(self, pattern):
        """Waits for a line."""

        def look():
            ended = self.process.poll() is not None
            found = re.search(pattern, self.log)
            assert found or not ended, self.log
            return found

        return eventually(look)

    def child_of(self, name):
        """The player id and process id of a name's latest connection."""
        player = re.findall(rf"login \S+ player=(\S+) name={name}\n", self.log)[-1]
        self.logs(rf"play player={player}")
        return player, int(re.findall(rf"play player={player} .* pid=(\d+)", self.log)[-1])

    def ssh_command(self, name, *command, key=None, options=()):
        """`key` names a key pair, by default the user's own. False makes a guest."""
        settings = [
            "IdentitiesOnly=yes",
            "IdentityAgent=none",
            "StrictHostKeyChecking=accept-new",
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            "HostKeyAlias=conflict",
            "LogLevel=ERROR",
            "SendEnv=COLORTERM NO_COLOR LANG TEXTUAL*",
            "PubkeyAuthentication=no" if key is False else f"IdentityFile={self.key(key or name)}",
        ]
        return [
            *("ssh", "-F", os.devnull, "-p", str(self.port), "-l", name, *options),
            *(f"-o{setting}" for setting in settings),
            *("127.0.0.1", *command),
        ]

    def ssh(self, name, *command, key=None, **terminal):
        words = self.ssh_command(name, *command, key=key, options=["-t"])
        self._terminals.append(Terminal(words, **terminal))
        return self._terminals[-1]

    def run(self, name, *command, keys="", **options):
        """Without a terminal."""
        words = self.ssh_command(name, *command, **options)
        return subprocess.run(words, input=keys, capture_output=True, text=True, timeout=PATIENCE)

    def key(self, name):
        path = self.folder / f"key-{name}"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path
