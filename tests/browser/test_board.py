"""The analysis board, and the ways to it from the other pages."""

import re
from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect
from support.board import BLUFF_CATCHER, RIVER
from support.browsing import (
    COMPILING,
    DESKTOP,
    PHONE,
    SIDEWAYS,
    button,
    in_each_size,
    serious_faults,
    until_pressable,
    visit,
    visit_as,
)
from support.deals import LADDER, first_deal
from support.histories import RAKED
from support.serving import fold, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), first_deal(*LADDER)) as site:
        yield site


def board(browser, site, cards="-", moves="", more="", **details):
    return visit(browser, f"{site.url}/board?cards={cards}&moves={moves}{more}", **details)


def tap(page, *codes):
    for code in codes:
        page.locator(f".picker button:has([data-card='{code}'])").click()


def press(page, *names):
    for name in names:
        count = len(told(page)["moves"][-1])
        page.locator(".entry .moves button", has_text=name).click()
        expect(page.locator(".entry")).not_to_have_attribute("aria-disabled", "true")
        page.wait_for_function("n => location.search.split('moves=').at(-1).length != n", arg=count)


def told(page):
    return parse_qs(urlparse(page.url).query, keep_blank_values=True)


def test_a_hand_is_entered_judged_solved_and_changed_to_he_never_bluffs(browser, site):
    page = visit(browser, f"{site.url}/board", has_touch=True)
    tap(page, "3x", "4x", "9c", "5h")
    press(page, "Bring in", "Call")
    for cards in (("9d", "8h"), ("2x", "Ah"), ("Jx", "Tx")):
        tap(page, *cards)
        press(page, "Check", "Check")
    tap(page, "Kx")
    press(page, "Check", "Bet")
    expect(page.locator(".coaching .basis")).to_have_text("Solved", timeout=COMPILING)
    expect(page.locator(".strategy")).to_contain_text("Exploitability")
    button(page, "He never bluffs").click()
    for _ in range(2):
        expect(page.locator(".what-if .verdict")).to_contain_text("Fold.")
        expect(page.locator(".what-if tr", has_text="Call")).to_contain_text("\u22121.00")
        assert serious_faults(page) == []
        page.reload()


def test_by_keyboard_cards_are_typed_and_the_arrows_step_or_move_in_the_grid(browser, site):
    page = board(browser, site, "--", size=DESKTOP)
    page.locator("[name=cards]").fill("as, A♥ 10 ? 2D")
    page.keyboard.press("Enter")
    expect(page.locator(".entry")).to_contain_text("Who had to bring it in?")
    expect(page.locator(".entry")).to_be_focused()
    until_pressable(page, ".entry")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".in-turn")).to_contain_text("Player 3")
    assert told(page)["cards"] == ["AsAhTx-xxxxxx-xxxx2d"]
    press(page, "Bring in")
    page.locator("[data-cell=KK]").focus(timeout=COMPILING)
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".holdings h3")).to_contain_text("A-Q")
    expect(page.locator(".holdings")).to_contain_text("Value, in big bets")
    page.locator("h1").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".steps")).to_contain_text("1 / 2")


def test_another_move_or_card_begins_a_line_and_keeps_the_first(browser, site):
    cards, moves = RIVER[0].replace("8h", "Jh"), RIVER[1]
    page = board(browser, site, cards, moves, "&at=3")
    press(page, "Check")
    page.locator(".sheet [data-card='9d']").click()
    tap(page, "Ks", "3d")  # The first is in the hand already.
    expect(page.locator(".entry")).to_contain_text("does not fit")
    assert told(page)["moves"] == [moves, *["2b-1r-2c-1k"] * 2]
    assert told(page)["cards"] == [cards, cards, cards.replace("9d", "3d")]
    button(page, "Undo").click()
    button(page, "Line 1").click()
    expect(page.locator(".told button")).to_have_count(12)


def test_a_double_tap_makes_one_move(browser, site):
    page = board(browser, site, RIVER[0], "2b-1c", guarded=True)
    page.locator(".entry .stay").dblclick(delay=60)
    expect(page.locator(".in-turn")).to_contain_text("Player 2")
    assert told(page)["moves"] == ["2b-1c-1k"]


def test_no_limit_asks_for_a_stack_and_takes_any_amount(browser, site):
    page = board(browser, site, "AsAhKc-xxxx2c")
    page.locator(".game-bar button").click()
    page.select_option("[name=limit]", "no_limit")
    until_pressable(page, "dialog")
    button(page, "Save").click()
    expect(page.locator("dialog .warning")).to_contain_text("Give at least one")
    page.fill("[name=stack1]", "1,000")
    button(page, "Save").click()
    for amount, outcome in (("3", ".toast"), ("37", ".told")):
        page.fill("[name=bet]", amount)
        until_pressable(page, ".entry")
        page.keyboard.press("Enter")
        expect(page.locator(outcome)).to_be_visible()
    assert told(page)["moves"] == ["2r37"]


@pytest.mark.parametrize(
    "query",
    ["cards=Zs-", "cards=AsAs2c-", "cards=As", "variant=holdem", "moves=9q&cards=-", "at=x"],
)
def test_a_malformed_address_gets_a_message_and_a_way_out(browser, site, query):
    page = visit(browser, f"{site.url}/board?{query}")
    expect(page.get_by_role("alert")).to_contain_text("cannot be read")
    page.locator(".failure button").click()
    expect(page.locator(".picker")).to_be_visible()
    assert page.faults == []


