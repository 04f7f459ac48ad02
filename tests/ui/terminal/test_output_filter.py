import sys

import pytest
from attrs import asdict
from rich.cells import cell_len
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style

from conflict_tui.ui.look import Look
from conflict_tui.ui.look.palettes import DARK, PALETTES
from conflict_tui.ui.terminal.colour_depth import contrast, nearest_of_256, rgb
from conflict_tui.ui.terminal.output_filter import OutputFilter
from tests.tools import headless

INKS = [
    *("text", "muted", "accent", "israel", "iran", "israel_aligned", "iran_aligned", "neutral"),
    *("good", "bad", "warning", "info"),
]
every_palette = pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)


def fitted(text="x", style="none", **look):
    return headless.fitted(OutputFilter(Look(**look)), [Segment(text, Style.parse(style))])[0]


def test_ascii_has_a_stand_in_of_the_same_width_for_every_character():
    codes = [*range(0x3100), *range(0x3100, sys.maxunicode, 97)]
    fitting = OutputFilter(Look(glyphs="ascii"))
    lines = headless.fitted(fitting, [Segment(chr(code)) for code in codes])
    for code, (text, _, _) in zip(codes, lines, strict=True):
        assert text.isascii() and text.isprintable(), hex(code)
        assert len(text) == cell_len(chr(code)), hex(code)


def test_ascii_still_reads():
    shown = fitted("╭─╮│ ▰▰▱ ▲4 −6 → “Qom” – café Şanlıurfa", glyphs="ascii").text
    assert shown == '+-+| ##- ^4 -6 > "Qom" - cafe Sanliurfa'


def test_the_basic_set_keeps_letters_and_lines_and_drops_braille():
    assert fitted("╭─▰▸ תל é ⣿", glyphs="basic").text == "┌─■► תל é *"


@pytest.mark.parametrize("glyphs", ["full", "basic", "ascii"])
def test_control_characters_never_pass(glyphs):
    line = [("a\x1b[2J\x9b\x07\r\x00\u202eb", None)]
    shown = OutputFilter(Look(glyphs=glyphs)).encode(line, 0).removeprefix("\x1b[0m")
    assert fitted("\udc80", glyphs=glyphs).text.isprintable()
    assert shown.isprintable()
    assert shown.replace(" ", "") == "a[2Jb"


@every_palette
def test_every_ink_can_be_read_on_every_paper(palette):
    colours = asdict(palette)
    for ink in INKS:
        for paper in ("background", "surface", "panel"):
            assert contrast(rgb(colours[ink]), rgb(colours[paper])) >= 4.5, (ink, paper)
        assert contrast(rgb(colours[ink]), rgb(palette.cursor)) >= 3, ink


@every_palette
@pytest.mark.parametrize("depth", ["256", "16"])
def test_meanings_stay_apart_with_fewer_colours(palette, depth):
    def style(ink, paper=palette.background):
        return fitted(style=f"{ink} on {paper}", colours=palette, depth=depth).style

    assert style(palette.israel).color != style(palette.iran).color
    assert style(palette.good).color != style(palette.bad).color
    assert style(palette.text, palette.cursor).bgcolor != style(palette.text).bgcolor
    for ink in (*INKS, "faint", "line"):
        for paper in (palette.background, palette.panel, palette.cursor):
            shown = style(getattr(palette, ink), paper)
            assert shown.color.number != shown.bgcolor.number or ink == "line", (ink, paper)
            assert depth == "256" or shown.color.type is shown.bgcolor.type is ColorType.STANDARD


def test_a_colour_of_the_256_is_kept_exactly():
    assert [nearest_of_256(rgb(f"color({n})")) for n in range(16, 256)] == list(range(16, 256))


def test_without_colour_a_selection_is_reversed():
    selected = fitted(style=f"bold {DARK.text} on {DARK.cursor}", depth="none").style
    plain = fitted(style=f"{DARK.text} on {DARK.panel}", depth="none").style
    assert selected == Style(bold=True, reverse=True)
    assert not (plain.color or plain.bgcolor or plain.reverse)
