"""What each move is worth, by dealing out the rest of the hand against the ranges read."""

from dataclasses import dataclass
from random import Random

import numpy as np

from sevenstud.bots.moves import options_of
from sevenstud.bots.shark.reading import Pressure, chance_to_raise, chance_to_stay, read_opponents
from sevenstud.bots.shark.style import Style
from sevenstud.cards import known
from sevenstud.engine.events import Moved
from sevenstud.engine.limits import bets_to_come
from sevenstud.engine.view import View, will_run_short
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.holdings import Holdings
from sevenstud.kernels.lookups import key_and_mask
from sevenstud.kernels.rollouts import deal_out
from sevenstud.rules import Chips, FixedLimit

TRIALS = 1000  # deals for each decision, which puts its equity within about 1.5 points


@dataclass(frozen=True, slots=True)
class _Replies:
    """How the opponents meet a move. Each has an entry for each deal, weighed by its chance."""

    share: Array  # of the pot, for the shark
    all_fold: Array
    calls: Array  # the chips that they add, given that the shark wins
    payers: Array  # those of them who have more to pay with
    reraises: Array  # by worse hands, less those by better ones


class Outlook:
    """One set of deals, over which all the moves are compared."""

    def __init__(self, view: View, style: Style, rng: Random) -> None:
        assert view.seat is not None
        self.view, self.style, self.me = view, style, view.seats[view.seat]
        seen = key_and_mask(view.seen)[1]
        by_seat = read_opponents(view, style, rng)
        self.opponents, reads = [view.seats[seat] for seat in by_seat], by_seat.values()
        self.price = self.me.bet + options_of(view).to_call
        self.bets = sum(
            isinstance(event, Moved) and event.street == view.street and event.is_raise
            for event in view.events
        )
        key, mask = key_and_mask(known((*self.me.cards, view.common)))
        mine = Holdings(np.array([key]), np.array([mask]), np.ones(1), 7 - view.street)
        players = [mine, *(each.holdings for each in reads)]
        picks, values = deal_out(players, seen, will_run_short(view), TRIALS, rng.getrandbits(64))
        self.prospects = [each.prospects[own] for each, own in zip(reads, picks[1:], strict=True)]
        self.wild = [each.wild[own] for each, own in zip(reads, picks[1:], strict=True)]
        self.beats: Array = (np.sign(values[0] - values[1:]) + 1) / 2

    def worth(self, total: Chips) -> tuple[float, bool]:
        """Return what putting in `total` on this street gains over folding, and whether the
        shark expects to be ahead of those who call."""
        view, style, me = self.view, self.style, self.me
        is_raise = total > self.price
        reach = max(other.bet + other.stack for other in self.opponents)
        total = min(total, max(reach, self.price))
        cost, left = total - me.bet, max(0, min(me.bet + me.stack, reach) - total)
        pot = sum(min(seat.paid, me.paid + cost) for seat in view.seats)
        step = total - self.price or cost  # what a raise behind it would add
        replies = self._replies(total, pot + cost, self.bets + is_raise)

        future = min(left, self._future_bets(pot + 2 * cost))
        winnings = pot + cost + replies.calls + style.collects * future * replies.payers
        from_reraises = style.reraises * min(step, left) * replies.reraises
        later_losses = (1 - replies.share) * style.pays * future
        gains = replies.share * winnings + (from_reraises - later_losses)
        worth = float(gains.mean()) - cost - style.crowd_cost * future * (len(self.opponents) - 1)
        if not isinstance(view.rules, FixedLimit):
            worth -= style.caution * cost * cost / (me.stack + me.paid)
        return worth, _is_ahead_when_called(replies)

    def _replies(self, total: Chips, pot: Chips, bets: int) -> _Replies:
        """`pot` and `bets` include the shark's move."""
        style, street = self.style, self.view.street
        share, all_fold = np.ones(TRIALS), np.ones(TRIALS)
        calls, payers, reraises = np.zeros(TRIALS), np.zeros(TRIALS), np.zeros(TRIALS)
        for other, prospect, wild, beats in zip(
            self.opponents, self.prospects, self.wild, self.beats, strict=True
        ):
            owed = max(0, min(total - other.bet, other.stack))
            at = Pressure(street, owed / (pot + owed or 1), bets, len(self.opponents))
            stays = np.ones(TRIALS)
            if owed:
                ordinary_stays = chance_to_stay(prospect, at, style)
                stays = wild * (1 - style.wild_folds) + (1 - wild) * ordinary_stays
            # Given that the shark wins, how likely is it that this opponent paid?
            no_loss = 1 - stays * (1 - beats)
            paid = stays * beats / np.maximum(no_loss, 1e-9)
            share *= no_loss
            all_fold *= 1 - stays
            calls += owed * paid
            if other.stack > owed:
                payers += paid
                if owed:
                    reraises += chance_to_raise(prospect, at, style) * (2 * beats - 1)
        return _Replies(share, all_fold, calls, payers, reraises)

    def _future_bets(self, pot: Chips) -> float:
        rules, street = self.view.rules, self.view.street
        if isinstance(rules, FixedLimit):
            return bets_to_come(rules, street)
        return self.style.future_size * pot * (7 - street)


def _is_ahead_when_called(replies: _Replies) -> bool:
    called = 1 - float(replies.all_fold.mean())
    equity = float((replies.share - replies.all_fold).mean()) / max(called, 1e-9)
    return equity * (1 + max(1, float(replies.payers.mean()))) > 1
