"""One throw, played by typing."""

from collections.abc import Sequence

from conflict_tui.classic.plain.position import diagram, status
from conflict_tui.classic.rules.board import gap, square_name, square_named
from conflict_tui.classic.rules.decisions import Resign
from conflict_tui.classic.rules.layout import Piece
from conflict_tui.classic.rules.state import KINDS
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.screens.destinations import consequence, reason
from conflict_tui.classic.screens.shown_events import Said, ShownEvents
from conflict_tui.classic.screens.turn_editor import TurnEditor
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import rules_text, standings
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.ui.plain.lines import ONWARD, Lines, number_in

_HELP = """\
Choose a piece by its number, and then a square by its number or its name, such as c7.
Or type both at once: `c7 e9`, or `land e3`, `plane e3` and `ship c4` from home.
The lower die is spent where both would do; add the die to choose, as in `c7 e9 5`.
a: the advisor's move. u: undo. n: confirm. r: change which piece re-enters.
s: where every piece stands. b: the board, drawn. t: alliances. v: standings.
rules: the rules. resign: give up. q: save and quit.
Anyone at this keyboard may use t out of turn, or give up, as in `resign blue`."""


class PlainTurn:
    def __init__(self, lines: Lines, story: ShownEvents, seats: Sequence[str]) -> None:
        """`seats` are those played at this keyboard."""
        self._lines, self._story = lines, story
        self._seats = [seat for seat in seats if seat in story.scene.standing]
        self._hand = TurnEditor(TurnBuilder.of(story.setup, story.scene))

    async def decision(self) -> Said:
        lines, hand = self._lines, self._hand
        for suitor in words.suitors(self._story.scene, hand.seat):
            lines.say(f"{suitor.title()} offers you an alliance: t answers.")
        shown = None
        while True:
            pieces = self._movable()
            if shown is not hand.draft:
                shown = hand.draft
                self._list(pieces)
            answer = await lines.ask(self._question(), self._aside)
            number = number_in(answer)
            if number == 1 and not hand.draft.complete:
                self._advise()
            if (number == 1 or answer in ONWARD) and hand.draft.complete:
                return hand.seat, hand.play
            command, _, who = answer.partition(" ")
            if answer == "t":
                if said := await self._overture():
                    return said
            elif command == "resign":
                if said := await self._resignation(who or hand.seat):
                    return said
            elif number is not None and 2 <= number < len(pieces) + 2:
                await self._place(pieces[number - 2])
            elif not self._edit(answer):
                lines.say("Type a number, or a move such as `land e3`. ? lists the commands.")

    def _question(self) -> str:
        hand = self._hand
        dice = " and ".join(map(str, hand.draft.dice))
        return f"{hand.seat.title()}, " + (f"with {dice} to play:" if dice else "n to confirm:")

    def _movable(self) -> list[Piece]:
        draft = self._hand.draft
        return [
            piece
            for piece in draft.pieces()
            if any(any(draft.moves(piece, count)) for count in draft.counts(piece))
        ]

    def _list(self, pieces: list[Piece]) -> None:
        hand = self._hand
        options = ["Confirm" if hand.draft.complete else "Let the advisor move"]
        for piece in pieces:
            where = words.place(hand.chart, piece.square, hand.seat)
            options.append(
                f"{words.NOUNS[piece.kind].capitalize()} at {where}"
                if piece.seat == hand.seat
                else f"Sink {piece.seat.title()}'s ship at {where}"
            )
        notes = [hand.warning(), self._reentry() if hand.draft.reentries() else ""]
        self._lines.say("\n".join(["", *filter(None, notes), _numbered(options)]))

    def _reentry(self) -> str:
        kind = self._hand.reenter
        return f"{f'A {words.NOUNS[kind]}' if kind else 'Nothing'} will re-enter; r changes that."

    def _edit(self, answer: str) -> bool:
        """Changes the move in the making, if the answer asks for that."""
        hand = self._hand
        if answer == "a":
            self._advise()
            self._tell(hand.draft.opening, "Planned: ")
        elif answer == "u":
            self._lines.say("Taken back." if hand.draft.steps else "There is nothing to undo.")
            hand.undo()
        elif answer == "r" and hand.draft.reentries():
            hand.next_reentry()
            self._lines.say(self._reentry())
        else:
            first, _, rest = answer.partition(" ")
            home = hand.chart.home_square[hand.seat]
            origins = {str(kind): hand.shown_at(Piece(hand.seat, kind, home)) for kind in KINDS}
            origin = origins.get(first, square_named(first, hand.chart.board))
            if origin is None or not rest:
                return False
            if self._pick_up(origin) and not self._put(rest):
                hand.put_down()
        return True

    def _advise(self) -> None:
        self._hand.take_advice()
        self._lines.say(f"Advisor: {reason(self._hand.draft)}.")

    def _tell(self, since: TurnBuilder, lead: str) -> None:
        hand = self._hand
        for event in hand.draft.events[len(since.events) :]:
            self._lines.say(lead + words.describe(hand.chart, event))

    def _pick_up(self, square: int) -> bool:
        hand = self._hand
        hand.cursor, hand.remark = square, ""
        hand.pick()
        if hand.held is None:
            self._lines.say(hand.remark)
        return hand.held is not None

    def _put(self, answer: str) -> bool:
        """Takes "e9" or "e9 5"."""
        hand, before = self._hand, self._hand.draft
        name, _, die = answer.partition(" ")
        square = square_named(name, hand.chart.board)
        if square in hand.chart.home_at:
            square = hand.chart.home_square[hand.chart.home_at[square]]
        counts = hand.reach[square].counts if square in hand.reach else ()
        if square is None or not counts or (die and number_in(die) not in counts):
            self._lines.say("That piece cannot get there" + (" with that die." if die else "."))
            return False
        hand.move_to(square, number_in(die) or counts[0])
        self._tell(before, "Planned: ")
        return True

    async def _place(self, piece: Piece) -> None:
        hand, lines = self._hand, self._lines
        self._pick_up(hand.shown_at(piece))
        reach = dict(sorted(hand.reach.items()))
        for count in hand.draft.counts(piece):
            for threatened, label in ((False, "safe"), (True, "at risk")):
                names = [
                    square_name(square)
                    for square, prospect in reach.items()
                    if count in prospect.counts and prospect.threatened == threatened
                ]
                if names:
                    lines.say(f"With the {count}, {label}: {' '.join(names)}.")
        farthest = sorted(reach, key=lambda at: (reach[at].threatened, -gap(at, piece.square)))
        shortlist = [square for square in reach if reach[square].strikes]
        shortlist += [square for square in farthest if square not in shortlist][:3]
        options = [f"{square_name(at)}: {consequence(hand.draft, piece, at)}" for at in shortlist]
        lines.say(f"{_numbered(options)}\n0. Back")
        while hand.held is not None:
            answer = await lines.ask("To which square?", self._aside)
            number = number_in(answer)
            if number == 0 or answer in ("", "u", "back"):
                hand.put_down()
            elif number is not None and number <= len(shortlist):
                self._put(square_name(shortlist[number - 1]))
            else:
                self._put(answer)

    async def _overture(self) -> Said | None:
        """For every seat at this keyboard, since an offer may be answered out of turn."""
        options = {
            label if seat == self._hand.seat else f"As {seat.title()}, {in_lower}": (seat, decision)
            for seat, overtures in words.overtures(
                self._story.setup, self._story.scene, self._seats
            ).items()
            for decision, label in overtures
            for in_lower in [label[0].lower() + label[1:]]
        }
        if not options:
            self._lines.say("An alliance needs three or more players, each for itself.")
            return None
        place = await self._lines.choose("Which?", list(options))
        return None if place is None else list(options.values())[place]

    async def _resignation(self, seat: str) -> Said | None:
        if seat not in self._seats:
            self._lines.say(f"Only {listed(self._seats, 'or')} can resign at this keyboard.")
        elif await self._lines.confirm(f"Give up the game for {seat.title()}?"):
            return seat, Resign()
        return None

    async def _aside(self, answer: str) -> bool:
        scene = self._hand.draft.scene
        if answer in ("?", "h", "help"):
            self._lines.say(_HELP)
        elif answer == "rules":
            self._lines.say(rules_text(self._story.setup))
        elif answer in ("s", "status"):
            self._lines.say(status(self._story.setup, scene))
        elif answer in ("b", "board"):
            self._lines.say(diagram(self._story.setup.board, scene))
        elif answer in ("v", "victory"):
            self._lines.say("\n".join(standings(scene)))
        else:
            return False
        return True


def _numbered(options: list[str]) -> str:
    return "\n".join(f"{number}. {option}" for number, option in enumerate(options, 1))
