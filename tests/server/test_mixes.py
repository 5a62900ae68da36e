"""Tables of several games."""

import pytest
from support.serving import eventually, fold, refused, serving


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


def games_dealt(table, hands):
    dealt = []
    for _ in range(hands):
        view = table.view()
        dealt.append(view["hand"]["variant"] + "!" * view["mix"]["changed"])
        table.finish_hand(fold)
    return " ".join(dealt)


def test_each_game_lasts_as_many_hands_as_there_were_players_when_it_began(tmp_path):
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben", mix=["razz", "high", "hilo"])
        table.join("Noa")
        assert (table.view()["mix"]["next"], table.view()["mix"]["hands_left"]) == ("high", 1)
        assert games_dealt(table, 3) == "razz razz high!"
    with serving(tmp_path) as table.site:
        table.do("Noa", "sit_out")
        assert games_dealt(table, 5) == "high high hilo! hilo razz!"
        log = table.get(None, "/log").json()["hands"]
    assert [hand["ways"] for hand in log[1:6:2]] == [["low"], ["high"], ["high", "low"]]


def test_the_player_with_the_button_chooses_and_nobody_else(site):
    table = site.table("Ada", "Ben", dealers_choice=True, mix=["high", "razz"], timer=0)
    view = table.view()
    assert (view["hand"], view["mix"]["chooser"], view["mix"]["deadline"]) == (None, 0, None)
    assert refused(table.send("Ben", "choose_game", variant="razz")) == (409, "not_your_turn")
    assert refused(table.send("Ada", "choose_game", variant="hilo")) == (400, "no_such_game")
    assert refused(table.send("Ada", "choose_game")) == (422, "bad_request")
    table.do("host", "pause")
    assert refused(table.send("Ada", "choose_game", variant="razz")) == (409, "not_your_turn")
    table.do("host", "start")
    table.do("Ada", "choose_game", variant="razz")
    assert table.view()["mix"]["changed"]
    hand = table.view()["hand"]
    assert (hand["variant"], hand["players"][-1]["name"]) == ("razz", "Ada")
    assert refused(table.send("Ada", "choose_game", variant="high")) == (409, "not_your_turn")
    table.finish_hand(fold)
    assert table.view()["mix"]["chooser"] == 1


def test_on_a_time_out_the_game_stays(site):
    table = site.table("Ada", "Ben", dealers_choice=True, variant="hilo", timer=1000)
    assert table.view()["mix"]["deadline"]
    table.skip_time()
    assert eventually(lambda: table.view()["hand"])["variant"] == "hilo"
    assert table.view("Ada")["notice"] == {"kind": "timed_out", "hand": 0, "move": None}


def test_a_late_choice_is_not_applied_to_a_later_hand(site):
    table = site.table("Ada", "Ben", dealers_choice=True, timer=0)
    table.do("Ada", "choose_game", variant="high", turn=0)
    table.finish_hand(fold)
    assert refused(table.send("Ben", "choose_game", variant="razz", turn=0)) == (409, "stale_turn")


def test_a_choice_lapses_when_its_dealer_sits_out(site):
    table = site.table("Ada", "Ben", "Noa", dealers_choice=True, timer=0, pause=99)
    table.do("Ada", "choose_game", variant="high")
    table.skip_time()
    eventually(lambda: table.view()["hand"])
    table.finish_hand(fold)
    table.do("Ben", "choose_game", variant="razz")
    assert (table.view()["mix"]["next"], table.view()["hand"]["over"]) == ("razz", True)
    table.do("Ben", "sit_out")
    assert (table.view()["mix"]["next"], table.view()["mix"]["chooser"]) == (None, 2)


def test_a_bot_with_the_button_begins_with_the_tables_game_and_later_takes_the_next(site):
    table = site.table(dealers_choice=True, variant="razz", timer=0)
    for _ in range(2):
        table.do("host", "add_bot", bot="caller")
    table.join("Ada")
    table.do("host", "start")
    assert (table.view()["hand"]["variant"], table.view()["mix"]["changed"]) == ("razz", False)
    while (view := table.view("Ada"))["hand"]["number"] == 1:
        if view["options"]:
            table.move(fold)
    assert (view["hand"]["variant"], view["mix"]["changed"]) == ("high", True)


def test_a_table_of_one_game_has_nothing_to_choose(site):
    table = site.table("Ada", "Ben", variant="razz", pause=99)
    table.finish_hand(fold)
    assert (table.view()["mix"], table.view()["settings"]["variant"]) == (None, "razz")
    assert refused(table.send("Ben", "choose_game", variant="razz")) == (409, "not_your_turn")
    assert (
        site.post("/tables", json={"variant": "razz", "mix": ["high", "hilo"]}).status_code == 400
    )
