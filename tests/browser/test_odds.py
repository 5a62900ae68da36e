"""Razz and hi-lo on the odds page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import DESKTOP, PHONE, serious_faults, visit
from support.serving import serving

from sevenstud.equity import calculate

pytestmark = pytest.mark.slow
COMPILING = 120_000  # ms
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


@pytest.mark.parametrize(("size", "locale"), [(PHONE, "he"), (PHONE, "en"), (DESKTOP, "en")])
def test_the_game_is_chosen_answered_and_kept_in_the_address(browser, site, size, locale):
    page = visit(browser, site.url + QUESTION, size, locale)
    expect_answer(page, "high")
    for variant in ("razz", "hilo"):
        page.select_option("[name=variant]", variant)
        player = expect_answer(page, variant)
        assert page.url.endswith(f"&variant={variant}")
        expect(page.locator(".kinds tbody tr")).to_have_count(10)
        expect(page.locator(".kinds")).not_to_contain_text("odds.")
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert serious_faults(page) == []
    chances = [f"{100 * each:.1f}" for each in (player.scoops, player.wins_high, player.wins_low)]
    expect(page.locator(".share small bdi")).to_contain_text(chances)
    expect(page.locator(".kinds td").first).to_contain_text(f"{100 * player.makes_low:.1f}")

    friend = visit(browser, page.url, size, locale)
    expect(friend.locator("[name=variant]")).to_have_value("hilo")
    expect_answer(friend, "hilo")
    friend.select_option("[name=variant]", "high")
    expect_answer(friend, "high")
    assert "variant" not in friend.url


def test_an_unknown_game_in_the_address_is_stud_high(browser, site):
    expect_answer(visit(browser, f"{site.url}{QUESTION}&variant=omaha"), "high")


@pytest.mark.parametrize("variant", ["high", "hilo", "razz"])
def test_every_example_is_a_range_in_its_game(browser, site, variant):
    page = visit(browser, f"{site.url}/odds?variant={variant}")
    expect(page.locator("details code").first).to_be_attached()
    for example in page.locator("details code").all_text_contents():
        assert calculate([example, "*"], variant=variant, trials=1).players[0].holdings > 1


@pytest.mark.parametrize("locale", ["en", "he"])
def test_the_picker_stays_put_when_a_hi_lo_answer_comes(browser, site, locale):
    page = visit(browser, f"{site.url}/odds?variant=hilo", PHONE, locale)
    before = page.locator(".picker").bounding_box()
    page.locator(".player input").first.fill("{LLL}")
    expect(page.locator(".share b")).to_have_count(2, timeout=COMPILING)
    assert page.locator(".picker").bounding_box() == before
