"""The player's preferences, each applied and saved as it is changed."""

from collections.abc import Mapping
from pathlib import Path

from attrs import asdict, evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from conflict_tui.core.errors import ConflictError
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.setting_names import ABOUT, SETTINGS, TERMS
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.charts import meter
from conflict_tui.ui.widgets.form import Field, Form

_DEPTHS = {"truecolor": "true colour", "none": "no colour"}


class SettingsScreen(TitledScreen[None]):
    TITLE = "Settings"
    ALWAYS_MOUSE = True
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Left and right change a setting. It takes effect and is saved at once.

        The flags --ascii, --brisk and --no-animation outrank these settings for one run, and
        NO_COLOR in the environment turns colour off.
    """
    BINDINGS = [
        Binding("r", "record", "Service Record"),
        Binding("n", "dismiss", show=False),
    ]

    def body(self) -> ComposeResult:
        self._form, depth = Form(self._fields(), classes="panel"), look().depth
        self._about = Caption(id="about")
        self._sample = Caption(_sample(), id="sample", classes="panel")
        self._sample.border_title = Text(f"Sample, in {_DEPTHS.get(depth, f'{depth} colours')}")
        yield Vertical(self._form, self._about, self._sample)

    def glossary(self) -> Mapping[str, str]:
        return {**super().glossary(), **TERMS}

    def on_chooser_highlighted(self, message: Form.Highlighted) -> None:
        options = self.shell.options
        about = ABOUT[message.value]
        if message.value in ("animation", "typing") and not options.animation:
            about += " For this run, --no-animation outranks it."
        if message.value == "glyphs" and look().ascii and self.shell.settings.glyphs != "ascii":
            about = "This run is in ASCII: --ascii was given, or the terminal does not use UTF-8."
        self._about.show(about)

    def on_chooser_picked(self) -> None:
        self.action_record()

    def on_form_changed(self, message: Form.Changed) -> None:
        app = self.shell
        app.apply_settings(evolve(app.settings, **{message.field: message.value}))
        self._form.set_fields(self._fields())
        self._sample.show(_sample())
        for widget in self.walk_children(with_self=True):
            widget.refresh()
        try:
            app.profile.change_settings(**{message.field: message.value})
        except ConflictError as error:
            app.clear_notifications()
            app.notify(f"{error} They hold until you quit.", severity="warning")

    def action_record(self) -> None:
        from conflict_tui.ui.screens.record import RecordScreen

        self.app.push_screen(RecordScreen(self.shell.profile))

    def _fields(self) -> list[Field]:
        now = asdict(self.shell.settings)
        fields = (Field(name, *row, now[name]) for name, row in SETTINGS.items())
        return [*fields, Field("record", "Service Record", {})]


def _sample() -> Text:
    palette = colours()
    return Text.assemble(
        ("Israel  ", f"bold {palette.israel}"),
        meter(82, 10, palette.israel),
        " 82 ",
        ("▲4", palette.good),
        ("      ✓ Success   ", palette.good),
        ("✗ Failure   ", palette.bad),
        ("! Crisis\n", palette.warning),
        ("Iran    ", f"bold {palette.iran}"),
        meter(64, 10, palette.iran),
        " 64 ",
        ("▼9", palette.bad),
        ("      ◆ Ally      ", palette.israel_aligned),
        ("◆ Proxy     ", palette.iran_aligned),
        ("○ Neutral\n\n", palette.neutral),
        ("Map     ", palette.muted),
        ("▗▟██▙▖", palette.israel),
        ("⡠⠔⠒⠉⠉⠒⠢⢄", palette.accent),
        ("▗▟██▙▖", palette.iran),
        ("  Plain text, ", palette.text),
        ("a note, ", palette.muted),
        ("unavailable", palette.faint),
    )
