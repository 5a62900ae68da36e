from random import Random

import pytest
from support.notation import BEN, LIMIT, limit, play
from support.random_play import all_cards, any_hand, fewer_examples, random_hand

from sevenstud import IllegalAction, Moved, parse_cards
from sevenstud.engine.hand import cards_of
from sevenstud.engine.retracing import retrace


@fewer_examples
@any_hand
def test_a_hand_is_retraced_move_by_move(rules, stacks, seed):
    _, hands, moves = random_hand(rules, stacks, Random(seed))
    steps = list(retrace(hands[-1].view(None), cards_of(hands[-1])))
    decisions = [(hand, event.action) for hand, event in steps if isinstance(event, Moved)]
    assert decisions == list(zip(hands, moves, strict=False))
    assert steps[-1] == (hands[-1], None)


@fewer_examples
@any_hand
def test_without_the_cards_it_is_retraced_as_a_spectator_saw_it(rules, stacks, seed):
    _, hands, _ = random_hand(rules, stacks, Random(seed))
    decisions = [hand for hand, event in retrace(hands[-1].view(0)) if isinstance(event, Moved)]
    for retraced, real in zip(decisions, hands[:-1], strict=True):
        assert (retraced.view(None), retraced.options) == (real.view(None), real.options)
        assert all_cards(retraced) == [seat.cards for seat in real.view(None).seats]


def test_a_muck_before_the_last_cards_is_followed():
    hand = play(LIMIT, "third  Ada [As Ad] 2c   Ben [Ks Kd] 3c   Noa [Qs Qd] 4c", [5, 5, 5])
    hand = hand.muck(BEN).deal(parse_cards("7h 8h"))
    *_, (retraced, _) = retrace(hand.view(None), cards_of(hand))
    assert retraced == hand


def test_a_big_bet_is_followed_where_the_pair_that_allowed_it_is_hidden():
    story = """
        third   Ada [2c 2d] 9s   Ben [3c 3d] Kh   Noa [4c 4d] 5h
                Noa brings in, Ada calls, Ben calls
        fourth  Ada 9h   Ben 7c   Noa 8c
                Ada checks, Ben bets 40, Noa raises to 80, Ada folds
    """
    hand = play(limit(open_pair=True), story)
    view = hand.view(BEN)
    boards = [(None,) * 4, *[seat.cards for seat in view.seats[1:]]]
    *_, (retraced, _) = retrace(view, boards)
    assert (retraced.stacks, retraced.options) == (hand.stacks, hand.options)
    with pytest.raises(IllegalAction):
        list(retrace(view, [(None, None, *parse_cards("9s Th")), *boards[1:]]))
