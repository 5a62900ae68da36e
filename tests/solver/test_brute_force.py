"""The solver against every pair of holdings, on a deck that is cut down to 20 cards."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from support.brute_force import BruteForce, small_deck_spot, some_ranges, unseen_in

from sevenstud import Action, FixedLimit, NoLimit
from sevenstud.bots.pro import Pro
from sevenstud.cards import DECK
from sevenstud.solver import exploitability, solve
from sevenstud.solver.plain import PlainSolver

# So many chips that an odd one, which the solver gives to neither of two who tie, is nothing.
LIMIT, NO_LIMIT = FixedLimit(small_bet=20_000, big_bet=40_000), NoLimit(ante=5000)
KINDS = {
    "sixth": (LIMIT, 6, False),
    "seventh, with no cap": (replace(LIMIT, cap=None), 7, False),
    "a common card": (replace(LIMIT, cap=2), 7, True),
    "no limit": (NO_LIMIT, 6, False),
}
SPOTS = [(kind, variant) for kind in KINDS for variant in ("high", "hilo", "razz")]


def spot(kind, variant, seed=None):
    rules, street, common = KINDS[kind]
    seed = SPOTS.index((kind, variant)) if seed is None else seed
    view = small_deck_spot(replace(rules, variant=variant), street, seed, common=common)
    return view, some_ranges(view, seed, by_rank=variant == "razz" and seed % 2)


def check(view, ranges, rng):
    solution, brute = solve(view, ranges=ranges, target=0.01), BruteForce(view, ranges)
    assert solution.exploitability <= 0.01
    assert solution.exploitability == pytest.approx(brute.exploitability(solution), abs=2e-5)
    for seat in view.live:
        assert solution.values[seat] == pytest.approx(brute.value(seat, solution), abs=5)

    hand, line, reach = brute.start, [], dict(brute.weights)
    while hand.options:
        decision, seat = solution.at(line), hand.to_act
        check_decision(decision, brute, hand, solution, reach)
        line.append(rng.choice(decision.moves[-2:]))
        reach[seat] = reach[seat] * brute.chances(hand, solution)[line[-1]]
        hand = hand.act(line[-1])
        hand = hand.deal([None] * hand.cards_due) if hand.cards_due else hand


def check_decision(decision, brute, hand, solution, reach):
    seat, other = hand.to_act, brute.other(hand.to_act)
    opposed = brute.as_known(hand, seat, brute.fits(seat) @ reach[other])
    whole = brute.weights[seat] @ brute.fits(seat) @ brute.weights[other]
    assert decision.reach == pytest.approx(reach[seat] @ brute.fits(seat) @ reach[other] / whole)
    rows = decision.rows_of(brute.rows[seat][:, : hand.street - 4])
    is_open = opposed > 0.01 * opposed.max()
    paid = brute.start.stacks[seat] - hand.stacks[seat]
    for move, values in decision.values.items():
        gains = brute.as_known(
            hand, seat, brute.gains(hand.act(move), seat, solution, reach[other])
        )
        expected = gains[is_open] / opposed[is_open] + paid
        assert values[rows][is_open] == pytest.approx(expected, abs=0.001 * decision.view.pot)


@pytest.mark.parametrize(("kind", "variant"), SPOTS)
def test_values_and_exploitability_are_those_of_every_pair_of_holdings(kind, variant):
    check(*spot(kind, variant), Random(1))


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "variant"), SPOTS)
def test_they_are_in_many_more_spots(kind, variant):
    for seed in range(100, 106):
        check(*spot(kind, variant, seed), Random(seed))


class Whimsical:
    """It folds where a check is free, and cares which of its cards came last."""

    def chances_by_holding(self, view, holdings):
        moves = [Action.fold(), view.options.stay, *map(Action.raise_to, view.options.raise_to)]
        weights = np.array([(holdings @ [3, 3, 5][: holdings.shape[1]] + n) % 4 for n in range(3)])
        weights = weights[: len(moves)]
        return dict(zip(moves, weights / weights.sum(axis=0), strict=True))


@pytest.mark.parametrize("strategy", [Whimsical, Pro])
@pytest.mark.parametrize(("kind", "variant"), [("sixth", "hilo"), ("a common card", "high")])
def test_any_strategy_is_measured_as_brute_force_does(strategy, kind, variant):
    view, ranges = spot(kind, variant)
    expected = BruteForce(view, ranges).exploitability(strategy())
    assert exploitability(view, strategy(), ranges=ranges) == pytest.approx(expected, abs=1e-4)
    assert expected > 0.003


def test_a_solution_measures_as_it_says_whatever_its_sizes():
    view, ranges = spot("no limit", "high")
    solution = solve(view, ranges=ranges, sizes=[0.3], target=0.01)
    measured = exploitability(view, solution, ranges=ranges)
    assert measured == pytest.approx(solution.exploitability, abs=1e-5)


def test_equities_are_shares_of_a_showdown_that_is_checked_down():
    spots = (spot("sixth", "hilo", seed) for seed in range(99))
    view, ranges = next(each for each in spots if not any(seat.bet for seat in each[0].seats))
    brute, decision = BruteForce(view, ranges), solve(view, ranges=ranges, target=1).at()
    checks = solve(view, ranges=ranges, most_bets=0)
    assert checks.values[view.to_act] == pytest.approx(brute.value(view.to_act, checks), abs=5)
    equity = decision.weights @ np.nan_to_num(decision.equities)
    assert equity == pytest.approx(checks.values[view.to_act] / view.pot, abs=1e-5)


@pytest.mark.parametrize(("kind", "variant"), SPOTS[:3] + SPOTS[6:7] + SPOTS[-1:])
def test_the_kernels_do_what_the_plain_version_does(kind, variant):
    view, _ = spot(kind, variant)
    rng, unseen = Random(1), unseen_in(view)
    pairs = [(one, other) for one in unseen for other in unseen if one < other]
    ranges = {seat: {pair: rng.random() for pair in pairs} for seat in view.live}
    cells = solve(view, ranges=ranges, most_updates=1).cells
    solution = solve(view, ranges=ranges, target=1e-9, most_updates=3 * cells)
    plain = PlainSolver(view, ranges)
    for _ in range(solution.iterations):
        plain.iterate()
    assert solution.exploitability == pytest.approx(plain.exploitability(), abs=2e-4)
    assert solution.values[view.to_act] == pytest.approx(plain.value(view.to_act), rel=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("responder", [None, 0, 1])
def test_the_stated_values_come_out_at_a_real_table(responder):
    """The solution is seated against itself, and then against a best response in each seat."""
    view, ranges = spot("sixth", "high", seed=4)
    solution, brute, rng = solve(view, ranges=ranges), BruteForce(view, ranges), Random(1)
    first, second = view.live
    seat = view.live[responder or 0]
    best = brute.value(seat, solution, best=True)
    joint = np.outer(brute.weights[first], brute.weights[second]) * brute.fits(first)
    deals = np.random.default_rng(1).choice(joint.size, 500, p=joint.reshape(-1) / joint.sum())
    gains = []
    for deal in zip(*np.unravel_index(deals, joint.shape), strict=True):
        rows = dict(zip(view.live, deal, strict=True))
        cards = {s: [DECK[card] for card in brute.rows[s][row]] for s, row in rows.items()}
        hand = brute.start.reveal(first, cards[first][:2]).reveal(second, cards[second][:2])
        while not hand.result:
            if hand.cards_due:
                hand = hand.deal([cards[first][2], cards[second][2]])
            elif responder is not None and hand.to_act == seat:
                hand = hand.act(brute.responses[hand.events][rows[seat]])
            else:
                hand = hand.act(solution.act(hand.view(hand.to_act), rng))
        gains.append(hand.stacks[seat] - brute.start.stacks[seat])
    error = np.std(gains) / len(gains) ** 0.5
    assert 0 <= best - solution.values[seat] <= 2 * solution.exploitability * view.pot + 1
    assert abs(np.mean(gains) - solution.values[seat]) < 3 * error < 0.25 * view.pot
