"""A tournament through a table's routes."""

import json
import subprocess
import sys
import time
from random import Random

import pytest
from support import ROOT
from support.serving import all_in, at_random, eventually, fold, refused, serving

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.server.tables import presence

NAMES = [f"P{number}" for number in range(64)]


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


def tournament(site, players, start=True, seats=8, settings=None, **structure):
    settings = {"timer": 0, "seats": seats, "tournament": structure} | (settings or {})
    return site.table(*NAMES[:players], start=start, **settings)


def play_until(table, is_done, choose):
    """As programs would, each from his own view. Yield every view that is seen."""
    while not is_done(table.view()):
        for name in [name for name in table.tokens if name != "host"]:
            yield name, (view := table.view(name))
            if view["options"]:
                table.do(name, "act", turn=view["turn"], **choose(view["options"]))


@pytest.mark.slow
def test_it_is_played_to_its_end_and_each_view_is_of_his_own_table(site):
    table = tournament(
        site, 10, seats=4, settings={"stack": 150, "mix": ["razz", "hilo"]}, level_hands=2
    )
    turns, tables = {}, {}
    for name, view in play_until(
        table, lambda view: view["status"] == "ended", at_random(Random(1))
    ):
        entrants = view["tournament"]["entrants"]
        me = entrants[view["you"]]
        assert sum(each["stack"] for each in entrants) == 1500 and me["name"] == name
        assert view["turn"] >= turns.get(name, 0)
        turns[name] = view["turn"]
        if me["table"]:
            tables.setdefault(name, set()).add(me["table"])
            assert me["table"] == view["tournament"]["table"]
            assert view["you"] in [seat["player"] for seat in view["seats"]]
        for seat in view["seats"]:
            is_open = seat["player"] in (view["you"], *(view["hand"] or {}).get("shown", []))
            assert is_open or seat["cards"][:2] in ([], ["??", "??"])
    assert max(map(len, tables.values())) > 1
    entrants = sorted(table.view()["tournament"]["entrants"], key=lambda each: each["place"])
    assert (entrants[0]["stack"], sum(each["prize"] for each in entrants)) == (1500, 1000)
    records = list(read_text(table.get(None, "/hands.phhs").text, ""))
    assert [record.hand for record in records] == list(range(1, len(records) + 1))
    assert {history.replay(record).status for record in records} == {"verified"}
    own = list(read_text(table.get("P0", "/hands.phhs").text, ""))
    assert [r.hand for r in records if "P0" in r.players] == [
        r.hand for r in own if "P0" in r.players
    ]


def test_before_the_start_a_spectator_sees_the_field_and_a_player_can_withdraw(site):
    table = tournament(site, 3, start=False, level_minutes=5)
    table.do("P1", "leave")
    view = table.view()
    assert (view["chat"], view["status"], view["tournament"]["level"]) == ([], "waiting", 1)
    entrants = [
        (each["name"], each["stack"], each["place"]) for each in view["tournament"]["entrants"]
    ]
    assert entrants == [("P0", 1000, None), ("P2", 1000, None)]
    table.do(
        "host", "change", settings={"stack": 3000, "tournament": {"level_hands": 3, "fill_to": 9}}
    )
    table.do("host", "start")
    entrants = table.view()["tournament"]["entrants"]
    assert [each["bot"] for each in entrants].count("rookie") == 7
    assert sum(each["stack"] for each in entrants) == 27_000
    assert refused(table.join("Late")) == (409, "entries_closed")
    assert refused(table.send("host", "change", settings={"stack": 5})) == (409, "has_begun")


def test_the_sixty_fifth_is_refused(site):
    table = tournament(site, 64, start=False)
    assert refused(table.join("One more", wait=True)) == (409, "table_full")


def test_a_level_of_hands_starts_with_the_next_hand(site):
    table, bets = tournament(site, 2, level_hands=2), []
    for _ in range(5):
        view = table.view()
        bets.append((view["tournament"]["level"], view["settings"]["big_bet"]))
        table.finish_hand(fold)
    assert bets == [(1, 40), (1, 40), (2, 60), (2, 60), (3, 80)]


