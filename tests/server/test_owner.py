"""What the owner sees and may do, and the tables that go by themselves."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from support import ROOT
from support.serving import Table, eventually, refused, serving
from websockets.exceptions import ConnectionClosed

from sevenstud.server import limits
from sevenstud.server.storage import removal
from sevenstud.server.storage.database import FILE_NAME
from sevenstud.server.tables import lobby

DAY = 24 * 3600


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path) as site:
        site.owner = site.become_owner()
        yield site


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


def days_pass(folder, days):
    sql(folder, "UPDATE unplayed SET visited = visited - ?", days * DAY)
    sql(folder, "UPDATE server SET value = value - ? WHERE setting = 'back_since'", days * DAY)


def stored(folder):
    return {id for (id,) in sql(folder, "SELECT id FROM games")}


def rows_of(folder, id):
    query = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'game'"
    parts = [name for (name,) in sql(folder, query)]
    assert sorted(parts) == sorted(removal.PARTS)
    return [part for part in parts if sql(folder, f"SELECT 1 FROM {part} WHERE game = ?", id)]


def test_only_a_table_with_no_hand_and_no_visit_for_30_days_expires(tmp_path):
    with serving(tmp_path) as site:
        never_opened, seated, visited = site.table(), site.table("Ada", start=False), site.table()
        in_a_hand, called_off, played = (site.table("Ada", "Ben", timer=0) for _ in range(3))
        called_off.do("host", "end", now=True)
        played.finish_hand()
    everything = stored(tmp_path)
    days_pass(tmp_path, 29.9)
    with serving(tmp_path) as visited.site:
        visited.site.call(visited.site.lobby.expire())
        assert stored(tmp_path) == everything
        visited.view()
    days_pass(tmp_path, 0.2)
    with serving(tmp_path) as site:
        site.call(site.lobby.expire())
        assert stored(tmp_path) == {visited.id, in_a_hand.id, called_off.id, played.id}
        assert site.lobby.database.games == 4
        assert refused(site.get(never_opened.path)) == (404, "no_such_table")
    assert rows_of(tmp_path, seated.id) == []


def test_expiry_runs_by_itself_makes_room_and_spares_a_table_that_is_watched(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "IDLE_AFTER", 0.2)
    monkeypatch.setattr(limits, "STORED_TABLES", 2)
    with serving(tmp_path) as site:
        watched, _ = site.table(), site.table()
        assert refused(site.post("/tables")) == (429, "too_many_tables")
        with watched.socket() as live:
            live.recv(20)

            async def has_expired():
                async with site.lobby._loading:  # No month passes in the middle of a sweep.
                    days_pass(tmp_path, 31)
                return site.lobby.database.games < 2

            eventually(lambda: site.call(has_expired()))
            assert stored(tmp_path) == {watched.id}
        assert site.post("/tables").is_success


def test_the_first_releases_tables_are_listed_and_their_30_days_begin_at_the_upgrade(tmp_path):
    shutil.copy(ROOT / "tests/compat/stored/format-1" / FILE_NAME, tmp_path)
    played = stored(tmp_path)
    unplayed = "json_set(json_remove(state, '$.hand'), '$.hands', 0, '$.status', 'waiting')"
    sql(tmp_path, f"INSERT INTO games SELECT 'unplayed', {unplayed} FROM games LIMIT 1")
    sql(tmp_path, "INSERT INTO games VALUES ('damaged', '{')")
    with serving(tmp_path) as site:
        owner = site.become_owner()
        site.call(site.lobby.resume_and_mend())
        games = site.read(owner, "/owner").json()["games"]
        assert {game["table"] for game in games} == {*played, "unplayed"}
        assert {game["opened"] for game in games} == {None}
        for days, left in [(0, {"unplayed"}), (29.9, {"unplayed"}), (0.2, set())]:
            days_pass(tmp_path, days)
            site.call(site.lobby.expire())
            assert stored(tmp_path) == {*played, "damaged", *left}
        site.ask(owner, "/owner/removal", table="damaged").raise_for_status()
        assert stored(tmp_path) == played


def test_days_in_a_backup_or_with_the_server_off_make_no_table_expire(tmp_path):
    with serving(tmp_path) as site:
        table = site.table()
        site.call(site.lobby.expire())
    days_pass(tmp_path, 100)
    sql(tmp_path, "UPDATE server SET value = value - ? WHERE setting = 'last_running'", 100 * DAY)
    with serving(tmp_path) as site:
        for days, left in [(0, {table.id}), (29.9, {table.id}), (0.2, set())]:
            days_pass(tmp_path, days)
            site.call(site.lobby.expire())
            assert stored(tmp_path) == left


def test_he_sees_what_is_running_and_pages_through_the_rest(site, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_LISTED", 2)
    first, second, busy = site.table(), site.table(), site.table("Ada", "Ben", timer=0)
    with busy.socket("Ada") as live:
        live.recv(20)
        pages = [site.read(site.owner, f"/owner?page={page}").json() for page in (1, 2)]
    (running,) = pages[0]["running"]
    assert (running["game"]["table"], running["connected"]) == (busy.id, 1)
    listed = [[game["table"] for game in page["games"]] for page in pages]
    assert listed == [[busy.id, second.id], [first.id]]
    assert (pages[0]["stored"], pages[0]["pages"]) == (3, 2)


@pytest.mark.parametrize("tournament", [None, {}])
def test_ending_a_game_gives_the_pot_back_and_keeps_the_results(site, tournament):
    table = site.table("Ada", "Ben", timer=0, tournament=tournament)
    table.finish_hand()
    nets = eventually(lambda: (v := table.view())["hand"]["number"] == 2 and v["standings"])
    table.move()
    for _ in range(2):
        site.ask(site.owner, "/owner/ending", table=table.id).raise_for_status()
        assert site.read(site.owner, "/owner").json()["running"] == []
    view = table.view()
    assert (view["status"], view["standings"]) == ("ended", nets)
    assert [each["kind"] for each in view["announcements"]] == ["owner_ended"]


def test_a_deleted_game_leaves_no_row_socket_or_place_in_a_season(site, tmp_path):
    club = site.ask(site.owner, "/clubs", name="Club").json()["club"]
    table, other = (site.table("Ada", "Ben", club=club, host=site.owner) for _ in range(2))
    for each in (table, other):
        each.finish_hand()
        each.do("Ada", "chat", text="hello")
        each.code_for(0)
    room, kept = table.room, rows_of(tmp_path, other.id)
    with table.socket("Ada") as live, pytest.raises(ConnectionClosed, match="no_such_table"):
        live.recv(20)
        site.ask(site.owner, "/owner/removal", table=table.id).raise_for_status()
        assert site.read(site.owner, "/owner").json()["stored"] == 1
        while True:
            live.recv(20)
    with pytest.raises(ValueError, match="no such table"):  # as one that waited for the lock
        site.call(room.change(lambda game: game.announce("locked")))
    assert (stored(tmp_path), rows_of(tmp_path, table.id)) == ({other.id}, [])
    assert rows_of(tmp_path, other.id) == kept
    assert [game["table"] for game in site.get(f"/clubs/{club}").json()["games"]] == [other.id]
    assert refused(site.ask(site.owner, "/owner/removal", table=table.id))[0] == 404


@pytest.mark.parametrize("is_in_memory", [True, False])
def test_a_game_whose_next_one_has_gone_can_be_opened_again(tmp_path, is_in_memory):
    with serving(tmp_path) as site:
        owner, table = site.become_owner(), site.table("Ada", "Ben")
        table.do("host", "end", now=True)
        following = site.ask(table.tokens["host"], f"{table.path}/again").json()["table"]
    with serving(tmp_path) as table.site:
        assert not is_in_memory or table.view()["next_game"] == following
        table.site.ask(owner, "/owner/removal", table=following).raise_for_status()
        assert table.view()["next_game"] is None
        assert table.site.ask(table.tokens["host"], f"{table.path}/again").is_success


def test_he_can_keep_the_opening_of_tables_to_himself(tmp_path):
    with serving(tmp_path) as site:
        owner, guest = site.become_owner(), site.profile()
        guests = site.table(host=guest)
        site.ask(owner, "/owner/settings", open_to_all=False)
    with serving(tmp_path) as site:
        assert site.get("/server").json()["open_to_all"] is False
        for token, route in [
            (None, "/tables"),
            (guest, "/tables"),
            (guests.tokens["host"], f"{guests.path}/again"),
        ]:
            assert refused(site.ask(token, route)) == (403, "owner_opens")
        his = site.table("Ada", "Ben", host=owner)
        again = site.ask(his.tokens["host"], f"{his.path}/again").json()
        assert Table(site, **again).join("Noa", guest).is_success
        site.ask(owner, "/owner/settings", open_to_all=True)
        assert site.post("/tables").is_success


def test_the_command_prints_a_link_that_works_for_ten_minutes(site, sevenstud, tmp_path):
    assert "No server has run" in sevenstud("owner", "--data=none", status=1).stderr
    site.call(site.parts.owner.note_address("https://stud.example.org"))
    url, _, token = sevenstud("owner", "--data=.").stdout.strip().partition("#token=")
    assert url == "https://stud.example.org/owner"
    assert site.ask(site.profile(), "/owner", token=token).is_success
    assert refused(site.read(site.owner, "/owner")) == (403, "owner_only")
    ((link,),) = sql(tmp_path, "SELECT value FROM server WHERE setting = 'owners_link'")
    key, expires = link.split()
    assert token not in link
    sql(tmp_path, "REPLACE INTO server VALUES ('owners_link', ?)", f"{key} {float(expires) - 600}")
    assert refused(site.ask(site.owner, "/owner", token=token)) == (403, "owner_only")
