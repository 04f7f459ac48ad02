"""Filling in a wording from a scenario. A wording is text from a file, never a format string.

    {actor}            a name, with a capital at the start of a sentence
    {actor's}          its possessive
    {sends/send}       the verb that agrees with the actor
    {target:is/are}    the verb that agrees with another name

A wording that asks for a fact which its story lacks this time is passed over.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from conflict_tui.conflict2026.text.wording import capital, possessive

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_SENTENCE_BREAKS = (". ", "! ", "? ", "\n", "“")


class Name(NamedTuple):
    text: str
    short: str = ""
    """For headlines, which drop articles."""
    plural: bool = False


Facts = Mapping[str, str | Name]


class Placeholder(NamedTuple):
    fact: str
    owning: bool = False
    verbs: tuple[str, str] | None = None


@lru_cache(maxsize=512)
def read_placeholder(inside: str) -> Placeholder:
    if "/" in inside:
        subject, _, forms = inside.rpartition(":")
        singular, _, plural = forms.partition("/")
        return Placeholder(subject.lower() or "actor", verbs=(singular, plural))
    fact = inside.lower().replace("’", "'")
    return Placeholder(fact.removesuffix("'s"), owning=fact.endswith("'s"))


def facts_asked(wording: str) -> list[str]:
    return [read_placeholder(inside).fact for inside in PLACEHOLDER.findall(wording)]


def fill(wording: str, facts: Facts, headline: bool = False) -> str | None:
    """None if a fact is lacking. What a fact holds is never read as a placeholder."""
    text, *pieces = PLACEHOLDER.split(wording)
    starts_sentence = not text or text.endswith(_SENTENCE_BREAKS)
    for inside, following in zip(pieces[::2], pieces[1::2], strict=True):
        asked = read_placeholder(inside)
        if not (fact := facts.get(asked.fact)):
            return None
        name = fact if isinstance(fact, Name) else Name(fact)
        if asked.verbs:
            word = asked.verbs[name.plural]
        else:
            word = (headline and name.short) or name.text
            word = possessive(word) if asked.owning else word
        text += (capital(word) if starts_sentence else word) + following
        starts_sentence = following.endswith(_SENTENCE_BREAKS)
    return text
