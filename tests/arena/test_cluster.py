"""`arena --dask` and `coach --dask`, on real clusters on loopback."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from support.histories import RAKED
from support.serving import eventually

import sevenstud as package
from sevenstud import StudError
from sevenstud.plumbing.tasks import Cluster, Work, run_tasks

pytestmark = pytest.mark.slow

BOT = """
from pathlib import Path

import manner

class Mine:
    has_lost = False

    def hand_ended(self, view, players):
        self.has_lost = view.result.net[view.seat] < 0

    def act(self, view, rng):
        if Path("crash").exists():
            manner.os._exit(1)
        if (self.has_lost or Path("timid").exists()) and view.options.may_fold:
            return manner.Action.fold()
        return view.options.stay
"""
MATCH = "arena", "mine.py:Mine", "rookie", "--seed=1", "--session=7", "--json"
ENDLESS = "--hands=100000000"


def lay_out(folder):
    """Each computer has its own copy of the package and of the bot."""
    unused = shutil.ignore_patterns("*.nb?", "web")
    shutil.copytree(Path(package.__file__).parent, folder / "sevenstud", ignore=unused)
    (folder / "mine.py").write_text(BOT, "utf-8")
    (folder / "manner.py").write_text("import os\nfrom sevenstud import Action\n", "utf-8")


@contextmanager
def running(folder, *arguments, **details):
    with subprocess.Popen([sys.executable, "-m", *arguments], cwd=folder, **details) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(folder, *arguments):
    local = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    environment = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
    return running(folder, "dask", *arguments, *local, env=environment)


@contextmanager
def scheduling(folder):
    """Yield a scheduler's client and process. It cannot import the package, and need not."""
    from distributed import Client

    (folder / "sevenstud.py").write_text("raise ImportError('No module')", "utf-8")
    file = folder / "scheduler.json"
    with (
        dask(folder, "scheduler", "--port=0", f"--scheduler-file={file}") as process,
        Client(scheduler_file=str(file), timeout=60) as client,
    ):
        yield client, process


class Computers(ExitStack):
    def __init__(self, folder, client):
        super().__init__()
        self.here, self.there = folder, folder / "there"
        for each in (self.here, self.there):
            lay_out(each)
        self.client, self.address = client, client.scheduler.address
        self.flag = f"--dask={self.address}"
        eventually(lambda: not client.nthreads())

    def add_worker(self, folder=None):
        before = set(self.client.nthreads())
        flags = self.address, "--no-nanny", "--nthreads=1"
        worker = self.enter_context(dask(folder or self.there, "worker", *flags))
        eventually(lambda: set(self.client.nthreads()) - before, 60)
        (worker.address,) = set(self.client.nthreads()) - before
        return worker

    def match(self, *flags):
        command = "sevenstud", *MATCH, self.flag, *flags
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return self.enter_context(running(self.here, *command, **pipes))

    def wait_for_play(self):
        def started(dask_scheduler):
            return dask_scheduler.n_tasks

        before = self.client.run_on_scheduler(started)
        eventually(lambda: self.client.run_on_scheduler(started) > before + 5, 60)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with scheduling(tmp_path_factory.mktemp("scheduler")) as (client, _):
        yield client


@pytest.fixture
def cluster(tmp_path, client):
    with Computers(tmp_path, client) as computers:
        yield computers


def last_words(match):
    output, errors = match.communicate(timeout=120)
    assert (match.returncode, output, "Traceback" in errors) == (1, "", False), errors
    return errors.splitlines()[-1]


def test_a_match_waits_aloud_for_a_worker_and_outlives_one_that_dies(cluster, sevenstud):
    match = cluster.match("--hands=1500")
    assert "no workers" in match.stderr.readline()
    first = cluster.add_worker()
    cluster.wait_for_play()
    first.kill()
    cluster.add_worker()
    output, errors = match.communicate(timeout=120)
    assert output == sevenstud(*MATCH, "--hands=1500", "--jobs=1").stdout
    assert "Warning" not in errors


