"""One throw, played by typing."""

from collections.abc import Sequence

from conflict_tui.classic.plain.board_text import diagram, status
from conflict_tui.classic.play.destinations import consequence
from conflict_tui.classic.play.shown_events import SeatDecision, ShownEvents
from conflict_tui.classic.play.turn_editor import TurnEditor, home_slots
from conflict_tui.classic.rules.board import gap, square_name, square_named
from conflict_tui.classic.rules.decisions import Resign
from conflict_tui.classic.rules.position import Piece
from conflict_tui.classic.rules.state import Scene, Setup
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import GLOSSARY, rules_text, standings
from conflict_tui.core.glossary import meanings
from conflict_tui.core.wording import listed
from conflict_tui.ui.plain.lines import ONWARD, Lines, number_in

_HELP = """\
Choose a piece by its number, and then a square by its number or its name, such as c7.
Or type both at once: `c7 e9`, or `land e3`, `plane e3` and `ship c4` from home.
The lower die is spent where both would do; add the die to choose, as in `c7 e9 5`.
a: the advisor's move. u: undo. n: confirm. r: change which piece re-enters.
s: where every piece stands. b: the board, drawn. t: alliances. v: standings.
rules: the rules. ? WORD: what it means. resign: give up. q: save and quit.
Anyone at this keyboard may use t out of turn, or give up, as in `resign blue`."""


