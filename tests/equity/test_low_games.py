"""Razz and hi-lo odds, against plain enumeration with the engine's own lows and pots."""

import json
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from random import Random
from statistics import fmean, pstdev

import numpy as np
import pytest

from sevenstud import StudError, evaluate, parse_cards
from sevenstud.cards import DECK, spell
from sevenstud.engine.pots import divide
from sevenstud.engine.variants import VARIANTS
from sevenstud.equity import calculate
from sevenstud.equity.range_syntax import parse_range
from sevenstud.equity.ranges import Range
from sevenstud.kernels.lookups import KEY
from sevenstud.kernels.lows import LOW_KIND, LOW_KINDS, low_values, qualifying_values
from sevenstud.lows import any_low, eight_or_better
from sevenstud.ranking import RANK_NAMES, Category

POT = 1680  # Any half of it divides among any number of winners.
HALVES = ("scoops", "wins_high", "wins_low", "makes_low")
low_games = pytest.mark.parametrize("variant", ["hilo", "razz"])


def low_kind(cards):
    low = any_low(cards)
    if low.category is not Category.HIGH_CARD:
        return "pair_or_worse"
    return "wheel" if low.name == "wheel" else f"{RANK_NAMES[low.ranks[0]]}_low"


@pytest.mark.slow
def test_the_kernel_orders_and_names_every_mix_of_ranks_as_the_engine_does():
    mixes = [r for r in combinations_with_replacement(range(13), 7) if max(map(r.count, r)) < 5]
    hands = [tuple(DECK[4 * rank + n % 4] for n, rank in enumerate(ranks)) for ranks in mixes]
    values = low_values(KEY[np.array(hands)].sum(axis=1))
    examples = dict(zip(zip(map(any_low, hands), values.tolist(), strict=True), hands, strict=True))
    lows, in_order = zip(*sorted(examples), strict=True)
    assert len(set(lows)) == len(lows)
    assert list(in_order) == list(range(len(lows)))
    for (_, value), hand in examples.items():
        assert LOW_KINDS[LOW_KIND[value]] == low_kind(hand)
        assert (qualifying_values(value) > 0) == eight_or_better(hand).is_made


def every_deal(hands, dead, has_common):
    def deal(left, deck, common):
        if not left:
            yield ()
            return
        for more in combinations(deck, 7 - len(left[0]) - len(common)):
            for rest in deal(left[1:], [card for card in deck if card not in more], common):
                yield ((*left[0], *more, *common), *rest)

    deck = [card for card in DECK if card not in dead and not any(card in h for h in hands)]
    for common in combinations(deck, has_common):
        yield from deal(hands, [card for card in deck if card not in common], common)


def check_against_the_engine(result, deals):
    ways = VARIANTS[result.variant].ways
    worth = cache(lambda cards: [way.worth(cards) for way in ways])
    kind = cache(low_kind if result.variant == "razz" else lambda c: evaluate(c).category.name)
    counts = [Counter() for _ in result.players]
    for deal in deals:
        winners = {}
        for way, worths in zip(ways, zip(*map(worth, deal), strict=True), strict=True):
            if able := [each for each in worths if each is not None]:
                best = max(able)
                winners[way.half] = [seat for seat, each in enumerate(worths) if each == best]
        awards = divide(POT, winners)
        for seat, (own, cards) in enumerate(zip(counts, deal, strict=True)):
            won = sum(award.amount for award in awards if award.seat == seat)
            own["chips"] += won
            own["scoops"] += won == POT
            own["parts"] += 0 < won < POT
            own["wins_high"] += seat in winners.get("high", ())
            own["wins_low"] += seat in winners.get("low", ())
            own["makes_low"] += worth(cards)[-1] is not None
            own[kind(cards).lower()] += 1
    assert (result.exact, result.deals) == (True, len(deals))
    for player, own in zip(result.players, counts, strict=True):
        assert (player.wins, player.ties, player.error) == (own["scoops"], own["parts"], 0)
        assert player.equity == pytest.approx(own["chips"] / POT / len(deals), abs=1e-12)
        assert player.categories == {kind: own[kind] / len(deals) for kind in player.categories}
        assert sum(player.categories.values()) == pytest.approx(1)
        for name in HALVES:
            assert getattr(player, name) == (own[name] / len(deals) if len(ways) > 1 else None)


