"""A match in words: its line in the lobby's list, and its card."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from conflict_tui.games import describe
from conflict_tui.server.protocol import LobbyEntry, SeatSummary
from conflict_tui.server.variants import hosting, variants_of
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.widgets.chooser import Choice

_SEAT_WIDTH = 8


def sections(entries: Sequence[LobbyEntry]) -> Iterator[Choice]:
    own = sorted((entry for entry in entries if entry.seat), key=_urgency)
    others = [entry for entry in entries if not entry.seat]
    for title, group in (
        ("Your matches", own),
        ("Waiting for players", [entry for entry in others if not entry.started]),
        ("To watch", [entry for entry in others if entry.started]),
    ):
        if group:
            yield Choice(title, title, heading=True)
            yield from (Choice(entry.id, _line(entry), _status(entry)) for entry in group)


def card(entry: LobbyEntry) -> Text:
    palette = colours()
    lines = [Text.assemble((title(entry), "bold"), "  ", _status(entry))]
    lines += [_seat_line(entry, held) for held in entry.seats]
    watching = f"{entry.spectators} watching. " if entry.spectators else ""
    if entry.code and not (entry.standing.over or _on_offer(entry)):
        use = "watch" if entry.started else "join"
        lines.append(
            Text.assemble(
                (f"{watching}Invitation ", palette.muted),
                (entry.code, f"bold {palette.accent}"),
                (f": {'anyone may' if entry.public else 'needed to'} {use}.", palette.muted),
            )
        )
    elif watching:
        lines.append(Text(watching, palette.muted))
    return Text("\n").join([*lines, Text(), Text(_advice(entry))])


def title(entry: LobbyEntry) -> str:
    variant = variants_of(entry.game).get(entry.variant)
    return entry.variant if variant is None else variant.title


def _on_offer(entry: LobbyEntry) -> bool:
    return any(held.name and not held.taken for held in entry.seats)


def _urgency(entry: LobbyEntry) -> tuple[bool, bool]:
    return not (entry.your_move or entry.invited), entry.standing.over


def _line(entry: LobbyEntry) -> Text:
    names = Text(" v ", colours().faint).join(_holder(entry, held) for held in entry.seats)
    return Text.assemble((hosting(entry.game).short_title.ljust(6), colours().muted), names)


def _holder(entry: LobbyEntry, held: SeatSummary) -> Text:
    palette = colours()
    if held.level:
        return Text(f"{held.level} AI", palette.muted)
    if not held.name:
        return Text("(open)", palette.muted)
    return Text("you" if held.seat == entry.seat else held.name, _colour(entry, held.seat))


def _colour(entry: LobbyEntry, seat: str) -> str:
    game = describe(entry.game)
    if "seat_colour" in game.parts:
        return str(game.load("seat_colour")(look(), seat))
    return colours().side(seat)


def _status(entry: LobbyEntry) -> Text:
    palette, standing = colours(), entry.standing
    if entry.invited:
        return Text("Rematch offered", f"bold {palette.accent}")
    if not entry.started:
        free = sum(not held.taken for held in entry.seats)
        seats = "1 seat open" if free == 1 else f"{free} seats open"
        return Text("Rematch sent" if _on_offer(entry) else seats, palette.muted)
    if standing.over:
        if not standing.winners:
            return Text(describe(entry.game).undecided.capitalize(), palette.muted)
        won = entry.seat in standing.winners
        return Text("You won", palette.good) if won else Text("You lost", palette.muted)
    period = Text(f"{describe(entry.game).period.capitalize()} {standing.period}", palette.muted)
    if entry.your_move:
        return Text.assemble(period, "  ", ("Your move", f"bold {palette.accent}"))
    return Text.assemble(period, ("  Their move", palette.muted)) if entry.seat else period


def _seat_line(entry: LobbyEntry, held: SeatSummary) -> Text:
    palette, standing = colours(), entry.standing
    notes = [
        note
        for note, true in (
            ("won", held.seat in standing.winners),
            ("to move", held.seat in standing.awaited),
            ("not yet accepted", bool(held.name) and not held.taken),
            ("at the table", held.present and held.seat != entry.seat),
        )
        if true
    ]
    return Text.assemble(
        (held.seat.title().ljust(_SEAT_WIDTH), _colour(entry, held.seat)),
        f"{held.name} (you)" if held.seat == entry.seat else _holder(entry, held).plain,
        (f"  {', '.join(notes)}", palette.muted),
    )


def _advice(entry: LobbyEntry) -> str:
    if entry.invited:
        return "Enter accepts the rematch; x declines it."
    if not entry.seat:
        return "Enter watches it: you see what is public." if entry.started else "Enter joins it."
    if _on_offer(entry):
        return "It starts when everyone has accepted."
    if not entry.started:
        return "It starts when every seat is taken. You can leave and come back."
    if entry.standing.over:
        return "Enter shows the ending and the replay; r offers a rematch."
    return "Enter goes on where you left off."
