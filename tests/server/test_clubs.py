"""A club's games, its season's table, and its organiser's changes."""

import csv
from dataclasses import replace

import pytest
from support.deals import LADDER, deck_for
from support.serving import Table, eventually, refused, seeded, serving

from sevenstud.bots.moves import give_up
from sevenstud.server import limits
from sevenstud.server.games.game import InClub
from sevenstud.server.games.joining import TokenIssuer, add_bot
from sevenstud.server.games.settings import game_from
from sevenstud.server.tables import autoplay, presence
from sevenstud.wire.settings import NewTable


@pytest.fixture
def site(tmp_path):
    """The second to sit down wins a cash game's first hand."""
    with serving(tmp_path, lambda: deck_for(LADDER[0], LADDER[3])) as site:
        site.organiser = site.profile()
        site.club = site.ask(site.organiser, "/clubs", name=" חמישי Stud ").json()["club"]
        yield site


def night(site, players, end=True, **settings):
    table = site.table(start=False, club=site.club, pause=99, **settings)
    for name, device in players.items():
        table.join(name, device)
    table.do("host", "start")
    table.finish_hand()
    if end:
        table.do("host", "end")
    return table


def club(site, device=None, query=""):
    return site.read(device, f"/clubs/{site.club}{query}").json()


def organise(site, type, **fields):
    answer = site.ask(site.organiser, f"/clubs/{site.club}/commands", type=type, **fields)
    return answer.raise_for_status().json()


def nets(view):
    return {member["name"]: member["nets"] for member in view["members"]}


def test_a_season_adds_up_each_persons_nets_by_currency_and_his_points(site):
    ada, ben = site.profile(), site.profile()
    night(site, {"Ada": ada, "Ben": ben})
    night(site, {"Ada": ada, "Ben": ben}, stakes="0.20/0.40")
    night(site, {"Ben": ben, "Ada": ada}, stakes="$2/$4")
    night(site, {"Ada": ada, "Ben": ben}, tournament={})
    running = night(site, {"=Adele": ada, "Ben": ben}, end=False, tournament={})
    site.table("Not", "Ours").finish_hand()

    view = club(site, ada)
    assert (view["name"], view["is_organiser"]) == ("חמישי Stud", False)
    assert [game["table"] for game in view["running"]] == [running.id]
    assert view["currencies"] == [{"currency": "", "decimals": 2}, {"currency": "$", "decimals": 2}]
    assert nets(view) == {"=Adele": [-1515, 150], "Ben": [1515, -150]}
    assert [(each["points"], each["wins"]) for each in view["members"]] == [(200, 1), (0, 0)]
    assert view["you"] == next(
        each["member"] for each in view["members"] if each["name"] == "=Adele"
    )
    assert running.view()["club"] == site.club

    text = site.get(f"/clubs/{site.club}/season.csv").content.decode("utf-8-sig")
    rows = {
        row["name"]: (row["net"], row["net $"], row["cash_games"])
        for row in csv.DictReader(text.splitlines())
    }
    assert rows == {"'=Adele": ("-15.15", "1.50", "3"), "Ben": ("15.15", "-1.50", "3")}
    profile = site.read(ben, "/profile").json()
    assert [each["club"] for each in profile["clubs"]] == [site.club]
    assert [game["scores"][0]["net"] for game in profile["games"]] == [None, None, -150, 15, 15]


def test_two_who_are_one_are_merged_renamed_and_can_be_separated(site):
    night(site, {"Ada": site.profile(), "Ben": None})
    night(site, {"Ada's new phone": site.profile(), "BEN": None})
    ids = {each["name"]: each["member"] for each in club(site)["members"]}
    assert len(ids) == 3
    for _ in range(2):
        view = organise(site, "merge", member=ids["Ada's new phone"], into=ids["Ada"])
    assert nets(view) == {"BEN": [30], "Ada": [-30]}
    assert nets(organise(site, "rename", member=ids["BEN"], name="Ben")) == {
        "Ben": [30],
        "Ada": [-30],
    }
    assert nets(organise(site, "separate", member=ids["Ada"]))["Ada"] == [-15]
    for fields in ({"member": ids["Ada"], "into": ids["Ada"]}, {"member": "x", "into": ids["Ada"]}):
        answer = site.ask(site.organiser, f"/clubs/{site.club}/commands", type="merge", **fields)
        assert refused(answer) == (400, "no_such_member")


def test_a_new_season_starts_empty_once_and_the_old_one_stays(site):
    table = night(site, {"Ada": None, "Ben": None})
    unfinished = site.table(club=site.club)
    for _ in range(2):
        view = organise(site, "new_season", season=1, name="Spring")
    assert ([each["name"] for each in view["seasons"]], view["members"]) == ([None, "Spring"], [])
    again = Table(site, **site.ask(table.tokens["host"], f"{table.path}/again").json())
    assert again.view()["club"] == site.club
    assert [game["table"] for game in club(site)["running"]] == [again.id, unfinished.id]
    assert nets(club(site, query="?season=1")) == {"Ben": [15], "Ada": [-15]}
    assert refused(site.get(f"/clubs/{site.club}?season=3")) == (404, "not_found")


