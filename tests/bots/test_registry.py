import subprocess
import sys
from random import Random

import pytest
from support.notation import limit
from support.random_play import random_hand

from sevenstud import bots
from sevenstud.bots.registry import KINDS, tell_hand_ended
from sevenstud.bots.rookie import Rookie
from sevenstud.bots.shark import Shark
from sevenstud.rules import VARIANT_NAMES


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, kind in KINDS.items() if kind.compiles])
def test_a_kind_that_says_it_compiles_loads_the_compiler(name):
    code = f"""if True:
        import sys
        from sevenstud.bots.registry import KINDS
        KINDS[{name!r}].warm()
        print("numba" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "True\n"


@pytest.mark.parametrize("variant", VARIANT_NAMES)
def test_one_shark_plays_the_low_games_as_the_rookie_does_and_high_as_itself(variant):
    shark, rookie, rng = bots.create("shark"), bots.create("rookie"), Random(1)
    hands = [
        hand for _ in range(8) for hand in random_hand(limit(variant=variant), [500] * 3, rng)[1]
    ]
    views = [hand.view(hand.to_act) for hand in hands if hand.options]
    alike = all(shark.act(view, rng) == rookie.act(view, rng) for view in views)
    assert alike == (variant != "high")


def test_the_end_of_a_hand_is_told_to_whichever_played_it(monkeypatch):
    told = []
    for kind in (Shark, Rookie):
        monkeypatch.setattr(kind, "hand_ended", lambda *all: told.append(all), raising=False)
    bot = bots.create("shark")
    for variant, kind in (("high", Shark), ("razz", Rookie)):
        view = random_hand(limit(variant=variant), [500] * 2, Random(1))[1][-1].view(0)
        tell_hand_ended(bot, view, ["Ada", "Ben"])
        ((player, *news),) = told
        assert isinstance(player, kind) and news == [view, ("Ada", "Ben")]
        told.clear()


def test_the_other_kinds_need_no_numpy_in_any_game():
    code = """if True:
        import sys
        from random import Random
        from sevenstud import NoLimit
        from sevenstud.bots.registry import KINDS, first_view
        for variant in ("high", "hilo", "razz"):
            for kind in KINDS.values():
                if not kind.compiles:
                    kind.make().act(first_view(NoLimit(ante=1, variant=variant), 99), Random(0))
        print("numpy" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "False\n"
