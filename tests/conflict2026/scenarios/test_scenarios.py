import codecs
import re
from pathlib import Path

import pytest

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.scenarios.loading import (
    inspect_scenario,
    list_scenarios,
    load_scenario,
)
from conflict_tui.match.batch import play_out
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.files.toml_files import MAX_BYTES
from tests.tools.storage.games import edited, overlay, stock_copy, war


def problems_of(folder):
    with pytest.raises(BadFile) as refusal:
        load_scenario(folder)
    return [str(p).removeprefix(str(folder)).lstrip("/\\") for p in refusal.value.problems]


@pytest.mark.parametrize("listing", list_scenarios(), ids=lambda listing: listing.path.name)
def test_each_shipped_scenario_loads_by_name_without_a_note_and_plays(listing):
    scenario, notes = inspect_scenario(Path(listing.path.name))
    assert (scenario.name, scenario.description, notes) == (listing.name, listing.description, ())
    assert len(play_out(war(scenario=scenario), last_period=3).events) > 10


def test_the_stock_scenario_is_listed_first_and_the_others_are_overlays():
    stock, *others = list_scenarios()
    assert stock.name == load_scenario().name
    assert {listing.path.name for listing in others} == {"eight-weeks", "deep-war", "first-edition"}
    assert all("base = " in (other.path / "scenario.toml").read_text() for other in others)


def test_an_overlay_merges_tables_replaces_lists_and_removes_keys(tmp_path):
    scenario = load_scenario(
        overlay(
            tmp_path,
            """
            remove = ["actions.public_address", "actions.missile_salvo.on_launch"]
            sides.iran.stock.legal = 77
            buildings.trade_office.staff = ["jurist"]
            """,
        )
    )
    stock = load_scenario()
    assert scenario.sides["iran"].stock == {**stock.sides["iran"].stock, "legal": 77}
    assert scenario.buildings["trade_office"].staff == ("jurist",)
    assert list(scenario.actions) == [key for key in stock.actions if key != "public_address"]
    assert scenario.actions["missile_salvo"].on_launch == ()


def documented_example():
    page = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text("utf-8")
    page = re.sub(
        r"(?s)## Scripting a war.*?(?=\n## |\Z)", "", page
    )  # Those are a mission's lines.
    return "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))


def test_a_new_action_building_site_and_side_actor_take_only_toml(tmp_path):
    """The manual's own example, played by an AI that has never heard of any of them."""
    (tmp_path / "scenario.toml").write_text(documented_example(), "utf-8")
    scenario = load_scenario(tmp_path)
    unseen = {
        ("buildings", "shipyard"),
        ("action", "mine_the_approaches"),
        ("sites", "qeshm_anchorage"),
        ("actor", "egypt"),
        ("influence", "egypt"),
        ("counters", "minefields"),
        ("action", "close_the_strait"),
    }
    for seed in range(200):
        for deed in play_out(war(seed, scenario), last_period=25).events:
            if isinstance(deed, ActionResolved) and deed.success:
                unseen -= {("action", deed.action), ("actor", deed.actor)}
                unseen -= {(change.kind, change.what) for change in deed.changes}
        if not unseen:
            break
    assert not unseen


def test_the_manuals_cards_go_with_the_shipped_ones(tmp_path):
    (tmp_path / "scenario.toml").write_text(documented_example(), "utf-8")
    scenario, _ = inspect_scenario(tmp_path)
    assert [*scenario.circumstances, *scenario.cabinets] == ["mined_strait", "admirals"]
    assert "harbour_master" in deal(scenario, 1).veterans


def test_every_problem_is_reported_at_once_with_file_key_and_cause(tmp_path):
    folder = stock_copy(tmp_path / "mine")
    edited(folder / "scenario.toml", {"rules.max_bid": "3", "rules.activation": 130})
    edited(
        folder / "actions.toml",
        {"actions.air_strike.cots": {}, "actions.cyber_attack.cost": {"inteligence": 2}},
    )
    edited(
        folder / "buildings.toml",
        {"buildings.revenue_office.needs": {"trade_office": 1}, "buildings.war_room.name": None},
    )
    assert problems_of(folder) == [
        'actions.toml: actions.air_strike.cots: is not a known key; did you mean "cost"?',
        'actions.toml: actions.cyber_attack.cost.inteligence: "inteligence" is not in resources; '
        'did you mean "intelligence"?',
        "buildings.toml: buildings.war_room.name: is missing",
        "buildings.toml: buildings.revenue_office.needs.trade_office: the prerequisites form a "
        'cycle: "revenue_office" needs "trade_office" needs "revenue_office"',
        'scenario.toml: rules.max_bid: must be a whole number, not the text "3"',
        "scenario.toml: rules.activation: must be from 0 to 100, not 130",
    ]


