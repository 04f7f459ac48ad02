"""What the screens tell of packages, foils, escalation, offers and requests."""

import re

import pytest

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import Term
from tests.tools.duel import DEPOT, REMOVAL, WORKS, duel, foiled
from tests.tools.headless import SIZES
from tests.tools.positions import first_edition, stock
from tests.tools.staged_screens import LARGE, SOLO, fresh, playing, staged

sizes = pytest.mark.parametrize("size", SIZES)


def words(game):
    """The screen's right-hand panels as running text."""
    return " ".join(" ".join(row[40:] for row in game.text.split("\n")).replace("│", " ").split())


async def add(game, *names):
    for name in names:
        await game.press(*f"/{name}", "enter")


@sizes
async def test_the_bid_says_what_the_enemy_can_launch_and_what_going_first_is_worth(tmp_path, size):
    async with playing(tmp_path, duel(Phase.BID, players=SOLO), size=size) as game:
        assert re.search(r"can pay for Military Shock now \(\d+–\d+ off Military\)", game.text)
        assert "Go first, and you could foil" in game.text and "If you go second" in game.text
        await game.press("f")
        assert "To spare: 1 Munitions, no extra level of the Munitions Industry" in game.text
        assert re.search(r"Jask Naval Base \(\d+%\) takes 2 Munitions", game.text)
        assert re.search(r"Shahrud Missile Base \(\d+%\) idles the Munitions Industry", game.text)
        await game.press("end")
        assert "Open War begins at 50" in game.text and "Economy −3" in game.text


async def test_a_bid_that_would_spend_a_packages_budget_is_warned_of(tmp_path):
    cost = {"actions.nuclear_removal.cost": {"munitions": 6, "budget": 2}}
    async with playing(tmp_path, duel(Phase.BID, players=SOLO, tuning=cost)) as game:
        await game.press("1")
        assert "too little" not in game.text
        await game.press("2")
        assert "A bid of 2 leaves too little Budget for Nuclear Removal" in game.text


async def test_a_second_strike_on_a_site_is_not_promised_its_stock_again(tmp_path):
    async with playing(tmp_path, duel(players=SOLO)) as game:
        await add(game, "air strike", "jask", "drone swarm")
        await game.press(*"/jask")
        assert "only if your earlier strike there misses" in words(game)


async def test_the_assignment_says_whom_a_ready_package_needs_in_reserve(tmp_path):
    staff = {
        "israel.specialists": {**dict.fromkeys(first_edition().specialists, 0), "intel_cell": 1},
        "israel.staffing": {"intelligence_network": ("intel_cell",)},
    }
    async with playing(tmp_path, duel(Phase.ASSIGN, staff, players=SOLO)) as game:
        assert "To launch Nuclear Removal this week, put an Intel Cell in reserve" in game.text
        await game.click("Intelligence Network")
        assert "You can launch Nuclear Removal" in game.text


async def test_a_package_that_needs_another_week_of_income_is_told_apart(tmp_path):
    saving = {"iran.stock.munitions": 5, "iran.staffing": {"munitions_industry": ("engineer",)}}
    async with playing(tmp_path, duel(changes=saving, players=SOLO)) as game:
        assert "can pay for Military Shock next week" in game.text
        assert "Delays Military Shock" in game.text


@sizes
async def test_a_suggested_foil_goes_to_the_front_of_the_plan(tmp_path, size):
    async with playing(tmp_path, duel(players=SOLO), size=size) as game:
        await add(game, "public address")
        await game.press("home")
        assert "Foils Military Shock" in game.text
        await game.press("enter")
        foil, address = game.app.screen.decision.orders
        assert foil.target in (DEPOT, WORKS) and address == Order("public_address")
        assert "Foils Military Shock" not in game.text[: game.text.index("Development")]


@pytest.mark.parametrize(
    ("initiative", "told"),
    [("israel", "before it can launch"), ("iran", "unless it is their first order")],
)
async def test_a_target_says_what_it_holds_and_whether_it_foils_in_time(tmp_path, initiative, told):
    async with playing(tmp_path, duel(changes={"initiative": initiative}, players=SOLO)) as game:
        await add(game, "air strike")
        await game.press(*"/jask")
        assert re.search(r"Jask +▲(holds )?2 Munitions ", game.text)
        assert f"Military Shock, {told}" in words(game) and "holds 2 Munitions" in words(game)
        assert f"{'You act' if initiative == 'israel' else 'Iran acts'} first" in game.text


