"""A player is told what is happening to him, and why something was refused."""

import re

import pytest
from playwright.sync_api import expect
from support.browsing import cut_short, serious_faults, until_pressable, visit, visit_as
from support.serving import all_in, eventually, fold

from sevenstud.bots.caller import CallingStation

pytestmark = pytest.mark.slow

# A hidden tab gets no frames. Sounds and notifications are counted, and not made.
HIDDEN_TAB = """
Object.defineProperty(document, "hidden", { get: () => true });
requestAnimationFrame = () => 0;
alerts = { tones: 0, notes: [] };
OscillatorNode.prototype.start = () => alerts.tones++;
OscillatorNode.prototype.stop = () => {};
Notification = class {
  static permission = "granted";
  constructor(title) { alerts.notes.push(title); }
  close() {}
};
localStorage.setItem("sevenstud.notify", "yes");
"""


def test_the_turn_alert_reaches_a_hidden_tab(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    page = visit_as(browser, table, "Ada", script=HIDDEN_TAB)
    page.keyboard.press("Shift")
    assert page.evaluate("alerts") == {"tones": 0, "notes": []}
    table.move()
    table.do("host", "hide_dead")
    table.join("Noa")
    expect(page.locator(".seat")).to_have_count(3)
    expect(page).to_have_title("● Your turn")
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", "/static/icon-turn.svg")
    assert page.evaluate("alerts") == {"tones": 2, "notes": ["Your turn"]}
    table.move(fold)
    table.do("host", "pause")
    expect(page).to_have_title("Seven Card Stud")


def test_an_open_dialog_does_not_hide_his_turn(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=300)
    page = visit_as(browser, table, "Ada", host=True)
    table.move()
    for opener in ("Log", "Menu", "Invite"):
        page.get_by_role("button", name=opener).click()
        dialog = page.get_by_role("dialog")
        dialog.get_by_role("button", name=re.compile(r"Your turn · \d+ s")).click()
        expect(dialog).to_have_count(0)
    page.locator(".stay").click()
    eventually(lambda: table.view()["turn"] == 2)


def test_he_is_told_of_a_time_out_and_of_sitting_out(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=1000, pause=99)
    page = visit_as(browser, table, "Ben", locale="en")
    table.time_out()
    expect(page.locator(".notices")).to_have_text(re.compile("time ran out. Your bring-in"))
    table.move()
    table.move(all_in)
    table.time_out()
    page.reload()
    expect(page.locator(".notices")).to_have_text(re.compile("twice in a row.*folded in hand 1"))
    expect(page.locator(".log em")).to_have_count(2)
    assert serious_faults(page) == []
    page.get_by_role("button", name="I'm back").click()
    expect(page.locator(".notices")).to_be_empty()


def test_a_player_removed_while_all_in_is_told_and_sees_his_hand_win(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0, pause=99)
    page = visit_as(browser, table, "Ada", clock=True)
    table.move()
    table.move(all_in)
    table.do("host", "remove", player=0)
    expect(page.locator(".notices")).to_contain_text("whatever you win counts")
    table.move()
    expect(page.locator(".seat .back")).to_have_count(0)
    page.clock.run_for(9000)
    expect(page.locator(".me.winner .card")).to_have_count(7)
    table.skip_time()
    expect(page.locator(".notices")).to_have_text("The host removed you from the table.")
    expect(page.locator(".me")).to_have_count(0)


def test_bots_have_hebrew_names_and_their_failures_are_told(browser, heads_up, monkeypatch):
    monkeypatch.setattr(CallingStation, "act", lambda *_: 1 / 0)
    table = heads_up.table("דנה Dana", start=False, stack=10**9, timer=0, pause=99)
    table.do("host", "add_bot", bot="caller")
    table.do("host", "start")
    page = visit_as(browser, table, "דנה Dana", locale="he", host=True)
    expect(page.locator(".notices")).to_contain_text("משלם תמיד 1: תקלה בבוט")
    assert cut_short(page, ".name") == []
    table.move(fold)
    page.locator(".narrow-only").click()
    expect(page.locator("dialog .result")).to_be_visible()
    assert "Caller" not in page.inner_text("body")
    lines = "all => all.map((each) => each.getClientRects().length)"
    assert set(page.locator(".standings .amount").evaluate_all(lines)) == {1}


MISTAKES = [
    ({"name": " "}, "name"),
    ({"stakes": ""}, "stakes"),
    ({"stakes": "40/20"}, "stakes"),
    ({"stakes": "0/20"}, "stakes"),
    ({"stack": "lots"}, "stack"),
    ({"stack": "3"}, "stack"),
    ({"stakes": "$1/2", "stack": "€9"}, "stack"),
    ({"bring_in": "25"}, "bring_in"),
]


def test_each_mistake_in_the_hosts_form_names_its_field_and_cause(browser, heads_up):
    page, causes = visit(browser, heads_up.url, locale="he"), set()
    page.locator("main .pairs:not(.bots) > button").first.click()
    until_pressable(page, "dialog")
    page.locator("summary").click()
    for typed, field in MISTAKES:
        for name, value in ({"name": "Ada", "stakes": "20/40", "stack": ""} | typed).items():
            page.fill(f"[name={name}]", value)
        if field == "bring_in":
            page.locator("summary").click()  # It must open again by itself.
        page.locator("dialog .primary").click()
        box = page.locator(f"[name={field}]")
        expect(box).to_have_attribute("aria-invalid", "true")
        expect(box).to_be_focused()
        label, cause = page.locator("#refusal").inner_text().split(": ", 1)
        assert label == box.evaluate("box => box.labels[0].firstChild.textContent")
        assert re.search("[א-ת]", cause)
        causes.add(cause)
    assert len(causes) == len(MISTAKES)
    assert serious_faults(page) == [] and heads_up.lobby.database.games == 0

    page.fill("[name=stakes]", "")  # No limit does not use them, so they cannot stop the form.
    page.select_option("[name=limit]", "no_limit")
    page.locator("dialog .primary").click()
    expect(page.locator(".bar h1")).to_have_text("ללא לימיט · אנטה 5")
    assert heads_up.lobby.database.games == 1


@pytest.mark.parametrize("reloads", [False, True])
def test_a_join_that_is_refused_or_whose_answer_is_lost_takes_one_seat(browser, heads_up, reloads):
    table = heads_up.table("Ada", start=False, seats=2)
    page = visit(browser, f"{heads_up.url}/t/{table.id}")
    page.fill("[name=name]", "Ａｄａ")
    page.keyboard.press("Enter")
    expect(page.locator(".controls")).to_contain_text("Your nickname: Someone at this table has")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/seats", lose_the_answer, times=None if reloads else 1)
    page.fill("[name=name]", "Ben")
    until_pressable(page)
    with page.expect_event("requestfailed"):
        page.keyboard.press("Enter")
    if reloads:
        page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        page.go_back()
    expect(page.locator(".me .name")).to_have_text("Ben")
    assert len(table.view()["standings"]) == 2


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"script": "CSS.supports = () => false"}, "ישן מדי"),
        ({"script": "fetch = () => Promise.reject()"}, "did not load"),
        ({"java_script_enabled": False}, "needs JavaScript"),
    ],
)
def test_a_browser_that_cannot_run_the_page_is_told_so(browser, heads_up, details, words):
    page = visit(browser, heads_up.url, **details)
    eventually(lambda: words in page.inner_text("body"))


def test_whoever_waits_for_a_server_that_is_compiling_is_told_why(browser, heads_up):
    heads_up.parts.warming_up.append("a job")
    page = visit(browser, heads_up.url)
    page.route("**/api/v1/odds", lambda _: None)  # It is never answered.
    page.goto(f"{heads_up.url}/odds?hand=AsAhKd&hand=7c8c9c")
    expect(page.locator(".warming-up")).to_contain_text("the first time only")
    assert serious_faults(page) == []
    heads_up.parts.warming_up.clear()
    expect(page.locator(".warming-up")).to_have_count(0)
