"""No run of typing makes a move. The page's clock is stopped, so the gaps are exact."""

from random import Random

import pytest
from hypothesis import settings
from playwright.sync_api import expect
from support.browsing import (
    COMPILING,
    DESKTOP,
    SEEN,
    button,
    caught_up,
    cut_short,
    freeze,
    seen,
    sent_by,
    visit,
    visit_as,
)
from support.deals import first_deal
from support.serving import all_in, eventually, fold, seeded, serving, stay

pytestmark = pytest.mark.slow
# A line takes about a second. The setting that deepens the property tests types more.
LINES = settings.default.max_examples // 25
# The key on which each letter is, in the usual Hebrew layout.
HEBREW_KEYS = dict(zip("קראטוןםפשדגכעיחלךזסבהנמצ", "ERTYUIOPASDFGHJKLZXCVBNM", strict=True))
SENTENCES = [
    *["good river", "that is funny", "Fold, Bob! Call? RAISE", "I had 300", "check/fold x"],
    *[" brb", "f", "c", "r100", "", "איזה קלף, כל הכבוד", "בסדר נו", "יש לי 250", "כ"],
    *["hello\t there", "ok\t", "a\t\t b"],
]
AMOUNTS = ["150", "300", "1,000", "2k", "75", "300\t", "80\t"]
MENU_CLICKS = [
    ["dialog :text-is('Leave the table')"],
    ["dialog :text-is('End the game')"],
    ["dialog :text-is('Remove')"],
    ["dialog .tick:has-text('Lock')"],
]


def at_desktop(browser, table, name="Ada", **details):
    page = visit_as(browser, table, name, size=DESKTOP, clock=True, **details)
    freeze(page)
    return page


def strike(page, **key):
    page.devtools = getattr(page, "devtools", None) or page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        page.devtools.send("Input.dispatchKeyEvent", {"type": kind} | key)


def write(page, text, gap=120):
    for char in text:
        if char in HEBREW_KEYS:  # Playwright would insert it with no key.
            strike(page, key=char, text=char, code=f"Key{HEBREW_KEYS[char]}")
        elif char == "\t":
            page.keyboard.press("Tab")
        else:
            page.keyboard.type(char)
        page.clock.run_for(gap)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, locator):
    page.clock.run_for(SEEN)
    locator.click()


def pause_and_resume(page, table):
    for command in ("pause", "start"):
        table.do("host", command)
        caught_up(page, table)


@pytest.fixture
def her_turn(new_hand):
    """Return Ada's page and her table, where Ben has brought in."""

    def deal(**details):
        page, table = new_hand(size=DESKTOP, **details)
        table.move()
        seen(page, table)
        return page, table

    return deal


class Evening:
    """Ada clicks about and types, while the game goes on between any two of her keys."""

    def __init__(self, page, table, rng):
        self.page, self.table, self.rng = page, table, rng
        self.typed_on_turn = self.interrupted = 0

    def go_on(self):
        """Return whether her turn was taken away, if only for a moment."""
        table, rng = self.table, self.rng
        view, roll = table.view("Ada"), rng.random()
        if roll < 0.15:
            table.do("Ben", "chat", text="hm") if roll < 0.03 else table.do("host", "show_dead")
            return False
        if roll < 0.35:
            pause_and_resume(self.page, table)
        elif table.seat("Ada")["sitting_out"]:
            table.do("Ada", "sit_in")
        elif view["hand"]["over"]:
            table.next_hand()
        elif view["options"] and roll < 0.65:
            table.time_out()
        elif view["options"]:
            table.move(fold if view["options"]["to_call"] > 1000 else stay)  # from her other tab
        else:
            table.move(all_in if roll > 0.9 else stay)
        return caught_up(self.page, table)["turn"] != view["turn"] or roll < 0.35

    def put_the_focus_somewhere(self):
        """Return whether it is in the amount's box."""
        page, options = self.page, caught_up(self.page, self.table)["options"]
        while page.get_by_role("dialog").count():
            press(page, "Escape")
        places = [[".felt"], [".talk"], [".chat form button"], [".scores"], [".dock .tick"] * 2]
        places += [["[aria-label=Menu]", *then] for then in MENU_CLICKS]
        if options and options["to_call"] < 1000:
            places += [[".stay"]] * 3 + [[".presets button"], ["[type=range]"]]
            places += [["[role=spinbutton]"]] * 3 + [[".moves .fold"]]
        place = self.rng.choice([each for each in places if page.locator(each[0]).count()])
        for selector in place:
            turn, control = self.table.view()["turn"], page.locator(selector).first
            page.clock.run_for(SEEN)
            if not control.count():
                return False
            before = len(sent_by(page))
            control.click()
            if set(sent_by(page)[before:]) & {"fold", "check", "call", "bring_in"}:
                eventually(lambda turn=turn: self.table.view()["turn"] > turn)
                caught_up(page, self.table)
        return place == ["[role=spinbutton]"]

    def type_a_line(self):
        page, rng = self.page, self.rng
        while rng.random() < 0.8 and not self.table.view("Ada")["options"]:
            self.go_on()
        is_in_box = self.put_the_focus_somewhere()
        line = rng.choice(AMOUNTS if is_in_box or rng.random() < 0.4 else SENTENCES)
        before = len(sent_by(page))
        for char in line + "\n":
            while rng.random() < 0.2:
                if self.go_on():
                    is_in_box = False
                    self.interrupted += 1
            self.typed_on_turn += page.locator(".moves").count()
            page.clock.run_for(rng.choice([0, 100, 600, 3000]))
            turn = self.table.view()["turn"]
            write(page, char)
        moves = [each for each in sent_by(page)[before:] if each != "chat"]
        assert moves == ["raise"] * is_in_box, f"after typing {line!r}"
        if is_in_box:
            total = int(line.replace(",", "").replace("k", "000"))
            assert page.commands[-1].post_data_json["to"] == total
            eventually(lambda: self.table.view()["turn"] > turn)
        expect(page.locator(".dock .tick :checked")).to_have_count(0)


