"""The review page as a library."""

import re
import shutil
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.browsing import (
    COMPILING,
    PHONE,
    button,
    freeze,
    join_anns,
    serious_faults,
    until_pressable,
    visit,
)
from support.histories import RAKED, replays
from support.libraries import many_hands
from support.serving import serving
from support.site_writers import NOON, played, written

pytestmark = pytest.mark.slow
NETS = ".hand-list .amount:not(small *)"


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "data") as site:
        yield site


def drop(page, *paths):
    """As the system drags them in, which no script can."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 200, "data": data})


def review_page(browser, site, locale="en", **details):
    page = visit(browser, f"{site.url}/review", PHONE, locale, **details)
    expect(page.locator(".drop")).to_be_visible()
    return page


def choose_files(page, texts):
    files = [{"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in texts.items()]
    page.set_input_files("[name=files]", files)


def test_a_dropped_folders_biggest_loss_is_there_after_a_reload(browser, site, tmp_path):
    folder, texts = tmp_path / "hands", [many_hands(12), many_hands(12, 100, "wpn")]
    (folder / "acr").mkdir(parents=True)
    (folder / "stars.txt").write_text(texts[0], "utf-8")
    (folder / "acr" / "table.txt").write_text(texts[1], "utf-16")
    (folder / "photo.png").write_bytes(b"\x89PNG")
    razz = [each for each in replays("".join(texts)) if each.record.variant == "razz"]
    worst = min(razz, key=lambda each: each.net[0])

    page = review_page(browser, site, "en")
    drop(page, folder)
    expect(page.locator(NETS)).to_have_count(24, timeout=COMPILING)
    join_anns(page)
    expect(page.locator(NETS)).to_have_count(24)
    page.select_option("[name=variant]", "razz")
    page.select_option("[name=order]", "worst")
    expect(page.locator(NETS)).to_have_count(len(razz))
    expect(page.locator(NETS).first).to_contain_text(f"${-worst.net[0]}")
    assert serious_faults(page) == [] and page.locator(".refusals").count() == 0
    page.locator(".hand-list button").first.click()
    expect(page.locator(".felt")).to_be_visible(timeout=COMPILING)
    felt = page.locator(".felt").aria_snapshot()
    page.locator("[name=note]").fill("<i>Fold</i> fifth")
    page.locator("aside .tick input").last.check()
    expect(page.locator(".saving")).not_to_be_empty()

    page.reload()
    expect(page.locator("h1")).to_contain_text(str(worst.record.hand))
    expect(page.locator("[name=note]")).to_have_value("<i>Fold</i> fifth")
    assert page.locator(".felt").aria_snapshot() == felt and serious_faults(page) == []
    page.locator("header button").click()
    expect(page.locator(NETS)).to_have_count(len(razz))
    page.select_option("[name=show]", "marked")
    page.locator("header button[lang]").click()
    expect(page.locator(".hand-list li")).to_have_text([re.compile("★.*<i>Fold</i> fifth")])


def test_each_refused_file_keeps_its_message_in_his_language(browser, site):
    page = review_page(browser, site, "he")
    texts = {
        "milk.txt": "milk",
        "huge.txt": " " * 5_000_001,
        "bad.txt": RAKED.replace("[4h]", "[of]"),
    }
    texts["good.txt"] = many_hands(1)
    choose_files(page, texts)
    expect(page.locator(NETS)).to_have_count(1, timeout=COMPILING)
    expect(page.locator(".refusals li")).to_have_text(
        [re.compile("^milk.txt: לא"), re.compile("^huge")]
    )
    expect(page.locator(".results summary").first).to_have_text("יד אחת לא אומתה")
    expect(page.locator(".refusals li").last).to_contain_text("5 מגה־בייט ו־5,000 ידיים")
    page.locator(".results summary").first.click()
    expect(page.locator(".results .problems")).to_have_text(re.compile(r"^bad.txt[^a-z]+\d+\)$"))
    assert serious_faults(page) == []


def test_the_owner_joins_his_names_visits_an_opponent_and_removes_hands(
    browser, site, sevenstud, tmp_path
):
    hand = played(None, 20, None, 20)
    for number, names in enumerate([("Ann", "<b>Bo"), ("Annie", "<b>Bo"), ("Annie", "Cy")]):
        (tmp_path / f"{number}.txt").write_text(written("wpn", hand, number, names=names), "utf-8")
    sevenstud("import", "--data=data", "0.txt", "1.txt", "2.txt")
    page = visit(browser, f"{site.url}/#owner={site.owners_token()}", guarded=True)
    page.get_by_role("link", name="Review").first.click()
    expect(page.locator(NETS)).to_have_count(3, timeout=COMPILING)
    page.select_option("[name=player]", "Annie")
    expect(page.locator(NETS)).to_have_count(2)
    expect(review_page(browser, site).locator(NETS)).to_have_count(0)

    button(page, "Join your names").click()
    until_pressable(page, "dialog")
    for name in ("Ann", "Annie"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    button(page, "Save").click()
    expect(page.locator(NETS)).to_have_count(3)
    page.select_option("[name=by]", "opponent")
    button(page, "<b>Bo").click()
    expect(page.locator("h1")).to_have_text("<b>Bo")
    expect(page.locator(NETS)).to_have_count(2)
    assert serious_faults(page) == []
    button(page, "Remove these hands").click()
    until_pressable(page, "dialog")
    button(page, "Remove").dblclick()
    expect(page.locator(NETS)).to_have_count(0)
    page.go_back()
    expect(page.locator(".groups tbody th")).to_have_text(["Cy"])


def with_hands(browser, site, *hands, **details):
    page = review_page(browser, site, **details)
    choose_files(page, {"a.txt": "".join(hands)})
    expect(page.locator(NETS).first).to_be_visible(timeout=COMPILING)
    return page


def test_a_mark_leaves_another_tabs_note_and_a_note_outlasts_a_lost_connection(browser, site):
    stale = with_hands(browser, site, many_hands(1))
    stale.locator(".hand-list button").click()
    expect(stale.locator("[name=note]")).to_be_visible(timeout=COMPILING)
    page = stale.context.new_page()
    page.goto(stale.url)
    page.locator("[name=note]").fill("Newer")
    expect(page.locator(".saving")).to_have_text("Saved.")
    stale.get_by_role("checkbox", name="Mark this hand").check()
    expect(stale.locator(".saving")).to_have_text("Saved.")
    page.reload()
    expect(page.locator("[name=note]")).to_have_value("Newer")

    page.context.set_offline(True)
    page.locator("[name=note]").fill("On the train")
    expect(page.locator(".saving")).to_contain_text("not saved yet", timeout=30_000)
    page.close()
    stale.context.set_offline(False)
    stale.goto(f"{site.url}/review")
    expect(stale.locator(".hand-list li")).to_have_text([re.compile("★.*On the train")])


def test_a_night_leads_to_its_hands(browser, site):
    hours = 0, 1, 2, 30
    hands = [written("wpn", played(), 1 + n, NOON + timedelta(hours=n)) for n in hours]
    page = with_hands(browser, site, *hands)
    page.select_option("[name=by]", "session")
    page.locator(".groups button").last.click()
    expect(page.locator(NETS)).to_have_count(3)
    page.reload()
    expect(page.locator(NETS)).to_have_count(3)
    assert serious_faults(page) == []


def test_on_a_desktop_all_his_sites_the_chart_and_the_hands_are_in_view_at_once(browser, site):
    other = written("pokerstars", played(), 99, names=("Annie", "Bo"))
    page = with_hands(browser, site, written("wpn", played(), 1), other)
    page.set_viewport_size({"width": 1280, "height": 800})
    page.reload()
    expect(page.locator(NETS)).to_have_count(2)
    for part in (".chart", ".hand-list", ".filter-bar", ".accounts", ".report h2"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []
    page.locator(".accounts button", has_text="PokerStars").click()
    expect(page.locator(NETS)).to_have_count(1)


def test_an_address_that_leads_nowhere_says_why_and_has_a_way_out(browser, site):
    page = with_hands(browser, site, many_hands(2))
    page.locator(".hand-list button").first.click()
    expect(visit(browser, page.url).locator(".failure")).to_contain_text("not in your library")
    page.goto(f"{site.url}/review?variant=RAZZ")
    button(page, "Clear the filters").click()
    expect(page.locator(NETS)).to_have_count(2)


def test_a_note_typed_offline_is_sent_when_the_network_or_the_server_returns(browser, site):
    page = with_hands(browser, site, many_hands(1), clock=True)
    page.locator(".hand-list button").click()
    token = page.evaluate("localStorage['sevenstud.profile']")
    note, saving = page.locator("[name=note]"), page.locator(".saving")
    expect(note).to_be_visible(timeout=COMPILING)
    page.context.set_offline(True)
    note.fill("In the tunnel")
    expect(saving).to_contain_text("not saved yet")
    freeze(page)
    page.context.set_offline(False)
    expect(saving).to_have_text("Saved.")

    page.route("**/api/**", lambda route: route.abort())
    note.fill("Out of the tunnel")
    page.clock.run_for(1000)
    expect(saving).to_contain_text("not saved yet")
    page.unroute("**/api/**")
    page.clock.run_for(5000)  # No event tells the page that the server is back.
    expect(saving).to_have_text("Saved.")
    assert site.read(token, "/library").json()["chosen"]["hands"][0]["note"] == "Out of the tunnel"


def test_a_proxys_refusal_is_named_and_the_other_files_go_on(browser, site):
    page = review_page(browser, site)
    refusal = {"status": 413, "content_type": "text/html", "body": "<h1>413</h1>"}
    page.route(re.compile(r"name=big\.txt"), lambda route: route.fulfill(**refusal))
    page.route(re.compile(r"name=bigger\.txt"), lambda route: route.abort("connectionreset"))
    texts = {"big.txt": RAKED, "bigger.txt": RAKED, "bad.txt": RAKED.replace("[4h]", "[of]")}
    choose_files(page, texts | {"good.txt": many_hands(2)})
    expect(page.get_by_role("status").first).to_have_text(
        "2 hands were added. 1 hand could not be read. The list below says why.",
        timeout=COMPILING,
    )
    expect(page.locator(".refusals li")).to_have_text(
        [re.compile("^big.txt: A proxy .* too large"), re.compile("^bigger.txt: .* cut off")]
    )
    expect(page.locator(NETS)).to_have_count(2)


def test_the_day_in_the_list_finds_the_hand_and_a_muck_is_no_fold(browser, site):
    mucked = re.sub(r"Bob: shows.*", "Bob: mucks hand", RAKED)
    mucked = re.sub(r"Bob showed.*", "Bob mucked", mucked)
    page = with_hands(browser, site, mucked, timezone_id="Pacific/Kiritimati")
    expect(page.locator(".hand-list li")).to_contain_text(re.compile(r"Mar 5, 2026, 1:13\sPM"))
    page.locator(".more-filters summary").click()
    page.locator("[name=until]").fill("2026-03-04")
    expect(page.locator(NETS)).to_have_count(0)
    for name in ("since", "until"):
        page.locator(f"[name={name}]").fill("2026-03-05")
    page.locator(".hand-list button").click()
    expect(page.locator(".felt")).to_be_visible(timeout=COMPILING)
    page.keyboard.press("End")
    expect(page.locator(".result b")).to_have_text("Ann wins $12.50")


def test_an_older_releases_library_is_mended_when_he_opens_it(browser, site, tmp_path):
    shutil.copy(ROOT / "tests/compat/stored/library-format-1/library.sqlite3", tmp_path / "data")
    page = visit(browser, f"{site.url}/review", stored={"profile": site.become_owner()})
    expect(page.locator(NETS)).to_have_count(6, timeout=COMPILING)
    expect(page.get_by_role("note")).to_contain_text("may add hands")
    expect(page.locator(".hand-list")).to_contain_text("Time as written; zone unknown")
    page.select_option("[name=by]", "opponent")
    expect(button(page, "Bén (PokerStars)")).to_be_visible()
    page.reload()  # The word about missing hands is for one visit.
    expect(page.locator(".results")).to_be_visible()
    expect(page.get_by_role("note")).to_have_count(0)
