"""The review and odds pages in a real browser."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    COMPILING,
    DESKTOP,
    PHONE,
    join_anns,
    serious_faults,
    visit,
    visit_as,
)
from support.histories import HANDS, LOW_HANDS
from support.serving import eventually, fold, seeded, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), seeded(4)) as site:
        yield site


def opened_by(page, link):
    with page.context.expect_page() as opened:
        link.click()
    opened.value.faults = page.faults
    return opened.value


def test_play_a_hand_review_it_and_ask_the_odds_of_one_decision(browser, site):
    table = site.table("Ada", "Ben", "Noa", pause=99, timer=0)
    page = visit_as(browser, table, "Ada", size=DESKTOP)
    unseen = table.view("Noa")["seats"][2]["cards"][:2]
    while not (view := table.view())["hand"]["over"]:
        if (name := table.to_act()) == "Ada":
            page.locator(".moves .stay").click()
            eventually(lambda view=view: table.view()["turn"] > view["turn"])
        else:
            table.move(fold if name == "Noa" else None)

    review = opened_by(page, page.get_by_role("link", name="Review this hand"))
    counter = review.locator(".steps .fine")
    expect(counter).to_have_text(re.compile(r"^1 / "), timeout=COMPILING)
    total = int(counter.inner_text().split()[-1])
    review.get_by_label("Show cards that were revealed later").check()
    for _ in range(total - 1):
        assert not any(review.locator(f'[data-card="{card}"]').count() for card in unseen)
        review.keyboard.press("ArrowRight")
    expect(counter).to_have_text(f"{total} / {total}")
    expect(review.locator(".status")).to_contain_text("wins")

    review.locator(".moments button", has_text="Ada: Check").first.click()
    expect(review.locator(".figures")).to_contain_text("Ada's equity against:")
    expect(review.locator(".figures dt").last).to_have_text("the real cards")
    true_equity = review.locator(".figures dd").last.inner_text()
    assert serious_faults(review) == []
    odds = opened_by(review, review.get_by_role("link", name="Odds"))
    expect(odds.get_by_role("status")).to_contain_text("Exact", timeout=COMPILING)
    shown = odds.locator(".share b").first.inner_text()
    assert float(shown[:-1]) == pytest.approx(float(true_equity[:-1]), abs=0.51)  # whole points


def test_files_are_listed_filtered_and_stepped_through(browser, site):
    page = visit(browser, f"{site.url}/review", PHONE, "he")
    page.set_input_files("[name=files]", [HANDS / "pokerstars.txt", HANDS / "full-tilt.txt"])
    join_anns(page)
    expect(page.locator("[name=currency] option")).to_have_count(3)
    page.select_option("[name=currency]", "€")
    page.select_option("[name=order]", "played")
    expect(page.locator(".hand-list .amount:not(small *)")).to_have_text(["−€3.00", "−€2.50"])
    page.select_option("[name=order]", "best")
    expect(page.locator(".hand-list .amount:not(small *)")).to_have_text(["−€2.50", "−€3.00"])
    expect(page.locator(".hand-list li").first).not_to_be_in_viewport()
    page.locator(".to-list").click()
    expect(page.locator(".hand-list li").first).to_be_in_viewport()
    page.select_option("[name=show]", "showdown")
    assert serious_faults(page) == []
    page.locator(".hand-list button").click()
    page.locator(".steps button").last.click(timeout=COMPILING)
    expect(page.locator(".winner")).to_have_count(2)
    assert serious_faults(page) == []
    page.go_back()
    expect(page.locator(".hand-list .amount:not(small *)")).to_have_count(1)


def test_the_list_can_be_filtered_by_game(browser, site):
    page = visit(browser, f"{site.url}/review", DESKTOP, "en")
    page.set_input_files(
        "[name=files]", [LOW_HANDS / "pokerstars.txt", LOW_HANDS / "full-tilt.txt"]
    )
    join_anns(page)
    page.select_option("[name=order]", "worst")
    nets = page.locator(".hand-list .amount:not(small *)")
    expect(nets).to_have_text(["−$4.25", "−$3.24", "−$2.25"])
    page.select_option("[name=variant]", "hilo")
    expect(nets).to_have_text(["−$3.24", "−$2.25"])
    assert serious_faults(page) == []
    # Her one tournament hand is razz. The filter that hides it stays in sight until it is cleared.
    page.select_option("[name=currency]", "tournament chips")
    expect(nets).to_have_count(0)
    page.select_option("[name=variant]", "")
    expect(nets).to_have_text(["+950"])
    expect(page.locator("[name=variant]")).to_have_count(0)
