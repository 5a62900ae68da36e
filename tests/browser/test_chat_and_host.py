"""The people around a cash table, and their club."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    button,
    cut_short,
    in_each_size,
    overlap,
    sent_by,
    serious_faults,
    visit,
    visit_as,
)
from support.notation import NAMES
from support.serving import eventually, fold

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=a()>"


def test_chat_is_text_and_covers_no_button_and_its_keys_make_no_move(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0)
    page = visit_as(
        browser,
        table,
        "Ben",
        locale="he",
    )
    table.do("Ada", "chat", text=HOSTILE + " שלום " + "w" * 150)
    table.do("Ada", "chat", text="Nice hand", phrase="nice_hand")
    expect(page.locator(".talk .bubble")).to_have_text("2")
    page.locator(".talk").click()
    expect(page.locator(".chat .lines p").first).to_contain_text(HOSTILE)
    expect(page.locator(".chat .lines p").last).to_contain_text("יד יפה")
    page.locator(".chat form input").press_sequentially("fcr 12")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    eventually(lambda: table.view()["chat"][-1]["text"] == "fcr 12")
    assert sent_by(page) == ["chat"]
    for _ in in_each_size(page, SIDEWAYS, PHONE):
        assert cut_short(page, ".moves button") == []
    assert serious_faults(page) == []
    page.locator(".chat header input").check()
    page.reload()
    expect(page.locator(".talk")).not_to_contain_text("fcr")
    expect(page.locator(".talk .bubble")).to_be_empty()


def test_the_open_chat_covers_no_seat(browser, ladder):
    page = visit_as(browser, ladder.table(*NAMES, timer=0), "Ada")
    page.locator(".talk").click()
    for _ in in_each_size(page, PHONE, SIDEWAYS, DESKTOP):
        chat = page.locator(".chat").bounding_box()
        seats = [seat.bounding_box() for seat in page.locator(".seat").all()]
        assert len(seats) == 8 and [seat for seat in seats if overlap(seat, chat)] == []
        assert cut_short(page, ".seat .name, .seat .stack") == []


def test_the_header_has_room_for_large_stakes_and_takes_new_ones_after_the_hand(browser, heads_up):
    table = heads_up.table("Ada", "Ben", stakes="1000000/2000000", hints=True, timer=0, pause=99)
    page = visit_as(browser, table, "Ada")
    assert cut_short(page, "h1 bdi, .bar button") == []
    page.set_viewport_size(SIDEWAYS)
    assert cut_short(page, ".bar button") == []
    table.do("host", "change", settings={"stakes": "50/100"})
    expect(page.locator(".game-news")).to_contain_text("50/100")
    expect(page.locator("h1")).to_contain_text("1,000,000/2,000,000")
    table.finish_hand(fold)
    expect(page.locator("h1")).to_contain_text("50/100")


def test_a_folded_hand_is_shown_at_its_players_wish(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0, pause=99)
    page = visit_as(browser, table, "Ben")
    table.finish_hand(fold)
    hidden = page.locator(".seat:not(.me) .slot.down")
    expect(hidden).to_have_count(2)
    table.do("Ada", "show")
    expect(hidden).to_have_count(0)
    expect(page.locator(".status")).to_contain_text("as everyone else folded")
    button(page, "Show my cards").click()
    expect(button(page, "Show my cards")).to_have_count(0)
    assert len(table.view()["hand"]["shown"]) == 2


def test_a_time_bank_counts_down_by_the_servers_clock_on_a_phone_whose_own_is_wrong(
    browser, heads_up
):
    table = heads_up.table("Ada", "Ben", timer=0.5, time_bank=600)
    an_hour_fast = "{ const now = Date.now; Date.now = () => now() + 3600000 }"
    page = visit_as(browser, table, "Ben", script=an_hour_fast)
    expect(page.locator(".badge.clock")).to_have_text(re.compile(r"Bank 5\d\d"))


def test_the_host_gives_a_seat_back_changes_the_stakes_and_hands_his_role_on(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0, pause=99)
    ada = visit_as(browser, table, "Ada", host=True)
    button(ada, "Menu").click()
    button(ada, "More").click()
    button(ada, "Give the seat back").click()
    ben = visit(browser, ada.get_by_label("The link").input_value())
    expect(button(ben, "Use the code")).to_be_visible()
    assert serious_faults(ben) == [] and "#" not in ben.url
    button(ben, "Use the code").click()
    expect(ben.locator(".game-news")).to_contain_text("from the next hand")
    expect(ben.locator(".me .slot.down")).to_have_count(2)
    ada.keyboard.press("Escape")
    expect(ada.locator(".game-news")).to_contain_text("gave Ben's seat to a new device")

    button(ada, "Menu").click()
    button(ada, "Stakes and timer").click()
    ada.get_by_label("Stakes", exact=True).fill("100/50")
    button(ada, "Save").click()
    expect(ada.locator("dialog").get_by_role("alert")).to_contain_text("big bet")
    ada.get_by_label("Stakes", exact=True).fill("50/100")
    button(ada, "Save").click()
    expect(ben.locator(".game-news")).to_contain_text("50/100")

    for name in ("Menu", "More", "Make host", "Make host"):
        button(ada, name).click()
    button(ben, "Menu").click()
    button(ben, "Pause").click()
    expect(ada.locator(".status")).to_contain_text("paused")
    expect(button(ada, "Resume")).to_have_count(0)


def test_someone_waits_for_a_seat_and_gets_it(browser, heads_up):
    table = heads_up.table("Ada", "Ben", seats=2, start=False)
    page = visit(browser, f"{heads_up.url}/t/{table.id}")
    page.get_by_label("Your nickname").fill("Noa")
    button(page, "Wait for a seat").click()
    page.wait_for_selector("text=number 1 on the waiting list")
    page.reload()
    expect(button(page, "Leave the waiting list")).to_be_visible()
    table.do("Ben", "leave")
    expect(page.locator(".seat.me")).to_contain_text("Noa")


def test_a_club_gathers_its_nights_and_its_organiser_merges_two_members(browser, heads_up):
    page = visit(browser, f"{heads_up.url}/me", guarded=True)
    page.get_by_label("A club's name").fill(HOSTILE)
    button(page, "Start a club").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    url, club = page.url, page.url.rpartition("/")[2]
    page.get_by_role("link", name="Host a table").click()
    page.get_by_label("Your nickname").fill("Noa")
    button(page, "Open the table").click()
    page.wait_for_url("**/t/*")
    for name in ("Ben", "Benny"):
        table = heads_up.table("דנה", name, club=club, timer=0, pause=99)
        table.finish_hand(fold)
        table.do("host", "end")

    page.goto(f"{heads_up.url}/t/{table.id}")
    button(page, "Summary").click()
    expect(page.locator(".transfers li")).to_have_count(1)
    page.get_by_role("dialog").get_by_role("link", name="The club").click()
    expect(page.locator(".listing .current")).to_have_count(1)
    button(page, "Benny").click()
    page.get_by_label("The same person as").select_option(
        page.locator("option", has_text="Ben ·").get_attribute("value")
    )
    button(page, "Merge the two").click()
    expect(page.locator(".standings tbody tr")).to_have_count(2)
    expect(page.locator(".chart polyline")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "דנה,2," in download.value.path().read_text("utf-8-sig")
    assert serious_faults(page) == []

    guest = visit(browser, url, locale="he")
    expect(guest.locator(".night")).to_have_count(2)
    assert guest.locator(".standings button").count() == 0 and serious_faults(guest) == []
    assert "שני שחקנים · יד אחת" in guest.locator(".night").first.inner_text()
    expect(page.locator(".night").first).to_contain_text("2 players · 1 hand")
    button(page, "Start a new season").click()
    button(page, "Start a new season").click()
    expect(page.locator(".night")).to_have_count(0)
    button(page, "Rename this season").click()
    page.get_by_label("Its name").fill("Winter")
    button(page, "Save").click()
    expect(page.get_by_label("Season", exact=True).locator("option")).to_have_text(
        ["Season 1", "Winter"]
    )


def test_the_owners_link_makes_him_the_host_of_a_game(browser, heads_up):
    heads_up.table("Ada", "Ben", start=False)
    expect(visit(browser, f"{heads_up.url}/owner").get_by_role("alert")).to_contain_text(
        "owner's link"
    )
    page = visit(browser, f"{heads_up.url}/owner#token={heads_up.owners_token()}")
    button(page, "Manage").click()
    button(page, "Take over").click()
    assert serious_faults(page) == []
    button(page, "Take over").click()
    button(page, "Start").click()
    expect(page.locator(".seat .card").first).to_be_visible()


def test_a_long_ante_is_not_cut_short_and_a_summary_is_copied_as_lines(browser, heads_up):
    table = heads_up.table("Ada", "Ben", stakes="500/1000", timer=0, pause=99)
    page = visit_as(browser, table, "Ada", locale="he")
    assert cut_short(page, "h1 bdi") == []
    table.finish_hand()
    table.do("host", "end")
    page = visit_as(browser, table, "Ada", permissions=["clipboard-read"])
    button(page, "Summary").click()
    button(page, "Copy").click()
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[1:] == ["Ada: +375", "Ben: −375", "", "To settle up", "Ben → Ada: 375"]
