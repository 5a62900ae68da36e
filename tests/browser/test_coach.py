"""The coach, and finding one's way about a review, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    COMPILING,
    DESKTOP,
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    cut_short,
    in_each_size,
    out_of_sight,
    sent_by,
    serious_faults,
    tokens_of,
    until_pressable,
    visit,
    visit_as,
)
from support.histories import RAKED
from support.serving import seeded, serving

pytestmark = pytest.mark.slow
# Ann throws her aces away on the end, for one bet.
FOLDED = (
    RAKED[: RAKED.index("Ann: bets $2\nBob: calls $2\n*** SHOW")].replace("0001:", "0002:")
    + """Ann: checks
Bob: bets $2
Ann: folds
Uncalled bet ($2) returned to Bob
Bob collected $8.50 from pot
*** SUMMARY ***
Total pot $8.80 | Rake $0.30
"""
).replace("Jh] [6c]", "Jh] [Ac]")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), seeded(4)) as site:
        yield site


def reviewing(browser, site, text, locale="en", **details):
    return upload(visit(browser, f"{site.url}/review", PHONE, locale, **details), text)


def upload(page, text):
    file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("[name=files]", file)
    expect(page.locator(".hand-list button").first).to_be_visible(timeout=COMPILING)
    return page


def go_to_the_end(page):
    page.locator(".hand-list button").first.click()
    page.locator(".steps button").last.click(timeout=COMPILING)
    return page.locator(".status")


def test_a_blunder_leads_from_the_report_to_its_hand_and_to_practice(browser, site):
    page = reviewing(browser, site, f"{RAKED}\n\n{FOLDED}", "he", guarded=True)
    expect(page.locator(".faults .blunder")).to_be_visible(timeout=COMPILING)
    assert serious_faults(page) == []
    page.locator(".report .practise").click()
    page.wait_for_url("**/practice?source=review*")
    page.go_back()
    page.locator(".faults").last.locator("button").first.click()
    expect(page.locator(".hand-list button")).to_have_count(1)
    expect(page.locator(".hand-list button")).to_be_in_viewport()
    assert serious_faults(page) == []
    page.locator(".hand-list button").click()
    expect(page.locator(".status .blunder")).to_be_visible()
    expect(page.locator(".advice tbody tr")).to_have_count(3)
    expect(page.locator(".bars")).to_be_visible()
    assert not re.search(r"[a-z]\.[a-z]|[{}]", page.locator("body").inner_text())
    assert cut_short(page, ".status p") == [] and serious_faults(page) == []

    # With a leak in view, only its mistakes are dealt: here, the fold on the end.
    page.go_back()
    page.locator(".report .practise").click()
    for _ in range(2):
        expect(page.locator('.me [data-card="Ac"]')).to_be_visible()
        until_pressable(page)
        page.locator(".moves .stay").click()
        until_pressable(page)
        page.locator(".moves .primary").click()
    expect(page.locator('.me [data-card="Ac"]')).to_be_visible()
    until_pressable(page)
    expect(page.locator(".grade")).to_have_count(0)
    page.locator(".moves .fold").dblclick()
    expect(page.locator(".status .blunder")).to_be_visible()
    assert serious_faults(page) == []


def test_practice_deals_what_was_chosen_and_the_same_again_after_a_reload(browser, site):
    page = visit(browser, f"{site.url}/practice?source=mistakes")
    expect(page.get_by_role("status")).to_contain_text("No mistakes")
    page.get_by_role("button", name="Choose spots").click()
    for name, value in {"source": "new", "variant": "razz", "street": "6", "players": "3"}.items():
        page.select_option(f"[name={name}]", value)
    until_pressable(page, "dialog")
    page.locator("dialog").get_by_role("button", name="Deal").click()
    expect(page.locator(".centre")).to_contain_text("RazzSixth street", timeout=COMPILING)
    expect(page.locator(".seat")).to_have_count(3)
    cards = page.locator(".felt").aria_snapshot()
    page.reload()
    expect(page.locator(".seat")).to_have_count(3)
    assert page.locator(".felt").aria_snapshot() == cards


def test_a_doubtful_hand_says_so_until_a_good_copy_takes_its_place(browser, site):
    page = reviewing(browser, site, RAKED.replace("Ann collected", "Bob collected"))
    expect(page.locator(".report")).to_contain_text("1 hand not judged")
    expect(go_to_the_end(page)).to_contain_text(re.compile("Disputed: .+By the rules"))
    page.go_back()
    expect(upload(page, RAKED).locator(".report")).to_contain_text(
        "1 of 1 hand judged", timeout=COMPILING
    )
    upload(page, RAKED[: RAKED.index("*** 6th")].replace("0001:", "0003:"))
    page.locator(".hand-list button", has_text="Un").click()
    page.locator(".steps button").last.click()
    expect(page.locator(".status")).to_contain_text(re.compile("Un.+: .+no further"))


def test_a_hand_that_does_not_come_is_tried_again_and_ends_as_the_house_paid(browser, site):
    page = reviewing(browser, site, RAKED)
    page.context.set_offline(True)
    page.locator(".hand-list button").click()
    expect(page.get_by_role("alert")).to_have_text("The server cannot be reached.")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    page.locator(".moments button", has_text="Ann: Complete").click()
    expect(page.locator(".status .grade")).to_be_visible(timeout=COMPILING)
    page.locator(".steps button").last.click()
    expect(page.locator(".status")).to_contain_text(re.compile(r"Ann wins \$12.50.*rake of \$0.30"))
    expect(page.get_by_role("link", name="Odds")).to_have_count(0)


def test_a_hand_that_the_server_fails_on_does_not_hold_up_the_rest(browser, site):
    page = visit(browser, f"{site.url}/review")
    failure = {"status": 500, "json": {"code": "server_error", "message": ""}}
    page.route("**/coaching?*", lambda route: route.fulfill(**failure), times=1)
    upload(page, f"{RAKED}\n\n{FOLDED}")
    expect(page.locator(".report")).to_contain_text(
        "1 of 2 hands judged · 1 hand not judged", timeout=COMPILING
    )


def test_a_phone_keeps_what_he_is_looking_at_in_view(browser, site):
    hands = [RAKED.replace("0001:", f"01{number:02}:") for number in range(30)]
    page = reviewing(browser, site, "\n\n".join(hands))
    page.get_by_role("button", name="Stop").click()
    page.locator(".hand-list button").nth(25).click()
    page.locator(".moments button").last.click(timeout=COMPILING)
    expect(page.locator(".felt")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="All hands").click()
    expect(page.locator(".hand-list button").nth(25)).to_be_in_viewport()


def test_a_page_opened_from_a_table_tells_of_his_turn_and_leads_back(browser, site):
    table = site.table("Ada", "Ben", timer=300)
    waiting = "Ben" if table.to_act() == "Ada" else "Ada"
    page = visit(browser, f"{site.url}/help?table={table.id}", stored=tokens_of(table, waiting))
    expect(page.locator(".way-back")).to_have_text("Back to the table")
    table.move(lambda options: {"action": "raise", "to": options["raise_to"][0]})
    way_back = page.get_by_role("link", name=re.compile(r"Your turn · \d+ s"))
    for name in ("Review", "Odds", "Practice"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("h1")).to_have_text(name)
        expect(way_back).to_be_visible()
    way_back.click()
    expect(page.locator(".moves .stay")).to_be_visible()


def test_a_hint_waits_for_the_host_and_makes_no_move(browser, site):
    table = site.table("Ada", "Ben", timer=0)
    page = visit_as(browser, table, table.to_act(), locale="he")
    buttons = page.locator(".bar button")
    before = buttons.count()
    table.do("host", "hints_on")
    expect(buttons).to_have_count(before + 1)
    expect(page.locator(".game-news")).to_contain_text("הרמזים")
    buttons.first.click()
    page.locator(".hint summary").first.click(timeout=COMPILING)
    expect(page.locator(".hint .advice")).to_be_visible()
    for _ in in_each_size(page, SMALL_PHONE, SIDEWAYS, DESKTOP):
        assert out_of_sight(page, ".me .card, .moves button") == []
    assert serious_faults(page) == [] and sent_by(page) == []
    table.move()
    expect(page.locator(".hint")).to_have_count(0)