def seconds_left(table):
    clock = table.view()["tournament"]
    return clock["deadline"] - time.time() if clock["deadline"] else clock["seconds_left"]


def pass_time(table, seconds):
    table.room.level_clock._gone += seconds
    table.do("host", "pause")
    table.do("host", "start")


def test_the_clock_stands_in_a_pause_in_a_break_and_while_the_server_is_down(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        table = tournament(site, 2, level_minutes=100, break_every=1, break_minutes=50)
        pass_time(table, 2000)
        table.do("host", "pause")
        assert table.view()["tournament"]["deadline"] is None
        assert 3900 < seconds_left(table) <= 4000
        table.do("host", "start")
    a_day_later = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: a_day_later)
    with serving(tmp_path) as table.site:
        assert 3900 < seconds_left(table) <= 4000.1
        pass_time(table, 4000)
        eventually(lambda: table.view()["tournament"]["on_break"])
        assert table.view()["tournament"]["seconds_left"] == 3000  # until the hand is over
        table.finish_hand(fold)
        view = table.view()
        assert (view["tournament"]["waits_for"], view["hand"]["over"]) == ("break", True)
        pass_time(table, 3000)
        eventually(lambda: table.view()["settings"]["big_bet"] == 60)
        assert 5900 < seconds_left(table) <= 6000.1


def test_levels_end_by_themselves_and_stand_while_nobody_is_there(site, monkeypatch):
    table = tournament(site, 2, level_minutes=0.002)
    room = table.room
    eventually(lambda: room.game.tournament.level > 2)
    monkeypatch.setattr(presence, "AWAY_AFTER", 0)
    eventually(lambda: not room.level_clock.runs)
    monkeypatch.setattr(presence, "AWAY_AFTER", 60)
    room.presence.last_visit -= 100
    assert table.view()["tournament"]["deadline"]


def test_an_absent_player_brings_in_or_folds_and_keeps_his_chips_in_play(site):
    table = tournament(site, 3, level_hands=99)
    table.do("P0", "leave")
    table.do("host", "remove", player=1)
    eventually(lambda: table.view("P2")["options"] or table.view()["hand"]["number"] > 6)
    list(play_until(table, lambda view: view["hand"]["number"] > 12, all_in))
    for hand in table.get(None, "/log").json()["hands"][1:]:
        assert len(hand["players"]) == 3
        assert {e["kind"] for e in hand["events"] if e.get("player") in (0, 1)} <= {
            "bring_in",
            "fold",
            "returned",
        }
    table.do("P0", "sit_in")
    assert refused(table.send("P1", "sit_in")) == (403, "not_seated")
    assert [table.entrant(name)["away"] for name in ("P0", "P1")] == [False, True]


def test_one_who_is_out_can_watch_any_table_talk_and_enter_again(site):
    table = tournament(site, 8, seats=3, settings={"no_limit": True}, level_hands=99, re_entries=1)
    table.join("Late")
    while not (out := [each for each in table.view()["tournament"]["entrants"] if each["place"]]):
        table.move(all_in)
    name = out[0]["name"]
    for number in {each["table"] for each in table.view()["tournament"]["entrants"]} - {None}:
        with table.socket(name, query=f"?watch={number}") as socket:
            view = json.loads(socket.recv(20))
        assert (view["tournament"]["table"], view["you"]) == (number, out[0]["player"])
    table.do(name, "chat", text="good luck")
    assert all(table.view(other)["chat"] for other in table.tokens)
    table.do(name, "rebuy")
    assert (table.entrant(name)["place"], table.entrant(name)["stack"]) == (None, 1000)
    assert refused(table.send(name, "rebuy")) == (409, "still_in")
    own = table.entrant(name)["table"]
    assert table.get(name, f"?watch={own % 2 + 1}").json()["tournament"]["table"] == own


def test_a_move_rewrites_and_redraws_its_own_table_alone(site):
    table = tournament(site, 16, level_hands=9)
    table.move(watch=1)
    views, db = dict(table.room.audience.tables), site.lobby.database._db
    changes = db.total_changes
    table.move(watch=1)
    assert [table.room.audience.tables[at] is views[at] for at in (0, 1)] == [False, True]
    assert db.total_changes - changes == 2  # the table and the receipt