def test_a_file_that_is_not_toml_hides_no_other_problem_and_causes_no_false_ones(tmp_path):
    folder = stock_copy(tmp_path / "mine")
    with (folder / "actors.toml").open("a", encoding="utf-8") as actors:
        actors.write("\nname = “x”\n")
    edited(folder / "scenario.toml", {"rules.max_bid": 2.5})
    syntax, other = problems_of(folder)
    assert re.match(r"actors.toml: line \d+, column 8: .* straight quotes", syntax)
    assert other == "scenario.toml: rules.max_bid: must be a whole number, not 2.5"


def effect(text):
    return f"actions.public_address.on_success = [{{ {text} }}]"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("rules.max_bid = true", "must be a whole number, not true"),
        ("rules.max_bid = nan", "must be a whole number, not nan"),
        ("rules.max_bid = 2026-01-01", "must be a whole number, not 2026-01-01"),
        ('actors.china.plural = "false"', 'must be true or false, not the text "false"'),
        ("actors.china.plural = 1", "must be true or false, not 1"),
        ("actors.china.name = 5", "must be text in quotes, not 5"),
        ('actors.china.name = " "', "must not be blank"),
        ('actors.china.name = "a\\nb"', "must be one line"),
        ('actors.china.role = "mediater"', 'did you mean "mediator"?'),
        ('actors.china.kind = "county"', 'did you mean "country"?'),
        ("actors.china.lat = 3", "actors.china.lon: is missing"),
        ('buildings.war_room.staff = "planner"', "must be a list in square brackets"),
        ("buildings.war_room.staff = []", "needs at least one kind"),
        ("buildings.war_room.needs.war_room = 1", '"war_room" needs "war_room"'),
        ("buildings.trade_office.needs.revenue_office = 9", "can never be met"),
        ("sides.israel.buildings.proxy_channel = 1", "is not open to this side"),
        ("sides.israel.buildings.war_room = 8", "above the building's max_level"),
        ("rules.coordination = [1, 2]", "needs 11 values"),
        ("rules.min_chance = 99", "must not be above max_chance"),
        ("rules.package_demand = 1000", "must be from 0 to 50"),
        ('remove = ["contests.air.defense.iran"]', "contests.air.defense.iran: is missing"),
        ('remove = ["actions.air_strik"]', 'did you mean "air_strike"?'),
        ('only = ["phrase"]', 'only[1]: the base scenario has no "phrase"; did you mean "phrases"'),
        ("contests.air.attack_indexes = []", "needs at least one index"),
        (effect('do = "index", what = "budget", amount = 1'), '"budget" is not in indexes'),
        (effect('do = "resource", amount = 1'), "needs an id from resources"),
        (effect('do = "relations", amount = 1'), "needs an id from actors"),
        (effect('do = "influence", what = "oman", amount = 1'), '"oman" has no arena'),
        (effect('do = "strike", amount = 1'), 'needs an action with target = "site"'),
        (effect('do = "damage", what = "economy", amount = -4'), "must be at least 1"),
        (effect('do = "damge", what = "oman"'), 'did you mean "damage"?'),
        (effect('do = "unlock", what = "blockade"'), "for themselves"),
        ('actions.invest.on_launch = [{ do = "damage", what = "economy", amount = 1 }]', "belongs"),
        ('actions.invest.needs.unlock = "joint_operation"', 'did you mean "joint_operations"?'),
        ('actions.invest.needs.arena = "oman"', "has no arena"),
        ("actions.air_strike.chance = 50", "together with a contest"),
        ("actors.oman.actions.invest = 1", "a side actor cannot take"),
        ("roles.aggressor.actions = { missile_salvo = 0, drone_swarm = 0 }", "every weight is 0"),
        ('resources.china = { name = "C", short = "C" }', "already used in actors"),
        ('resources.world = { name = "W", short = "W" }', "already used in the side actors' seat"),
        ('resources."אב" = { name = "A", short = "A" }', "any language can go in `name`"),
        ("paths.civilian_unrest.conditions = []", "needs at least one condition"),
        (
            'paths.civilian_unrest.conditions = [{ kind = "index", what = "china", goal = 0 }]',
            '"china" is not in indexes',
        ),
        (
            'paths.civilian_unrest.conditions = [{ kind = "relations", what = "oman", goal = 11 }]',
            "from 0 to 10 for relations",
        ),
        ("rules.max_bid = 1\nrules.Max_Bid = 2", "given twice, in different letter case"),
        ('phrases.strike.headline = ["{acter} strikes"]', 'did you mean "actor"?'),
        ('phrases.strike.headline = ["{actor.__class__}"]', "unknown placeholder"),
        ("rules.max_bid = 1,5", "with a point"),
        ("actors.china.plural = True", "small letters"),
        ("name = Mine", "needs quotes"),
        (f'name = "{"x" * 10_001}"', "longer than 10000"),
        (f"x = {'[' * 40}{']' * 40}", "nested more than 32 deep"),
        (f"x = {'[' * 100_000}", "nested more than 32 deep"),
        (f"{'x.' * 100_000}x = 1", "nested more than 32 deep"),
        (f"# {'x' * MAX_BYTES}", "larger than 2 MB"),
    ],
    ids=lambda text: text[:40],
)
def test_one_mistake_gets_one_message_that_names_its_cause(tmp_path, text, complaint):
    (problem,) = problems_of(overlay(tmp_path, text))
    assert complaint in problem


