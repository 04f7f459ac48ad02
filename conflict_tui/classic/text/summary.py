"""A game told from start to finish, and a finished one in a few sentences."""

from collections.abc import Sequence

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.state import Force, Kind, Scene
from conflict_tui.classic.rules.tally import tally
from conflict_tui.classic.text.words import NOUNS, by_round, counted, outcome
from conflict_tui.core.document import Block, Bullets, Heading
from conflict_tui.match.transcript import AnyTranscript


def result_line(scene: Scene, events: Sequence[ev.Event]) -> str:
    """Who won, when and by which move: "Red wins in round 31: a plane enters Blue's home"."""
    assert scene.ending is not None
    if scene.ending != "conquest":
        return f"{outcome(scene.ending, scene.winners).removesuffix('.')}, in round {scene.round}."
    conquest = next(event for event in reversed(events) if isinstance(event, ev.Conquered))
    move = next(event for event in reversed(events) if isinstance(event, ev.Moved | ev.Mined))
    piece = NOUNS[move.kind] if isinstance(move, ev.Moved) else "mine"
    whose = f"{conquest.victim.title()}'s"
    how = f"enters {whose} home" if conquest.stormed else f"takes {whose} last piece"
    who = " and ".join(seat.title() for seat in scene.winners)
    wins = "wins" if len(scene.winners) == 1 else "win"
    return f"{who} {wins} in round {scene.round}: a {piece} {how}."


def took_and_lost(events: Sequence[ev.Event], seat: str) -> tuple[Force, Force]:
    """Enemy ships sent onto mines count as taken."""
    total = tally(events, seat)
    return total.captured.plus(Kind.SHIP, total.ships_mined), total.lost


def summary_lines(scene: Scene, events: Sequence[ev.Event]) -> list[str]:
    lines = [result_line(scene, events)]
    for army in scene.armies:
        took, lost = map(counted, took_and_lost(events, army.seat))
        lines.append(f"{army.seat.title()} took {took}; lost {lost}.")
    return lines


def retelling(transcript: AnyTranscript) -> list[Block]:
    blocks: list[Block] = []
    for number, told in by_round(bitboards_of(transcript.setup.board), transcript.events).items():
        blocks += [Heading(2, f"Round {number}"), Bullets(tuple(sentence for _, sentence in told))]
    return blocks
