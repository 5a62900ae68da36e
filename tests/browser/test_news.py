"""Whatever changes for a player, he is told. The walks between them meet every such sentence."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browsing import DESKTOP, button, freeze, tokens_of, visit, visit_as
from support.deals import LADDER, deck_for
from support.serving import all_in, eventually, fold, serving

from sevenstud.server.http.pages import LANG, WEB
from sevenstud.server.storage.backup import back_up

pytestmark = pytest.mark.slow
ENGLISH = json.loads((LANG / "en.json").read_text("utf-8"))


def pattern(key):
    return re.compile(".+".join(map(re.escape, re.split(r"\{\w+\}", ENGLISH[key]))))


def do(name, type, **fields):
    return lambda table: table.do(name, type, **fields)


def change(**settings):
    return do("host", "change", settings=settings)


def finish(choose):
    return lambda table: table.finish_hand(choose)


def move(choose=None):
    return lambda table: table.move(choose)


def time_out(table):
    table.time_out()


def next_hand(table):
    table.next_hand()


def skip_time(table):
    table.skip_time()


def join(name, **fields):
    def again(table):
        table.join(name, secret=f"{name:-<16}", **fields).raise_for_status()

    return again


def until_her_turn(table):
    while table.to_act() != "Ada":
        table.move()


def next_level(table):
    table.site.call(table.room.change(lambda game: game.with_contest(game.contest.time_up())))


ADA = {"player": 0}
# Each walk has a table's settings, its players, and its steps: what is done, and what Ada is told.
# In every hand the dealer, who is at first Ada, has the best cards, and the other brings in.
WALKS = {
    "the host's changes": (
        {},
        [join("Ada"), join("Ben")],
        [
            (change(stakes="50/100"), "changed.stakes"),
            (change(stack=700), "changed.buy_in"),
            (change(muck=True), "changed.muck_on"),
            (change(muck=False), "changed.muck_off"),
            (change(timer=0), "changed.no_timer"),
            (change(timer=900), "changed.timer"),
            (change(time_bank=60), "changed.time_bank"),
            (change(time_bank=0), "changed.no_time_bank"),
            (do("host", "hints_on"), "changed.hints_on"),
            (do("host", "hints_off"), "changed.hints_off"),
            (do("host", "hide_dead"), "changed.show_dead_off"),
            (do("host", "show_dead"), "changed.show_dead_on"),
            (do("host", "lock"), "announced.locked"),
            (do("host", "unlock"), "announced.unlocked"),
            (do("host", "mute", **ADA), "changed.muted"),
            (do("host", "unmute", **ADA), "changed.unmuted"),
            (do("host", "start"), change(stakes="60/120"), "status.next_stakes"),
            (change(time_bank=30), "changed.time_bank"),
            (change(timer=60), "status.next_timer"),
            (change(timer=0), "status.next_no_timer"),
            (change(muck=True), "status.next_muck_on"),
            (finish(fold), "changed.stakes", "changed.no_timer", "changed.muck_on"),
            (next_hand, change(muck=False), "status.next_muck_off"),
            (do("host", "hand_over", player=1), "announced.new_host"),
            (do("Ben", "hand_over", **ADA), "changed.you_host"),
            (do("Ada", "end", now=True), "notice.called_off"),
        ],
    ),
    "coming and going": (
        {"seats": 3},
        [join("Ben"), join("Noa"), join("Eli"), join("Ada", wait=True), do("host", "start")],
        [
            ("status.on_waiting_list",),
            (finish(fold), do("Eli", "leave"), skip_time, "changed.seated"),
            (finish(fold), do("Ada", "leave"), skip_time, "changed.left"),
            (join("Ada"), "status.dealt_in_next", "changed.rebought"),
            (finish(fold), next_hand, do("Ada", "sit_out"), "status.sitting_out_next"),
            (finish(fold), "status.sitting_out"),
            (
                do("Ada", "sit_in"),
                do("Ben", "sit_out"),
                do("Noa", "sit_out"),
                "status.needs_those_away",
            ),
            (do("Ben", "leave"), do("Noa", "leave"), skip_time, "status.needs_players"),
            (do("host", "remove", player=3), skip_time, "notice.removed"),
            (do("host", "let_back", player=3), "changed.let_back"),
        ],
    ),
    "her chips": (
        {"no_limit": True},
        [join("Ben"), join("Ada"), do("host", "start")],
        [
            (do("Ada", "rebuy"), "status.rebuying"),
            (do("Ada", "cancel_rebuy"), "changed.no_rebuy"),
            (finish(all_in), "status.broke"),
            (do("Ada", "rebuy"), "changed.rebought"),
            (next_hand, move(), move(all_in), do("Ada", "leave"), "status.leaving_all_in"),
        ],
    ),
    "the other's chips": (
        {"no_limit": True},
        [join("Ada"), join("Ben"), do("host", "start")],
        [
            (finish(all_in), "status.needs_rebuys"),
            (
                do("Ben", "rebuy"),
                next_hand,
                do("host", "pause"),
                do("Ada", "leave"),
                "status.leaving",
            ),
            (do("host", "remove", **ADA), "notice.being_removed"),
        ],
    ),
    "removed while all-in": (
        {"no_limit": True},
        [join("Ada"), join("Ben"), do("host", "start"), move(), move(all_in)],
        [(do("host", "remove", **ADA), "notice.removed_all_in")],
    ),
    "removed from a tournament while all-in": (
        {"no_limit": True, "tournament": {}},
        [join("Ada"), join("Ben"), do("host", "start"), until_her_turn, move(all_in)],
        [(do("host", "remove", **ADA), "notice.removed_all_in_tournament")],
    ),
    "her time": (
        {"time_bank": 1},
        [join("Ben"), join("Ada"), do("host", "start")],
        [
            (time_out, "changed.bank_used"),
            ("notice.timed_out",),
            (move(), move(), time_out, "notice.sat_out"),
            ("notice.done.check",),
            (move(all_in), "notice.done.fold"),
        ],
    ),
    "before a tournament": (
        {"tournament": {}},
        [join("Ada"), join("Ben")],
        [
            (change(stack=500), "changed.starting_stack"),
            (change(tournament={"level_hands": 3}), "changed.structure"),
            (do("Ada", "leave"), "changed.withdrawn"),
            (join("Ada"), do("host", "end"), "tournament.called_off"),
        ],
    ),
    "in a tournament": (
        {"no_limit": True, "tournament": {"late_levels": 1, "break_every": 2}},
        [join("Ada"), join("Ben"), do("host", "start"), do("host", "pause")],
        [
            (next_level, "changed.entries_closed"),
            (next_level, "tournament.break_next"),
            (do("Ada", "sit_out"), "tournament.away"),
            (do("host", "remove", **ADA), "notice.removed_tournament"),
            (do("host", "let_back", **ADA), "changed.let_back_in"),
            (do("host", "end", now=True), "tournament.winners"),
        ],
    ),
}


def told(page, key):
    """Each change is told for some seconds, so the page's clock is hurried past the others."""

    def is_shown():
        page.clock.run_for(1000)
        return pattern(key).search(page.locator(".dock").inner_text())

    try:
        eventually(is_shown, 10)
    except AssertionError:
        pytest.fail(f"{key} is not in {page.locator('.dock').inner_text()!r}")


