"""The browser of saved games."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.problems import one_line, quoted
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.folder import SaveEntry, age
from conflict_tui.storage.saves.header import MAX_NAME, SaveHeader
from conflict_tui.storage.saves.loading import Save
from conflict_tui.storage.saves.resuming import load_or_ask
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.screens.dialogs import Confirm, Notice, Prompt
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_GROUPS = ("In progress", "Named saves", "Finished", "Cannot be read")
_FIXED_COLUMNS = 27
"""The cursor, the week, the age, the border and the gaps."""


class SavesScreen(TitledScreen[Save | None]):
    """Ends with the save to resume, or with None."""

    TITLE = "Saved games"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Every game saves itself after each decision, in a file of its own, so any number can be in
        progress. A percentage is how far a side has come along its nearest path to victory.

        A named save is a copy that stays as it is. Resuming one goes on in a new automatic save,
        so you can return to the same moment again. Two saves of one game are each marked "Copy",
        with the end of their file's name.

        If a file is damaged, enter says why and offers the previous copy. Deleting a finished
        game leaves it in the Service Record.
    """
    BINDINGS = [
        Binding("n", "open", "Open"),
        Binding("r", "open('replay')", "Replay"),
        Binding("v", "open('review')", "Review"),
        Binding("s", "open('save_as')", "Save as"),
        Binding("e,f2", "rename", "Rename"),
        Binding("d,delete", "delete", "Delete"),
    ]

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self._entries = {entry.path: entry for entry in profile.saves()}
        self._list = Chooser(
            empty="No games yet. Each one that you start saves itself here.",
            click_picks=False,
            classes="panel",
        )
        self._about = Caption(id="about", classes="panel")

    def body(self) -> ComposeResult:
        self._list.set_choices(self._choices(self.app.size.width))
        yield self._list
        yield self._about

    def on_resize(self, event: events.Resize) -> None:
        self._list.set_choices(self._choices(event.size.width))

    def on_chooser_highlighted(self) -> None:
        self._describe()

    def on_chooser_picked(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry, action = self._entries.get(self._list.value), str((*parameters, action)[0])
        if action in ("open", "delete"):
            return entry is not None
        if action == "review":
            return bool(entry and entry.header and entry.header.game == MAIN_GAME.id)
        if action in ("replay", "save_as", "rename"):
            return entry is not None and (entry.header is not None or None)
        return True

    @work
    async def action_open(self, to: str = "open") -> None:
        def confirm(question: str) -> Awaitable[object]:
            offer = Confirm("This save is damaged", question, "Use the previous copy")
            return self.shell.ask(offer)

        try:
            if (save := await load_or_ask(self._profile, self._list.value, confirm)) is None:
                return
        except ConflictError as error:
            self.app.push_screen(Notice("This save cannot be opened", str(error), classes="wide"))
            return
        game = save.transcript
        if to == "save_as":
            question = "A name for this moment of the game:"
            self._ask("Save as", question, "", partial(self._profile.save_as, game))
        elif to == "open" and (save.header.resumable or game.humans):
            self.dismiss(save)
        else:
            self.app.push_screen(describe(game.game).parts.replay(game, debrief=to == "review"))

    def action_rename(self) -> None:
        entry = self._entries[self._list.value]
        name = entry.header.name if entry.header else ""
        self._ask("Rename", "A new name:", name, partial(self._profile.rename, entry.path))

    @work
    async def action_delete(self) -> None:
        entry = self._entries[self._list.value]
        what = quoted(entry.name) + (f", {entry.period}" if entry.header else "")
        question = f"Delete {what}, saved {age(entry.time)}? This cannot be undone."
        if await self.shell.ask(Confirm("Delete a save", question, "Delete it")):
            try:
                self._profile.delete(entry.path)
            except ConflictError as error:
                self.app.notify(str(error), severity="error")
            self._reload()

    def _ask(self, title: str, text: str, value: str, act: Callable[[str], Path | None]) -> None:
        """The dialog stays open until `act` has taken a name, so nothing typed is lost."""

        def attempt(name: str) -> str:
            try:
                self._reload(act(name))
            except ConflictError as error:
                return str(error)
            return ""

        self.app.push_screen(Prompt(title, text, value=value, longest=MAX_NAME, check=attempt))

    def _reload(self, select: Path | None = None) -> None:
        try:
            self._entries = {entry.path: entry for entry in self._profile.saves()}
        except ConflictError as error:
            self.app.notify(str(error), severity="error")
        self._list.set_choices(self._choices(self.size.width))
        if select is not None:
            self._list.select(select)
        self._describe()

    def _choices(self, width: int) -> Iterator[Choice]:
        for group in _GROUPS:
            if entries := [entry for entry in self._entries.values() if _group(entry) == group]:
                yield Choice(group, f" {group}", heading=True)
            for entry in entries:
                row = _row(entry, min(max(width, 80), 150) - _FIXED_COLUMNS)
                yield Choice(entry.path, row, age(entry.time, short=True), keywords=entry.name)

    def _describe(self) -> None:
        entry = self._entries.get(self._list.value)
        self._about.display = entry is not None
        if entry is not None:
            self._about.border_title = Text(entry.name)
            self._about.border_subtitle = Text(f"Saved {age(entry.time)}")
            self._about.show(_about(entry))
        self.refresh_bindings()


def _group(entry: SaveEntry) -> str:
    header = entry.header
    return _GROUPS[3 if header is None else not header.automatic if header.resumable else 2]


def _standing(header: SaveHeader) -> str:
    """A finished game is told from the player's side, if there was just one."""
    people = [seat for seat, player in _seats(header).items() if player.is_human]
    winners, won, how = one_line(header.standing).partition(" won")
    if not (header.finished and won and len(people) == 1):
        return one_line(header.standing)
    # A scenario may rename the sides, and then the name tells nothing.
    if not (named := set(winners.lower().split(" and ")) & set(_seats(header))):
        return one_line(header.standing)
    return ("Victory" if people[0] in named else "Defeat") + how


def _seats(header: SaveHeader) -> dict[str, Player]:
    sides = describe(header.game).sides
    return {seat: player for seat, player in header.players.items() if seat in sides}


def _sides(header: SaveHeader) -> Text:
    seats = _seats(header)
    people = [seat for seat, player in seats.items() if player.is_human]
    if len(people) != 1:
        return Text("Hot-seat" if people else "AI v AI")
    levels = {one_line(player.level) for player in seats.values() if not player.is_human}
    rivals = "".join(levels) if len(seats) == 2 else f"{len(seats) - 1} AIs"
    return Text.assemble((people[0].title(), _colour(people[0])), f" v {rivals}")


def _colour(seat: str) -> str:
    return colours().side(seat) if seat in MAIN_GAME.sides else colours().text


def _row(entry: SaveEntry, spare: int) -> Text:
    """`spare` is shared by the name, the sides and the standing."""
    header, palette = entry.header, colours()
    if header is None:
        return Text(entry.name, palette.bad)
    sides = max(15, spare // 5)
    name = (spare - sides) * 4 // 9
    cells = (
        (Text(entry.name), name),
        (_sides(header), sides),
        (Text(entry.period.title()), 9),
        (Text(_standing(header), palette.muted), spare - sides - name),
    )
    for cell, width in cells:
        cell.truncate(width, overflow="ellipsis", pad=True)
    return Text(" ").join(cell for cell, _ in cells)


def _about(entry: SaveEntry) -> Text:
    header, palette = entry.header, colours()
    if header is None:
        advice = "\nThe file is left as it is. Enter looks for a previous copy."
        return Text.assemble((entry.problem, palette.bad), (advice, palette.muted))
    seats = Text("  ").join(
        Text.assemble((seat.title(), f"bold {_colour(seat)}"), f" {_who(player)}")
        for seat, player in _seats(header).items()
    )
    kind = "tutorial" if header.tutorial else "practice" if header.practice else ""
    handicap = f"handicap {header.handicap}" if header.handicap else ""
    where = ", ".join(filter(None, (header.title, kind, handicap, entry.period)))
    if not header.resumable:
        played = any(player.is_human for player in header.players.values())
        advice = "Enter opens its ending." if played else "Enter opens the replay."
    elif header.automatic:
        advice = "Enter goes on with it."
    else:
        advice = "Enter goes on from here, and leaves this save as it is."
    lines = (seats, Text(one_line(f"{where}. {header.standing}.")), Text(advice, palette.muted))
    return Text("\n").join(lines)


def _who(player: Player) -> str:
    return one_line(f"({player.name or 'player'})" if player.is_human else f"({player.level} AI)")
