"""Another program must be able to replay what `convert` writes."""

from collections import deque
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pokerkit import HandHistory
from support.histories import RAKED, replays
from support.random_play import SEEDS, fewer_examples, random_hand
from support.site_writers import WRITERS, played, written

from sevenstud import FixedLimit, history
from sevenstud.history.payout import cash_out_gains
from sevenstud.history.phh.writer import phh_text

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")


def their_nets(record):
    end = deque(HandHistory.loads(phh_text(record)), maxlen=1)[0]
    assert not end.status
    return end.payoffs


def agree(result):
    """PokerKit takes no rake, pays no cash-out, and may place an odd chip otherwise."""
    parts = zip(their_nets(result.record), cash_out_gains(result.record), result.net, strict=True)
    gaps = [theirs + gain - ours for theirs, gain, ours in parts]
    return sum(gaps) == result.record.rake and min(gaps) >= -result.record.unit.value(1)


def test_a_winner_who_does_not_show_keeps_the_pot():
    text = RAKED[: RAKED.index("Bob: calls $1")] + (
        "Bob: folds\nCat: folds\nUncalled bet ($0.50) returned to Ann\n"
        "Ann collected $1.30 from pot\nAnn: doesn't show hand\n*** SUMMARY ***\nTotal pot $1.30\n"
    )
    (result,) = replays(text)
    assert " sm" not in phh_text(result.record) and agree(result)


@fewer_examples
@given(
    st.sampled_from(sorted(WRITERS)), st.integers(2, 7), SEEDS, st.sampled_from(["high", "hilo"])
)
def test_a_converted_hand_with_deep_stacks(site, players, seed, variant):
    rules = FixedLimit(ante=840, bring_in=1680, small_bet=3360, big_bet=6720, variant=variant)
    hand = random_hand(rules, [840_000] * players, Random(seed))[1][-1]
    assert agree(*replays(written(site, hand)))


@pytest.mark.parametrize("site", WRITERS)
def test_an_all_in_whose_cards_are_shown_only_at_the_end(site):
    assert agree(*replays(written(site, played(None, 20, None, 20, stacks=(45, 45)))))


def has_what_pokerkit_lacks(result):
    """It lacks no limit, an open pair's big bet, a common card, short raises and unknown boards."""
    if not result.record.limits:
        return True
    last = result.hands[-1]
    raises = [event for event in last.events if getattr(event, "is_raise", False)]
    first_on_fourth = next((each.total for each in raises if each.street == 4), None)
    return (
        first_on_fourth == last.rules.big_bet
        or last.view(None).common
        or any(each.total % last.rules.small_bet and not each.all_in for each in raises)
        or "_no_boards" in result.record.details
    )


@pytest.mark.slow
def test_the_real_hands(real_hands):
    results = [each for each in map(history.replay, history.read(real_hands)) if not each.reason]
    within_its_rules = [each for each in results if not has_what_pokerkit_lacks(each)]
    assert len(within_its_rules) >= 90
    assert [each.record.hand for each in within_its_rules if not agree(each)] == []