async def test_the_columns_are_named_whenever_the_first_site_is_marked(tmp_path):
    async with playing(tmp_path, duel(players=SOLO)) as game:
        await add(game, "air strike")
        for key, named in (("home", True), ("end", False), ("home", True)):
            await game.press(key)
            assert bool(re.search(r"Hits Nuclear.* Damage Chance", game.text)) == named


async def test_a_damaged_site_is_not_said_to_hold_anything(tmp_path):
    async with playing(tmp_path, duel(changes={"sites": {DEPOT: 60}}, players=SOLO)) as game:
        await add(game, "air strike")
        await game.press(*"/jask")
        assert re.search("Jask.* damaged", game.text) and "2 M " not in game.text


async def test_the_map_says_what_a_site_holds(tmp_path):
    async with playing(tmp_path, duel(players=SOLO), size=LARGE) as game:
        await add(game, "air strike")
        await game.press(*"/shahrud")
        assert "Jask 2 M" in game.text
        await game.press("escape", "escape", "m")
        await game.until(lambda: game.app.screen.title.endswith("Map"))
        game.app.screen.query_one("WarMap").select(WORKS)
        await game.press("]", "[")
        assert "holds a level of Munitions Industry" in game.text


@pytest.mark.parametrize(
    ("changes", "before", "exposed"),
    [
        ({}, [], False),
        ({}, ["public address"], True),
        ({"initiative": "iran"}, [], True),
        ({"initiative": "iran", "israel.stock.munitions": 8}, [], False),
        ({"initiative": "iran", "israel.stock.munitions": 8}, ["drone swarm", "natanz"], True),
    ],
    ids=["first", "second", "no initiative", "a margin", "the margin spent"],
)
async def test_the_plan_warns_when_one_order_could_foil_its_package(
    tmp_path, changes, before, exposed
):
    async with playing(tmp_path, duel(changes=changes, players=SOLO)) as game:
        await add(game, *before, "nuclear removal")
        assert game.app.screen.decision.orders[-1] == REMOVAL
        assert ("Nuclear Removal could be foiled" in game.text) == exposed


@pytest.mark.parametrize(("initiative", "title"), [("israel", "Damage"), ("iran", "If not foiled")])
async def test_the_average_damage_counts_a_miss_when_any_hit_would_be_enough(
    tmp_path, initiative, title
):
    changes = {"iran.indexes.nuclear": 2, "initiative": initiative}
    async with playing(tmp_path, duel(changes=changes, players=SOLO), size=LARGE) as game:
        await add(game, "nuclear removal")
        (chance,) = game.app.screen.editor.preview.chances
        assert re.search(rf"{title} ─+", game.text)
        assert re.search(rf"Iran's Nuclear +average {2 * chance / 100:.1f}, best 2", game.text)


@pytest.mark.parametrize("orders", [4, 5])
async def test_a_crowded_plan_keeps_its_warnings_its_keys_and_the_card_in_sight(tmp_path, orders):
    changes = {
        "initiative": "iran",
        "iran.counters": {"ceasefire_offer": 1},
        "iran.indexes.nuclear": 2,
        "israel.stock.diplomacy": 9,
    }
    async with playing(tmp_path, duel(changes=changes, players=SOLO)) as game:
        meetings = [Order("meet_partner", each) for each in ("qatar", "turkey", "china", "russia")]
        assert not game.app.screen.editor.replace([REMOVAL, *meetings][:orders])
        game.app.screen.show_decision()
        await game.press("x", "u")
        assert len(game.app.screen.decision.orders) == orders
        assert "Nuclear Removal could be foiled" in game.text
        assert re.search("(x Drop.*|acts first ─)╯", game.text)
        assert game.app.screen.query_one("#forecast").size.height > 0


@sizes
async def test_what_a_plan_will_be_charged_is_shown_before_it_is_sealed(tmp_path, size):
    match = duel(changes={"iran.counters": {"ceasefire_offer": 1}}, players=SOLO)
    async with playing(tmp_path, match, size=size) as game:
        assert "40 Contained" in game.text and "an attack costs you Standing −6" in game.text
        assert "Enters" not in game.text
        await add(game, "nuclear removal")
        for told in ("Escalation +20", "Enters Open War: Economy −3", "offer: Standing −6"):
            assert told in game.text
        await game.press("n")
        assert "Enters Open War" in game.text and "Breaks the ceasefire offer" in game.text


async def test_the_request_follows_the_plan_and_is_judged_in_the_results(tmp_path):
    async with playing(tmp_path, duel(players=SOLO)) as game:
        assert re.search("Qatar to you: Meet us +✗ Refused: relations −1", game.text)
        await add(game, "meet", "qatar")
        assert re.search(r"Meet us +✓ Heeded: Budget \+2", game.text)
        await game.press("n", "end")
        assert "Israel heeds Qatar: Meet us" in game.text


