"""A phone stays awake, is heard and shows the turn. Safari's ways are played by mocks."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    HOME_NETWORK,
    PHONE,
    SIDEWAYS,
    SMALL_PHONE,
    at_turn,
    button,
    out_of_sight,
    serious_faults,
    tokens_of,
    visit,
    visit_as,
)
from support.notation import NAMES
from support.serving import eventually, fold

pytestmark = pytest.mark.slow
TOUCH = {"has_touch": True, "is_mobile": True}

# As Safari does, it refuses a lock until the page has been touched, and drops a hidden page's.
WAKE_LOCK = """
locks = [];
let [isTouched, isHidden] = [false, false];
addEventListener("pointerup", () => { isTouched = true }, true);
Object.defineProperty(document, "hidden", { get: () => isHidden });
navigator.wakeLock.request = async () => {
  if (!isTouched || isHidden) throw new DOMException("", "NotAllowedError");
  locks.push({ released: false, async release() { this.released = true } });
  return locks.at(-1);
};
hide = (hidden) => {
  isHidden = hidden;
  if (hidden) for (const lock of locks) lock.release();
  document.dispatchEvent(new Event("visibilitychange"));
};
"""
SOUND = """
heard = [];
navigator.audioSession = { type: "auto" };
OscillatorNode.prototype.start = () => heard.push(navigator.audioSession.type);
OscillatorNode.prototype.stop = () => {};
"""
NO_VIBRATION = "delete Navigator.prototype.vibrate;"


def locks_held(page):
    return page.evaluate("locks.filter((lock) => !lock.released).length")


def touch(page):
    page.locator(".bar").first.tap(position={"x": 2, "y": 2})


def test_the_screen_stays_on_only_while_he_plays(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0, pause=99)
    page = visit_as(browser, table, "Ada", script=WAKE_LOCK, clock=True, **TOUCH)
    assert locks_held(page) == 0
    steps = [
        (lambda: touch(page), 1),
        (lambda: page.evaluate("hide(true)"), 0),
        (lambda: page.evaluate("hide(false)"), 1),
        (lambda: table.do("host", "pause"), 0),
        (lambda: table.do("host", "start"), 1),
        (lambda: page.clock.fast_forward("21:00"), 0),
        (lambda: touch(page), 1),
        (lambda: table.do("Ada", "sit_out"), 0),
    ]
    for step, held in steps:
        step()
        eventually(lambda held=held: locks_held(page) == held)
    assert page.evaluate("locks.length") == 4
    assert page.faults == []


def test_it_stays_on_beside_the_table_too_but_not_for_a_spectator(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    beside = f"{heads_up.url}/help?table={table.id}"
    player = visit(browser, beside, stored=tokens_of(table, "Ada"), script=WAKE_LOCK, **TOUCH)
    spectator = visit(browser, f"{heads_up.url}/t/{table.id}", script=WAKE_LOCK, **TOUCH)
    expect(player.locator(".way-back")).to_be_visible()
    at_turn(spectator, 0)
    for page in (spectator, player):
        page.touchscreen.tap(2, 200)
    eventually(lambda: locks_held(player) == 1)
    assert locks_held(spectator) == 0


def test_on_plain_http_the_menu_says_that_the_screen_may_lock(browser, heads_up):
    table = heads_up.table("Ada", "Ben")
    page = visit(browser, f"http://{HOME_NETWORK}:{heads_up.port}/t/{table.id}", **TOUCH)
    button(page, "Menu").tap()
    expect(page.get_by_label("Sound on my turn")).to_be_checked()
    expect(page.get_by_text("cannot keep your screen on")).to_have_count(1)
    expect(page.get_by_label("Even in silent mode")).to_have_count(0)
    assert page.faults == []


def test_the_chime_leaves_his_music_alone_unless_he_wants_it_in_silent_mode(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    page = visit_as(browser, table, "Ada", script=SOUND + NO_VIBRATION, **TOUCH)
    touch(page)
    table.move()
    eventually(lambda: page.evaluate("heard") == ["auto"] * 2)
    button(page, "Menu").tap()
    expect(page.get_by_text("cannot keep your screen on")).to_have_count(0)
    page.get_by_label("Even in silent mode").check()
    assert page.evaluate("heard.slice(2)") == ["playback"] * 2

    table.move(fold)
    table.do("host", "pause")
    page.reload()
    touch(page)
    assert page.evaluate("[heard, navigator.audioSession.type]") == [[], "auto"]
    table.do("host", "start")
    while table.to_act() != "Ada":
        table.move()
    eventually(lambda: page.evaluate("heard") == ["playback"] * 2)
    eventually(lambda: page.evaluate("navigator.audioSession.type") == "auto")
    assert page.faults == []


def test_with_the_sound_off_nothing_sounds_or_shakes(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    script = SOUND + "navigator.vibrate = () => heard.push('shaken');"
    page = visit_as(browser, table, "Ada", script=script, **TOUCH)
    button(page, "Menu").tap()
    page.get_by_label("Sound on my turn").uncheck()
    table.move()
    expect(page).to_have_title("● Your turn")
    assert page.evaluate("heard") == []
    page.get_by_label("Sound on my turn").check()
    assert page.evaluate("heard") == ["shaken", "auto", "auto"]


def test_his_turn_lights_the_rail_and_the_screens_edge(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0)
    page = visit_as(browser, table, "Ada")
    rail, gold = page.locator(".oval"), re.compile(r"rgb\(240, 196, 101\)")
    expect(rail).not_to_have_css("box-shadow", gold)
    table.move()
    expect(rail).to_have_css("box-shadow", gold)
    assert gold.search(page.evaluate("getComputedStyle(document.body, '::after').boxShadow"))
    page.keyboard.press("ArrowDown")
    assert serious_faults(page) == []
    for motion, animation in [("no-preference", "beckon"), ("reduce", "none")]:
        page.emulate_media(reduced_motion=motion)
        assert (
            page.evaluate("getComputedStyle(document.body, '::after').animationName") == animation
        )
    page.locator(".stay").click()
    expect(page.locator(".log")).to_contain_text("Ada: Call")
    table.do("host", "pause")
    expect(rail).not_to_have_css("box-shadow", gold)


# As on a real phone, the page keeps its height, and is scrolled to show the box.
KEYBOARD = """([height, offsetTop]) => {
  Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
  Object.defineProperty(visualViewport, "offsetTop", { value: offsetTop, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


@pytest.mark.parametrize("box", [".chat form input", ".amount-box input"])
@pytest.mark.parametrize(("size", "left"), [(SMALL_PHONE, 300), (PHONE, 350), (SIDEWAYS, 160)])
def test_a_keyboard_over_the_page_hides_neither_his_cards_nor_his_buttons(
    browser, ladder, box, size, left
):
    table = ladder.table(*NAMES[:4], no_limit=True, timer=0)
    while table.view()["hand"]["street"] < 7:
        table.move()
    page = visit_as(browser, table, table.to_act(), size=size, **TOUCH)
    page.locator(".talk").tap()
    page.locator(box).focus()
    for top in (0, size["height"] - left):
        page.evaluate(KEYBOARD, [left, top])
        needed = f".me .card, .moves .row > button, {box}"
        assert page.locator(needed).count() == 11 and out_of_sight(page, needed) == []
    page.evaluate(KEYBOARD, [size["height"], 0])
    assert out_of_sight(page, ".bar .icon") == []
