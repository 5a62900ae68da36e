"""After a warm-up, no question in any game waits for the compiler."""

import subprocess
import sys

import pytest

PROGRAM = """
import gc
from itertools import product
from numba.core.dispatcher import Dispatcher
from sevenstud.cards import parse_cards
from sevenstud.rules import VARIANT_NAMES
from sevenstud.study.chances import chances
from sevenstud.study.chances import odds_within, warm_up

def loaded():
    return sum(len(each.signatures) for each in gc.get_objects() if type(each) in KINDS)

def all_in(*hands):
    chances(tuple(map(parse_cards, hands)), tuple(range(len(hands))), variant=variant)

def odds(*hands):
    odds_within(3, hands, variant=variant)

KINDS = Dispatcher.__subclasses__()
warm_up()
before = loaded()
for variant, ask in product(VARIANT_NAMES, (all_in, odds)):
    ask("As2s3d", "4h5h6c")
    ask("As2s3d4d5d9c9d", "4h5h6cKsKdQhJh")
    ask("As2s3d", "4h5h6c", "KsKdQh")
    ask("As2s3d4d5d9c9d", "4h5h6cKsKdQhJh", "2c3c7c7d8h8sTs")
    odds('9%4s', '(AA@5,23)7')
print(before, loaded())
"""


@pytest.mark.slow
def test_a_warm_up_loads_every_kernel_that_is_needed():
    before, after = subprocess.check_output([sys.executable, "-c", PROGRAM]).split()
    assert 0 < int(before) == int(after)
