"""A profile, its devices and codes, a seat given back, and the owner."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from support.serving import eventually, fold, refused, server_process, serving
from websockets.exceptions import ConnectionClosed

from sevenstud.server import limits
from sevenstud.server.storage.database import FILE_NAME

SECRET = "a secret of the first phone"


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        yield site


def code_of(site, device, **wanted):
    return site.ask(device, "/profile/codes", **wanted).json()["code"]


def hosted_by_ada(site, **settings):
    """Ada brings in first."""
    phone = site.profile()
    table = site.table(host=phone, **{"timer": 0} | settings)
    table.join("Ada", phone, secret=SECRET)
    table.join("Ben")
    table.do("host", "start")
    if table.to_act() != "Ada":
        table.move()
    return table, phone


def closing_reason(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            last = socket.recv(20)
    return closed.value.rcvd.reason, json.loads(last)


def test_a_code_brings_the_seat_and_the_hosts_role_in_mid_hand(site):
    table, phone = hosted_by_ada(site)
    site.ask(phone, "/profile", name=" Ada ")
    made = site.ask(phone, "/profile/codes", table=table.id).json()
    assert made["url"] == f"{site.url}/me#code={made['code']}" and len(made["qr"]) > 20
    arrived = site.arrive(made["code"].lower().replace("-", " ").replace("0", "o")).json()
    tokens = table.sign_in(arrived["token"], "new")
    assert arrived["table"] == table.id and table.view("new") == table.view("Ada")
    table.do("new", "act", **table.next_move()[1])
    table.tokens["host"] = tokens["host_token"]
    table.do("host", "pause")
    profile = site.read(arrived["token"], "/profile").json()
    assert (profile["name"], [game["table"] for game in profile["games"]]) == ("Ada", [table.id])
    assert [device["is_this"] for device in profile["devices"]] == [False, True]


def test_a_code_works_once_for_ten_minutes_and_a_new_one_replaces_it(site, monkeypatch):
    phone = site.profile()
    replaced, code = code_of(site, phone), code_of(site, phone)
    assert refused(site.arrive(replaced)) == (403, "bad_code")
    first, retried = (site.arrive(code, secret=SECRET).json() for _ in range(2))
    assert first == retried and refused(site.arrive(code)) == (403, "bad_code")
    monkeypatch.setattr(limits, "CODE_SECONDS", -1)
    assert refused(site.arrive(code_of(site, phone))) == (403, "bad_code")


def test_guessing_is_limited_and_right_codes_are_not_counted(site):
    phone, (burst, _) = site.profile(), limits.WRONG_CODES
    for _ in range(burst + 1):
        site.profile(code_of(site, phone), phone)
    code = code_of(site, phone)
    answers = [refused(site.arrive(f"WRONG{n:03}"))[1] for n in range(burst + 2)]
    assert answers[:burst] == ["bad_code"] * burst and answers[-1] == "too_fast"
    assert refused(site.arrive(code)) == (429, "too_fast")


def test_a_profile_has_so_many_devices_and_a_refused_code_is_not_spent(site, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 1)
    code = code_of(site, site.profile())
    assert refused(site.arrive(code)) == (409, "too_many_devices")
    monkeypatch.setattr(limits, "DEVICES", 2)
    assert site.arrive(code).is_success


def test_a_device_that_is_signed_out_loses_everything_at_once_and_for_good(tmp_path):
    with serving(tmp_path) as site:
        table, phone = hosted_by_ada(site)
        new = site.profile(code_of(site, phone))
        finders_code = code_of(site, phone)
        table.sign_in(new, "new")
        with table.socket("Ada") as socket:
            socket.recv(20)
            socket.send("{}")
            assert len(site.ask(new, "/profile/sign-out").json()["devices"]) == 1
            with pytest.raises(ConnectionClosed, match="bad_token"):
                while True:
                    socket.recv(20)
        assert refused(site.arrive(finders_code)) == (403, "bad_code")
    with serving(tmp_path) as site:
        table.site = site
        for name in ("Ada", "host"):
            assert (
                refused(table.get(name)) == refused(table.send(name, "pause")) == (401, "bad_token")
            )
        assert refused(site.read(phone, "/profile")) == (401, "bad_token")
        assert refused(table.join("Ada", phone, secret=SECRET)) == (409, "name_taken")
        assert table.view("new")["options"]


def test_one_profile_cannot_sign_out_anothers_device(site):
    phone, stranger = site.profile(), site.profile()
    (device,) = site.read(phone, "/profile").json()["devices"]
    site.ask(stranger, "/profile/sign-out", device=device["id"])
    assert site.read(phone, "/profile").is_success


def test_tokens_made_without_a_profile_join_the_first_that_shows_them_and_no_other(site):
    table, phone, other = site.table("Ada", "Ben"), site.profile(), site.profile()
    held = {"token": table.tokens["Ada"], "host_token": table.tokens["host"]}
    assert table.sign_in(phone, "Ada", **held) == held
    table.sign_in(other, "other", **held)
    assert table.sign_in(other, "other") == {"token": None, "host_token": None}
    new = site.profile(code_of(site, phone))
    assert table.sign_in(new, "new")["host_token"] and table.view("new")["you"] == 0
    site.ask(new, "/profile/sign-out")
    assert refused(table.get("Ada")) == (401, "bad_token")


def test_a_profile_takes_one_seat_however_often_it_asks(site):
    table, phone = hosted_by_ada(site)
    table.join("Ada again", phone)
    assert table.view("Ada again")["you"] == 0 and len(table.view()["seats"]) == 2


def test_a_seat_given_back_is_lost_at_once_and_opens_no_card_until_the_next_hand(site):
    table, phone = hosted_by_ada(site, pause=99)
    table.finish_hand(fold)
    table.next_hand()
    if table.to_act() == "Ada":
        table.move()
    before = table.view("Ada")
    with table.socket("Ada") as old_socket:
        old_socket.recv(20)
        old_socket.send("{}")
        new = site.profile(table.code_for(0))
        assert closing_reason(old_socket) == ("bad_token", before)
    for answer in (table.get("Ada"), table.get("Ada", "/log"), table.send("Ada", "leave")):
        assert refused(answer) == (401, "bad_token")
    assert table.sign_in(phone, "old phone")["token"] is None
    assert refused(table.join("Ada", secret=SECRET)) == (409, "name_taken")

    table.sign_in(new, "new")
    view, public = table.view("new"), table.view()
    assert (view["you"], view["from_next_hand"], view["options"]) == (0, True, None)
    assert (view["seats"], view["hand"]) == (public["seats"], public["hand"])
    assert public["announcements"] == [{"number": 1, "kind": "given_back", "name": "Ada"}]
    _, move = table.next_move(fold)
    for command in [{"type": "act"} | move, {"type": "leave"}, {"type": "show"}]:
        assert refused(table.send("new", **command)) == (409, "in_a_hand")
    table.do("host", "hints_on")
    assert refused(table.get("new", "/hint")) == (409, "not_your_turn")

    table.move(lambda options: {"action": "raise", "to": options["raise_to"][0]})
    eventually(lambda: table.view()["hand"]["over"])
    assert table.seat("Ada")["folded"]
    assert refused(table.send("new", "show")) == (409, "nothing_to_show")
    assert table.get("new", "/log").json() == table.get(None, "/log").json()
    assert table.get("new", "/hands.phhs").text == ""
    table.next_hand()
    assert "??" not in table.view("new")["hand"]["own_cards"] != []
    assert not table.seat("Ada")["sitting_out"]


@pytest.mark.parametrize("tournament", [None, {}])
def test_the_lost_phones_hand_is_checked_while_that_is_free(site, tournament):
    table = site.table("Ada", "Ben", timer=0, pause=99, tournament=tournament)
    table.move(), table.move()
    site.profile(table.code_for(0))
    while eventually(lambda: [name] if (name := table.to_act()) != "Ada" else None) != [None]:
        table.move()
    hand = table.view()["hand"]
    made = [hand["events"][each["event"]] for each in hand["forced"]]
    assert [(each["player"], each["kind"]) for each in made] == [(0, "check")] * 4
    assert hand["contested"]


def test_nobody_is_given_a_second_seat_or_a_bots(site):
    table, phone = hosted_by_ada(site)
    table.do("host", "add_bot")
    code = table.code_for(1)
    assert refused(site.arrive(code, phone)) == (409, "has_a_seat")
    assert site.arrive(code).is_success
    answer = site.ask(table.tokens["host"], f"{table.path}/codes", player=2)
    assert refused(answer) == (400, "no_such_player")


def test_the_hosts_role_is_handed_on_whole(site):
    table, phone = hosted_by_ada(site)
    table.do("host", "hand_over", player=1)
    assert refused(table.send("host", "pause")) == (401, "bad_token")
    assert refused(table.send("Ada", "pause")) == (403, "host_only")
    assert table.sign_in(phone, "Ada")["host_token"] is None
    table.do("Ben", "hand_over", player=0)
    assert refused(table.send("Ben", "pause")) == (403, "host_only")
    table.do("Ada", "pause")
    assert table.view()["host"] == 0


def test_the_owner_is_who_opened_the_link_and_he_can_host_a_game_but_sees_no_card(site):
    table, phone = hosted_by_ada(site)
    owner, link = site.profile(), site.owners_token()
    assert refused(site.read(owner, "/owner")) == (403, "owner_only")
    assert refused(site.ask(owner, "/owner", token=table.tokens["host"])) == (403, "owner_only")
    site.ask(owner, "/owner", token=link).raise_for_status()
    assert [game["table"] for game in site.read(owner, "/owner").json()["games"]] == [table.id]
    assert refused(site.ask(phone, "/owner/roles", table=table.id)) == (403, "owner_only")
    site.ask(owner, "/owner/roles", table=table.id)
    assert refused(table.send("host", "pause")) == (401, "bad_token")
    table.tokens["host"] = table.sign_in(owner, "owner")["host_token"]
    table.do("host", "pause")
    assert table.view("host") == table.view()
    assert table.view()["announcements"][-1]["kind"] == "owner_hosts"


def test_the_owner_outlasts_a_restart_and_no_token_or_code_is_stored(tmp_path, sevenstud):
    with server_process(tmp_path) as site:
        site.get("/health")
        link = re.search(r"/owner#token=(\S+)", sevenstud("owner", "--data=.").stdout)
        owner = site.profile()
        assert site.ask(owner, "/owner", token=link[1]).is_success
        code = code_of(site, owner)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        stored = "".join(db.iterdump())
    assert not any(secret in stored for secret in (link[1], owner, code, code.replace("-", "")))
    with serving(tmp_path) as site:
        assert site.read(owner, "/profile").json()["is_owner"]


@pytest.mark.parametrize("how", ["signed out", "handed on"])
def test_a_seats_code_ends_with_its_makers_role(site, how):
    table, phone = hosted_by_ada(site)
    code = table.code_for(1)
    if how == "signed out":
        site.ask(site.profile(code_of(site, phone)), "/profile/sign-out")
    else:
        table.do("host", "hand_over", player=1)
    assert refused(site.arrive(code)) == (403, "bad_code")
    assert table.view("Ben")["you"] == 1


def test_a_secret_that_has_a_profile_cannot_spend_anothers_code(site):
    site.arrive(None, secret=SECRET)
    code = code_of(site, site.profile())
    assert refused(site.arrive(code, secret=SECRET)) == (401, "bad_token")
    assert site.arrive(code).is_success


def test_a_seat_given_back_to_his_own_tablet_signs_the_lost_phone_out_and_is_told_once(site):
    table, phone = hosted_by_ada(site)
    tablet, laptop = [site.profile(code_of(site, phone)) for _ in range(2)]
    code, finders_code = table.code_for(0), code_of(site, phone)
    for _ in range(2):
        assert site.arrive(code, tablet, SECRET).is_success
        assert [each["number"] for each in table.view()["announcements"]] == [1]
    for answer in [
        table.get("Ada"),
        table.send("host", "pause"),
        site.ask(phone, f"{table.path}/tokens"),
        site.ask(phone, "/profile/codes"),
    ]:
        assert refused(answer) == (401, "bad_token")
    assert refused(site.arrive(finders_code)) == (403, "bad_code")
    assert site.read(laptop, "/profile").is_success  # It never held the seat.
    assert table.sign_in(tablet, "tablet")["host_token"]
    assert table.view("tablet")["you"] == 0


def test_a_profile_with_no_name_takes_that_of_the_seat_that_it_is_given(site):
    table, named = site.table("Ada", "Ben"), site.profile()
    site.ask(named, "/profile", name="Benny")
    site.arrive(table.code_for(1), named).raise_for_status()
    profiles = site.profile(table.code_for(0)), named
    assert [site.read(each, "/profile").json()["name"] for each in profiles] == ["Ada", "Benny"]


def test_a_seats_code_that_is_refused_signs_nobody_out(site):
    table, phone = hosted_by_ada(site)
    tablet, code = site.profile(code_of(site, phone)), table.code_for(0)
    table.do("host", "end", now=True)
    assert refused(site.arrive(code, tablet)) == (409, "game_over")
    assert site.read(phone, "/profile").is_success


def test_of_two_to_whom_a_seat_is_given_in_one_hand_neither_can_play_it(site):
    table = site.table(*"ABCD", seats=2, timer=0, tournament={})
    (waiting,) = [each for each in table.view()["seats"] if each["name"] != table.to_act()]
    for holder in ("first", "second"):
        table.sign_in(site.profile(table.code_for(waiting["player"])), holder)
        for _ in range(2):
            table.move(fold, watch=2)
    assert refused(table.get("first")) == (401, "bad_token")
    view = table.view("second")
    assert (view["from_next_hand"], view["hand"]["own_cards"]) == (True, [])
    assert refused(table.send("second", "act", turn=0, action="fold")) == (409, "in_a_hand")


@pytest.mark.parametrize("tournament", [None, {}])
def test_a_profiles_code_strands_no_seat_of_the_profile_that_it_replaces(site, tournament):
    laptop, phone = site.profile(), site.profile()
    table = site.table(start=False, tournament=tournament)
    table.join("Ada", laptop), table.join("Ada's phone", phone)
    code = code_of(site, laptop)
    assert refused(site.arrive(code, phone)) == (409, "would_leave_seats")
    assert table.seat("Ada's phone") and len(site.read(laptop, "/profile").json()["devices"]) == 1
    for _ in range(2):
        answer = site.ask(phone, "/arrivals", code=code, secret=SECRET, leave_seats=True)
    table.sign_in(answer.json()["token"], "phone", token=table.tokens["Ada's phone"])
    view = table.view("phone")
    assert (view["you"], [seat["name"] for seat in view["seats"]]) == (0, ["Ada"])


@pytest.mark.parametrize("why", ["ended", "left", "it is on another device"])
def test_a_seat_that_cannot_be_stranded_does_not_hold_a_code_up(site, why):
    table, phone = site.table(start=False), site.profile()
    table.join("Ada", phone)
    if why == "ended":
        table.do("host", "end")
    elif why == "left":
        table.do("Ada", "leave")
    else:
        table.sign_in(site.profile(code_of(site, phone)), "tablet")
    assert site.arrive(code_of(site, site.profile()), phone).is_success
    assert (table.seat("Ada") is None) == (why == "left")
