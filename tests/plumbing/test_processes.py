import multiprocessing
import os
import signal
import time
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import count, repeat

import pytest

from sevenstud.plumbing.processes import TASKS_AHEAD, in_processes, on_executor


@pytest.fixture(autouse=True)
def no_process_is_left():
    others = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= others


def test_only_a_few_tasks_are_taken_ahead():
    numbers = count()
    with ThreadPoolExecutor(3) as threads:
        assert next(on_executor(threads, str, numbers, jobs=3)) == "0"
    assert next(numbers) == 1 + 3 * TASKS_AHEAD


def test_results_come_in_order_up_to_an_error():
    results = in_processes(int, [*"1234567", "x"], jobs=2)
    assert [next(results) for _ in range(7)] == [1, 2, 3, 4, 5, 6, 7]
    with pytest.raises(ValueError, match="'x'"):
        next(results)
    assert list(in_processes(int, [], jobs=2)) == []


@pytest.mark.slow
def test_the_processes_end_even_as_they_send_large_results():
    for _ in range(3):
        with closing(in_processes(bytes, repeat(20_000_000), jobs=2)) as results:
            assert len(next(results)) == 20_000_000


@pytest.mark.slow
@pytest.mark.parametrize("which", [0, 1])
def test_a_killed_process_ends_the_work_whether_it_was_busy_or_idle(which):
    others = set(multiprocessing.active_children())
    results = in_processes(time.sleep, [0, 1000], jobs=2)
    next(results)
    started = sorted(each.pid for each in set(multiprocessing.active_children()) - others)
    os.kill(started[which], signal.SIGTERM)
    with pytest.raises(BrokenExecutor):
        next(results)


@pytest.mark.slow
def test_a_task_may_start_processes_of_its_own():
    code = "import multiprocessing as m; (child := m.Process()).start(); child.join()"
    assert list(in_processes(exec, [code], jobs=1)) == [None]
