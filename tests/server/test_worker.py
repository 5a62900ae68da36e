"""How the worker is shared. These jobs never end, so the tests need no clock."""

import asyncio
import socket

import pytest
from support.serving import eventually, serving

from sevenstud import StudError
from sevenstud.server import limits
from sevenstud.server.study import sharing
from sevenstud.server.study.worker import Worker

ENDLESS = "from sevenstud.server.study.sharing import pause\nwhile True: pause()"


def with_worker(test):
    async def run():
        worker = Worker()
        try:
            await asyncio.wait_for(test(worker), 60)
        finally:
            await worker.close()

    asyncio.run(run())


async def jobs_running(worker):
    count = "len(__import__('sevenstud.server.study.sharing', fromlist='_')._jobs) - 1"
    return int(await worker.run(eval, count))


def test_a_quick_job_is_answered_among_endless_ones_and_those_given_up_stop():
    async def test(worker):
        endless = [asyncio.create_task(worker.run(exec, ENDLESS, {})) for _ in range(3)]
        while await jobs_running(worker) < 3:
            pass
        for task in endless:
            task.cancel()
        while await jobs_running(worker):
            pass

    with_worker(test)


def test_a_job_gives_way_to_one_that_has_had_less_time(monkeypatch):
    waits = []
    monkeypatch.setattr(sharing, "sleep", lambda _: (waits.append(1), sharing._jobs.pop(0)))
    monkeypatch.setitem(sharing._jobs, 0, sharing.Job(in_background=True))
    sharing.Job(in_background=False).pause()
    assert not waits
    sharing._jobs[0] = sharing.Job(in_background=False)
    sharing.Job(in_background=True).pause()
    assert waits == [1]
    sharing._jobs[0] = None


def test_a_job_that_runs_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "JOB_SECONDS", -1)
    with pytest.raises(StudError, match="too long"):
        sharing.Job(in_background=False).pause()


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