def test_it_gives_up_when_no_worker_comes(cluster, monkeypatch):
    monkeypatch.setattr("sevenstud.plumbing.cluster.PATIENCE", 1)
    news = []
    with pytest.raises(StudError, match=f"dask worker {cluster.address}"):
        next(run_tasks(Work(abs, list, int), [-1], 1, Cluster(cluster.address, news.append)))
    assert len(news) == 1


def test_a_late_worker_that_cannot_import_us_is_named(cluster):
    cluster.add_worker(cluster.here)
    match = cluster.match(ENDLESS)
    cluster.wait_for_play()
    (cluster.there / "sevenstud" / "__init__.py").write_text("raise ImportError", "utf-8")
    late = cluster.add_worker()
    assert f"{late.address} cannot import this version of sevenstud" in last_words(match)


def test_a_late_worker_with_other_code_or_weights_is_named(cluster):
    cluster.add_worker(cluster.here)
    match = cluster.match(ENDLESS)
    cluster.wait_for_play()
    changed = "sevenstud/bots/pro/no-limit.npz", "sevenstud/bots/rookie/high.py"
    for name in changed:
        with (cluster.there / name).open("ab") as file:
            file.write(b"TEN = 3\n")
    late, told = cluster.add_worker(), last_words(match)
    assert (
        f"{late.address} cannot be used. It has other code" in told and ", ".join(changed) in told
    )


def test_a_bot_that_is_missing_or_other_or_changed_since_it_was_loaded_is_refused(cluster):
    cluster.add_worker()
    (cluster.there / "mine.py").unlink()
    assert "needs your bot" in last_words(cluster.match())
    (cluster.there / "mine.py").write_text(BOT + "# another\n", "utf-8")
    assert "another result: mine.py. " in last_words(cluster.match())
    (cluster.here / "mine.py").write_text(BOT + "# another\n", "utf-8")
    for folder in (cluster.here, cluster.there):
        (folder / "manner.py").write_text("NEWER = True\n", "utf-8")
    assert "another result: manner. " in last_words(cluster.match())


def test_a_bot_with_other_data_is_warned_of(cluster, sevenstud):
    (cluster.there / "timid").touch()
    worker = cluster.add_worker()
    told = sevenstud(*MATCH, cluster.flag, "--hands=200").stderr
    assert told.count(f"Warning: the Dask worker at {worker.address} differs") == 1


def test_a_bot_that_kills_its_workers_ends_the_match(cluster):
    (cluster.there / "crash").touch()
    cluster.add_worker()
    cluster.add_worker()
    assert "worker that took one part of the work died" in last_words(cluster.match("--hands=2"))


def test_a_lost_scheduler_ends_the_match(tmp_path, tmp_path_factory):
    with (
        scheduling(tmp_path_factory.mktemp("scheduler")) as (client, scheduler),
        Computers(tmp_path, client) as cluster,
    ):
        cluster.add_worker()
        match = cluster.match(ENDLESS)
        cluster.wait_for_play()
        client.close()
        scheduler.kill()
        assert f"Lost the Dask scheduler at {cluster.address}" in last_words(match)


def test_the_coach_gets_the_same_there_and_refuses_a_worker_with_other_code(cluster, sevenstud):
    (cluster.here / "hand.txt").write_text(RAKED, "utf-8")
    # Both use the installed package at first, since its kernels are compiled.
    shutil.rmtree(cluster.here / "sevenstud")
    (cluster.there / "sevenstud").rename(cluster.there / "set-aside")
    worker = cluster.add_worker()
    coach = "coach", "hand.txt", "--json"
    there = sevenstud(*coach, cluster.flag, afresh=True)
    assert (there.stdout, "Warning" in there.stderr) == (sevenstud(*coach).stdout, False)

    worker.kill()
    eventually(lambda: not cluster.client.nthreads())
    (cluster.there / "set-aside").rename(cluster.there / "sevenstud")
    with (cluster.there / "sevenstud" / "solver" / "learning.py").open(
        "a", encoding="utf-8"
    ) as file:
        file.write("_PACE = 3\n")
    cluster.add_worker()
    refused = sevenstud(*coach, cluster.flag, afresh=True, status=1)
    assert "other code" in refused.stderr and "solver/learning.py" in refused.stderr
