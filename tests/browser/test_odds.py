"""Razz and hi-lo on the odds page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import COMPILING, DESKTOP, PHONE, serious_faults, visit
from support.serving import serving

from sevenstud.equity import calculate

pytestmark = pytest.mark.slow
HANDS = ["As2s3d7c", "4h5h6cKd"]
QUESTION = f"/odds?hand={HANDS[0]}&hand={HANDS[1]}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as site:
        yield site


def expect_answer(page, variant):
    players = calculate(HANDS, variant=variant).players
    shares = [re.compile(f"{100 * player.equity:.2f}") for player in players]
    expect(page.locator(".share b")).to_have_text(shares, timeout=COMPILING)
    return players[0]


def test_the_game_is_chosen_answered_and_kept_in_the_address(browser, site):
    page = visit(browser, f"{site.url}{QUESTION}&variant=omaha", PHONE, "he")
    expect_answer(page, "high")
    for variant in ("razz", "hilo"):
        page.select_option("[name=variant]", variant)
        player = expect_answer(page, variant)
        assert page.url.endswith(f"&variant={variant}")
        expect(page.locator(".kinds tbody tr")).to_have_count(10)
        expect(page.locator(".kinds")).not_to_contain_text("odds.")
        assert serious_faults(page) == []
    chances = [f"{100 * each:.1f}" for each in (player.scoops, player.wins_high, player.wins_low)]
    expect(page.locator(".share small bdi")).to_contain_text(chances)
    expect(page.locator(".kinds td").first).to_contain_text(f"{100 * player.makes_low:.1f}")

    page.reload()
    expect(page.locator("[name=variant]")).to_have_value("hilo")
    expect_answer(page, "hilo")
    page.select_option("[name=variant]", "high")
    expect_answer(page, "high")
    assert "variant" not in page.url


def test_every_example_is_a_range_and_the_picker_stays_put_when_an_answer_comes(browser, site):
    page = visit(browser, f"{site.url}/odds")
    for variant in ("high", "razz", "hilo"):
        page.select_option("[name=variant]", variant)
        examples = page.locator("details code").all_text_contents()
        assert len(examples) > 3
        for example in examples:
            assert calculate([example, "*"], variant=variant, trials=1).players[0].holdings > 1
    before = page.locator(".picker").bounding_box()
    page.locator(".player input").first.fill("{LLL}")
    expect(page.locator(".share b")).to_have_count(2, timeout=COMPILING)
    assert page.locator(".picker").bounding_box() == before


NAMED = "/odds?hand=As Ah Kd&hand=?? ?? 9s&name=Ann&name=Bob&dead=2c"


def pick(page, code):
    page.locator(f'.picker [data-card="{code}"]').click()


def test_a_new_card_takes_the_place_of_one_that_was_taken_out_and_the_link_follows(browser, site):
    page = visit(browser, site.url + NAMED, DESKTOP, permissions=["clipboard-read"])
    for where, out, new in [(".picker", "Ah", "Jh"), (".slots", "Jh", "Qh")]:
        page.locator(f'{where} [data-card="{out}"]').click()
        pick(page, new)
    page.locator(".player").last.locator(".slots button").nth(1).click()
    pick(page, "9d")
    pick(page, "3c")
    values = [box.input_value() for box in page.locator(".entries input").all()]
    assert values == ["As Qh Kd", "?? 9d 9s 3c", "2c", ""]
    page.locator(".player input").first.press("End")
    page.keyboard.type(" 7c")
    page.get_by_role("button", name="Copy link").click()
    link = page.evaluate("navigator.clipboard.readText()")
    assert "hand=As+Qh+Kd+7c&" in link
    page.goto(link)
    expect(page.locator(".player .field > span")).to_have_text(["Ann", "Bob"])
    expect(page.locator(".share b")).to_have_count(2, timeout=COMPILING)
    assert serious_faults(page) == []
    page.locator(".player input").last.fill("(QQ,JJ)Tc")
    expect(page.locator(".share").last).to_contain_text("9 holdings")
    page.locator(".player input").last.fill("As")
    expect(page.locator(".warning")).to_contain_text("As")


def test_a_new_question_hangs_up_on_the_last_and_a_lost_one_can_be_asked_again(browser, site):
    page = visit(browser, f"{site.url}/odds")
    page.route("**/api/v1/odds", lambda route: None)
    with page.expect_request("**/api/v1/odds"):
        pick(page, "As")
    with page.expect_event("requestfailed"):
        pick(page, "Ah")
    page.unroute_all()
    page.route("**/api/v1/odds", lambda route: route.fulfill(status=502, body="<h1>A proxy</h1>"))
    pick(page, "Kd")
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".share b")).to_have_count(2, timeout=COMPILING)
