"""The browser of saved games."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.transcript import Player
from conflict_tui.storage.problems import one_line, quoted
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.save_folder import SaveEntry
from conflict_tui.storage.save_header import MAX_NAME, SaveHeader
from conflict_tui.storage.saves import DamagedSave, Save
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Confirm, Notice, Prompt
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.key_bar import KeyBar
from conflict_tui.ui.widgets.title_bar import TitleBar

_GROUPS = ("In progress", "Named saves", "Finished", "Cannot be read")
_FIXED_COLUMNS = 25
"""The cursor, the week, the date, the border and the gaps."""


class SavesScreen(BaseScreen[Save | None]):
    """Ends with the save to resume, or with None."""

    TITLE = "Saved games"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Every game saves itself after each decision, in a file of its own, so any number can be in
        progress. A percentage is how far a side has come along its nearest road to victory.

        A named save is a copy that stays as it is. Resuming one goes on in a new automatic save,
        so you can return to the same moment again.

        If a file is damaged, enter says why and offers the previous copy. Deleting a finished
        game leaves it in the Service Record.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "open", "Open"),
        Binding("r", "replay", "Replay"),
        Binding("s", "save_as", "Save as"),
        Binding("e,f2", "rename", "Rename"),
        Binding("d,delete", "delete", "Delete"),
        Binding("escape", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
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

    def compose(self) -> ComposeResult:
        self._list.set_choices(self._choices(self.app.size.width))
        yield TitleBar()
        yield self._list
        yield self._about
        yield KeyBar()

    def on_resize(self, event: events.Resize) -> None:
        self._list.set_choices(self._choices(event.size.width))

    def on_chooser_highlighted(self) -> None:
        self._describe()

    def on_chooser_picked(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        entry = self._entries.get(self._list.value)
        if action in ("open", "delete"):
            return entry is not None
        if action in ("replay", "save_as", "rename"):
            return entry is not None and (entry.heading is not None or None)
        return True

    def action_open(self) -> None:
        self._with_save(
            lambda save: (self._replay if save.heading.finished else self.dismiss)(save)
        )

    def action_replay(self) -> None:
        self._with_save(self._replay)

    def action_save_as(self) -> None:
        def ask(save: Save) -> None:
            question = "A name for this moment of the game:"
            self._ask("Save as", question, "", lambda n: self._profile.save_as(save.transcript, n))

        self._with_save(ask)

    def action_rename(self) -> None:
        entry = self._entries[self._list.value]
        name = entry.heading.name if entry.heading else ""
        self._ask("Rename", "A new name:", name, lambda new: self._profile.rename(entry.path, new))

    def action_delete(self) -> None:
        entry = self._entries[self._list.value]

        def delete(sure: bool | None) -> None:
            if sure:
                try:
                    self._profile.delete(entry.path)
                except ConflictError as error:
                    self.app.notify(str(error), severity="error")
                self._reload()

        heading = entry.heading
        what = quoted(_name(entry)) + (f", {_period(heading).lower()}" if heading else "")
        question = f"Delete {what}, saved {_date(entry.time).strip()}? This cannot be undone."
        self.app.push_screen(Confirm("Delete a save", question, "Delete it"), delete)

    def _with_save(self, use: Callable[[Save], object], path: Path | None = None) -> None:
        try:
            save = self._profile.load(path or self._list.value)
        except ConflictError as error:
            if isinstance(error, DamagedSave) and (previous := error.previous):
                question = f"The previous copy of it is sound.\n\n{error}"
                self.app.push_screen(
                    Confirm("This save is damaged", question, "Use the previous copy"),
                    lambda sure: self._with_save(use, previous) if sure else None,
                )
            else:
                self.app.push_screen(
                    Notice("This save cannot be opened", str(error), classes="wide")
                )
        else:
            use(save)

    def _replay(self, save: Save) -> None:
        self.app.push_screen(describe(save.transcript.game).load("replay")(save.transcript))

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
        self._entries = {entry.path: entry for entry in self._profile.saves()}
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
                yield Choice(entry.path, row, _when(entry.time), keywords=_name(entry))

    def _describe(self) -> None:
        entry = self._entries.get(self._list.value)
        self._about.display = entry is not None
        if entry is not None:
            self._about.border_title = Text(_name(entry))
            self._about.border_subtitle = Text(f"Saved {_date(entry.time).strip()}")
            self._about.show(_about(entry))
        self.refresh_bindings()


def _group(entry: SaveEntry) -> str:
    heading = entry.heading
    return _GROUPS[3 if heading is None else 2 if heading.finished else not heading.automatic]


def _name(entry: SaveEntry) -> str:
    if (heading := entry.heading) is None:
        return one_line(entry.path.name)
    return one_line(heading.name or ("Tutorial" if heading.tutorial else heading.title))


def _period(heading: SaveHeader) -> str:
    return f"{describe(heading.game).period.title()} {heading.period}"


def _date(time: datetime) -> str:
    local = time.astimezone()
    detail = f"{local:%H:%M}" if local.year == datetime.now().year else f" {local.year}"
    return f"{local.day:2} {local:%b} {detail}"


def _when(time: datetime) -> str:
    """For the list, where the columns are dear."""
    local, today = time.astimezone(), datetime.now().date()
    if local.date() == today:
        return f"{local:%H:%M}"
    return f"{local.day} {local:%b}" if local.year == today.year else str(local.year)


def _standing(heading: SaveHeader) -> str:
    """A finished game is told from the player's side, if there was just one."""
    people = [seat for seat, player in _seats(heading).items() if player.is_human]
    winners, won, how = one_line(heading.standing).partition(" won")
    if not (heading.finished and won and len(people) == 1):
        return one_line(heading.standing)
    # A scenario may rename the sides, and then the name tells nothing.
    if not (named := set(winners.lower().split(" and ")) & set(_seats(heading))):
        return one_line(heading.standing)
    return ("Victory" if people[0] in named else "Defeat") + how


