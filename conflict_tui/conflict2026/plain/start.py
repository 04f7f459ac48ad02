"""What plain mode's main menu leads to: a new game, a mission, a challenge, and the rules."""

from functools import partial

from attrs import evolve

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.career import offers
from conflict_tui.conflict2026.career.daily import Daily
from conflict_tui.conflict2026.deal import with_veterans
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start, with_defaults
from conflict_tui.conflict2026.plain.prompts import look_up
from conflict_tui.conflict2026.plain.sentences import sentence, sentences
from conflict_tui.conflict2026.play.new_game import Cabinets, questions, with_cabinets
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.text.reference import manual
from conflict_tui.core.glossary import meanings
from conflict_tui.match.match import resume
from conflict_tui.storage.saves.resuming import bots_for
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.session import PlainSession

_HOT_SEAT = "Hot-seat: two people at this keyboard"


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
    if not options.complete and (options := await _complete(session.lines, options)) is None:
        return
    if (options := await with_cabinets(options, partial(_cabinet, session.lines))) is None:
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
    """What the command line has settled is not asked. A doctrine settles the side too."""
    opponent = options.level or options.doctrine
    settled = {"scenario": options.scenario, "level": opponent, "doctrine": opponent}
    for key in ("scenario", "side", "level", "doctrine", "deal"):
        scenario = load_scenario(options.scenario)
        asked = questions(options, scenario)[key]
        if key == "side" and (path := scenario.paths.get(options.doctrine)):
            options = evolve(options, side=ENEMY[path.side])
        elif asked.open and not settled.get(key):
            values = list(asked.answers)
            labels = [f"{name}: {about}" for name, about in asked.answers.values()]
            if key == "side":
                labels = [f"Play as {scenario.name_of(side)}" for side in values]
                labels += [_HOT_SEAT] * (not (opponent or options.handicap))
            place = await lines.choose(f"{asked.label}?", labels, default=values.index(asked.value))
            if place is None:
                return None
            answer = {key: values[place]} if place < len(values) else {"hot_seat": True}
            options = evolve(options, **answer)
    return options


async def _cabinet(lines: Lines, cabinets: Cabinets) -> str | None:
    lines.say("\n".join(sentences([Section("This war", cabinets.circumstances)])))
    question = f"Which cabinet for {cabinets.scenario.name_of(cabinets.side)}?"

    async def explain(answer: str) -> bool:
        word, _, rest = answer.partition(" ")
        if asked := word in ("?", "i", "help"):
            lines.say("\n".join(meanings(glossary(cabinets.scenario), rest or "cabinet")))
        return asked

    labels = list(map(sentence, cabinets.offered.values()))
    place = await lines.choose(question, labels, explain, default=0)
    return None if place is None else list(cabinets.offered)[place]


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
    group += offers.handicap_offers(career)
    lines.say(offers.LOCKED)
    labels = [f"The daily game: {daily.status}", *(each.label for each in group)]
    if (place := await lines.choose("Which challenge?", labels)) == 0:
        await play_daily(session)
    elif place is not None:
        lines.say(group[place - 1].about)
        await new_game(session, group[place - 1].options)


async def play_daily(session: PlainSession) -> None:
    """Goes on with today's scored try, or begins it, or else begins a practice game."""
    daily = Daily.of(session.profile)
    session.lines.say(daily.about)
    if daily.save:
        save = session.profile.load(daily.save)
        await session.play_match(resume(save.transcript), save)
    else:
        await session.play_match(daily.start(session.name))