@pytest.mark.parametrize(("seed", "no_limit"), [(1, True), (3, False)])
def test_no_typing_at_any_moment_makes_a_move(browser, tmp_path, seed, no_limit):
    with serving(tmp_path, seeded(seed)) as site:
        table = site.table("Ada", "Ben", no_limit=no_limit, stack=100_000, timer=1000, pause=99)
        evening = Evening(at_desktop(browser, table, host=True), table, Random(seed))
        for _ in range(LINES):
            evening.type_a_line()
        assert evening.typed_on_turn > LINES and evening.interrupted > 0.4 * LINES
        assert evening.page.faults == []


def test_what_is_typed_after_a_click_on_the_chat_or_on_send_goes_to_the_chat(her_turn):
    page, table = her_turn()
    click(page, page.locator(".talk"))
    write(page, "good river")
    assert sent_by(page) == []
    click(page, button(page, "Send"))
    write(page, "that is funny\n")
    assert sent_by(page) == ["chat", "chat"]
    eventually(lambda: len(table.view()["chat"]) == 2)
    assert {line["text"] for line in table.view()["chat"]} == {"good river", "that is funny"}
    press(page, "Escape", "ArrowDown", "Enter")
    assert sent_by(page)[2:] == ["call"]


def test_opening_the_chat_on_a_phone_brings_up_no_keyboard(browser, heads_up):
    page = visit_as(browser, heads_up.table("Ada", "Ben"), "Ada", has_touch=True, is_mobile=True)
    page.locator(".talk").tap()
    expect(page.get_by_label("Say something")).not_to_be_focused()


@pytest.mark.parametrize("first", [[], ["ArrowUp"], ["ArrowRight"], ["ArrowDown"]])
def test_an_amount_typed_when_facing_an_all_in_is_no_call(her_turn, first):
    page, table = her_turn()
    for _ in range(2):
        click(page, page.locator(".stay"))
        sent_by(page)
        caught_up(page, table)
    table.move(all_in)
    seen(page, table)
    press(page, *first)
    write(page, "300\n")
    assert sent_by(page) == ["call", "check"]
    expect(page.locator(".notices")).to_contain_text("Typing makes no move")


@pytest.mark.parametrize("rest", [["0"], ["ArrowLeft"], ["ArrowDown"], ["ArrowUp", "5", "0"]])
def test_an_amount_does_not_outlive_its_turn(her_turn, rest):
    page, table = her_turn()
    table.move()
    seen(page, table)
    click(page, page.get_by_role("spinbutton"))
    write(page, "15")
    table.time_out()
    table.move()
    seen(page, table)
    press(page, *rest, "Enter")
    assert sent_by(page) == []
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("spinbutton")).to_have_value("10")


def test_stepping_an_amount_down_does_not_run_on_into_a_call(her_turn):
    page, table = her_turn()
    table.move()
    seen(page, table)
    click(page, page.get_by_role("spinbutton"))
    write(page, "50")
    table.time_out()
    table.move(all_in)
    caught_up(page, table)
    for _ in range(20):
        press(page, "ArrowDown")
        page.clock.run_for(300)
    press(page, "Enter")
    assert sent_by(page) == []
    press(page, "ArrowDown", "Enter")
    assert sent_by(page) == ["call"]