class PlainTurn:
    def __init__(
        self, lines: Lines, shown: ShownEvents, seats: Sequence[str], editor: TurnEditor
    ) -> None:
        """`seats` are those played at this keyboard."""
        self._lines, self._shown = lines, shown
        self._seats = [seat for seat in seats if seat in shown.scene.standing]
        self._editor = editor

    async def decision(self) -> SeatDecision:
        lines, editor = self._lines, self._editor
        for offer in words.offers_to(self._shown.scene, editor.seat):
            lines.say(offer)
        if editor.builder.steps:
            lines.say(editor.remark)
            self._say_steps(editor.builder.opening, "Planned: ")
        listed_for = None
        while True:
            pieces = self._movable()
            if listed_for is not editor.builder:
                listed_for = editor.builder
                self._list(pieces)
            answer = await lines.ask(self._question(), self._answer_command)
            number = number_in(answer)
            if number == 1 and not editor.builder.complete:
                await self._advise()
            if (number == 1 or answer in ONWARD) and editor.builder.complete:
                return editor.seat, editor.play
            command, _, who = answer.partition(" ")
            if answer == "t":
                if decision := await self._alliance_decision():
                    return decision
            elif command == "resign":
                if decision := await self._resignation(who or editor.seat):
                    return decision
            elif number == 1:
                continue
            elif number is not None and 2 <= number < len(pieces) + 2:
                await self._place(pieces[number - 2])
            elif not await self._edit(answer):
                lines.say("Type a number, or a move such as `land e3`. ? lists the commands.")

    def _question(self) -> str:
        editor = self._editor
        dice = " and ".join(map(str, editor.builder.dice))
        return f"{editor.seat.title()}, " + (f"with {dice} to play:" if dice else "n to confirm:")

    def _movable(self) -> list[Piece]:
        builder = self._editor.builder
        return [
            piece
            for piece in builder.pieces()
            if any(any(builder.moves(piece, count)) for count in builder.counts(piece))
        ]

    def _list(self, pieces: list[Piece]) -> None:
        editor = self._editor
        advice = "Let the advisor move" if editor.has_advisor else "The advisor, which is off"
        options = ["Confirm" if editor.builder.complete else advice]
        for piece in pieces:
            where = words.place(editor.bitboards, piece.square, editor.seat)
            options.append(
                f"{words.NOUNS[piece.kind].capitalize()} at {where}"
                if piece.seat == editor.seat
                else f"Sink {piece.seat.title()}'s ship at {where}"
            )
        notes = [editor.warning(), self._reentry() if editor.builder.reentries() else ""]
        self._lines.say("\n".join(["", *filter(None, notes), _numbered(options)]))

    def _reentry(self) -> str:
        kind = self._editor.reenter
        return f"{f'A {words.NOUNS[kind]}' if kind else 'Nothing'} will re-enter; r changes that."

    async def _edit(self, answer: str) -> bool:
        """Edits the move if the answer is an editing command, and returns whether it was."""
        editor = self._editor
        if answer == "a":
            await self._advise()
            self._say_steps(editor.builder.opening, "Planned: ")
        elif answer == "u":
            self._lines.say("Taken back." if editor.builder.steps else "There is nothing to undo.")
            editor.undo()
        elif answer == "r" and editor.builder.reentries():
            editor.next_reentry()
            self._lines.say(self._reentry())
        else:
            first, _, rest = answer.partition(" ")
            origins = {str(k): at for k, at in home_slots(editor.bitboards, editor.seat).items()}
            origin = origins.get(first, square_named(first, editor.bitboards.board))
            if origin is None or not rest:
                return False
            if self._pick_up(origin) and not self._put(rest):
                editor.put_down()
        return True

    async def _advise(self) -> None:
        await self._editor.take_advice()
        self._lines.say(self._editor.remark)

    def _say_steps(self, since: TurnBuilder, lead: str) -> None:
        editor = self._editor
        for event in editor.builder.events[len(since.events) :]:
            self._lines.say(lead + words.describe(editor.bitboards, event))

    def _pick_up(self, square: int) -> bool:
        editor = self._editor
        editor.cursor, editor.remark = square, ""
        editor.pick()
        if editor.held is None:
            self._lines.say(editor.remark)
        return editor.held is not None

    def _put(self, answer: str) -> bool:
        """Takes "e9" or "e9 5"."""
        editor, before = self._editor, self._editor.builder
        name, _, die = answer.partition(" ")
        square = square_named(name, editor.bitboards.board)
        if square in editor.bitboards.home_at:
            square = editor.bitboards.home_square[editor.bitboards.home_at[square]]
        counts = editor.reach[square].counts if square in editor.reach else ()
        if square is None or not counts or (die and number_in(die) not in counts):
            self._lines.say("That piece cannot get there" + (" with that die." if die else "."))
            return False
        editor.move_to(square, number_in(die) or counts[0])
        self._say_steps(before, "Planned: ")
        return True

    async def _place(self, piece: Piece) -> None:
        editor, lines = self._editor, self._lines
        self._pick_up(editor.shown_at(piece))
        reach = dict(sorted(editor.reach.items()))
        for count in editor.builder.counts(piece):
            for threatened, label in ((False, "safe"), (True, "at risk")):
                names = [
                    square_name(square)
                    for square, destination in reach.items()
                    if count in destination.counts and destination.threatened == threatened
                ]
                if names:
                    lines.say(f"With the {count}, {label}: {' '.join(names)}.")
        farthest = sorted(reach, key=lambda at: (reach[at].threatened, -gap(at, piece.square)))
        shortlist = [square for square in reach if reach[square].strikes]
        shortlist += [square for square in farthest if square not in shortlist][:3]
        options = [
            f"{square_name(at)}: {consequence(editor.builder, piece, at)}" for at in shortlist
        ]
        lines.say(f"{_numbered(options)}\n0. Back")
        while editor.held is not None:
            answer = await lines.ask("To which square?", self._answer_command)
            number = number_in(answer)
            if number == 0 or answer in ("", "u", "back"):
                editor.put_down()
            elif number is not None and number <= len(shortlist):
                self._put(square_name(shortlist[number - 1]))
            else:
                self._put(answer)

    async def _alliance_decision(self) -> SeatDecision | None:
        """For every seat at this keyboard, since an offer may be answered out of turn."""
        shown, options = self._shown, dict[str, SeatDecision]()
        for seat, own in words.alliance_options(shown.setup, shown.scene, self._seats).items():
            for decision, label in own:
                as_another = f"As {seat.title()}, {label[0].lower()}{label[1:]}"
                options[label if seat == self._editor.seat else as_another] = seat, decision
        if not options:
            self._lines.say("An alliance needs three or more players, each for itself.")
            return None
        place = await self._lines.choose("Which?", list(options))
        return None if place is None else list(options.values())[place]

    async def _resignation(self, seat: str) -> SeatDecision | None:
        note = self._editor.client.snapshot.resigning
        if seat not in self._seats:
            self._lines.say(f"Only {listed(self._seats, 'or')} can resign at this keyboard.")
        elif await self._lines.confirm(f"Give up the game for {seat.title()}?", note):
            return seat, Resign()
        return None

    async def _answer_command(self, answer: str) -> bool:
        return await run_command(self._lines, self._shown.setup, self._editor.builder.scene, answer)


async def run_command(lines: Lines, setup: Setup, scene: Scene, answer: str) -> bool:
    """Carries out a command that only looks, and says whether the answer was one."""
    if answer in ("?", "h", "help"):
        lines.say(_HELP)
    elif answer.startswith("? "):
        lines.say("\n".join(meanings(GLOSSARY, answer[2:].strip())) or "No such term: try rules.")
    elif answer == "rules":
        lines.say(rules_text(setup))
    elif answer in ("s", "status"):
        lines.say(status(setup, scene))
    elif answer in ("b", "board"):
        lines.say(diagram(setup.board, scene))
    elif answer in ("v", "victory"):
        lines.say("\n".join(standings(scene)))
    else:
        return False
    return True


def _numbered(options: list[str]) -> str:
    return "\n".join(f"{number}. {option}" for number, option in enumerate(options, 1))
