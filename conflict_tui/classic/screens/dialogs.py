"""What opens over the board: alliances, the log and the standings."""

from collections.abc import Sequence

from rich.text import Text

from conflict_tui.classic.play.shown_events import SeatDecision, ShownEvents
from conflict_tui.classic.screens.board_layout import log_entry
from conflict_tui.classic.screens.colours import colours_of
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import rounds_to_stalemate, standings
from conflict_tui.ui.look import look
from conflict_tui.ui.screens.dialogs import Notice, Question
from conflict_tui.ui.widgets.chooser import Choice


def alliances_of(shown: ShownEvents, seats: Sequence[str]) -> Question[SeatDecision | None]:
    """For every seat at this terminal, since an offer may be answered out of turn."""
    choices = []
    for seat, options in words.alliance_options(shown.setup, shown.scene, seats).items():
        choices.append(Choice(seat, f"As {seat.title()}", heading=True))
        choices += [Choice((seat, decision), label) for decision, label in options]
    about = (
        "An alliance binds nobody, and striking an ally ends it. The computer spares its "
        "allies, answers on its own turn, and remembers a betrayal."
    )
    return Question("Alliances", about, choices)


def log_of(shown: ShownEvents) -> Notice:
    colours = colours_of(look())
    newest_first = (
        Text("\n").join([Text(f"Round {number}", "bold"), *(log_entry(colours, *e) for e in told)])
        for number, told in reversed(words.by_round(shown.bitboards, shown.events).items())
    )
    return Notice("Log, the latest round first", Text("\n\n").join(newest_first), classes="wide")


def standings_of(shown: ShownEvents) -> Notice:
    lines = standings(shown.scene)
    if not shown.scene.ending:
        lines.append(
            "\nPut every opponent out to win. Failing that, homes taken decide, and then pieces. "
            f"Rounds until then, if nothing is taken: {rounds_to_stalemate(shown.scene)}."
        )
    return Notice("Victory", "\n".join(lines))