def _seats(heading: SaveHeader) -> dict[str, Player]:
    sides = describe(heading.game).sides
    return {seat: player for seat, player in heading.players.items() if seat in sides}


def _sides(heading: SaveHeader) -> Text:
    seats = _seats(heading)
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
    heading, palette = entry.heading, colours()
    if heading is None:
        return Text(_name(entry), palette.bad)
    sides = max(15, spare // 5)
    name = (spare - sides) * 4 // 9
    cells = (
        (Text(_name(entry)), name),
        (_sides(heading), sides),
        (Text(_period(heading)), 9),
        (Text(_standing(heading), palette.muted), spare - sides - name),
    )
    for cell, width in cells:
        cell.truncate(width, overflow="ellipsis", pad=True)
    return Text(" ").join(cell for cell, _ in cells)


def _about(entry: SaveEntry) -> Text:
    heading, palette = entry.heading, colours()
    if heading is None:
        advice = "\nThe file is left as it is. Enter looks for a previous copy."
        return Text.assemble((entry.problem, palette.bad), (advice, palette.muted))
    seats = Text("  ").join(
        Text.assemble((seat.title(), f"bold {_colour(seat)}"), f" {_who(player)}")
        for seat, player in _seats(heading).items()
    )
    kind = "tutorial" if heading.tutorial else "practice" if heading.practice else ""
    where = ", ".join(filter(None, (heading.title, kind, _period(heading).lower())))
    if heading.finished:
        advice = "Enter opens the replay."
    elif heading.automatic:
        advice = "Enter goes on with it."
    else:
        advice = "Enter goes on from here, and leaves this save as it is."
    lines = (seats, Text(one_line(f"{where}. {heading.standing}.")), Text(advice, palette.muted))
    return Text("\n").join(lines)


def _who(player: Player) -> str:
    return one_line(f"({player.name or 'player'})" if player.is_human else f"({player.level} AI)")
