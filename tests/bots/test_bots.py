from random import Random

import pytest
from hypothesis import given
from support.notation import LIMIT, NO_LIMIT, play
from support.random_play import ANY_STACKS, SEEDS, any_rules, fewer_examples

from sevenstud import Action, Deck, Hand, StudError, bots


def finish(rules, stacks, players, deck, rng):
    hand = deck.deal(Hand.start(rules, stacks))
    while (seat := hand.to_act) is not None:
        hand = deck.deal(hand.act(players[seat].act(hand.view(seat), rng)))
    return hand.result.net


def move_of(name, hand):
    return bots.create(name).act(hand.view(hand.to_act), Random(0))


@fewer_examples
@given(any_rules(), ANY_STACKS, SEEDS)
def test_bots_make_only_legal_moves(rules, stacks, seed):
    rng = Random(seed)
    players = [bots.create(rng.choice(bots.NAMES)) for _ in stacks]
    assert sum(finish(rules, stacks, players, Deck.shuffled(rng), rng)) == 0


@pytest.mark.parametrize("rules", [LIMIT, NO_LIMIT])
@pytest.mark.parametrize("opponent", ["random", "caller"])
def test_the_rookie_beats_bots_that_do_not_look_at_their_cards(rules, opponent):
    rng, won = Random(4), 0
    rookie, other = bots.create("rookie"), bots.create(opponent)
    for _ in range(100):
        deck = Deck.shuffled(rng)
        won += finish(rules, [1000] * 2, [rookie, other], deck, rng)[0]
        won += finish(rules, [1000] * 2, [other, rookie], deck, rng)[1]
    assert won > 200 * 5


@pytest.mark.parametrize(
    ("cards", "move"),
    [
        ("[As Ad] 9c", Action.raise_to(40)),
        ("[Jh 4h] 9h", Action.call()),
        ("[7d 3s] 9c", Action.fold()),
    ],
)
def test_the_rookie_knows_its_starting_hands(cards, move):
    story = f"""
        third  Ada [?? ??] 2c   Ben [?? ??] Kc   Noa {cards}   Eli [?? ??] 8s
               Ada brings in, Ben completes to 20
    """
    assert move_of("rookie", play(LIMIT, story)) == move


def test_the_rookie_folds_a_three_flush_whose_suit_is_dead():
    story = """
        third  Ada [?? ??] 2h   Ben [?? ??] Kh   Noa [Jh 4h] 9h   Eli [?? ??] 8h
               Ada brings in, Ben completes to 20
    """
    assert move_of("rookie", play(LIMIT, story)) == Action.fold()


@pytest.mark.parametrize(("bet", "move"), [(15, Action.call()), (400, Action.fold())])
def test_the_rookie_draws_only_at_the_right_price(bet, move):
    story = f"""
        third   Ada [?? ??] Kc   Ben [Jh 4h] 9h
                Ben brings in, Ada calls
        fourth  Ada Kd           Ben 2h
                Ada checks, Ben checks
        fifth   Ada 3c           Ben 7s
                Ada bets {bet}
    """
    assert move_of("rookie", play(NO_LIMIT, story)) == move


def test_an_unknown_bot_is_refused_with_the_choices():
    with pytest.raises(StudError, match="rookie"):
        bots.create("moves")
