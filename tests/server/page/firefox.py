"""A real server's page in Debian's Firefox, worked by its keyboard. `make firefox` runs this."""

import asyncio
import re
import shutil
import time
from urllib.parse import urlsplit

import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.tools.server.real_server import Server
from tests.tools.server.slow_link import slow_link
from tests.tools.terminal import PATIENCE

_TEXT = """const { buffer, rows = 0 } = window.xterm ?? {};
return Array.from({ length: rows }, (_, y) => buffer.active.getLine(y).translateToString());"""


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def wait(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, text := self.text())):
            assert time.monotonic() < deadline, f"{text}\nnever showed {pattern!r}"
            time.sleep(0.1)
        time.sleep(0.4)  # The game refuses a key that comes as a screen appears.
        return found

    def text(self):
        return "\n".join(self.driver.execute_script(_TEXT, sandbox=None))

    def press(self, keys):
        self._keyboard().send_keys(keys).perform()

    def hold(self, key, repeats=60):
        """As a keyboard does: one press, and after a pause thirty a second."""
        actions = self._keyboard().key_down(key).pause(400)
        for _ in range(repeats):
            actions.key_down(key).pause(33)
        actions.key_up(key).perform()

    def choose(self, entry):
        while (row := self.wait(r"▸ (\S+(?: \S+)*)")[1]) != entry:
            self.press(Keys.ARROW_DOWN)
            self.wait(rf"▸ (?!{re.escape(row)})")
        self.press(Keys.ENTER)

    def _keyboard(self):
        return self.driver.actions.sequence("key", "keyboard")


@pytest.fixture
def firefox(tmp_path):
    if (program := shutil.which("firefox-esr") or shutil.which("firefox")) is None:
        pytest.fail("These tests need Firefox. On Debian: apt install firefox-esr", pytrace=False)
    driver = Marionette(bin=program, headless=True, port=0, gecko_log=str(tmp_path / "firefox.log"))
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--web", 0) as running:
        running.address = running.logs(r"In a browser: (\S+)")[1]
        yield running


@pytest.mark.parametrize("key", ["n", Keys.ENTER], ids=["n", "enter"])
async def test_a_key_held_over_a_slow_link_counts_once(firefox, server, key):
    def play(port):
        firefox.driver.navigate(f"http://127.0.0.1:{port}/")
        firefox.choose("New game")
        firefox.wait("n Begin")
        firefox.press("n")
        firefox.wait("Start Game")
        while "Initiative bid" not in firefox.text():
            firefox.press("n")
            time.sleep(2)
        firefox.hold(key)
        firefox.press("?")
        assert firefox.wait(r"Help: (\w+ \w+)")[1] == "Bid results"
        assert "Week 1" in firefox.text()

    async with slow_link(urlsplit(server.address).port) as port:
        await asyncio.to_thread(play, port)


def test_a_name_is_typed_in_two_directions_and_the_tab_tells_of_a_match(firefox, server):
    firefox.driver.navigate(server.address)
    firefox.choose("Lobby")
    firefox.wait("Choose a name")
    firefox.press("Phoebe דנה" + Keys.ENTER)
    firefox.wait("Name and keys +Phoebe \u202dהנד\u202c │")
    firefox.press("c")
    firefox.wait("Create the match")
    firefox.press("n")
    friend = server.ssh("bo", "join", firefox.wait(r"Invitation ([\w-]+)")[1])
    friend.click("Accept, and play")
    firefox.wait("Start Game")
    assert firefox.driver.title == "bo has joined: your match has begun. - Conflict"
