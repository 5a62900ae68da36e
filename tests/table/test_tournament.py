from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.deals import LADDER, deck_for
from support.notation import LIMIT, NO_LIMIT
from support.random_play import SEEDS, any_rules, fewer_examples, random_move

from sevenstud import Action, Deck, StudError
from sevenstud.rules import MAX_CHIPS, VARIANT_NAMES, Limit
from sevenstud.table.places import prizes_of
from sevenstud.table.planning import plan
from sevenstud.table.rotation import Rotation
from sevenstud.table.settle_up import transfers
from sevenstud.table.structure import Level, Structure
from sevenstud.table.table import Table
from sevenstud.table.tournament import Tournament


def begun(players, rng, rules=NO_LIMIT, chairs=8, stack=100, rotations=(), **structure):
    game = Tournament(
        tables=(Table(rules=rules, chairs=chairs),),
        buy_in=stack,
        rotations=rotations,
        structure=Structure(levels=(Level.of(rules),), **structure),
    )
    for who in range(players):
        game = game.enter(f"P{who}", rng)
    return game.begin(rng)


def sizes_of(game):
    sizes = [sum(stack > 0 for stack in table.stacks.values()) for table in game.tables]
    return [size for size in sizes if size]


def check_the_deal(game, at):
    sizes, table = sizes_of(game), game.tables[at]
    assert table.deal.players and set(table.deal.players) == set(table.stacks)
    if not game.is_hand_for_hand and table.playing:
        assert len(sizes) == -(-len(game.left) // table.chairs)
        assert max(sizes) - len(table.deal.players) <= 1
    assert Level.of(table.deal.hand.rules) == game.structure.level(game.level) or not table.playing


def disturbed(game, rng):
    who, roll = rng.choice(game.present), rng.random()
    if roll < 0.3:
        return rng.choice([game.leave, game.remove, game.sit_in])(who)
    if roll < 0.6 and game.takes_entries and len(game.present) < 64:
        return game.enter("Late", rng)
    if again := list(filter(game.may_re_enter, game.present)):
        return game.re_enter(rng.choice(again), rng)
    return game


def next_step(game, rng):
    """One of all that may happen next. That there is one shows that it cannot stall."""
    idle = [at for at, table in enumerate(game.tables) if not table.playing]
    steps = [("act", at) for at, table in enumerate(game.tables) if table.playing]
    steps += [("clear", at) for at in idle if game.must_clear(at)]
    steps += [("deal", at) for at in idle if not game.must_clear(at) and game.ready(at)]
    steps += [("time_up", 0)] * game.on_break
    kind, at = rng.choice(steps)
    table = game.tables[at]
    if kind == "act":
        options, away = table.deal.hand.options, game.absence_of(table.to_act)
        move = Action.fold() if away and options.may_fold else random_move(options, rng)
        return game.act(move, away, at)
    if kind == "clear":
        return game.clear(at, rng)
    if kind == "time_up":
        return game.time_up()
    if (chooser := game.chooser(at)) is not None:
        return game.choose_game(chooser, rng.choice(VARIANT_NAMES))
    after = game.deal(Deck.shuffled(rng), at)
    check_the_deal(after, at)
    return after


def play_out(players, rules, seed):
    rng = Random(seed)
    mix = Rotation(variants=VARIANT_NAMES, dealers_choice=rng.random() < 0.5)
    game = begun(
        players,
        rng,
        rules,
        chairs=rng.randint(2, 8),
        stack=rules.bring_in * rng.randint(1, 6) + rules.ante,
        rotations=rng.choice([(), (mix,)]),
        level_hands=rng.randint(1, 3),
        break_every=rng.choice([0, 2]),
        late_levels=rng.choice([0, 3]),
        re_entries=rng.randint(0, 2),
    )
    turns = Counter()
    while not game.is_over:
        before, game = game, disturbed(game, rng) if rng.random() < 0.05 else next_step(game, rng)
        assert sum(game.stacks.values()) == game.entries * game.buy_in
        if game.players is before.players:
            continue
        seated = [who for table in game.tables for who in table.stacks]
        assert len(seated) == len(set(seated)) and set(game.left) <= set(seated)
        for who in game.present:
            at = game.table_of(who)
            assert turns[who] <= game.turn_of(who, at or 0)
            turns[who] = game.turn_of(who, at or 0)
            if who in before.present and before.table_of(who) != at:
                assert not before.is_in_hand(who)
        if game.entries == before.entries:
            assert before.places.items() <= game.places.items()

    places = sorted(game.places[who] for who in game.present)
    assert places[:2] == [1, 2] and all(place == places.index(place) + 1 for place in places)
    assert sum(game.prizes.values()) == 100 * game.entries


QUICK_SIZES = 2, 3, 8, 9, 16, 17, 33, 64


@pytest.mark.parametrize(
    "players",
    [n if n in QUICK_SIZES else pytest.param(n, marks=pytest.mark.slow) for n in range(2, 65)],
)
def test_a_tournament_of_any_size_keeps_its_chips_and_its_balance_and_places_everyone(players):
    play_out(players, [LIMIT, NO_LIMIT][players % 2], seed=players)


@fewer_examples
@given(st.integers(2, 12), any_rules(), SEEDS)
def test_so_does_one_under_any_rules(players, rules, seed):
    play_out(players, rules, seed)


def with_stacks(game, at, *stacks):
    """Set them in the order of the next deal, and return those players too."""
    table = game.tables[at]
    players = table.start_hand(Deck.shuffled(Random(0)), table.stacks).deal.players
    for who, stack in zip(players, stacks, strict=True):
        table = table.set_stack(who, stack)
    return replace(game, tables=(*game.tables[:at], table, *game.tables[at + 1 :])), players


def all_in(game, at, calling=8):
    """The first seat has the best hand, and only the first `calling` seats stay in."""
    if not game.tables[at].playing:
        game = game.deal(deck_for(*LADDER[: len(game.ready(at))]), at)
    while game.tables[at].playing:
        hand = game.tables[at].deal.hand
        options = hand.options
        if hand.to_act >= calling:
            move = Action.fold() if options.may_fold else options.stay
        else:
            move = Action.raise_to(options.raise_to[-1]) if options.raise_to else options.stay
        game = game.act(move, at=at)
    return game


def test_of_those_out_in_one_hand_the_larger_stack_is_higher_and_equal_ones_share():
    game = begun(4, Random(1), level_hands=9, prizes=(50, 30, 20))
    game, players = with_stacks(game, 0, 200, 40, 80, 80)
    game = all_in(game, 0)
    assert [game.places[who] for who in players] == [1, 4, 2, 2]
    assert [game.prizes[who] for who in players] == [200, 0, 100, 100]
    assert game.is_over


def test_on_the_bubble_a_round_counts_as_one_hand_whichever_table_ends_first():
    game = begun(4, Random(1), chairs=2, level_hands=9, prizes=(50, 30, 20))
    game, (_, larger) = with_stacks(game, 0, 150, 70)
    game, (_, smaller) = with_stacks(game, 1, 150, 30)
    game = all_in(game, 0)
    assert (game.places, game.wait_at(0), game.ready(0)) == ({}, "hand_for_hand", [])
    game = all_in(game, 1)
    assert game.places == {larger: 3, smaller: 4}


def test_off_the_bubble_the_first_out_is_last_and_no_table_waits():
    game = begun(6, Random(1), chairs=3, level_hands=9, prizes=(100,))
    game = all_in(game, 0, calling=1)
    assert game.ready(0) and not game.is_hand_for_hand
    game, (_, larger, _) = with_stacks(game, 0, 150, 70, 80)
    game, (_, smaller, _) = with_stacks(game, 1, 150, 30, 120)
    game = all_in(all_in(game, 0, calling=2), 1, calling=2)
    assert game.places == {larger: 6, smaller: 5}


def test_a_short_table_waits_and_gets_the_player_who_has_moved_least():
    rng = Random(2)
    game = begun(8, rng, chairs=4, level_hands=9, prizes=(100,))
    stayer, *others = game.tables[1].stacks
    players = [replace(each, moves=who in others) for who, each in enumerate(game.players)]
    game = replace(game, players=tuple(players)).deal(deck_for(*LADDER[:4]), 1)
    game = all_in(game, 0, calling=3).clear(0, rng)
    assert (sizes_of(game), game.wait_at(0), game.must_clear(1)) == ([2, 4], "balance", False)
    game = all_in(game, 1, calling=1).clear(1, rng)
    assert (sizes_of(game), game.table_of(stayer)) == ([3, 3], 0)
    assert game.players[stayer].moved == "balanced"
    assert all_in(game, 0, calling=1).players[stayer].moved is None


def test_a_lone_entrant_moves_to_the_others_and_not_they_to_him():
    rng = Random(1)
    game = begun(4, rng, chairs=4, level_hands=9, late_levels=1, prizes=(100,))
    game, _ = with_stacks(game, 0, 150, 50, 100, 100)
    game = all_in(game, 0, calling=2).enter("Late", rng).enter("Later", rng)
    assert sizes_of(game) == [4, 1]
    game = game._with_table(0, game.tables[0].set_stack(4, 0)).clear(0, rng)
    assert (sizes_of(game), game.wait_at(0), game.must_clear(0)) == ([3, 1], "balance", False)
    game = game.clear(1, rng)
    assert (sizes_of(game), game.wait_at(0)) == ([4], None)
    assert [each.name for each in game.players if each.moves] == ["Later"]


def test_a_level_starts_with_each_tables_next_hand_and_a_break_holds_the_deal():
    game = begun(4, Random(1), chairs=2, level_minutes=1, break_every=2, prizes=(100,))
    game = game.deal(deck_for(*LADDER[:2]), 0).time_up().deal(deck_for(*LADDER[:2]), 1)
    assert [table.deal.hand.rules.bring_in for table in game.tables] == [10, 15]
    game = all_in(game.time_up(), 0, calling=1)
    assert (game.level, game.wait_at(0)) == (3, "break")
    assert (game.time_up().level, game.time_up().wait_at(0)) == (3, None)


def test_entries_close_with_their_level_and_each_player_has_his_own_re_entries():
    rng = Random(1)
    game = begun(3, rng, level_minutes=1, late_levels=1, re_entries=1)
    game, (winner, loser, _) = with_stacks(game, 0, 150, 50, 100)
    game = all_in(game, 0, calling=2)
    assert game.enter("Late", rng).places == {loser: 4}
    again = game.re_enter(loser, rng)
    assert (again.places, again.stacks[loser], again.points) == ({}, 100, [400])
    with pytest.raises(StudError, match="only once you are out"):
        game.re_enter(winner, rng)
    for late in (lambda game: game.re_enter(loser, rng), lambda game: game.enter("Late", rng)):
        with pytest.raises(StudError) as refusal:
            late(game.time_up())
        assert refusal.value.code == "entries_closed"


def test_an_early_end_places_by_stacks_as_they_were_before_the_hand():
    game, players = with_stacks(begun(3, Random(1), level_hands=9), 0, 50, 125, 125)
    game = game.deal(deck_for(*LADDER[:3])).call_off().finish()
    assert [game.places[who] for who in players] == [3, 1, 1]
    assert [game.prizes[who] for who in players] == [0, 150, 150]


def test_odd_points_go_to_the_highest_place_and_unfilled_places_are_not_paid():
    structure = Structure(levels=(), prizes=(50, 30, 20))
    assert structure.points(players=2, entries=3) == [188, 112]
    assert prizes_of({7: 1, 3: 1, 5: 1}, [100]) == {3: 34, 5: 33, 7: 33}


def test_the_stakes_rise_for_ever_within_the_limit_on_chips():
    structure = Structure(levels=(Level(5, 10, 20, 40),))
    assert [structure.level(n).small_bet for n in range(1, 9)] == [
        20,
        30,
        40,
        60,
        80,
        100,
        150,
        200,
    ]
    assert structure.level(10**6).applied_to(LIMIT).big_bet == MAX_CHIPS


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("players", [2, 9, 64])
def test_a_plan_is_for_about_the_time_asked_and_longer_ones_are_deeper(players, limit):
    lengths = [20, 30, 60, 120, 240]
    plans = [plan(minutes, players, limit=limit) for minutes in lengths]
    assert [each.minutes for each in plans] == pytest.approx(lengths, rel=0.12)
    assert plans[0].stack < plans[-1].stack
    assert [bool(each.structure.break_every) for each in plans] == [False] * 3 + [True] * 2


@given(st.lists(st.integers(-50, 50), max_size=12))
def test_transfers_level_everyone_and_are_fewer_than_the_players(nets):
    nets = dict(enumerate([*nets, -sum(nets)]))
    made = transfers(nets)
    assert len(made) < max(1, sum(net != 0 for net in nets.values()))
    for payer, payee, amount in made:
        assert nets[payer] < 0 < amount <= nets[payee]
        nets[payer] += amount
        nets[payee] -= amount
    assert not any(nets.values())


@given(st.lists(st.integers(-50, 50), max_size=8))
def test_nobody_pays_or_gets_more_than_his_net_when_the_bots_are_left_out(nets):
    moved = Counter()
    for payer, payee, amount in transfers(dict(enumerate(nets))):
        moved.update({payer: -amount, payee: amount})
    assert all(min(net, 0) <= moved[who] <= max(net, 0) for who, net in enumerate(nets))
    won, lost = sum(net for net in nets if net > 0), -sum(net for net in nets if net < 0)
    assert sum(map(abs, moved.values())) == 2 * min(won, lost)


def test_the_chips_of_a_bot_are_shared_in_proportion():
    assert sorted(transfers({0: -300, 1: -100, 2: 200})) == [(0, 2, 150), (1, 2, 50)]


def test_equal_amounts_are_paired():
    assert len(transfers({0: -70, 1: -30, 2: -50, 3: 100, 4: 50})) == 3
