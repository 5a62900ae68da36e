"""Who is who in a library."""

import re

import pytest
from support.histories import HAND
from support.libraries import add, exported, join, library_of, rows_in
from support.site_writers import played, written

from sevenstud import StudError
from sevenstud.study.library import hands, names
from sevenstud.study.library.contents import load
from sevenstud.study.library.filters import Filters
from sevenstud.study.library.search import select

RAISED = played(None, 20)
NAMELESS = re.sub(r"players = .*\n", "", HAND)


def at(site, number, *names):
    return written(site, RAISED, number, names=names)


def hands_of(db, **filters):
    return {row["player"]: row["hands"] for row in rows_in(db, **filters)}


def nameless(*numbers):
    return "".join(f"[{n}]\n{NAMELESS}hand = {n}\n" for n in numbers)


def test_an_opponent_with_his_name_on_another_site_is_not_he():
    texts = (
        at("pokerstars", 1, "Ann", "Bo"),
        at("wpn", 2, "Hero", "Ann"),
        at("wpn", 3, "Hero", "Bo"),
    )
    with library_of(*texts) as db:
        others = {"Ann (WPN)": 1, "Bo (PokerStars)": 1, "Bo (WPN)": 1}
        assert hands_of(db) == {"Ann": 1, "Hero": 2} | others
        join(db, "Ann", "Hero")
        assert hands_of(db) == {"Ann": 3} | others
        assert hands_of(db, player="hero") == hands_of(db, player="Ann") == {"Ann": 3}
        assert hands_of(db, opponent="ann (wpn)") == {"Ann": 1}
        with pytest.raises(StudError, match="only played against you"):
            join(db, "Ann", "Ann (WPN)")


def test_his_own_name_on_two_sites_is_two_players_until_he_joins_them():
    with library_of(at("pokerstars", 1, "Ann", "Bo"), at("wpn", 2, "Ann", "Cy")) as db:
        assert load(db).own_names == ["Ann (PokerStars)", "Ann (WPN)"]
        join(db, "ann")
        assert hands_of(db) == {"Ann": 2, "Bo": 1, "Cy": 1}
        join(db)
        assert len(load(db).own_names) == 2


def test_nobody_has_a_hand_twice():
    with library_of(at("wpn", 1, "Ann", "Zed"), at("wpn", 2, "Zed", "Bo")) as db:
        join(db, "Ann", "Zed")
        assert hands_of(db) == {"Ann": 2, "Zed": 1, "Bo": 1}
    with library_of(written("bovada", played(stacks=(500, 500, 500)))) as db:
        assert hands_of(db) == {"[ME]": 1, "(anonymous)": 1}
    with library_of(HAND.replace("'Noa'", "'Bén'")) as db:
        assert set(hands_of(db).values()) == {1}


def test_a_name_cannot_pass_for_anothers_label():
    texts = (
        at("wpn", 1, "Ann", "Bo"),
        at("pokerstars", 2, "Cy", "Bo"),
        at("wpn", 3, "Ann", "Bo (WPN)"),
    )
    with library_of(*texts) as db:
        assert sorted(hands_of(db).values()) == [1, 1, 1, 1, 2]


@pytest.mark.parametrize("second", ["b.phhs", "a.phhs"])
def test_a_nameless_player_is_one_only_within_his_file(second):
    with library_of() as db:
        add(db, nameless(1, 2), "a.phhs")
        add(db, nameless(3), second)
        add(db, nameless(1, 2, 4), "moved/a.phhs")
        apart = hands_of(db, player="p1")
        assert (apart["p1 (a.phhs)"], sorted(apart.values())) == (3, [1, 3])
        with library_of(exported(db)) as again:
            assert hands_of(again) == hands_of(db)


@pytest.mark.parametrize("joined", [(), ("Ann", "Hero"), ("Hero", "Ann")])
def test_each_label_finds_its_own_seat_in_each_of_its_hands(joined):
    texts = (
        at("pokerstars", 1, "Ann", "Bo"),
        at("wpn", 2, "Hero", "Ann"),
        at("wpn", 3, "Hero", "Bo"),
    )
    with library_of(*texts) as db:
        add(db, nameless(4), "a.phhs"), add(db, nameless(5), "a.phhs")
        join(db, *joined)
        for label in (contents := load(db)).names.values():
            his = select(contents, Filters(player=label))
            assert [names.seat_called(db, id, label) for id in his.hand_ids()] == list(his.places)
        assert names.seat_called(db, hands.every_id(db)[0], "Nobody") is None


def test_at_our_own_tables_p1_is_a_name_like_any_other():
    with library_of() as db:
        for number in (1, 2):
            add(db, f"{NAMELESS}hand = {number}\nvenue = 'sevenstud'\n", f"{number}.phh")
        assert hands_of(db) == {"p1": 2, "p2": 2, "p3": 2}