def test_a_click_on_the_amount_that_was_meant_for_the_turn_before_opens_no_box(her_turn):
    page, table = her_turn()
    table.move()
    seen(page, table)
    table.time_out()
    table.move()
    caught_up(page, table)
    page.get_by_role("spinbutton").click(force=True)
    write(page, "150\n", gap=300)
    assert sent_by(page) == []


@pytest.mark.parametrize("rest", ["f", "0\n", "r100\n"])
def test_a_pause_ends_the_amount_that_was_being_typed(her_turn, rest):
    page, table = her_turn()
    click(page, page.get_by_role("spinbutton"))
    write(page, "25")
    pause_and_resume(page, table)
    page.clock.run_for(SEEN)
    write(page, rest)
    assert sent_by(page) == []
    expect(page.locator(".moves .raise")).to_have_text("Raise to 20")


@pytest.mark.parametrize("typed", ["r100\n", "100\n", "I had 100\n", "כ", "\n"])
def test_typing_at_the_table_makes_no_move_and_says_what_would(her_turn, typed):
    page, _ = her_turn()
    write(page, typed)
    assert sent_by(page) == []
    expect(page.locator(".notices")).to_contain_text("The up arrow is for an amount")


def test_keys_that_only_look_like_arrows_choose_nothing(her_turn):
    page, _ = her_turn()
    strike(page, key="ArrowDown", code="Numpad2")  # without Num Lock
    press(page, "Enter")
    for modifier in ("Shift", "Control", "Alt", "Meta"):
        press(page, f"{modifier}+ArrowDown", "Enter")
    press(page, "ArrowDown")
    strike(page, key="€", code="KeyE", modifiers=3)  # AltGr, as Windows reports it
    press(page, "Enter")
    assert sent_by(page) == []


@pytest.mark.parametrize("typed", ["", "300"])
@pytest.mark.parametrize(("arrow", "move"), [("ArrowLeft", "fold"), ("ArrowDown", "call")])
def test_a_change_of_mind_in_the_amounts_box_is_no_raise(her_turn, typed, arrow, move):
    page, _ = her_turn()
    press(page, "ArrowUp", *typed, arrow, "Enter")
    assert sent_by(page) == []
    press(page, arrow, "Enter")
    assert sent_by(page) == [move]


def test_an_arrow_with_no_move_takes_back_the_one_that_was_chosen(her_turn):
    page, _ = her_turn(no_limit=False)
    press(page, "ArrowLeft", "ArrowUp", "Enter")
    assert sent_by(page) == []


@pytest.mark.parametrize(
    ("typed", "gap"), [("hello\t there", 100), ("hi\t\n", 5000), ("300\t\t\n", 100)]
)
def test_a_tab_among_typing_chooses_no_move(her_turn, typed, gap):
    page, _ = her_turn(no_limit=False)
    page.locator(".controls").focus()
    write(page, typed, gap)
    assert sent_by(page) == []


@pytest.mark.parametrize(
    ("typed", "totals"), [("300\t\n", [300]), ("300\t ", [300]), ("3\t\n", []), ("3\t\t ", [])]
)
def test_tab_leads_from_the_amount_to_its_own_button(her_turn, typed, totals):
    page, _ = her_turn()
    click(page, page.get_by_role("spinbutton"))
    write(page, typed)
    assert sent_by(page) == ["raise"] * len(totals)
    assert [each.post_data_json["to"] for each in page.commands] == totals


def test_esc_takes_back_a_choice_and_ends_a_line(her_turn):
    page, _ = her_turn()
    press(page, "ArrowDown", "Escape", "Enter", "f")
    assert sent_by(page) == []
    expect(page.locator(".notices")).to_contain_text("Press Esc")
    assert cut_short(page, ".seat .name") == []
    press(page, "Escape", "ArrowDown", "Enter")
    assert sent_by(page) == ["call"]


def test_the_keys_that_scroll_make_no_move(her_turn):
    page, _ = her_turn()
    press(page, "ArrowDown", "Space", "Space", "Enter")
    assert sent_by(page) == []


@pytest.mark.parametrize(
    ("label", "by"),
    [
        ("Pause", "click"),
        ("Pause", "Tab"),
        ("Leave the table", "click"),
        ("End the game", "Tab"),
        ("Remove", "click"),
    ],
)
def test_typing_answers_no_question_and_repeats_no_tool(her_turn, label, by):
    page, _ = her_turn()
    click(page, button(page, "Menu"))
    page.clock.run_for(SEEN)
    button(page, label).click() if by == "click" else button(page, label).press("Enter")
    expect(page.locator("dialog .roster :disabled")).to_have_count(0)
    eventually(lambda: button(page, "Resume").count() or page.locator("dialog").count() == 2)
    page.clock.run_for(SEEN)
    write(page, ("\n " if by == "click" else "") + "in a sec\n", gap=SEEN)
    assert sent_by(page) == ["pause"] * (label == "Pause")


