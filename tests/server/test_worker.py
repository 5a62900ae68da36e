"""How the worker is shared. These jobs never end, so the tests need no clock."""

import asyncio
import json
import socket

import pytest
from support.serving import eventually, serving

from sevenstud import StudError
from sevenstud.server import limits
from sevenstud.server.worker import scheduling
from sevenstud.server.worker.parent import Worker
from sevenstud.server.worker.scheduling import Priority

ENDLESS = "from sevenstud.plumbing.pausing import pause\nwhile True: pause()"


def with_worker(test, **details):
    async def run():
        worker = Worker(**details)
        try:
            await asyncio.wait_for(test(worker), 30)
        finally:
            await worker.close()

    asyncio.run(run())


async def jobs_running(worker):
    count = "len(__import__('sevenstud.server.worker.scheduling', fromlist='_')._jobs) - 1"
    return int(await worker.run("builtins:eval", count))


def test_a_quick_job_is_answered_among_endless_ones_and_those_given_up_stop():
    async def test(worker):
        endless = [asyncio.create_task(worker.run("builtins:exec", ENDLESS, {})) for _ in range(3)]
        while await jobs_running(worker) < 3:
            pass
        for task in endless:
            task.cancel()
        while await jobs_running(worker):
            pass

    with_worker(test)


# It counts its own steps, and those that the other jobs make meanwhile.
COUNTING = """
import builtins, time
from sevenstud.plumbing.pausing import pause
steps = builtins.__dict__.setdefault("steps", [])
while steps.count(name) < most:
    pause()
    steps.append(name)
    time.sleep(0.01)
"""


@pytest.mark.parametrize(
    ("first", "later"),
    [(Priority.LIVE_TABLE, Priority.USUAL), (Priority.USUAL, Priority.BACKGROUND)],
)
def test_less_urgent_jobs_stand_still_for_a_more_urgent_one(first, later):
    async def test(worker):
        def count(name, most, priority):
            values = {"name": name, "most": most}
            return worker.run("builtins:exec", COUNTING, values, priority=priority)

        others = [asyncio.create_task(count("other", 10**9, later)) for _ in range(4)]
        while await jobs_running(worker) < len(others):
            pass
        await count("urgent", 20, first)
        steps = json.loads(await worker.run("builtins:eval", "steps"))
        meanwhile = steps[steps.index("urgent") : len(steps) - steps[::-1].index("urgent")]
        assert meanwhile.count("other") <= 2 * len(others)  # With equal shares it would be 80.
        for task in others:
            task.cancel()

    with_worker(test)


def test_a_full_worker_still_takes_a_live_tables_job():
    async def test(worker):
        await jobs_running(worker)
        others = [asyncio.create_task(worker.run("builtins:exec", ENDLESS, {})) for _ in range(2)]
        await asyncio.sleep(0)
        assert await worker.run("builtins:abs", -1, priority=Priority.LIVE_TABLE) == b"1"
        with pytest.raises(StudError, match="busy"):
            await worker.run("builtins:abs", -1)
        for task in others:
            task.cancel()

    with_worker(test, most_jobs=2)


def test_a_job_that_runs_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "JOB_SECONDS", -1)
    with pytest.raises(StudError, match="too long"):
        scheduling.Job(Priority.USUAL).pause()


@pytest.mark.parametrize("kind", ["ValueError", "SystemExit"])
def test_a_fault_is_logged_with_its_frames_and_never_its_message(kind, caplog, capfd):
    async def test(worker):
        with pytest.raises(StudError, match="Its log says more"):
            await worker.run(
                "builtins:exec", f"def deal(): raise {kind}(cards)\ndeal()", {"cards": "AsKd"}
            )
        assert await worker.run("builtins:abs", -1) == b"1"

    with_worker(test)
    [line] = caplog.messages
    assert f"exec failed. [{kind}]" in line and "in deal" in line
    assert "AsKd" not in line + capfd.readouterr().err


def test_a_refusal_and_a_stop_are_not_faults(caplog):
    async def test(worker):
        with pytest.raises(StudError):
            await worker.run("sevenstud:parse_cards", "Zz")

    with_worker(test)
    assert caplog.messages == []


def test_a_library_that_cannot_be_used_is_logged(tmp_path, caplog):
    async def test(worker):
        with pytest.raises(StudError, match="Cannot use"):
            await worker.run("sevenstud.study.library.receiving:table_marks", tmp_path)

    with_worker(test)
    assert caplog.messages and "could not use a library's file" in caplog.messages[0]


class Unreadable:
    def __reduce__(self):
        return int, ("AsKd",)


@pytest.mark.parametrize(
    ("job", "told"),
    [
        (("builtins:exec", "import os; os._exit(7)"), ["died with status 7"]),
        (("builtins:abs", Unreadable()), ["failed. [ValueError]", "died with status 1"]),
    ],
)
def test_the_workers_death_is_logged_and_another_takes_over(job, told, caplog, capfd):
    async def test(worker):
        with pytest.raises(StudError, match="interrupted"):
            await worker.run(*job)
        await worker._child.listening
        assert await worker.run("builtins:abs", -1) == b"1"

    with_worker(test)
    for words, line in zip(told, caplog.messages, strict=True):
        assert words in line
    assert "AsKd" not in caplog.text + capfd.readouterr().err


def test_a_stuck_job_is_logged_once(monkeypatch, caplog):
    async def test(worker):
        with pytest.raises(StudError, match="interrupted"):
            await worker.run("builtins:exec", "import threading; threading.Event().wait()")

    monkeypatch.setattr(limits, "JOB_SECONDS", 0)
    with_worker(test)
    assert caplog.messages == ["The job builtins:exec is stuck, so its worker was stopped."]


def test_hanging_up_takes_the_question_back(tmp_path, monkeypatch):
    asked = []

    async def never_answer(worker, *job, **how):
        asked.append(asyncio.current_task())
        await asyncio.Event().wait()

    with serving(tmp_path) as site:
        monkeypatch.setattr(Worker, "run", never_answer)
        with socket.create_connection(("127.0.0.1", site.port)) as caller:
            caller.sendall(b"POST /api/v1/reviews HTTP/1.1\r\nHost: 127.0.0.1\r\n")
            caller.sendall(b"Content-Length: 1\r\n\r\nx")
            eventually(lambda: asked)
        eventually(asked[0].cancelled)
