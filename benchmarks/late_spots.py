"""Spots that two pros reach at the default stakes, drawn in proportion to their pots."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from sevenstud import Deck, Hand
from sevenstud.batch import Batch, moves
from sevenstud.batch.tables import states_of
from sevenstud.bots.pro import Pro
from sevenstud.rules import Rules, bet_unit
from sevenstud.stakes import usual_stack

HANDS = 60_000


@dataclass(frozen=True)
class Spots:
    """So the mean of a share of their pots, times `pots`, is a gain over every hand dealt."""

    hands: list[tuple[Hand, Deck]]
    pots: float  # that come to the street, in big bets or bring-ins per 100 hands
    error: float  # of `pots`, as a share of it, at 95%


def late_spots(rules: Rules, street: int, count: int, seed: int = 1) -> Spots:
    stacks, pro, rng = [usual_stack(rules)] * 2, Pro(), np.random.default_rng(seed)
    batch, unplayed = (Batch(rules, stacks=stacks, size=HANDS, seed=seed) for _ in range(2))
    pots, playing, turns = np.zeros(HANDS), np.ones(HANDS, bool), []
    while playing.any():
        turns.append(actions := np.ones(HANDS, int))
        actions[playing] = pro.actions(batch, rng, playing)
        batch.step(actions)
        has_come = playing & (states_of(batch)["street"] == street)
        pots[has_come] = states_of(batch)["pot"][has_come]
        playing &= ~has_come & ~batch.done

    def replayed(table: int) -> tuple[Hand, Deck]:
        deck, actions = unplayed.deck(table), (turn[table] for turn in turns)
        hand = deck.deal(Hand.start(rules, stacks))
        while hand.street < street:
            hand = deck.deal(hand.act(moves(hand.view(hand.to_act))[next(actions)]))
        return hand, deck

    # Each table waits the less for its turn the larger its pot, so more spots only add to fewer.
    waits = rng.exponential(size=HANDS) / pots.clip(1e-9)
    return Spots(
        hands=[replayed(int(table)) for table in waits.argsort()[:count]],
        pots=100 * pots.mean() / bet_unit(rules),
        error=1.96 * pots.std() / pots.mean() / sqrt(HANDS),
    )
