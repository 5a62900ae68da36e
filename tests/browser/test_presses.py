"""No move that a player did not mean. The page's clock is stopped, so the gaps are exact."""

import pytest
from playwright.sync_api import expect
from support.browsing import (
    SEEN,
    at_turn,
    button,
    caught_up,
    freeze,
    in_each_size,
    middle_of,
    seen,
    sent_by,
    visit,
    visit_as,
)
from support.deals import LADDER, first_deal
from support.serving import all_in, eventually, fold, serving

pytestmark = pytest.mark.slow


def seated(browser, table, name="Ada", **details):
    page = visit_as(browser, table, name, clock=True, has_touch=True, **details)
    freeze(page)
    return page


def choose_and_enter(page, arrow):
    page.keyboard.press(arrow)
    page.keyboard.press("Enter")


def tap_when_seen(page, locator):
    page.clock.run_for(SEEN)
    place = middle_of(locator)
    page.touchscreen.tap(*place)
    return place


@pytest.mark.parametrize(("by", "gap"), [("finger", 300), ("mouse", 60), ("keys", 300)])
def test_a_double_press_on_call_does_not_play_the_next_street(new_hand, by, gap):
    page, table = new_hand(no_limit=False)
    table.move()
    seen(page, table)
    place = middle_of(page.locator(".stay"))
    presses = {
        "finger": lambda: page.touchscreen.tap(*place),
        "mouse": lambda: page.mouse.click(*place),
        "keys": lambda: choose_and_enter(page, "ArrowDown"),
    }
    press = presses[by]
    press()
    expect(page.locator(".stay")).to_have_text("Check")
    page.clock.run_for(gap)
    press()
    assert sent_by(page) == ["call"]
    page.clock.run_for(SEEN)
    press()
    assert sent_by(page) == ["call", "check"]


def test_a_double_tap_on_a_capped_street_is_no_bet(new_hand):
    page, table = new_hand(no_limit=False)
    for choose in (all_in, all_in, all_in, None, None, all_in, all_in, all_in, all_in):
        table.move(choose)
    table.move()
    for choose in (all_in,) * 4:
        table.move(choose)
    seen(page, table)
    expect(page.locator(".moves button")).to_have_text(["Fold", "Call 40"])
    page.touchscreen.tap(320, middle_of(page.locator(".stay"))[1])
    expect(page.locator(".moves .raise")).to_have_text("Bet 40")
    page.clock.run_for(200)
    page.touchscreen.tap(
        *page.locator(".moves .raise").evaluate("b => [320, b.getBoundingClientRect().y + 20]")
    )
    assert sent_by(page) == ["call"]


def test_a_double_tap_on_start_or_in_the_menu_does_one_thing(browser, tmp_path):
    with serving(tmp_path, first_deal(LADDER[3], LADDER[0])) as site:
        table = site.table("Ada", "Ben", start=False, timer=0)
        page = seated(browser, table, host=True)
        place = tap_when_seen(page, button(page, "Start"))
        expect(page.locator(".moves .raise")).to_have_text("Complete to 20")
        page.clock.run_for(200)
        page.touchscreen.tap(*place)
        assert sent_by(page) == ["start"]

        table.do("host", "pause")
        for _ in range(4):
            table.do("host", "add_bot")
        expect(page.locator(".seat")).to_have_count(6)
        tap_when_seen(page, page.get_by_label("Menu"))
        menu = page.get_by_role("dialog")
        for label, place in [("Remove", 1), ("Add a bot", 0), ("Sit out", 0)]:
            before = menu.inner_text()
            point = tap_when_seen(page, menu.get_by_role("button", name=label).nth(place))
            eventually(lambda before=before: menu.inner_text() != before)
            expect(menu.locator(".roster button:disabled")).to_have_count(0)
            page.clock.run_for(300)
            page.touchscreen.tap(*point)
        assert sent_by(page) == ["start", "remove", "add_bot", "sit_out"]