def changes_told(page):
    """Let all that is still to be told be told, and return it."""
    keys, seen = [key for key in ENGLISH if key.startswith("changed.")], set()
    for _ in range(2):
        lines = page.locator(".game-news p").all_inner_texts()
        seen |= {key for key in keys for line in lines if pattern(key).fullmatch(line)}
        page.clock.run_for(10_200)
    return seen


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path / "data", lambda: deck_for(LADDER[3], LADDER[0])) as site:
        yield site


@pytest.mark.parametrize("name", WALKS)
def test_she_is_told_of_each_change(browser, site, name):
    settings, opening, steps = WALKS[name]
    table = site.table(**{"timer": 1000, "pause": 99} | settings)
    for step in opening:
        step(table)
    page = visit(browser, f"{site.url}/t/{table.id}", stored=tokens_of(table, "Ada"), clock=True)
    expect(page.locator(".dock")).to_be_visible()
    for step in steps:
        keys = {each for each in step if isinstance(each, str)}
        for each in step:
            if each in keys:
                told(page, each)
            else:
                each(table)
        assert changes_told(page) <= keys
    assert page.faults == []


def test_a_knock_out_a_re_entry_and_the_close_of_entries_are_told(browser, site):
    structure = {"late_levels": 1, "re_entries": 1, "prizes": [100]}
    table = site.table(*"ABCD", seats=2, no_limit=True, timer=0, pause=99, tournament=structure)
    loser, _ = (each["name"] for each in table.view()["hand"]["players"])
    stranger = visit(browser, f"{site.url}/t/{table.id}?watch=2", clock=True)
    page = visit_as(browser, table, loser, clock=True)
    told(stranger, "tournament.watching")
    table.finish_hand(all_in)
    told(page, "tournament.may_re_enter")
    expect(page.locator(".game-news")).to_contain_text(pattern("tournament.finished"))
    button(page, "Enter again").click()
    told(page, "changed.re_entered")
    expect(page.locator(".seat .card, .status .result")).to_have_count(
        0
    )  # The hand that he lost is gone.

    next_level(table)
    told(stranger, "join.closed")


