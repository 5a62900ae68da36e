"""Every screen and dialog, in both languages and at three sizes, passes axe-core."""

import re

import pytest
from playwright.sync_api import expect
from support.board import RIVER
from support.browsing import (
    COMPILING,
    DESKTOP,
    SMALL_PHONE,
    TELEVISION,
    in_each_size,
    serious_faults,
    tokens_of,
    visit,
)
from support.histories import RAKED
from support.notation import NAMES
from support.serving import bearer, fold, seeded, serving

from sevenstud.server.http import pages

pytestmark = pytest.mark.slow
MENU = ".bar .icon"
# Each has an address, what shows that it is ready, and then what to press, one after the other.
SCREENS = {
    "front page": ("/", ".fan", ".ways-in > .pairs:not(.bots) > :first-child"),
    "new tournament": ("/", ".fan", ".ways-in > .pairs:not(.bots) > :last-child", "dialog summary"),
    "help": ("/help", ".hands"),
    "lesson": ("/learn#5", ".taught", ".fold"),
    "profile": ("/me", ".listing li"),
    "owner": ("/owner", ".listing li", ".listing button"),
    "club": ("/c/{club}", ".chart", ".heading button"),
    "cash table": ("/t/{cash}", ".moves", ".talk", MENU, ".roster button"),
    "invitation": ("/t/{cash}", ".moves", ".bar .quiet", "dialog > div > button"),
    "tournament": ("/t/{tournament}", ".facts", ".facts"),
    "summary": ("/t/{ended}", ".result", ".controls button:not(.quiet)"),
    "big screen": ("/t/{tournament}/screen", ".qr"),
    "no such table": ("/t/gone", "h1"),
    "review": ("/review", ".report .lost", ".hand-list button", ".steps button:last-child"),
    "practice": ("/practice?seed=1", ".moves .stay", ".moves .stay"),
    "odds": ("/odds?hand=AsAhKd&hand=7c8c9c", "meter"),
    "board": (f"/board?cards={RIVER[0]}&moves={RIVER[1]}", ".kind-list"),
    "starting hands": ("/starts", ".cells"),
}


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with serving(folder, seeded(4), nearby_url="http://192.168.1.5:7777") as site:
        site.timeout, ada = 200, site.become_owner()
        club = site.ask(ada, "/clubs", name="Thursday").json()["club"]
        site.post("/library/files?name=a.txt", content=RAKED.encode(), headers=bearer(ada))
        tables, stored = {}, {"profile": ada}
        for name in ("ended", "tournament", "cash"):
            structure = {} if name == "tournament" else None
            table = site.table(host=ada, club=club, timer=0, pause=99, tournament=structure)
            for player in NAMES[:5]:
                table.join(player, ada if player == "Ada" else None)
            table.do("host", "start")
            tables[name], stored = table, stored | tokens_of(table, "Ada", host=True)
        tables["ended"].finish_hand(fold)
        tables["ended"].do("host", "end")
        while tables["cash"].to_act() != "Ada":
            tables["cash"].move()
        yield site, {"club": club} | {name: each.id for name, each in tables.items()}, stored


def test_no_screen_is_left_out():
    def shape(path):
        return re.sub(r"\{\w+\}", "{}", re.split("[?#]", path)[0])

    served = {shape(route.path) for route in pages.router.routes if route.endpoint is pages.page}
    assert served <= {shape(path) for path, *_ in SCREENS.values()}


def look_over(page):
    for size in in_each_size(page, SMALL_PHONE, TELEVISION, DESKTOP):
        assert serious_faults(page) == [], size
    assert not re.search(r"\b[a-z]+\.[a-z]+_[a-z_]+\b|\{\w+\}", page.inner_text("body"))


@pytest.mark.parametrize("locale", ["en", "he"])
@pytest.mark.parametrize("name", SCREENS)
def test_a_screen_has_no_serious_fault(browser, evening, name, locale):
    (site, ids, stored), (path, ready, *presses) = evening, SCREENS[name]
    page = visit(browser, site.url + path.format(**ids), DESKTOP, locale, stored=stored)
    expect(page.locator(ready).first).to_be_visible(timeout=COMPILING)
    look_over(page)
    for control in presses:
        page.locator(control).first.click(timeout=COMPILING)
        look_over(page)
