"""People at the page, each in a browser context of their own."""

import json
import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from support import ROOT

SMALL_PHONE = {"width": 320, "height": 568}
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1366, "height": 768}
TELEVISION = {"width": 1920, "height": 1080}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# A name that is not loopback's, so that the page is as insecure as on a home network.
HOME_NETWORK = "stud.lan"
COMPILING = 120_000  # ms
SEEN = 500  # ms, after which a press is meant

# Each new window would draw Chromium's own toolbar and start spare processes, which takes as long
# as loading the page. This flag replaces Playwright's, whose features are the last five.
_FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,OptimizationHints,"
    "RenderDocument,PaintHolding,Translate,MediaRouter,HttpsUpgrades"
)
_SETTLE = re.search(
    r"SETTLE = (\d+)", (ROOT / "src/sevenstud/web/shared/presses.js").read_text("utf-8")
)[1]
_SETTLE_SOONER = f"""{{
  const wait = setTimeout;
  setTimeout = (then, ms) => wait(then, ms === {_SETTLE} ? 100 : ms);
}}"""

# A hit test covers a whole pixel, which must lie inside the text.
_CUT_SHORT = """elements => elements.filter((element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return [...range.getClientRects()].filter((box) => box.width > 2).some((box) =>
    [box.left + 1, Math.floor(box.right) - 1].some(
      (x) => !element.contains(document.elementFromPoint(x, (box.top + box.bottom) / 2))));
}).map((element) => element.textContent)"""

_OUT_OF_SIGHT = """elements => elements.filter((element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { offsetTop: least, height: visible } = visualViewport;
  const shows = (x, y) =>
    least <= y && y <= least + visible && element.contains(document.elementFromPoint(x, y));
  const shares = [0.12, 0.5, 0.88];
  return !shares.every((x) => shares.every((y) => shows(left + x * width, top + y * height)));
}).map((element) => element.dataset.card ?? element.textContent)"""

# A drawing's text is scaled with it.
_SMALL_TYPE = """() => [...document.querySelectorAll("body *")].filter((element) => {
  const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.()?.a ?? 1);
  return hasText && element.checkVisibility() && size < 10.95;
}).map((element) => `under 11 px: ${element.parentElement.outerHTML.slice(0, 150)}`).slice(0, 3)"""

