"""A television as the table, and phones that show only their own cards."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    SIDEWAYS,
    SMALL_PHONE,
    TELEVISION,
    button,
    cut_short,
    in_each_size,
    out_of_sight,
    serious_faults,
    tokens_of,
    visit,
    visit_as,
)
from support.deals import LADDER, first_deal
from support.notation import NAMES
from support.serving import all_in, serving

pytestmark = pytest.mark.slow
NEARBY = "http://192.168.1.5:7777"


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, first_deal(*LADDER), nearby_url=NEARBY) as site:
        yield site


def test_a_big_screen_has_no_hidden_card_and_no_control_even_in_the_hosts_browser(browser, site):
    table = site.table(*NAMES[:4], timer=0, pause=99)
    host = visit_as(browser, table, "Ada", host=True)
    button(host, "Invite").click()
    expect(host.locator("dialog")).to_contain_text("only on your own network")
    button(host, "Big screen").click()
    path = f"/t/{table.id}/screen"
    expect(host.get_by_label("The link")).to_have_value(NEARBY + path)

    screen = visit(browser, site.url + path, TELEVISION, stored=tokens_of(table, "Ada", host=True))
    expect(screen.locator(".seat .card:not(.back)")).to_have_count(4)
    expect(screen.locator(".back")).to_have_count(8)
    expect(screen.locator("figure")).to_have_text("Scan to join")
    assert screen.locator(".qr").evaluate("qr => qr.decode().then(() => qr.naturalWidth)") > 0
    assert screen.locator("button, a, input, select, .me").count() == 0
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(screen.locator(".name, .stack, .status p, aside li").evaluate_all(sizes)) >= 22

    table.finish_hand()
    expect(screen.locator(".status")).to_contain_text("Ada wins")
    table.do("host", "end")
    following = site.ask(table.tokens["host"], f"{table.path}/again").json()["table"]
    screen.wait_for_url(f"**/t/{following}/screen")


def test_in_a_tournament_it_shows_the_clock_the_stakes_and_who_is_left(browser, site):
    settings = {"no_limit": True, "timer": 0, "pause": 99, "seats": 6}
    table = site.table(*NAMES, *"WXYZ", tournament={"level_minutes": 10}, **settings)
    screen = visit(browser, f"{site.url}/t/{table.id}/screen?watch=2", TELEVISION)
    names = [seat["name"] for seat in table.get(None, "?watch=2").json()["seats"]]
    expect(screen.locator(".seat .name")).to_have_text(names)
    expect(screen.locator(".level")).to_have_text(re.compile(r"Level 1(10:00|9:\d\d)"))
    expect(screen.locator("aside")).to_contain_text(re.compile("ante 5.*ante 8.*12 left.*5 more"))
    expect(screen.locator("figure")).to_have_text("Scan to watch")
    assert cut_short(screen, "aside :is(li, h1, h2, figcaption)") == []


def test_it_does_not_give_away_how_an_all_in_ends(browser, site):
    structure = {"late_levels": 1}
    table = site.table(*NAMES[:2], no_limit=True, timer=0, pause=99, tournament=structure)
    screen = visit(browser, f"{site.url}/t/{table.id}/screen", TELEVISION, clock=True)
    expect(screen.locator(".seat")).to_have_count(2)
    table.finish_hand(all_in)
    expect(screen.locator(".status")).to_contain_text("All-in")
    expect(screen.locator("aside h2")).to_have_text("2 left")
    expect(screen.locator("figure")).to_have_text("Scan to join")
    screen.clock.run_for(9000)
    expect(screen.locator(".champion")).to_contain_text("wins the tournament")


def test_his_down_cards_are_nowhere_in_the_page_until_he_holds_them(browser, site):
    table = site.table(*NAMES[:4], timer=0, pause=99, no_limit=True)
    while table.view()["hand"]["street"] < 7 or table.to_act() != "Ada":
        table.move()
    page = visit_as(browser, table, "Ada")
    button(page, "Menu").click()
    page.get_by_label("Show only my cards").click()
    page.goto(f"{site.url}/t/{site.table().id}")
    page.fill("[name=name]", "Ada")
    page.keyboard.press("Enter")
    expect(page.locator(".own-cards")).to_be_visible()  # It holds for the evening's other games.
    page.go_back()
    secrets, pad = page.locator("[data-card=Qs], [data-card=Qh], .ranking"), page.locator(".peek")
    expect(page.locator(".seat .card")).to_have_count(7)
    assert secrets.count() == 0 and "queen of spades" not in page.content()
    for hold, let_go in [
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down("Space"), lambda: page.keyboard.up("Space")),
    ]:
        pad.hover()
        hold()
        expect(secrets).to_have_count(3)
        let_go()
        expect(secrets).to_have_count(0)
    for _ in in_each_size(page, SMALL_PHONE, SIDEWAYS):
        assert out_of_sight(page, ".moves .row button") == [] and serious_faults(page) == []
        felt = page.locator(".felt").bounding_box()
        for card in page.locator(".seat .card").all():
            box = card.bounding_box()
            assert felt["y"] <= box["y"] <= felt["y"] + felt["height"] - box["height"]
