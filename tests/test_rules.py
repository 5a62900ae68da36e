import pytest

from sevenstud import FixedLimit, StudError


@pytest.mark.parametrize(
    "change",
    [
        {"ante": -1},
        {"bring_in": 0},
        {"bring_in": 21},
        {"big_bet": 19},
        {"small_bet": 20.0},
        {"cap": 0},
        {"open_pair": "no"},
        {"board_tie": "coin"},
    ],
)
def test_r1_impossible_rules_are_refused(change):
    with pytest.raises(StudError):
        FixedLimit(**{"small_bet": 20, "big_bet": 40} | change)
