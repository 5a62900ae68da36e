import io
import pickle
import shutil
from collections import Counter
from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest
from sparring import Raiser, Shover, Stabber
from support.late_streets import checked_to
from support.notation import LIMIT, NO_LIMIT, limit, play
from support.random_play import any_hand, random_hand

from sevenstud import (
    Action,
    Hand,
    IllegalAction,
    NoLimit,
    StudError,
    UnknownCard,
    arena,
    batch,
    bots,
)
from sevenstud.bots.pro import Pro
from sevenstud.bots.pro.network import load
from sevenstud.bots.pro.networks import FILES, WEIGHTS, networks_in
from sevenstud.bots.range_tracker import moves_by
from sevenstud.cards import DECK
from sevenstud.rules import VARIANT_NAMES, Limit

FOLD = Action.fold()


def chances(rules, story, stacks=None):
    hand = play(rules, story, stacks)
    return bots.create("pro").chances(hand.view(hand.to_act))


def raising(chances):
    return sum(chance for move, chance in chances.items() if move.to)


@any_hand
def test_its_chances_are_of_legal_moves_and_add_up(rules, stacks, seed):
    for hand in random_hand(rules, stacks, Random(seed))[1][-4:-1]:
        mix = Pro().chances(hand.view(hand.to_act))
        assert all(map(hand.options.allows, mix)) and min(mix.values()) >= 0
        assert sum(mix.values()) == pytest.approx(1)
        assert hand.options.to_call or not mix[FOLD]


def test_it_mixes_as_it_says_by_the_generator_that_it_is_given():
    pro, rng = Pro(), Random(1)
    hands = (hand for _ in range(99) for hand in random_hand(LIMIT, [500] * 2, rng)[1][:-1])
    views = (hand.view(hand.to_act) for hand in hands)
    view = next(view for view in views if max(pro.chances(view).values()) < 0.7)
    moves = [pro.act(view, Random(seed)) for seed in range(1000)]
    assert moves[:50] == [Pro().act(view, Random(seed)) for seed in range(50)]
    assert pro.chances(view)[pro.act(view, np.random.default_rng(1))]
    for move, chance in pro.chances(view).items():
        assert Counter(moves)[move] / 1000 == pytest.approx(chance, abs=0.05)


FULL_TABLE = """
    third  Ada [?? ??] {0}   Ben [?? ??] {1}   Noa {cards}   Eli [?? ??] {2}   Gal [?? ??] {3}
           Ada brings in, Ben completes to 20
"""
DOORS = {"high": "2c Kc 8s 6d", "hilo": "2c Kc 8s 6d", "razz": "Kc 6d 8s Qd"}


@pytest.mark.parametrize(
    ("variant", "cards", "plays"),
    [
        ("high", "[9s 9d] 9c", True),
        ("high", "[As Ad] 9c", True),
        ("high", "[Ah Jh] 9h", True),
        ("high", "[7d 3s] Tc", False),
        ("high", "[Qd 4s] 9c", False),
        ("hilo", "[Ah 3h] 4h", True),
        ("hilo", "[As Ad] 5c", True),
        ("hilo", "[Qd 4s] 9c", False),
        ("razz", "[Ah 2d] 4c", True),
        ("razz", "[7h 3d] 5c", True),
        ("razz", "[Kh Jd] 9c", False),
        ("razz", "[Th Td] Jc", False),
    ],
)
def test_it_starts_as_the_standard_advice_says(variant, cards, plays):
    story = FULL_TABLE.format(*DOORS[variant].split(), cards=cards)
    assert chances(limit(variant=variant), story)[FOLD] == (0 if plays else 1)


RIVER = """
    third    Ada [?? ??] 2c   Ben [{hole}] 9h
             Ada brings in, Ben calls
    fourth   Ada 2d           Ben 5h
             Ada checks, Ben checks
    fifth    Ada Kc           Ben 8s
             Ada checks, Ben checks
    sixth    Ada 7d           Ben Jh
             Ada checks, Ben checks
    seventh  Ada ??           Ben {last}
             Ada bets {bet}
"""


