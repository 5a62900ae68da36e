"""A request whose answer was lost is sent again. It gets that answer, and changes nothing."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.documents import types_of
from support.serving import Table, eventually, fold, refused, serving

from sevenstud.server.storage.games import StoredGame
from sevenstud.wire.commands import ClubCommand, Command

SECRET = "a secret of sixteen"
FIELDS = {
    "add_bot": {"bot": "caller"},
    "change": {"settings": {"timer": 3000}},
    "chat": {"text": "hello"},
    "choose_game": {"variant": "razz"},
    **{type: {"player": 1} for type in ("remove", "let_back", "mute", "unmute", "hand_over")},
}
PLAYERS_OWN = "act", "sit_out", "sit_in", "rebuy", "cancel_rebuy", "leave", "choose_game", "show"


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        site.organiser = site.profile()
        site.club = site.ask(site.organiser, "/clubs", name="Club").json()["club"]
        yield site


def host(site, **fields):
    form = {"name": "Ada", "secret": SECRET, "club": site.club} | fields
    return site.ask(site.organiser, "/tables", **form)


def running(site):
    return [game["table"] for game in site.get(f"/clubs/{site.club}").json()["running"]]


@pytest.mark.parametrize(
    ("type", "host_is"),
    [(type, "host") for type in types_of(Command)]
    + [(type, "Noa") for type in ("act", "chat", "change", "end", "hand_over", "lock", "remove")],
)
def test_every_command_of_a_table(site, type, host_is):
    table = site.table("Ada", "Ben", "Noa", pause=99, timer=0, dealers_choice=True)
    sender, fields = "Ada", FIELDS.get(type, {})
    if type != "choose_game":
        table.do("Ada", "choose_game", variant="high")
        table.skip_time()
        eventually(lambda: table.view()["hand"])
    if type == "act":
        sender, fields = table.next_move()
    elif type == "show":
        table.finish_hand(fold)
    elif type == "cancel_rebuy":
        table.do("Ada", "rebuy")
    elif type == "let_back":
        table.do("host", "remove", player=1)
    if host_is != "host":
        table.do("host", "hand_over", player=2)
    sender = sender if type in PLAYERS_OWN else host_is
    first = table.do(sender, type, id="once", **fields).json()
    # Whoever has just been sent away still has his turn played for him.
    game = eventually(lambda: is_settled(table.room.game) and table.room.game)
    assert table.do(sender, type, id="once", **fields).json() == first
    assert table.room.game is game


def is_settled(game):
    who = game.tables[0].to_act
    return who is None or not game.absence_of(who)


def test_a_token_that_has_handed_over_is_good_for_that_retry_alone(tmp_path):
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben", timer=0)
        table.do("host", "lock", id="earlier")
        first = table.do("host", "hand_over", id="once", player=1).json()
    with serving(tmp_path) as table.site:
        assert table.do("host", "hand_over", id="once", player=1).json() == first
        table.tokens["stranger"] = "no token of this table"
        for answer in [
            table.send("host", "hand_over", id="once", player=0),
            table.send("host", "lock", id="earlier"),
            table.send("stranger", "hand_over", id="once", player=1),
        ]:
            assert refused(answer) == (401, "bad_token")


@pytest.mark.parametrize("type", types_of(ClubCommand))
@pytest.mark.parametrize("season", [None, 1])
def test_every_command_of_a_club(site, type, season):
    def organise(**command):
        path = f"/clubs/{site.club}/commands"
        return site.ask(site.organiser, path, season=season, **command).raise_for_status().json()

    table = site.table("Ada", "Ben", "Noa", club=site.club, pause=99)
    table.finish_hand()
    ada, ben, noa = [each["member"] for each in site.get(f"/clubs/{site.club}").json()["members"]]
    organise(type="merge", member=noa, into=ada)
    fields = {
        "rename": {"member": ben, "name": "New"},
        "merge": {"member": ben, "into": ada, "name": "New"},
        "separate": {"member": ada},
        "strike_off": {"table": table.id},
        "count": {"table": table.id},
    }.get(type, {"name": "New"})
    command = {"type": type} | fields
    misspelt = site.ask(site.organiser, f"/clubs/{site.club}/commands", seasn=1, **command)
    assert (misspelt.status_code, misspelt.json()["field"]) == (422, "seasn")
    first = organise(**command)
    assert organise(**command) == first
    assert len(first["seasons"]) == 1 + (type == "new_season")


def test_making_a_club_gives_the_same_one_until_it_is_used(site):
    def make(token, name):
        return site.ask(token, "/clubs", name=name).json()["club"]

    assert make(site.organiser, "Club") == site.club
    assert site.club not in (make(site.organiser, "Another"), make(site.profile(), "Club"))
    host(site)
    assert make(site.organiser, "Club") != site.club


@pytest.mark.parametrize("fault", [{"name": " "}, {"name": "x" * 25}, {"stakes": "40/20"}])
def test_a_host_form_that_is_refused_leaves_no_game(site, fault):
    assert host(site, **fault).json()["field"] in fault
    assert (running(site), site.lobby.database.games) == ([], 0)


def test_a_host_form_that_is_sent_many_times_at_once_makes_one_game_and_one_seat(site):
    with ThreadPoolExecutor(4) as pool:
        (made,) = set(pool.map(lambda _: host(site).text, range(4)))
    made = json.loads(made)
    assert running(site) == [made["table"]]
    table = Table(site, made["table"], made["host_token"])
    table.tokens["Ada"] = made["token"]
    table.join("Ben")
    assert host(site).json() == made and table.view("Ada")["you"] == 0
    assert table.sign_in(site.organiser, "Ada")["host_token"] and len(table.view()["seats"]) == 2


def test_a_host_form_that_is_changed_before_its_retry_replaces_only_an_unused_game(site):
    host(site, stakes="1/2")
    made = host(site, stakes="2/4").json()
    table = Table(site, made["table"], made["host_token"])
    assert running(site) == [table.id] and table.view()["settings"]["big_bet"] == 4
    table.join("Ben")
    assert refused(host(site, stakes="3/6")) == (409, "id_reused")
    table.do("host", "start")
    assert refused(host(site, stakes="2/4")) == (409, "id_reused")
    assert table.view()["hand"] and site.lobby.database.games == 1


def test_a_guest_who_joins_as_a_game_is_being_replaced_keeps_it(site, monkeypatch):
    async def after_ben_has_joined(stored, *which):
        await (await site.lobby.room(stored.id)).join("Ben", None, None, False)
        return await receipt(stored, *which)

    made, receipt = host(site, stakes="1/2").json(), StoredGame.receipt
    monkeypatch.setattr(StoredGame, "receipt", after_ben_has_joined)
    assert refused(host(site, stakes="2/4")) == (409, "id_reused")
    assert Table(site, made["table"], None).seat("Ben")


def test_one_secret_gives_two_profiles_two_games(site):
    theirs = site.ask(site.profile(), "/tables", secret=SECRET).json()
    assert host(site).json()["table"] != theirs["table"]


def test_the_same_game_again_is_one_game_for_all_the_hosts_devices(site):
    table = site.table("Ada", "Ben", host=site.organiser, club=site.club)
    table.do("host", "end", now=True)
    tablet = site.profile(site.ask(site.organiser, "/profile/codes").json()["code"])
    tokens = table.tokens["host"], table.sign_in(tablet, "tablet")["host_token"]
    games = [Table(site, **site.ask(token, f"{table.path}/again").json()) for token in tokens]
    for game in games:
        assert running(site) == [game.id] and game.send("host", "lock").is_success