def test_a_tap_meant_for_check_fold_is_no_call(new_hand):
    page, table = new_hand()
    place = middle_of(page.locator(".dock .tick"))
    table.move(lambda _: {"action": "raise", "to": 300})
    expect(page.locator(".stay")).to_have_text("Call 300")
    page.clock.run_for(120)
    page.touchscreen.tap(*place)
    assert sent_by(page) == []


def test_a_press_that_began_before_the_buttons_changed_does_nothing(new_hand):
    page, table = new_hand(no_limit=False)
    table.move()
    seen(page, table)
    page.mouse.move(*middle_of(page.locator(".stay")))
    page.mouse.down()
    table.move()  # from his other tab
    expect(page.locator(".stay")).to_have_text("Check")
    page.clock.run_for(2 * SEEN)
    page.mouse.up()
    assert sent_by(page) == []


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("200f", "Type an amount"),
        ("half", "Type an amount"),
        ("19", "the least is 20"),
        ("9k", "puts you all-in"),
        ("20.5", "smallest chip is 1"),
    ],
)
def test_what_is_typed_as_an_amount_is_no_move_and_says_why(new_hand, typed, why):
    page, table = new_hand()
    table.move()
    seen(page, table)
    page.get_by_role("spinbutton").click()
    page.keyboard.type(typed)
    page.keyboard.press("Enter")
    table.do("Ben", "chat", text=typed)  # A new view must leave the box and its focus alone.
    expect(page.locator(".talk")).to_contain_text(typed)
    expect(page.locator(".fault")).to_contain_text(why)
    expect(page.get_by_role("spinbutton")).to_have_value(typed)
    expect(page.get_by_role("spinbutton")).to_be_focused()
    assert sent_by(page) == []


def test_an_amount_is_read_as_people_type_it(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, ante="€0.05", stack="2000")
    table.move()
    page = visit_as(browser, table, "Ada")
    for typed, total in [("1,50", "€1.50"), ("€ 2", "€2.00"), ("1.000", "€1,000.00")]:
        page.get_by_role("spinbutton").fill(typed)
        expect(page.locator(".moves .raise")).to_have_text(f"Raise to {total}")
    page.keyboard.press("Enter")
    eventually(lambda: table.seat("Ada")["bet"] == 100_000)


