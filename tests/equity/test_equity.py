import json
import os
import signal
import subprocess
import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement, cycle
from math import comb
from random import Random
from statistics import fmean, pstdev

import numpy as np
import pytest

from sevenstud import Category, StudError, evaluate, parse_cards
from sevenstud.cards import DECK, spell
from sevenstud.equity import calculate, evaluate_many
from sevenstud.kernels.lookups import CATEGORY


@pytest.mark.parametrize(
    ("first", "second", "dead", "wins", "ties", "losses"),
    [
        ("7s8s9s", "KhKd2c", "2s3s4s", 4_355_723_053, 145_789, 5_794_727_068),
        ("AsAhKd7c", "QcJcTc9d", "", 68_286_955, 4_455, 72_889_630),
        ("AsAhKd7c7d", "QcJcTc9c2h", "", 363_001, 0, 308_579),
    ],
)
def test_two_known_hands_are_exact(first, second, dead, wins, ties, losses):
    result = calculate([first, second], dead=dead)
    one, other = result.players
    assert (one.wins, one.ties, other.wins, other.ties) == (wins, ties, losses, ties)
    assert (result.exact, result.deals, one.error) == (True, wins + ties + losses, 0)
    assert one.equity == pytest.approx((wins + ties / 2) / result.deals, abs=1e-15)


@pytest.mark.slow
def test_the_counts_over_all_seven_card_hands():
    # Five cards from the top of the deck, in an order that lists those above any card first.
    fives = np.zeros((1, 0), np.uint8)
    for size in range(1, 6):
        below = [fives[: comb(51 - card, size - 1)] for card in range(52)]
        rows = [np.insert(below[card], 0, card, axis=1) for card in reversed(range(52))]
        fives = np.concatenate(rows)
    counts = np.zeros(len(CATEGORY), np.int64)
    for second in range(1, 47):
        hands = np.insert(fives[: comb(51 - second, 5)], [0, 0], second, axis=1)
        for first in range(second):
            hands[:, 0] = first
            counts += np.bincount(evaluate_many(hands), minlength=len(counts))
    assert [counts[kind == CATEGORY].sum() for kind in Category] == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]
    assert np.count_nonzero(counts) == 4824


def test_the_kernel_orders_hands_as_the_plain_evaluator_does():
    # Every mix of ranks with no flush, and every flush, in each suit by turns.
    mixes = [r for r in combinations_with_replacement(range(13), 7) if max(map(r.count, r)) < 5]
    hands = [[DECK[4 * rank + n % 4] for n, rank in enumerate(ranks)] for ranks in mixes]
    for size in (5, 6, 7):
        for suit, ranks in zip(cycle(range(4)), combinations(range(13), size)):
            others = [DECK[4 * ranks[0] + (suit + n) % 4] for n in (1, 2)]
            hands.append([*(DECK[4 * rank + suit] for rank in ranks), *others][:7])
    pairs = set(zip(map(evaluate, hands), evaluate_many(hands).tolist(), strict=True))
    rankings, values = zip(*sorted(pairs), strict=True)
    assert len(set(rankings)) == len(pairs) == 4824
    assert list(values) == sorted(set(values))


@pytest.mark.parametrize(
    "cards",
    [[range(6)], range(7), [range(46, 53)], [range(-1, 6)], [[0] * 7], np.eye(7), [range(7), [1]]],
)
def test_evaluate_many_checks_its_input(cards):
    with pytest.raises(StudError):
        evaluate_many(cards)


def test_evaluate_many_takes_any_layout():
    cards = np.arange(49, dtype=np.uint8).reshape(7, 7)
    assert evaluate_many(cards.T).tolist() == evaluate_many(cards.T.tolist()).tolist()
    assert len(evaluate_many(cards[:0])) == 0


def brute_force(hands, dead, has_common):
    """Deal every way with the plain evaluator, and return each deal's rankings."""

    def deal(left, deck, common):
        if not left:
            yield ()
            return
        for more in combinations(deck, 7 - len(left[0]) - len(common)):
            ranking = evaluate([*left[0], *more, *common])
            for rest in deal(left[1:], [card for card in deck if card not in more], common):
                yield (ranking, *rest)

    deck = [card for card in DECK if card not in dead and not any(card in h for h in hands)]
    commons = combinations(deck, has_common)
    return [each for c in commons for each in deal(hands, [x for x in deck if x not in c], c)]


@pytest.mark.parametrize(
    ("sizes", "dead", "has_common"),
    [
        ((6, 6), 0, False),
        ((7, 7), 0, False),
        ((7, 4), 20, False),
        ((5, 5), 30, False),
        ((3, 4), 36, False),
        ((2, 6), 35, False),
        ((6, 6, 6), 18, False),
        ((5, 7, 6, 6), 19, False),
        ((6,) * 8, 0, True),
        ((6, 6, 6, 6, 6, 5, 5, 6), 1, True),
        ((4, 3), 39, True),
    ],
)
def test_exact_results_match_brute_force(sizes, dead, has_common):
    for seed in range(3):
        # Few ranks in play make ties common.
        cards = list(DECK)
        Random(seed).shuffle(cards)
        gone, cards = (cards if seed else sorted(cards))[:dead], cards
        pool = iter(card for card in cards if card not in gone)
        hands = [[next(pool) for _ in range(size)] for size in sizes]
        deals = brute_force(hands, gone, has_common)
        result = calculate(list(map(spell, hands)), dead=spell(gone))
        assert (result.exact, result.deals, result.common_card) == (True, len(deals), has_common)
        for seat, player in enumerate(result.players):
            shares = [(deal[seat] == max(deal)) / deal.count(max(deal)) for deal in deals]
            kinds = Counter(deal[seat].category for deal in deals)
            assert (player.wins, player.ties) == (shares.count(1), sum(0 < s < 1 for s in shares))
            assert player.equity == pytest.approx(fmean(shares))
            assert list(player.categories.values()) == [kinds[k] / len(deals) for k in Category]