def veteran(triggers, key="mine"):
    return f'veterans.{key} = {{ name = "V", summary = "S", triggers = [{triggers}] }}'


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (effect('do = "counter", what = "lead", amount = 1'), 'did you mean "leads"?'),
        (effect('do = "escalation", plus = 1'), "per: is missing, and plus needs it"),
        (effect('do = "escalation", plus = 1, per = { what = "arena" }'), 'mean "arenas"?'),
        (effect('do = "escalation", plus = 1, per = { what = "leads", at = "haifa" }'), "not kept"),
        (effect('do = "boost", amount = 1'), 'belongs in a trigger with when = "hit"'),
        ('counters.x = { name = "X", cap = 0 }', "cap: must be from 1 to 1000"),
        ('counters.x = { name = "X", path = "unrest" }', '"unrest" is not in paths'),
        ('counters.x = { name = "X", site_kinds = ["city"] }', "where people live"),
        ('counters.week.name = "X"', "for themselves"),
        ('actions.invest.needs.unless = [{ what = "vote", over = 1, under = 2 }]', "together"),
        ('actions.invest.site_kinds = ["port"]', 'needs target = "site" or "own_site"'),
        (veteran(""), "needs from 1 to 12 triggers"),
        (veteran('{ when = "foild", effects = [] }'), 'did you mean "foiled"?'),
        (veteran('{ when = "week", sort = "strike", effects = [] }'), "watches none"),
        (veteran('{ when = "hit", actions = ["airstrike"], effects = [] }'), '"air_strike"?'),
        (veteran('{ when = "hit", effects = [{ do = "strike", amount = 1 }] }'), "in on_success"),
        (veteran('{ when = "week", effects = [] }', "jurist"), "already used in specialists"),
    ],
    ids=lambda text: text[-40:],
)
def test_a_faulty_counter_measure_or_trigger_is_named(tmp_path, text, complaint):
    (tmp_path / "scenario.toml").write_text(f'format = 3\nbase = "conflict-2026"\n{text}')
    (problem,) = problems_of(tmp_path)
    assert complaint in problem


@pytest.mark.parametrize("key", ["resources.budget", "indexes.economy", "sides.iran"])
def test_the_ids_that_the_rules_rely_on_must_be_there(tmp_path, key):
    problems = problems_of(overlay(tmp_path, f'remove = ["{key}"]'))
    assert any(f"{key}: is missing, and the rules rely" in problem for problem in problems)


@pytest.mark.parametrize(
    ("text", "key"),
    [('only = ["phrases"]', "actions"), ('remove = ["rules.max_bid"]', "rules.max_bid")],
)
def test_what_an_overlay_left_out_is_missing_from_the_overlay(tmp_path, text, key):
    assert f"scenario.toml: {key}: is missing" in problems_of(overlay(tmp_path, text))


