"""What a group does at a cash table: talk, show, wait, come back, change things, and sum up."""

import pytest
from support.deals import LADDER, first_deal
from support.serving import Table, fold, refused, serving

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.server import limits

SECRET = "a secret of sixteen"


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, first_deal(LADDER[3], LADDER[0], LADDER[1])) as site:
        yield site


def said(table):
    return [(line["name"], line["text"]) for line in table.view()["chat"]]


def test_chat_is_one_line_of_text_and_lasts_over_a_restart(tmp_path):
    with serving(tmp_path) as site:
        table = site.table("Ada", "בן")
        for _ in range(2):
            table.do("Ada", "chat", id="once", text=" <b>hi</b>\n\x1b[2J \u202ethere\ud800 ")
        table.do("בן", "chat", text="שלום Ada!", phrase="hello")
        table.do("host", "chat", text="👍")
        table.do("host", "end", now=True)
        table.do("Ada", "chat", text="gg")
    with serving(tmp_path) as table.site:
        assert said(table) == [
            ("Ada", "<b>hi</b> [2J there"),
            ("בן", "שלום Ada!"),
            ("Host", "👍"),
            ("Ada", "gg"),
        ]
        assert [line["player"] for line in table.view()["chat"]] == [0, 1, None, 0]


def test_chat_is_limited_in_length_and_rate_and_leaves_moves_alone(site):
    table = site.table("Ada", "Ben", "Noa")
    for text in ("", " \u200b", "x" * (limits.CHAT_LENGTH + 1)):
        assert refused(table.send("Ada", "chat", text=text)) == (400, "bad_chat")
    answers = [table.send("Ada", "chat", text="x" * limits.CHAT_LENGTH) for _ in range(20)]
    assert answers[limits.CHAT[0] - 1].is_success and refused(answers[-1]) == (429, "too_fast")
    table.do("Ben", "chat", text="enough")
    table.finish_hand()


def test_the_view_has_the_latest_lines_and_a_route_the_earlier_ones(site, monkeypatch):
    monkeypatch.setattr(limits, "CHAT", (100, 1))
    monkeypatch.setattr(limits, "CHAT_KEPT", 35)
    table = site.table("Ada", start=False)
    for number in range(1, 41):
        table.do("Ada", "chat", text=str(number))
    assert [int(text) for _, text in said(table)] == list(range(11, 41))
    lines = table.get(None, "/chat?before=11").json()["lines"]
    assert [line["number"] for line in lines] == list(range(6, 11))


def test_a_muted_player_stays_so_though_he_leaves_and_returns(site):
    table = site.table("Ada", start=False)
    table.join("Ben", secret=SECRET)
    table.do("host", "mute", player=1)
    table.do("Ben", "leave")
    assert refused(table.send("Ben", "chat", text="hi")) == (403, "not_seated")
    table.join("Ben", secret=SECRET)
    assert refused(table.send("Ben", "chat", text="hi")) == (403, "muted")
    table.do("host", "unmute", player=1)
    table.do("Ben", "chat", text="hi")


def everything_seen_by(table, name):
    return "".join(
        table.get(name, route).text for route in ("?all_events=true", "/log", "/hands.phhs")
    )


def test_mucked_cards_reach_nobody_until_he_shows_them(site):
    table = site.table("Ada", "Ben", "Noa", muck=True, pause=99)
    with table.socket("Ben") as socket:
        table.finish_hand()
        sent = [socket.recv(20)]
        while '"over":true' not in sent[-1]:
            sent.append(socket.recv(20))
    hidden = ["Ks", "Kh", "2d"]
    for text in [
        *sent,
        *(everything_seen_by(table, name) for name in ("Ada", "Ben", "host", None)),
    ]:
        assert not any(f'"{card}"' in text or f"p2 {card}" in text for card in hidden)
        assert "KsKh" not in text
    view = table.view()
    assert (view["hand"]["shown"], view["hand"]["mucked"]) == ([0, 1], [2])
    assert (view["seats"][2]["ranking"], view["seats"][2]["folded"]) == (None, False)
    assert [table.view(name)["may_show"] for name in ("Ben", "Noa")] == [False, True]

    table.do("Noa", "show")
    assert table.view()["seats"][2]["cards"] == LADDER[1].split()
    (logged,) = table.get("Ben", "/log").json()["hands"]
    assert (logged["showdown"][-1]["cards"], logged["mucked"]) == (LADDER[1].split(), [])
    assert "KsKh" in table.get(None, "/hands.phhs").text


