"""Stud high: start with pairs and live draws, and go on while the hand beats the boards."""

from collections import Counter

from sevenstud.bots.rookie.betting import BET_FROM, bet, call_or_fold, is_worth_a_bet, with_respect
from sevenstud.bots.rookie.situation import Situation
from sevenstud.cards import Card
from sevenstud.engine.actions import Action
from sevenstud.ranking import TEN, Category, Ranking, rank_so_far, strength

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


def choose(now: Situation) -> Action:
    view, to_call = now.view, now.options.to_call
    chance = with_respect(_starting_hand(now) if view.street == 3 else later_hand(now), now)
    if is_worth_a_bet(chance, now):
        return bet(now)
    return call_or_fold(chance, to_call / (view.pot + to_call), now)


def _starting_hand(now: Situation) -> float:
    mine, boards, unseen = now.mine, now.boards, now.unseen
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
    if not now.raises and len(boards) <= 2 and now.door.rank > max(doors):
        return BET_FROM  # the top door card steals the antes
    suited = len({card.suit for card in mine}) == 1
    if suited and sum(card.suit == mine[0].suit for card in unseen) >= 8:
        return 0.45
    if ranks[2] >= TEN or (ranks[0] - ranks[2] == 2 and ranks[2] >= 3):
        return 0.38
    overcards = sum(rank > max(doors) for rank in ranks)
    # With few opponents, high cards are a hand.
    return 0.24 + 0.07 * overcards if len(boards) <= 2 else 0.12 + 0.06 * overcards


def later_hand(now: Situation) -> float:
    """Guess the chance of ending with the best high hand."""
    street, mine, unseen = now.view.street, now.mine, now.unseen
    hand = rank_so_far(mine)
    made = 1.0
    for place, worth in enumerate(sorted(_against(hand, board, street) for board in now.boards)):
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
