"""People as the page tells them apart: by profile, through removals, codes, merges and retries."""

import pytest
from playwright.sync_api import expect
from support.browsing import button, serious_faults, visit, visit_as
from support.serving import eventually, fold

pytestmark = pytest.mark.slow


def sit_down(browser, table, name, **details):
    page = visit(browser, f"{table.site.url}/t/{table.id}", **details)
    page.get_by_label("Your nickname").fill(name)
    button(page, "Take a seat").click()
    expect(page.locator(".seat.me")).to_contain_text(name)
    return page


def test_a_removed_player_is_offered_no_seat_in_this_game_or_the_next(browser, heads_up):
    table = heads_up.table("Ada", start=False)
    ada, ben = visit_as(browser, table, "Ada", host=True), sit_down(browser, table, "Ben")
    table.do("host", "remove", player=1)
    expect(ben.get_by_text("The host removed you")).to_be_visible()
    expect(button(ben, "Take a seat")).to_have_count(0)
    table.do("host", "end")
    button(ada, "Same game again").click()
    ada.wait_for_url(lambda url: table.id not in url)
    expect(button(ben, "Join the next game")).to_have_count(0)
    ben.goto(ada.url)
    expect(ben.get_by_text("The host removed you")).to_be_visible()
    expect(button(ben, "Take a seat")).to_have_count(0)

    button(ada, "Menu").click()
    button(ada, "Let back in").scroll_into_view_if_needed()
    button(ada, "Let back in").click()
    button(ben, "Take a seat").click()
    expect(ben.locator(".seat.me")).to_contain_text("Ben")
    assert serious_faults(ben) == []


def test_a_lost_phone_sees_no_more_of_its_hand_and_is_told_why(browser, heads_up):
    table = heads_up.table("Ada", start=False, timer=0, pause=99)
    lost = sit_down(browser, table, "Ben")
    table.do("host", "start")
    expect(lost.locator(".dock.asked")).to_be_visible()
    heads_up.profile(table.code_for(1))
    expect(lost.get_by_text("This device no longer has your seat")).to_be_visible()
    expect(lost.locator(".seat.me, .dock.asked")).to_have_count(0)
    eventually(lambda: table.to_act() == "Ada")
    lost.reload()
    expect(lost.locator(".seat", has_text="Ben")).to_be_visible()
    expect(lost.locator(".seat.me")).to_have_count(0)


def test_a_lost_phone_of_his_own_profile_is_told_and_only_watches(browser, heads_up):
    table = heads_up.table("Ada", start=False, timer=0, pause=99)
    lost = sit_down(browser, table, "Ben")
    phone = lost.evaluate("localStorage.getItem('sevenstud.profile')")
    tablet = heads_up.profile(heads_up.ask(phone, "/profile/codes").json()["code"])
    heads_up.arrive(table.code_for(1), tablet).raise_for_status()
    expect(lost.get_by_text("This device no longer has your seat")).to_be_visible()
    lost.reload()
    expect(lost.locator(".seat", has_text="Ben")).to_be_visible()
    expect(lost.locator(".seat.me")).to_have_count(0)


def test_a_phone_that_gets_a_seat_back_is_offered_its_name_at_the_next_table(browser, heads_up):
    table = heads_up.table("Ada", "Ben", start=False)
    page = visit(browser, f"{heads_up.url}/me#seat={table.code_for(1)}")
    page.locator("button.primary").first.click()
    expect(page.locator(".seat.me")).to_contain_text("Ben")
    page.goto(f"{heads_up.url}/t/{heads_up.table().id}")
    expect(page.get_by_label("Your nickname")).to_have_value("Ben")


def test_the_summary_tells_two_people_of_one_name_apart(browser, heads_up):
    table = heads_up.table("Ada", "Dan", timer=0, pause=99)
    table.finish_hand()
    table.do("Dan", "leave")
    page = sit_down(browser, table, "dan")
    table.do("host", "end")
    button(page, "Summary").click()
    expect(page.locator(".transfers li")).to_have_count(1)
    expect(page.locator(".transfers li")).to_contain_text("Dan (1)")
    expect(page.locator("dialog tr", has_text="dan (2)")).to_have_count(1)


