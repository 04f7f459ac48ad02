import re
from pathlib import Path

import pytest

from conflict_tui.conflict2026.newspaper.paper import crisis_story, edition
from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    Change,
    CrisisRolled,
    GameBegan,
    WeekEnded,
)
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.scenarios.loading import list_scenarios, load_scenario
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.conflict2026.text.names import side_facts
from conflict_tui.conflict2026.text.placeholders import fill
from tests.tools.news_games import (
    editions,
    play,
    report_of,
    stock_games,
    stock_papers,
    text,
    week_of,
)
from tests.tools.positions import HIT, LIGHT, MISS, Position, altered, stock

FORDOW, NATANZ = "fordow_enrichment_plant", "natanz_enrichment_complex"
FLAVORS = range(12)


@pytest.mark.parametrize("listing", list_scenarios(), ids=lambda listing: listing.path.name)
def test_the_first_edition_has_the_conflict_the_tensions_and_four_reports(listing):
    scenario = load_scenario(listing.path)
    for flavor in FLAVORS:
        stories = edition(scenario, [GameBegan(1, flavor)], 1).stories
        subjects = ("war|conflict", "region", "missile", "hezbollah", "nuclear", "nav[ay]")
        for story, subject in zip(stories, subjects, strict=True):
            assert re.search(subject, text(story).lower())


def test_each_shipped_start_has_a_lead_of_its_own():
    """The first edition is the stock war under older rules, and shares its news."""
    starts = [each.path for each in list_scenarios() if each.path.name != "first-edition"]
    scenarios = [load_scenario(path) for path in starts]
    leads = {edition(each, [GameBegan(1, 0)], 1).stories[0].body for each in scenarios}
    assert len(leads) == len(scenarios) == 3


def test_the_first_week_has_one_of_two_severe_winter_forecasts_and_later_weeks_any():
    papers = stock_papers()
    first = {game[0].weather for game in papers}
    later = {paper.weather for game in papers for paper in game[1:]}
    assert len(first) == 2 and all(forecast.startswith("Severe") for forecast in first)
    assert later == {each for season in stock().phrases["weather"].values() for each in season}


def test_the_strongest_event_leads():
    for flavor in FLAVORS:
        lead, *_ = report_of(
            israel=[("meet_partner", "china"), ("drone_swarm", FORDOW)],
            iran=["public_address", ("government_crisis", "israel")],
            flavor=flavor,
        )
        assert lead.side == "iran" and "vote" in text(lead)


def test_a_crisis_leads_whatever_else_happened():
    lead, second, *_ = report_of(israel=[("nuclear_removal", NATANZ)], crisis=HIT)
    assert "damage" in lead.body or "harm" in lead.body
    assert "nuclear program" in second.body or "nuclear work" in second.body


def test_a_crisis_report_gives_kind_side_area_grade_and_cause_but_no_figures():
    scenario, caused = stock(), 0
    for events, papers in zip(stock_games(), stock_papers(), strict=True):
        for roll in (e for e in events if isinstance(e, CrisisRolled) and e.crisis):
            if roll.week == len(papers):
                continue
            lead, crisis = (
                papers[roll.week].stories[0],
                scenario.crises[roll.crisis],
            )
            assert crisis.name.lower() in lead.body.lower()
            assert scenario.name_of(roll.side) in lead.body and lead.side == roll.side
            assert crisis.area in lead.body and roll.grade in lead.body
            assert not re.search(r"\d", text(lead))
            if roll.cause_action:
                caused += 1
                assert scenario.name_of(roll.cause_action).lower() in lead.body.lower()
    assert caused > 30


def test_a_crisis_without_a_cause_blames_no_action():
    for flavor in FLAVORS:
        lead, *_ = report_of(
            israel=["public_address"], iran=["public_address"], crisis=HIT, flavor=flavor
        )
        assert "address" not in lead.body and lead.body.count(". ") == 1


def test_the_first_edition_blames_civilian_deaths_only_on_a_bombardment_that_hit():
    scenario, blamed = load_scenario(Path("first-edition")), []
    for events in (play(scenario, seed) for seed in range(20)):
        for roll in events:
            if isinstance(roll, CrisisRolled) and roll.crisis == "civilian_casualties":
                hit = any(
                    each.success and scenario.action_of(each.actor, each.action).bombards
                    for each in events
                    if isinstance(each, ActionResolved)
                    and (each.week, each.actor, each.action)
                    == (roll.week, roll.cause_actor, roll.cause_action)
                )
                body = crisis_story(scenario, events, roll.week).body
                assert bool(re.search("followed|trace them", body)) == hit
                assert "after" not in describe_event(scenario, roll)
                blamed += [hit] if roll.cause_action else []
        if min(map(blamed.count, (True, False))) >= 2:
            break
    assert set(blamed) == {True, False}


