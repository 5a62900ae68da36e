"""`arena --dask`, on real clusters on loopback."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from support.serving import eventually

import sevenstud as package
from sevenstud import StudError
from sevenstud.arena.match import plan_match
from sevenstud.stakes import parse_stakes

pytestmark = pytest.mark.slow

BOT = """
from pathlib import Path

import manner

class Mine:
    def act(self, view, rng):
        if Path("crash").exists():
            manner.os._exit(1)
        if Path("timid").exists() and view.options.may_fold:
            return manner.Action.fold()
        return view.options.stay
"""
MATCH = "arena", "mine.py:Mine", "rookie", "--seed=1", "--json"
ENDLESS = "--hands=100000000"


def lay_out(folder):
    """Each computer has its own copy of the package and of the bot."""
    unused = shutil.ignore_patterns("__pycache__", "web")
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


class Cluster(ExitStack):
    """The scheduler cannot import the package, and need not."""

    def __init__(self, folder):
        super().__init__()
        self.here, self.there, self.bare = folder, folder / "there", folder / "bare"
        lay_out(self.here)
        shutil.copytree(self.here, self.there, ignore=shutil.ignore_patterns("there"))
        self.bare.mkdir()
        (self.bare / "sevenstud.py").write_text("raise ImportError('No module')", "utf-8")

    def start(self):
        from distributed import Client

        file = self.bare / "scheduler.json"
        flags = "--port=0", f"--scheduler-file={file}"
        self.scheduler = self._dask(self.bare, "scheduler", *flags)
        self.client = self.enter_context(Client(scheduler_file=str(file), timeout=60))
        self.address = self.client.scheduler.address
        self.flag = f"--dask={self.address}"

    def add_worker(self, folder=None):
        before = set(self.client.nthreads())
        flags = self.address, "--no-nanny", "--nthreads=1"
        worker = self._dask(folder or self.there, "worker", *flags)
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

        eventually(lambda: self.client.run_on_scheduler(started) > 5, 60)

    def _dask(self, folder, *arguments):
        local = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
        environment = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
        return self.enter_context(running(folder, "dask", *arguments, *local, env=environment))


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path) as cluster:
        cluster.start()
        yield cluster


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
    from sevenstud.arena.cluster import cluster_at

    monkeypatch.setattr("sevenstud.arena.cluster.PATIENCE", 3)
    plan, news = plan_match(["caller"] * 2, parse_stakes(), 1, records=False), []
    with cluster_at(cluster.address, news.append) as play, pytest.raises(StudError) as refusal:
        next(play(plan, [range(1, 3)], 1))
    assert len(news) == 1 and f"dask worker {cluster.address}" in refusal.value.message


def test_a_late_worker_that_cannot_import_us_is_named(cluster):
    cluster.add_worker()
    match = cluster.match(ENDLESS)
    cluster.wait_for_play()
    late = cluster.add_worker(cluster.bare)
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
    assert f"{late.address} has other code" in told and ", ".join(changed) in told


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
    assert told.count(f"Warning: the Dask worker at {worker.address} plays") == 1


def test_a_bot_that_kills_its_workers_ends_the_match(cluster):
    (cluster.there / "crash").touch()
    cluster.add_worker()
    cluster.add_worker()
    assert "worker that played some of these hands died" in last_words(cluster.match("--hands=2"))


def test_a_lost_scheduler_ends_the_match(cluster):
    cluster.add_worker()
    match = cluster.match(ENDLESS)
    cluster.wait_for_play()
    cluster.client.close()
    cluster.scheduler.kill()
    assert f"Lost the Dask scheduler at {cluster.address}" in last_words(match)
