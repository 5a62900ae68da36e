"""A player's holdings, in groups that differ only in suits that make no flush."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sevenstud.cards import DECK, RANKS, SUITS, Card, spell
from sevenstud.encoding.holdings import WeightedHoldings
from sevenstud.engine.actions import Action
from sevenstud.engine.faces import down_cards
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View, showing
from sevenstud.kernels.arrays import Array
from sevenstud.rules import Seat
from sevenstud.study.board.answers import HoldingGroup, Picture
from sevenstud.study.hand_classes import classes_of

_ANY_SUIT = len(SUITS)
_LABELS = [rank + suit for rank in RANKS for suit in (*SUITS, "x")]
_TINY = 1e-30  # so that a holding that he never has here still has its play
_FLUSH_DRAW = {3: 3, 4: 4, 5: 4, 6: 4, 7: 5}  # cards of one suit, by street


@dataclass(frozen=True, slots=True)
class Play:
    """How each of a range's holdings plays. The `values` are in big bets, or bring-ins."""

    chances: Mapping[Action, Array]
    values: Mapping[Action, Array] | None = None


def fitted(held: WeightedHoldings, view: View, seat: Seat) -> WeightedHoldings:
    """Return a seat's range of any earlier moment, with the cards as they stand in the view."""
    return held.fitted(*_ruled_out_and_count(view, seat))


def _ruled_out_and_count(view: View, seat: Seat) -> tuple[set[Card], int]:
    """Return the seen cards that a seat cannot have face down, and how many down cards it has."""
    own = down_cards(view.seats[seat].cards)
    return set(view.seen).difference(own), len(own)


class Groups:
    """Every holding that a seat may have, given the other cards that the viewer has seen."""

    def __init__(self, view: View, seat: Seat) -> None:
        self._view, self._seat = view, seat
        self._seen, self._size = _ruled_out_and_count(view, seat)
        every = np.array([*combinations([c for c in DECK if c not in self._seen], self._size)])
        # A group's example is its first holding, so the least suited must come first.
        every = every[self._suited(every).sum(axis=1).argsort(kind="stable")]
        self._keys, rows, self._ways = np.unique(
            self._keys_of(every), return_index=True, return_counts=True
        )
        self._examples = every[rows]
        classes, self._kinds = classes_of(view, seat, self._examples)
        self._kind_names = [",".join(each.terms) for each in classes]

    def factors_for(self, holdings: Array, factors: Mapping[str, float]) -> Array:
        """Give each holding the factor of its cell, times that of its kind."""
        by_group = [
            factors.get(self._cell(labels) or "", 1) * factors.get(self._kind_names[kind], 1)
            for labels, kind in zip(self._group_labels(), self._kinds, strict=True)
        ]
        groups = self._keys.searchsorted(self._keys_of(holdings)).clip(0, len(self._keys) - 1)
        return np.asarray(np.array(by_group)[groups])

    def picture(
        self, moves: list[int], ranges: Sequence[WeightedHoldings], play: Play | None
    ) -> Picture:
        """The `ranges` must be `fitted`, and the `play` is that of the last one's holdings."""
        groups = [self._keys.searchsorted(self._keys_of(held.cards)) for held in ranges]
        count, weights = len(self._keys), ranges[-1].weights + _TINY
        shares = [
            np.bincount(g, held.weights, count) for g, held in zip(groups, ranges, strict=True)
        ]

        totals = np.bincount(groups[-1], weights, count).clip(_TINY)

        def means(by_move: Mapping[Action, Array]) -> list[list[float]]:
            sums = [np.bincount(groups[-1], weights * each, count) for each in by_move.values()]
            return list((np.array(sums) / totals).T.round(3).tolist())

        mixes = means(play.chances) if play else [[]] * count
        values = means(play.values) if play and play.values else [[]] * count
        rounded = np.array(shares).T.round(7).tolist()
        holdings = [
            HoldingGroup(
                cards=labels,
                example=spell([DECK[card] for card in self._examples[row]], ""),
                ways=int(self._ways[row]),
                cell=self._cell(labels),
                kind=self._kind_names[self._kinds[row]],
                shares=rounded[row],
                mix=mixes[row],
                values=values[row],
            )
            for row, labels in enumerate(self._group_labels())
        ]
        live = {
            rank: sum([c not in self._seen for c in DECK[4 * n :][:4]])
            for n, rank in enumerate(RANKS)
        }
        return Picture(
            player=self._seat,
            street=self._view.street,
            moves=moves,
            kinds=self._kind_names,
            live=live,
            holdings=holdings,
        )

    def _suited(self, holdings: Array) -> Array:
        """Return how many of his cards have each down card's suit."""
        suits, up = holdings & 3, [card.suit for card in showing(self._view, self._seat)]
        down = (suits[:, :, None] == suits[:, None, :]).sum(axis=2)
        return np.asarray(down + np.bincount(up, minlength=4)[suits])

    def _labels_of(self, holdings: Array) -> Array:
        """A card keeps its suit only as part of a flush, or of a draw to one. Highest first."""
        matters = self._suited(holdings) >= _FLUSH_DRAW[self._view.street]
        matters &= variant_of(self._view.rules).counts_high
        labels = (holdings >> 2) * (_ANY_SUIT + 1) + np.where(matters, holdings & 3, _ANY_SUIT)
        return np.asarray(-np.sort(-labels, axis=1))

    def _keys_of(self, holdings: Array) -> Array:
        return np.asarray(self._labels_of(holdings) @ len(_LABELS) ** np.arange(self._size))

    def _group_labels(self) -> list[list[str]]:
        return [[_LABELS[n] for n in row] for row in self._labels_of(self._examples).tolist()]

    def _cell(self, labels: list[str]) -> str | None:
        if self._view.street == 7:
            return None
        ranks, suits = "".join(labels)[::2], "".join(labels)[1::2]
        return ranks + "s" * (ranks[0] != ranks[1] and suits != "xx")
