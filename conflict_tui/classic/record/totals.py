"""What the player's armies did over many games."""

from collections.abc import Sequence

from conflict_tui.storage.records.game_record import ArmyLog, GameRecord


def totals_of(games: Sequence[GameRecord]) -> ArmyLog:
    armies = [log for r in games for seat, log in r.armies.items() if seat in r.seats]
    return ArmyLog(
        captures=sum(log.captures for log in armies),
        losses=sum(log.losses for log in armies),
        homes_taken=sum(log.homes_taken for log in armies),
        ships_mined=sum(log.ships_mined for log in armies),
    )
