"""Games and files for the tests of storage."""

import shutil
from functools import cache

import rtoml
import tomli_w
from attrs import evolve

from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.frozen import freeze
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match, resume
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root


def start(game, seed=1, level="random"):
    return Match.start(game, dict.fromkeys(game.seats, Player(level=level)), seed)


def war(seed=1, scenario=None, level="random"):
    return start(Conflict2026(scenario or load_scenario()), seed, level)


def classic(seed=1, players=2):
    return start(Classic(Setup(stock_board(players))), seed)


def seated(transcript, *people, **changes):
    """The same game, as if people had played these seats."""
    players = {
        seat: Player() if seat in people else evolve(player, level=player.level or "random")
        for seat, player in transcript.players.items()
    }
    return evolve(transcript, players=freeze(players), **changes)


@cache
def young_war(weeks=2):
    """Israel's player is about to bid."""
    return seated(play_out(war(), last_period=weeks).transcript(), "israel")


def after(transcript, seat, decision):
    match = resume(transcript)
    match.decide(seat, decision)
    return match.transcript()


def read_to_the_end(transcript):
    return evolve(
        transcript, cursors=freeze(dict.fromkeys(transcript.cursors, len(transcript.events)))
    )


def saved(profile, *transcripts, resumed=None):
    """Writes each in turn to one automatic save, and gives its store."""
    store = profile.store_for(transcripts[0], resumed)
    for transcript in transcripts:
        store.save(transcript)
        store.close()
    return store


def edited(path, changes):
    """Edits a TOML file by dotted keys; None removes one."""
    document = rtoml.loads(path.read_text("utf-8"))
    for key, value in changes.items():
        *parents, last = (int(p[1:]) if p[0] == "#" else p for p in key.split("."))
        table = document
        for parent in parents:
            table = table[parent]
        if value is None:
            del table[last]
        else:
            table[last] = value
    path.write_text(tomli_w.dumps(document), "utf-8")
    return path


def stock_copy(folder):
    return shutil.copytree(scenario_root() / STOCK_SCENARIO, folder)


def overlay(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "scenario.toml").write_text(f'format = 2\nbase = "conflict-2026"\n{text}', "utf-8")
    return folder
