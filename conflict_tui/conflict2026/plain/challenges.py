"""The daily game and the career's challenges, in plain mode."""

from conflict_tui.conflict2026.career import offers
from conflict_tui.conflict2026.career.daily import Daily
from conflict_tui.conflict2026.plain.start import new_game
from conflict_tui.match.match import resume
from conflict_tui.ui.plain.session import PlainSession


async def choose_challenge(session: PlainSession) -> None:
    lines, career = session.lines, offers.career_of(session.profile)
    daily, group = Daily.of(session.profile), offers.next_offers(career)
    lines.heading(f"Challenges. Your rank is {career.rank}, with {career.merit} merit.")
    lines.say(daily.about)
    labels = [f"The daily game: {daily.status}", *(each.label for each in group), "Handicaps"]
    if (place := await lines.choose("Which challenge?", labels)) is None:
        return
    if place == 0:
        await play_daily(session)
        return
    if place <= len(group):
        offer = group[place - 1]
    elif not (group := offers.handicap_offers(career)):
        lines.say(offers.LOCKED)
        return
    elif (place := await lines.choose("Which handicap?", [each.label for each in group])) is None:
        return
    else:
        offer = group[place]
    lines.say(offer.about)
    await new_game(session, offer.options)


async def play_daily(session: PlainSession) -> None:
    """Goes on with today's scored try, or begins it, or else begins a practice game."""
    daily = Daily.of(session.profile)
    session.lines.say(daily.about)
    if daily.save:
        save = session.profile.load(daily.save)
        await session.play_match(resume(save.transcript), save)
    else:
        await session.play_match(daily.start(session.name))
