from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.deals import LADDER, deck_for
from support.notation import LIMIT, NAMES, NO_LIMIT
from support.random_play import SEEDS, any_rules, fewer_examples, random_move

from sevenstud import Action, Deck, NoLimit, StudError
from sevenstud.rules import MAX_CHIPS
from sevenstud.table.cash import CashGame
from sevenstud.table.players import Notice
from sevenstud.table.table import Table

ADA, BEN = 0, 1
BEN_WINS = deck_for(LADDER[0], LADDER[3])  # Ada deals, and brings in.


def game_of(rules, buy_in, bots=(None, None)):
    game = CashGame(tables=(Table(rules=rules),), buy_in=buy_in)
    for name, bot in zip(NAMES, bots, strict=False):
        game = game.join(name, bot)
    return game


@fewer_examples
@given(any_rules(), st.integers(1, 200), SEEDS)
def test_no_chip_is_lost_whatever_the_players_do(rules, buy_in, seed):
    game, rng = game_of(rules, buy_in, [None, None, "caller"]), Random(seed)
    for _ in range(60):
        who, roll = rng.choice([*game.table.stacks] or [None]), rng.random()
        try:
            if who is None or roll < 0.05:
                game = game.join("Late")
            elif roll < 0.25 and not game.players[who].leaving:
                steps = [game.rebuy, game.leave, game.remove, game.sit_in, game.sit_out]
                game = rng.choice(steps)(who)
            elif roll > 0.99:
                game = game.call_off()
            elif game.table.playing:
                move = random_move(game.table.deal.hand.options, rng)
                game = game.act(move, rng.choice([None, None, "timed_out"]))
            else:
                game = game.deal(Deck.shuffled(rng))
        except StudError as error:
            assert error.code in ("table_full", "stack_full")
        assert sum(game.nets) == 0


def test_two_time_outs_in_a_row_sit_a_player_out_and_he_is_told_until_he_is_back():
    game = game_of(LIMIT, 500).deal(BEN_WINS).act(Action.bring_in(), "timed_out")
    assert game.players[ADA].notice == Notice("timed_out", 1, "bring_in")
    game = game.act(Action.call()).act(Action.raise_to(20)).act(Action.fold(), "timed_out")
    assert (game.players[ADA].notice, game.ready()) == (Notice("sat_out", 1, "fold"), [])
    game = game.sit_in(ADA)
    assert (game.players[ADA].notice, game.ready()) == (None, [ADA, BEN])


def test_whoever_leaves_while_all_in_keeps_his_chair_for_the_result_and_his_winnings():
    game = game_of(NO_LIMIT, 100, [None] * 3).deal(deck_for(LADDER[1], LADDER[3], LADDER[0]))
    game = game.act(Action.bring_in()).act(Action.raise_to(95)).leave(ADA)
    game = game.act(Action.call()).act(Action.call())
    assert (game.table.stacks[ADA], game.leavers, ADA in game.ready()) == (300, [ADA], False)
    game = game.let_leavers_go()
    assert (ADA in game.table.stacks, game.nets) == (False, [200, -100, -100])


def test_a_bot_that_cannot_rebuy_sits_out_and_says_so():
    game = game_of(NoLimit(ante=MAX_CHIPS // 2), MAX_CHIPS // 2, ["caller", None]).deal(BEN_WINS)
    game = game.deal(BEN_WINS)
    assert (game.table.hands, game.has_players) == (1, False)
    assert game.players[ADA].notice == Notice("rebuy_refused", 1)
    with pytest.raises(StudError, match="at most"):
        game.join("Noa")
