"""What the lobby lists, and a match in words: its line, its card and its invitation."""

from collections.abc import Callable, Sequence

from rich.text import Text

from conflict_tui.core.wording import listed
from conflict_tui.games import BOARD_GAME, describe
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.wire.summaries import LobbyEntry, Person, SeatSummary
from conflict_tui.server.wire.times import clock_face, roughly, span
from conflict_tui.server.wire.variants import hosting, title_of
from conflict_tui.ui.look import colours, look

_SEAT_WIDTH = 8
_OVERDUE = 0.95
"""An untimed match shows its limit once no more than this share of it is left."""
_PACES = {"live": "live", "days": "by days", "untimed": "untimed"}

OWN, PEOPLE = "Your matches", "Here now"


def sections(lobby: RemoteLobby) -> dict[str, Sequence[LobbyEntry | Person]]:
    others = [entry for entry in lobby.entries if not entry.seat]
    return {
        OWN: sorted(lobby.own.entries, key=lambda e: (not e.needs_attention, e.standing.over)),
        "Waiting for players": [entry for entry in others if not entry.started],
        PEOPLE: [person for person in lobby.public.people if person.name != lobby.own.name],
        "To watch": [entry for entry in others if entry.started],
        "Recent matches, to replay": lobby.recent,
    }


def title(entry: LobbyEntry) -> str:
    name = title_of(entry.game, entry.variant)
    return f"{name}, dealt" if entry.terms.deal else name


def stakes(entry: LobbyEntry) -> str:
    kind = "Rated" if entry.terms.rated else "Friendly"
    return f"{kind}, advisor {'allowed' if entry.terms.advisor else 'off'}."


def terms(entry: LobbyEntry) -> str:
    allowance, game = span(entry.allowance), describe(entry.game)
    clock = {
        "live": f"Live: {allowance}, plus {span(hosting(game.id).live_increment)} a {game.period}",
        "days": f"By days: {allowance} a move",
        "untimed": f"Untimed: claimable after {allowance}",
    }[entry.terms.pace]
    return f"{stakes(entry)} {clock}."


def line(entry: LobbyEntry) -> Text:
    palette = colours()
    names = Text(" v ", palette.faint).join(_holder(entry, held) for held in entry.seats)
    return Text.assemble((hosting(entry.game).short_title.ljust(6), palette.muted), names)


def sentence(entry: LobbyEntry) -> str:
    """All that a match's line says, to be read aloud."""
    names = " v ".join(_holder(entry, held).plain for held in entry.seats)
    return f"{names}, {title(entry)}: {status(entry).plain.replace('  ', '. ')}."


def invitation(entry: LobbyEntry) -> Text:
    hosts = [held.name for held in entry.seats if held.name and held.taken]
    call = f"{listed(hosts)} invite{'s' if len(hosts) == 1 else ''} you to {title(entry)}."
    last = sum(not held.taken for held in entry.seats) == 1
    start = "as soon as you accept" if last else "when every seat is taken"
    seats = (seat_line(entry, held) for held in entry.seats)
    lines = [Text(call, "bold"), Text(terms(entry)), *seats, Text(f"The clocks start {start}.")]
    return Text("\n").join(lines)


def status(entry: LobbyEntry) -> Text:
    palette, standing = colours(), entry.standing
    urgent = f"bold {palette.accent}"
    if entry.invited:
        return Text("Challenges you" if entry.challenge else "Rematch offered", urgent)
    if entry.on_offer:
        return Text("Challenge sent" if entry.challenge else "Rematch sent", palette.muted)
    if not entry.started:
        free = sum(not held.taken for held in entry.seats)
        kind = f"{'Rated' if entry.terms.rated else 'Friendly'}, {_PACES[entry.terms.pace]}"
        return Text(f"{kind}  {free} seat{'' if free == 1 else 's'} open", palette.muted)
    if standing.over:
        return _outcome(entry)
    period = Text(f"{describe(entry.game).period.capitalize()} {standing.period}", palette.muted)
    if entry.claimable:
        return Text.assemble(period, "  ", ("Their time is up", urgent))
    if entry.your_move:
        return Text.assemble(
            period, "  ", ("Your move", urgent), (_time_left(entry), palette.muted)
        )
    if entry.seat:
        period.append("  Their move" if entry.playing else "  You are out")
    return period


