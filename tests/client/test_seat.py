"""`sevenstud seat`: the command, and its bot on a thread where that is enough."""

import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from random import Random
from threading import Event

import pytest
from support import ROOT
from support.commands import note_run
from support.listening import listeners
from support.serving import all_in, eventually, fold, serving

from sevenstud import Moved, StudError
from sevenstud.bots.caller import CallingStation
from sevenstud.bots.moves import raise_by
from sevenstud.client.connection import Connection
from sevenstud.client.seated_bot import BotFailed, SeatedBot
from sevenstud.server.storage.hands import hands

MY_BOT = f"{ROOT / 'examples' / 'my_bot.py'}:MyBot"


def test_a_link_may_be_pasted_in_any_form(site):
    place = f"127.0.0.1:{site.port}/t/{site.table('Ada', start=False).id}"
    for link in ("http://{}", "{}/", " HTTP://{}?lang=he#x\n", "<http://{}>"):
        assert Connection(link.format(place)).view().seats[0].name == "Ada"


def test_a_wrong_link_says_what_is_wrong(site):
    with pytest.raises(StudError, match="not a table's link"):
        Connection(site.url)
    with pytest.raises(StudError) as refusal:
        Connection(f"{site.url}/t/nothing").view()
    assert refusal.value.code == "no_such_table"


