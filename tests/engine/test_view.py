import pytest
from support.random_play import eight_handed

from sevenstud import evaluate
from sevenstud.engine.hand import common_is_due
from sevenstud.engine.retracing import retrace
from sevenstud.engine.view import will_run_short
from sevenstud.ranking import rank_so_far


def test_the_common_card_counts_only_for_those_who_were_still_in():
    would_have_helped = 0
    for seed in range(10):
        hand = eight_handed({6: 1}, seed)[-1]
        for seat in range(8):
            view = hand.view(seat)
            own = view.seats[seat]
            shared = evaluate([*own.cards, view.common])
            assert view.ranking(seat) == (evaluate(own.cards) if own.folded else shared)
            if own.folded:
                assert hand.view(None).ranking(seat) == rank_so_far(own.board)
                would_have_helped += shared != view.ranking(seat)
    assert would_have_helped


@pytest.mark.parametrize(
    "folds", [{}, {3: 1}, {4: 1}, {4: 2}, {5: 1}, {5: 2}, {5: 1, 6: 1}, {6: 3}, {6: 4}]
)
def test_a_short_deck_is_foreseen_once_the_last_fold_is_made(folds):
    hands = eight_handed(folds)
    end = hands[-1].view(None)
    is_short = end.common is not None
    settled = [hand for hand in hands if hand.live == end.live and hand.street < 7]
    assert {will_run_short(hand.view(hand.to_act)) for hand in settled} == {is_short}
    assert not will_run_short(end)
    assert sum(common_is_due(hand) for hand, _ in retrace(end)) == is_short