def test_one_who_is_out_does_not_learn_early_that_an_all_in_ends_the_tournament(browser, tmp_path):
    decks = [deck_for(LADDER[3], LADDER[0]), deck_for(LADDER[3], LADDER[0], LADDER[1])]
    with serving(tmp_path, decks.pop) as site:
        structure = {"late_levels": 1, "re_entries": 1}
        table = site.table(*"ABC", no_limit=True, timer=0, pause=99, tournament=structure)
        loser = table.view()["hand"]["players"][0]["name"]
        for choose in (all_in, None, fold):
            table.move(choose)
        table.next_hand()
        page = visit(
            browser, f"{site.url}/t/{table.id}", stored=tokens_of(table, loser), clock=True
        )
        told(page, "tournament.may_re_enter")
        table.finish_hand(all_in)
        expect(page.locator(".status")).to_contain_text("All-in")
        assert table.view()["status"] == "ended"
        expect(page.locator(".game-news")).to_contain_text(pattern("tournament.may_re_enter"))


def test_hand_for_hand_is_told_to_the_winner_and_the_loser(browser, site):
    structure = {"prizes": [50, 30, 20]}
    table = site.table(*"ABCD", seats=2, no_limit=True, timer=0, pause=99, tournament=structure)
    loser, winner = (each["name"] for each in table.view()["hand"]["players"])
    out, page = (visit_as(browser, table, name, clock=True) for name in (loser, winner))
    told(page, "tournament.hand_for_hand")
    table.finish_hand(all_in)
    told(page, "tournament.waits_hand_for_hand")
    told(out, "tournament.out")

    table.skip_time()
    out.goto(f"{site.url}/t/{table.id}?watch=2")  # An all-in there settles his place.
    told(out, "tournament.watching")
    freeze(out)
    while table.to_act(2):
        table.move(all_in, 2)
    expect(out.locator(".status")).to_contain_text("All-in")
    expect(out.locator(".game-news")).to_contain_text(pattern("tournament.out"))
    told(out, "tournament.tied_won")


def test_the_final_table_and_the_winner_are_told(browser, site):
    table = site.table(*"ABC", seats=2, no_limit=True, timer=0, pause=99, tournament={})
    _, winner = (each["name"] for each in table.view()["hand"]["players"])
    page = visit_as(browser, table, winner, clock=True)
    table.finish_hand(all_in)
    table.skip_time()
    told(page, "changed.final_table")
    assert table.entrant(winner)["moved"] == "broken"
    told(page, "tournament.moved_broken")
    expect(page.locator(".facts")).to_contain_text("Final table: 2")
    table.do("host", "end", now=True)
    expect(page.locator(".status")).to_have_text(f"{winner} wins the tournament!")
    expect(page.locator(".finale .first")).to_have_text(f"1{winner}300 points")
    told(page, "tournament.you_won")


@pytest.mark.parametrize(
    ("step", "key"),
    [(lambda _: None, "tournament.no_re_entry_left"), (next_level, "tournament.entries_closed")],
)
def test_one_who_is_out_is_told_why_he_cannot_enter_again(browser, tmp_path, step, key):
    with serving(tmp_path, lambda: deck_for(LADDER[3], LADDER[0], LADDER[1])) as site:
        structure = {"late_levels": 1, "re_entries": 1}
        table = site.table(*"ABC", no_limit=True, timer=0, pause=99, tournament=structure)
        loser = table.view()["hand"]["players"][0]

        def entered_twice(game):
            entrant = game.contest.players[loser["player"]]
            twice = game.contest._with_player(loser["player"], replace(entrant, entries=2))
            return game.with_contest(twice)

        site.call(table.room.change(entered_twice))
        page = visit_as(browser, table, loser["name"], clock=True)
        for choose in (all_in, None, fold):
            table.move(choose)
        step(table)
        told(page, key)


