"""While a table shows an all-in street by street, nothing else tells how it ends."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from support.deals import LADDER, deck_for
from support.serving import all_in, eventually, serving

from sevenstud.server.tables import run_out


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(run_out, "STREET_SECONDS", 1000)
    with serving(tmp_path, lambda: deck_for(LADDER[0], LADDER[3])) as site:
        site.owner = site.become_owner()
        site.club = site.ask(site.owner, "/clubs", name="Club").json()["club"]
        site.timeout = 200  # The worker may have to compile.
        yield site


def heads_up(site, **settings):
    table = site.table(start=False, no_limit=True, pause=1000, club=site.club, **settings)
    table.join("Ada", site.owner), table.join("Ben")
    table.do("host", "start")
    table.finish_hand(all_in)
    assert table.room.run_outs
    return table


def show_the_rest(table):
    for each in table.room.run_outs.values():
        each.ends = 0


def test_the_owners_library_and_a_download_wait_for_it(site, monkeypatch):
    monkeypatch.setattr("sevenstud.server.http.library_routes.TABLES_PATIENCE", 0.3)

    def kept():
        return site.read(site.owner, "/library").json()["count"]

    table = heads_up(site)
    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(table.get, "Ada", "/hands.phhs")
        # By the second look the worker has started, and a copy would have had time.
        assert [kept(), kept()] == [0, 0] and wait([download], 0).not_done
        show_the_rest(table)
    assert download.result().text.count("variant = ") == 1
    assert eventually(kept, 100) == 1


@pytest.mark.parametrize("tournament", [None, {}])
def test_no_list_has_its_result(site, tournament):
    def results():
        owners, club = site.read(site.owner, "/owner").json(), site.get(path).json()
        games = [*owners["games"], *[each["game"] for each in owners["running"]]]
        games += [*site.read(site.owner, "/profile").json()["games"], *club["running"]]
        scores = [score for game in [*games, *club["games"]] for score in game["scores"]]
        return {
            "running": len(owners["running"]),
            "scores": any(score["net"] or score["place"] for score in scores),
            "members": bool(club["members"]),
            "log": bool(table.get("Ada", "/log").json()["hands"]),
        }

    table, path = heads_up(site, tournament=tournament), f"/clubs/{site.club}"
    assert results() == {"running": 1, "scores": False, "members": False, "log": False}
    show_the_rest(table)
    assert results() | {"running": 1} == {
        "running": 1,
        "scores": True,
        "members": True,
        "log": True,
    }


def test_a_tournaments_other_tables_hear_of_it_when_it_has_been_shown(site):
    def at_the_other_table():
        view = table.get(None, "?watch=2").json()
        stacks = {each["stack"] for each in view["tournament"]["entrants"]}
        return view["tournament"]["players_left"], stacks, {row["net"] for row in view["standings"]}

    table = site.table(*"ABCD", seats=2, no_limit=True, stack=500, pause=1000, tournament={})
    table.finish_hand(all_in)
    assert at_the_other_table() == (4, {500}, {0})
    show_the_rest(table)
    eventually(lambda: at_the_other_table() == (3, {0, 500, 1000}, {-500, 0, 500}))


def test_an_earlier_losers_place_does_not_tell_how_another_tables_all_in_ends(site):
    def places():
        entrants = table.get(None, "?watch=1").json()["tournament"]["entrants"]
        return [(each["place"], each["prize"]) for each in entrants if each["place"]]

    structure = {"prizes": [50, 30, 20]}
    table = site.table(*"ABCD", seats=2, no_limit=True, pause=1000, tournament=structure)
    table.finish_hand(all_in)
    show_the_rest(table)
    assert table.view()["tournament"]["hand_for_hand"] and places() == []
    while table.to_act(watch=2):
        table.move(all_in, watch=2)
    assert list(table.room.run_outs) == [1] and places() == []
    show_the_rest(table)
    eventually(lambda: places() == [(3, 40), (3, 40)])


def test_another_tables_wait_does_not_tell_of_a_knock_out(tmp_path):
    with serving(tmp_path, lambda: deck_for(LADDER[3], LADDER[0])) as site:
        table = site.table(*"ABC", seats=2, no_limit=True, timer=0, pause=99, tournament={})
        table.finish_hand(all_in)
        other = table.get(None, "?watch=2").json()["tournament"]
        assert (other["players_left"], other["waits_for"]) == (3, None)
