"""Solving late spots, and keeping a sample of the solver's answers."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from sevenstud.bots.pro import Pro
from sevenstud.bots.pro.network import Network
from sevenstud.bots.pro.networks import Networks
from sevenstud.encoding.moves import moves
from sevenstud.encoding.states import state_of
from sevenstud.kernels.arrays import Array
from sevenstud.kernels.move_numbers import MOVES
from sevenstud.kernels.simulator.state import STATE, UNKNOWN
from sevenstud.rules import Limit, Seat
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.learning import learn
from sevenstud.solver.matchup import Matchup, per_opponent
from sevenstud.solver.position import Position, pot_in_play
from sevenstud.solver.ranges import blind_to_suits
from sevenstud.solver.sizing import Sizing
from sevenstud.solver.subgame import Subgame
from sevenstud.solver.tree import Node, grow
from training.late_spots import late_spots
from training.saving import replacing
from training.sizes import share_of_pot

HOLDINGS = 32
ANSWER = np.dtype(
    [
        ("state", STATE),  # with no down cards
        ("holdings", np.int8, (HOLDINGS, 3)),
        ("chances", np.float16, (HOLDINGS, MOVES)),
        ("losses", np.float16, (HOLDINGS, MOVES)),  # beside the best move, as shares of the pot
    ],
    align=True,
)

_DECISIONS = {6: 20, 7: 5}  # that are kept from a solution, by the street that it starts on
_TARGET, _MOST_UPDATES, _MOST_BETS = 0.006, 40_000_000, 5
_ANY_CARDS = 0.12  # of the holdings are drawn evenly, and the rest from the player's range.

Weights = dict[Seat, Array]  # by the solver's numbers for the holdings


def save_answers(usual: Network, limit: Limit, spots: int, seed: int, path: Path) -> Path:
    """The spots depend on the seed and the number in the file's name."""
    pro, found = Pro({limit: Networks(usual)}), []
    rng = Random(f"{seed} {int(path.stem.split('-')[1])}")
    for view, read, wild_seat in islice(late_spots(pro, limit, rng), spots):
        position = Position.of(view)
        ranges = {seat: blind_to_suits(position, held) for seat, held in read.items()}
        matchup = Matchup(position, ranges, {})
        # In no limit it is solved again with each player on sizes of his own.
        for odd_seat in (None, *view.live) if limit.no_limit else (None,):
            found += _answers_in(matchup, odd_seat, wild_seat, rng)
    with replacing(path) as file:
        np.save(file, np.concatenate(found, dtype=ANSWER))
    return path


def _answers_in(
    matchup: Matchup, odd_seat: Seat | None, wild_seat: Seat | None, rng: Random
) -> list[Array]:
    """Solve a spot, and keep some decisions. Those of the odd and the wild seat are left out."""
    if set(matchup.position.seats) == {odd_seat, wild_seat}:
        return []
    position, view = matchup.position, matchup.position.view
    bet, again = (share_of_pot(rng.random()),), (share_of_pot(rng.random()),)
    usual = Sizing.of(view.street, None, _MOST_BETS)
    odd = Sizing({7: (bet, again, again, ())}, is_usual=False, most_bets=None, lines=())
    root = grow(
        position.hand, lambda node: (odd if node.hand.to_act == odd_seat else usual).moves_at(node)
    )
    game = Subgame(matchup, root)
    learn(game, _TARGET, _MOST_UPDATES, lambda *_: None)
    turns = [turn for turn in _turns(game) if turn[0].hand.to_act not in (odd_seat, wild_seat)]
    if not turns:
        return []
    chosen = rng.choices(turns, [weight for *_, weight in turns], k=_DECISIONS[view.street])
    luck = np.random.default_rng(rng.getrandbits(64))
    every = {s: CardSets(position.unseen, sets.size).cards for s, sets in game.matchup.sets.items()}
    kept = {s: (cards, game.matchup.sets[s].numbers(cards)) for s, cards in every.items()}
    return [_answer(game, node, held, *kept[node.hand.street], luck) for node, held, _ in chosen]


def _turns(game: Subgame) -> Iterator[tuple[Node, Weights, float]]:
    """Yield each decision, with both ranges there and how much it matters.

    An opponent can steer the play wherever he likes, so his own part in getting there counts less.
    """
    sets, position = game.matchup.sets, game.matchup.position
    waiting = [(game.root, game.matchup.weights)]
    whole = {s: sets[position.view.street].ways @ held for s, held in game.matchup.weights.items()}
    for node, ranges in waiting:
        seat, ways = node.hand.to_act, sets[node.hand.street].ways
        assert seat is not None
        last_cards = len(position.unseen) - 2 if node.hand.street > position.view.street else 1
        own, his = [
            ways @ ranges[s] / whole[s] / last_cards for s in (seat, position.opponent(seat))
        ]
        yield node, ranges, float(own**0.7 * (his + 0.01) ** 0.5)
        for after, chances in zip(node.moves.values(), game.chances(node), strict=True):
            left = ranges | {seat: ranges[seat] * chances}
            if after.moves:
                waiting.append((after, left))
            elif after.next_round and after.next_round.moves:
                waiting.append((after.next_round, {s: sets[7].from_pairs(left[s]) for s in left}))


def _answer(
    game: Subgame,
    node: Node,
    ranges: Weights,
    cards: Array,
    numbers: Array,
    rng: np.random.Generator,
) -> Array:
    """`cards` has every holding, and `numbers` the solver's number for each."""
    view, sets = node.hand.view(node.hand.to_act), game.matchup.sets[node.hand.street]
    assert view.seat is not None
    own, his = ranges[view.seat][numbers], ranges[game.matchup.position.opponent(view.seat)]
    sums = np.cumsum(own + _ANY_CARDS * (own.mean() or 1))
    rows = sums.searchsorted((np.arange(HOLDINGS) + rng.random(HOLDINGS)) * sums[-1] / HOLDINGS)
    values = per_opponent(game.values(node), his, sets)[:, numbers[rows]]
    losses = np.nan_to_num(values.max(axis=0) - values) / pot_in_play(view)

    answer, slots = np.zeros(1, ANSWER), [*map(moves(view).index, node.moves)]
    answer["state"], answer["holdings"] = state_of(view), UNKNOWN
    answer["holdings"][0, :, : cards.shape[1]] = cards[rows]
    answer["chances"][0][:, slots] = game.chances(node)[:, numbers[rows]].T
    # A bet that the tree lacks must not pass for one that loses nothing.
    answer["losses"][0] = (
        losses[[bool(move.to) for move in node.moves]].max(axis=0, initial=0)[:, None].clip(0, 1)
    )
    answer["losses"][0][:, slots] = losses.T.clip(0, 1)
    return answer