def test_holding_enter_on_a_free_fold_is_no_move(new_hand):
    page, table = new_hand(no_limit=False)
    table.move()
    table.move()
    seen(page, table)
    page.locator(".moves .fold").focus()
    for _ in range(30):
        page.keyboard.down("Enter")
        page.clock.run_for(50)
    page.keyboard.up("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("costs nothing")
    assert sent_by(page) == []
    choose_and_enter(page, "ArrowDown")
    assert sent_by(page) == ["check"]


def test_the_question_before_a_free_fold_goes_with_its_turn(new_hand):
    page, table = new_hand(no_limit=False)
    table.move()
    table.move()
    seen(page, table)
    choose_and_enter(page, "ArrowLeft")
    expect(page.get_by_role("dialog")).to_be_visible()
    table.time_out()
    expect(page.get_by_role("dialog")).to_have_count(0)


def ask_from_the_menu(page, label):
    tap_when_seen(page, page.get_by_label("Menu"))
    tap_when_seen(page, button(page, label))
    page.clock.run_for(SEEN)
    return page.get_by_role("dialog", name=label)


def test_ending_the_game_warns_of_a_hand_dealt_since_the_question(browser, heads_up):
    table = heads_up.table("Ada", "Ben", pause=99, timer=0)
    table.finish_hand(fold)
    page = seated(browser, table, host=True)
    question = ask_from_the_menu(page, "End the game")
    place = middle_of(button(page, "End now"))
    table.next_hand()
    expect(question).to_contain_text("this hand is called off")
    page.touchscreen.tap(place[0] + 100, place[1])
    assert sent_by(page) == []
    tap_when_seen(page, button(page, "End now"))
    guest = visit_as(browser, table, "Ben", locale="he")
    expect(guest.locator(".notices")).to_contain_text("יד 2 בוטלה")
    expect(page.locator(".notices")).to_contain_text(
        "Hand 2 was called off. Everyone's chips went back"
    )


def test_the_questions_about_a_seat_say_what_will_happen_now(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0, pause=99)
    questions = [
        ask_from_the_menu(seated(browser, table, name, host=True), label)
        for name, label in [("Ben", "Leave the table"), ("Ada", "Remove")]
    ]
    for question in questions:
        expect(question).to_contain_text("folded")
    table.move(all_in)
    for question in questions:
        expect(question).to_contain_text("plays on")
    table.do("Ben", "leave")
    for question in questions:
        expect(question).to_have_count(0)


def test_a_double_tap_on_a_dialogs_answer_does_not_reach_the_buttons_under_it(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    table.move()
    page = seated(browser, table)
    place = middle_of(page.locator(".stay"))
    tap_when_seen(page, page.get_by_label("Menu"))
    page.clock.run_for(SEEN)
    page.touchscreen.tap(*place)  # on the backdrop
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.clock.run_for(150)
    page.touchscreen.tap(*place)
    assert sent_by(page) == []


def test_check_fold_is_sent_once_and_only_on_its_own_street(browser, heads_up):
    table = heads_up.table("Ada", "Ben", timer=0)
    table.move()
    table.move()
    page = seated(browser, table, "Ben")
    choose_and_enter(page, "ArrowLeft")
    table.move()
    at_turn(page, 4)
    table.do("host", "hide_dead")
    table.move()
    at_turn(page, 5)
    expect(page.locator(".moves")).to_be_visible()
    assert sent_by(page) == ["check"]


def test_a_double_tap_on_play_opens_one_table(browser, heads_up):
    page = visit(browser, heads_up.url, guarded=True)
    page.get_by_role("button", name="Play against bots").dblclick(delay=30)
    expect(page.locator(".seat")).to_have_count(6)
    assert heads_up.lobby.database.games == 1


@pytest.mark.parametrize("interruption", ["time-out", "pause"])
def test_an_enter_meant_for_a_turn_that_has_gone_is_no_call(new_hand, interruption):
    page, table = new_hand()
    table.move()
    seen(page, table)
    page.locator(".stay").click()
    assert sent_by(page) == ["call"]
    seen(page, table)
    page.get_by_role("spinbutton").fill("40")
    if interruption == "pause":
        table.do("host", "pause")
        caught_up(page, table)
        table.do("host", "start")
    else:
        table.time_out()
        table.move(all_in)
    seen(page, table)
    page.keyboard.press("Enter")
    assert sent_by(page) == ["call"]


def test_the_amount_and_its_button_stay_in_sight_above_a_keyboard(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0)
    table.move()
    page = visit_as(browser, table, "Ada")
    for _ in in_each_size(page, {"width": 360, "height": 330}, {"width": 640, "height": 170}):
        for control in page.locator(".moves :is([role=spinbutton], .row > button)").all():
            expect(control).to_be_in_viewport(ratio=0.99)


def test_a_second_tab_takes_up_the_seat_that_the_first_has_taken(browser, heads_up):
    first = visit(browser, f"{heads_up.url}/t/{heads_up.table().id}")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("[name=name]")).to_be_visible()
    first.fill("[name=name]", "Ben")
    first.keyboard.press("Enter")
    expect(second.locator(".me .name")).to_have_text("Ben")


def test_a_double_tap_on_the_odds_page_removes_one_player(browser, heads_up):
    page = visit(browser, f"{heads_up.url}/odds?hand=&hand=&hand=&hand=", clock=True)
    place = middle_of(page.get_by_role("button", name="Remove").first)
    freeze(page)
    page.mouse.dblclick(*place)
    expect(page.locator(".player")).to_have_count(3)
