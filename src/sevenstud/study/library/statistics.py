"""How each player plays, and what he wins. docs/study.md defines every figure."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np

from sevenstud.plumbing.intervals import Mean
from sevenstud.study.library import layout
from sevenstud.study.library.filters import Grouping
from sevenstud.study.library.groups import by_name, grouped
from sevenstud.study.library.selection import Array, Selection
from sevenstud.study.starting_hands import group_names

Row = dict[str, Any]
_WHO = "player", "currency", "no_limit", "variant"
_HALF = 26  # bits. Floats add up the two halves of a net without losing a chip.


class Results:
    """What the seats of each group won. `groups` numbers them from 0."""

    def __init__(self, chosen: Selection, groups: Array, count: int) -> None:
        contents, games, nets = chosen.contents, chosen["game"], chosen["net"]
        self._groups, self._count = groups, count
        self._decimals = contents.by_game(lambda game: game.decimals, int)[games]
        self._nets = nets
        per_100 = nets * contents.by_game(lambda game: 100 / (game.big_bet or game.bring_in))[games]
        seats = np.maximum(np.bincount(groups, minlength=count), 1)
        at_stake = 100 * chosen["at_stake"].astype(float)
        self._most_lost = (self.sum(at_stake) / seats).tolist()
        self._most_won = (self.sum(at_stake * (chosen["n"] - 1)) / seats).tolist()
        if contents.anonymous:  # They are one row, in which a hand must count once.
            pairs, places = np.unique(chosen["id"] * count + groups, return_inverse=True)
            groups, per_100 = pairs % count, np.bincount(places, per_100)
        self.hands = np.bincount(groups, minlength=count).tolist()
        means = np.bincount(groups, per_100, count) / np.maximum(self.hands, 1)
        self._means = means.tolist()
        self._squares = np.bincount(groups, (per_100 - means[groups]) ** 2, count).tolist()
        self.net = self.money(np.ones(len(nets), bool))

    def sum(self, values: Array) -> Array:
        return np.bincount(self._groups, values, self._count)

    def money(self, counts: Array) -> list[Decimal]:
        """Add up the nets of the seats that count, as finely as the group's finest chip."""
        totals = [Decimal(0)] * self._count
        for decimals in np.flatnonzero(np.bincount(self._decimals)).tolist():
            has_it = self._decimals == decimals
            nets = self._nets * (has_it & counts)
            high, low = self.sum(nets >> _HALF).tolist(), self.sum(nets % 2**_HALF).tolist()
            for group in np.flatnonzero(self.sum(has_it)).tolist():
                chips = (int(high[group]) << _HALF) + int(low[group])
                totals[group] += Decimal(chips).scaleb(-decimals)
        return totals

    def as_json(self, group: int) -> Row:
        per_100 = Mean(self.hands[group], self._means[group], self._squares[group])
        return {
            "hands": per_100.count,
            "net": f"{self.net[group]:f}",
            "big_bets_per_100": per_100.mean,
            "ci95": per_100.ci95_within(self._most_lost[group], self._most_won[group]),
        }


class Winnings(Results):
    """The results, split by showdown, and adjusted for luck."""

    def __init__(self, chosen: Selection, groups: Array, count: int) -> None:
        super().__init__(chosen, groups, count)
        self._at_showdown = self.money(chosen["street"] == layout.SHOWDOWN)
        self._luck = self.sum(chosen.contents.luck[chosen.seats] / 10.0**self._decimals).tolist()

    def as_json(self, group: int) -> Row:
        net, at_showdown = self.net[group], self._at_showdown[group]
        return super().as_json(group) | {
            "net_adjusted": f"{(net - Decimal(self._luck[group])).quantize(net) + 0:f}",
            "net_showdown": f"{at_showdown:f}",
            "net_no_showdown": f"{net - at_showdown:f}",
        }


class Statistics:
    """A row is one player's verified hands of one game, limit and currency, and of one group."""

    def __init__(self, chosen: Selection, by: Grouping | None = None) -> None:
        chosen = chosen.verified()
        kinds, names = by_name(chosen, lambda g: f"{g.currency} {g.no_limit} {g.variant}")
        keys = chosen["player"].astype(np.int64) * len(names) + kinds
        groups, self._labels = grouped(chosen, by) if by else (np.zeros(len(chosen), int), [""])
        _, firsts, rows = np.unique(
            keys * len(self._labels) + groups, return_index=True, return_inverse=True
        )
        self._by, self._firsts, self._groups = by, chosen.where(firsts), groups[firsts].tolist()
        self._winnings = Winnings(chosen, rows, len(firsts))
        counts = np.ascontiguousarray(chosen["counts"].T)
        self._counts = np.array([self._winnings.sum(each) for each in counts], np.int64).T

        is_known = chosen["start"] != layout.UNKNOWN
        known = chosen.where(is_known)
        starts, places = np.unique(rows[is_known] << 8 | known["start"], return_inverse=True)
        self._start_results = Results(known, places, len(starts))
        self._starts: dict[int, list[tuple[int, int]]] = {}
        for place, key in enumerate(starts.tolist()):
            self._starts.setdefault(key >> 8, []).append((key & 255, place))

    def __len__(self) -> int:
        return len(self._firsts)

    def rows(self) -> Iterator[Row]:
        """Yield each as JSON: the players with the most hands first, and groups in their order."""
        contents = self._firsts.contents
        players = self._firsts["player"].tolist()
        names = [contents.names[player] for player in players]
        games = [contents.games[game] for game in self._firsts["game"].tolist()]
        whos = [(n, g.currency, g.no_limit, g.variant) for n, g in zip(names, games, strict=True)]
        hands = dict.fromkeys(whos, 0)
        for who, count in zip(whos, self._winnings.hands, strict=True):
            hands[who] += count
        for row in sorted(range(len(whos)), key=lambda row: (-hands[whos[row]], whos[row], row)):
            head: Row = {"name": contents.unjoined.players[players[row]].name}
            head |= zip(_WHO, whos[row], strict=True)
            if self._by:
                head[self._by] = self._labels[self._groups[row]]
            kinds = group_names(games[row].variant)
            starts = {
                kinds[start]: self._start_results.as_json(place)
                for start, place in self._starts.get(row, ())
            }
            figures = self._winnings.as_json(row) | _rates(self._counts[row].tolist())
            yield head | figures | {"starting_hands": starts}


def _rates(counts: list[int]) -> Row:
    return {
        rate: {"count": taken, "of": chances, "rate": taken / chances if chances else None}
        for rate, chances, taken in zip(layout.COUNTED, counts[::2], counts[1::2], strict=True)
    }
