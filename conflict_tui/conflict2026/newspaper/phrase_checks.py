"""What a scenario's phrases may hold: the stories, their parts, and the facts that each has."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.placeholders import PLACEHOLDER, read_placeholder
from conflict_tui.storage.files.problems import Faults, hint

OPENING = ("lead", "tensions", "missiles", "hezbollah", "nuclear", "navy")
"""The first edition's stories, in order. A dealt game prints only the first."""


Shape = dict[str, tuple[str, ...]]
"""A story's parts, each with the facts that its wordings may ask for."""


def _shape(facts: str, parts: str = "", reports: Iterable[str] = ()) -> Shape:
    """`reports` are the prefixes of its pairs of headline and body."""
    pairs = [prefix + half for prefix in reports for half in ("headline", "body")]
    return dict.fromkeys((*pairs, *parts.split()), tuple(facts.split()))


_SIDES = "side adjective capital leader enemy enemy_adjective enemy_capital enemy_leader"
_ACTION = f"{_SIDES} actor by action target"
_NOUN = _shape("", "noun")
_ACTION_STORY = _shape(f"{_ACTION} venue nth", "also thread brief", ("", "failed_", "partner_"))
_STRIKE = _shape(
    f"{_ACTION} weapons host again avenged waves",
    "heavy_headline ruin_headline scene also_hit also_missed thread",
    ("", "failed_"),
)
_ANY_ACTION = {
    part: (*_ACTION_STORY.get(part, ()), *_STRIKE.get(part, ()))
    for part in _ACTION_STORY | _STRIKE | _NOUN
}
_GAUGE = "hurt hurt_badly helped level", ("low_", "critical_")
_INDEX = _shape(f"{_SIDES} index level", *_GAUGE)
_CRISIS = _shape(f"{_SIDES} kind area grade", reports=("after_",)) | _shape(
    f"{_SIDES} kind area grade cause", "cause damage", ("",)
)
_TALLY = f"{_SIDES} weeks strikes cities crises"
_ENDING = _shape(_TALLY, reports=("", "after_"))
_PATH = _shape(f"{_TALLY} path", "tied", ("", "after_")) | _shape(
    f"{_SIDES} path", reports=("brink_", "reprieve_")
)
_BAND = _shape(f"{_SIDES} band cause price", "cause price", ("", "again_"))
_COUNTER = _shape(f"{_SIDES} counter path", reports=("",))
_TRAIT = _shape(f"{_SIDES} trait", reports=("",))
_SPEECH = _shape(_SIDES, "setting text")
_CLOSING = _shape(_SIDES, "setting victory ruinous_victory ceasefire defeat resignation")

