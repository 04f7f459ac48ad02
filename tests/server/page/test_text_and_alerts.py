"""What the page adds to the terminal: a phone's keyboard, any script, copying and alerts."""

from tests.tools.server.browser import SIDEWAYS, Phone, chromium
from tests.tools.server.real_server import Server, needs_openssh

_KEYBOARD = "document.activeElement.inputMode"
_NOTICES = """window.notices = [];
window.Notification = class {
  static permission = "granted";
  constructor(title) { notices.push(title); }
  close() {}
};
document.hasFocus = () => false;"""
_ROW_END = "(y) => xterm.buffer.active.getLine(y).getCell(xterm.cols - 1).getChars()"


@needs_openssh
async def test_a_phone_types_a_name_copies_an_invitation_and_is_told_of_the_match(tmp_path):
    with Server(tmp_path, "--web", 0) as server:
        async with chromium() as browser:
            address, allowed = (
                server.logs(r"In a browser: (\S+)")[1],
                ["clipboard-read", "clipboard-write"],
            )
            phone = await Phone.open(browser, address, SIDEWAYS, permissions=allowed)
            page = phone.page
            await phone.tap("Lobby")
            assert await page.evaluate(_KEYBOARD) == "none"
            await phone.tap("call you")
            assert await page.evaluate(_KEYBOARD) == "text"
            await phone.type("Phoebe")  # Its button takes the focus from the terminal.
            await phone.tap("call you")
            await page.keyboard.insert_text(" किरण🫡דנ")
            await phone.wait("Phoebe किरण🫡\u202dנד\u202c")
            await phone.press("Enter")
            await phone.wait("Name and keys +Phoebe किरण🫡\u202dנד\u202c │")
            assert {await page.evaluate(_ROW_END, y) for y in range(2, 8)} == {"│"}
            assert await page.evaluate(_KEYBOARD) != "text"

            await phone.tap("c Create")
            await phone.tap("Create the match")
            link = (await phone.wait(r"http://\S+join=\S+"))[0]
            for key in ("Control+c", "y"):
                await page.evaluate("navigator.clipboard.writeText('')")
                await page.keyboard.press(key)
                await phone.until("navigator.clipboard.readText()", link)

            await page.evaluate(_NOTICES)
            server.ssh("bo", "join", f"{link}&utm_source=x").click("Accept, and play")
            await phone.wait("Start Game")
            assert await page.title() in await page.evaluate("notices")
            assert await page.title() == "bo has joined: your match has begun. - Conflict"
            await phone.press("Down")
            await phone.until("document.title", "Conflict")
            assert not phone.errors