@contextmanager
def seated(table, bot, *flags):
    command = [sys.executable, "-m", "sevenstud", "seat", bot, f"{table.site.url}/t/{table.id}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*command, *flags], env=os.environ | {"COLUMNS": "200"}, **pipes) as run:
        try:
            eventually(lambda: len(table.view()["seats"]) == 2, 60)
            yield run
        finally:
            run.kill()


@contextmanager
def on_a_thread(table, make_bot, *, rebuys=True, connection=Connection):
    """Seat a bot called Robbie. Yield its news, and a future that ends when it has left."""
    news, link = [], f"{table.site.url}/t/{table.id}"
    bot = SeatedBot(connection(link), make_bot, Random(1), news.append, rebuys=rebuys)
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(bot.play, "Robbie")
        try:
            eventually(lambda: news)
            yield news, playing
        finally:
            table.send("host", "end", now=True)


class DroppingViews(Connection):
    def views(self):
        for view in super().views():
            if view.options or view.status != "running" or view.tournament:
                yield view


def true_views(table, who):
    async def deals():
        return [each.deal async for each in hands(stored.database, stored.id, range(1, 1000))]

    stored = table.room.stored
    return [deal.view(who) for deal in table.site.call(deals()) if who in deal.players]


def play_until(table, is_enough, choose=None):
    def has_come():
        view = table.view("Ada")
        if view["status"] == "running" and view["hand"] and table.to_act() in table.tokens:
            table.move(choose)
        elif view["mix"] and view["mix"]["chooser"] == view["you"]:
            table.do("Ada", "choose_game", variant="razz")
        elif view["status"] == "running" and not (view["tournament"] or view["seats"][0]["stack"]):
            table.send("Ada", "rebuy")
        return is_enough(view)

    eventually(has_come, 60)


def test_a_class_from_a_file_plays_chooses_games_and_rebuys_until_the_end(site):
    table = site.table("Ada", start=False, timer=0, dealers_choice=True, no_limit=True, stack=30)
    with seated(table, MY_BOT) as run:
        table.do("host", "start")
        play_until(table, lambda view: view["standings"][1]["buy_ins"] > 2, all_in)
        table.do("host", "end")
        play_until(table, lambda view: view["status"] == "ended")
        output, _ = run.communicate(timeout=30)
    row = table.view()["standings"][1]
    assert (run.returncode, row["name"]) == (0, "MyBot")
    assert "has ended" in output and int(output.split()[-1]) == row["net"]
    numbers = [int(each) for each in re.findall(r"^Hand (\d+): .* in all", output, re.MULTILINE)]
    assert numbers and numbers == sorted(set(numbers))
    note_run("seat")


def test_one_instance_hears_the_end_of_each_of_its_hands_though_views_are_dropped(site):
    table, Listener = site.table("Ada", "Ben", timer=0, mix=["high", "razz"]), listeners("rookie")
    table.finish_hand(fold)
    with on_a_thread(table, Listener, connection=DroppingViews) as (news, playing):
        for ante in range(1, 5):
            table.do("host", "change", settings={"ante": ante})
            play_until(table, lambda view, n=ante + 1: view["hand"]["number"] > n, fold)
    playing.result()
    on_trial, bot = Listener.made
    assert [view for view, _ in bot.ended] == true_views(table, 2) and len(bot.ended) >= 3
    assert {players[view.seat] for view, players in bot.ended} == {"Robbie"}
    assert (on_trial.turns, on_trial.ended) == (1, [])
    assert news[-1] == f"Its net is {table.view()['standings'][2]['net']:+}"


@pytest.mark.slow
def test_more_hands_can_be_looked_up_than_the_log_gives_at_once(site):
    table = site.table("Ada", "Ben", timer=0)
    for _ in range(33):
        table.move()
        table.move(fold)
    found = Connection(f"{site.url}/t/{table.id}").finished_hands(2, 33)
    assert [hand.number for hand in found] == list(range(2, 34))


def test_a_bot_hears_of_the_hand_that_ends_its_tournament(site):
    table = site.table("Ada", "Ben", start=False, timer=0, no_limit=True, stack=60, tournament={})
    Listener = listeners()
    with on_a_thread(table, Listener) as (news, playing):
        table.do("host", "start")
        play_until(table, lambda _: playing.done(), all_in)
    assert "finished in place" in news[-2]
    assert [view for view, _ in Listener.made[1].ended] == true_views(table, 2) != []


def test_a_fault_as_a_hand_ends_gives_up_the_seat(site):
    class Sore(CallingStation):
        def hand_ended(self, view, players):
            raise KeyError(players[view.seat])

    table = site.table("Ada", start=False, timer=0)
    with on_a_thread(table, Sore) as (_, playing):
        table.do("host", "start")
        play_until(table, lambda _: playing.done(), fold)
        with pytest.raises(BotFailed, match="failed after hand 1: KeyError: 'Robbie'"):
            playing.result()
        play_until(table, lambda view: len(view["seats"]) == 1, fold)


def test_a_bot_that_may_not_rebuy_leaves_when_it_is_broke(site):
    table = site.table("Ada", start=False, timer=0, no_limit=True, stack=30)
    with on_a_thread(table, CallingStation, rebuys=False) as (news, _):
        table.do("host", "start")
        play_until(table, lambda view: len(view["seats"]) == 1, all_in)
    assert news[-2:] == ["The bot has no chips left.", "Its net is -30"]
    assert table.view()["standings"][1]["net"] == -30


def test_a_bot_that_was_sat_out_sits_in_again(site):
    table = site.table("Ada", start=False)
    with on_a_thread(table, CallingStation):
        room = table.room
        room.game = room.game.with_contest(room.game.contest.sit_out(1))
        table.do("host", "show_dead")
        eventually(lambda: not table.seat("Robbie")["sitting_out"])


@pytest.mark.slow
@pytest.mark.parametrize("connection", [Connection, DroppingViews])
def test_a_long_raising_war_loses_no_event(site, connection):
    class Raiser(listeners()):
        def act(self, view, rng):
            paid = sum(event.paid for event in view.events if isinstance(event, Moved))
            assert paid + 2 * view.rules.ante == view.pot
            return raise_by(view, 1)

    pause = 60 if connection is Connection else 0  # so that the end is in a view, or in the log
    table = site.table("Ada", start=False, cap=None, stack=9000, timer=0, pause=pause)
    with on_a_thread(table, Raiser, connection=connection) as (_, playing):
        table.do("host", "start")
        play_until(table, lambda view: view["pot"] > 8600 or playing.done(), all_in)
        play_until(table, lambda _: Raiser.made[1].ended or playing.done(), fold)
    view, _ = Raiser.made[1].ended[0]
    assert view == true_views(table, 1)[0] and len(view.events) > 200


def test_a_slow_bot_is_told_so_and_what_it_leaves_in_the_pot(site):
    class Slow:
        def act(self, view, rng):
            assert view.street != 4 or go.wait(60)
            return view.options.stay

    table, go = site.table("Ada", start=False), Event()
    with on_a_thread(table, Slow) as (news, playing):
        table.do("host", "start")
        play_until(table, lambda view: view["hand"]["street"] == 4 and view["hand"]["to_act"] == 1)
        table.time_out()
        table.do("host", "pause")
        go.set()
        eventually(lambda: "out of time in hand 1, and the table made it check" in str(news))
        table.do("host", "remove", player=1)
        playing.result(60)
    assert news[-1] == "It left mid-hand, with 15 in the pot. Besides that, its net is 0"


def test_a_taken_name_says_how_to_choose_another(site, sevenstud):
    link = f"{site.url}/t/{site.table('caller', start=False).id}"
    assert "--name" in sevenstud("seat", "caller", link, status=1).stderr


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_a_bot_that_cannot_give_up_its_seat_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ExitStack() as bots_running:
        with serving(tmp_path) as site:
            run = bots_running.enter_context(seated(site.table("Ada", start=False), "caller"))
            assert any("Waiting for the host" in line for line in run.stdout)
        run.send_signal(signal.SIGINT)
        assert "still has its seat" in run.stdout.read()


@pytest.mark.slow
def test_a_bot_that_fails_gives_up_its_seat_and_shows_why(site, tmp_path):
    code = """if True:
        class Flaky:
            def act(self, view, rng):
                return view.options.stay if view.street == 3 else view.sevenths
    """
    (tmp_path / "flaky.py").write_text(code, "utf-8")
    table = site.table("Ada", start=False, timer=0)
    with seated(table, f"{tmp_path / 'flaky.py'}:Flaky") as run:
        table.do("host", "start")
        play_until(table, lambda view: len(view["seats"]) == 1)
        output, _ = run.communicate(timeout=30)
    assert run.returncode == 1 and "flaky.py" in output and "sevenths" in output


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, "remove"])
def test_a_bot_that_is_stopped_leaves_the_table(site, stop):
    table = site.table("Ada", start=False)
    with seated(table, "caller", "--name=Robbie") as run:
        assert "Robbie has a seat" in run.stdout.readline()
        table.do("host", "remove", player=1) if stop == "remove" else run.send_signal(stop)
        assert run.wait(30) == 0 and "Traceback" not in run.stdout.read()
    assert not table.seat("Robbie")


@pytest.mark.slow
def test_a_bot_plays_on_after_the_server_restarts(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ExitStack() as bots_running:
        with serving(tmp_path) as site:
            table = site.table("Ada", start=False, timer=0)
            bots_running.enter_context(seated(table, "caller"))
        with serving(tmp_path, port=site.port) as table.site:
            table.do("host", "start")
            play_until(table, lambda view: view["hand"] and view["hand"]["number"] > 1)
