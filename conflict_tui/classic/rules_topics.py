"""This game's page of the rules reference."""

from conflict_tui.classic.rules.state import Setup, View
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.classic.text.rulebook import rules_text
from conflict_tui.core.document import Topic


def topics_for(view: View | None) -> tuple[Topic, ...]:
    """With the options in play, or else with the usual ones."""
    text = rules_text(Setup(stock_board(2)) if view is None else view.setup)
    return (Topic("board_game", "Classic Conflict", "The board game", tuple(text.split("\n\n"))),)
