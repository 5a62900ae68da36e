import pytest
from support.notation import LIMIT, NO_LIMIT, limit, play

from sevenstud.engine.hand import is_capped
from sevenstud.engine.limits import bets_to_come

COMPLETED = "Ada brings in, Ben completes to 20,"


@pytest.mark.parametrize(
    ("rules", "story", "stacks", "capped"),
    [
        (limit(cap=2), COMPLETED, None, False),
        (limit(cap=2), COMPLETED + "Noa raises to 40", None, True),
        (limit(cap=2), COMPLETED + "Noa raises to 25", [500, 500, 30], False),  # R10
        (limit(cap=2, bring_in=20), "Ada brings in, Ben raises to 40", None, True),  # R7
        (limit(cap=None), COMPLETED + "Noa raises to 40", None, False),
        (NO_LIMIT, "Ada brings in, Ben raises to 20", None, False),
    ],
)
def test_only_full_bets_count_towards_the_cap(rules, story, stacks, capped):
    assert is_capped(play(rules, story, stacks)) == capped


def test_the_bets_to_come_are_one_for_each_later_street():
    assert [bets_to_come(LIMIT, street) for street in range(3, 8)] == [140, 120, 80, 40, 0]
