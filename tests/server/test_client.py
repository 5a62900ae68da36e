"""`sevenstud seat`, and the view that it rebuilds for a bot."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from random import Random

import pytest
from pydantic import TypeAdapter
from support import ROOT
from support.serving import all_in, at_random, eventually, serving, uneven_table

from sevenstud import StudError, bots
from sevenstud.client.connection import Connection
from sevenstud.client.rebuilding import view_of
from sevenstud.wire.views import TableView

MY_BOT = f"{ROOT / 'examples' / 'my_bot.py'}:MyBot"
NAMES = ["Ada", "Ben", "Noa", "Eli"]
_VIEW = TypeAdapter(TableView)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving(tmp_path / "data") as site:
        yield site


def rebuilt_and_true(table):
    sent = _VIEW.validate_json(table.get(table.to_act(), "?all_events=true").content)
    return view_of(sent), table.room.game.tables[0].deal.view(sent.you)


@pytest.mark.parametrize(
    "settings",
    [{"mix": ["high", "razz", "hilo"], "cap": None, "open_pair": True}, {"no_limit": True}],
)
def test_a_seated_bot_gets_the_view_that_it_would_in_the_arena(site, settings):
    table, choose = site.table(*NAMES, start=False, timer=0, **settings), at_random(Random(1))
    table.start_with([3, 90, 2000, 3000])
    for _ in range(120):
        rebuilt, true = rebuilt_and_true(table)
        assert rebuilt == true
        table.move(choose)


def test_a_long_raising_war_loses_no_event(site):
    table = site.table("Ada", "Ben", cap=None, stack=9000, timer=0)
    for _ in range(205):
        table.move(all_in)
    rebuilt, true = rebuilt_and_true(table)
    assert rebuilt == true and len(table.view()["hand"]["events"]) == 200 < len(true.events)


def test_dead_cards_that_the_host_hides_are_hidden_from_a_bot_which_can_still_play(site):
    table, rng = uneven_table(site, NAMES), Random(1)
    table.do("host", "hide_dead")
    table.move()
    table.move(lambda options: {"action": "fold"})
    rebuilt, true = rebuilt_and_true(table)
    assert true.dead and not rebuilt.dead and rebuilt.events[0].up.count(None) == 1
    assert bots.sample_hand(rebuilt, rng)[0].options == true.options
    assert all(true.options.allows(bots.create(name).act(rebuilt, rng)) for name in bots.NAMES)


@pytest.mark.parametrize(
    "link", ["http://{}/t/{}", "{}/t/{}/", " HTTP://{}/t/{}?lang=he#x\n", "<http://{}/t/{}>"]
)
def test_a_link_may_be_pasted_in_any_form(site, link):
    table = site.table("Ada", start=False)
    assert Connection(link.format(f"127.0.0.1:{site.port}", table.id)).view().seats[0].name == "Ada"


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


def play_until(table, is_enough, choose=None):
    def has_come():
        view = table.view("Ada")
        if view["options"]:
            table.move(choose)
        elif view["mix"] and view["mix"]["chooser"] == view["you"]:
            table.do("Ada", "choose_game", variant="razz")
        elif view["status"] == "running" and not view["seats"][0]["stack"]:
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
    assert numbers and numbers == sorted(numbers)


def test_a_bot_that_may_not_rebuy_leaves_when_it_is_broke(site):
    table = site.table("Ada", start=False, timer=0, no_limit=True, stack=30)
    with seated(table, "caller", "--no-rebuy") as run:
        table.do("host", "start")
        play_until(table, lambda view: len(view["seats"]) == 1, all_in)
        assert "no chips left" in run.communicate(timeout=30)[0]
    assert table.view()["standings"][1]["net"] == -30


def test_a_bot_that_was_sat_out_sits_in_again(site):
    table = site.table("Ada", start=False)
    with seated(table, "caller"):
        room = table.room
        room.game = room.game.with_contest(room.game.contest.sit_out(1))
        table.do("host", "show_dead")
        eventually(lambda: not table.seat("caller")["sitting_out"])


def test_a_seated_bot_follows_a_long_raising_war(site):
    table = site.table("Ada", start=False, cap=None, stack=9000, timer=0)
    with seated(table, f"{ROOT / 'tests' / 'support' / 'war_bot.py'}:Counter"):
        table.do("host", "start")
        play_until(table, lambda view: view["pot"] > 8600 or len(view["seats"]) == 1, all_in)
        assert table.seat("Counter") and not table.seat("Counter")["leaving"]


def test_a_slow_bot_is_told_so_and_what_it_leaves_in_the_pot(site, tmp_path):
    code = """if True:
        import pathlib, time
        class Slow:
            def act(self, view, rng):
                while view.street == 4 and not pathlib.Path(__file__).with_name("go").exists():
                    time.sleep(0.01)
                return view.options.stay
    """
    (tmp_path / "slow.py").write_text(code, "utf-8")
    table = site.table("Ada", start=False)
    with seated(table, f"{tmp_path / 'slow.py'}:Slow") as run:
        table.do("host", "start")
        play_until(table, lambda view: view["hand"]["street"] == 4 and view["hand"]["to_act"] == 1)
        table.time_out()
        table.do("host", "pause")
        (tmp_path / "go").touch()
        assert any("out of time in hand 1, and the table made it check" in n for n in run.stdout)
        table.do("host", "remove", player=1)
        assert "It left 15 in the pot. Apart from that, its net is 0" in run.stdout.read()


def test_a_taken_name_says_how_to_choose_another(site, sevenstud):
    link = f"{site.url}/t/{site.table('caller', start=False).id}"
    assert "--name" in sevenstud("seat", "caller", link, status=1).stderr


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_a_bot_that_cannot_give_up_its_seat_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ExitStack() as bots_running:
        with serving(tmp_path) as site:
            run = bots_running.enter_context(seated(site.table("Ada", start=False), "caller"))
            assert any("Waiting for the host" in line for line in run.stdout)
        run.send_signal(signal.SIGINT)
        assert "still has its seat" in run.stdout.read()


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
