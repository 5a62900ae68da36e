import io
import pickle
import shutil
from collections import Counter
from random import Random

import numpy as np
import pytest
from sparring import Raiser, Shover, Stabber
from support.notation import LIMIT, NO_LIMIT, limit, play
from support.random_play import any_hand, random_hand

from sevenstud import Action, IllegalAction, NoLimit, StudError, UnknownCard, arena, batch, bots
from sevenstud.bots.pro import FILES, WEIGHTS, Pro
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
    assert sum((WEIGHTS / name).stat().st_size for name in FILES.values()) <= 3_000_000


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
    for name in FILES.values():
        shutil.copy(WEIGHTS / name, tmp_path)
    path = tmp_path / FILES[Limit.NO_LIMIT]
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    with pytest.raises(StudError, match=r"no-limit.npz.* Install sevenstud again") as refusal:
        Pro(tmp_path)
    assert refusal.value.code == "bad_weights"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opponent", "rules"),
    [
        *[("caller", limit(variant=variant)) for variant in VARIANT_NAMES],
        *[(Shover, NoLimit(ante=5, variant=variant)) for variant in VARIANT_NAMES],
        (Raiser, LIMIT),
        (Stabber, limit(variant="razz")),
    ],
)
def test_it_beats_bots_with_one_idea(opponent, rules):
    assert arena.run(["pro", opponent], hands=1500, seed=5, rules=rules).standings[0].ci95[0] > 0
