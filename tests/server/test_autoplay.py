"""What a table does by itself, when that goes wrong or is interrupted."""

import threading
from collections import defaultdict

import pytest
from support.deals import LADDER, deck_for, first_deal
from support.serving import eventually, fold, seeded, serving

from sevenstud import Action
from sevenstud.bots.caller import CallingStation
from sevenstud.server import limits
from sevenstud.server.tables import table_jobs
from sevenstud.table import cash


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, first_deal(LADDER[0], LADDER[3])) as site:
        yield site


def against_a_bot(site, **settings):
    """The bot is first to act."""
    table = site.table("Ada", start=False, timer=0, **settings)
    table.do("host", "add_bot", bot="caller")
    table.do("host", "start")
    return table


@pytest.fixture
def slow_bot(monkeypatch):
    thoughts, may_finish = [], threading.Event()

    def ponder(self, view, rng):
        thoughts.append(view)
        may_finish.wait(60)
        return Action.raise_to(20)

    monkeypatch.setattr(CallingStation, "act", ponder)
    yield thoughts, may_finish
    may_finish.set()


def test_a_bots_move_outlasts_changes_that_leave_the_turn_his(site, slow_bot):
    (thoughts, may_finish), table = slow_bot, against_a_bot(site)
    eventually(lambda: thoughts)
    table.join("Ben")
    table.do("host", "hide_dead")
    may_finish.set()
    eventually(lambda: table.view()["turn"] == 1)
    assert len(thoughts) == 1


def test_a_bot_that_is_removed_while_it_thinks_makes_no_bet(site, slow_bot):
    (thoughts, may_finish), table = slow_bot, against_a_bot(site)
    eventually(lambda: thoughts)
    table.do("host", "remove", player=1)
    may_finish.set()
    eventually(lambda: table.view()["turn"] == 1)
    assert table.view()["hand"]["events"][1]["kind"] == "bring_in"


@pytest.mark.parametrize("act", [lambda *_: 1 / 0, lambda *_: Action.raise_to(7), lambda *_: None])
def test_a_bot_that_fails_is_seen_to(site, monkeypatch, act):
    monkeypatch.setattr(CallingStation, "act", act)
    table = against_a_bot(site)
    eventually(lambda: table.view()["turn"] == 1)
    assert table.seat("Caller 1")["notice"] == {"kind": "bot_failed", "hand": 1, "move": "bring_in"}
    assert table.view()["hand"]["forced"] == [{"event": 1, "reason": "bot_failed"}]


def test_a_bot_that_never_answers_gives_up_its_turn(site, slow_bot, monkeypatch):
    monkeypatch.setattr(limits, "BOT_SECONDS", 0.05)
    table = against_a_bot(site)
    eventually(lambda: table.view()["turn"] == 1)
    assert table.seat("Caller 1")["notice"]["kind"] == "bot_failed"


@pytest.mark.parametrize("pause", [0, 0.01])
def test_a_deal_that_fails_keeps_the_last_move_and_can_be_tried_again(tmp_path, pause):
    shuffles = [seeded(1), lambda: 1 / 0, seeded(2)]
    with serving(tmp_path, lambda: shuffles.pop()()) as site:
        table = site.table("Ada", "Ben", pause=pause)
        table.move()
        table.move(fold)
        eventually(lambda: table.view()["trouble"] == "server_error")
        view = table.view()
        assert (view["turn"], view["status"], view["hand"]["over"]) == (2, "paused", True)
        assert table.get(None, "/hands.phhs").text.count("variant") == 1
        table.do("host", "start")
        eventually(lambda: table.view()["hand"]["number"] == 2)
        assert table.view()["trouble"] is None


def test_a_bot_at_the_chip_limit_sits_out_and_the_others_play_on(tmp_path, monkeypatch):
    monkeypatch.setattr(cash, "MAX_CHIPS", 3 * 15)
    with serving(tmp_path, lambda: deck_for(LADDER[0], LADDER[3])) as site:
        table = site.table("Ada", "Ben", start=False, stack=15, timer=0)
        table.do("Ben", "sit_out")
        table.do("host", "add_bot", bot="caller")
        table.room._shuffle = lambda: deck_for(LADDER[3], LADDER[0])
        table.do("host", "start")
        eventually(lambda: table.view("Ada")["options"])
        assert table.move().json() == {"turn": 2}
        assert table.seat("Caller 1")["notice"]["kind"] == "rebuy_refused"
        table.do("Ben", "sit_in")
        view = table.view()
        assert (view["status"], view["hand"]["number"], view["hand"]["over"]) == (
            "running",
            2,
            False,
        )


def test_each_bot_is_one_instance_which_hears_how_each_of_its_hands_ended(tmp_path, monkeypatch):
    heard = defaultdict(list)
    monkeypatch.setattr(
        CallingStation, "hand_ended", lambda bot, *told: heard[bot].append(told), raising=False
    )
    with serving(tmp_path) as site:
        table = site.table("Ada", start=False, timer=0)
        for command in ("add_bot", "add_bot", "start"):
            table.do("host", command, bot="caller")
        while eventually(lambda: turn_of(table, "Ada"))["hand"]["number"] < 5:
            table.move(fold)
        table.move(fold)
        eventually(lambda: [len(hands) >= 4 for hands in heard.values()] == [True, True])
        nets = [hand["players"] for hand in table.get(None, "/log").json()["hands"]][:4]
        for hands in heard.values():
            assert len({players[view.seat] for view, players in hands}) == 1
            for (view, players), logged in zip(hands, nets, strict=False):
                assert list(zip(players, view.result.net, strict=True)) == [
                    (each["name"], each["net"]) for each in logged
                ]
                assert view.seats[players.index("Ada")].cards[:2] == (None, None)
        site.call(site.lobby.delete(table.id))
        eventually(lambda: table.id not in table_jobs._bots)


def turn_of(table, name):
    view = table.view(name)
    return view if view["options"] else None


def test_a_bot_whose_worker_dies_thinks_again_in_another(site, slow_bot):
    (thoughts, may_finish), table = slow_bot, against_a_bot(site)
    eventually(lambda: thoughts)

    async def kill():
        site.lobby.worker._child.kill()

    site.call(kill())
    eventually(lambda: thoughts[1:])
    may_finish.set()
    eventually(lambda: table.view()["turn"] == 1)
    hand = table.view()["hand"]
    assert (hand["events"][1]["kind"], hand["forced"]) == ("complete", [])