def test_the_crisis_step_and_the_next_edition_tell_the_same_story():
    for events in stock_games()[:8]:
        for place, roll in enumerate(events):
            if isinstance(roll, CrisisRolled):
                early = crisis_story(stock(), events[: place + 1], roll.week)
                lead = edition(stock(), events, roll.week + 1).stories[0]
                assert early == (lead if roll.crisis else None)


def test_a_report_gives_action_target_and_consequence():
    for flavor in FLAVORS:
        (story,) = report_of(iran=[("missile_salvo", "nevatim_air_base")], flavor=flavor)
        assert "missiles" in story.body and "Nevatim Air Base" in story.body
        hurt = stock().phrases["index_military"]["hurt"]
        assert any(fill(each, side_facts(stock(), "israel")) in story.body for each in hurt)


def test_related_developments_are_one_story():
    strikes = [
        ("air_strike", FORDOW),
        ("drone_swarm", NATANZ),
        ("cyber_attack", "arak_heavy_water_plant"),
    ]
    (story,) = report_of(israel=strikes, severity=LIGHT)
    assert all(name in story.body for name in ("Fordow", "Natanz", "Arak"))

    (story,) = report_of(israel=[("meet_partner", "oman"), ("meet_partner", "kuwait")])
    assert "Oman and Kuwait" in story.body

    relief = dict.fromkeys(("qatar", "oman"), ("humanitarian_initiative", "iran"))
    _, story = report_of(israel=[("air_strike", FORDOW)], others=relief)
    assert "Qatar and Oman" in story.body


def test_a_counter_that_runs_high_is_reported_after_the_order_that_raised_it():
    position = Position({f"israel.counters.leads:{NATANZ}": 2})
    strike, leads = report_of(position, israel=[("air_strike", NATANZ)])
    assert "Leads" not in strike.body and leads.body.endswith("Leads at Natanz 3.")


def test_a_drain_at_the_end_of_the_week_is_reported():
    story = report_of(Position({"iran.counters.locked_sanctions": 8}))[0]
    assert story.side == "israel" and re.search("sanctions|measures", text(story).lower())


@pytest.mark.parametrize(
    ("action", "site"),
    [("nuclear_material_dispersal", NATANZ), ("restore_command", "tehran_command_headquarters")],
)
def test_work_at_ones_own_site_is_no_attack(action, site):
    position = Position({"iran.counters.paralysis:tehran_command_headquarters": 3})
    told = " ".join(map(text, report_of(position, iran=[(action, site)])))
    assert stock().sites[site].name in told and not re.search("struck|attack|hit ", told)


def test_an_edition_mixes_actors_and_types_of_story():
    """Israel's five deeds each outweigh the rest, and still leave room for them."""
    stories = report_of(
        Position({"israel.influence.china": 9}),
        israel=[
            ("regime_pressure", "iran"),
            ("economic_siege", "iran"),
            ("nuclear_removal", NATANZ),
            ("lebanon_alignment", "lebanon"),
            ("legal_campaign", "turkey"),
        ],
        iran=[("drone_swarm", "ramon_air_base")],
        severity=LIGHT,
    )
    assert len(stories) == 5 and any("Ramon" in story.body for story in stories)


def test_investments_are_minor_news_that_names_the_buildings():
    *major, last = report_of(
        israel=[("invest", "war_room"), ("invest", "revenue_office"), ("drone_swarm", NATANZ)],
        iran=[("invest", "media_center")],
    )
    assert last.minor and not any(story.minor for story in major)
    assert all(name in last.body for name in ("War Room", "Revenue Office", "Media Center"))


@pytest.mark.parametrize(
    "week",
    [{}, {"israel": [("invest", "war_room")]}, {"others": {"china": ("economic_aid", "iran")}}],
)
def test_a_week_without_anything_significant_has_no_additional_news(week):
    for flavor in FLAVORS:
        lead, *rest = report_of(flavor=flavor, **week)
        assert "no additional news" in lead.body and all(story.minor for story in rest)


def test_verbs_agree_with_a_plural_actor():
    for flavor in range(40):
        for success in (HIT, MISS):
            stories = report_of(
                israel=["public_address"], others={"houthis": ("drone_swarm", "eilat")},
                flavor=flavor, success=success,
            )  # fmt: skip
            told = " ".join(map(text, stories))
            assert not re.search(r"Houthis (\w+[^s]s|that its)\b|Houthis's|Houthis drones", told)
            assert success == MISS or "Houthi" in told


def test_no_headline_is_printed_twice_in_a_game():
    for papers in stock_papers():
        headlines = [story.headline for paper in papers for story in paper.stories]
        assert len(set(headlines)) == len(headlines)
    assert sum(len(papers) >= 20 for papers in stock_papers()) >= 20