def test_any_season_is_renamed_and_an_empty_name_brings_its_number_back(site):
    def names(**fields):
        return [each["name"] for each in organise(site, "rename_season", **fields)["seasons"]]

    def refusal(device, **fields):
        path = f"/clubs/{site.club}/commands"
        return refused(site.ask(device, path, type="rename_season", **fields))

    organise(site, "new_season", season=1, name="Spring")
    assert names(season=1, name=" Winter ") == ["Winter", "Spring"]
    assert names(season=2, name=" ") == ["Winter", None]
    assert refusal(site.organiser, season=3, name="Summer") == (404, "not_found")
    assert refusal(site.organiser, season=1, name="x" * 41) == (400, "bad_name")
    assert names(name="Summer") == ["Winter", "Summer"]
    assert refusal(site.profile(), season=1, name="Mine") == (403, "organiser_only")


def test_a_game_that_is_struck_off_is_listed_and_does_not_count(site):
    table = night(site, {"Ada": None, "Ben": None})
    view = organise(site, "strike_off", table=table.id)
    assert ([game["counts"] for game in view["games"]], view["members"]) == ([False], [])
    assert len(organise(site, "count", table=table.id)["members"]) == 2


def test_a_club_must_exist_and_a_season_holds_so_many_games(site, monkeypatch):
    assert refused(site.post("/tables", json={"club": "nowhere"})) == (404, "no_such_club")
    monkeypatch.setattr(limits, "GAMES_A_SEASON", 1)
    site.table(club=site.club)
    assert refused(site.post("/tables", json={"club": site.club})) == (409, "season_full")


def test_the_owner_can_take_a_club_whose_organiser_is_gone(site):
    owner = site.profile()
    site.ask(owner, "/owner", token=site.owners_token())
    site.ask(owner, "/owner/roles", club=site.club)
    assert [club(site, each)["is_organiser"] for each in (owner, site.organiser)] == [True, False]


def ids_of(site):
    return {each["name"]: each["member"] for each in club(site)["members"]}


def test_a_member_is_counted_and_ranked_only_in_the_currencies_that_he_played(site):
    night(site, {"Ada": None, "Ben": None}, stakes="$2/$4")
    night(site, {"Noa": None, "Gal": None}, stakes="€2/€4")
    night(site, {"Noa": None, "Ben": None}, stakes="€2/€4")
    members = club(site)["members"]
    assert [(each["name"], each["games_by_currency"], each["nets"]) for each in members] == [
        ("Ben", [1, 1], [150, 150]),
        ("Ada", [1, 0], [-150, 0]),
        ("Gal", [0, 1], [0, 150]),
        ("Noa", [0, 2], [0, -300]),
    ]
    text = site.get(f"/clubs/{site.club}/season.csv").content.decode("utf-8-sig")
    ada = next(row for row in csv.DictReader(text.splitlines()) if row["name"] == "Ada")
    assert [ada[each] for each in ("net $", "net €", "games $", "games €")] == [
        "-1.50",
        "",
        "1",
        "0",
    ]


@pytest.mark.parametrize("tournament", [None, {"late_levels": 3, "prizes": [100]}])
def test_one_who_was_never_dealt_a_card_has_not_played(site, tournament):
    table = night(site, {"Ada": None, "Ben": None}, end=False, tournament=tournament)
    table.join("Noa").raise_for_status()
    table.do("host", "end")
    view = club(site)
    assert [each["name"] for each in view["members"] if each["name"] == "Noa"] == []
    assert [each["cash_games"] + each["tournaments"] for each in view["members"]] == [1, 1]
    (game,) = view["games"]
    assert [each["played"] for each in game["scores"]] == [True, True, False]
    assert game["players"] == (3 if tournament else 2)


def test_one_merge_is_undone_and_the_others_stay(site):
    for name in ("Ada", "Phone", "Tablet"):
        night(site, {name: site.profile(), "Ben": None})
    ids = ids_of(site)
    for name in ("Phone", "Tablet"):
        view = organise(site, "merge", member=ids[name], into=ids["Ada"])
    assert [each["name"] for each in view["members"][1]["merges"]] == ["Phone", "Tablet"]
    path = f"/clubs/{site.club}/commands"
    unclear = site.ask(site.organiser, path, type="separate", member=ids["Ada"])
    assert refused(unclear) == (400, "bad_request") and club(site, site.organiser) == view
    for _ in range(2):
        view = organise(site, "separate", member=ids["Phone"], into=ids["Ada"])
    assert nets(view) == {"Ben": [45], "Phone": [-15], "Ada": [-30]}


