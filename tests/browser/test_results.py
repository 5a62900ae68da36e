"""A player always knows how a hand ended."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    COMPILING,
    cut_short,
    freeze,
    in_each_size,
    serious_faults,
    visit_as,
)
from support.deals import first_deal
from support.notation import NAMES
from support.serving import all_in, eventually, fold, seeded, serving, uneven_table

from sevenstud.server.tables import run_out

pytestmark = pytest.mark.slow
LONG = (
    "Alexandria Montgomery-Sm",
    "דנה Dana",
    "אברהם יהושע בן־ציון הלוי",
    "Bartholomew Featherstone",
)


def face_up(page):
    return page.locator(".seat .card:not(.back)")


def test_an_all_in_runs_out_a_street_at_a_time_and_gives_nothing_away(browser, ladder):
    table = uneven_table(ladder, NAMES[:4], pause=99)
    page = visit_as(browser, table, "Noa", clock=True)
    freeze(page)
    table.finish_hand(all_in)
    for street in (3, 4, 5, 6):
        expect(face_up(page)).to_have_count(4 * street)
        expect(page.locator(".badge.chance")).to_have_count(4, timeout=COMPILING)
        expect(page.locator(".log .shows .card")).to_have_count(4 * sum(range(3, street + 1)))
        expect(page.locator(".seat .stack")).to_have_text(["0", "100", "0", "0"])
        expect(page.locator(".standings td:last-child")).to_have_text(["0"] * 4)
        expect(page.locator(".winner, .result, .controls button, .controls input")).to_have_count(0)
        if street == 5:
            expect(page.get_by_role("group", name="Ada").locator(".chance")).to_have_text(">99%")
        page.clock.run_for(2200 if street == 3 else 2000)
    expect(face_up(page)).to_have_count(28)
    expect(page.locator(".winner")).to_have_count(3)
    assert page.faults == []


def test_a_rebuy_does_not_tell_how_an_all_in_will_end(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0, pause=99)
    page = visit_as(browser, table, "Ada", clock=True)
    page.get_by_label("Menu").click()
    freeze(page)
    table.move(all_in)
    table.do("Ben", "rebuy")
    table.move()
    expect(face_up(page)).to_have_count(6)
    expect(page.locator(".standings td")).to_have_text(["1", "1,000", "0"] * 2)
    page.clock.run_for(1000)
    expect(page.get_by_role("button", name="Sit out")).to_be_enabled()
    expect(page.get_by_role("button", name="Rebuy")).to_be_disabled()


def age_the_run_out(table, seconds):
    shown = table.room.clocks[0].run_out
    shown.started -= seconds
    shown.ends -= seconds
    table.do("host", "show_dead")


def test_neither_review_nor_a_download_tells_how_an_all_in_will_end(browser, heads_up, monkeypatch):
    monkeypatch.setattr(run_out, "STREET_SECONDS", 99)
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0, pause=99)
    page = visit_as(browser, table, "Ada")
    table.finish_hand(all_in)
    page.get_by_label("Menu").click()
    expect(page.get_by_role("button", name="Download hands")).to_be_disabled()
    review = f"{heads_up.url}/review?table={table.id}&hand=0"
    page.goto(review)
    expect(page.get_by_role("status")).to_have_text("No hand has finished yet.")
    age_the_run_out(table, 1000)
    page.goto(review)
    expect(page.locator(".hand-list li")).to_have_count(1, timeout=COMPILING)


def test_whoever_comes_in_late_sees_the_result_and_not_the_run_out_again(browser, ladder):
    table = uneven_table(ladder, NAMES[:4], pause=99)
    table.finish_hand(all_in)
    age_the_run_out(table, 60)
    page = visit_as(browser, table, "Noa")
    assert page.locator(".winner").count() == 3


@pytest.mark.parametrize(
    ("locale", "hands"),
    [
        ("en", ["Full house, queens over sevens", "Pair of kings, ace kicker", "queen kicker"]),
        ("he", ["פול האוס, Q על 7", "זוג K, קיקר A", "קיקר Q"]),
    ],
)
def test_three_pots_and_long_names_can_be_read_whole(browser, ladder, locale, hands):
    table = uneven_table(ladder, LONG, pause=0.01)
    page = visit_as(browser, table, LONG[3], locale=locale)
    table.room.may_deal = lambda *_: False
    table.finish_hand(all_in)
    results = page.locator(".status .result")
    for is_paused in (False, True):
        if is_paused:
            table.do("host", "pause")
            expect(page.locator(".status > p")).to_have_count(1)
        expect(results).to_contain_text(list(LONG[:3]))
        expect(results).to_contain_text(["400", "300", "200"])
        expect(results).to_contain_text(hands)
        for size in in_each_size(page):
            assert (
                cut_short(page, ".status .result > b, .status .why > span, .ranking, .name") == []
            )
            assert page.evaluate("document.documentElement.scrollHeight") == size["height"]
    expect(page.locator(".me .ranking")).to_have_text(re.compile("High card, jack|קלף גבוה, J"))
    assert serious_faults(page) == []


def test_every_hand_at_a_full_showdown_is_named_in_readable_type(browser, tmp_path):
    with serving(tmp_path, seeded(4)) as site:
        table = site.table(*NAMES, pause=99)
        table.finish_hand()
        page = visit_as(browser, table, "Ada")
        expect(page.locator(".seat:not(.winner) .ranking")).to_have_count(7)
        sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        for _ in in_each_size(page):
            assert cut_short(page, ".ranking, .name, .stack, .status .why > span") == []
            assert min(page.locator(".felt :is(.name, .ranking, small)").evaluate_all(sizes)) >= 11


def test_a_split_says_so_and_who_got_the_odd_chip(browser, tmp_path):
    deal = first_deal("Ah Kh Qd 9c 7d 4s 2h", "As Kd Qc 9d 7h 4c 2d", "3s 5s 6c 8c Tc Jd Qh")
    with serving(tmp_path, deal) as site:
        table = site.table("Ada", "Ben", "Noa", pause=99)
        table.finish_hand()
        page = visit_as(browser, table, "Noa", locale="he")
        expect(page.locator(".status")).to_contain_text(
            "קופה (45) בחלוקה: 23 ל־\u2060Ben, 22 ל־\u2060Ada"
        )
        expect(page.locator(".status")).to_contain_text("הצ׳יפ העודף ל־Ben")


def test_the_log_survives_a_reload_and_fills_in_what_was_missed(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    for _ in range(10):
        table.finish_hand(fold)
    page = visit_as(browser, table, "Ada")
    headings = page.locator(".log h3")
    expect(headings).to_have_text([f"Hand {number}" for number in range(1, 12)])
    page.context.set_offline(True)
    page.evaluate("dispatchEvent(new Event('online'))")  # It drops its socket to connect afresh.
    expect(page.locator(".banner")).to_be_visible()
    for _ in range(3):
        table.finish_hand(fold)
    page.context.set_offline(False)
    expect(headings).to_have_text([f"Hand {number}" for number in range(1, 15)])

    page.get_by_role("button", name="Log").click()
    page.locator(".log").evaluate("log => { log.scrollTop = 100 }")
    table.finish_hand(fold)
    expect(headings).to_have_count(15)
    assert page.locator(".log").evaluate("log => log.scrollTop") == 100


def test_bets_are_chips_that_go_to_the_pot_and_then_to_the_winner(browser, ladder):
    table = ladder.table(*NAMES[:4], pause=99, timer=0)
    record = "addEventListener('animationstart', (e) => flown.push(e.target.className), true)"
    page = visit_as(
        browser, table, "Ada", reduced_motion="no-preference", script=f"flown = []; {record}"
    )
    flown = "kind => flown.filter((name) => String(name).includes(kind)).length"
    eventually(lambda: page.evaluate(flown, "to-pot") == 4)  # the antes
    for choose in (None, None, fold):
        table.move(choose)
    expect(page.locator(".seat .chips")).to_have_text(["10", "10"])
    table.move(fold)
    expect(page.locator(".seat .chips")).to_have_count(0)
    eventually(lambda: page.evaluate(flown, "to-pot") == 6)
    table.move(fold)
    eventually(lambda: page.evaluate(flown, "to-winner") == 1)
    dead = page.locator(".dead .card").evaluate_all("cards => cards.map((c) => c.dataset.card[0])")
    assert len(dead) == 4 and dead == sorted(dead, key="AKQJT98765432".index)


def test_those_who_go_out_together_are_told_of_their_tie(browser, ladder):
    settings = {"no_limit": True, "timer": 0, "pause": 0, "tournament": {"level_hands": 99}}
    table = ladder.table(*NAMES[:3], **settings)
    table.finish_hand(all_in)
    entrants = table.view()["tournament"]["entrants"]
    [loser, _] = [each["name"] for each in entrants if each["place"] == 2]
    page = visit_as(browser, table, loser)
    expect(page.locator(".game-news")).to_contain_text("You tied for place 2")
