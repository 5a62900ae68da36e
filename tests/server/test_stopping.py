"""The real server, from its warm-up to an orderly stop."""

import gc
import shutil
import signal
import socket
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from support.serving import eventually, refused, server_process, serving

from sevenstud.server.storage.database import FILE_NAME

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's signals and /proc"),
]
SLOW_QUESTION = {"hands": [f"TT+{door}" for door in ("Ks", "Qs", "Js", "Ts", "Kh", "Qh")]}


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_stop_leaves_one_whole_file_no_traceback_and_no_child(tmp_path, name):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with server_process(data, stderr=subprocess.PIPE) as site, ThreadPoolExecutor(4) as pool:
        table = site.table("Ada", "Ben", timer=0)
        table.move()
        before = table.view("Ada")
        children = eventually(psutil.Process(site.process.pid).children)
        with table.socket("Ada"), socket.create_connection(("127.0.0.1", site.port)) as stalled:
            stalled.sendall(b"POST /api/v1/histories HTTP/1.1\r\nHost: x\r\n")
            stalled.sendall(b"Content-Length: 9\r\n\r\nhalf")
            asked = [pool.submit(site.post, "/odds", json=SLOW_QUESTION) for _ in range(4)]
            eventually(lambda: len(psutil.Process(site.process.pid).net_connections()) >= 7)
            table.view()
            for _ in range(2):
                site.process.send_signal(getattr(signal, name))
            assert (site.process.wait(60), site.process.stderr.read()) == (0, "")
        assert refused(asked[-1].result()) == (429, "busy")
    assert not any(child.is_running() for child in children)
    assert [path.name for path in data.glob("*.sqlite3*")] == [FILE_NAME]
    copy.mkdir()
    shutil.copy(data / FILE_NAME, copy)
    with serving(copy) as table.site:
        assert table.view("Ada") == before


def test_both_workers_are_warmed_up_unasked_and_the_server_loads_no_compiler(tmp_path):
    def has_compiler(process):
        return "llvmlite" in Path(f"/proc/{process.pid}/maps").read_text("utf-8")

    with server_process(tmp_path) as site:
        server = psutil.Process(site.process.pid)
        eventually(lambda: list(map(has_compiler, server.children())) == [True, True], 120)
        table = site.table("Ada", start=False, timer=0)
        table.do("host", "add_bot", bot="pro")
        table.do("host", "start")
        eventually(lambda: table.view("Ada")["options"], 120)
        assert table.get("Ada", "/hint").is_success and not has_compiler(server)


def test_a_worker_that_dies_is_replaced(tmp_path):
    question = {"hands": ["AsAhKd7c7d2c", "QcJcTc9c2h3h"]}
    with server_process(tmp_path) as site:
        first = site.post("/odds", json=question, timeout=200).raise_for_status().json()
        for worker in psutil.Process(site.process.pid).children():
            worker.kill()
            eventually(lambda worker=worker: not worker.is_running())
        site.get("/server")
        assert site.post("/odds", json=question, timeout=200).json() == first


def test_the_worker_goes_with_a_server_that_is_killed_and_does_not_finish_its_job():
    script = "import asyncio; from sevenstud.server.worker.parent import Worker;"
    script += "job = 'import time; print(1, flush=True); time.sleep(90)';"
    script += "asyncio.run(Worker().run('builtins:exec', job))"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as server:
        assert server.stderr.readline() == b"1\n"
        (worker,) = psutil.Process(server.pid).children()
        server.kill()

    def has_gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(has_gone)


def test_what_a_closed_socket_leaves_is_freed_unasked(tmp_path, monkeypatch):
    monkeypatch.setattr("sevenstud.server.serving.COLLECT_EVERY", 3)
    gc.disable()
    try:
        with serving(tmp_path) as site:
            with site.table().socket() as live:
                live.recv(20)
                open_now = list(site.server.server_state.connections)
                (left,) = [weakref.ref(c.transport) for c in open_now if not hasattr(c, "parser")]
                del open_now
            eventually(lambda: left() is None)
    finally:
        gc.enable()