def test_typing_shows_no_cards(new_hand):
    page, table = new_hand(size=DESKTOP)
    table.finish_hand(fold)
    seen(page, table)
    button(page, "Show my cards").focus()
    write(page, "no way\n")
    assert sent_by(page) == []


def test_typing_buys_no_chips(browser, heads_up):
    table = heads_up.table("Ada", "Ben", no_limit=True, timer=0, pause=0.01)
    table.finish_hand(all_in)
    page = at_desktop(browser, table, "Ben")
    page.get_by_role("button", name="Rebuy").focus()
    page.clock.run_for(SEEN)
    write(page, "no way\n")
    assert sent_by(page) == []


def test_typing_answers_no_spot_in_practice(browser, heads_up):
    page = visit(browser, f"{heads_up.url}/practice?seed=1", size=DESKTOP, clock=True)
    expect(page.locator(".stay")).to_be_visible(timeout=COMPILING)
    freeze(page)
    for shown, first in [("What do you do?", ".stay"), ("·", ".controls .primary")]:
        page.clock.run_for(SEEN)
        page.locator(first).focus()
        write(page, "fold or call 100\n\n ")
        expect(page.locator(".status")).to_contain_text(shown)
        click(page, page.locator(first))


@pytest.mark.parametrize(
    ("locale", "keys", "move"),
    [
        ("en", ["ArrowLeft"], ("fold", None)),
        ("en", ["ArrowLeft", "ArrowDown"], ("call", None)),
        ("en", ["ArrowRight"], ("raise", 20)),
        ("en", ["ArrowRight", *"400"], ("raise", 400)),
        ("en", ["ArrowUp", *"400"], ("raise", 400)),
        ("en", ["ArrowUp", *"400", "Escape", "ArrowDown"], ("call", None)),
        ("he", ["ArrowRight"], ("fold", None)),
        ("he", ["ArrowLeft"], ("raise", 20)),
    ],
)
def test_an_arrow_chooses_a_move_and_enter_makes_it(her_turn, locale, keys, move):
    page, _ = her_turn(locale=locale)
    press(page, *keys)
    assert sent_by(page) == []
    press(page, "Enter")
    assert sent_by(page) == [move[0]]
    assert page.commands[0].post_data_json.get("to") == move[1]


@pytest.mark.parametrize(("locale", "signs"), [("en", "←↓→"), ("he", "→↓←")])
def test_each_button_shows_the_arrow_that_points_at_it(her_turn, locale, signs):
    page, _ = her_turn(locale=locale)
    buttons = page.locator(".moves .row button")

    def shown():
        labels = buttons.evaluate_all("all => all.map(b => getComputedStyle(b, '::after').content)")
        return [label.split('"')[1] for label in labels]

    assert shown() == list(signs)
    places = dict(zip(signs, (each.bounding_box()["x"] for each in buttons.all()), strict=True))
    assert places["←"] < places["↓"] < places["→"]
    press(page, "ArrowDown")
    assert shown()[1] == "Enter"


def test_the_up_arrow_chooses_the_big_bet(browser, tmp_path):
    deal = first_deal("Ah Ad 9c 9d 2s 3s 4s", "Kh Kd 2c 7d 8s Ts Js")
    with serving(tmp_path, deal) as site:
        table = site.table("Ada", "Ben", open_pair=True, timer=0)
        table.move()
        table.move()
        page = at_desktop(browser, table)
        press(page, "ArrowUp", "Enter")
        eventually(lambda: table.seat("Ada")["bet"] == 40)


def test_a_move_that_was_chosen_for_one_turn_is_not_made_in_the_next(her_turn):
    page, table = her_turn()
    table.move()
    seen(page, table)
    press(page, "ArrowDown")
    table.time_out()
    table.move(all_in)
    caught_up(page, table)
    press(page, "ArrowDown")  # too soon to be meant for this turn
    page.clock.run_for(SEEN)
    press(page, "Enter")
    assert sent_by(page) == []
    press(page, "ArrowDown", "Enter")
    assert sent_by(page) == ["call"]


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_tab_and_screen_readers_still_play(her_turn, key):
    page, table = her_turn(no_limit=False)
    page.locator(".status").focus()
    press(page, "Tab", "Tab", key)
    assert sent_by(page) == ["call"]
    seen(page, table)
    press(page, "Tab", "Tab", key)  # The focus has waited at the buttons.
    for use in (lambda move: move.press(key), lambda move: move.dispatch_event("click")):
        sent_by(page)
        table.move()
        seen(page, table)
        use(page.locator(".stay"))
    assert sent_by(page) == ["call", "check", "check", "check"]
