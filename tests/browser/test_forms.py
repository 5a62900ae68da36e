"""A host's forms keep what he typed, and make one game however often they are sent."""

import pytest
from playwright.sync_api import expect
from support.browsing import DESKTOP, button, serious_faults, until_pressable, visit, visit_as
from support.serving import Table, eventually

from sevenstud.rules import HOUSE_RULES, HouseRule
from sevenstud.server.http import page_setup

pytestmark = pytest.mark.slow


def field(page, name):
    return page.locator(f"dialog [name={name}]")


def settings_of(browser, table):
    page = visit_as(browser, table, "Ada", host=True, size=DESKTOP)
    button(page, "Menu").click()
    button(page, "Stakes and timer").click()
    return page


def save(page):
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def host_form(browser, site, kind=0):
    page = visit(browser, site.url)
    page.locator(".pairs:not(.bots) > button").nth(kind).click()
    until_pressable(page, "dialog")
    field(page, "name").fill("Ada")
    return page


def tournament_form(browser, site):
    page = host_form(browser, site, 1)
    page.locator(".structure summary").click()
    planned(page)
    return page


def planned(page):
    expect(submit_button(page)).to_be_enabled()


def submit_button(page):
    return page.locator("dialog form > .primary")


def created(page, site):
    submit_button(page).click()
    expect(page.locator(".seat.me")).to_be_visible()
    return Table(site, page.url.rpartition("/")[2], None)


@pytest.mark.parametrize(
    ("no_limit", "name", "typed", "changed"),
    [(False, "stakes", "50/100", {"big_bet": 100}), (True, "ante", "8", {"ante": 8})],
)
def test_new_stakes_change_nothing_else(browser, heads_up, no_limit, name, typed, changed):
    table = heads_up.table("Ada", "Ben", start=False, no_limit=no_limit, stack=500, ante=3)
    before = table.view()["settings"]
    page = settings_of(browser, table)
    field(page, name).fill(typed)
    expect(field(page, "stack")).to_have_value("500")
    save(page)
    table.do("host", "start")
    after = table.view()["settings"]
    kept = {each: before[each] for each in ("stack", "ante", "bring_in")}
    assert after.items() >= (kept | changed).items()


def test_the_ante_and_bring_in_follow_the_stakes_when_asked_to(browser, heads_up):
    table = heads_up.table("Ada", "Ben", start=False, stack=500)
    usual = heads_up.table(stakes="2/4").view()["settings"]
    page = settings_of(browser, table)
    field(page, "stakes").fill("$1/$2")
    field(page, "stakes").hover()  # Dragging out of a field does not close its form.
    page.mouse.down()
    page.mouse.move(5, 400)
    page.mouse.up()
    button(page, "Save").click()
    expect(page.locator("#refusal")).to_contain_text("keeps the currency that it began with")
    field(page, "stakes").fill("2/4")
    button(page, "Save").click()
    expect(field(page, "bring_in")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("dialog")).to_contain_text("use the button below")
    button(page, "Set the ante and bring-in to suit these stakes").click()
    assert serious_faults(page) == []
    save(page)
    table.do("host", "start")
    after = table.view()["settings"]
    assert (after["ante"], after["bring_in"]) == (usual["ante"], usual["bring_in"])
    assert after["stack"] == 500


