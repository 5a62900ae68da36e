"""A tournament from phones."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import (
    HOME_NETWORK,
    button,
    cut_short,
    freeze,
    serious_faults,
    visit,
    visit_as,
)
from support.deals import LADDER, deck_for
from support.serving import Table, all_in, eventually, seeded, serving

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, seeded(2)) as site:
        yield site


def is_asked(page):
    return page.locator(".moves:enabled").count() > 0


def cards_of(page):
    return page.locator(".me .card").evaluate_all("cards => cards.map(card => card.dataset.card)")


def change_phones(browser, old, url):
    """On his turn, by a code that he reads off the old phone and types on the new one."""
    button(old, "Menu").click()
    button(old, "Use another device").click()
    code = old.locator(".code").inner_text()
    assert serious_faults(old) == []
    new = visit(browser, f"{url}/me", guarded=True)
    new.get_by_label("A code from your other device").fill(code.lower())
    new.keyboard.press("Enter")
    button(new, "Use the code").click()
    new.wait_for_url(old.url)
    eventually(lambda: is_asked(new))
    assert cards_of(new) == cards_of(old) and "??" not in cards_of(new)

    profile = new.context.new_page()
    profile.goto(f"{url}/me")
    button(profile, "Sign out").click()
    button(profile, "Sign out").click()
    expect(old.locator(".notices")).to_contain_text("no longer has your seat")
    expect(old.locator(".seat.me")).to_have_count(0)
    profile.close()
    old.context.close()
    return new


def test_three_phones_play_two_tables_to_the_end_and_one_changes_phones(browser, site):
    url = f"http://{HOME_NETWORK}:{site.port}"
    ada = visit(browser, url)
    button(ada, "Host a tournament").click()
    ada.get_by_label("Your nickname").fill("Ada")
    for name, value in [("limit", "no_limit"), ("seats", "2"), ("timer", "0"), ("players", "4")]:
        ada.select_option(f"[name={name}]", value)
    ada.get_by_label("Fill empty seats").check()
    ada.select_option("[name=bot]", "caller")
    ada.get_by_text("Structure", exact=True).click()
    expect(ada.get_by_text("in all")).to_be_visible()
    ada.get_by_label("Stack").fill("400")
    ada.get_by_label("Prizes").fill("70% / 20%")
    button(ada, "Open the tournament").click()
    expect(ada.get_by_role("alert")).to_contain_text("add up to 100")
    ada.get_by_label("Prizes").fill("70% / 30%")
    assert serious_faults(ada) == []
    button(ada, "Open the tournament").click()
    ada.wait_for_url("**/t/*")
    table = Table(site, ada.url.rpartition("/")[2], None)

    phones = {
        "Ada": ada,
        "Ben": visit(browser, ada.url),
        "נועה": visit(browser, ada.url, locale="he"),
    }
    for name in ("Ben", "נועה"):
        phones[name].locator("[name=name]").fill(name)
        phones[name].locator(".controls .primary").click()
        expect(phones[name].locator(".seat.me")).to_be_visible()
    button(ada, "Start").click()
    expect(phones["נועה"].locator(".facts")).to_contain_text(re.compile("שלב 1.*נותרו 4"))
    assert {each["table"] for each in table.view()["tournament"]["entrants"]} == {1, 2}
    assert serious_faults(phones["נועה"]) == []

    def step():
        """Return whether it is over. Ada, who hosts, changes phones before her first move."""
        for name, page in phones.items():
            if is_asked(page):
                if page is ada:
                    page = phones[name] = change_phones(browser, ada, url)
                turn = page.get_attribute("body", "data-turn")
                if page.locator(".presets button").count():
                    page.locator(".presets button").last.click()
                page.locator(".moves .row button").last.click()
                expect(page.locator("body")).not_to_have_attribute("data-turn", turn)
        for clock in table.room.clocks:  # Results need not stay for their five seconds.
            clock.since -= 0.3
            clock.run_out = None
        table.room.tell(table.room.game)
        return table.view()["status"] == "ended"

    eventually(step, 300)

    entrants = {each["name"]: each for each in table.view()["tournament"]["entrants"]}
    assert sorted(each["stack"] for each in entrants.values()) == [0, 0, 0, 1600]
    assert sum(each["prize"] for each in entrants.values()) == 400
    assert phones["Ada"] is not ada
    for name, page in phones.items():
        place = entrants[name]["place"]
        expect(page.locator(".game-news")).to_contain_text(
            re.compile(f"(place|במקום) {place}" if place > 1 else "You won|ניצחת")
        )
        assert page.faults == []
    assert serious_faults(phones["Ben"]) == []

    button(phones["Ada"], "Same game again").dblclick()
    phones["נועה"].locator(".controls .primary", has_text="למשחק הבא").click()
    expect(phones["Ada"].locator(".facts")).to_contain_text("2 entrants so far")
    assert site.lobby.database.games == 2


def test_a_knock_out_is_held_back_through_its_run_out_and_a_move_is_explained(browser, tmp_path):
    with serving(tmp_path, lambda: deck_for(LADDER[0], LADDER[3])) as site:
        settings = {"seats": 2, "no_limit": True, "timer": 0, "pause": 99}
        table = site.table("Ada", "Ben", "Noa", tournament={"level_hands": 9}, **settings)
        winner, loser = (each["name"] for each in table.view()["hand"]["players"])
        pages = [
            visit_as(browser, table, name, locale="he", clock=True) for name in (winner, loser)
        ]
        freeze(pages[1])
        table.finish_hand(all_in)
        expect(pages[1].locator(".badge.chance").first).to_be_visible()
        expect(pages[1].locator(".facts")).to_contain_text("נותרו 3")
        expect(pages[1].locator(".game-news")).to_be_empty()
        for page in pages:
            page.clock.run_for(9000)
        expect(pages[1].locator(".game-news")).to_contain_text("במקום 3")
        table.skip_time()
        expect(pages[0].locator(".game-news")).to_contain_text("נסגר")
        expect(pages[1].locator(".seat")).to_have_count(2)
        for page in pages:
            assert cut_short(page, ".facts > span > span, .game-news p") == []
        pages[1].clock.resume()
        pages[1].locator(".facts").click()
        assert serious_faults(pages[1]) == []


def test_a_spectator_can_watch_each_table(browser, site):
    table = site.table(*"ABCD", seats=2, timer=0, tournament={})
    page = visit(browser, f"{site.url}/t/{table.id}")
    for number in (2, 1):
        button(page, "Watch another table").click()
        button(page, f"Table {number}").click()
        names = [seat["name"] for seat in table.get(None, f"?watch={number}").json()["seats"]]
        expect(page.locator(".seat .name")).to_have_text(names)


def test_stepping_away_is_not_leaving_for_good(browser, site):
    table = site.table("Ada", "Ben", timer=0, pause=99, tournament={})
    page = visit_as(browser, table, "Ada")
    button(page, "Menu").click()
    for answer, has_left in [("Step away", False), ("Leave for good", True)]:
        table.do("Ada", "sit_in")
        button(page, "Step away").click()
        expect(button(page, "Leave for good")).to_be_visible()
        assert serious_faults(page) == []
        button(page, answer).click()
        expect(page.locator(".dock")).to_contain_text("You are away")
        assert table.room.game.contest.players[0].has_left == has_left
