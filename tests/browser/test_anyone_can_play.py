"""A beginner's first hand, and a whole hand by ear."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    SMALL_PHONE,
    button,
    cut_short,
    sent_by,
    until_pressable,
    visit,
    visit_as,
)
from support.serving import eventually, fold

pytestmark = pytest.mark.slow
MOVES = {5: "Call 10", 7: "Check", 9: "Call 40", 10: "Raise to 80", 11: "Bet 40"}


def test_from_the_first_page_a_beginner_is_led_through_a_whole_hand(browser, heads_up):
    page, taught = visit(browser, heads_up.url, SMALL_PHONE), ""
    page.get_by_role("link", name="New to stud?").click()
    for step in range(1, 12):
        expect(page.locator("h1")).to_contain_text(f"{step} of 12")
        taught += page.locator(".teaching").inner_text()
        assert cut_short(page, ".teaching p") == []
        for other in page.locator(".moves .row:has(.taught) > :not(.taught)").all():
            other.click()
            expect(page.locator(".teaching")).to_contain_text(f'press "{MOVES[step]}"')
            assert "lesson." not in page.locator(".teaching").inner_text()
        if step == 6:
            page.reload()
        button(page, MOVES.get(step, "Next")).click()
    expect(page.locator(".me.winner .wins")).to_have_count(5)
    expect(page.locator(".ranking")).to_contain_text(["Flush", "Two pair"])
    taught += page.locator(".teaching").inner_text()
    streets = [f"{name} street" for name in ("third", "fourth", "fifth", "sixth", "seventh")]
    words = "ante", "bring-in", "acts first", "check", "call", "raise", "fold", "showdown"
    assert [word for word in (*streets, *words) if word not in taught.lower()] == []
    assert len(taught.split()) < 500  # three minutes' reading
    assert page.faults == []


def last_heard(page):
    return page.locator(".narration [role=log] p").last


def test_a_whole_hand_is_played_by_ear_and_by_keys(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0, pause=99)
    page = visit_as(browser, table, "Ada")
    heard = last_heard(page)
    expect(heard).to_have_text(
        "Hand 1. Third street. Yours, face down: queen of spades, queen of hearts. "
        "Ben: three of clubs. Yours, face up: queen of diamonds."
    )
    table.move()
    expect(heard).to_have_text("Ben: Bring in 10. Your choices: Fold, Call 10, Complete to 20.")
    expect(page.get_by_role("status").filter(has_text="Your turn")).to_have_count(1)
    for key, words in [
        ("h", "^Yours, face down: queen of spades.*Three queens. Stack: 995"),
        ("b", "^Ben: three of clubs.$"),
        ("n", "^Ben: three of clubs. Bet: 10. Stack: 985.$"),
        ("p", "^Pot: 20. Third street. To call: 10.$"),
    ]:
        page.keyboard.press(f"Alt+{key}")
        expect(heard).to_have_text(re.compile(words))
    expect(page.locator(".notices")).to_be_empty()

    for street in ("Fourth", "Fifth", "Sixth", "Seventh", None):
        until_pressable(page)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        if street != "Fourth":  # Her call ends third street, and after that she is first.
            eventually(lambda: table.to_act() == "Ben")
            table.move()
        if street:
            expect(heard).to_contain_text(re.compile(f"{street} street.*Your choices: Fold, Check"))
        if street == "Seventh":
            expect(heard).to_contain_text("Yours, face down: three of hearts.")
            assert "eight of spades" not in page.content()
    expect(heard).to_contain_text("Ben: eight of spades")
    expect(page.get_by_role("status").filter(has_text="Ada wins 30")).to_have_count(1)
    assert sent_by(page) == ["call"] + ["check"] * 4


def test_the_buttons_that_read_work_for_a_touch_screen_too(browser, ladder):
    table = ladder.table("Ada", "Ben", "Noa", "Eli", timer=0)
    page = visit_as(browser, table, "Ada", locale="he")
    table.move()
    table.move(fold)
    for name in ("Ben", "Noa", "Eli", "Ben"):
        page.locator(".readings button").nth(2).dispatch_event("click")
        expect(last_heard(page)).to_contain_text(f"{name}:")