def test_a_code_on_a_seated_phone_asks_first_and_its_profile_can_be_had_back(browser, heads_up):
    table, other = heads_up.table("Ada", start=False), heads_up.profile()
    heads_up.ask(other, "/profile", name="Noa")
    page = sit_down(browser, table, "Ben", guarded=True)
    page.goto(heads_up.ask(other, "/profile/codes").json()["url"])
    button(page, "Use the code").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("Leave your seat?")
    assert serious_faults(page) == [] and table.seat("Ben")
    button(page, "Leave, and use the code").click()
    expect(page.get_by_label("Your nickname")).to_have_value("Noa")
    assert table.seat("Ben") is None
    button(page, "Switch to it").click()
    expect(page.get_by_label("Your nickname")).to_have_value("Ben")
    page.goto(f"{heads_up.url}/t/{table.id}")
    button(page, "Take a seat").click()
    assert eventually(lambda: table.seat("Ben"))["player"] == 1


def test_a_host_form_that_is_refused_or_whose_answer_is_lost_opens_one_game(browser, heads_up):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    club = heads_up.ask(heads_up.profile(), "/clubs", name="Club").json()["club"]
    page = visit(browser, f"{heads_up.url}/?club={club}")
    page.get_by_label("Your nickname").fill("\u200b")
    button(page, "Open the table").click()
    expect(page.locator("dialog").get_by_role("alert")).not_to_be_empty()
    page.route("**/api/v1/tables", lose_the_answer, times=2)
    page.get_by_label("Your nickname").fill("Noa")
    button(page, "Open the table").click()
    expect(page.locator(".seat.me")).to_contain_text("Noa")
    (game,) = heads_up.get(f"/clubs/{club}").json()["running"]
    assert page.url.endswith(game["table"])


def test_a_season_ranks_by_currency_and_merges_are_named_and_undone_singly(browser, heads_up):
    def merge(name, into, typed=None):
        button(page, name).click()
        if typed:
            page.get_by_role("textbox").fill(typed)
        choice = page.locator("option", has_text=f"{into} ·").get_attribute("value")
        page.get_by_label("The same person as").select_option(choice)
        expect(page.get_by_role("textbox")).to_have_value(typed or into)
        button(page, "Merge the two").click()
        expect(page.get_by_role("dialog")).to_have_count(0)

    organiser = heads_up.profile()
    club = heads_up.ask(organiser, "/clubs", name="Club").json()["club"]
    for names, stakes in [(("Ada", "Phone", "Tablet"), "$1/$2"), (("Ada", "דנה"), "€1/€2")]:
        table = heads_up.table(*names, club=club, stakes=stakes, timer=0, pause=99)
        table.finish_hand(fold)
        table.do("host", "end")
    page = visit(browser, f"{heads_up.url}/c/{club}", stored={"profile": organiser})
    rows = page.locator(".standings tbody tr")
    expect(rows).to_have_count(3)
    expect(rows.filter(has_text="Ada").locator("td, th").nth(1)).to_have_text("1")
    merge("Phone", "Ada")
    merge("Tablet", "Ada", typed="Adele")
    expect(rows).to_have_count(1)
    button(page, "Adele").click()
    assert serious_faults(page) == []
    button(page, "Undo the merge with Phone").click()
    expect(rows).to_have_count(2)
    expect(button(page, "Adele")).to_be_visible()


def test_the_owner_sees_a_damaged_game_and_deletes_it(browser, heads_up):
    table, owner = heads_up.table(), heads_up.become_owner()
    heads_up.call(heads_up.lobby.database.write("UPDATE games SET state = '{'"))
    heads_up.get(table.path)
    page = visit(browser, f"{heads_up.url}/owner", stored={"profile": owner})
    expect(page.locator("section", has_text="Damaged games")).to_contain_text(table.id[:6])
    assert serious_faults(page) == []
    for _ in range(2):
        button(page, "Delete the game").click()
    expect(page.get_by_text("There are no games yet.")).to_be_visible()
    expect(page.get_by_text("Damaged games")).to_have_count(0)
