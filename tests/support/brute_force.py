"""Late streets worked out over every pair of holdings, with the engine as the only judge."""

from itertools import combinations
from random import Random

import numpy as np

from sevenstud import Action, Deck, Hand
from sevenstud.cards import DECK, known
from sevenstud.engine.retracing import retrace
from sevenstud.engine.variants import variant_of


def small_deck_spot(rules, street, seed, *, common=False):
    """Return a view in which six of eight players have folded late, so that 20 cards are unseen."""
    rng, unit = Random(seed), 4 * rules.bring_in
    while True:
        stacks = [rng.choice([unit + rules.bring_in, 3 * unit, 9 * unit]) for _ in range(8)]
        deck, staying = Deck.shuffled(rng), rng.sample(range(8), 2)
        hand = deck.deal(Hand.start(rules, stacks))
        while hand.options and (len(hand.live) > 2 or hand.street < street):
            move, totals = hand.options.stay, hand.options.raise_to
            if hand.to_act not in staying and hand.street == 6 + common:
                move = (
                    Action.raise_to(totals[0]) if totals and rng.random() < 0.3 else Action.fold()
                )
            hand = deck.deal(hand.act(move))
        if hand.options and hand.street == street:
            return hand.view(None)


def unseen_in(view):
    return [card for card in DECK if card not in view.seen]


def some_ranges(view, seed, *, by_rank=False):
    """A few pairs for each player. They overlap, so that card removal matters."""
    rng, pairs = Random(seed), list(combinations(unseen_in(view), 2))
    name = (lambda pair: (pair[0].rank, pair[1].rank)) if by_rank else (lambda pair: pair)
    ranges = {}
    for seat in view.live:
        weights = {name(pair): rng.random() for pair in rng.sample(pairs, 6 if by_rank else 12)}
        ranges[seat] = {pair: weights[name(pair)] for pair in pairs if name(pair) in weights}
    return ranges


class BruteForce:
    """A row is one player's hole cards with one last card. `ranges` have only pairs."""

    def __init__(self, view, ranges):
        self.view, (*_, (self.start, _)) = view, retrace(view)
        lasts = [()] if view.common else [(card,) for card in unseen_in(view)]
        self.rows, self.weights = {}, {}
        for seat in view.live:
            held = [
                (*pair, *last) for pair in ranges[seat] for last in lasts if not {*last} & {*pair}
            ]
            self.rows[seat] = np.array(held)
            self.weights[seat] = np.array([ranges[seat][row[:2]] for row in held])
        first, second = [(1 << self.rows[seat]).sum(axis=1) for seat in view.live]
        self._outcomes = np.where(first[:, None] & second, -1, self._who_wins())
        self.responses = {}  # by the events so far: the best move for each row

    def _who_wins(self):
        """Number the ways that a showdown can go."""
        outcomes = 0
        for way in variant_of(self.view.rules).ways:
            worths = [
                [way.worth(self._cards(seat, row)) for row in self.rows[seat]]
                for seat in self.view.live
            ]
            order = sorted({worth for each in worths for worth in each if worth})
            places = {worth: place for place, worth in enumerate(order, 1)}
            first, second = [np.array([places.get(w, 0) for w in each]) for each in worths]
            is_open = (first[:, None] + second) > 0
            outcomes = 4 * outcomes + is_open * (2 + np.sign(first[:, None] - second))
        return outcomes

    def _cards(self, seat, row):
        return known((*self.view.seats[seat].board, self.view.common, *[DECK[c] for c in row]))

    def other(self, seat):
        return sum(self.view.live) - seat

    def fits(self, seat):
        return self._for(seat, self._outcomes >= 0)

    def _for(self, seat, matrix):
        return matrix if seat == self.view.live[0] else matrix.T

    def value(self, seat, strategy, *, best=False):
        """Return the seat's gain against the strategy, by that strategy or by a best response."""
        own, other = self.weights[seat], self.weights[self.other(seat)]
        gains = self.gains(self.start, seat, strategy, other, best=best)
        return own @ gains / (own @ self.fits(seat) @ other)

    def exploitability(self, strategy):
        best = sum(self.value(seat, strategy, best=True) for seat in self.view.live)
        return (best - self.view.pot) / 2 / self.view.pot

    def chances(self, hand, strategy):
        rows = self.rows[hand.to_act][:, : hand.street - 4]
        return strategy.chances_by_holding(hand.view(hand.to_act), rows)

    def gains(self, hand, seat, strategy, reach, *, best=False):
        """Return each row's gain since the start, summed over the opponent's `reach`."""
        if hand.cards_due:
            hand = hand.deal([None] * hand.cards_due)
        if not hand.options:
            return self._payouts(hand, seat) @ reach
        chances = self.chances(hand, strategy)
        if hand.to_act != seat:
            each = [(hand.act(move), reach * c) for move, c in chances.items() if c.any()]
            return sum(self.gains(after, seat, strategy, r, best=best) for after, r in each)
        gains = np.array(
            [self.gains(hand.act(m), seat, strategy, reach, best=best) for m in chances]
        )
        if not best:
            return (gains * list(chances.values())).sum(axis=0)
        choices = np.array([self.as_known(hand, seat, each) for each in gains]).argmax(axis=0)
        self.responses[hand.events] = [list(chances)[choice] for choice in choices]
        return gains[choices, np.arange(len(choices))]

    def as_known(self, hand, seat, sums):
        """On sixth street he cannot tell apart the rows that differ in their last card."""
        if hand.street == 7:
            return sums
        _, pairs = np.unique(self.rows[seat][:, :2] @ [52, 1], return_inverse=True)
        return np.bincount(pairs, sums)[pairs]

    def _payouts(self, hand, seat):
        if hand.result:
            return self.fits(seat) * (hand.stacks[seat] - self.start.stacks[seat])
        paid = np.zeros(17)  # The last is for holdings that clash.
        for outcome, rows in self._examples().items():
            shown = hand
            for each, row in zip(self.view.live, rows, strict=True):
                shown = shown.reveal(each, [DECK[card] for card in self.rows[each][row]])
            paid[outcome] = shown.stacks[seat] - self.start.stacks[seat]
        return self._for(seat, paid[self._outcomes])

    def _examples(self):
        if not hasattr(self, "_found"):
            outcomes, places = np.unique(self._outcomes, return_index=True)
            rows = zip(*np.unravel_index(places, self._outcomes.shape), strict=True)
            self._found = {o: row for o, row in zip(outcomes, rows, strict=True) if o >= 0}
        return self._found