@pytest.mark.parametrize("name", ["!sorts-first", "sorts-last"])
def test_an_authors_own_files_are_reported_before_the_bases(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    text = 'remove = ["resources.munitions"]\nrules.max_bid = "three"'
    own, *inherited = problems_of(overlay(Path(name), text))
    assert own.startswith("scenario.toml: rules.max_bid")
    assert len(inherited) > 8
    assert all("conflict-2026" in problem for problem in inherited)


@pytest.mark.parametrize(
    ("head", "complaint"),
    [
        ('format = 1\nbase = "conflict2026"', 'did you mean "conflict-2026"?'),
        ('format = 1\nbase = "../conflict-2026"', "is not a shipped scenario"),
        ('format = 4\nbase = "conflict-2026"', "newer version"),
        ('base = "conflict-2026"', "format: is missing"),
    ],
)
def test_the_head_of_a_scenario_is_checked(tmp_path, head, complaint):
    (tmp_path / "scenario.toml").write_text(head)
    (problem,) = problems_of(tmp_path)
    assert complaint in problem


def ports(count, lat=27):
    site = f'name = "S", owner = "iran", kind = "port", profile = "exposed", lat = {lat}, lon = 56'
    return "".join(f"sites.s{number} = {{ {site} }}\n" for number in range(count))


def test_a_scenario_too_large_for_the_ai_is_refused(tmp_path):
    (problem,) = problems_of(overlay(tmp_path, ports(1300)))
    assert "counting each action once for each of its targets; the limit is 5,000" in problem
    effects = ", ".join(['{ do = "escalation", amount = 1 }'] * 50)
    traits = "".join(
        veteran(f'{{ when = "hit", effects = [{effects}] }}', f"v{n}") + "\n" for n in range(12)
    )
    assert "the limit is 200,000" in problems_of(overlay(tmp_path, traits))[0]


def test_sites_off_the_map_and_a_missing_name_are_noted(tmp_path):
    _, (off, nameless) = inspect_scenario(overlay(tmp_path, ports(3, lat=60)))
    assert 'cannot show "s0" and 2 more' in str(off)
    assert 'name: is not given, so games of this overlay are listed as "Conflict 2026"' in str(
        nameless
    )


def test_two_files_may_not_give_the_same_value(tmp_path):
    (overlay(tmp_path, "rules.max_bid = 1") / "tweaks.toml").write_text("rules.max_bid = 2")
    assert problems_of(tmp_path) == [
        'tweaks.toml: rules.max_bid: is already given in "scenario.toml"'
    ]


def test_a_folder_that_is_no_scenario_says_so(tmp_path):
    assert "has no scenario.toml" in problems_of(tmp_path)[0]
    assert "no such file" in problems_of(tmp_path / "absent")[0]


def _other_case(text):
    text = re.sub(r"(?m)^\[+[\w.]+\]", lambda found: found[0].upper(), text)
    ids = r'\b(what|do|role|owner|kind|contest|side|unlock|target) = "\w+"'
    return re.sub(ids, lambda found: found[0].title(), text)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: _other_case(text).encode(),
        lambda text: re.sub(r"(= -?\d+)(?=[ ,\n])", r"\1.0", text).encode(),
    ],
)
def test_files_as_people_save_them_work_like_clean_ones(tmp_path, resave):
    folder = stock_copy(tmp_path / "My Scenario (é)")
    for file in folder.glob("*.toml"):
        file.write_bytes(resave(file.read_text("utf-8")))
    (folder / "._sites.toml").write_bytes(b"\0\5\26\7")
    assert load_scenario(folder) == load_scenario()


def test_an_old_code_page_is_not_guessed_at(tmp_path):
    file = overlay(tmp_path, 'name = "Café"\n') / "scenario.toml"
    file.write_bytes(file.read_text("utf-8").encode("cp1252"))
    assert "line 3: is not UTF-8 text" in problems_of(tmp_path)[0]


@pytest.mark.parametrize(
    "name", ["Élysée", "יִשְׂרָאֵל", "جمهوری\u200cاسلامی", "لبنان", "[/", "[bold]x", "{x.__class__}"]
)
def test_any_name_is_kept_as_written(tmp_path, name):
    scenario, notes = inspect_scenario(
        overlay(tmp_path, f"name = 'Mine'\nsides.iran.name = '{name}'")
    )
    assert (scenario.sides["iran"].name, notes) == (name, ())


def test_control_characters_are_spelled_out_and_noted(tmp_path):
    scenario, (note,) = inspect_scenario(overlay(tmp_path, r'name = "a\u001b[2J\u009b\u202e"'))
    assert scenario.name == r"a\x1b[2J\x9b\u202e"
    assert note.key == ("name",)


def test_a_message_never_passes_on_an_escape_code(tmp_path):
    text = r'"\u001b[2J" = 1' + "\n" + r'rules.first_player = "\u001b]0;x\u0007"'
    assert all(problem.isprintable() for problem in problems_of(overlay(tmp_path, text)))


def test_an_unknown_name_is_answered_with_the_shipped_ones():
    with pytest.raises(BadFile, match=r"nope.*deep-war, eight-weeks"):
        load_scenario(Path("nope"))