def test_a_new_plan_replaces_only_what_the_host_has_not_set(browser, heads_up):
    page = tournament_form(browser, heads_up)
    field(page, "stack").fill("7777")
    field(page, "players").select_option("24")
    plan = heads_up.get("/structure?minutes=60&players=24&no_limit=false").json()
    prizes = ", ".join(map(str, plan["tournament"]["prizes"]))
    expect(field(page, "prizes")).to_have_attribute(
        "placeholder", f"Automatic: {prizes} for 24 players"
    )
    button(page, "Plan these for me").click()
    expect(field(page, "stack")).to_have_value(f"{plan['stack']:,}")

    field(page, "prizes").fill("70, 20, 10")
    field(page, "stack").fill("7777")
    field(page, "level_length").select_option("5 hands")
    page.get_by_label("Level 1: Ante").fill("1")
    page.get_by_label("Level 1: Stakes").fill("4/8")
    changes = [
        ("players", "12"),
        ("minutes", "120"),
        ("limit", "no_limit"),
        ("limit", "fixed_limit"),
    ]
    for name, value in changes:
        field(page, name).select_option(value)
        planned(page)
    page.mouse.click(2, 2)
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Host a tournament").click()
    expect(page.get_by_role("dialog")).to_contain_text("Kept as you set them")
    assert serious_faults(page) == []
    view = created(page, heads_up).view()
    structure = view["tournament"]["structure"]
    assert (view["settings"]["stack"], structure["level_hands"]) == (7777, 5)
    assert structure["prizes"] == [70, 20, 10]
    assert (structure["levels"][0]["ante"], structure["levels"][0]["big_bet"]) == (1, 8)


def test_prizes_outlast_a_new_plan_at_the_table(browser, heads_up):
    table = heads_up.table("Ada", "Ben", start=False, tournament={"prizes": [60, 40]})
    page = settings_of(browser, table)
    for name, value in [("minutes", "30"), ("players", "16")]:
        field(page, name).select_option(value)
        planned(page)
    save(page)
    assert table.view()["tournament"]["structure"]["prizes"] == [60, 40]


def test_the_form_has_a_field_for_each_house_rule_that_the_server_lists(
    browser, heads_up, monkeypatch
):
    straddle = HouseRule("straddle", "never", ("never", "button"), is_fixed_limit_only=False)
    monkeypatch.setattr(page_setup, "HOUSE_RULES", (*HOUSE_RULES, straddle))
    page = host_form(browser, heads_up)
    page.locator("dialog summary").click()
    field(page, "cap").select_option("0")
    for name in ("open_pair", "board_tie", "straddle"):
        field(page, name).check()

    def rules_sent():
        with page.expect_response("**/api/v1/tables") as answer:
            submit_button(page).click()
        sent = answer.value.request.post_data_json
        return {rule.name: sent[rule.name] for rule in page_setup.HOUSE_RULES if rule.name in sent}

    in_any_game = {"board_tie": "suit", "muck": False, "straddle": "button"}
    assert rules_sent() == in_any_game | {"cap": None, "open_pair": True}
    expect(page.locator("dialog .toast")).to_be_visible()  # The engine has no such rule.
    field(page, "game").select_option("razz")
    assert rules_sent() == in_any_game | {"cap": None}
    field(page, "limit").select_option("no_limit")
    assert rules_sent() == in_any_game


def sent_with_no_answer(browser, site):
    """Return the reloaded page, and the game that its form made without its knowing."""
    page, made = host_form(browser, site), []

    def lose_the_answer(route):
        made.append(route.fetch().json())
        route.abort()

    page.route("**/api/v1/tables", lose_the_answer)
    with page.expect_event("requestfailed"):
        submit_button(page).click()
    page.reload()
    page.unroute_all(behavior="wait")
    button(page, "Host a table").click()
    field(page, "name").fill("Ada")
    return page, Table(site, made[0]["table"], made[0]["host_token"])


def test_a_form_that_is_sent_again_makes_one_game(browser, heads_up):
    page, _ = sent_with_no_answer(browser, heads_up)
    field(page, "stakes").fill("nonsense")
    submit_button(page).click()
    expect(field(page, "stakes")).to_have_attribute("aria-invalid", "true")
    field(page, "stakes").fill("5/10")
    assert len(created(page, heads_up).view()["seats"]) == 1
    expect(page.locator("h1")).to_contain_text("5/10")
    assert heads_up.lobby.database.games == 1


def test_a_form_never_leads_to_a_game_that_has_been_played(browser, heads_up):
    page, earlier = sent_with_no_answer(browser, heads_up)
    earlier.join("Ben")
    earlier.do("host", "end")
    eventually(lambda: earlier.view()["status"] == "ended")
    field(page, "stakes").fill("20/40")
    assert created(page, heads_up).view()["status"] == "waiting"
    assert earlier.view()["status"] == "ended"
