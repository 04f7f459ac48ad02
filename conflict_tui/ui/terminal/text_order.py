"""Hebrew and Persian for a terminal, which fills its cells from left to right."""

import re
from functools import cache, lru_cache
from typing import Any
from unicodedata import bidirectional

from rich.cells import split_graphemes

_LEFT_TO_RIGHT_MARK = "\u200e"
_AS_IT_STANDS = "\u202d\\g<0>\u202c"
"""An override of direction, so that nothing turns a word back. The page draws each as one piece."""


@lru_cache(maxsize=256)
def in_order(text: str, *, reorder: bool) -> str:
    """A phrase whose first and last letters run leftwards does so whole, with its punctuation.

    In any other, only what lies between such letters moves. Without `reorder` the terminal moves
    them, and is only kept from taking the next column along.
    """
    letters = [text[start:end] for start, end, _ in split_graphemes(text)[0]]
    kinds = "".join(
        {"L": "L", "R": "R", "AL": "R"}.get(bidirectional(each[0]), " ") for each in letters
    )
    if "R" not in kinds:
        return text
    if not reorder:
        return text + _LEFT_TO_RIGHT_MARK
    start, end = kinds.index("R"), kinds.rindex("R") + 1
    if whole := "L" not in kinds[:start] + kinds[end:]:
        start, end = 0, len(letters) - text.endswith(":")  # as after a speaker's name
    turned = re.sub("[^ ]+", _AS_IT_STANDS, _turned("".join(letters[start:end]), whole))
    return "".join([*letters[:start], turned, *letters[end:]])


@cache
def _reshaper() -> Any:
    from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]

    return ArabicReshaper({"delete_harakat": False})


def _turned(text: str, leftwards: bool) -> str:
    """The library's own `get_display` would part marks from their letters, and split emoji."""
    from bidi import algorithm  # type: ignore[import-untyped]

    text = re.sub(r"[\u0600-\u08ff]+", lambda word: _reshaper().reshape(word[0]), text)
    letters = [text[start:end] for start, end, _ in split_graphemes(text)[0]]
    line = algorithm.get_empty_storage() | {"base_level": +leftwards, "base_dir": "LR"[leftwards]}
    algorithm.get_embedding_levels([c[0] if c[0].isprintable() else "?" for c in letters], line)
    for cell, letter in zip(line["chars"], letters, strict=True):
        cell["marks"] = letter[1:]
    algorithm.explicit_embed_and_overrides(line, False)
    algorithm.resolve_weak_types(line, False)
    algorithm.resolve_neutral_types(line, False)
    algorithm.resolve_implicit_levels(line, False)
    algorithm.reorder_resolved_levels(line, False)
    algorithm.apply_mirroring(line, False)
    return "".join(cell["ch"] + cell["marks"] for cell in line["chars"])
