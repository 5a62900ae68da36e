import pytest

from sevenstud import Deck, Hand, NoLimit, StudError
from sevenstud.cards import DECK


@pytest.mark.parametrize("stacks", [[], [500], [500] * 9, [500, 0], [500, -1], [500, 1.5]])
def test_impossible_stacks_are_refused(stacks):
    with pytest.raises(StudError):
        Hand.start(NoLimit(ante=5), stacks)


@pytest.mark.parametrize("cards", [DECK[:51], DECK[:51] + DECK[:1], (*DECK[:51], None)])
def test_a_deck_has_each_card_once(cards):
    with pytest.raises(StudError):
        Deck(cards)