def test_no_sentence_about_a_change_is_left_out_of_these_tests():
    scripts = "".join(
        (WEB / "table" / name).read_text("utf-8") for name in ("changes.js", "circumstances.js")
    )
    keys = {key for key in ENGLISH if key.startswith("changed.")}
    keys |= set(re.findall(r'"((?:status|notice|tournament)\.\w+)"', scripts))
    # A seat that is given back has tests of its own.
    elsewhere = {"status.signed_out", "status.from_next_hand"}
    here = Path(__file__).read_text("utf-8")
    assert {key for key in keys - elsewhere if f'"{key}"' not in here} == set()


def test_what_changed_while_she_was_away_is_told_once(browser, site):
    table = site.table("Ada", "Ben", start=False)
    page = visit_as(browser, table, "Ada", clock=True)
    address = page.url
    page.goto(f"{site.url}/help")
    table.do("host", "change", settings={"timer": 60})
    for _ in range(2):
        page.goto(address)
        expect(page.locator(".game-news")).to_have_text("You now have 60 seconds for each move.")
    page.clock.run_for(11_000)
    page.reload()
    expect(page.locator(".seat.me")).to_be_visible()
    expect(page.locator(".game-news")).to_be_empty()


def test_after_a_restore_an_open_page_has_only_what_the_server_has(browser, tmp_path):
    with serving(tmp_path / "data") as site:
        table = site.table("Ada", "Ben", timer=0)
        table.finish_hand(fold)
        table.do("Ben", "chat", text="kept")
        copy = back_up(tmp_path / "data", tmp_path)
        page = visit_as(browser, table, "Ada", size=DESKTOP)
        page.locator(".talk").click()
        for _ in range(3):
            table.finish_hand(fold)
            table.do("Ben", "chat", text="lost")
        expect(page.locator(".log h3")).to_have_count(5)
        expect(page.locator(".chat .lines p")).to_have_count(4)
    with serving(copy, port=site.port) as table.site:
        expect(page.locator(".log h3")).to_have_text(["Hand 1", "Hand 2"])
        expect(page.locator(".chat .lines p")).to_have_text(["Ben: kept"])
        page.locator(".chat header button").click()
        table.do("Ben", "chat", text="new")
        expect(page.locator(".talk .bubble")).to_have_text("1")


def test_the_log_has_the_antes_and_keeps_a_run_out_through_a_reload(browser, site):
    table = site.table("Ada", "Ben", start=False, timer=0, pause=99)
    table.start_with([3, 100])
    eventually(lambda: table.view()["hand"]["run_out"]["streets"][0]["seats"][0]["chance"], 120)
    table.next_hand()
    page = visit_as(browser, table, "Ben", size=DESKTOP)
    first = page.locator(".log > div").first
    expect(first).to_contain_text("Antes: 5 eachAda: Ante 3, all-in")
    expect(first.locator(".shows", has_text="%")).to_have_count(8)


def test_the_front_page_leads_back_only_to_a_game_that_is_still_there(browser, site):
    page = visit(browser, site.url)
    button(page, "Play against bots").click()
    page.wait_for_url("**/t/*")
    game, back = page.url.rpartition("/")[2], page.get_by_role("link", name="last table")
    page.goto(site.url)
    expect(back).to_be_visible()
    site.call(site.lobby.delete(game))
    with page.expect_response("**/profile"):
        page.reload()
    expect(back).to_have_count(0)


def test_a_summary_has_nobody_pay_a_bot_and_nobody_win_what_never_began(browser, site):
    table = site.table("Ada", start=False, timer=0, pause=99)
    table.do("host", "add_bot")
    table.do("host", "start")
    eventually(lambda: table.skip_time() or table.to_act() == "Ada")
    table.move(fold)
    table.do("host", "end")
    assert table.view()["transfers"] == [] and all(row["net"] for row in table.view()["standings"])

    table = site.table("Ada", "Ben", start=False, tournament={})
    table.do("host", "end")
    page = visit_as(browser, table, "Ada")
    button(page, "Summary").click()
    expect(page.locator("dialog")).to_contain_text("called off before it began")
    page.keyboard.press("Escape")
    page.locator(".facts").click()
    expect(page.locator("dialog .entrants td:first-child")).to_have_text(["", ""])
