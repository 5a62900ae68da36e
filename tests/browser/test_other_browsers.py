"""A hand in WebKit, which iPhones use, and in Firefox."""

import os
from itertools import chain

import pytest
from support.other_browsers import missing_programs, opened
from support.serving import serving

from sevenstud import Deck
from sevenstud.cards import DECK, parse_cards

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium warns itself.
]
HOSTS_CARDS = "Kc Kd 3c 8h 8s 5d 7s"
GUESTS_CARDS = "Ac Ad 2c 9h 9s 4d 7h"


def set_deal():
    # The host deals the first hand, so the guest gets the first card.
    top = list(chain(*zip(parse_cards(GUESTS_CARDS), parse_cards(HOSTS_CARDS), strict=True)))
    return Deck(top + [card for card in DECK if card not in top])


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, set_deal) as site:
        yield site


def own_cards(page):
    return sorted(page.attributes(".me .card", "data-card"))


def play_street(page, table, guest, kind, cards):
    """The guest presses `kind` at each of his turns, and the host stays."""
    street = table.view()["hand"]["street"]
    while (view := table.view())["hand"]["street"] == street and not view["hand"]["over"]:
        if table.to_act() != guest:
            table.move()
            continue
        turn = view["turn"]
        page.until(lambda turn=turn: page.attributes("body", "data-turn") == [str(turn)])
        page.until(lambda: own_cards(page) == sorted(cards), f"he never held {cards}")
        assert page.faults() == []
        page.press(f".moves .{kind}")
        page.until(lambda turn=turn: table.view()["turn"] > turn, "the press made no move")


@pytest.mark.parametrize(
    ("engine", "language", "direction", "guest", "winning_hand"),
    [("firefox", "en", "ltr", "Ben", "two pair"), ("webkit", "he", "rtl", "נועה", "זוגיים")],
    ids=["firefox", "webkit"],
)
def test_a_guest_plays_a_hand_through_a_reload(
    engine, site, tmp_path, language, direction, guest, winning_hand
):
    if missing := missing_programs(engine):
        give_up = pytest.fail if os.environ.get("SEVENSTUD_NEEDS_BROWSER") else pytest.skip
        give_up(f"not installed: {', '.join(missing)}")
    table = site.table("Ada", start=False, pause=99, timer=3600)
    cards = GUESTS_CARDS.split()
    with opened(engine, language, tmp_path / "browser") as page:
        page.open(f"{site.url}/t/{table.id}")
        page.enter("[name=name]", guest)
        page.until(lambda: guest in "".join(page.texts(".seat.me")), "he never sat down")
        assert page.attributes("html", "lang") == [language]
        assert page.attributes("html", "dir") == [direction]
        table.do("host", "start")

        play_street(page, table, guest, "stay", cards[:3])
        play_street(page, table, guest, "raise", cards[:4])
        page.reload()
        play_street(page, table, guest, "stay", cards[:5])
        play_street(page, table, guest, "stay", cards[:6])
        play_street(page, table, guest, "raise", cards)

        page.until(lambda: page.texts(".winner") and page.texts(".result"), "no result was shown")
        page.screenshot(tmp_path / "showdown.png")
        assert page.texts(".seat.winner") == page.texts(".seat.me")
        assert own_cards(page) == sorted(cards)
        shown = page.attributes(".seat:not(.me) .card", "data-card")
        assert sorted(shown) == sorted(HOSTS_CARDS.split())
        # Each put in an ante of 5, the bring-in of 10, and bets of 20 and 40.
        for words in (guest.lower(), "150", winning_hand):
            assert words in "".join(page.texts(".result")).lower()
            assert words in "".join(page.texts(".log")).lower()
        assert page.faults() == []
        check_that_faults_are_noticed(page)


def check_that_faults_are_noticed(page):
    """Each engine reports errors in its own way, and a way that broke would report none."""
    page.driver.execute_script("""
        document.documentElement.style.minWidth = "2000px";
        setTimeout(() => { throw new Error("planted") });
    """)
    page.until(lambda: "planted" in "".join(page.faults()), "the error went unseen")
    assert "the page scrolls sideways" in page.faults()
    page.reload()
    assert "planted" in "".join(page.faults())
