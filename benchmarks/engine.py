"""Whole hands of random fixed-limit play, beside PokerKit."""

from functools import partial
from random import Random
from statistics import median

from peer import pokerkit_game
from rounds import interleave, machine, ratio

from sevenstud import Action, Deck, FixedLimit, Hand

RULES = FixedLimit(small_bet=20, big_bet=40)
STACK = 10_000
# The chances of folding and of raising, where the move is legal. Otherwise a player stays in.
STYLES = {"uniform": (1 / 3, 1 / 3), "loose": (0.1, 0.25)}


def ours(players: int, hands: int, fold: float, bet: float, rng: Random) -> int:
    stacks = [STACK] * players
    for _ in range(hands):
        deck = Deck.shuffled(rng)
        hand = deck.deal(Hand.start(RULES, stacks))
        while options := hand.options:
            roll = rng.random()
            if roll < fold and options.may_fold:
                move = Action.fold()
            elif roll > 1 - bet and options.raise_to:
                move = Action.raise_to(options.raise_to[0])
            else:
                move = options.stay
            hand = deck.deal(hand.act(move))
        assert hand.result and sum(hand.result.net) == 0
    return hands


def theirs(players: int, hands: int, fold: float, bet: float, rng: Random) -> int:
    game = pokerkit_game(RULES, deals=True)
    for _ in range(hands):
        state = game(STACK, players)
        while state.status:
            roll = rng.random()
            if roll < fold and state.can_fold():
                state.fold()
            elif roll > 1 - bet and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            elif state.bring_in_status:
                state.post_bring_in()
            else:
                state.check_or_call()
        assert sum(state.payoffs) == 0
    return hands


def main() -> None:
    print(machine())
    print(f"{'players':>7} {'style':>8} {'sevenstud/s':>12} {'PokerKit/s':>11} {'ratio':>6}")
    for players in (2, 6):
        for style, chances in STYLES.items():
            rates = interleave(
                {
                    "ours": partial(ours, players, 2000 // players, *chances, Random(1)),
                    "theirs": partial(theirs, players, 200 // players, *chances, Random(1)),
                }
            )
            print(
                f"{players:>7} {style:>8} {median(rates['ours']):>12,.0f} "
                f"{median(rates['theirs']):>11,.0f} {ratio(rates['ours'], rates['theirs']):>6.1f}"
            )


if __name__ == "__main__":
    main()