def card(entry: LobbyEntry, link_for: Callable[[str], str]) -> Text:
    """`link_for` gives the address of an invitation code, if there is one."""
    palette = colours()
    lines = [heading(entry), Text(terms(entry), palette.muted)]
    lines += [seat_line(entry, held, roughly) for held in entry.seats]
    watching = f"{entry.spectators} watching. " if entry.spectators else ""
    if entry.code and not (entry.standing.over or entry.on_offer):
        use = "watch" if entry.started else "join"
        lines.append(
            Text.assemble(
                (f"{watching}Invitation ", palette.muted),
                (entry.code, f"bold {palette.accent}"),
                (f": {'anyone may' if entry.public else 'needed to'} {use}.", palette.muted),
            )
        )
        lines += [Text(link, palette.accent)] if (link := link_for(entry.code)) else []
    elif watching:
        lines.append(Text(watching, palette.muted))
    return Text("\n").join(lines)


def heading(entry: LobbyEntry) -> Text:
    known = entry.started or entry.on_offer
    return Text.assemble((title(entry), "bold"), "  ", status(entry) if known else "")


def seat_line(
    entry: LobbyEntry, held: SeatSummary, time_words: Callable[[float], str] = clock_face
) -> Text:
    palette, standing, own = colours(), entry.standing, held.seat == entry.seat
    late = held in entry.late
    timed = bool(held.name) and standing.under_way and entry.terms.pace != "untimed"
    untimed = standing.under_way and not (timed or late or held.seat in standing.out)
    overdue = untimed and 0 < held.seconds_left < entry.allowance * _OVERDUE
    notes = (
        ("won", held.seat in standing.winners),
        ("out of time", held.timed_out or late),
        ("out", held.seat in standing.out and not held.timed_out),
        ("to move", held.seat in standing.awaited and not late),
        (time_words(held.seconds_left), timed and not (late or held.seat in standing.out)),
        (f"claimable in {roughly(held.seconds_left)}", overdue),
        ("not yet accepted", bool(held.name) and not held.taken),
        ("at the table", held.present and not own),
    )
    rating = f" {held.rating}" if entry.terms.rated and held.rating else ""
    return Text.assemble(
        (held.seat.title().ljust(_SEAT_WIDTH), seat_colour(entry, held.seat)),
        f"{held.name} (you)" if own else _holder(entry, held).plain,
        (f"{rating}  {', '.join(note for note, true in notes if true)}", palette.muted),
    )


def seat_colour(entry: LobbyEntry, seat: str) -> str:
    if entry.game == BOARD_GAME.id:
        return BOARD_GAME.parts.seat_colour(look(), seat)
    return colours().side(seat)


def claim_label(entry: LobbyEntry) -> str:
    if entry.barely_begun:
        return "Call the match off"
    return "Claim the win" if len(entry.seats) == 2 else "Put them out of the game"


def _holder(entry: LobbyEntry, held: SeatSummary) -> Text:
    palette = colours()
    if held.level:
        return Text(f"{held.level} AI", palette.muted)
    if not held.name:
        return Text("(open)", palette.muted)
    return Text("you" if held.seat == entry.seat else held.name, seat_colour(entry, held.seat))


def _outcome(entry: LobbyEntry) -> Text:
    palette, winners = colours(), entry.standing.winners
    if entry.standing.called_off:
        return Text("Called off", palette.muted)
    if not winners:
        return Text(describe(entry.game).undecided.capitalize(), palette.muted)
    on_time = " on time" if len(entry.seats) == 2 and any(s.timed_out for s in entry.seats) else ""
    if entry.seat in winners:
        return Text(f"You won{on_time}", palette.good)
    names = " and ".join(_holder(entry, s).plain for s in entry.seats if s.seat in winners)
    return Text(f"You lost{on_time}" if entry.seat else f"{names} won{on_time}", palette.muted)


def _time_left(entry: LobbyEntry) -> str:
    own = next(held for held in entry.seats if held.seat == entry.seat)
    if not own.seconds_left:
        return ", out of time"
    return "" if entry.terms.pace == "untimed" else f", {roughly(own.seconds_left)}"
