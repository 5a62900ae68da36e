"""A club's evening through a stand-in for a tunnel, whose address changes half-way."""

import sys

import pytest
from playwright.sync_api import expect
from support.browsing import DESKTOP, TELEVISION, button, find_chromium, serious_faults, visit
from support.serving import eventually, server_process
from support.tunnels import StandIns

from sevenstud.server.people.owner import new_link

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="a stand-in")]


@pytest.fixture
def tunnel(tmp_path):
    return StandIns(tmp_path / "programs", programs=["cloudflared"])


@pytest.fixture
def far_away(browser, tunnel):
    flags = ["--disable-gpu", "--no-proxy-server", *tunnel.chromium_flags]
    other = browser.browser_type.launch(executable_path=find_chromium(), args=flags)
    yield other
    other.close()


def invitation(host):
    button(host, "Invite").click()
    expect(host.locator("dialog .qr")).to_be_visible()
    link = host.get_by_label("The table's link").input_value()
    host.keyboard.press("Escape")
    return link


def sit_down(browser, link, name, **details):
    page = visit(browser, link, **details)
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    expect(page.locator(".me .name")).to_have_text(name)
    return page


def test_a_friend_who_comes_back_by_a_new_address_is_merged_with_one_tap(
    browser, far_away, tunnel, tmp_path
):
    data = tmp_path / "data"
    with server_process(data, 0, "--share", env=tunnel.environment) as site:
        eventually(lambda: site.get("/server").json()["tunnel"] == "up")
        host = visit(browser, f"{site.url}/#owner={new_link(data).token}", DESKTOP)
        expect(host.get_by_role("link", name="This server")).to_be_visible()
        host.goto(f"{site.url}/me")
        host.get_by_label("A club's name").fill("Thursday")
        button(host, "Start a club").click()
        host.get_by_role("link", name="Host a table").click()
        host.get_by_label("Your nickname").fill("Ada")
        button(host, "Open the table").click()
        link = invitation(host)
        assert link.startswith("https://")
        screen = visit(browser, f"{host.url}/screen", TELEVISION)
        dana = sit_down(far_away, link, "דנה", locale="he")
        button(host, "Start").click()
        while not screen.locator(".winner").count():
            for page in (host, dana):
                if page.locator(".moves").count():
                    turn = page.get_attribute("body", "data-turn")
                    page.locator(".moves .row button").first.click()
                    expect(screen.locator("body")).not_to_have_attribute("data-turn", turn)
        for name in ("Menu", "End the game", "End now"):
            button(host, name).click()
        host.keyboard.press("Escape")

        tunnel.crash()
        expect(host.locator(".notices")).to_contain_text("link for friends has changed")
        button(host, "Same game again").click()
        expect(host.locator(".status")).to_have_text("Waiting for more players.")
        new = invitation(host)
        assert new.split("/")[2] != link.split("/")[2]
        dana = sit_down(far_away, new, "דנה", locale="he")
        expect(host.locator(".offer")).to_contain_text("Is the new דנה the דנה who played here")
        assert serious_faults(host) == [] and dana.locator(".offer").count() == 0
        button(host, "The same person").click()
        expect(host.locator(".offer")).to_have_count(0)

        button(dana, "תפריט").click()
        dana.goto(new.split("/t/")[0] + dana.locator("a[href^='/c/']").get_attribute("href"))
        expect(dana.locator(".standings .mine")).to_contain_text("דנה")  # with her earlier result
        dana.goto(new.split("/t/")[0] + "/odds?hand=AsAhKd&hand=7c8c9c")
        expect(dana.locator("meter").first).to_be_visible(timeout=120_000)
