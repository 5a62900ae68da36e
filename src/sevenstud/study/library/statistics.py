"""How each player plays, and what he wins. docs/players/review.md defines the figures.

A win rate is the mean gain, each hand in its own big bets or bring-ins, with Student's interval. In
no limit that is widened for all-ins that have not come up yet: see `plumbing.intervals`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from sevenstud.plumbing.intervals import Mean
from sevenstud.study.library import layout
from sevenstud.study.library.contents import Array, Selection
from sevenstud.study.library.filters import Grouping
from sevenstud.study.library.groups import by_name, grouped
from sevenstud.study.library.layout import GameKind
from sevenstud.study.rates import Rate
from sevenstud.study.starting_hands import group_names

_HALF = 26  # bits. Floats add up the two halves of a net without losing a chip.


@dataclass(frozen=True, slots=True)
class Earnings:
    """Amounts are money, but `per_100` hands and its interval are in the limit's bet units."""

    hands: int
    net: Decimal
    adjusted: Decimal  # without all-in luck
    showdown: Decimal
    per_100: float
    ci95: tuple[float, float] | None

    @property
    def no_showdown(self) -> Decimal:
        return self.net - self.showdown


@dataclass(frozen=True, slots=True)
class PlayerStats:
    """One player's verified hands of one group, in the variant, limit and currency of `game`."""

    name: str  # as the site writes it
    player: str  # a label that nobody else has
    game: GameKind
    group: str
    earnings: Earnings
    rates: dict[str, Rate]
    starting_hands: dict[str, Earnings]


class EarningsByGroup:
    """`groups` has each seat's, numbered from 0."""

    def __init__(self, chosen: Selection, groups: Array, count: int) -> None:
        contents, games, nets = chosen.contents, chosen["game"], chosen["net"]
        self._groups, self._count = groups, count
        self._decimals = contents.by_game(lambda game: game.decimals, int)[games]
        self._net = self._money(nets)
        self._showdown = self._money(nets * (chosen["street"] == layout.SHOWDOWN))
        self._luck = self.sum(contents.luck[chosen.seats] / 10.0**self._decimals).tolist()
        per_100 = nets * contents.by_game(lambda game: 100 / (game.big_bet or game.bring_in))[games]
        seats = np.maximum(np.bincount(groups, minlength=count), 1)
        at_stake = 100 * chosen["at_stake"].astype(float)
        self._most_lost = (self.sum(at_stake) / seats).tolist()
        self._most_won = (self.sum(at_stake * (chosen["n"] - 1)) / seats).tolist()
        if contents.anonymous:  # They are one row, in which a hand must count once.
            pairs, places = np.unique(chosen["id"] * count + groups, return_inverse=True)
            groups, per_100 = pairs % count, np.bincount(places, per_100)
        self.hands: list[int] = np.bincount(groups, minlength=count).tolist()
        means = np.bincount(groups, per_100, count) / np.maximum(self.hands, 1)
        self._means = means.tolist()
        self._squares = np.bincount(groups, (per_100 - means[groups]) ** 2, count).tolist()

    def __getitem__(self, group: int) -> Earnings:
        net = self._net[group]
        rate = Mean(self.hands[group], self._means[group], self._squares[group])
        adjusted = (net - Decimal(self._luck[group])).quantize(net) + 0  # That makes -0 into 0.
        interval = rate.ci95_within(self._most_lost[group], self._most_won[group])
        return Earnings(rate.count, net, adjusted, self._showdown[group], rate.mean, interval)

    def sum(self, values: Array) -> Array:
        return np.bincount(self._groups, values, self._count)

    def _money(self, chips: Array) -> list[Decimal]:
        """Add up each group's, as finely as its finest chip."""
        totals = [Decimal(0)] * self._count
        for decimals in np.flatnonzero(np.bincount(self._decimals)).tolist():
            has_it = self._decimals == decimals
            nets = chips * has_it
            high, low = self.sum(nets >> _HALF).tolist(), self.sum(nets % 2**_HALF).tolist()
            for group in np.flatnonzero(self.sum(has_it)).tolist():
                total = (int(high[group]) << _HALF) + int(low[group])
                totals[group] += Decimal(total).scaleb(-decimals)
        return totals


class Statistics:
    """It yields the players with the most hands first, and each one's groups in their order."""

    def __init__(self, chosen: Selection, by: Grouping | None = None) -> None:
        chosen = chosen.verified()
        kinds, names = by_name(chosen, lambda game: " ".join(_kept_apart(game)))
        keys = chosen["player"].astype(np.int64) * len(names) + kinds
        groups, self._labels = grouped(chosen, by) if by else (np.zeros(len(chosen), int), [""])
        _, firsts, rows = np.unique(
            keys * len(self._labels) + groups, return_index=True, return_inverse=True
        )
        self._firsts, self._groups = chosen.where(firsts), groups[firsts].tolist()
        self._earnings = EarningsByGroup(chosen, rows, len(firsts))
        counts = np.ascontiguousarray(chosen["counts"].T)
        self._counts = np.array([self._earnings.sum(each) for each in counts], np.int64).T

        is_known = chosen["start"] != layout.UNKNOWN
        known = chosen.where(is_known)
        starts, places = np.unique(rows[is_known] << 8 | known["start"], return_inverse=True)
        self._by_start = EarningsByGroup(known, places, len(starts))
        self._starts: dict[int, list[tuple[int, int]]] = {}
        for place, key in enumerate(starts.tolist()):
            self._starts.setdefault(key >> 8, []).append((key & 255, place))

    def __len__(self) -> int:
        return len(self._firsts)

    def __iter__(self) -> Iterator[PlayerStats]:
        contents, players = self._firsts.contents, self._firsts["player"].tolist()
        games = [contents.games[game] for game in self._firsts["game"].tolist()]
        whos = [(contents.names[p], *_kept_apart(g)) for p, g in zip(players, games, strict=True)]
        hands = Counter[tuple[str, ...]]()
        for who, count in zip(whos, self._earnings.hands, strict=True):
            hands[who] += count
        for row in sorted(range(len(whos)), key=lambda row: (-hands[whos[row]], whos[row], row)):
            counts, kinds = self._counts[row].tolist(), group_names(games[row].variant)
            rates = map(Rate, layout.COUNTED, counts[1::2], counts[::2])
            yield PlayerStats(
                contents.unjoined.players[players[row]].name,
                contents.names[players[row]],
                games[row],
                self._labels[self._groups[row]],
                self._earnings[row],
                {rate.name: rate for rate in rates},
                {kinds[start]: self._by_start[at] for start, at in self._starts.get(row, ())},
            )


def _kept_apart(game: GameKind) -> tuple[str, str, str]:
    return game.currency, game.limit.words, game.variant
