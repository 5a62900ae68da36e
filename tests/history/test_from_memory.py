"""PHH as someone writes it who remembers only so much."""

import pytest

from sevenstud import parse_cards
from sevenstud.engine.hand import cards_of
from sevenstud.history.phh.writer import phh_text
from sevenstud.study.uploads import first_hand

STAKES = "antes = [5, 5, 5]\nbring_in = 10\nsmall_bet = 20\nbig_bet = 40\n"


def told(hands, moves, variant="F7S", more=""):
    actions = [f"d dh p{seat} {cards}" for seat, cards in enumerate(hands.split(), 1)]
    text = f"variant = '{variant}'\n{STAKES}{more}actions = {actions + moves.split(', ')}"
    return first_hand(text.encode())


@pytest.mark.parametrize(("variant", "rank"), [("F7S", "4"), ("FR", "Q")])
@pytest.mark.parametrize("first", [1, 2, 3])
def test_forgotten_suits_fit_the_bring_in(variant, rank, first):
    _, replay = told(f"A?a?{rank}? ????{rank}? ????{rank}?", f"p{first} pb", variant)
    assert replay.cause.kind == "cut_off" and replay.hands[-1].to_act == first % 3


def test_a_stand_in_is_no_card_that_comes_later_and_is_written_as_one():
    record, replay = told("10?TcK? ????2c ????Kc", "p2 pb, p3 f, p1 cc, d dh p1 Td, d dh p2 Th")
    assert cards_of(replay.hands[-1])[0][0] == parse_cards("Ts")[0]
    again, _ = first_hand(phh_text(record).encode())
    assert again.steps == record.steps and again.details["_no_suits"].startswith("Ts K")


def test_door_cards_may_be_missing_while_their_players_have_yet_to_fold():
    assert told("AsAhKc ????2d ??????", "p2 pb")[1].hands[-1].to_act == 2
    _, stayed = told("AsAhKc ????2d ??????", "p2 pb, p3 cc, p1 cc, d dh p1 3c")
    assert stayed.cause.kind == "unknown_card"


@pytest.mark.parametrize(
    ("hands", "variant", "more", "reason"),
    [
        ("K?K?K? ????K? ????K?", "F7S", "", "five cards of the rank K"),
        ("AsAhKc ????2d ????5d", "N7S", "", "'starting_stacks' is missing"),
        ("AsAhKc ????2d ????5d", "F7S", "finishing_stacks = [1, 2, 3]\n", "'starting_stacks'"),
    ],
)
def test_what_cannot_be_left_out_is_named(hands, variant, more, reason):
    with pytest.raises(ValueError, match=reason):
        told(hands, "p2 pb", variant, more)