async def test_the_results_name_the_order_that_foiled_a_package_and_the_idled_building(tmp_path):
    async with playing(tmp_path, foiled()) as game:
        why = "by Air Strike: Jask, which left Iran 1 Munitions short"
        assert re.search(rf"✗ Iran Military Shock +Foiled.*\n.*{why}", game.text)
        await game.press("c")
        assert "Munitions Industry idled" in game.text


async def test_a_chance_counts_the_certain_orders_before_it(tmp_path):
    needs = first_edition().buildings["precision_strike_doctrine"].needs
    doctrine = {f"israel.buildings.{key}": level for key, level in needs.items()}
    match = staged(changes=doctrine)
    match.decide("iran", Plan())
    async with playing(tmp_path, match) as game:
        await game.press("n")
        await add(game, "invest", "precision", "nuclear removal")
        shown = int(re.search(r"2 Nuclear Removal +(\d+)%", game.text)[1])
        await game.press("-")
        assert int(re.search(r"1 Nuclear Removal +(\d+)%", game.text)[1]) < shown
        await game.press("+", "n")
    assert shown == next(
        e.chance for e in match.events if getattr(e, "action", "") == REMOVAL.action
    )


@pytest.mark.parametrize("size", [*SIZES, (120, 36), (100, 30)])
async def test_no_label_on_a_card_touches_its_value(tmp_path, size):
    async with playing(tmp_path, staged(players=SOLO), size=size) as game:
        await add(game, "invest")
        for _ in range(3):
            assert re.search(r"slot for +[A-Z]", game.text)
            assert not re.search(r"[a-z][A-Z0-9]", game.text.partition("Invest")[2])
            await game.press("down")


async def test_no_resource_can_be_read_as_part_of_its_figure(tmp_path):
    costly = {"actions.air_strike.cost": {"intelligence": 6, "operations": 6}}
    async with playing(tmp_path, staged(players=SOLO, tuning=costly)) as game:
        await game.press(*"/air strike")
        assert "6 Int 6 Op" in game.text and not re.search(r"\d[A-Z]", game.text)


@pytest.mark.parametrize("count", [12, 20])
async def test_many_indexes_and_large_stocks_stay_apart_in_a_small_window(tmp_path, count):
    extra = {f"more_{n}": Term(f"Extra {n}", short=f"Ex{n}") for n in range(count - 7)}
    tuning = {"indexes": {**first_edition().indexes, **extra}}
    for side, terms in first_edition().sides.items():
        tuning[f"sides.{side}.indexes"] = {**terms.indexes, **dict.fromkeys(extra, 100)}
    match = staged(changes={"iran.stock.budget": 1234}, players=SOLO, tuning=tuning)
    async with playing(tmp_path, match) as game:
        told = " ".join(game.text.split())
        assert f"Extra {count - 8}" in told and re.search(r"Budget 1234 . Diplomacy 50", told)
        assert "Action planning" in told and "n Submit" in told


async def test_the_deal_is_a_key_away(tmp_path):
    dealt = deal(stock(), 3)
    async with playing(tmp_path, fresh(scenario=dealt), size=LARGE) as game:
        await game.press("n")
        await game.click("d More")
        shown = game.text
        await game.press("end")
        for card in (*dealt.deal.circumstances.values(), *dealt.deal.cabinets.values()):
            assert card.name in shown + game.text


async def test_an_order_too_weak_to_foil_a_package_says_what_it_would_take(tmp_path):
    async with playing(tmp_path, duel(changes={"iran.stock.munitions": 8}, players=SOLO)) as game:
        await add(game, "air strike")
        await game.press(*"/jask")
        assert "Military Shock only with more hits: this takes 2 Munitions" in words(game)


async def test_an_order_without_a_roll_is_not_promised_against_a_foil(tmp_path):
    async with playing(tmp_path, duel(changes={"israel.stock.budget": 9}, players=SOLO)) as game:
        await add(game, "invest")
        assert "Builds" in words(game) and not re.search("Certain|chance", words(game))


@pytest.mark.parametrize(("key", "opens"), [("f", "could launch"), ("d", "Game menu")])
async def test_the_game_menu_obeys_the_keys_that_it_lists_and_no_others(tmp_path, key, opens):
    async with playing(tmp_path, duel(players=SOLO)) as game:
        await game.press("escape")
        await game.sees("Threats +f")
        await game.press(key)
        await game.sees(opens)
