"""Damages scenarios and saves at random. Whatever still loads is then played."""

import copy
import datetime
import random

import rtoml
import tomli_w
from attrs import evolve

from conflict_tui.conflict2026.newspaper.chronicle import chronicle
from conflict_tui.conflict2026.rules.steps import next_page
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.event_log import describe_event, event_details
from conflict_tui.conflict2026.text.reference import topics
from conflict_tui.conflict2026.text.speeches import speech
from conflict_tui.core.frozen import freeze
from conflict_tui.games import CLASSIC
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import resume
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.ui import flows
from tests.tools.headless import running
from tests.tools.storage.games import saved, seated

NUMBERS = (0, 1, 2, 3, 9, 10, 50, 100, 1000, -1, -1000, 2**63 - 1)
ODDITIES = (
    "", "[/", "{x.__class__}", "\x1b[2J", "שלום", True, 0.5, float("inf"), [], [[]], [{}], {},
    {"x": {}}, datetime.date(2026, 1, 1),
)  # fmt: skip


def _places(node, trail=()):
    keys = node if isinstance(node, dict) else range(len(node))
    for key in keys:
        here = (*trail, key if isinstance(key, str) else "")
        yield node, key, here
        if isinstance(node[key], dict | list):
            yield from _places(node[key], here)


def mutate(document, dice):
    """Mostly edits that keep a value's type, since those get furthest."""
    groups = {}
    for parent, key, trail in _places(document):
        # One lot for each kind of field, so that a hundred sites do not crowd out the rules.
        name = next(part for part in reversed(trail) if part)
        groups.setdefault((trail[0], len(trail), name), []).append((parent, key))
    for _ in range(dice.choice((1, 1, 2, 3))):
        group = dice.choice(list(groups.values()))
        (parent, key), (kin, kin_key) = dice.choice(group), dice.choice(group)
        try:
            value, relative, roll = parent[key], copy.deepcopy(kin[kin_key]), dice.random()
            if roll < 0.2:
                del parent[key]
            elif roll < 0.3:
                parent[key] = copy.deepcopy(dice.choice(ODDITIES))
            elif type(value) is int:
                parent[key] = dice.choice(NUMBERS)
            elif type(value) is bool:
                parent[key] = not value
            elif type(value) is dict and type(relative) is dict and relative and roll < 0.8:
                value.update([dice.choice(list(relative.items()))])
            elif type(value) is list and roll < 0.6:
                parent[key] = dice.choice(([], value * 2, value[::-1]))
            else:
                parent[key] = relative
        except LookupError:
            continue  # An earlier edit took it away.


def scramble(content, dice):
    start = dice.randrange(len(content))
    end = start + dice.choice((0, 1, 5, 300))
    return content[:start] + dice.randbytes(dice.choice((0, 1, 2))) + content[end:]


def survivor(original, path, load, seed):
    """What `load` makes of a damaged copy of `original`; None if it gives a plain message."""
    dice = random.Random(seed)
    if seed % 8 == 7:
        path.write_bytes(scramble(original, dice))
    else:
        document = rtoml.loads(original.decode())
        mutate(document, dice)
        path.write_text(tomli_w.dumps(document), "utf-8")
    try:
        return load(path)
    except BadFile as error:
        assert error.problems
        assert all(p.file and p.cause and str(p).isprintable() for p in error.problems)
        return None


def exercise(transcript, profile, levels=("normal", "random"), periods=2):
    """Reads the game from the start, plays on, resigns, and saves and records it all."""
    players = {
        seat: evolve(player, level=levels[place % len(levels)])
        for place, (seat, player) in enumerate(transcript.players.items())
    }
    match = resume(evolve(transcript, players=freeze(players)))
    play_out(match, last_period=match.period + periods - 1)
    if match.awaited:
        match.decide(match.awaited[0], match.game.resignation())
    if transcript.game != CLASSIC:
        _read_war(match)
    ended = seated(match.transcript(), match.game.seats[0])
    store = saved(profile, ended)
    assert store.warning == ""
    assert profile.load(store.path).transcript == ended
    assert profile.service_records()["conflict-2026"].unreadable == ()
    profile.delete(store.path)
    for record in profile.folder.glob("record/*"):
        record.unlink()


async def tour(transcript, folder, size=(80, 24), steps=13):
    """Plays on through the real screens, opens each side panel, and gives all that showed."""
    shown = []
    async with running(
        folder, lambda app: flows.play_transcript(app, transcript), size=size
    ) as game:
        await game.until(lambda: game.app.clients)
        for step in range(steps):
            await game.press("a")
            shown.append(game.text)
            for key in "vmceb?" if step == steps - 1 else "":
                page = game.app.screen
                await game.press(key)
                shown.append(game.text)
                if game.app.screen is not page:
                    await game.press("right", "escape")
            await game.press("n")
    return "\n".join(shown)


def _read_war(match):
    scenario, events = match.game.setup, match.events
    chronicle(scenario, events, dict.fromkeys(SIDES, "AI"))
    for event in events:
        describe_event(scenario, event)
        event_details(scenario, event)
    topics(scenario)
    for side in SIDES:
        speech(scenario, events, side)
    cursor = 0
    while cursor < len(events):
        seen = match.snapshot(None, cursor)
        cursor = next_page(seen.view, events, cursor, seen.opening.board, seen.opening_at).end
