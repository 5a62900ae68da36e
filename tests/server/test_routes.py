"""The routes, as a program uses them."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from support import ROOT
from support.serving import at_random, eventually, fold, refused, serving

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.server import limits
from sevenstud.server.tables import lobby, presence


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


def nets(table):
    return {row["name"]: row["net"] for row in table.view()["standings"]}


def test_a_view_holds_the_callers_own_cards_and_options(site):
    table = site.table("Ada", "Ben", stakes="20/40", stack=1000)
    opener = table.to_act()
    table.move()
    view = table.view(table.to_act())
    assert (view["turn"], view["pot"]) == (1, 20)
    assert view["options"] == {
        "may_fold": True,
        "must_open": False,
        "to_call": 10,
        "raise_to": [20],
    }
    for seat in view["seats"]:
        is_opener = seat["name"] == opener
        assert (seat["stack"], seat["cards"].count("??")) == ((985, 2) if is_opener else (995, 0))
    assert table.view(opener)["options"] is table.view()["options"] is None
    assert table.view("host") == table.view()


def test_no_limit_offers_the_smallest_and_largest_total(site):
    table = site.table("Ada", "Ben", no_limit=True, ante="$0.05", stack=500)
    table.move()
    view = table.view(table.to_act())
    assert view["options"]["raise_to"] == [20, 495]
    assert view["hand"]["presets"] == {"half_pot": 25, "pot": 40}
    table.move(lambda _: {"action": "raise", "to": 77})
    assert table.view()["pot"] == 97


def test_looking_at_a_table_takes_no_seat(site):
    table = site.table()
    assert site.get(f"{site.url}/t/{table.id}").is_success
    assert table.view()["seats"] == []
    assert site.post("/tables").is_success


def test_a_retried_command_gets_the_same_answer_and_changes_nothing(site):
    table = site.table("Ada", "Ben")
    name, move = table.next_move()
    with ThreadPoolExecutor(6) as pool:
        answers = set(pool.map(lambda _: table.do(name, "act", id="x", **move).text, range(6)))
    other, reply = table.next_move()
    table.do(other, "act", id="x", **reply)  # Ids belong to whoever chose them.
    before = table.view()
    assert answers == {table.do(name, "act", id="x", **move).text}
    assert table.view() == before
    assert before["turn"] == 2


def test_an_id_sent_again_with_other_content_is_refused(site):
    table = site.table("Ada", "Ben")
    name, move = table.next_move()
    table.do(name, "act", id="x", **move)
    table.do("host", "hide_dead", id="y")
    before = table.view()
    assert refused(table.send(name, "act", id="x", **move | {"turn": 1})) == (409, "id_reused")
    assert refused(table.send(name, "sit_out", id="x")) == (409, "id_reused")
    assert refused(table.send("host", "show_dead", id="y")) == (409, "id_reused")
    assert table.do(name, "act", id="x", to=None, **move).json() == {"turn": 1}
    assert table.view() == before


def test_a_retried_command_that_could_be_carried_out_again_is_not(site):
    table = site.table("Ada", start=False)
    for _ in range(3):
        table.do("host", "add_bot", id="x")
    assert len(table.view()["seats"]) == 2


def test_a_join_with_the_same_secret_gets_the_same_seat(site, monkeypatch):
    monkeypatch.setattr(limits, "JOINS", (3, 0))
    table, secret = site.table("Ada", start=False, seats=2), "s" * 16
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: table.join("Ben", secret=secret), range(6)))
    assert table.join("Benny", secret=secret).is_success
    assert {answer.status_code for answer in answers} == {200}
    assert table.view("Ben")["you"] == table.view("Benny")["you"] == 1
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ada", "Ben"]
    assert refused(table.join("Noa", secret="t" * 16)) == (409, "table_full")
    assert table.join("Noa", secret="short").json()["field"] == "secret"


def test_a_secret_is_for_one_table_and_seats_a_leaver_again(site):
    one, other, secret = site.table(), site.table(), "s" * 16
    assert one.join("Ada", secret=secret).json() != other.join("Ada", secret=secret).json()
    one.do("Ada", "leave")
    one.join("Ada", secret=secret)
    assert one.view("Ada")["you"] == one.seat("Ada")["player"] == 0


def test_a_retried_join_does_not_undo_the_hosts_remove(site):
    table = site.table()
    first = table.join("Ada", secret="s" * 16).json()
    table.do("host", "remove", player=0)
    assert table.join("Ada", secret="s" * 16).json() == first
    assert (table.view()["seats"], table.view("Ada")["notice"]["kind"]) == ([], "removed")


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [
        ({"stakes": ""}, "stakes", "not_a_pair"),
        ({"stakes": "x/40"}, "stakes", "not_an_amount"),
        ({"stakes": "0/40"}, "stakes", "too_small"),
        ({"stakes": "40/20"}, "stakes", "big_below_small"),
        ({"stakes": "$1/2", "stack": "€50"}, "stack", "mixed_currency"),
        ({"stack": "3", "ante": "5"}, "stack", "below_ante"),
        ({"stack": "9" * 14}, "stack", "too_large"),
        ({"stack": "9" * 200}, "stack", "too_long"),
        ({"ante": "-1"}, "ante", "not_an_amount"),
        ({"bring_in": "25"}, "bring_in", "above_small_bet"),
        ({"bring_in": "0", "no_limit": True}, "bring_in", "too_small"),
        ({"cap": 3, "no_limit": True}, "cap", "fixed_limit_only"),
        ({"mix": ["razz", "razz"]}, "mix", "too_few_games"),
        ({"cap": 0}, "cap", "too_small"),
    ],
)
def test_a_refused_setting_names_its_field_and_its_cause(site, settings, field, cause):
    answer = site.post("/tables", json=settings)
    assert (answer.status_code, answer.json()["field"], answer.json()["cause"]) == (
        400,
        field,
        cause,
    )


def test_a_refused_command_has_a_code_and_changes_nothing(site):
    table = site.table("Ada", "Ben")
    name, move = table.next_move()
    other = "Ada" if name == "Ben" else "Ben"
    table.tokens["stranger"] = site.table("Ada", start=False).tokens["Ada"]
    before = table.view()
    for sender, kind, fields, expected in [
        (other, "act", move, (409, "not_your_turn")),
        (name, "act", move | {"turn": 5}, (409, "stale_turn")),
        (name, "act", move | {"action": "fold"}, (400, "must_open")),
        (name, "act", move | {"action": "raise", "to": 25}, (400, "bad_raise")),
        (name, "act", move | {"action": "raise"}, (400, "bad_raise")),
        (name, "act", move | {"action": "raise", "to": 20.5}, (422, "bad_request")),
        (name, "act", move | {"turn": False}, (422, "bad_request")),
        (name, "act", move | {"id": "\ud800"}, (422, "bad_request")),
        (name, "act", {}, (422, "bad_request")),
        (name, "shuffle", {}, (422, "bad_request")),
        (name, "pause", {}, (403, "host_only")),
        ("host", "act", move, (403, "not_seated")),
        ("host", "remove", {"player": -1}, (400, "no_such_player")),
        ("host", "add_bot", {"bot": "os:system"}, (400, "no_such_bot")),
        ("stranger", "act", move, (401, "bad_token")),
        (None, "start", {}, (401, "bad_token")),
    ]:
        assert refused(table.send(sender, kind, **fields)) == expected
    assert table.view() == before


def test_a_game_needs_a_person_and_an_opponent(site):
    table = site.table()
    table.do("host", "add_bot")
    table.do("host", "add_bot")
    assert refused(table.send("host", "start")) == (409, "too_few_players")


def test_bots_play_and_rebuy_and_the_standings_sum_to_zero(site):
    table = site.table("Ada", start=False, stack=60)
    for kind in ("random", "caller", "rookie"):
        table.do("host", "add_bot", bot=kind)
    table.do("host", "start")
    while (view := table.view("Ada"))["hand"]["number"] < 12:
        assert sum(row["net"] for row in view["standings"]) == 0
        chips = view["pot"] + sum(seat["stack"] for seat in view["seats"])
        assert chips == sum(row["bought"] for row in view["standings"])
        if view["options"]:
            table.move()
        elif not view["has_players"]:
            table.do("Ada", "rebuy")
    assert sum(row["buy_ins"] for row in view["standings"]) > 4


def test_a_late_arrival_and_a_sit_out_count_from_the_next_hand(site):
    table = site.table("Ada", "Ben")
    table.join("Noa")
    table.do("Ada", "sit_out")
    assert [len(seat["cards"]) for seat in table.view()["seats"]] == [3, 3, 0]
    table.finish_hand()
    assert [len(seat["cards"]) for seat in table.view()["seats"]] == [0, 3, 3]
    table.do("Ada", "sit_in")
    table.finish_hand()
    assert [len(seat["cards"]) for seat in table.view()["seats"]] == [3, 3, 3]


def test_a_rebuy_waits_for_the_end_of_the_hand(site):
    table = site.table("Ada", "Ben", pause=99)
    for name in ("Ada", "Ben"):
        table.do(name, "rebuy")
        assert table.seat(name)["stack"] == 995
    table.finish_hand(fold)
    rows = sorted((r["net"], r["bought"], r["buy_ins"]) for r in table.view()["standings"])
    assert rows == [(-5, 1005, 2), (5, 1000, 1)]
    assert sorted(seat["stack"] for seat in table.view()["seats"]) == [1000, 1005]


@pytest.mark.parametrize("by_host", [False, True])
def test_whoever_leaves_folds_and_stays_in_the_standings(site, by_host):
    table = site.table("Ada", "Ben")
    table.move()
    name = table.to_act()
    leave = ("host", "remove") if by_host else (name, "leave")
    table.do(*leave, player=table.seat(name)["player"])
    eventually(lambda: table.seat(name) is None)
    assert (nets(table)[name], sum(nets(table).values())) == (-5, 0)
    assert refused(table.send(name, "sit_in")) == (403, "not_seated")
    assert table.join(name).is_success


def test_a_pause_stops_the_clock_and_the_moves(site):
    table = site.table("Ada", "Ben")
    name, move = table.next_move()
    table.do("host", "pause")
    assert table.view(name)["options"] is table.view()["hand"]["deadline"] is None
    assert refused(table.send(name, "act", **move)) == (409, "paused")
    table.do("host", "start")
    table.do(name, "act", **move)


@pytest.mark.parametrize("now", [False, True])
def test_the_game_ends_after_the_hand_or_calls_it_off(site, now):
    table = site.table("Ada", "Ben")
    table.move()
    table.do("host", "end", now=now)
    if not now:
        table.finish_hand(fold)
    view = table.view()
    assert (view["status"], view["pot"]) == ("ended", 0)
    assert sorted(seat["stack"] for seat in view["seats"]) == ([1000] * 2 if now else [995, 1005])
    assert refused(table.send("host", "start")) == refused(table.join("Noa")) == (409, "game_over")


def test_a_time_out_brings_in_checks_or_folds_and_two_sit_the_player_out(site):
    table = site.table("Ada", "Ben", "Noa", timer=1000, pause=99)
    absent = table.to_act()
    for moves_in_time, sits_out in [(0, False), (1, False), (0, True)]:
        for _ in range(moves_in_time + 1):
            while table.to_act() != absent:
                table.move()
            if moves_in_time:
                table.move()
                moves_in_time = 0
        table.time_out()
        assert table.seat(absent)["sitting_out"] == sits_out
    # From here his turns are played at once, and the others bet.
    while not table.seat(absent)["folded"]:
        if (name := table.to_act()) != absent and (view := table.view(name))["options"]:
            bets = not view["options"]["to_call"]
            table.move(lambda _, bets=bets: {"action": "raise" if bets else "call", "to": 40})
    player, events = table.seat(absent)["player"], table.view()["hand"]["events"]
    moves = [event["kind"] for event in events if event.get("player") == player]
    assert (moves[:4], moves[-1]) == (["bring_in", "check", "check", "check"], "fold")


def test_the_clock_runs_by_itself(site):
    table = site.table("Ada", "Ben", timer=0.05, pause=99)
    eventually(lambda: table.view()["hand"]["over"])
    assert table.view()["hand"]["events"][2]["kind"] == "fold"


def test_a_table_deals_only_while_a_player_is_there(site, monkeypatch):
    table = site.table("Ada", "Ben", pause=0.01)
    monkeypatch.setattr(presence, "AWAY_AFTER", 0)
    table.finish_hand(fold)
    game = site.lobby.rooms[table.id]
    with table.socket(None) as spectator:
        assert json.loads(spectator.recv())["hand"]["over"]
        assert not game.may_deal(game.game, 0)
        with table.socket("Ada"):
            assert json.loads(spectator.recv(20))["hand"]["number"] == 2


def test_an_idle_table_leaves_memory_and_comes_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "IDLE_AFTER", 0.2)
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben", timer=0)
        table.move()
        before = table.view("Ada")
        eventually(lambda: not site.lobby.rooms)
        assert table.view("Ada") == before


def test_a_socket_gets_each_view_and_a_silent_one_is_a_spectators(site):
    table = site.table("Ada", "Ben")
    with table.socket("Ada") as ada, table.socket(hello=False) as silent:
        for _ in range(3):
            assert json.loads(ada.recv(20)) == table.view("Ada")
            assert json.loads(silent.recv(20)) == table.view()
            table.move()


def test_the_host_can_hide_the_dead_cards(site):
    table = site.table("Ada", "Ben", "Noa")
    table.move()
    table.move(fold)
    (dead,) = table.view()["hand"]["dead"]
    table.do("host", "hide_dead")
    assert f'"{dead}"' not in table.get(table.to_act()).text + table.get().text


@pytest.mark.parametrize("settings", [{"stakes": "0,70 € / 2"}, {"no_limit": True}])
def test_downloaded_hands_replay_to_the_standings(site, settings):
    table, choose = site.table("Ada", "בן", "Noa", **settings), at_random(Random(2))
    for _ in range(4):
        table.finish_hand(choose)
    totals = dict.fromkeys(nets(table), 0)
    for record in read_text(table.get("Ada", "/hands.phhs").text, ""):
        result = history.replay(record)
        assert result.status == "verified"
        for name, net in zip(record.players, result.net, strict=True):
            totals[name] += record.unit.chips(net)
    assert (record.hand, totals) == (4, nets(table))


def test_the_example_bot_plays_over_the_api(site):
    table = site.table("Ada", start=False, pause=99)
    command = [
        sys.executable,
        ROOT / "examples" / "table_bot.py",
        f"{site.url}/t/{table.id}",
        "Bob",
    ]
    with subprocess.Popen(command, env=os.environ | {"no_proxy": "*"}) as bot:
        try:
            eventually(lambda: table.seat("Bob"))
            table.do("host", "start")
            table.do("host", "end")
            while (view := table.view("Ada"))["status"] != "ended":
                if view["options"]:
                    table.move()
            assert (len(view["hand"]["shown"]), bot.wait(20)) == (2, 0)
        finally:
            bot.kill()
