"""The page in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    DESKTOP,
    HOME_NETWORK,
    serious_faults,
    until_pressable,
    visit,
    visit_as,
)
from support.notation import NAMES
from support.serving import eventually, fold, seeded, server_process, serving

from sevenstud import Deck, history
from sevenstud.server.tables import run_out

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=a()>"


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, seeded(4)) as site:
        yield site


def page_in_turn(pages):
    """Wait until someone is asked for a move, or all can see that the hand is over."""

    def settled():
        asked = [page for page in pages if page.locator(".moves:enabled").count()]
        return asked or (all(page.locator(".winner").count() for page in pages) and [None])

    return eventually(settled)[0]


def press(page, kind):
    turn = page.get_attribute("body", "data-turn")
    page.locator(f".moves .{kind}").first.click()
    expect(page.locator("body")).not_to_have_attribute("data-turn", turn)


def own_cards(page):
    expect(page.locator(".me .hole .card").first).to_be_visible()
    return page.locator(".me .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def test_three_friends_play_through_a_reload_a_restart_and_a_side_pot(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(run_out, "STREET_SECONDS", 0.1)
    with server_process(tmp_path) as site:
        ada = visit(browser, f"http://{HOME_NETWORK}:{site.port}", DESKTOP)
        ada.get_by_role("button", name="Host a table").click()
        ada.get_by_label("Your nickname").fill("Ada")
        ada.select_option("[name=limit]", "no_limit")
        ada.select_option("[name=timer]", "0")
        ada.get_by_label("Stack").fill("105")
        assert serious_faults(ada) == []
        ada.get_by_role("button", name="Open the table").click()
        ada.get_by_role("button", name="Invite friends").click()
        assert ada.evaluate("navigator.clipboard") is None
        ada.get_by_role("button", name="Copy").click()
        expect(ada.locator(".toast")).to_have_text("The link is copied.")
        link = ada.get_by_label("The table's link").input_value()
        ada.keyboard.press("Escape")

        pages = [ada, visit(browser, link), visit(browser, link, locale="he-IL")]
        for page, name in zip(pages[1:], (HOSTILE, "נועה"), strict=True):
            page.fill("[name=name]", name)
            page.keyboard.press("Enter")
            expect(page.locator(".me .name")).to_have_text(name)
        expect(pages[2].locator("html")).to_have_attribute("dir", "rtl")
        ada.get_by_role("button", name="Start").click()

        # One folds and two show down, which leaves the stacks uneven for the next hand.
        for kind in ("stay", "fold", "stay"):
            press(page_in_turn(pages), kind)
        cards = [own_cards(page) for page in pages]
        for page, mine in zip(pages, cards, strict=True):
            others = [each for each in pages if each is not page]
            assert not any(other.locator(f'[data-card="{mine[0]}"]').count() for other in others)
        pages[1].reload()
        assert own_cards(pages[1]) == cards[1]
    expect(ada.locator(".banner")).to_contain_text("Connection lost")

    with serving(tmp_path, Deck.shuffled, site.port):
        for page, mine in zip(pages, cards, strict=True):
            expect(page.locator(".banner")).to_be_hidden()
            assert own_cards(page) == mine
        while page := page_in_turn(pages):
            press(page, "stay")
        expect(pages[2].locator(".status")).to_contain_text("זכייה")
        assert serious_faults(ada) == pages[1].faults == pages[2].faults == []

        for page in pages:
            expect(page.locator(".winner")).to_have_count(0)
        while page := page_in_turn(pages):
            if page.locator(".presets").count():
                page.locator(".presets button").last.click()
            press(page, "raise" if page.locator(".moves .raise").count() else "stay")
        expect(ada.locator(".log")).to_contain_text("Side pot")
        expect(pages[2].locator(".log")).to_contain_text("קופה צדדית")
        nets = ada.locator(".standings td:last-child").all_inner_texts()
        assert sum(int(net.replace("\u2212", "-")) for net in nets) == 0

        ada.get_by_label("Menu").click()
        with ada.expect_download() as download:
            ada.get_by_role("button", name="Download hands").click()
        replays = [history.replay(record) for record in history.read(download.value.path())]
        assert [each.status for each in replays[:2]] == ["verified", "verified"]
        assert len(replays[1].hands[-1].result.pots) == 2


def test_one_click_deals_a_hand_against_bots(browser, site):
    page = visit(browser, site.url)
    page.get_by_role("button", name="Play against bots").click()
    assert len(own_cards(page)) == 3
    expect(page.locator(".seat")).to_have_count(6)
    expect(page.locator(".moves")).to_be_visible()
    assert serious_faults(page) == []


def test_eight_seats_of_seven_cards_fit_a_small_phone_clockwise(browser, site):
    table = site.table(*NAMES, pause=99, no_limit=True)
    while table.view()["hand"]["street"] < 7:
        table.move()
    page = visit_as(browser, table, table.to_act(), locale="he")
    for is_showdown in (False, True):
        if is_showdown:
            table.finish_hand()
            expect(page.locator(".felt .back")).to_have_count(0)
        boxes = [seat.bounding_box() for seat in page.locator(".seat").all()]
        for number, box in enumerate(boxes):
            assert 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 640 - box["height"]
            for other in boxes[:number]:
                assert any(
                    a[start] + a[size] <= b[start] + 1
                    for a, b in ((box, other), (other, box))
                    for start, size in (("x", "width"), ("y", "height"))
                )
        assert boxes[1]["x"] < boxes[4]["x"] < boxes[7]["x"]
        assert boxes[4]["y"] < boxes[1]["y"] < boxes[0]["y"]
        assert min(card.bounding_box()["width"] for card in page.locator(".seat .card").all()) > 26
        expect(page.locator(".common .card")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollHeight") == 640
        assert serious_faults(page) == []


def test_buttons_keys_and_the_question_before_a_free_fold(browser, site):
    table = site.table("Ada", "Ben", pause=99)
    opener = visit_as(browser, table, table.to_act(), size=DESKTOP)
    expect(opener.locator(".moves button")).to_have_text(["Bring in 10", "Complete to 20"])
    expect(opener.locator(".clock")).to_have_text(re.compile(r"^\d+$"))
    opener.keyboard.press("ArrowDown")
    opener.keyboard.press("Enter")
    eventually(lambda: table.view()["turn"] == 1)
    table.move()
    if opener.locator(".me").get_attribute("aria-label") != table.to_act():
        table.move()
    expect(opener.locator(".moves button")).to_have_text(["Fold", "Check", "Bet 20"])
    until_pressable(opener)
    opener.keyboard.press("ArrowLeft")
    opener.keyboard.press("Enter")
    expect(opener.get_by_role("dialog")).to_contain_text("costs nothing")
    assert not table.view()["hand"]["over"]
    opener.get_by_role("button", name="Fold anyway").click()
    expect(opener.locator(".me .badge")).to_have_text("Fold")


def test_check_fold_in_advance(new_hand):
    page, table = new_hand()
    page.get_by_label("Check / fold").check()
    table.move()
    expect(page.locator(".me .badge")).to_have_text("Fold")


def test_a_no_limit_bet_is_sized_by_box_slider_or_preset(browser, site):
    table = site.table("Ada", "Ben", no_limit=True, ante="$0.05", stack="$5")
    table.move()
    page = visit_as(browser, table, table.to_act())
    bet = page.locator(".moves .raise")
    page.get_by_role("button", name="Pot", exact=True).click()
    expect(bet).to_have_text("Raise to $0.40")
    page.get_by_role("slider").press("End")
    expect(bet).to_contain_text("$4.95")
    page.get_by_role("spinbutton").fill("0.15")
    expect(bet).to_be_disabled()
    page.get_by_role("spinbutton").fill("1.15")
    page.keyboard.press("Enter")
    eventually(lambda: table.view()["pot"] == 135)


def test_the_host_runs_the_table_from_the_menu(browser, site):
    table = site.table("Ada", "Ben", pause=99)
    table.finish_hand(fold)
    page = visit_as(browser, table, "Ada", host=True)
    page.get_by_label("Menu").click()
    menu = page.get_by_role("dialog", name="Menu")
    for label, then in [("Add a bot", "Remove"), ("Pause", "Resume"), ("Sit out", "I'm back")]:
        menu.get_by_role("button", name=label).click()
        expect(menu.get_by_role("button", name=then).last).to_be_visible()
    assert serious_faults(page) == []
    menu.get_by_role("button", name="End the game").click()
    page.get_by_role("button", name="End now").click()
    expect(page.locator(".status")).to_contain_text("The game has ended")
    expect(menu).to_have_count(0)  # It would cover the summary's button.
    page.get_by_label("Menu").click()
    menu.get_by_role("button", name="עברית").click()
    expect(page.locator(".status")).to_contain_text("המשחק הסתיים")


def test_the_other_pages_are_sound(browser, site):
    page = visit(browser, f"{site.url}/static/icon.svg", locale="he")
    for path in ("/", "/t/gone", "/help"):
        page.goto(site.url + path)
        expect(page.locator(".page h1")).to_be_visible()
        assert not re.search(r"\b[a-z]+\.[a-z_]+\b", page.inner_text("body")), "a key has no words"
        assert serious_faults(page) == []
    expect(page.locator("main")).to_contain_text(re.compile("קיקר.*העודף"))
