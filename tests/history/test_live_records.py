"""What those who record a live game leave out, and what its dealers allow."""

import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given
from support.histories import replays
from support.notation import LIMIT, NAMES, play
from support.random_play import ANY_STACKS, SEEDS, any_rules, fewer_examples, random_hand

from sevenstud import Action, IllegalAction, Moved, history
from sevenstud.engine.retracing import retrace
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.server.views.study_hands import list_hands
from sevenstud.server.views.study_review import review_hand

CODES = ["F7S", "F7S/8", "FR", "N7S", "N7S/8", "NR"]
SHOWDOWN = (
    "d dh p1 6h, d dh p2 4s, d dh p1 Jh, d dh p2 9c, d dh p1 5d, d dh p2 Qs, d dh p1 Tc, "
    "d dh p2 2d, p1 sm -, p2 sm -"
)


def phh(code, actions, stacks=(500, 500, 500)):
    return f"""
        variant = '{code}'
        ante_trimming_status = true
        antes = {[5] * len(stacks)}
        bring_in = 10
        small_bet = 20
        big_bet = 40
        starting_stacks = {list(stacks)}
        actions = {actions.split(", ")}
    """


def verdict(*hand):
    return replays(phh(*hand))[0]


def doors(code):
    """A door card that brings in, and one that does not."""
    return ("Qd", "7s") if code.endswith("R") else ("3d", "7s")


def unseen_door(code):
    bad, good = doors(code)
    deal = f"d dh p1 9c8d{bad}, d dh p2 6h6d{good}, d dh p3 ??????"
    return phh(code, f"{deal}, p1 pb, p2 cbr 20, p3 f, p1 f")


def short_raise(code, to=25, stacks=(30, 500)):
    """Ada has 25 after the ante, and her nines beat Ben's kings in razz alone."""
    bad, good = doors(code)
    deal = f"d dh p1 9h9d{bad}, d dh p2 KhKd{good}"
    return phh(code, f"{deal}, p1 cbr 20, p2 cbr {to}, p1 cc, {SHOWDOWN}", stacks)


def check_it_can_be_studied(text):
    (result,) = replays(text)
    assert replays(phh_text(result.record))[0].net == result.net
    (listed,) = list_hands(text.encode()).hands
    moments = review_hand(listed.phh.encode()).moments
    moves = [event.seat for event in result.hands[-1].events if isinstance(event, Moved)]
    assert [moment.move.player for moment in moments if moment.move] == moves
    assert 0 < moments[0].equity[0] < 1


@pytest.mark.parametrize("code", CODES)
def test_a_player_who_folds_at_once_needs_no_door_card(code):
    (result,) = replays(unseen_door(code))
    assert (result.status, result.net) == ("verified", (-15, 20, -5))
    check_it_can_be_studied(unseen_door(code))


@pytest.mark.parametrize(
    ("code", "cards", "moves", "status"),
    [
        ("F7S", "????3d ????7s ??????", "p3 pb, p1 cbr 20, p2 f, p3 f", "verified"),
        ("FR", "????Kd ????7s ??????", "p3 pb, p1 cbr 20, p2 f, p3 f", "verified"),
        ("F7S", "????As ?????? ??????", "p2 pb, p3 f, p1 cbr 20, p2 f", "verified"),
        # Another's door card is worse.
        ("F7S", "????3d ????7s ??????", "p2 pb, p3 f, p1 f", "disputed"),
        ("FR", "????3d ????7s ??????", "p1 pb, p2 f, p3 f", "disputed"),
        # No card is left that is worse than a known one, or none that is better.
        ("F7S/8", "????2c ????7s ??????", "p3 pb, p1 cbr 20, p2 f, p3 f", "disputed"),
        ("FR", "????Ks ????7s ??????", "p3 pb, p1 cbr 20, p2 f, p3 f", "disputed"),
        ("F7S", "????2d 2c9h7s ??????", "p3 pb, p1 cbr 20, p2 f, p3 f", "disputed"),
        ("F7S", "????2d ????7s ??????", "p3 pb, p1 cbr 20, p2 f, p3 f, p1 sm 2c9h2d", "disputed"),
        ("F7S", "????Ah ?????? ??????", "p1 pb, p2 f, p3 f", "disputed"),
        # The card comes to light later.
        ("F7S", "????3d ????7s ??????", "p1 pb, p2 f, p3 f, p3 sm KhKd9c", "verified"),
        ("F7S", "????3d ????7s ??????", "p1 pb, p2 f, p3 f, p3 sm KhKd2c", "disputed"),
        # Whoever acts first has the bring-in, and so cannot fold.
        ("F7S", "????3d ????7s ??????", "p3 f, p1 pb, p2 f", "disputed"),
        ("F7S", "????3d ????7s ??????", "p1 pb, p2 f, p3 cbr 20, p1 f", "unverified"),
    ],
)
def test_the_recorded_bring_in_stands_unless_a_known_card_contradicts_it(
    code, cards, moves, status
):
    deal = ", ".join(f"d dh p{seat} {own}" for seat, own in enumerate(cards.split(), 1))
    assert verdict(code, f"{deal}, {moves}").status == status