EIGHT_ON_SIXTH = [spell(DECK[seat:47:8]) for seat in range(8)]


@pytest.mark.parametrize(
    ("hands", "extras"),
    [
        (["AsAhKd", "QcJcTc"], {}),
        (["AsKsQd2c3h9d", "AhKhQc2d3s9c", "AdKdQh2h3c9s"], {}),
        (["AsAhKd7c", "QcJc??9d"], {"dead": "2c 3c ??", "common": "8c"}),
        (EIGHT_ON_SIXTH, {}),
    ],
)
@pytest.mark.slow
def test_samples_fall_within_their_stated_error(hands, extras):
    truth = calculate(hands, **extras)
    samples = [calculate(hands, trials=5000, seed=seed, **extras) for seed in range(200)]
    assert truth.exact and not samples[0].exact and samples[0].deals == 5000
    for seat, exact in enumerate(truth.players):
        players = [sample.players[seat] for sample in samples]
        if 0 < exact.equity < 1:
            scores = [(player.equity - exact.equity) / player.error for player in players]
            assert abs(fmean(scores)) < 0.25
            assert 0.85 < pstdev(scores) < 1.15
        for kind, share in exact.categories.items():
            assert fmean(p.categories[kind] for p in players) == pytest.approx(share, abs=0.002)


def test_sampling_goes_on_to_the_target_error_and_threads_change_nothing():
    hands = ["AsAhKd", "(QQ@30,ss)Js", "9h8h7h"]
    one, *others = [calculate(hands, seed=3, threads=threads) for threads in (1, 2, 7)]
    assert others == [one, one] != [calculate(hands, seed=4)] * 2
    assert 0.00045 < max(player.error for player in one.players) <= 0.0005
    assert sum(player.equity for player in one.players) == pytest.approx(1)


def test_unknown_cards_are_cards_still_to_come():
    assert calculate(["AsAhKd7c7d", "????Tc9c2h"]).players[0].equity == (
        calculate(["AsAhKd7c7d", "Tc9c2h"]).players[0].equity
    )


def test_unseen_dead_cards_can_leave_the_deck_short():
    hands = [spell(DECK[seat:42:7]) for seat in range(7)]
    assert not calculate(hands, dead="As Ah Ad").common_card
    assert calculate(hands, dead="As Ah Ad ??").common_card


@pytest.mark.parametrize(
    ("hands", "extras", "cause"),
    [
        (["AsAhKd"], {}, "2 to 8"),
        (["*"] * 9, {}, "2 to 8"),
        ("AsAhKd", {}, "list"),
        (["AsAhKd", 5], {}, "strings"),
        (["AsAhKd", ""], {}, "expected a card"),
        (["AsAhKd", "AsKhQd"], {}, "As appears twice"),
        (["AsAhAs", "KhQd"], {}, "As appears twice"),
        (["AsAhKd", "QcJcTc"], {"dead": "Kd"}, "Kd appears twice"),
        ([spell(DECK[:8]), "QcJcTc"], {}, "7 cards"),
        ([spell(DECK[:7]), *["*"] * 7], {}, "common card"),
        (["AsAh", "AdAc"], {"dead": spell(DECK[:40])}, "Too many cards"),
        (["AsAh", "AdAc"], {"common": "2c 3c"}, "one common"),
        (["AsAh", "AdAc"], {"trials": 0}, "trials"),
        (["AsAh", "AdAc"], {"threads": 0}, "threads"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(hands, extras, cause):
    with pytest.raises(StudError, match=cause):
        calculate(hands, **extras)


def test_the_command_prints_columns_or_json_and_names_its_method(sevenstud):
    output = sevenstud("equity", "AsAhKd7c7d", "QcJcTc9c2h").stdout
    assert "54.05%  ███████████" in output
    assert "Exact, over all 671,580 deals." in output
    flags = ["--dead", "2s3s", "--trials", 999, "--seed", 1, "--json"]
    result = json.loads(sevenstud("equity", "AsAhKd", "**Ks", *flags).stdout)
    same = calculate(["AsAhKd", "**Ks"], dead="2s 3s", trials=999, seed=1)
    assert (result["exact"], result["deals"]) == (False, 999)
    assert result["players"][1]["equity"] == same.players[1].equity
    assert result["players"][1]["holdings"] == comb(46, 2)


def test_the_command_points_at_a_syntax_error(sevenstud):
    lines = sevenstud("equity", "AsAhKd", "(AA,Qx)Ks", status=1).stderr.splitlines()
    assert lines[1:] == ["(AA,Qx)Ks", "     ^"]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_a_long_run_shows_progress_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "sevenstud", "equity", "As", "Kd", f"--trials={10**12}"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
    ) as run:
        assert any(b"of 1,000,000,000,000 deals" in line for line in run.stderr)
        run.send_signal(signal.SIGINT)
        assert b"Traceback" not in run.stderr.read()
    assert run.returncode == 130


def test_parse_cards_and_evaluate_many_number_cards_alike():
    royal, wheel = parse_cards("As Ks Qs Js Ts 2c 2d"), parse_cards("As 2c 3d 4h 5s 9c 9d")
    assert CATEGORY[evaluate_many([royal, wheel])].tolist() == [8, 4]