@pytest.mark.parametrize("now", [False, True])
def test_an_early_end_places_everyone_by_his_stack(site, now):
    table = tournament(site, 4, seats=2, level_hands=9)
    table.do("host", "end", now=now)
    list(play_until(table, lambda view: view["status"] == "ended", fold))
    entrants = sorted(table.view()["tournament"]["entrants"], key=lambda each: -each["stack"])
    assert [each["place"] for each in entrants] == ([1] * 4 if now else [1, 1, 3, 3])


def test_a_plan_is_taken_as_it_is_or_as_edited(site):
    plan = site.get("/structure?minutes=120&players=12").json()
    assert plan.pop("minutes") == pytest.approx(120, rel=0.1)
    plan["tournament"]["levels"][1] = {"stakes": "120 / 0.24k"}
    structure = site.table(start=False, **plan).view()["tournament"]["structure"]
    assert structure["levels"][1] == {
        "ante": 30,
        "bring_in": 60,
        "small_bet": 120,
        "big_bet": 240,
    }
    assert structure["break_every"] and structure["late_levels"] and sum(structure["prizes"]) == 100


@pytest.mark.parametrize(
    ("structure", "field"),
    [
        ({"level_minutes": 5, "level_hands": 5}, "level_hands"),
        ({"level_minutes": 0}, "level_minutes"),
        ({"level_minute": 5}, "level_minute"),
        ({"prizes": [60, 30]}, "prizes"),
        ({"prizes": [30, 70]}, "prizes"),
        ({"re_entries": 1, "late_levels": 0}, "re_entries"),
        ({"levels": [{"stakes": "20/40"}, {"stakes": "40/20"}]}, "levels.1"),
        ({"levels": [{"ante": 9}, {"stakes": "30/60", "ante": 8}]}, "levels.1"),
        ({"levels": [{}] * 41}, "levels"),
        ({"fill_to": 65}, "fill_to"),
    ],
)
def test_a_bad_structure_is_refused_at_its_field(site, structure, field):
    assert site.post("/tables", json={"tournament": structure}).json()["field"] == field


@pytest.mark.slow
def test_bots_written_for_a_table_play_one_unchanged(site):
    table = tournament(
        site, 0, start=False, seats=2, settings={"stack": 100}, level_hands=1, fill_to=5
    )
    link = f"{site.url}/t/{table.id}"
    commands = [
        [ROOT / "examples" / "table_bot.py", link, "Robbie"],
        ["-m", "sevenstud", "seat", "caller", link],
    ]
    bots = [
        subprocess.Popen([sys.executable, *each], stdout=subprocess.PIPE, text=True)
        for each in commands
    ]
    try:
        eventually(lambda: len(table.view()["tournament"]["entrants"]) == 2, 60)
        table.do("host", "start")
        printed = [bot.communicate(timeout=120)[0] for bot in bots]
    finally:
        for bot in bots:
            bot.kill()
    assert [bot.returncode for bot in bots] == [0, 0] and table.view()["status"] == "ended"
    assert printed[0] == "" and "finished in place" in printed[1]


def test_it_ends_though_there_is_no_ante_and_everyone_is_away(site):
    table = tournament(site, 2, settings={"ante": 0}, level_hands=1)
    for name in ("P0", "P1"):
        table.send(name, "sit_out")
    eventually(lambda: table.view()["status"] == "ended")


@pytest.mark.parametrize(("stakes", "ante", "bring_in"), [("55/110", 10, 20), ("21/42", 8, 12)])
def test_an_amount_that_is_worked_out_fits_between_its_neighbours(site, stakes, ante, bring_in):
    levels = [
        {"stakes": "20/40", "ante": 8, "bring_in": 12},
        {"stakes": stakes},
        {"stakes": "60/120", "ante": 10, "bring_in": 20},
    ]
    made = site.table(tournament={"levels": levels}).view()["tournament"]["structure"]["levels"]
    assert (made[1]["ante"], made[1]["bring_in"]) == (ante, bring_in)
