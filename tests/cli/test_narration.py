import pytest
from support import narration
from support.notation import BEN, LIMIT, THREE_WAY_SPLIT, play

KINGS = """
    third    Ada [Kh Kc] 3c    Ben [Kd Ks] 3d    Noa [?? ??] 2h
             Noa brings in, Ada calls, Ben calls
    fourth   Ada 9c            Ben 9d            Noa 5h
             Ada checks, Ben checks, Noa folds
    fifth    Ada 7c            Ben 7d
    sixth    Ada 4h            Ben 4s
    seventh  Ada {}            Ben {}
             checked down
"""


def ending(story, you=None):
    return narration.ending(play(LIMIT, story), you)


def test_hands_of_one_name_are_told_apart_by_the_kicker():
    assert ending(KINGS.format("Ah", "Qh")) == [
        "Showdown",
        "Ada [K♥ K♣] 3♣ 9♣ 7♣ 4♥ [A♥] a pair of kings, ace kicker",
        "Ben [K♦ K♠] 3♦ 9♦ 7♦ 4♠ [Q♥] a pair of kings, queen kicker",
        "Ada wins the pot (45) with a pair of kings, ace kicker: K♥ K♣ A♥ 9♣ 7♣",
    ]


def test_kickers_are_named_as_far_as_the_one_that_decides():
    _, ada, ben, _ = ending(KINGS.format("8h", "6h"))
    assert ada.endswith("a pair of kings, nine-eight kickers")
    assert ben.endswith("a pair of kings, nine-seven kickers")


def test_hands_of_different_names_need_no_kicker():
    assert "kicker" not in " ".join(ending(KINGS.format("Ah", "9h")))


@pytest.mark.parametrize(("you", "verb"), [(None, "gets"), (BEN, "get")])
def test_a_split_says_who_got_the_odd_chip(you, verb):
    *_, more, less, why = ending(KINGS.format("Ah", "As"), you)
    assert "the pot (23) with a pair of kings: " in more and more.startswith("Ben split")
    assert less.startswith("Ada splits the pot (22) with a pair of kings: ")
    assert why == f"Ben {verb} the odd chip, for the highest card by rank and suit"


def test_an_even_split_has_no_odd_chip():
    story = KINGS.format("Ah", "As").replace("Noa brings in,", "Noa brings in, Eli folds,")
    lines = ending(story.replace("Noa [?? ??] 2h", "Noa [?? ??] 2h  Eli [?? ??] Js"))
    assert [line[:23] for line in lines[3:]] == [
        "Ben splits the pot (25)",
        "Ada splits the pot (25)",
    ]


def test_two_odd_chips_go_to_two_players():
    assert ending(THREE_WAY_SPLIT)[-2:] == [
        "Ben gets an odd chip, for the highest card by rank and suit",
        "Noa gets an odd chip, for the next highest card by rank and suit",
    ]