def test_names_and_groups_in_an_address_stay_text(browser, site):
    more = "&name=&name=<img src=x onerror=alert(1)>&weigh2=<b>x</b>*2"
    page = board(browser, site, *BLUFF_CATCHER, more)
    expect(page.locator(".what-if .verdict")).to_be_visible(timeout=COMPILING)
    expect(page.locator(".sheet")).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0 and serious_faults(page) == []


@pytest.mark.parametrize("variant", ["high", "hilo", "razz"])
def test_starting_hands_in_hebrew(browser, site, variant):
    page = visit(browser, f"{site.url}/starts?variant={variant}", locale="he")
    page.select_option("[name=situation]", "defending")
    expect(page.locator(".strategy .players button")).to_have_count(2, timeout=COMPILING)
    page.locator(".cells button, .kind-list button").last.click()
    expect(page.locator(".holdings table")).to_have_count(2)
    assert not re.search(r"[a-z]\.[a-z]|[{}]", page.locator("main").inner_text())
    for _ in in_each_size(page, PHONE, SIDEWAYS, DESKTOP):
        assert serious_faults(page) == []
    page.reload()
    expect(page.locator("[name=situation]")).to_have_value("defending")


def test_a_hand_is_saved_and_review_opens_it_here_at_the_same_step(browser, site):
    page = board(browser, site, *RIVER, size=DESKTOP)
    with page.expect_download() as download:
        button(page, "Download as PHH").click()
    assert "d dh p1 KsKd9c" in download.value.path().read_text("utf-8")
    button(page, "Save to my library").click()
    page.get_by_role("link", name="Review this hand").click()
    page.locator(".moments button").nth(4).click(timeout=COMPILING)
    page.reload()
    expect(page.locator(".moments [aria-current]")).to_contain_text("You: Bet 20")
    page.get_by_role("link", name="Analyse").click()
    expect(page.locator(".told [aria-current]")).to_have_text("You: Bet 20")
    assert told(page)["cards"] == [RIVER[0]] and "stack" not in told(page)


def test_review_keeps_its_list_at_the_step_and_passes_on_only_what_he_saw(browser, site):
    page = visit(browser, f"{site.url}/review", {"width": 1280, "height": 600})
    file = {"name": "hands.txt", "mimeType": "text/plain", "buffer": RAKED.encode()}
    page.set_input_files("[name=files]", file)
    page.locator(".hand-list button").click(timeout=COMPILING)
    page.get_by_label("Show cards that were revealed later").check()
    page.locator(".steps button").last.click()
    expect(page.locator(".moments [aria-current]")).to_be_in_viewport()
    page.get_by_role("link", name="Analyse").click()
    expect(page.locator(".entry")).to_contain_text("Showdown")
    assert told(page)["cards"][0].split("-")[1] == "xxxx9s7c4h2d"


def test_practice_and_the_odds_page_lead_here_and_back(browser, site):
    page = visit(browser, f"{site.url}/practice?street=solved&players=3&seed=4")
    page.get_by_role("link", name="Analyse").click(timeout=COMPILING)
    expect(page.locator(".coaching .basis")).to_have_text("Solved", timeout=COMPILING)
    own = page.locator(".in-turn .card").evaluate_all("all => all.map((c) => c.dataset.card)")
    page.locator(".tools a").click()
    expect(page.locator(".player input").first).to_have_value(" ".join(own))
    page.locator("main a").click()
    assert told(page)["cards"][0].startswith("".join(own))


def test_a_tables_log_leads_here_but_the_hand_in_play_gets_no_advice(browser, tmp_path):
    with serving(tmp_path, first_deal(LADDER[0], LADDER[3])) as site:
        table = site.table("Ada", "Ben", timer=0, pause=99)
        cards = "-".join(["".join(seat["cards"]) for seat in table.view("Ada")["seats"]])
        cheat = board(browser, site, cards.replace("?", "x"), "2b")
        expect(cheat.get_by_role("alert")).to_contain_text("in play", timeout=COMPILING)
        table.finish_hand(fold)
        button(cheat, "Try again").click()
        expect(cheat.locator(".coaching .verdict")).to_be_visible(timeout=COMPILING)

        page = visit_as(browser, table, "Ada", size=DESKTOP)
        page.goto(
            site.url
            + page.get_by_role("link", name="Analyse").evaluate("a => a.pathname + a.search")
        )
        expect(page.locator(".told [aria-current]")).to_have_text("Ada: Fold")
        assert told(page)["cards"][0].split("-")[::-1] == cards.replace("?", "x").split("-")


_COVERED = """() => [...document.querySelectorAll("button, .button, .dealer")].filter((control) => {
  const box = control.getBoundingClientRect();
  return [0.2, 0.8].some((x) => [0.2, 0.8].some((y) => document.elementFromPoint(
    box.x + x * box.width, box.y + y * box.height)?.closest(".felt .card")));
}).map((control) => control.textContent)"""


def test_in_review_no_card_covers_a_button(browser, site):
    doors = ["2c", "3d", "4h", "5s", "6c", "7d", "8h", "9s"]
    cards = "-".join([("AsAh" if n == 0 else "xxxx") + door for n, door in enumerate(doors)])
    page = board(browser, site, cards, "1b-" + "-".join([f"{n}f" for n in range(2, 9)]))
    button(page, "Save to my library").click()
    page.get_by_role("link", name="Review this hand").click()
    expect(page.locator(".seat")).to_have_count(8, timeout=COMPILING)
    sizes = [{"width": w, "height": h} for w, h in ((1280, 800), (1280, 600), (1024, 700))]
    for size in in_each_size(page, PHONE, SIDEWAYS, *sizes):
        assert page.evaluate(_COVERED) == [], size
