import subprocess
import sys
from random import Random

import pytest
from support.notation import limit
from support.random_play import random_hand

from sevenstud import bots
from sevenstud.bots.registry import KINDS
from sevenstud.rules import VARIANT_NAMES


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_says_whether_it_compiles(name):
    code = f"""if True:
        import sys
        from sevenstud.bots.registry import KINDS
        KINDS[{name!r}].warm()
        print("numba" in sys.modules)
    """
    output = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert output.strip() == str(KINDS[name].compiles)


@pytest.mark.parametrize("variant", VARIANT_NAMES)
def test_one_shark_plays_the_low_games_as_the_rookie_does_and_high_as_itself(variant):
    shark, rookie, rng = bots.create("shark"), bots.create("rookie"), Random(1)
    hands = [
        hand for _ in range(8) for hand in random_hand(limit(variant=variant), [500] * 3, rng)[1]
    ]
    views = [hand.view(hand.to_act) for hand in hands if hand.options]
    alike = all(shark.act(view, rng) == rookie.act(view, rng) for view in views)
    assert alike == (variant != "high")


def test_the_rookie_needs_no_numpy_in_any_game():
    code = """if True:
        import sys
        from random import Random
        from sevenstud import Deck, Hand, NoLimit, bots
        for variant in ("high", "hilo", "razz"):
            rules = NoLimit(ante=1, variant=variant)
            hand = Deck.shuffled(Random(0)).deal(Hand.start(rules, [99, 99]))
            bots.create("rookie").act(hand.view(hand.to_act), Random(0))
        print("numpy" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "False\n"
