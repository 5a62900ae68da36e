"""However a command is stopped, it leaves no process behind and prints no traceback."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from support.serving import eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")

STUCK = """
import os, pathlib, time

class Stuck:
    def act(self, view, rng):
        pathlib.Path(f"{os.getpid()}.playing").touch()
        time.sleep(1000)
"""
INTERRUPTED_WHILE_LOADING = """
import signal, sys
from sevenstud.cli import main

def interrupt(event, details):
    if event == "import" and details[0] == "typer":
        signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(interrupt)
main()
"""


@pytest.fixture
def stuck_match(tmp_path):
    """Start a match whose bot never moves, in a process group of its own."""
    (tmp_path / "bot.py").write_text(STUCK, "utf-8")
    started = []

    def start(jobs):
        flags = f"--jobs={jobs}", "--save=match.phhs"
        match = psutil.Popen(
            [sys.executable, "-m", "sevenstud", "arena", "bot.py:Stuck", "caller", *flags],
            cwd=tmp_path,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        started.append(match)
        return match

    yield start
    for match in started:
        if not match.stderr.closed:
            os.killpg(match.pid, signal.SIGKILL)


def last_words(match):
    """Its processes share its standard error, which so ends only when they all have."""
    return match.communicate(timeout=60)[1].decode()


@pytest.mark.slow
@pytest.mark.parametrize(("jobs", "send"), [(1, "kill"), (2, "kill"), (2, "killpg")])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_match_and_its_file(stuck_match, tmp_path, jobs, send, stop):
    match = stuck_match(jobs)
    eventually(lambda: len(list(tmp_path.glob("*.playing"))) == jobs, 60)
    getattr(os, send)(match.pid, stop)
    assert (last_words(match), match.returncode) == ("", 128 + stop)
    assert [*tmp_path.glob("*.phhs"), *tmp_path.glob(".*.part")] == []


@pytest.mark.slow
def test_the_processes_end_with_a_match_that_is_killed_outright(stuck_match, tmp_path):
    match = stuck_match(2)
    eventually(lambda: len(list(tmp_path.glob("*.playing"))) == 2, 60)
    match.kill()
    assert "Traceback" not in last_words(match)


@pytest.mark.slow
def test_a_process_that_is_killed_ends_the_match_and_the_others(stuck_match, tmp_path):
    match = stuck_match(2)
    eventually(lambda: len(list(tmp_path.glob("*.playing"))) == 2, 60)
    os.kill(max(int(file.stem) for file in tmp_path.glob("*.playing")), signal.SIGKILL)
    assert (last_words(match), match.returncode) == ("A worker process died. Try one job.\n", 1)


@pytest.mark.slow
def test_ctrl_c_while_the_processes_load_is_quiet(stuck_match):
    match = stuck_match(2)
    eventually(lambda: len(match.children()) == 3, 60)  # with Python's tracker of resources
    os.killpg(match.pid, signal.SIGINT)
    assert (last_words(match), match.returncode) == ("", 130)


def test_ctrl_c_while_the_command_loads_is_quiet():
    command = [sys.executable, "-c", INTERRUPTED_WHILE_LOADING, "--version"]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")
