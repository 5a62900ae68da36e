"""The owner's page, and coming back after a week."""

import pytest
from playwright.sync_api import expect
from support.browsing import button, middle_of, serious_faults, visit, visit_as

pytestmark = pytest.mark.slow


def as_owner(browser, site, **details):
    return visit(browser, f"{site.url}/owner#token={site.owners_token()}", **details)


def test_the_owner_ends_a_game_and_deletes_it_and_its_player_is_told(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    player, page = visit_as(browser, table, "Ada"), as_owner(browser, heads_up, guarded=True)
    expect(page.locator("section").first).to_contain_text("1 person connected")
    expect(page.get_by_text("Whoever opens an owner's link after you")).to_be_visible()
    button(page, "Manage").click()
    page.mouse.dblclick(*middle_of(button(page, "Delete the game")))
    expect(page.get_by_role("dialog")).to_contain_text("cannot be undone")
    assert serious_faults(page) == [] and table.view()["status"] == "running"
    button(page, "Close").click()
    for name in ("Manage", "End the game", "End the game"):
        button(page, name).click()
    expect(player.get_by_text("owner has ended the game").first).to_be_visible()
    expect(page.get_by_text("Nothing is running.")).to_be_visible()
    for name in ("Manage", "Delete the game", "Delete the game"):
        button(page, name).click()
    expect(page.get_by_text("There are no games yet.")).to_be_visible()
    expect(player.get_by_text("There is no table at this link.")).to_be_visible()


def test_guests_are_told_when_only_the_owner_opens_tables(browser, heads_up):
    page = as_owner(browser, heads_up)
    page.get_by_label("Only I may open tables").click()
    expect(page.get_by_label("Only I may open tables")).to_be_checked()
    guest = visit(browser, heads_up.url)
    expect(guest.get_by_text("only its owner opens tables")).to_be_visible()
    expect(button(guest, "Host a table")).to_have_count(0)
    club = heads_up.ask(heads_up.profile(), "/clubs", name="Club").json()["club"]
    guest.goto(f"{heads_up.url}/c/{club}")
    expect(guest.get_by_text("only its owner opens tables")).to_be_visible()
    page.goto(heads_up.url)
    expect(page.get_by_role("link", name="This server")).to_be_visible()
    button(page, "Play against bots").click()
    expect(page.locator(".seat.me")).to_be_visible()


def test_a_member_is_still_himself_once_his_storage_is_cleared(browser, heads_up):
    table = heads_up.table("Ben", start=False)
    page = visit(browser, f"{heads_up.url}/t/{table.id}")
    page.get_by_role("textbox").fill("Ada")
    with page.expect_response(lambda answer: answer.url.endswith("/profile")):
        page.keyboard.press("Enter")
    expect(page.locator(".seat.me")).to_contain_text("Ada")
    token = page.evaluate("localStorage['sevenstud.profile']")
    page.goto(f"{heads_up.url}/static/icon.svg")
    page.evaluate("localStorage.clear()")
    page.route("**/keepsake", lambda route: route.abort(), times=1)  # The first try is lost.
    page.goto(f"{heads_up.url}/me")
    page.get_by_label("A club's name").fill("Club")
    button(page, "Start a club").click()
    page.wait_for_url("**/c/*")
    assert page.evaluate("localStorage['sevenstud.profile']") == token
    page.evaluate("localStorage.clear()")
    page.goto(f"{heads_up.url}/t/{table.id}")
    expect(page.locator(".seat.me")).to_contain_text("Ada")
    assert page.evaluate("localStorage['sevenstud.profile']") == token
    assert page.evaluate("document.cookie") == ""