expect.set_options(timeout=20_000)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("SEVENSTUD_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    flags += [f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.*"]
    flags += [f"--disable-features={_FEATURES_OFF}", "--disable-site-isolation-trials"]
    flags += ["--enable-features=NetworkServiceInProcess2", "--in-process-gpu"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def visit(
    browser,
    url,
    size=PHONE,
    locale="en-GB",
    *,
    script=None,
    stored=None,
    clock=False,
    guarded=False,
    **details,
):
    """A control that has just changed takes presses sooner than it does for people, unless the
    page is `guarded` or has a `clock`. `stored` is what the browser holds from earlier visits."""
    details = {"viewport": size, "locale": locale, "reduced_motion": "reduce"} | details
    context = browser.new_context(**details)
    if clock:
        context.clock.install()  # It runs as usual, until the test calls `freeze`.
    elif not guarded:
        context.add_init_script(_SETTLE_SOONER)
    if stored:
        entries = json.dumps({f"sevenstud.{key}": value for key, value in stored.items()})
        is_first_visit = "location.host && !localStorage.length"
        context.add_init_script(f"if ({is_first_visit}) Object.assign(localStorage, {entries})")
    if script:
        context.add_init_script(script)
    page = context.new_page()
    page.faults, page.commands = [], []
    page.on("request", lambda sent: sent.url.endswith("/commands") and page.commands.append(sent))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on(
        "console", lambda note: "Content Security" in note.text and page.faults.append(note.text)
    )
    page.goto(url)
    return page


def tokens_of(table, name, host=False):
    holders = [("seat", name), ("host", "host")][: 1 + host]
    return {f"{role}.{table.id}": table.tokens[holder] for role, holder in holders}


def visit_as(browser, table, name, *, host=False, **details):
    """Open the table in a browser that already holds a seat."""
    url = f"{table.site.url}/t/{table.id}"
    page = visit(browser, url, stored=tokens_of(table, name, host), **details)
    expect(page.locator(".seat.me")).to_be_visible()
    return page


def until_pressable(page, selector=".controls"):
    """Wait until these controls have been there long enough to take a press."""
    expect(page.locator(selector).last).not_to_have_attribute("aria-disabled", "true")


def freeze(page):
    """Stop the page's clock, so that no test depends on how quick this machine is."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)


def sent_by(page):
    """The commands that the page has sent, each as its action or else its type."""
    page.evaluate("fetch('/api/v1/server').then(() => null)")  # Any before it have been seen.
    for request in page.commands:
        request.response()
    bodies = [request.post_data_json for request in page.commands]
    return [body.get("action") or body["type"] for body in bodies]


def at_turn(page, turn):
    expect(page.locator("body")).to_have_attribute("data-turn", str(turn))


def caught_up(page, table, name="Ada"):
    """Wait until the server has what the page has sent, and the page has the server's view."""
    for request in page.commands:
        request.response()
    view = table.view(name)
    at_turn(page, view["turn"])
    expect(page.locator(".moves")).to_have_count(int(bool(view["options"])))
    return view


def seen(page, table, name="Ada"):
    """Move a stopped clock on, until a press on what the table now offers would be meant."""
    caught_up(page, table, name)
    page.clock.run_for(SEEN)


def start_afresh(page):
    """Close, end and forget whatever the last test left on a shared page."""
    page.keyboard.press("Escape")
    while page.locator("dialog").count():
        page.keyboard.press("Escape")
    page.evaluate("document.querySelector('.chat header button')?.click()")
    page.evaluate("document.activeElement.blur()")
    page.clock.run_for(SEEN)
    page.commands.clear()


def in_each_size(page, *sizes):
    for size in sizes or (PHONE, SIDEWAYS):
        page.set_viewport_size(size)
        yield size


def cut_short(page, selector):
    """The texts here that are off the screen, clipped, or under something else."""
    return page.locator(selector).evaluate_all(_CUT_SHORT)


def out_of_sight(page, selector):
    """The elements here that are not wholly to be seen, above any keyboard."""
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => drawn()))")
    return page.locator(selector).evaluate_all(_OUT_OF_SIGHT)


def overlap(one, other):
    return all(
        one[start] + 1 < other[start] + other[size] and other[start] + 1 < one[start] + one[size]
        for start, size in [("x", "width"), ("y", "height")]
    )


def middle_of(locator):
    """Where a finger would go, once the control can be pressed."""
    locator.click(trial=True)
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def serious_faults(page):
    """Return script errors, sideways scrolling, tiny type, and what axe-core finds serious."""
    expect(page.locator("[aria-disabled=true]")).to_have_count(0)
    # Contrast is poor in the middle of a fade.
    page.evaluate(
        "document.getAnimations().filter((a) => a.transitionProperty).map((a) => a.finish())"
    )
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + "; null")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    faults = [
        (each["id"], each["nodes"][0]["html"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("the page scrolls sideways")
    return page.faults + faults + page.evaluate(_SMALL_TYPE)


def button(page, name):
    """The one in a dialog, if there are two."""
    return page.get_by_role("button", name=name, exact=True).last


def join_anns(page):
    """In Review, make one player of her name on two sites."""
    page.locator(".accounts button.quiet").click(timeout=COMPILING)
    until_pressable(page, "dialog")
    ticks = page.locator("dialog [type=checkbox]")
    expect(ticks).to_have_count(2)
    for tick in ticks.all():
        tick.check()
    page.locator("dialog .primary").click()
    expect(page.locator("[name=player]")).to_have_value("Ann")
