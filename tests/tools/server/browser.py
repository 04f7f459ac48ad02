"""Headless Chromium as a phone, which a test works by taps and swipes."""

import asyncio
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

from tests.tools.terminal import PATIENCE

UPRIGHT, SIDEWAYS = (390, 720), (844, 390)
_DENSITY = 2
_SCREEN = """async () => {
  await import("./page/page.js");
  const terminal = window.xterm;
  const { lines, cellSize } = await import("./page/terminal.js");
  const { x, y } = document.querySelector(".xterm-screen").getBoundingClientRect();
  return { lines: lines(terminal), x, y, ...cellSize(terminal) };
}"""


@asynccontextmanager
async def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        message = "The browser tests need the program `chromium`. On Debian: apt install chromium"
        pytest.fail(message, pytrace=False)
    async with async_playwright() as playwright:
        # Without the last, a resized canvas is told a size that ignores the imitated density.
        flags = ["--disable-gpu", "--disable-quic", f"--force-device-scale-factor={_DENSITY}"]
        browser = await playwright.chromium.launch(executable_path=program, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


class Phone:
    """One visitor, with cookies of their own. `errors` has all that the page complained of."""

    @classmethod
    async def open(cls, browser, address, size=UPRIGHT, **options):
        phone = cls()
        options = {"is_mobile": True, "has_touch": True, "device_scale_factor": _DENSITY} | options
        context = await browser.new_context(viewport=_viewport(size), **options)
        phone.page, phone.errors = await context.new_page(), []
        phone.page.on("pageerror", phone.errors.append)
        phone.page.on("console", lambda said: said.type == "error" and phone.errors.append(said))
        phone._devtools = await context.new_cdp_session(phone.page)
        await phone.page.goto(address)
        return phone

    async def text(self):
        return "\n".join((await self.page.evaluate(_SCREEN))["lines"])

    async def size(self):
        lines = (await self.page.evaluate(_SCREEN))["lines"]
        return len(lines[0]), len(lines)

    async def wait(self, pattern, seconds=PATIENCE):
        """Waits until a regular expression shows, and gives the match."""
        deadline = asyncio.get_running_loop().time() + seconds
        while not (found := re.search(pattern, text := await self.text())):
            if asyncio.get_running_loop().time() > deadline:
                raise TimeoutError(f"{text}\nnever showed {pattern!r}")
            await asyncio.sleep(0.1)
        return found

    async def until(self, expression, value):
        async with asyncio.timeout(PATIENCE):
            while await self.page.evaluate(expression) != value:
                await asyncio.sleep(0.1)

    async def tap(self, words):
        await self.page.touchscreen.tap(*await self._place_of(words))

    async def tap_at(self, column, row):
        await self.page.touchscreen.tap(*_middle(await self.page.evaluate(_SCREEN), column, row))

    async def press(self, button):
        await self.page.get_by_role("button", name=button, exact=True).tap()

    async def type(self, text):
        self.page.once("dialog", lambda dialog: dialog.accept(text))
        await self.press("Type")

    async def swipe(self, words, right=0, up=0):
        x, y = await self._place_of(words)
        await self._touch("touchStart", {"x": x, "y": y})
        for part in (0.25, 0.5, 0.75, 1):
            await self._touch("touchMove", {"x": x + right * part, "y": y - up * part})
        await self._touch("touchEnd")

    async def turn(self, size):
        await self.page.set_viewport_size(_viewport(size))

    async def _touch(self, kind, *points):
        await self._devtools.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [*points]}
        )

    async def _place_of(self, words):
        """The middle of the words, on the lowest line that has them."""
        await self.wait(re.escape(words))
        screen = await self.page.evaluate(_SCREEN)
        row = max(row for row, line in enumerate(screen["lines"]) if words in line)
        column = screen["lines"][row].index(words) + len(words) // 2
        return _middle(screen, column, row)


def _middle(screen, column, row):
    return (
        screen["x"] + (column + 0.5) * screen["width"],
        screen["y"] + (row + 0.5) * screen["height"],
    )


def _viewport(size):
    return {"width": size[0], "height": size[1]}