def test_undoing_a_merge_brings_back_a_member_with_those_who_were_merged_into_him(site):
    for name in ("Ada", "Phone", "Tablet"):
        night(site, {name: site.profile(), "Ben": None})
    ids = ids_of(site)
    organise(site, "merge", member=ids["Tablet"], into=ids["Phone"])
    assert nets(organise(site, "merge", member=ids["Phone"], into=ids["Ada"]))["Ada"] == [-45]
    view = organise(site, "separate", member=ids["Phone"], into=ids["Ada"])
    assert nets(view) == {"Ben": [45], "Ada": [-15], "Phone": [-30]}


def test_a_merge_takes_the_name_that_was_typed_for_as_long_as_it_lasts(site):
    night(site, {"Ada": site.profile(), "Phone": site.profile()})
    ids = ids_of(site)
    which = {"member": ids["Phone"], "into": ids["Ada"]}
    answer = site.ask(
        site.organiser, f"/clubs/{site.club}/commands", type="merge", name="x" * 25, **which
    )
    assert answer.json()["field"] == "name"
    assert nets(organise(site, "merge", name=" עדה ", **which)) == {"עדה": [0]}
    assert nets(organise(site, "separate", **which)) == {"Phone": [15], "Ada": [-15]}


def with_only_bots_left(game):
    """Ada has one chip, and goes all-in with it until it is lost."""
    game, _ = TokenIssuer("id").join(game, "Ada")
    game = game.with_contest(replace(game.contest, tables=(game.tables[0].set_stack(0, 1),)))
    game = add_bot(add_bot(game, "caller"), "caller")
    game = replace(game, status="running", contest=replace(game.contest, has_begun=True))
    shuffle = seeded(1)
    while 0 in game.contest.left:
        table = game.tables[0]
        if table.playing:
            game = game.act(give_up(table.deal.view(table.to_act)))
        else:
            game = game.deal(shuffle())
    assert len(game.contest.left) == 2
    return game


@pytest.mark.parametrize("pause", [0, 0.01])
@pytest.mark.slow
def test_after_a_restart_bots_play_a_tournament_out_for_its_season(tmp_path, monkeypatch, pause):
    def points():
        return [each["points"] for each in site.get(f"/clubs/{id}").json()["members"]]

    with serving(tmp_path) as site:
        id = site.ask(site.profile(), "/clubs", name="Club").json()["club"]
        structure = {"level_hands": 1, "prizes": [50, 30, 20]}
        game = game_from(NewTable.model_validate({"pause": pause, "tournament": structure}))
        game = replace(with_only_bots_left(game), club=InClub(id, 1))
        site.call(site.lobby.create("id", game, "address"))
        assert points() == [0]
    monkeypatch.setattr(presence, "AWAY_AFTER", 0)  # Nobody counts as looking at it.
    monkeypatch.setattr(autoplay, "BOT_HURRY", 0)
    with serving(tmp_path) as site:
        eventually(lambda: points() == [60], 60)


@pytest.mark.parametrize("restarts", [False, True])
def test_a_tournament_that_its_last_person_leaves_is_played_out(tmp_path, monkeypatch, restarts):
    def points():
        return sum([each["points"] for each in site.get(f"/clubs/{club}").json()["members"]])

    monkeypatch.setattr(autoplay, "BOT_HURRY", 0)
    monkeypatch.setattr(presence, "AWAY_AFTER", 0)
    structure = {"level_hands": 1, "prizes": [50, 30, 20], "fill_to": 3, "bot": "caller"}
    with monkeypatch.context() as until_the_restart, serving(tmp_path) as site:
        if restarts:
            until_the_restart.setattr(autoplay, "seconds_until_due", lambda *_: None)
        club = site.ask(site.profile(), "/clubs", name="Club").json()["club"]
        table = site.table("Ada", club=club, tournament=structure, timer=0)
        table.do("Ada", "leave")
        assert not points() if restarts else eventually(points, 60)
    with serving(tmp_path) as site:
        assert eventually(points, 60) >= 60


def test_one_who_has_timed_out_or_has_come_back_is_waited_for(site):
    table = site.table("Ada", "Ben", tournament={}, timer=1000, pause=1000)
    table.do("Ben", "leave"), table.do("Ada", "leave"), table.do("Ada", "sit_in")
    tournament = table.room.game.tournament
    ada = tournament.players[0]
    for _ in range(2):
        ada = ada.after_move(1, "fold", "timed_out")
    timed_out = replace(tournament, players=(ada, tournament.players[1]))
    assert ada.sitting_out
    for each, is_left in [(tournament, False), (timed_out, False), (timed_out.leave(0), True)]:
        assert presence.is_left_to_bots(table.room.game.with_contest(each)) == is_left
