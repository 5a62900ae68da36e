import pytest
from support.notation import ADA, BEN, ELI, LIMIT, LIMPED, NOA, limit, play, turn

from sevenstud import Action

CHECKED = "Ada checks, Ben checks, Noa checks,"
OPEN_PAIR = f"""
    third   Ada [Ac Ad] 2c    Ben [Kc Kd] 3c    Noa [Qc Qd] Ks
            {LIMPED}
    fourth  Ada 2d            Ben 4d            Noa Js
"""


@pytest.mark.parametrize(("street", "bet"), [(4, 20), (5, 40), (6, 40), (7, 40)])
def test_the_big_bet_starts_on_fifth_street(street, bet):
    hand = play(LIMIT, LIMPED + CHECKED * (street - 4))
    assert (hand.street, turn(hand)) == (street, (ADA, 0, (bet,)))


def test_the_house_may_lift_the_cap():
    story = "Ada brings in, Ben completes to 20, Noa raises to 40, Ada raises to 60,"
    assert turn(play(limit(cap=None), story + "Ben raises to 80")) == (NOA, 40, (100,))


@pytest.mark.parametrize("cap", [1, 2, 3, 4, 7])
@pytest.mark.parametrize("story", ["", "Ada brings in, Ben calls"])
def test_r12_the_cap_holds_heads_up(cap, story):
    hand = play(limit(cap=cap), story, [500, 500])
    for bets in range(1, cap + 1):
        hand = hand.act(Action.raise_to(20 * bets))
    assert hand.options.raise_to == ()


@pytest.mark.parametrize("chips", range(1, 20))
def test_r10_an_all_in_bet_is_a_full_bet_from_half_way(chips):
    story, stacks = LIMPED + f"Ada checks, Ben bets {chips},", [500, 15 + chips, 500]
    is_full = chips >= 10
    raises = (chips + 20,) if is_full else (20,)
    assert turn(play(LIMIT, story, stacks)) == (NOA, chips, raises)
    # Only a full bet reopens the betting for the player who checked.
    assert turn(play(LIMIT, story + "Noa calls", stacks)) == (ADA, chips, raises * is_full)


@pytest.mark.parametrize("total", range(21, 40))
def test_r10_an_all_in_of_half_a_raise_or_more_reopens_the_betting(total):
    story = LIMPED + f"Ada bets 20, Ben raises to {total}, Noa calls"
    hand = play(LIMIT, story, [500, 15 + total, 500])
    assert turn(hand) == (ADA, total - 20, (total + 20,) if total >= 30 else ())


@pytest.mark.parametrize(("total", "raises"), [(29, (40,)), (30, ())])
def test_r10_only_a_full_bet_counts_toward_the_cap(total, raises):
    hand = play(
        limit(cap=2), LIMPED + f"Ada bets 20, Ben raises to {total}", [500, 15 + total, 500]
    )
    assert hand.options.raise_to == raises


def test_r10_short_all_ins_add_up():
    story = LIMPED + "Eli calls, Ada bets 20, Ben raises to 26, Noa raises to 32, Eli calls"
    assert turn(play(LIMIT, story, [500, 41, 47, 500])) == (ADA, 12, (52,))


@pytest.mark.parametrize("total", range(11, 20))
def test_r10_a_short_all_in_before_the_completion_is_raised_only_to_the_small_bet(total):
    hand = play(LIMIT, f"Ada brings in, Ben completes to {total}", [500, 5 + total, 500])
    assert turn(hand) == (NOA, total, (20,))


def test_r10_the_completion_reopens_the_betting_however_little_it_adds():
    hand = play(limit(bring_in=15), "Ada brings in, Ben calls, Noa completes to 20")
    assert turn(hand) == (ADA, 5, (40,))


def test_r12_no_raise_when_everyone_else_is_all_in():
    hand = play(LIMIT, "Ada brings in, Ben completes to 20, Noa calls", [500, 25, 25])
    assert turn(hand) == (ADA, 10, ())


@pytest.mark.parametrize(("stack", "raises"), [(12, ()), (15, ()), (16, (20,))])
def test_r12_no_completion_unless_an_opponent_covers_more_than_the_bring_in(stack, raises):
    assert turn(play(LIMIT, "", [500, stack, 12])) == (ADA, 10, raises)


def test_r12_a_folded_stack_covers_nothing():
    story = "Ada brings in, Ben folds, Noa completes to 20"
    assert turn(play(LIMIT, story, [500, 500, 25, 20])) == (ELI, 15, ())
    assert turn(play(LIMIT, story + ", Eli calls", [500, 500, 25, 20])) == (ADA, 10, ())


def test_by_default_an_open_pair_changes_nothing():
    assert play(LIMIT, OPEN_PAIR).options.raise_to == (20,)


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("", (ADA, 0, (20, 40))),
        ("Ada checks", (BEN, 0, (20, 40))),
        ("Ada bets 20", (BEN, 20, (40, 60))),
        ("Ada bets 20, Ben raises to 40", (NOA, 40, (60, 80))),
        ("Ada bets 40", (BEN, 40, (80,))),
        ("Ada bets 20, Ben raises to 60", (NOA, 60, (100,))),
        ("Ada folds", (BEN, 0, (20, 40))),
    ],
)
def test_an_open_pair_allows_either_bet_until_someone_bets_big(story, expected):
    assert turn(play(limit(open_pair=True), OPEN_PAIR + story)) == expected


def test_an_all_in_short_of_the_big_bet_leaves_the_small_raise_open():
    hand = play(limit(open_pair=True), OPEN_PAIR + "Ada bets 30", [45, 500, 500])
    assert turn(hand) == (BEN, 30, (50, 70))


def test_the_open_pair_rule_needs_a_pair_on_fourth_street():
    assert play(limit(open_pair=True), LIMPED).options.raise_to == (20,)
    assert play(limit(open_pair=True), LIMPED + CHECKED).options.raise_to == (40,)