@pytest.mark.parametrize("bet", [10, 13, 30, 77, 250, 984, 985])
def test_in_no_limit_it_answers_a_bet_of_any_size(bet):
    def folding(hole, last):
        return chances(NO_LIMIT, RIVER.format(hole=hole, last=last, bet=bet), [1000] * 2)[FOLD]

    assert folding("9s 9d", "9c") == 0
    assert folding("3s 4d", "Qc") > 0.7  # Beaten by the board, it can only bluff.


@pytest.mark.parametrize("stack", [1000, 10_000, 100_000, 10**9])
def test_it_calls_a_huge_all_in_with_trips_and_not_with_a_small_pair(stack):
    def calling(cards):
        story = f"third  Ada {cards}   Ben [?? ??] 2c\nBen bets {stack - 5}"
        return chances(NO_LIMIT, story, [stack] * 2)[Action.call()]

    assert (calling("[6s 6d] 9h"), calling("[Ks Kd] Kh")) == (0, 1)


def test_it_bets_no_more_than_five_pots():
    hand = play(NO_LIMIT, "third  Ada [?? ??] Ah   Ben [?? ??] 2c\nBen brings in", [10_000] * 2)
    holdings = list(combinations([card for card in DECK if card not in hand.view(0).seen], 2))
    assert not Pro().chances_by_holding(hand.view(0), holdings)[Action.raise_to(9995)].any()


@pytest.mark.parametrize("variant", VARIANT_NAMES)
def test_on_the_end_it_answers_for_all_holdings_at_once_as_for_each_alone(variant):
    """It asks its network just once about holdings that it takes to be alike."""
    rng, hand = Random(1), checked_to(7, limit(variant=variant), seed=4)[0]
    hand = hand.act(Action.raise_to(40))
    view = moves_by(hand.act(Action.call()).view(None), hand.to_act)[-1][0]
    holdings = np.array(list(permutations(set(range(52)) - set(view.seen), 3)))
    together = Pro().chances_by_holding(view, holdings)
    for row in rng.sample(range(len(holdings)), 60):
        for move, (chance,) in Pro().chances_by_holding(view, holdings[[row]]).items():
            assert together[move][row] == pytest.approx(chance, abs=1e-4)


@pytest.mark.parametrize("rules", [limit(variant="hilo"), NO_LIMIT])
def test_in_a_batch_it_moves_as_it_would_from_a_view(rules):
    stacks, pro, rng = [300, 500, 90], Pro(), np.random.default_rng(1)
    tables = batch.Batch(rules, stacks=stacks, size=24, seed=1)
    decks = {table: tables.deck(table) for table in range(24)}
    hands = {table: deck.deal(Hand.start(rules, stacks)) for table, deck in decks.items()}
    while hands:
        actions, theirs = np.ones(24, int), tables.to_act != 0
        actions[theirs] = pro.actions(tables, rng, theirs)
        for table, hand in list(hands.items()):
            view = hand.view(hand.to_act)
            move = batch.moves(view)[actions[table]]
            assert not theirs[table] or pro.chances(view)[move] > 0
            hands[table] = decks[table].deal(hand.act(move))
        hands = {table: hand for table, hand in hands.items() if hand.options}
        tables.step(actions)
    assert pro.actions(tables, rng).shape == (24,)
    assert pro.actions(tables, rng, np.zeros(24, bool)).shape == (0,)


def test_in_a_batch_it_says_what_it_was_not_given():
    tables, rng = batch.Batch(LIMIT, stacks=[500] * 2, size=3, seed=1), np.random.default_rng(1)
    for arguments, words in [
        ((tables, Random(1)), "NumPy generator"),
        ((tables.observe(), rng), "takes a Batch"),
        ((tables, rng, [0, 2]), "True or False for each table"),
        ((tables, rng, tables.to_act), "True or False for each table"),
    ]:
        with pytest.raises(StudError, match=words):
            Pro().actions(*arguments)