STORIES: Mapping[str, Shape] = {
    "paper": _shape("", "masthead") | _shape("headline", "variation"),
    "opening": _shape("", reports=(f"{subject}_" for subject in OPENING)),
    "cabinet": _shape(f"{_SIDES} cabinet", "headline"),
    "counter": _COUNTER,
    "trait": _TRAIT,
    "veteran": _shape(f"{_SIDES} veteran", "headline"),
    "quiet": _shape("", reports=("",)),
    "weather": _shape("", "winter other"),
    "weapons": _shape("", "none air missile drone cyber naval"),
    "strike": _STRIKE,
    "cyber": _STRIKE,
    **dict.fromkeys(("pressure", "dealings", "measure", "aid"), _ACTION_STORY),
    "investment": _shape(f"{_SIDES} building", reports=("", "opened_"))
    | _shape(f"{_SIDES} building opened", "both_body"),
    "crisis": _CRISIS,
    "index": _INDEX,
    "strength": _shape(f"{_SIDES} actor level", *_GAUGE),
    "tide": _shape(f"{_SIDES} aim", reports=("", "turned_")),
    "arena": _shape(f"{_SIDES} target venue", reports=("", "lost_")),
    "escalation": _shape("", reports=("rising_", "grave_", "peak_", "easing_")),
    "foil": _shape(
        f"{_SIDES} cause action target blow nth stock building",
        "small_headline also aftermath",
        ("",),
    ),
    "loss": _shape(f"{_SIDES} stock building", "stock idled"),
    "band": _BAND,
    "breach": _shape(f"{_SIDES} cause", "stands withdrawn", ("",)),
    "request": _shape(
        f"{_SIDES} actor request reward price",
        "headline terms reward price",
        ("heeded_", "refused_"),
    ),
    "victory": _PATH,
    "ceasefire": _ENDING | _shape(_SIDES, reports=("lapsed_",)),
    "resignation": _ENDING,
    "forfeit": _ENDING,
    "toll": _shape(_TALLY, "strikes cities crises", ("",)) | _shape("weeks", "length"),
    "speech_israel": _SPEECH,
    "speech_iran": _SPEECH,
    "closing_israel": _CLOSING,
    "closing_iran": _CLOSING,
}
FAMILIES: Mapping[str, tuple[str, Shape]] = {
    "action": ("actions", _ANY_ACTION),
    "side": ("side_actions", _ANY_ACTION),
    "site": ("site_kinds", _STRIKE),
    "index": ("indexes", _INDEX),
    "crisis": ("crises", _CRISIS),
    "band": ("bands", _BAND),
    "counter": ("counters", _COUNTER),
    "trait": ("traits", _TRAIT),
    "path": ("paths", _PATH | _NOUN),
}
"""Stories named PREFIX_ID, and the scenario's table that holds the ids."""
GLOSSARIES: Mapping[str, tuple[str, ...]] = {
    "names": (),
    "adjectives": (),
    "venues": (),
    "stocks": (),
    "interests": (),
    "prizes": STORIES["arena"]["body"],
}
"""Stories whose parts are ids."""


def phrase_faults(scenario: Scenario) -> Faults:
    """Every wording that could never be printed as it is meant.

    Nothing is required: the paper has plain words of its own for whatever is left out.
    """
    about = [f"{kin}_{key}" for kin, (of, _) in FAMILIES.items() for key in getattr(scenario, of)]
    for story, parts in scenario.phrases.items():
        family, _, thing = story.partition("_")
        if story in GLOSSARIES:
            shape = dict.fromkeys(parts, GLOSSARIES[story])
        elif story in STORIES:
            shape = STORIES[story]
        elif family in FAMILIES and thing:
            shape = FAMILIES[family][1]
            if story not in about:  # Only a near miss is reported, since overlays may drop things.
                untold = [e for e in about if e.startswith(family) and e not in scenario.phrases]
                for near in get_close_matches(story[:100], untold, n=1, cutoff=0.85):
                    yield story, f'is about nothing in this scenario; did you mean "{near}"?'
        else:
            yield story, f"is not a story{hint(story, [*STORIES, *GLOSSARIES, *about])}"
            continue
        for part, wordings in parts.items():
            if part not in shape:
                yield story, part, f"is not a part of this story{hint(part, shape)}"
                continue
            if not wordings:
                yield story, part, "has no wording; give one, or leave the key out"
            for place, wording in enumerate(wordings):
                yield from ((story, part, place, cause) for cause in _faults(wording, shape[part]))


def _faults(wording: str, facts: tuple[str, ...]) -> Iterator[str]:
    if not wording.strip():
        yield "is empty"
    if "{" not in wording and "}" not in wording:
        return
    for inside in PLACEHOLDER.findall(wording):
        if (fact := read_placeholder(inside).fact) not in facts:
            known = dict.fromkeys(facts)
            near = hint(fact, known) or f"; this part has {', '.join(known) or 'none'}"
            yield f"has the unknown placeholder {{{ascii(inside[:40])[1:-1]}}}{near}"
    if any(brace in PLACEHOLDER.sub("", wording) for brace in "{}"):
        yield "has a brace without its pair"
