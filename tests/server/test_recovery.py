"""What is stored before anyone is told survives anything."""

import sqlite3
import threading
from contextlib import closing
from itertools import count
from random import Random

import httpx
import pytest
from support.serving import at_random, refused, server_process, serving

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.server.storage import database, schema

NAMES = ("Ada", "Ben", "Noa")


def cards_of(view):
    return view["hand"]["number"], [seat["cards"] for seat in view["seats"]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_no_move_or_chip_is_lost_when_the_process_is_killed(tmp_path, seed):
    rng = Random(seed)
    choose = at_random(rng)
    with server_process(tmp_path) as site:
        table = site.table(*NAMES, timer=0, stack=100_000)
    acknowledged, in_flight, seen = [], None, {}
    for _ in range(12):
        with server_process(tmp_path) as table.site:
            turn = table.view()["turn"]
            assert turn - len(acknowledged) in ((0, 1) if in_flight else (0,))
            for name, view in seen.items():
                assert view["turn"] != turn or table.view(name) == view
            # Whether or not the last move got through, sending it again counts it once.
            for name, move in acknowledged[-3:] + [in_flight] * bool(in_flight):
                assert table.do(name, "act", **move).json() == {"turn": move["turn"] + 1}
            acknowledged += [in_flight] * bool(in_flight)
            in_flight = None
            assert table.view()["turn"] == len(acknowledged)

            killer = threading.Timer(rng.uniform(0, 0.4), table.site.process.kill)
            with pytest.raises(httpx.TransportError):
                for made in count():
                    if made == 3:  # However busy the machine, some hands are played.
                        killer.start()
                    name, move = table.next_move(choose)
                    seen[name] = view = table.view(name)
                    assert view["pot"] + sum(s["stack"] for s in view["seats"]) == 300_000
                    in_flight = name, move | {"id": f"move {move['turn']}"}
                    table.do(name, "act", **in_flight[1])
                    acknowledged.append(in_flight)
                    in_flight = None

    with server_process(tmp_path) as table.site:
        records = list(read_text(table.get(None, "/hands.phhs").text, ""))
        view = table.view()
    assert [record.hand for record in records] == list(range(1, view["hand"]["number"]))
    kinds = [step.kind for record in records for step in record.steps]
    stored = [kind for kind in kinds if kind not in ("deal", "show")]
    sent = [
        move["action"].replace("call", "stay").replace("check", "stay") for _, move in acknowledged
    ]
    assert stored[: len(sent)] == sent[: len(stored)] != []
    stacks = dict.fromkeys(NAMES, 100_000)
    for record in records:
        assert record.starting_stacks == tuple(stacks[name] for name in record.players)
        assert history.replay(record).status == "verified"
        stacks = dict(zip(record.players, record.finishing_stacks, strict=True))
    assert stacks == {row["name"]: 100_000 + row["net"] for row in view["standings"]}


def test_a_restart_resumes_the_same_hand_and_deals_on_from_the_same_deck(tmp_path):
    endings = []
    for restarts in (False, True):
        with serving(tmp_path / str(restarts)) as site:
            table = site.table(*NAMES, timer=0, pause=99)
            table.move()
            before = table.view("Ada")
            if not restarts:
                table.finish_hand()
        with serving(tmp_path / str(restarts), shuffle=lambda: 1 / 0) as table.site:
            if restarts:
                assert table.view("Ada") == before
                table.finish_hand()
            endings.append(table.view("Ada"))
    assert endings[0] == endings[1]


def test_a_failed_write_pauses_the_table_and_says_so(tmp_path):
    with serving(tmp_path) as site:
        table = site.table(*NAMES, timer=0)
        name, move = table.next_move()
        before = table.view(name)
        with table.socket(name) as live:
            live.recv(20)
            site.lobby.database._db.execute("PRAGMA query_only = ON")
            assert refused(table.send(name, "act", id="x", **move)) == (503, "storage_failed")
            assert '"status":"paused","trouble":"storage_failed"' in live.recv(20)
        assert refused(table.send("host", "start")) == (503, "storage_failed")
        site.lobby.database._db.execute("PRAGMA query_only = OFF")
        table.do("host", "start")
        assert table.view(name) == before
        assert table.do(name, "act", id="x", **move).json() == {"turn": 1}


@pytest.mark.slow
def test_a_second_server_on_the_same_data_or_port_is_refused(tmp_path, sevenstud):
    with serving(tmp_path) as site:
        serve = ["serve", "--no-browser", "--data"]
        assert "Another sevenstud" in sevenstud(*serve, tmp_path, "--port=0", status=1).stderr
        assert "in use" in sevenstud(*serve, "other", "--port", site.port, status=1).stderr
        assert site.table().view()["status"] == "waiting"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("PRAGMA user_version = 99", "newer"),
        ("CREATE TABLE x (y)", "another"),
        (None, "not a data"),
    ],
)
def test_data_that_is_newer_or_not_ours_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / database.FILE_NAME
    if script:
        with closing(sqlite3.connect(path)) as db:
            db.execute(script)
    else:
        path.write_bytes(b"milk, eggs " * 100)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=cause):
        database.Database(tmp_path)
    assert path.read_bytes() == before


def test_migrations_run_once_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        table = site.table(*NAMES)
        before = cards_of(table.view("Ada"))
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "DELETE FROM games; nonsense;"])
    with pytest.raises(ValueError, match="nonsense"):
        database.Database(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, "CREATE TABLE later (x);"])
    for _ in range(2):
        with serving(tmp_path) as table.site:
            assert cards_of(table.view("Ada")) == before
