"""An independent engine, on the ground where its rules and ours agree."""

from dataclasses import replace
from random import Random

import pytest
from peer import FREE_FOLD_WARNING, pokerkit_game
from pokerkit import HandHistory
from support.notation import NAMES
from support.random_play import all_cards, random_hand

from sevenstud import FixedLimit, history
from sevenstud.cards import spell
from sevenstud.history.recorder import record_hand
from sevenstud.money import Unit
from sevenstud.rules import VARIANT_NAMES

pytestmark = pytest.mark.filterwarnings(f"ignore:{FREE_FOLD_WARNING}")

# Half of 1,680 divides by every number of winners, so there are no odd chips to disagree on.
RULES = FixedLimit(ante=1680, bring_in=3360, small_bet=6720, big_bet=13_440)
STACK = 1_680_000


@pytest.fixture(params=VARIANT_NAMES)
def rules(request):
    return replace(RULES, variant=request.param)


@pytest.mark.parametrize("players", range(2, 8))
@pytest.mark.parametrize("count", [4, pytest.param(170, marks=pytest.mark.slow)])
def test_every_decision_and_payout_agrees(rules, players, count):
    game, rng = pokerkit_game(rules, deals=False), Random(players + count)
    for _ in range(count):
        _, hands, moves = random_hand(rules, [STACK] * players, rng)
        cards = [iter(dealt) for dealt in all_cards(hands[-1])]
        state = game(STACK, players)
        for hand, move in zip(hands, moves, strict=False):
            while state.actor_index is None:
                if state.can_burn_card("??"):
                    state.burn_card("??")
                else:
                    state.deal_hole(spell([next(cards[state.hole_dealee_index])]))
            options = hand.options
            least = state.min_completion_betting_or_raising_to_amount
            assert hand.to_act == state.actor_index
            assert list(hand.stacks) == state.stacks
            assert options.may_fold == state.can_fold()
            assert options.must_open == state.can_post_bring_in()
            assert options.to_call == (
                state.effective_bring_in_amount
                if options.must_open
                else state.checking_or_calling_amount
            )
            assert options.raise_to == ((least,) if least else ())
            if move.to:
                state.complete_bet_or_raise_to(move.to)
            else:
                others = {"fold": state.fold, "bring_in": state.post_bring_in}
                others.get(move.kind, state.check_or_call)()
        assert not state.status
        assert list(hands[-1].result.net) == state.payoffs


@pytest.mark.parametrize("unit", [Unit(), Unit("$", 2)])
@pytest.mark.parametrize("one_players_view", [False, True])
def test_our_files_load_and_play_out_in_pokerkit(tmp_path, rules, unit, one_players_view):
    rng, records = Random(9 + unit.decimals + one_players_view), []
    for number in range(1, 7):
        players = rng.randint(2, 7)
        hand = random_hand(rules, [STACK] * players, rng)[1][-1]
        views = [hand.view(seat) for seat in range(1 if one_players_view else players)]
        records.append(record_hand(views, NAMES[:players], unit, number))
    history.write(records, tmp_path / "ours.phhs")
    with (tmp_path / "ours.phhs").open("rb") as file:
        for record, theirs in zip(records, HandHistory.load_all(file), strict=True):
            *_, state = theirs
            assert not state.status
            assert tuple(state.stacks) == record.finishing_stacks
