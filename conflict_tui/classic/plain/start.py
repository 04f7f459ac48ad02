"""Starts a game in plain mode."""

from conflict_tui.classic import LEVELS
from conflict_tui.classic.new_game_options import HUMAN, Seating
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.session import PlainSession


async def new_game(session: PlainSession, seating: Seating | None = None) -> None:
    if seating := seating or await ask_seating(session.lines):
        await session.play_match(seating.start(session.name))


async def ask_seating(lines: Lines) -> Seating | None:
    tables = ("Two players", "Three players", "Four players", "Four, in partnership")
    if (table := await lines.choose("Which table?", tables, default=0)) is None:
        return None
    kinds = (HUMAN, *LEVELS)
    options = ["A person", *(f"Computer, {level}" for level in LEVELS)]
    levels: list[str] = []
    for seat in SEATS[: table + 2]:
        usual = kinds.index("normal" if levels else HUMAN)
        if (place := await lines.choose(f"Who is {seat.title()}?", options, default=usual)) is None:
            return None
        levels.append(kinds[place])
    return Seating(tuple(levels), partnership=table == len(tables) - 1)
