"""Data that a release wrote must open whole for good. Never regenerate the files in stored/."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from support.documents import facts
from support.serving import saved_table, serving

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import FILE_NAME

FORMAT_1 = Path(__file__).with_name("stored") / "format-1"


def test_a_format_1_database_resumes_its_hands(tmp_path):
    shutil.copy(FORMAT_1 / FILE_NAME, tmp_path)
    with serving(tmp_path) as site:
        for saved in json.loads((FORMAT_1 / "tables.json").read_text("utf-8")):
            table = saved_table(site, saved)
            view = table.view("Ada")
            assert (view["settings"]["variant"], view["hand"]["variant"], view["mix"]) == (
                "high",
                "high",
                None,
            )
            assert set(facts(saved["view"])) <= set(facts(view))
            assert [seat["cards"] for seat in view["seats"]] == [
                s["cards"] for s in saved["view"]["seats"]
            ]
            name, move = saved["last_command"]
            assert table.do(name, "act", **move).json() == {"turn": view["turn"]}
            # Its receipts hold no content, so they match any.
            assert table.do(name, "sit_out", id=move["id"]).json() == {"turn": view["turn"]}
            assert table.view("Ada") == view
            table.do("host", "end")
            table.finish_hand()
            assert [row["net"] for row in table.view()["standings"]] == saved["nets_if_all_call"]
            hands = read_text(table.get("Ada", "/hands.phhs").text, "")
            assert [history.replay(hand).status for hand in hands] == ["verified"] * 3


def test_a_format_1_game_is_written_in_the_latest_at_its_next_change_and_reads_the_same(tmp_path):
    shutil.copy(FORMAT_1 / FILE_NAME, tmp_path)
    saved, _ = json.loads((FORMAT_1 / "tables.json").read_text("utf-8"))
    with serving(tmp_path) as site:
        table = saved_table(site, saved)
        before = [table.view(name) for name in table.tokens], table.get("בן", "/hands.phhs").text
        table.do("host", "show_dead")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        found = db.execute("SELECT format FROM games ORDER BY format").fetchall()
        assert found == [(1,), (formats.LATEST,)]
    with serving(tmp_path) as table.site:
        views = [table.view(name) for name in table.tokens]
        assert (views, table.get("בן", "/hands.phhs").text) == before


def test_its_players_count_as_having_played_and_its_copy_is_kept(tmp_path):
    shutil.copy(FORMAT_1 / FILE_NAME, tmp_path)
    with serving(tmp_path) as site:
        site.call(site.lobby.resume_and_mend())
        page = site.read(site.become_owner(), "/owner").json()
    assert (page["damaged"], len(page["games"])) == ([], 2)
    assert {score["played"] for game in page["games"] for score in game["scores"]} == {True}
    assert (tmp_path / f"{FILE_NAME}.format-1").exists()


def test_a_format_1_history_replays_to_the_same_nets():
    replays = [history.replay(record) for record in history.read(FORMAT_1 / "hands.phhs")]
    found = [[each.status, *map(str, each.net)] for each in replays]
    assert found == json.loads((FORMAT_1 / "nets.json").read_text("utf-8"))


def test_a_hand_that_is_stored_in_both_formats_is_downloaded_once(tmp_path):
    """That comes of showing cards after the last hand that the first release dealt."""
    shutil.copy(FORMAT_1 / FILE_NAME, tmp_path)
    saved, _ = json.loads((FORMAT_1 / "tables.json").read_text("utf-8"))
    with serving(tmp_path) as site:
        table = saved_table(site, saved)
        table.do("host", "end")
        table.finish_hand()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.execute("UPDATE hands SET number = number - 1")
    with serving(tmp_path) as table.site:
        hands = read_text(table.get("Ada", "/hands.phhs").text, "")
        assert [hand.hand for hand in hands] == [1, 2]
