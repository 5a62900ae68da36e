from random import Random

from support.random_play import all_cards, any_hand, fewer_examples, random_hand

from sevenstud import Dealt
from sevenstud.engine.faces import board_on, dealt_by, dealt_on, face_down_places, with_down_cards


@fewer_examples
@any_hand
def test_the_faces_are_those_that_the_table_saw(rules, stacks, seed):
    _, hands, _ = random_hand(rules, stacks, Random(seed))
    final = all_cards(hands[-1])
    for hand in hands[:-1]:
        street, view, cards = hand.street, hand.view(None), all_cards(hand)
        dealt = [event for event in hand.events if isinstance(event, Dealt)][-1]
        for seat in hand.live:
            seen, own = view.seats[seat], cards[seat]
            down = face_down_places(len(own))
            assert down == tuple(place for place, card in enumerate(seen.cards) if card is None)
            assert dealt_by(street, final[seat]) == own
            assert board_on(street, final[seat]) == seen.board
            assert with_down_cards(len(own), seen.board) == seen.cards
            assert with_down_cards(street, seen.board, [own[place] for place in down]) == own
            if dealt.up:
                assert dealt_on(street, final[seat])[-1] == dealt.up[dealt.seats.index(seat)]
