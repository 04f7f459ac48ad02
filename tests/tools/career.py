"""Records of finished games, with only the facts that a test names."""

import itertools

from attrs import evolve

from conflict_tui.storage.records.game_record import GameRecord, SideLog, write_record

_numbers = itertools.count()


def game(
    result="victory", level="normal", *, side="israel", weeks=16, peak=60, hits=0, deaths=0, **facts
):
    enemy = "iran" if side == "israel" else "israel"
    crises = {"civilian_casualties": deaths} if deaths else {}
    winners = {"victory": (side,), "ceasefire": ()}.get(result, (enemy,))
    record = GameRecord(
        game="conflict-2026",
        id=f"g{next(_numbers)}",
        title="Conflict 2026",
        started="2026-03-01T10:00:00+00:00",
        finished="2026-03-01T11:00:00+00:00",
        mode="solo",
        practice=False,
        seats=(side,),
        opponents={enemy: level},
        periods=weeks,
        ending="victory" if result == "defeat" else result,
        winners=winners,
        resigned=(side,) * (result == "resignation"),
        path={"victory": "economic_collapse", "defeat": "civilian_unrest"}.get(result, ""),
        escalation=(20, peak, 10),
        sides={side: SideLog({}, {}, {}, {}, (), 0, 0, 0, crises, hits)},
    )
    return evolve(record, **facts)


def recorded(folder, *games):
    for each in games:
        write_record(folder / "record", each)
