import multiprocessing
from contextlib import closing
from itertools import count, repeat

import pytest

from sevenstud.plumbing.processes import in_processes, looking_ahead


def test_it_draws_only_so_far_ahead_and_further_when_more_is_wanted():
    numbers, ahead = count(), [2]
    items = looking_ahead(numbers, lambda: ahead[0])
    assert (next(items), repr(numbers)) == (0, "count(3)")
    ahead[0] = 5
    assert (next(items), repr(numbers)) == (1, "count(7)")
    assert list(looking_ahead("abc", lambda: 2)) == ["a", "b", "c"]


@pytest.mark.slow
def test_the_processes_end_even_as_they_send_large_results():
    others = set(multiprocessing.active_children())
    for _ in range(5):
        with closing(in_processes(bytes, repeat(20_000_000), jobs=2)) as results:
            assert len(next(results)) == 20_000_000
        assert set(multiprocessing.active_children()) <= others
