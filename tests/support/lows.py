"""Lows rated the slow way, by trying every five cards. Greater is better."""

from itertools import combinations

from sevenstud import evaluate


def _badness(five):
    ranks = ["A23456789TJQK".index(repr(card)[0]) + 1 for card in five]
    groups = sorted({(ranks.count(rank), rank) for rank in ranks}, reverse=True)
    return [count for count, _ in groups], [rank for _, rank in groups]


def _best(cards):
    return min(map(_badness, combinations(cards, min(5, len(cards)))))


def plain_low(cards):
    return [[-number for number in part] for part in _best(cards)]


def plain_eight(cards):
    counts, ranks = _best(cards)
    return plain_low(cards) if counts == [1] * 5 and ranks[0] <= 8 else None


# The ways to win each game. Greater is better, and None does not qualify.
WAYS = {"high": [evaluate], "razz": [plain_low], "hilo": [evaluate, plain_eight]}