def test_nor_when_the_same_thing_happens_every_week():
    scenario, (began, *week) = week_of(israel=["public_address"], iran=[("drone_swarm", "haifa")])
    week = [event for event in week if isinstance(event, ActionResolved | WeekEnded)]
    events = [began, *(altered(event, {"week": n}) for n in range(1, 121) for event in week)]
    headlines = [story.headline for paper in editions(scenario, events) for story in paper.stories]
    assert len(set(headlines)) == len(headlines) > 200


def test_every_story_is_clean_prose_without_a_desk_prefix():
    for papers in stock_papers():
        for story in (s for paper in papers for s in paper.stories):
            assert (
                story.body.endswith((".", ".”"))
                and story.headline[0].isupper() | story.headline[0].isdigit()
            )
            assert not re.search(r"[{}_:]|  |\.\.|\bthe the\b|\ba [AEIO]", story.headline)
            assert not re.search(
                r"[{}_]|  |\.\.|\b[Tt]he the\b|\ba [AEIO]|[a-z]\. [a-z]", story.body
            )


def test_the_paper_follows_a_story_from_week_to_week():
    told = " ".join(text(s) for papers in stock_papers() for p in papers for s in p.stories)
    for thread in ("answer to last week's attack", "second strike"):
        assert thread in told
    sequels = [stock().phrases[f"crisis_{key}"]["after_body"][0] for key in stock().crises]
    assert any(max(re.split(r"{.*?}", sequel), key=len) in told for sequel in sequels)


def test_milestones_are_told_once_and_the_tide_is_seen_to_turn():
    def blow(week, side, action, index, before, after):
        change = Change("indexes", ENEMY[side], index, before, after)
        return ActionResolved(week, side, side, action, ENEMY[side], 50, True, changes=(change,))

    events = [
        GameBegan(1, 0),
        blow(1, "israel", "economic_siege", "economy", 100, 50),
        blow(2, "israel", "sanctions", "economy", 50, 45),
        blow(3, "iran", "civilian_unrest", "domestic_support", 100, 20),
    ]
    first, second, third = (
        " ".join(map(text, edition(stock(), events, n).stories)) for n in (2, 3, 4)
    )
    assert "Wages are going unpaid" in first and "nearer to breaking Iran's economy" in first
    assert "Wages" not in second and "nearer" not in second
    assert "Call-up papers go unanswered" in third
    assert "turning Israel's public against the war" in third and "For now" not in third


def test_an_edition_depends_only_on_the_weeks_before_it():
    events, other = stock_games()[:2]
    whole = editions(stock(), events)
    for week in (7, 2, 11):
        edition(stock(), other, 3)
        assert edition(stock(), [e for e in events if e.week < week], week) == whole[week - 1]


def test_games_that_part_ways_get_their_own_papers():
    struck = report_of(israel=[("air_strike", FORDOW)])
    assert report_of(israel=[("air_strike", NATANZ)]) != struck
    assert report_of(israel=[("air_strike", FORDOW)]) == struck


@pytest.mark.parametrize("kept", ["nothing", "general", "own"])
def test_a_scenario_with_phrases_missing_still_has_news(kept):
    keep = {
        "nothing": lambda _: False,
        "general": lambda s: "_" not in s,
        "own": lambda s: "_" in s,
    }
    phrases = {story: parts for story, parts in stock().phrases.items() if keep[kept](story)}
    scenario = altered(stock(), {"phrases": phrases})
    for events in (stock_games()[0], stock_games()[-1]):
        papers = editions(scenario, events)
        headlines = [story.headline for paper in papers for story in paper.stories]
        assert all(paper.stories for paper in papers) and all(headlines)
        assert len(set(headlines)) == len(headlines) > len(papers)


def test_what_a_player_adds_gets_a_general_story():
    scenario = stock()
    tuning = {
        "actions.tunnel": altered(
            scenario.actions["sanctions"], {"name": "Tunnel Raid", "needs.any_arena": False}
        ),
        "actors.egypt": altered(scenario.actors["oman"], {"name": "Egypt"}),
        "crises": {"flood": altered(scenario.crises["domestic_protest"], {"name": "Dam Failure"})},
    }
    position = Position(tuning=tuning)
    stories = report_of(
        position, iran=[("tunnel", "israel"), ("meet_partner", "egypt")], crisis=HIT
    )
    crisis, raid, visit = map(text, stories[:3])
    assert (
        "Dam Failure" in crisis and "Tunnel Raid" in raid and "Israel" in raid and "Egypt" in visit
    )


def test_a_name_from_a_file_is_never_read_as_a_placeholder():
    name = "{enemy} {0.__class__} [bold]"
    (story,) = report_of(
        Position(tuning={f"sites.{FORDOW}.name": name, "phrases.names": {}}),
        israel=[("air_strike", FORDOW)],
    )
    assert name in story.body


def test_every_shipped_start_has_news_for_a_whole_game():
    for listing in list_scenarios():
        scenario = load_scenario(listing.path)
        papers = editions(scenario, play(scenario, 3))
        assert all(story.body for paper in papers for story in paper.stories)