@low_games
@pytest.mark.parametrize(
    ("sizes", "dead", "has_common"),
    [
        ((6, 6), 0, False),
        ((7, 7), 0, False),
        ((7, 4), 20, False),
        ((5, 5), 30, False),
        ((3, 3), 36, False),
        ((3, 4), 36, False),
        ((2, 6), 35, False),
        ((6, 6, 6), 20, False),
        ((4, 5, 5), 30, False),
        ((5, 7, 6, 6), 20, False),
        ((7, 7, 6, 6, 7, 6, 6), 0, False),
        ((6,) * 8, 0, True),
        ((6, 6, 6, 6, 6, 5, 5, 6), 1, True),
        ((4, 3), 39, True),
    ],
)
def test_exact_results_match_plain_enumeration(variant, sizes, dead, has_common):
    for seed in range(2):
        cards = list(DECK)
        Random(seed).shuffle(cards)
        # With the high cards dead there are many lows, pairs and ties.
        highest = sorted(cards, key=lambda card: -((card.rank + 1) % 13))
        gone = (cards if seed else highest)[:dead]
        pool = iter(card for card in cards if card not in gone)
        hands = [[next(pool) for _ in range(size)] for size in sizes]
        result = calculate(list(map(spell, hands)), variant=variant, dead=spell(gone))
        assert result.common_card == has_common
        check_against_the_engine(result, list(every_deal(hands, gone, has_common)))


@low_games
@pytest.mark.parametrize("common", ["", "5c"])
def test_small_ranges_are_counted_exactly(variant, common):
    dead = [card for card in DECK if 6 <= card.rank <= 10]
    holes = [["As Ah", "As 2s", "Ah 2s", "Ad 2h"], ["As 3s", "Ah 3s", "2s 3h", "Kh Kd"]]
    boards = ["4c 6d 7h Kc", "4d 6h 7s" if common else "4d 6h 7s 7c"]
    ranges = [f"({','.join(own)}){board}" for own, board in zip(holes, boards, strict=True)]
    shared, deals = parse_cards(common), []
    for choice in product(*holes):
        own = [parse_cards(f"{hole} {board}") for hole, board in zip(choice, boards, strict=True)]
        if not set(own[0]) & set(own[1]):
            deals += every_deal([cards + shared for cards in own], dead, False)
    result = calculate(ranges, variant=variant, dead=spell(dead), common=common)
    check_against_the_engine(result, deals)


def test_razz_from_third_street_matches_an_enumeration_of_ranks():
    hands = [parse_cards("As 2s 7d"), parse_cards("2h 5h 5c")]
    dead = [card for card in DECK if card.rank in (7, 8, 9, 10)] + list(parse_cards("3c 3d Kh"))
    left = Counter(c.rank for c in DECK if c not in (*dead, *hands[0], *hands[1]))
    draws = [Counter(draw) for draw in combinations_with_replacement(left, 4)]
    draws = [draw for draw in draws if draw <= left]
    mine, his = (
        [(d, any_low((*hand, *(DECK[4 * rank] for rank in d.elements())))) for d in draws]
        for hand in hands
    )
    counts = Counter()
    for draw, low in mine:
        ways, rest = prod(comb(left[rank], count) for rank, count in draw.items()), left - draw
        for other, his_low in his:
            both = ways * prod(comb(rest[rank], count) for rank, count in other.items())
            counts[(low > his_low) - (low < his_low)] += both
    one, other = calculate(list(map(spell, hands)), variant="razz", dead=spell(dead)).players
    assert (one.wins, one.ties, other.wins) == (counts[1], counts[0], counts[-1])


@pytest.mark.parametrize("hands", [["As2s3d", "????Kh"], ["A23", "{LL4}"], ["**4", "**K"]])
def test_heads_up_razz_is_exact_with_unknown_cards_and_ranges(hands):
    counted = calculate(hands, variant="razz")
    sampled = calculate(hands, variant="razz", trials=400_000, seed=1).players[0]
    assert counted.exact
    assert counted.players[0].equity == pytest.approx(sampled.equity, abs=4 * sampled.error)
    assert counted.players[0].categories == pytest.approx(sampled.categories, abs=0.004)


def test_suits_change_nothing_in_razz():
    by_ranks, by_cards = (
        calculate(hands, variant="razz").players[0]
        for hands in (["A23", "345"], ["As2s3s", "3h4d5c"])
    )
    assert by_ranks.equity == pytest.approx(by_cards.equity, abs=1e-12)
    assert by_ranks.wins == by_cards.wins * 4**4 * 4 * 3


def test_long_razz_hands_need_no_suits():
    by_ranks = calculate(["A2346K", "A2357Q", "3458JJ"], variant="razz")
    by_cards = calculate(["As2s3s4s6sKs", "Ah2h3h5h7hQh", "3d4d5d8dJdJc"], variant="razz")
    assert by_ranks.exact
    assert by_ranks.deals == by_cards.deals * (4 * 3) ** 5 * (4 * 3 * 2) * 4**5
    for one, other in zip(by_ranks.players, by_cards.players, strict=True):
        assert one.equity == pytest.approx(other.equity, abs=1e-12)