def test_a_folded_hand_and_an_unopposed_one_can_be_shown_until_the_next_deal(site):
    table = site.table("Ada", "Ben", "Noa", pause=99)
    assert refused(table.send("Ben", "show")) == (409, "in_a_hand")
    table.finish_hand(fold)
    table.join("Late")
    table.do("host", "hide_dead")
    for name in ("Ada", "Ben"):
        table.do(name, "show", hand=1)
    assert refused(table.send("Late", "show")) == (409, "nothing_to_show")
    view = table.view()
    assert [seat["cards"][0] for seat in view["seats"][:3]] == ["8s", "Qs", "??"]
    assert not view["hand"]["contested"]
    (record,) = read_text(table.get(None, "/hands.phhs").text, "")
    assert history.replay(record).status == "verified"
    table.next_hand()
    table.finish_hand(fold)
    assert refused(table.send("Noa", "show", hand=1)) == (409, "nothing_to_show")


def test_the_waiting_list_must_be_asked_for_and_seats_people_in_order(site, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_LIST", 3)
    table = site.table("Ada", "Ben", seats=2, start=False)
    assert refused(table.join("Noa")) == (409, "table_full")
    for name in ("Noa", "Eli", "Tal"):
        table.join(name, wait=True)
    assert refused(table.join("Uri", wait=True)) == (409, "waiting_list_full")
    assert refused(table.join("noa", wait=True)) == (409, "name_taken")
    assert refused(table.send("Noa", "rebuy")) == (403, "not_seated")
    table.do("Noa", "leave")
    table.do("Ada", "leave")
    view = table.view("Eli")
    assert [(seat["name"], seat["stack"]) for seat in view["seats"]] == [
        ("Eli", 1000),
        ("Ben", 1000),
    ]
    assert view["waiting"] == [{"player": 4, "name": "Tal"}]
    assert [row["name"] for row in view["standings"]] == ["Ben", "Eli"]


@pytest.mark.parametrize("known_by", ["secret", "profile"])
def test_one_who_leaves_and_returns_has_one_row(site, known_by):
    how = {"secret": {"secret": SECRET}, "profile": {"device": site.profile()}}[known_by]
    table = site.table(start=False, pause=99)
    table.join("Ada", **how)
    table.join("Ben")
    table.join("Noa")
    table.do("host", "start")
    table.finish_hand()
    table.do("Ada", "leave")
    name = "Adele"
    table.join(name, **how)
    rows = table.view()["standings"]
    assert [(row["name"], row["buy_ins"], row["net"]) for row in rows] == [
        (name, 2, -15),
        ("Ben", 1, 30),
        ("Noa", 1, -15),
    ]
    assert rows[0]["player"] == table.view(name)["you"]
    (hand,) = table.get(name, "/log").json()["hands"]
    assert hand["own_cards"]


@pytest.mark.parametrize("has_profiles", [True, False])
def test_someone_else_under_his_name_takes_over_neither_his_loss_nor_his_cards(site, has_profiles):
    table = site.table(start=False, pause=99)
    for name in ("Dan", "Ben", "Noa"):
        table.join(name, has_profiles and site.profile())
    table.do("host", "start")
    table.finish_hand()
    table.do("Dan", "leave")
    table.join("dan", has_profiles and site.profile())
    table.do("host", "end")
    view = table.view("dan")
    rows = [(row["name"], row["namesake"], row["buy_ins"], row["net"]) for row in view["standings"]]
    assert rows == [
        ("Dan", 1, 1, -15),
        ("Ben", None, 1, 30),
        ("Noa", None, 1, -15),
        ("dan", 2, 1, 0),
    ]
    assert (view["you"], [each["payer"] for each in view["transfers"]]) == (3, [0, 2])
    (hand,) = table.get("dan", "/log").json()["hands"]
    assert not hand["own_cards"]


def test_a_lock_keeps_out_newcomers_but_not_one_who_left(site):
    table, ada = site.table(start=False), site.profile()
    table.join("Ada", ada)
    table.do("Ada", "leave")
    table.do("host", "lock")
    assert refused(table.join("Noa")) == (403, "table_locked")
    assert table.join("Ada", ada).is_success and table.view()["settings"]["locked"]


@pytest.mark.parametrize("tournament", [None, {}])
def test_a_removed_player_stays_out_until_the_host_lets_him_back(site, tournament):
    table, ben = site.table("Ada", start=False, tournament=tournament), site.profile()
    table.join("Ben", ben, secret=SECRET)
    table.do("host", "remove", player=1)
    tablet = site.profile(site.ask(ben, "/profile/codes").json()["code"])
    assert refused(table.join("Ben", ben)) == refused(table.join("B", tablet)) == (403, "removed")
    table.join("Ben", ben, secret=SECRET)
    assert (table.seat("Ben"), table.view()["removed"]) == (None, [{"player": 1, "name": "Ben"}])
    assert refused(table.send("Ben", "let_back", player=1)) == (403, "host_only")
    assert refused(table.send("host", "let_back", player=2))[1] == "no_such_player"
    table.do("host", "lock")
    table.do("host", "let_back", player=1)
    assert (table.seat("Ben"), table.view()["removed"]) == (None, [])
    assert table.join("Ben", ben).is_success
    assert (table.seat("Ben")["player"], table.view("Ben")["notice"]) == (1, None)


def test_one_removed_in_a_hand_is_listed_once_he_has_left_his_seat(site):
    table = site.table("Ada", "Ben", "Noa", timer=0)
    waiting = next(each for each in table.view()["seats"] if each["name"] != table.to_act())
    table.do("host", "remove", player=waiting["player"])
    assert table.view()["removed"] == []
    while not table.view()["removed"]:
        if table.to_act() != waiting["name"]:
            name, move = table.next_move(fold)
            table.send(name, "act", **move)
    assert table.seat(waiting["name"]) is None


def test_one_removed_from_a_running_tournament_can_be_let_back_to_his_chips(site):
    table = site.table("Ada", "Ben", "Noa", tournament={}, pause=99, timer=0)
    table.do("host", "remove", player=1)
    assert refused(table.send("Ben", "sit_in")) == (403, "not_seated")
    table.do("host", "let_back", player=1)
    table.do("Ben", "sit_in")
    assert not table.entrant("Ben")["away"]


@pytest.mark.parametrize("tournament", [None, {}])
@pytest.mark.parametrize("is_locked", [True, False])
def test_the_same_game_again_keeps_the_lock_the_mutes_and_the_removals(site, tournament, is_locked):
    people = {name: site.profile() for name in ("Ada", "Ben", "Noa")}
    table = site.table(start=False, tournament=tournament, host=people["Ada"])
    for name, device in people.items():
        table.join(name, device)
    table.do("host", "mute", player=1)
    table.do("host", "remove", player=2)
    table.do("host", "lock" if is_locked else "unlock")
    for _ in range(2):  # A mute or a removal outlasts a game that he misses.
        table.join("Ada", people["Ada"]).raise_for_status()
        table.do("host", "end")
        table = Table(site, **site.ask(table.tokens["host"], f"{table.path}/again").json())
        view = table.view()
        assert (view["settings"]["locked"], view["seats"], view["standings"]) == (is_locked, [], [])
    assert refused(table.join("Noa", people["Noa"])) == (403, "removed")
    assert table.join("Ada", people["Ada"]).is_success
    assert table.join("Benny", people["Ben"]).is_success
    assert refused(table.send("Benny", "chat", text="hello")) == (403, "muted")
    table.do("Ada", "chat", text="hello")
    assert table.join("Gal", site.profile()).is_success != is_locked
    (removed,) = table.view()["removed"]
    table.do("host", "let_back", player=removed["player"])
    assert table.join("Noa", people["Noa"]).is_success
    table.do("host", "start")
    assert len(table.view()["hand"]["players"]) == 4 - is_locked


@pytest.mark.parametrize("tournament", [None, {}])
def test_the_lock_lets_in_the_last_games_players_and_no_earlier_ones(site, tournament):
    people = {name: site.profile() for name in ("Ada", "Ben", "Noa")}
    table = site.table(start=False, tournament=tournament, pause=99)
    for names in (people, ["Ada", "Ben"]):
        for name in names:
            table.join(name, people[name]).raise_for_status()
        table.do("host", "lock"), table.do("host", "start")
        table.finish_hand(fold)
        table.do("Ben", "leave"), table.do("host", "end", now=True)
        table = Table(site, **site.ask(table.tokens["host"], f"{table.path}/again").json())
    assert len(table.room.game.contest.players) == 2
    assert refused(table.join("Noa", people["Noa"])) == (403, "table_locked")
    assert table.join("Ben", people["Ben"]).is_success


def test_a_time_bank_is_spent_by_the_second_and_then_the_timer_is_all(site):
    table = site.table("Ada", "Ben", "Noa", timer=1000, time_bank=600)
    table.skip_time(1200)
    table.move()
    assert 380 < table.seat("Ada")["time_bank"] <= 400 and table.seat("Ada")["notice"] is None
    assert table.seat("Ben")["time_bank"] == 600
    table.time_out()
    assert (table.seat("Ben")["time_bank"], table.seat("Ben")["notice"]["kind"]) == (0, "timed_out")


def test_new_stakes_and_a_new_timer_wait_for_the_next_hand(site):
    table = site.table("Ada", "Ben", "Noa", stakes="$0.20/$0.40", timer=1000, cap=3)
    table.do("host", "change", settings={"stakes": "1/2", "timer": 2000})
    table.move()
    view = table.view()
    assert (view["settings"]["big_bet"], view["settings"]["timer"]) == (40, 1000)
    assert (view["next_stakes"]["big_bet"], view["announcements"][-1]["kind"]) == (
        200,
        "new_settings",
    )
    table.finish_hand()
    settings = table.view()["settings"]
    wanted = {"big_bet": 200, "ante": 30, "bring_in": 50, "timer": 2000, "cap": 3, "stack": 1000}
    assert {name: settings[name] for name in wanted} == wanted
    table.do("host", "change", settings={"ante": "0.05", "muck": True})
    coming = table.view()["next_stakes"]
    assert (coming["big_bet"], coming["ante"], coming["bring_in"], coming["muck"]) == (
        200,
        5,
        50,
        True,
    )


@pytest.mark.parametrize(
    ("settings", "field", "cause"),
    [
        ({"stakes": "€1/€2"}, "stakes", "mixed_currency"),
        ({"stakes": "0.5/1"}, "stakes", "too_fine"),
        ({"stakes": "8000/16000"}, "stack", "below_ante"),
        ({"timer": -1}, "timer", None),
        ({"variant": "razz"}, "variant", None),
        ({"tournament": {}}, "tournament", None),
    ],
)
def test_a_bad_change_is_refused_at_its_field(site, settings, field, cause):
    table = site.table("Ada", "Ben", "Noa")
    before, answer = table.view(), table.send("host", "change", settings=settings).json()
    assert (answer["field"], answer.get("cause"), table.view()) == (field, cause, before)


def test_the_end_has_transfers_and_the_same_game_opens_again_once(site):
    phone = site.profile()
    table = site.table("Ada", "Ben", "Noa", host=phone, muck=True, time_bank=20, pause=99)
    table.finish_hand()
    table.do("host", "add_bot", bot="caller")
    assert table.view()["transfers"] == []
    table.do("host", "end")
    assert table.view()["transfers"] == [
        {"payer": 0, "payee": 1, "amount": 15},
        {"payer": 2, "payee": 1, "amount": 15},
    ]
    first, second = (site.ask(table.tokens["host"], f"{table.path}/again").json() for _ in range(2))
    again = Table(site, **first)
    assert first == second and table.view()["next_game"] == again.id
    view = again.view()
    assert (view["settings"], view["status"]) == (table.view()["settings"], "waiting")
    assert [seat["name"] for seat in view["seats"]] == ["Caller 1"]
    assert again.sign_in(phone, "phone")["host_token"]


def test_showing_again_does_not_hold_the_next_hand_up(site):
    table = site.table("Ada", "Ben", "Noa", pause=99)
    table.finish_hand(fold)
    table.do("Ada", "show")
    until = table.room.clocks[0].announced_until
    table.do("Ada", "show")
    assert table.room.clocks[0].announced_until == until > 0


def test_a_hand_keeps_the_time_bank_that_it_began_with(site):
    table = site.table("Ada", "Ben", "Noa", timer=1000, time_bank=600)
    table.skip_time(1200)
    table.do("host", "change", settings={"time_bank": 0})
    assert table.room.clocks[0].seconds_to_move(table.room.game) > 300
    table.finish_hand()
    assert table.seat("Ben")["time_bank"] == 0


def test_a_null_stack_follows_the_new_stakes(site):
    table = site.table(start=False)
    table.do("host", "change", settings={"stakes": "500/1000", "stack": None})
    assert table.view()["settings"]["stack"] == 25_000


def test_a_game_is_not_listed_at_stakes_that_it_ended_before_dealing(site):
    ada = site.profile()
    table = site.table("Ada", "Ben", host=ada, stakes="1/2")
    table.do("host", "change", settings={"stakes": "5/10"})
    table.do("host", "end")
    table.finish_hand()
    (game,) = site.read(ada, "/profile").json()["games"]
    assert (game["status"], game["stakes"]["big_bet"]) == ("ended", 2)
