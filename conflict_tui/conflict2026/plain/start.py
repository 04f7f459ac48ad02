"""What plain mode's main menu leads to: a new game, a mission, a challenge, and the rules."""

from attrs import evolve

from conflict_tui.conflict2026 import LEVELS, missions
from conflict_tui.conflict2026.ai.levels import doctrines
from conflict_tui.conflict2026.career import offers
from conflict_tui.conflict2026.career.daily import Daily
from conflict_tui.conflict2026.deal import offer, with_veterans
from conflict_tui.conflict2026.hosting import offered_scenarios
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start, with_defaults
from conflict_tui.conflict2026.plain.prompts import look_up
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.deal import card_in_full
from conflict_tui.conflict2026.text.reference import manual
from conflict_tui.match.match import resume
from conflict_tui.storage.saves.resuming import bots_for
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.session import PlainSession


async def new_game(session: PlainSession, options: NewGameOptions | None = None) -> None:
    """Asks for whatever the options leave open."""
    if options and options.tutorial:
        await session.play_match(*missions.begin(options, session.profile, session.name))
        return
    if (first_war := missions.proposed(options, session.profile)).brisk:
        labels = ["A short war against the novice, at the brisk pace", "Choose for myself"]
        if (place := await session.lines.choose("Which war?", labels, default=0)) is None:
            return
        if place == 0:
            missions.keep_pace(True, session.profile)
            options = first_war
    options = with_defaults(options or NewGameOptions(), session.profile)
    if not options.complete:
        for ask in (_complete, _deal):
            if (options := await ask(session.lines, options)) is None:
                return
    if options.deal and (options := await _cabinets(session.lines, options)) is None:
        return
    match = start(options, session.name)
    await session.play_match(match, agents=bots_for(match.transcript(), options.level))


async def choose_mission(session: PlainSession) -> None:
    place: int | None = missions.next_mission(session.profile)
    if rows := missions.choices(session.profile):
        labels = [name + (" (won)" if won else "") for name, won in rows]
        place = await session.lines.choose("Which mission?", labels, default=place)
    if place is not None:
        await new_game(session, NewGameOptions(tutorial=True, mission=place + 1))


async def _complete(lines: Lines, options: NewGameOptions) -> NewGameOptions | None:
    choose = lines.choose
    if options.scenario is None:
        shipped = offered_scenarios()
        labels = [f"{each.name}: {each.description}" for each in shipped]
        if (place := await choose("Which scenario?", labels, default=0)) is None:
            return None
        options = evolve(options, scenario=shipped[place].path)
    scenario = load_scenario(options.scenario)
    sides = [
        side
        for side in SIDES
        if options.doctrine not in scenario.paths or scenario.paths[options.doctrine].side != side
    ]
    labels = [f"Play as {scenario.name_of(side)}" for side in sides]
    if not (options.level or options.doctrine):
        labels.append("Hot-seat: two people at this keyboard")
    if (place := await choose("Which side?", labels, default=0)) is None:
        return None
    if place == len(sides):
        return evolve(options, hot_seat=True)
    options = evolve(options, side=sides[place])
    return options if options.level or options.doctrine else await _opponent(lines, options)


async def _opponent(lines: Lines, options: NewGameOptions) -> NewGameOptions | None:
    levels, choose = LEVELS, lines.choose
    titles = [level.title() for level in levels]
    if (level := await choose("Which opponent?", titles, default=levels.index("normal"))) is None:
        return None
    options = evolve(options, level=levels[level])
    if options.level == "random":
        return options
    known = {
        "": "Leave it to chance",
        **doctrines(load_scenario(options.scenario), options.opponent),
    }
    place = await choose("Which path should it pursue?", list(known.values()), default=0)
    return None if place is None else evolve(options, doctrine=list(known)[place])


async def _deal(lines: Lines, options: NewGameOptions) -> NewGameOptions | None:
    labels = [
        "No deal: the scenario as it is written",
        "Deal: a circumstance, a choice of cabinet, and veterans who change the rules",
    ]
    place = await lines.choose("With a deal?", labels, default=int(bool(options.deal)))
    return None if place is None else evolve(options, deal=bool(place))


async def _cabinets(lines: Lines, options: NewGameOptions) -> NewGameOptions | None:
    assert options.seed is not None
    scenario, chosen = load_scenario(options.scenario), {}
    offered = offer(scenario, options.seed)
    lines.heading("This war.")
    for circumstance in offered.circumstances.values():
        lines.say(f"{circumstance.name}. {circumstance.summary}")
    for side in filter(offered.cabinets.get, options.people):
        cabinets = offered.cabinets[side]
        labels = [card_in_full(scenario, each) for each in cabinets.values()]
        question = f"Which cabinet for {scenario.name_of(side)}?"
        if (place := await lines.choose(question, labels, default=0)) is None:
            return None
        chosen[side] = list(cabinets)[place]
    return evolve(options, cabinets=chosen)


async def browse_rules(lines: Lines) -> None:
    scenario = with_veterans(load_scenario())
    lines.say(manual.contents(scenario))
    while query := await lines.ask("Which topic? Enter to go back."):
        if query == "0":
            return
        lines.say(f"\n{look_up(scenario, query)}")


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
