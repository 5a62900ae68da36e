"""After a warm-up, no question in any game waits for the compiler."""

import subprocess
import sys

import pytest

PROGRAM = """
import gc
from numba.core.dispatcher import Dispatcher
from sevenstud.cards import parse_cards
from sevenstud.rules import VARIANT_NAMES
from sevenstud.server.tables import table_jobs
from sevenstud.study.chances import chances
from sevenstud.study.chances import odds_within, warm_up

def loaded():
    return sum(len(each.signatures) for each in gc.get_objects() if type(each) in KINDS)

def all_in(*hands):
    chances(tuple(map(parse_cards, hands)), tuple(range(len(hands))), variant=variant)

def odds(*hands):
    odds_within(3, hands, variant=variant)

KINDS = Dispatcher.__subclasses__()
{warm_up}()
before = loaded()
for variant in VARIANT_NAMES:
    {ask}("As2s3d", "4h5h6c")
    {ask}("As2s3d4d5d9c9d", "4h5h6cKsKdQhJh")
    {ask}("As2s3d", "4h5h6c", "KsKdQh")
    {ask}("As2s3d4d5d9c9d", "4h5h6cKsKdQhJh", "2c3c7c7d8h8sTs")
    {more}
print(before, loaded())
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("warm_up", "ask", "more"),
    [("table_jobs.warm_up", "all_in", ""), ("warm_up", "odds", "odds('9%4s', '(AA@5,23)7')")],
)
def test_a_warm_up_loads_every_kernel_that_is_needed(warm_up, ask, more):
    program = PROGRAM.format(warm_up=warm_up, ask=ask, more=more)
    before, after = subprocess.check_output([sys.executable, "-c", program]).split()
    assert 0 < int(before) == int(after)