def test_it_raises_the_best_hand_on_the_end():
    assert raising(chances(LIMIT, RIVER.format(hole="9s 9d", last="9c", bet=40))) > 0.9


@pytest.mark.parametrize(
    ("rules", "stack"),
    [(LIMIT, 500), (limit(small_bet=2 * 10**13, big_bet=4 * 10**13), 5 * 10**14)],
)
def test_only_the_ratios_of_the_stakes_matter(rules, stack):
    story = "third  Ada [5s 5d] 2c   Ben [?? ??] Jh"
    mix, usual = chances(rules, story, [stack] * 2), chances(LIMIT, story)
    assert list(mix.values()) == pytest.approx(list(usual.values()), abs=1e-4)


def test_it_says_what_it_cannot_judge():
    hand = play(LIMIT, "third  Ada [?? ??] 2c   Ben [As Ad] Jh")
    with pytest.raises(UnknownCard):
        Pro().chances(hand.view(0))
    with pytest.raises(IllegalAction, match="turn"):
        Pro().chances(hand.view(1))


@pytest.mark.parametrize(
    "ask",
    [Pro().chances, batch.observe, bots.knowledge_key, lambda hand: bots.sample_hand(hand, 0)],
)
def test_a_hand_is_not_taken_for_a_view(ask):
    with pytest.raises(StudError, match=r"hand\.view\(seat\)"):
        ask(play(LIMIT))


def test_the_weights_are_small():
    assert sum(path.stat().st_size for path in WEIGHTS.glob("*.npz")) <= 3_000_000


def changed(**arrays):
    def change(content):
        file = io.BytesIO()
        np.savez(file, **dict(np.load(io.BytesIO(content))) | arrays)
        return file.getvalue()

    return change


class Trap:
    def __reduce__(self):
        return pytest.fail, ("the weights ran code",)


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:100_000],
        lambda content: content[:99_999] + bytes([content[99_999] ^ 1]) + content[100_000:],
        lambda content: pickle.dumps(Trap()),
        changed(centre=np.array([Trap()])),
        changed(biases0=np.full(256, np.nan, np.float32)),
        changed(biases1=np.zeros(3, np.float32)),
        changed(features=np.zeros(32, np.uint8)),
        None,
    ],
)
def test_damaged_weights_are_a_clear_error(tmp_path, damage):
    for path in WEIGHTS.glob("*.npz"):
        shutil.copy(path, tmp_path)
    path = tmp_path / FILES[Limit.NO_LIMIT]
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(StudError, match=r"no-limit.npz.* Install sevenstud again") as refusal:
        networks_in(tmp_path, Limit.NO_LIMIT)
    assert refusal.value.code == "bad_weights"


def test_weights_that_an_older_numpy_saves_can_be_loaded(tmp_path, monkeypatch):
    savez = np.savez

    def as_in_numpy_2_1(file, **arrays):
        if "allow_pickle" in arrays:  # It has no such option, and saves it as one more array.
            arrays["option"] = arrays.pop("allow_pickle")
        savez(file, **arrays)

    monkeypatch.setattr(np, "savez", as_in_numpy_2_1)
    shipped = networks_in(WEIGHTS, Limit.NO_LIMIT).usual
    with (tmp_path / "saved.npz").open("wb") as file:
        shipped.save(file)
    assert np.array_equal(load(tmp_path / "saved.npz").layers[0][0], shipped.layers[0][0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opponent", "rules", "hands"),
    [
        *[("caller", limit(variant=variant), 1500) for variant in VARIANT_NAMES],
        *[(Shover, NoLimit(ante=5, variant=variant), 12_000) for variant in VARIANT_NAMES],
        (Raiser, LIMIT, 24_000),
        (Stabber, limit(variant="razz"), 1500),
    ],
)
def test_it_beats_bots_with_one_idea(opponent, rules, hands):
    assert arena.run(["pro", opponent], hands=hands, seed=5, rules=rules).standings[0].ci95[0] > 0
