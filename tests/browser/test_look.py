"""The table as it is drawn: nothing covers a card, and the eye is led to what matters."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from support.browsing import (
    DESKTOP,
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    TELEVISION,
    cut_short,
    in_each_size,
    out_of_sight,
    overlap,
    serious_faults,
    visit_as,
)
from support.deals import QUARTERED, first_deal
from support.notation import NAMES
from support.serving import seeded, serving

pytestmark = pytest.mark.slow
SIZES = SMALL_PHONE, PHONE, SIDEWAYS, {"width": 768, "height": 1024}, DESKTOP, TELEVISION
UP_CARDS = ".seat > .cards > .slot .card, .me .card, .common .card"


def boxes(page, selector):
    return list(filter(None, [each.bounding_box() for each in page.locator(selector).all()]))


def raise_by_little(options):
    return {"action": "raise", "to": options["raise_to"][0]}


@pytest.mark.parametrize(
    ("players", "locale", "tournament"),
    [(8, "en", {}), (8, "he", None), (6, "en", None), (4, "he", {})],
)
def test_with_a_bet_at_every_seat_nothing_lies_on_anything_else(
    browser, tmp_path, players, locale, tournament
):
    settings = {"no_limit": True, "variant": "hilo", "ante": 100, "stack": 50_000, "timer": 600}
    with serving(tmp_path, seeded(4)) as site:
        table = site.table(*NAMES[:players], pause=99, tournament=tournament, **settings)
        while table.view()["hand"]["street"] < 7:
            table.move()
        for _ in range(players):
            table.move(raise_by_little)
        page = visit_as(browser, table, table.to_act(), locale=locale)
        expect(page.locator(".wager")).to_have_count(players)
        for size in in_each_size(page, *SIZES):
            assert out_of_sight(page, f"{UP_CARDS}, .moves button") == [], size
            things = boxes(page, ".seat > .cards, .plate, .wager, .title, .pot, .common")
            assert [pair for pair in combinations(things, 2) if overlap(*pair)] == [], size
            (cloth,) = boxes(page, ".oval")
            assert all(overlap(box, cloth) for box in boxes(page, ".wager, .plate")), size
            tallest = max(box["height"] for box in boxes(page, ".avatar, .name"))
            assert min(box["height"] for box in boxes(page, UP_CARDS)) > tallest
            assert serious_faults(page) == [], size

        table.finish_hand()
        expect(page.locator(".winner").first).to_be_visible()
        for size in in_each_size(page, *SIZES):
            assert out_of_sight(page, UP_CARDS) == cut_short(page, ".status .result > b") == [], (
                size
            )
            assert serious_faults(page) == [], size


def test_each_player_has_his_own_colour_and_his_initial(browser, ladder):
    page = visit_as(browser, ladder.table(*NAMES[:6], "נועה", "(zed)"), "Ada")
    avatars = page.locator(".avatar")
    expect(avatars).to_have_text([*(name[0] for name in NAMES[:6]), "נ", "z"])
    colours = avatars.evaluate_all("all => all.map((a) => getComputedStyle(a).backgroundColor)")
    assert len(set(colours)) == 8


def test_the_cards_that_won_stand_out_and_each_seat_names_its_half(browser, tmp_path):
    with serving(tmp_path, first_deal(*QUARTERED)) as site:
        table = site.table(*NAMES[:3], variant="hilo", pause=99)
        table.finish_hand()
        page = visit_as(browser, table, "Noa")
        expect(page.locator(".badge.half")).to_have_text(["High + low", "Low"])
        expect(page.locator(".winner .ranking")).to_have_text(
            [re.compile("^Flush.* · 7-4 low"), "7-4 low"]
        )
        lit = page.get_by_role("group", name="Ben").locator(".wins .card")
        codes = lit.evaluate_all("cards => cards.map((card) => card.dataset.card)")
        assert sorted(codes) == ["2d", "3h", "4s", "7d", "Ad"]
        expect(lit.first).to_have_css("filter", "none")
        expect(page.locator(".spare .card").first).to_have_css("filter", "brightness(0.55)")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_all_stands_still_for_someone_who_asks_for_less_motion(browser, heads_up, motion, moves):
    table = heads_up.table("Ada", "Ben", pause=99)
    record = """started = new Set();
    for (const type of ["animationstart", "transitionstart"])
      addEventListener(type, (e) => e.target.closest(".felt") && started.add(e.animationName))"""
    page = visit_as(browser, table, "Ada", reduced_motion=motion, script=record)
    table.move()
    expect(page.locator(".wager")).to_be_visible()
    table.finish_hand()
    expect(page.locator(".winner")).to_be_visible()
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    started = set(page.evaluate("[...started]"))
    assert {"deal", "turn-over", "to-pot"} <= started if moves else started == set()
