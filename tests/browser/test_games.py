"""Razz, hi-lo and tables of several games."""

from random import Random

import pytest
from playwright.sync_api import expect
from support.browsing import cut_short, in_each_size, serious_faults, visit, visit_as
from support.deals import QUARTERED, deck_for, first_deal
from support.notation import NAMES
from support.serving import all_in, eventually, fold, seeded, serving

from sevenstud import Deck

pytestmark = pytest.mark.slow


def test_a_mixed_table_goes_through_a_change_of_game_a_restart_and_a_quartered_pot(
    browser, tmp_path
):
    # Ada has the button again in the fourth hand.
    decks = [deck_for(*QUARTERED[1:], QUARTERED[0]), *(Deck.shuffled(Random(n)) for n in range(3))]
    with serving(tmp_path, decks.pop) as site:
        table = site.table("Ada", "Ben", "Noa", mix=["razz", "hilo"], timer=0, pause=99)
        ada, ben = visit_as(browser, table, "Ada"), visit_as(browser, table, "Ben", locale="he")
        for news in (
            "2 more hands of Razz before Stud hi-lo",
            "1 more hand of Razz",
            "Next hand: Stud hi-lo",
        ):
            expect(ada.locator(".game")).to_have_text("Razz")
            table.finish_hand(fold)
            expect(ada.locator(".game-news")).to_contain_text(news)
            table.next_hand()
        expect(ada.locator(".game-news")).to_contain_text("Now Stud hi-lo! High and low split")
        expect(ada.locator(".me .ranking")).to_have_text("High card, ace · Low so far: 4-2-A")
        ben.locator(".moves .stay").click()
        eventually(lambda: table.to_act() == "Noa")
    with serving(tmp_path, port=site.port) as table.site:
        expect(ben.locator(".game")).to_have_text("סטאד היי־לו")
        while not (view := table.view())["hand"]["over"]:
            if page := {"Ada": ada, "Ben": ben}.get(table.to_act()):
                page.locator(".moves .stay").click()
                eventually(lambda view=view: table.view()["turn"] > view["turn"])
            else:
                table.move()
        high, low = ada.locator(".status .result").first, ada.locator(".status .result").last
        expect(high).to_contain_text("High half: Ada wins 23Flush, ace high")
        expect(low).to_contain_text(
            "Low half (22) is split: Ada wins 11, Ben wins 11Seven-four low"
        )
        expect(low).to_contain_text("a quarter of the pot each")
        five = low.locator(".card").evaluate_all("all => all.map((card) => card.dataset.card)")
        assert five == ["7c", "4c", "3c", "2c", "Ac"]
        expect(ada.get_by_role("group", name="Ben")).to_contain_text("7-4 low")
        expect(ben.locator(".status")).to_contain_text("רבע קופה")
        expect(ada.locator(".log h3").last).to_have_text("Hand 4 · Stud hi-lo")
        assert serious_faults(ben) == ada.faults == []


@pytest.mark.parametrize(("variant", "locale"), [("hilo", "he"), ("hilo", "en"), ("razz", "en")])
def test_a_showdown_of_eight_fits_a_phone(browser, tmp_path, variant, locale):
    with serving(tmp_path, seeded(4)) as site:
        table = site.table(*NAMES, variant=variant, pause=99)
        table.finish_hand()
        page = visit_as(browser, table, "Ada", locale=locale)
        expect(page.locator(".seat:not(.winner) .ranking").nth(5)).to_be_visible()
        for size in in_each_size(page):
            assert (
                cut_short(page, ".ranking, .game, .name, .status .result > b, .status .note") == []
            )
            assert page.evaluate("document.documentElement.scrollHeight") == size["height"]


def test_a_low_result_says_why_and_a_pair_in_razz_does_not_hide_the_draw(browser, tmp_path):
    # The button moves, so Ada's cards come second and first in turn. A game lasts two hands.
    hands = {
        "No low, so high takes all": ("Ad 2d 3h 4s 9d Th Js", "Kc Kd 2c Qd Jh 7s 7d"),
        "Ben scoops 30": ("Kc Kd Kh 2c 9d Jh 7s", "Ad 2d 3h 4s 5d Th Qs"),
        "Ada wins 30Seven-five-three low": ("7d 5h 4h 2d Ad Qh Qs", "7c 5d 3c 2c Ac Kd Kh"),
    }
    decks = (deck_for(*cards) for cards in [*hands.values(), ("2c 2d 7h", "3c 4c Kd")])
    with serving(tmp_path, decks.__next__) as site:
        table = site.table("Ada", "Ben", variant="hilo", mix=["hilo", "razz"], pause=99)
        page = visit_as(browser, table, "Ada")
        for words in hands:
            table.finish_hand()
            expect(page.locator(".status")).to_contain_text(words)
            table.next_hand()
        expect(page.locator(".me .ranking")).to_have_text("Pair of twos · Low so far: 7-2")


