"""Moves that are wrong however the cards lie."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from support.late_streets import checked_to
from support.notation import NO_LIMIT, limit
from support.random_play import random_move

from sevenstud import Action, Hand, bots, parse_cards
from sevenstud.bots.certainties import certain_mistakes, correct_mistakes
from sevenstud.encoding.states import state_of
from sevenstud.kernels.certainties import find_mistakes
from sevenstud.rules import VARIANT_NAMES
from sevenstud.solver.card_sets import CardSets
from sevenstud.solver.position import Position

FOLD, CHECK, CALL = Action.fold(), Action.check(), Action.call()
HILO = replace(NO_LIMIT, variant="hilo")


def on_the_end(rules, hands, moves, stacks=None, street=7):
    """Everyone only stays in until that street. Return the view after these moves there."""
    cards = [parse_cards(each) for each in hands]
    hand = Hand.start(rules, stacks or [500] * len(hands))
    hand = hand.deal([each[place] for place in range(3) for each in cards])
    while hand.street < street:
        hand = hand.act(hand.options.stay)
        if hand.cards_due:
            hand = hand.deal([each[hand.street] for each in cards])
    for move in moves:
        hand = hand.act(Action.raise_to(move) if isinstance(move, int) else move)
    return hand.view(hand.to_act)


ACES_UP, KINGS_UP = "?? ?? Ac Ad 4c 4d ??", "Ks Kh 9c 9d 2s 7h Jc"
NOTHING, RAGS = "?? ?? 3h 5s Td Qc ??", "?? ?? 2d 6c 8s Jh ??"
OPEN_KINGS, LOW_BOARD = "?? ?? Kc Kd Qs Jh ??", "?? ?? Ah 2h 3d 7c ??"
WHEEL, SEVEN_LOW = "As 2c 3c 4s 5d 9h Td", "As 2c 3c 4s 7d 9h Td"
OPEN_FOURS, QUADS = "?? ?? 4c 4d 9s Jc ??", "Kc Kd Kh 2s 7h 9h Ks"
# The rules, the hands, the moves, the stacks, and what is wrong for the player then in turn.
SPOTS = {
    "kings up against open aces up": (limit(), [ACES_UP, KINGS_UP], [40], None, {CALL}),
    "a player behind may be beaten": (limit(), [ACES_UP, KINGS_UP, NOTHING], [40], None, {CALL}),
    "a side pot can be won": (
        limit(),
        [ACES_UP, NOTHING, KINGS_UP],
        [5, 40],
        [20, 500, 500],
        set(),
    ),
    "the better board may yet fold": (limit(), [ACES_UP, NOTHING, KINGS_UP], [40, 80], None, set()),
    "the better board has called": (
        limit(),
        [ACES_UP, NOTHING, KINGS_UP],
        [40, CALL],
        None,
        {CALL},
    ),
    "a low that nobody can match": (HILO, [OPEN_KINGS, SEVEN_LOW], [485], None, {FOLD}),
    "a wheel that may be quartered dearly": (HILO, [LOW_BOARD, WHEEL], [485], None, set()),
    "a wheel that may be quartered cheaply": (
        HILO,
        [LOW_BOARD, WHEEL, OPEN_KINGS],
        [10, CALL],
        None,
        {FOLD},
    ),
    "last to check with a lock": (limit(), [OPEN_FOURS, QUADS], [CHECK], None, {FOLD, CHECK}),
    "a lock may check to a player behind": (
        limit(),
        [OPEN_FOURS, QUADS, RAGS],
        [CHECK],
        None,
        {FOLD},
    ),
    "half is no scoop": (HILO, [OPEN_KINGS, SEVEN_LOW], [CHECK], None, {FOLD}),
}


@pytest.mark.parametrize("spot", SPOTS)
def test_what_is_wrong_is_found_and_no_bot_of_ours_that_knows_does_it(spot):
    *story, wrong = SPOTS[spot]
    view = on_the_end(*story)
    assert certain_mistakes(view) == wrong
    for name in ("pro", "master"):
        assert not any(bots.create(name).chances(view)[move] for move in wrong)


@pytest.mark.parametrize(
    ("variant", "his", "own", "street", "is_safe"),
    [
        ("hilo", "?? ?? 9h 9d Kd Qs", "As 2s 8d 4h 7c Th", 6, True),
        ("hilo", "?? ?? 9h 9d Kd Qs", "As 2s 8d 4h 9c Th", 6, False),
        ("hilo", "?? ?? 9h 9d Kd", "As 2s 8d 4h 7c", 5, True),
        ("hilo", "?? ?? 9h 9d 8c", "As 2s 8d 4h 7c", 5, False),
        ("hilo", "?? ?? 9h 9d 8c", "As 2s 3d 4h 7c", 5, True),
        ("hilo", "?? ?? 9h 9d 5c 4c", "As 2s 3d 4h 5s Th", 6, False),
        ("high", "?? ?? 9h 9d Kd Qs", "As 2s 8d 4h 7c Th", 6, False),
        ("razz", "?? ?? 9h 8c 7d 6s", "As 2s 3d 4h 6c Kh", 6, True),
        ("razz", "?? ?? 9h 8c 7d 6s", "As 2s 3d 6h 7c Kh", 6, False),
    ],
)
def test_a_low_that_cannot_be_matched_is_not_folded_before_the_end(
    variant, his, own, street, is_safe
):
    rules = replace(NO_LIMIT, variant=variant)
    view = on_the_end(rules, [his, own], [99_985], [100_000] * 2, street)
    assert view.seat == 1 and certain_mistakes(view) == ({FOLD} if is_safe else set())
    assert not (
        is_safe and any(bots.create(name).chances(view)[FOLD] for name in ("pro", "master"))
    )


def test_a_mistake_becomes_the_nearest_sound_move():
    def mended(spot, *chances):
        view, row = on_the_end(*SPOTS[spot][:-1]), np.array([chances])
        correct_mistakes(row, np.array([True, True, False, True, True]), state_of(view))
        return row[0].tolist()

    assert mended("kings up against open aces up", 0, 0.75, 0, 0.25, 0) == [0.75, 0, 0, 0.25, 0]
    assert mended("a low that nobody can match", 0.5, 0.5, 0, 0, 0) == [0, 1, 0, 0, 0]
    assert mended("last to check with a lock", 0, 0.75, 0, 0, 0.25) == [0, 0, 0, 0, 1]
    assert mended("last to check with a lock", 0, 1.0, 0, 0, 0) == [0, 0, 0, 1, 0]


def test_with_any_players_and_stacks_the_real_cards_bear_them_out():
    rng, seen = Random(1), set()
    for seed in range(400):
        rules = replace(NO_LIMIT, variant=rng.choice(VARIANT_NAMES))
        stacks = [rng.choice([16, 25, 40, 300]) for _ in range(rng.choice([3, 3, 4, 8]))]
        hand, deck = checked_to(7, rules, stacks, seed)
        while hand.options:
            view = hand.view(seat := hand.to_act)
            for move in certain_mistakes(view) if view.options.to_call else ():
                seen.add(move)
                after = hand.act(CALL)
                while after.options:
                    after = after.act(rng.choice([FOLD, CALL]))
                gain = after.stacks[seat] - hand.stacks[seat]
                assert gain >= 0 if move == FOLD else gain == -view.options.to_call
            hand = deck.deal(hand.act(random_move(hand.options, rng)))
    assert seen == {FOLD, CALL}


@pytest.mark.parametrize("variant", VARIANT_NAMES)
@pytest.mark.parametrize(("seed", "bet"), [(1, 0), (2, 10), (3, 400), (7, 0), (11, 400), (16, 25)])
def test_heads_up_they_are_just_those_that_trying_every_holding_finds(variant, seed, bet):
    hand, _ = checked_to(7, replace(NO_LIMIT, variant=variant), seed=seed)
    hand = hand.act(Action.raise_to(bet) if bet else CHECK)
    view, position = hand.view(hand.to_act), Position.of(hand.view(None))
    sets = CardSets(position.unseen, 3).cards
    own, his = (position.strengths(seat, sets) for seat in (view.seat, 1 - view.seat))
    # The very best and worst hands, where the certainties lie, and some of the rest.
    ends = [each.argsort()[::step][:400:16] for each in own for step in (1, -1)]
    rows = np.concatenate([*ends, np.arange(0, len(sets), 400)])
    masks = (1 << sets).sum(axis=1)

    found = find_mistakes(state_of(view), np.ones((len(rows), 2), bool), sets[rows])
    for row, (is_wrong_fold, is_wrong_stay) in zip(rows, found, strict=True):
        shares = (1 + np.sign(own[:, [row]] - his[:, masks & masks[row] == 0])).mean(axis=0) / 2
        assert is_wrong_fold == (not bet or shares.min() * (view.pot + bet) > bet)
        assert is_wrong_stay == (shares.max() == 0 if bet else shares.min() == 1)
