from itertools import product
from random import Random
from typing import get_args

import pytest
from support.board import RIVER, followed, told

from sevenstud import Deck, Hand, Moved, StudError, history, parse_cards
from sevenstud.cards import RANKS, spell
from sevenstud.engine.hand import cards_of
from sevenstud.history.phh.writer import phh_text
from sevenstud.rules import VARIANT_NAMES, Limit
from sevenstud.stakes import parse_stakes
from sevenstud.study.board.following import Need, follow, record_of
from sevenstud.study.board.starts import CardsOut, Situation, starting_table
from sevenstud.study.board.told import code_of
from sevenstud.study.in_play import boards_in, check_not_in_play
from sevenstud.study.uploads import first_hand


def test_it_asks_for_your_cards_first_and_then_each_door_card():
    places = [(1, 0), (1, 1), (1, 2), (0, 2), (2, 2)]
    assert followed("--", you=1).need == Need("next_cards", 3, places)
    assert followed("AsAhKc-xxxx2c", "2b-1c").need == Need("next_cards", 4, [(0, 3), (1, 3)])


def test_on_seventh_street_it_asks_for_your_card_alone():
    cards, moves = RIVER
    assert followed(cards.replace("Jd", ""), moves).need == Need("next_cards", 7, [(0, 6)])
    assert followed(*RIVER).hands[-1].to_act == 0


@pytest.mark.parametrize(
    ("cards", "seats"),
    [("AsAhKc-xxxx5d-xxxxxx", [1, 2]), ("AsAh5x-xxxx5x-xxxxKd", [0, 1]), ("AsAh5h-xxxx5x", [0, 1])],
)
def test_where_the_cards_do_not_say_who_brings_it_in_it_asks(cards, seats):
    assert followed(cards).need == Need("bring_in", 3, seats=seats)
    for seat in seats:
        assert followed(cards, first=seat).hands[-1].to_act == seat
        assert followed(cards, f"{seat + 1}b").moves


@pytest.mark.parametrize("cards", ["AsAhKc-xxxx2c-xxxxxx", "AsAh5s-xxxx5x", "AxAxKx-xxxx4x"])
def test_where_only_one_can_bring_it_in_it_does_not_ask(cards):
    assert followed(cards).hands[-1].to_act == 1


def test_a_forgotten_door_card_is_asked_for_only_if_its_player_stays():
    cards = "AsAhKc3d-xxxx2c9d-xxxxxxJs"
    assert followed(cards, "2b-3f-1c").hands[-1].street == 4
    assert followed(cards, "2b-3c-1c").need == Need("forgotten_cards", 4, [(2, 2)])


def test_a_suit_is_asked_for_where_the_house_breaks_ties_by_it():
    hand = "AsAhKx3d-xxxxKx3c", "2b-1c"
    assert not followed(*hand).need
    assert followed(*hand, board_tie="suit").need == Need("suits", 4, [(0, 2), (1, 2)])


def test_cards_with_no_suit_make_no_flush_draw():
    last = followed("AxKxQx9x7x4x2x-xxxx3xJx8x6x", "2b-1c" + "-1k-2k" * 3).hands[-1]
    own, his = [[card.suit for card in cards if card] for cards in cards_of(last)]
    assert max(map(own.count, own)) == 2 and len(set(his)) == 4


def test_it_stops_at_a_move_that_no_longer_fits():
    cards, moves = RIVER
    assert len(followed(cards.replace("8h", "5d").replace("9d", "3d"), moves).moves) == 3


def test_fixed_limit_moves_outlast_a_change_of_stakes():
    assert followed(*RIVER, stakes="$1/$2").hands[-1].options.to_call == 200


@pytest.mark.parametrize(
    ("cards", "moves", "settings", "code"),
    [
        ("AsAs2c-", "", {}, "duplicate_card"),
        ("KxKxKx-KxKx2c", "", {}, "duplicate_card"),
        ("Zs-", "", {}, "bad_card"),
        ("2c3c4c5c6c7c8c9c-", "", {}, "card_count"),
        ("-", "9f", {}, "bad_action"),
        ("-", "1rlots", {}, "bad_amount"),
        ("-", "", {"no_limit": True}, "unknown_stacks"),
        ("-", "", {"you": 2}, "no_such_seat"),
    ],
)
def test_what_cannot_be_read_is_refused(cards, moves, settings, code):
    with pytest.raises(StudError) as refusal:
        followed(cards, moves, **settings)
    assert refusal.value.code == code