@fewer_examples
@given(any_rules(), ANY_STACKS, SEEDS)
def test_any_hand_replays_without_the_cards_of_those_who_fold_on_third(rules, stacks, seed):
    hand = random_hand(rules, stacks, Random(seed))[1][-1]
    moves = [event for event in hand.events if isinstance(event, Moved)]
    folded = {move.seat for move in moves if (move.street, move.kind) == (3, "fold")}
    assume(folded)
    record = record_hand([hand.view(None)], NAMES[: len(stacks)], Unit(), 1)
    steps = [
        step._replace(cards=(None,) * 3) if step.kind == "deal" and step.seat in folded else step
        for step in record.steps
    ]
    result = history.replay(replace(record, steps=tuple(steps)))
    assert (result.status, result.net) == ("verified", hand.result.net)
    *_, (again, _) = retrace(result.hands[-1].view(None))
    assert again.events == result.hands[-1].events


@pytest.mark.parametrize("code", CODES)
def test_a_raise_may_stop_at_what_the_deepest_opponent_can_call(code):
    (result,) = replays(short_raise(code))
    assert result.status == "verified"
    assert result.net == ((30, -30) if code.endswith("R") else (-30, 30))
    check_it_can_be_studied(short_raise(code))


@pytest.mark.parametrize("code", CODES)
@pytest.mark.parametrize(("to", "stacks"), [(24, (30, 500)), (26, (30, 500)), (25, (500, 500))])
def test_no_other_short_raise_is_accepted(code, to, stacks):
    (result,) = replays(short_raise(code, to, stacks))
    assert result.status == "disputed"
    assert f"cannot raise to {to}" in result.reason


def test_a_short_raise_is_measured_by_those_still_in_and_cannot_pass_a_limit():
    deal = "d dh p1 ????2c, d dh p2 ????7s, d dh p3 ????9s, p1 cbr 20"
    assert verdict("F7S", f"{deal}, p2 f, p3 cbr 25, p1 f", (30, 500, 500)).status == "verified"
    assert verdict("F7S", f"{deal}, p2 cbr 25, p3 f, p1 f", (30, 500, 500)).status == "disputed"
    assert verdict("F7S", f"{deal}, p2 f, p3 cbr 45, p1 f", (50, 500, 500)).status == "disputed"
    assert replays(short_raise("F7S") + "_cap = 1")[0].status == "disputed"


def test_a_table_of_ours_still_refuses_a_short_raise():
    hand = play(LIMIT, "Ada completes to 20", stacks=[30, 500])
    with pytest.raises(IllegalAction, match="smallest raise is to 40"):
        hand.act(Action.raise_to(25))


def test_both_are_told_under_the_name_of_their_game(sevenstud, tmp_path):
    (tmp_path / "a.phh").write_text(unseen_door("FR"), "utf-8")
    (tmp_path / "b.phh").write_text(short_raise("F7S/8"), "utf-8")
    told = sevenstud("replay", ".").stdout
    assert re.search(r"^Razz, fixed limit.*p3 +\[\?\? \?\?\] \?\?.*p3 folds", told, re.M | re.S)
    assert re.search(r"^Stud hi-lo, fixed limit.*p2 raises to 25", told, re.M | re.S)


@pytest.mark.parametrize(
    ("name", "net"),
    [("door-card-not-recorded", (-15, 20, -5)), ("raise-only-what-he-can-call", (-35, 35))],
)
def test_the_reference_hands(real_hands, name, net):
    (result,) = replays((real_hands / "made-up" / f"{name}.phh").read_text("utf-8"))
    assert (result.status, result.net) == ("verified", net)
