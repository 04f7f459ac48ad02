"""Stand-ins for characters that a terminal or its font lacks. Each keeps its width in cells."""

import unicodedata

from rich.cells import cell_len

from conflict_tui.core.control_characters import is_control

_BRAILLE = range(0x2800, 0x2900)
_BOXES = range(0x2500, 0x2580)
_BLOCKS = range(0x2580, 0x25A0)

_ASCII = {
    "-": "‐‑‒–—―−▱▭▬⎯⋯",
    ".": "·∙⋅․…░▁▫◦˙",
    ":": "▒⋮∶",
    "#": "█▓▰■▮◼▆▇▉▊▋▣▦▩⬛",
    "=": "▄▅≡═━≣",
    "_": "▂▃",
    '"': "“”„″▀▔",
    "'": "‘’‚′ʻʼʾʿ´▘▝",
    ",": "▖▗",
    "|": "▌▐▍▎▏▕¦‖",
    "*": "•●★☆✦✧✱✳✴✶✷✸✹✺◆♦❄☼☀※⁕",
    "o": "○◯◌◇□☐◻°◊▢",
    "@": "◉◎⊙◍◈☢",
    ">": "→⇒⇨➜➔➤▸▹▶▷►›»≥↦↳⟶❯⏵",
    "<": "←⇐◂◃◀◁◄‹«≤↩↵⏎⟵❮↶",
    "^": "↑⇑▲△▴▵⌂⇧",
    "v": "↓⇓▼▽▾▿",
    "+": "✓✔☑✚±†‡⊕✈",
    "x": "×✗✘✕✖☒⊗╳⚔",
    "!": "⚠⚡‼¡⚑⚐",
    "~": "≈∼≋↔⇄⇆",
    "/": "÷⁄╱↗↙▞",
    "\\": "╲↘↖▚",
    "%": "◐◑◒◓",
    "$": "€£¥₪¢¤",
    "S": "§",
    "c": "©",
    "s": "ß",
    "i": "ı",
    "O": "ØŒ",
    "L": "Ł",
    "l": "ł",
    "D": "ĐÐ",
    "d": "đðΔ",
    "a": "æ",
    "A": "Æ",
}
# What the Linux console and the oldest Windows fonts can draw: code page 437 and Latin-1.
_BASIC_SET = frozenset(bytes(range(128, 256)).decode("cp437") + "•○►◄▲▼↑↓→←↔♦☼‼▬")
_BASIC = {
    "■": "▰▮◼▣",
    "·": "▱▭▫◦",
    "•": "●",
    "○": "◯◌◇□☐",
    "♦": "◆◉◈",
    "►": "▸▹▶▷➤❯",
    "◄": "◂◃◀◁❮",
    "▲": "△▴",
    "▼": "▽▾",
    "√": "✓✔",
    "█": "▆▇▉▊▋▙▛▜▟",
    "▄": "▃▅▖▗",
    "▀": "▘▝",
    "▌": "▍▎",
    "▒": "▚▞",
    "─": "━┄┅┈┉╌╍╴╶╸╺",
    "│": "┃┆┇┊┋╎╏▏▕",
    "┌": "╭┏",
    "┐": "╮┓",
    "└": "╰┗",
    "┘": "╯┛",
}
_TO_ASCII = {sign: plain for plain, signs in _ASCII.items() for sign in signs} | {"ø": "o"}
_TO_BASIC = {sign: plain for plain, signs in _BASIC.items() for sign in signs}


class Glyphs(dict[int, str]):
    """A table for `str.translate` that learns each character when it first meets it."""

    def __init__(self, glyph_set: str) -> None:
        self._stand_in = {"ascii": _ascii, "basic": _basic}.get(glyph_set, str)

    def __missing__(self, code: int) -> str:
        sign = chr(code)
        self[code] = " " * cell_len(sign) if is_control(sign) else self._stand_in(sign)
        return self[code]


def _basic(sign: str) -> str:
    if sign in _BASIC_SET or sign.isalpha() or unicodedata.combining(sign):
        return sign
    return _TO_BASIC.get(sign) or _ascii(sign)


def _ascii(sign: str) -> str:
    if sign.isascii():
        return sign
    width = cell_len(sign)
    return (_TO_ASCII.get(sign) or _by_shape(sign))[:width].ljust(width)


def _by_shape(sign: str) -> str:
    code = ord(sign)
    if code in _BRAILLE:
        return " ..::****"[(code - _BRAILLE.start).bit_count()]
    if code in _BLOCKS:
        return "#"
    if code in _BOXES:
        words = set(unicodedata.name(sign).split())
        across = words & {"HORIZONTAL", "LEFT", "RIGHT"}
        upright = words & {"VERTICAL", "UP", "DOWN"}
        return "+" if across and upright else "-" if across else "|"
    letters = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return letters or ("*" if unicodedata.category(sign).startswith("S") else "?")