def test_a_host_opens_a_dealers_choice_and_chooses(browser, heads_up):
    page = visit(browser, heads_up.url)
    page.get_by_role("button", name="Host a table").click()
    page.fill("[name=name]", "Ada")
    page.select_option("[name=game]", "dealers_choice")
    for game in ("Stud high", "Stud hi-lo"):
        page.get_by_role("checkbox", name=game).uncheck()
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator("#refusal")).to_have_text("Games: Choose at least two.")
    page.get_by_role("checkbox", name="Stud hi-lo").check()
    page.get_by_role("button", name="Open the table").click()
    for label in ("Add a bot", "Start"):
        page.get_by_role("button", name=label).click()
    expect(page.locator(".controls button")).to_have_text(["Stud hi-lo", "Razz"])
    expect(page).to_have_title("● Your turn")
    page.get_by_role("button", name="Razz").click()
    expect(page.locator(".game-news")).to_contain_text("Razz")
    expect(page.locator(".stage.razz .me .card")).to_have_count(3)


def test_the_game_and_the_bots_can_be_chosen_and_pros_are_not_there_by_default(browser, heads_up):
    def bots_played():
        page.get_by_role("button", name="Play against bots").click()
        expect(page.locator(".game")).to_have_text("Razz")
        seats = heads_up.get(f"/tables/{page.url.rpartition('/')[2]}").json()["seats"]
        return {seat["bot"] for seat in seats} - {None}

    page = visit(browser, heads_up.url)
    page.get_by_label("The game against bots").select_option("razz")
    expect(page.locator("main")).to_contain_text("Sharks know only stud high")
    assert "pro" not in bots_played()
    page.goto(heads_up.url)
    page.get_by_label("The bots' level").select_option(label="Pro bots")
    expect(page.locator("main")).not_to_contain_text("Sharks")
    assert bots_played() == {"pro"}


@pytest.mark.parametrize(
    ("viewer", "locale"), [("Ben", "he"), ("Max", "en")], ids=["winner", "with a rebuy button"]
)
def test_three_pots_with_both_halves_and_quarters_fit_with_eight_players(
    browser, tmp_path, locale, viewer
):
    with serving(tmp_path, seeded(508)) as site:
        table = site.table(*NAMES, start=False, variant="hilo", no_limit=True, pause=0.01, timer=0)
        page = visit_as(browser, table, viewer, locale=locale)
        table.start_with([301, 201, 101, 301, 301, 301, 101, 201])
        table.room.may_deal = lambda *_: False
        table.finish_hand(all_in)
        expect(page.locator(".status .result")).to_have_count(6)
        assert cut_short(page, ".ranking, .game, .status .result > b, .status .note") == []
        assert page.evaluate("document.documentElement.scrollHeight") == 640


def test_a_side_pot_that_the_others_gave_up_is_no_scoop(browser, tmp_path):
    deal = first_deal("Ad 2d 3h 4s 5d Th Qs", "Kc Kd Jc 9h", "Qc 7c 9c 4h 2h Jd 2s")
    with serving(tmp_path, deal) as site:
        table = site.table("Ada", "Ben", "Noa", start=False, variant="hilo", pause=0.01, timer=0)
        table.start_with([15, 500, 500])
        table.room.may_deal = lambda *_: False
        for choose in (None, all_in, None, fold):
            table.move(choose)
        page = visit_as(browser, table, "Ben")
        main, side = page.locator(".status .result").first, page.locator(".status .result").last
        expect(main).to_contain_text("Ada scoops 45")
        expect(side).to_have_text("Side pot: Noa wins 20Everyone else in this pot folded.")
        expect(page.get_by_role("group", name="Noa")).to_contain_text("No low")


def test_whoever_sat_out_through_a_change_of_game_is_told_when_he_is_back(browser, ladder):
    table = ladder.table("Ada", "Ben", "Noa", mix=["high", "razz"], timer=0)
    table.do("Ada", "sit_out")
    for _ in range(3):
        table.finish_hand(fold)
    table.do("Ada", "sit_in")
    table.finish_hand(fold)
    ada, ben = (visit_as(browser, table, name) for name in ("Ada", "Ben"))
    for page in (ada, ben):
        expect(page.locator(".log h3")).to_have_count(5)
    expect(ada.locator(".game-news")).to_contain_text("Now Razz!")
    expect(ben.locator(".game-news")).to_be_empty()
