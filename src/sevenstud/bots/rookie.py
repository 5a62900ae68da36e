"""A bot that has read one good book on stud."""

from collections import Counter
from random import Random

from sevenstud.bots.moves import give_up, options_of, raise_by
from sevenstud.cards import DECK, Card, known
from sevenstud.engine.actions import Action
from sevenstud.engine.events import Moved
from sevenstud.engine.view import View
from sevenstud.ranking import TEN, Category, Ranking, rank_so_far, strength

# The rookie's rough chance of winning at which it bets, and at which it raises a bet.
BET_FROM = 0.55
RAISE_FROM = 0.72
BET_SIZE = 0.6  # of the pot
# What a made hand is worth against one opponent whose board it beats.
WORTH = {
    Category.HIGH_CARD: 0.2,
    Category.PAIR: 0.45,
    Category.TWO_PAIR: 0.7,
    Category.THREE_OF_A_KIND: 0.84,
    Category.STRAIGHT: 0.88,
    Category.FLUSH: 0.92,
    Category.FULL_HOUSE: 0.97,
    Category.FOUR_OF_A_KIND: 0.99,
    Category.STRAIGHT_FLUSH: 1.0,
}


class Rookie:
    """Plays good starting hands that are live, bets when it looks best, and calls by pot odds."""

    def act(self, view: View, rng: Random) -> Action:
        options = options_of(view)
        assert view.seat is not None
        me = view.seats[view.seat]
        mine = known((*me.cards, view.common))
        boards = [view.seats[seat].board for seat in view.live if seat != view.seat]
        unseen = set(DECK) - set(view.seen)
        raises = _raises_against(view)
        if view.street == 3:
            chance = _starting_hand(mine, me.board[0], boards, unseen, raises)
        else:
            chance = _later_hand(view.street, mine, boards, unseen)

        # Each raise after the first bet, and a bet bigger than the pot, means a better hand.
        overbet = options.to_call > view.pot - options.to_call
        chance **= 1 + 0.5 * max(0, raises - 1) + 0.5 * overbet
        if chance >= (RAISE_FROM if raises else BET_FROM):
            return raise_by(view, BET_SIZE)
        price = options.to_call / (view.pot + options.to_call)
        # Calling early also means paying on the streets to come.
        if chance >= price + 0.02 * (7 - view.street):
            return options.stay
        return give_up(view)


def _raises_against(view: View) -> int:
    return sum(
        isinstance(event, Moved)
        and event.street == view.street
        and event.seat != view.seat
        and event.is_raise
        for event in view.events
    )


def _starting_hand(
    mine: tuple[Card, ...],
    my_door: Card,
    boards: list[tuple[Card, ...]],
    unseen: set[Card],
    raises: int,
) -> float:
    category, ranks = strength(mine)
    doors = [board[0].rank for board in boards]
    higher_doors = sum(door > ranks[0] for door in doors)
    if category is Category.THREE_OF_A_KIND:
        return 0.95
    if category is Category.PAIR:
        live = sum(card.rank == ranks[0] for card in unseen)
        if not higher_doors:
            return 0.75 if ranks[0] >= TEN else 0.6
        if ranks[0] >= TEN and higher_doors == 1:
            return 0.58
        good_kicker = ranks[2] > max(doors)
        return 0.24 + 0.07 * live + 0.08 * good_kicker
    if not raises and len(boards) <= 2 and my_door.rank > max(doors):
        return BET_FROM  # the top door card steals the antes
    suited = len({card.suit for card in mine}) == 1
    if suited and sum(card.suit == mine[0].suit for card in unseen) >= 8:
        return 0.45
    if ranks[2] >= TEN or (ranks[0] - ranks[2] == 2 and ranks[2] >= 3):
        return 0.38
    overcards = sum(rank > max(doors) for rank in ranks)
    # With few opponents, high cards are a hand.
    return 0.24 + 0.07 * overcards if len(boards) <= 2 else 0.12 + 0.06 * overcards


def _later_hand(
    street: int, mine: tuple[Card, ...], boards: list[tuple[Card, ...]], unseen: set[Card]
) -> float:
    hand = rank_so_far(mine)
    made = 1.0
    for place, worth in enumerate(sorted(_against(hand, board, street) for board in boards)):
        # The most dangerous board counts in full, and the others a little.
        made *= worth ** (0.3 if place else 1)
    if street == 7 or hand.category >= Category.STRAIGHT:
        return made
    outs = sum(strength((*mine, card))[0] >= Category.STRAIGHT for card in unseen)
    hits = 1 - (1 - outs / len(unseen)) ** (7 - street)
    return made + (1 - made) * hits * WORTH[Category.STRAIGHT]


def _against(hand: Ranking, board: tuple[Card, ...], street: int) -> float:
    """Guess the chance of beating one opponent, from what he shows."""
    showing = rank_so_far(board)
    if hand < showing:
        return 0.0 if street == 7 else 0.04 * (7 - street) + 0.04 * hand.category
    worth = WORTH[hand.category]
    if hand.category is Category.HIGH_CARD:
        worth += 0.04 * (6 - street)
    elif hand.category is Category.PAIR:
        over_his_board = hand.ranks[0] >= max(board).rank
        worth += (0.25 if over_his_board else 0.0) - 0.05 * (street - 4)
    if showing.category >= Category.PAIR and hand.category <= showing.category + 1:
        worth -= 0.15
    four_flush = max(Counter(card.suit for card in board).values()) == 4
    if four_flush and hand.category < Category.FLUSH:
        worth *= 0.6
    return max(worth, 0.02)
