"""What a view says about how a hand ended, and about what was done for a player."""

import pytest
from support.deals import LADDER, QUARTERED, first_deal
from support.serving import all_in, eventually, fold, refused, serving, uneven_table

from sevenstud.equity import calculate
from sevenstud.server.tables.autoplay import seconds_until_due

FOUR = ("Ada", "Ben", "Noa", "Eli")


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, first_deal(*LADDER)) as site:
        yield site


def all_in_for_three_pots(site, **settings):
    table = uneven_table(site, FOUR, **settings)
    table.finish_hand(all_in)
    return table


def test_an_all_in_is_paid_at_once_and_comes_with_each_street_and_its_chances(site):
    table = all_in_for_three_pots(site, pause=99)
    assert [seat["stack"] for seat in table.view()["seats"]] == [400, 300, 200, 100]

    def streets_with_chances():
        streets = table.view()["hand"]["run_out"]["streets"]
        return streets if streets[0]["seats"][0]["chance"] is not None else None

    streets = eventually(streets_with_chances, 120)
    assert [street["street"] for street in streets] == [3, 4, 5, 6]
    for street in streets:
        seats = sorted(street["seats"], key=lambda seat: seat["player"])
        hands = [" ".join(hand.split()[: street["street"]]) for hand in LADDER]
        assert [" ".join(seat["cards"]) for seat in seats] == hands
        assert [seat["stack"] for seat in seats] == [0, 0, 0, 100]
        truth = [player.equity for player in calculate(hands, seed=1).players]
        assert [seat["chance"] for seat in seats] == pytest.approx(truth, abs=0.01)


def test_the_next_deal_waits_for_the_streets_and_for_the_side_pots_to_be_read(site):
    table = all_in_for_three_pots(site, pause=1000)
    clock = table.room.clocks[0]
    assert clock.run_out.ends - clock.since == pytest.approx(4 * 2, abs=1)
    clock.run_out.ends += 500
    assert 1004 + 450 < seconds_until_due(table.room, clock) <= 1004 + 508


def test_with_no_pause_nothing_waits(site):
    hand = all_in_for_three_pots(site, pause=0).view()["hand"]
    assert (hand["number"], hand["run_out"]) == (2, None)


def test_only_hands_with_the_same_name_are_given_kickers(site):
    table = site.table(*FOUR, pause=99)
    table.finish_hand()
    hand = table.view()["hand"]
    kickers = {shown["player"]: shown["ranking"]["kickers"] for shown in hand["showdown"]}
    assert (kickers, hand["run_out"]) == ({0: [], 1: ["A"], 2: ["Q"], 3: []}, None)


@pytest.mark.parametrize("by_host", [False, True])
def test_a_player_who_goes_while_all_in_stays_until_the_result_has_been_shown(site, by_host):
    table = site.table(*FOUR, no_limit=True, pause=99)
    table.move(all_in)
    table.move()
    table.do(*("host", "remove") if by_host else ("Ada", "leave"), player=0)
    table.finish_hand()
    ada = table.seat("Ada")
    assert (ada["cards"], ada["stack"], ada["leaving"]) == (LADDER[0].split(), 4000, True)
    table.skip_time()
    eventually(lambda: table.seat("Ada") is None)
    view = table.view("Ada")
    assert view["standings"][0]["net"] == 3000
    assert view["notice"] == ({"kind": "removed", "hand": 1, "move": None} if by_host else None)


def test_a_seat_is_kept_while_the_streets_are_shown_and_no_longer(site):
    table = all_in_for_three_pots(site, pause=99, seats=4)
    table.room.clocks[0].run_out.ends += 1000
    table.do("Ada", "leave")
    assert refused(table.join("Gal")) == (409, "table_full")
    assert table.seat("Ada")["leaving"]
    table.room.clocks[0].run_out.ends -= 1010
    table.do("Eli", "leave")
    assert table.seat("Eli") is None


def test_with_no_pause_a_leaver_has_gone_when_the_last_move_is_answered(site):
    table = site.table("Ada", "Ben", no_limit=True)
    leaver = table.to_act()
    table.move(all_in)
    table.do(leaver, "leave")
    table.room.change = None  # So it cannot be autoplay that does it.
    table.move()
    assert table.seat(leaver) is None


def test_a_time_out_and_a_called_off_hand_are_told_even_after_a_restart(tmp_path):
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben", "Noa", timer=1000)
        table.move()
        late = table.to_act()
        table.time_out()
        assert table.view()["hand"]["forced"] == [{"event": 2, "reason": "timed_out"}]
        table.finish_hand(fold)
        table.do("host", "end", now=True)
    with serving(tmp_path) as table.site:
        view = table.view(late)
        assert view["notice"] == {"kind": "timed_out", "hand": 1, "move": "fold"}
        assert view["called_off"] == 2
        assert table.get(None, "/log").json()["hands"][0]["forced"][0]["reason"] == "timed_out"


@pytest.mark.parametrize("variant", ["razz", "hilo"])
def test_an_all_ins_chances_are_those_of_its_own_game(tmp_path, variant):
    with serving(tmp_path, first_deal(*QUARTERED[1:])) as site:
        table = site.table("Ada", "Ben", no_limit=True, pause=99, variant=variant)
        table.finish_hand(all_in)

        def on_third_street():
            return table.view()["hand"]["run_out"]["streets"][0]["seats"]

        eventually(lambda: on_third_street()[0]["chance"] is not None, 120)
        seats = on_third_street()
    truth = calculate([" ".join(seat["cards"]) for seat in seats], variant=variant)
    assert [seat["chance"] for seat in seats] == [player.equity for player in truth.players]