@pytest.mark.parametrize("seed", range(30))
def test_any_hand_can_be_told_and_saved_and_comes_back_the_same(seed):
    rng = Random(seed)
    game = {"variant": rng.choice(VARIANT_NAMES), "no_limit": seed % 3 == 0}
    stakes = parse_stakes(variant=game["variant"], limit=Limit.of(no_limit=game["no_limit"]))
    deck, codes = Deck.shuffled(rng), []
    hand = deck.deal(Hand.start(stakes.rules, [300] * (8 if seed % 4 else rng.randint(2, 7))))
    while hand.options and rng.random() > 0.01:
        move = hand.options.stay
        if seed % 5 and hand.options.raise_to and rng.random() < 0.2:
            move = type(move).raise_to(hand.options.raise_to[0])
        elif seed % 5 and hand.options.may_fold and rng.random() < 0.2:
            move = type(move).fold()
        codes.append(code_of(hand, move, stakes.unit))
        hand = deck.deal(hand.act(move))
    view = hand.view(0)
    cards = "-".join([spell(own, "") for own in cards_of(hand)])
    common = spell([view.common]) if view.common else ""
    telling = told(cards, "-".join(codes), stack="300", common=common, **game)
    assert follow(telling).hands[-1].view(0) == view

    _, replay = first_hand(phh_text(record_of(telling, follow(telling))).encode())
    assert replay.status == ("verified" if hand.result else "unverified")
    assert cards_of(replay.hands[-1]) == cards_of(hand)
    assert [e for e in replay.hands[-1].events if isinstance(e, Moved)] == [
        e for e in hand.events if isinstance(e, Moved)
    ]


def test_a_saved_hand_says_which_suits_were_made_up_and_has_no_stacks():
    telling = told("AxAhKc-xxxx2c-xxxxxx", "2b-3f")
    record = record_of(telling, follow(telling))
    assert record.details == {"_no_suits": "Ad"}
    assert "starting_stacks = [\n    inf," in phh_text(record)
    assert history.replay(record).hands[-1].to_act == 0


@pytest.mark.parametrize("variant", VARIANT_NAMES)
@pytest.mark.parametrize("situation", get_args(Situation))
def test_every_ready_made_table_comes_to_your_turn(variant, situation):
    for players, rank, out in product((2, 3, 8), "AK72", get_args(CardsOut)):
        rules = parse_stakes(variant=variant).rules
        table = starting_table(rules, players, rank, situation, out)
        moves = "-".join(table.moves)
        found = followed("-".join(table.cards), moves, you=table.you, variant=variant)
        view = found.hands[-1].view(table.you)
        assert len(found.moves) == len(table.moves) and view.options, (players, rank, out)
        assert (view.street, RANKS[view.seats[table.you].board[0].rank]) == (3, rank)


def test_the_cards_that_are_out_are_as_asked():
    def doors(out):
        table = starting_table(parse_stakes().rules, 8, "9", "middle", out)
        return " ".join([own[4:] for own in table.cards])

    assert doors("none") == "2c xx xx xx 9s xx xx xx"
    assert doors("rank") == "2c 9c xx xx 9s xx xx xx"
    assert doors("suit") == "2c 2s 3s xx 9s xx xx xx"
    assert doors("better") == "2c xx xx xx 9s xx Jd Tc"


def is_refused(cards, moves, *boards):
    table = [parse_cards(board) for board in boards]
    try:
        check_not_in_play(followed(cards, moves).hands, [table])
    except StudError as error:
        return error.code == "in_play"
    return False


def test_a_hand_in_play_is_known_in_other_suits_and_seats_and_on_other_streets():
    assert is_refused(*RIVER, *map(spell, boards_in(followed(*RIVER).hands[-1].view(None))))
    assert is_refused(*RIVER, "5c 8d Qs Th", "9h 9s 4d 2d")
    assert is_refused(*RIVER, "5c 8d Qs Jh", "9h 9s 4d 2d")
    assert is_refused(*RIVER, "5c 8d", "9h 9s")
    assert is_refused(*RIVER, "5c 8d", "9h 9s", "As Ad")
    assert is_refused("AsAh9x-xxxx5x", "", "5c 8d Qs Th", "9h 9s 4d 2d")
    assert is_refused("AsAh9h-xxxx5c-xxxxxx", "2b", "5c", "9h", "Kd", "Qd")


def test_other_hands_are_not_taken_for_it():
    assert not is_refused(*RIVER, "5c 8d Ks Jh", "9h 9s 4d 2d")
    assert not is_refused("AsAh9c-xxxx5d-xxxxxx-xxxxxx", "2b", "5c", "9h", "Kd", "Qd")
    assert not is_refused("AsAh9c-xxxx5d", "", "5c", "9h", "Kd", "Qd")
    assert not is_refused("xxxxxx-xxxxKs-xxxxxx", "1b", "5c", "Ks", "Qd")