@pytest.mark.parametrize(
    "holes",
    [
        ("[A-3][A-3]", "A[2,3]", "[2,4]3"),
        ("[A-3][A-3]", "As[2,3]", "[2,4]3"),
        ("[A-3][A-3]", "(As2,Ah3)", "(A2:ss,33)"),
        ("A2", "(A2:ss,A2:hh)", "AA"),
    ],
)
def test_razz_ranges_add_up_their_holdings_with_or_without_suits(holes):
    boards = ["5c6c7cKcKd", "5d6d7dQcQd", "5h6h7hJcJd"]
    hands = [hole + board for hole, board in zip(holes, boards, strict=True)]
    razz = VARIANTS["razz"]
    ranges = [Range(parse_range(hand, razz), frozenset(), lambda *_: None, razz) for hand in hands]
    listed = [[tuple(DECK[card] for card in row) for row in each.cards] for each in ranges]
    deals = [deal for deal in product(*listed) if len({*deal[0], *deal[1], *deal[2]}) == 21]
    check_against_the_engine(calculate(hands, variant="razz"), deals)


def test_the_high_half_from_third_street_is_won_as_stud_high_is():
    hands = ["As2s3d", "4h5h6c"]
    high, hilo = calculate(hands), calculate(hands, variant="hilo")
    assert hilo.exact
    for alone, halved in zip(high.players, hilo.players, strict=True):
        assert halved.wins_high == (alone.wins + alone.ties) / high.deals
        assert halved.categories == alone.categories
        assert [getattr(alone, name) for name in HALVES] == [None] * 4


@low_games
@pytest.mark.parametrize("players", range(2, 9))
def test_known_hands_on_sixth_street_are_always_exact(variant, players):
    hands = [spell(DECK[seat : 6 * players : players]) for seat in range(players)]
    result = calculate(hands, variant=variant)
    assert (result.exact, result.common_card) == (True, players == 8)
    assert sum(player.equity for player in result.players) == pytest.approx(1)


@low_games
@pytest.mark.parametrize(
    ("hands", "extras"),
    [
        (["As2s3d", "4h5h6c"], {}),
        (["As2s4d7c9hKd", "Ah2h4c7d9sKc", "3d3h5s6s8cQh"], {}),
        (["As2h5d7c", "3c4c??8d"], {"dead": "2c 3d ??", "common": "8c"}),
        (["(As2s,As3s,KhKd)4c6d7h", "(As5s,2s5h)4d8h8s"], {}),
        ([spell(DECK[seat + 4 :: 8]) for seat in range(8)], {}),
    ],
)
@pytest.mark.slow
def test_samples_fall_within_their_stated_error(variant, hands, extras):
    truth = calculate(hands, variant=variant, **extras)
    samples = [
        calculate(hands, variant=variant, trials=5000, seed=seed, **extras) for seed in range(200)
    ]
    assert truth.exact and not samples[0].exact and samples[0].deals == 5000
    for seat, exact in enumerate(truth.players):
        players = [sample.players[seat] for sample in samples]
        if players[0].error > 1e-6:
            scores = [(player.equity - exact.equity) / player.error for player in players]
            assert abs(fmean(scores)) < 0.25
            assert 0.85 < pstdev(scores) < 1.15
        else:
            assert players[0].equity == pytest.approx(exact.equity)
        assert fmean(p.ties for p in players) / 5000 == pytest.approx(
            exact.ties / truth.deals, abs=0.002
        )
        for kind, share in exact.categories.items():
            assert fmean(p.categories[kind] for p in players) == pytest.approx(share, abs=0.002)
        for name in HALVES if variant == "hilo" else ():
            mean = fmean(getattr(player, name) for player in players)
            assert mean == pytest.approx(getattr(exact, name), abs=0.002)


@low_games
def test_sampling_reaches_the_target_error_and_threads_change_nothing(variant):
    hands = ["As2h3d", "(AA@30,{LL})5s", "9h8h7h"]
    one, other = [calculate(hands, variant=variant, seed=3, threads=n) for n in (1, 3)]
    assert one == other
    assert 0.00045 < max(player.error for player in one.players) <= 0.0005


@pytest.mark.parametrize("variant", ["holdem", "", None, ["razz"]])
def test_an_unknown_game_is_refused(variant):
    with pytest.raises(StudError, match="Choose high, hilo or razz"):
        calculate(["As", "Kd"], variant=variant)


def test_the_command_shows_what_matters_in_each_game(sevenstud):
    hands = ["As2s3d7c9d", "4h5h6cKdKs"]
    hilo = calculate(hands, variant="hilo").players[0]
    lines = sevenstud("equity", *hands, "--variant", "hi-lo").stdout.splitlines()
    assert lines[0].split() == ["Hand", "Scoops", "High", "Low", "Equity"]
    chances = hilo.scoops, hilo.wins_high, hilo.wins_low, hilo.equity
    assert lines[1].split()[2:6] == [f"{chance:.2%}" for chance in chances]
    assert any("qualifying low" in line and f"{100 * hilo.makes_low:.2f}" in line for line in lines)
    razz = sevenstud("equity", *hands, "--variant", "razz").stdout
    assert "seven low" in razz and "flush" not in razz
    result = json.loads(sevenstud("equity", *hands, "--variant", "hilo", "--json").stdout)
    assert (result["variant"], result["players"][0]["wins_low"]) == ("hilo", hilo.wins_low)
    assert "not a game" in sevenstud("equity", *hands, "--variant", "omaha", status=1).stderr
