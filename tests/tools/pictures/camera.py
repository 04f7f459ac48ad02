"""Turns a terminal's cells into a picture. Needs the DejaVu fonts."""

import unicodedata
from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL = (10, 20)
MARGIN = 10
_ANSI = dict(
    zip(
        ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white"),
        zip(
            ("0c0c0c", "c23b3b", "2fa35a", "c7a02a", "2b55b8", "a04fb3", "2fa3b3", "c8c8c8"),
            ("707070", "ff6b6b", "5fe08a", "ffe066", "6b9bff", "e08aff", "66e0f0", "ffffff"),
            strict=True,
        ),
        strict=True,
    )
)
_EIGHTHS = {
    "ONE EIGHTH": 1,
    "ONE QUARTER": 2,
    "THREE EIGHTHS": 3,
    "HALF": 4,
    "FIVE EIGHTHS": 5,
    "THREE QUARTERS": 6,
    "SEVEN EIGHTHS": 7,
}
_SHADES = {"░": 64, "▒": 128, "▓": 192, "█": 255}


def photograph(screen):
    """A pyte screen as an image."""
    width, height = CELL
    size = (screen.columns * width + 2 * MARGIN, screen.lines * height + 2 * MARGIN)
    image = Image.new("RGB", size, "#05080d")
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _colour(cell.fg, "white"), _colour(cell.bg, "black")
            if cell.reverse:
                ink, paper = paper, ink
            left, top = MARGIN + x * width, MARGIN + y * height
            box = (left, top, left + width, top + height)
            image.paste(paper, box)
            if cell.data.strip():
                image.paste(ink, box, _stencil(cell.data[0], cell.bold, cell.italics))
    return image


def in_few_colours(images):
    """One palette for all keeps a PNG small, and lets a GIF store only what has changed."""
    width, height = images[0].size
    sheet = Image.new("RGB", (width, height * len(images)))
    for place, image in enumerate(images):
        sheet.paste(image, (0, height * place))
    sheet = sheet.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    return [sheet.crop((0, top, width, top + height)) for top in range(0, sheet.height, height)]


def _colour(name, default):
    name = default if name == "default" else name
    plain = next((known for known in _ANSI if name.endswith(known)), None)
    return f"#{name if plain is None else _ANSI[plain][name != plain]}"


@cache
def _stencil(sign, bold, italic):
    """Blocks and braille fill their cell exactly, as terminals draw them."""
    width, height = CELL
    stencil = Image.new("L", CELL, _SHADES.get(sign, 0))
    name = unicodedata.name(sign, "")
    if name.startswith("BRAILLE"):
        for dot in name.partition("DOTS-")[2]:
            x = 1 + 5 * (dot in "4568")
            y = 1 + 5 * (3 if dot in "78" else (int(dot) - 1) % 3)
            stencil.paste(255, (x, y, x + 3, y + 3))
    elif name.startswith("QUADRANT"):
        for part in name.split(" AND "):
            x, y = width // 2 * ("RIGHT" in part), height // 2 * ("LOWER" in part)
            stencil.paste(255, (x, y, x + width // 2, y + height // 2))
    elif "▀" <= sign <= "▕" and sign not in _SHADES:
        side, _, amount = name.removesuffix(" BLOCK").partition(" ")
        across, down = (round(length * _EIGHTHS[amount] / 8) for length in CELL)
        boxes = {
            "LEFT": (0, 0, across, height),
            "RIGHT": (width - across, 0, width, height),
            "UPPER": (0, 0, width, down),
            "LOWER": (0, height - down, width, height),
        }
        stencil.paste(255, boxes[side])
    elif sign not in _SHADES:
        lines = name.startswith("BOX DRAWINGS")
        font = _font(sign, bold and not lines, italic and not lines, 20 if lines else 16)
        ImageDraw.Draw(stencil).text((width / 2, 15), sign, 255, font, anchor="ms")
    return stencil


def _font(sign, bold, italic, size):
    style = "Bold" * bold + "Oblique" * italic
    mono = _load(f"DejaVuSansMono{'-' * bool(style)}{style}.ttf", size)
    lacking = bytes(mono.getmask(sign)) == bytes(mono.getmask("\uffff"))
    return _load("DejaVuSans.ttf", 12) if lacking else mono


@cache
def _load(file, size):
    return ImageFont.truetype(file, size)
