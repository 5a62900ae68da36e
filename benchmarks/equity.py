"""The equity kernels, beside eval7 and PokerKit, and then razz and hi-lo beside stud high.

It needs `pip install eval7`, except with `--variants`, which runs only the second part.
"""

import argparse
from functools import partial
from random import Random
from statistics import median
from time import process_time

import numpy as np
from rounds import interleave, machine, ratio, time_and_memory

from sevenstud import parse_cards
from sevenstud.cards import DECK, spell
from sevenstud.equity import calculate, evaluate_many
from sevenstud.rules import VARIANT_NAMES

HEADS_UP = ["AsAhKd", "QcJcTc"]
FOUR_WAY = [*HEADS_UP, "7s7d2h", "9h8h6d"]
LOW_HEADS_UP = ["As2s3d", "4h5h6c"]
SAMPLED = {
    "heads-up": HEADS_UP,
    "heads-up, low cards": LOW_HEADS_UP,
    "four-way": FOUR_WAY,
    "three ranges": ["[2-5][2-5]6s", "(AA,KK@50)7d", "**8h"],
}
COUNTED = {
    "third street, heads-up": LOW_HEADS_UP,
    "sixth street, six players": [spell(DECK[seat:36:6]) for seat in range(6)],
}


def eval7_loop(hands: list[str], trials: int) -> int:
    import eval7

    their_deck = [eval7.Card(repr(card)) for card in DECK]
    held = [[their_deck[card] for card in parse_cards(hand)] for hand in hands]
    deck = [card for card in their_deck if not any(card in cards for cards in held)]
    sample, wins = Random(1).sample, [0] * len(hands)
    for _ in range(trials):
        drawn = sample(deck, 4 * len(hands))
        values = [eval7.evaluate(cards + drawn[4 * n : 4 * n + 4]) for n, cards in enumerate(held)]
        wins[values.index(max(values))] += 1
    return trials


def pokerkit_trials(hands: list[str], trials: int) -> int:
    import pokerkit

    ranges = [[list(pokerkit.Card.parse(hand))] for hand in hands]
    deck, kinds = pokerkit.Deck.STANDARD, [pokerkit.StandardHighHand]
    pokerkit.calculate_equities(ranges, (), 7, 0, deck, kinds, sample_count=trials)
    return trials


def sampled(hands: list[str], trials: int, threads: int = 1, variant: str = "high") -> int:
    return calculate(hands, variant=variant, trials=trials, seed=1, threads=threads).deals


def counted(hands: list[str], variant: str) -> int:
    assert calculate(hands, variant=variant).exact
    return 1


def beside_high() -> None:
    for name, hands in SAMPLED.items():
        jobs = {game: partial(sampled, hands, 1_000_000, variant=game) for game in VARIANT_NAMES}
        rates = interleave(jobs, clock=process_time)
        for game, own in rates.items():
            share = ratio(own, rates["high"])
            print(f"sampling {name}, {game}: {median(own):,.0f}/s, {share:.2f} of high")
    for name, hands in COUNTED.items():
        jobs = {game: partial(counted, hands, game) for game in VARIANT_NAMES}
        for game, own in interleave(jobs, clock=process_time).items():
            print(f"exact {name}, {game}: {1000 / median(own):.1f} ms")


def beside_peers() -> None:
    import eval7

    cards = np.random.default_rng(1).random((500_000, 52)).argsort()[:, :7].astype(np.uint8)
    their_deck = [eval7.Card(repr(card)) for card in DECK]
    lists = [[their_deck[card] for card in row] for row in cards[:20_000]]
    rates = interleave(
        {
            "ours": lambda: len(evaluate_many(cards)),
            "eval7": lambda: len([eval7.evaluate(hand) for hand in lists]),
        }
    )
    print(
        f"evaluate_many: {median(rates['ours']):,.0f}/s, {ratio(*rates.values()):.0f} times eval7"
    )

    for name, hands in [("heads-up", HEADS_UP), ("four-way", FOUR_WAY)]:
        rates = interleave(
            {
                "ours": partial(sampled, hands, 1_000_000),
                "loop": partial(eval7_loop, hands, 5000),
                "pokerkit": partial(pokerkit_trials, hands, 60),
            }
        )
        print(
            f"sampling {name}: {median(rates['ours']):,.0f}/s, "
            f"{ratio(rates['ours'], rates['loop']):.0f} times the eval7 loop, "
            f"{ratio(rates['ours'], rates['pokerkit']):,.0f} times PokerKit"
        )

    rates = interleave(
        {
            "loop": partial(eval7_loop, HEADS_UP, 5000),
            "ours": lambda: int(calculate(HEADS_UP).exact),
        }
    )
    print(
        f"exact: {1000 / median(rates['ours']):.1f} ms, {ratio(*rates.values()):,.0f} loop trials"
    )

    rates = interleave({str(n): partial(sampled, HEADS_UP, 5_000_000, n) for n in (2, 1)})
    print(f"two threads: {ratio(*rates.values()):.2f} times one")

    seconds, memory = zip(
        *[time_and_memory("equity", *HEADS_UP) for _ in range(8)][1:], strict=True
    )
    print(f"the whole command: {median(seconds):.2f} s, {max(memory) / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", action="store_true", help="only razz and hi-lo beside high")
    arguments = parser.parse_args()
    print(machine())
    if not arguments.variants:
        beside_peers()
    beside_high()


if __name__ == "__main__":
    main()
