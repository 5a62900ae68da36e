"""Format 3, and what its migration makes of format 2's people. Never regenerate stored/."""

import json
import re
import shutil
import sqlite3
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random

import pytest
from support.documents import facts
from support.serving import eventually, refused, saved_table, serving
from support.witness import Witness

from sevenstud import history
from sevenstud.history.formats import read_text
from sevenstud.rules import HOUSE_RULES
from sevenstud.server.storage import formats
from sevenstud.server.storage.database import FILE_NAME, Database
from sevenstud.server.storage.hands import look_for_damage

STORED = Path(__file__).with_name("stored")
FOLLOWS_THE_CLOCK = re.compile(r"^/running/|/current = ")
# The same evening, as version 0.2 stored it and as format 3 does.
BOTH = pytest.mark.parametrize("fixture", ["format-2-people", "format-3"])


@contextmanager
def opened(fixture, tmp_path):
    saved = json.loads((STORED / fixture / "saved.json").read_text("utf-8"))
    shutil.copy(STORED / fixture / FILE_NAME, tmp_path)
    with serving(tmp_path) as site:
        site.call(site.lobby.resume_and_mend())
        for game in saved["games"].values():
            assert site.get(f"/tables/{game['id']}/log").is_success
        assert not site.lobby.database.damaged
        yield site, saved, {name: saved_table(site, game) for name, game in saved["games"].items()}


def rows_of(path):
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}


def test_each_stored_document_is_written_again_byte_for_byte(tmp_path):
    rows = rows_of(shutil.copy(STORED / "format-3" / FILE_NAME, tmp_path))
    pairs = []
    for id, text, format in rows["games"]:
        tables = [row[-1] for row in sorted(rows["tables"]) if row[0] == id]
        game = formats.read_game(format, text.encode(), [each.encode() for each in tables])
        pairs.append((text, formats.write_game(game)))
        pairs += zip(tables, map(formats.write_table, game.tables), strict=True)
    for name, read, write in [
        ("hands", formats.read_hand, formats.write_hand),
        ("summaries", formats.read_summary, formats.write_summary),
        ("clubs", partial(formats.read_club, 3), formats.write_club),
    ]:
        assert rows[name]
        pairs += [(row[-1], write(read(row[-1]))) for row in rows[name]]
    stored, again = ["\n".join(texts) for texts in zip(*pairs, strict=True)]
    for rule in [rule for rule in HOUSE_RULES if rule.name not in stored]:  # It is newer.
        again = again.replace(f',"{rule.name}":{json.dumps(rule.usual)}', "")
    assert again == stored


@pytest.mark.parametrize("fixture", ["format-2", "format-2-people"])
def test_the_migration_from_format_2_only_adds(tmp_path, fixture):
    shutil.copy(STORED / fixture / FILE_NAME, tmp_path)
    with Database(tmp_path) as database:
        assert database.old_copy.name == f"{FILE_NAME}.format-2"
    before, after = rows_of(database.old_copy), rows_of(tmp_path / FILE_NAME)
    for (id, was, _), (_, state, format) in zip(before.pop("games"), after["games"], strict=True):
        hands = [json.loads(row[-1]) for row in before["hands"] if row[0] == id]
        dealt_in = {who for hand in hands for who in hand["players"]}
        now = json.loads(state)
        assert (format, set(now.pop("dealt_in")), now.pop("have_left")) == (3, dealt_in, [])
        assert now == json.loads(was)
    assert [(*row, None) for row in before.pop("receipts")] == after["receipts"]
    assert set(before.pop("server")) < set(after["server"])
    assert before.items() <= after.items()


@pytest.mark.parametrize("state", ["{", "[]", '{"contest": 1}'])
def test_a_damaged_game_or_hand_does_not_stop_the_migration(tmp_path, state):
    shutil.copy(STORED / "format-2" / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        first, second = [id for (id,) in db.execute("SELECT DISTINCT game FROM hands LIMIT 2")]
        db.execute("UPDATE games SET state = ? WHERE id = ?", (state, first))
        db.execute("UPDATE hands SET hand = '{' WHERE game = ? AND number = 1", [second])
    with serving(tmp_path) as site:
        site.call(site.lobby.resume_and_mend())
        site.call(look_for_damage(site.lobby.database, second))
        assert site.lobby.database.damaged == {first, second}
        assert site.get(f"/tables/{second}").is_success


@BOTH
def test_the_season_counts_those_who_played_and_a_merge_can_be_undone(tmp_path, fixture):
    def by_name(club):
        return {each["name"].split()[0]: each for each in club["members"] if each["cash_games"]}

    with opened(fixture, tmp_path) as (site, saved, _):
        path = f"/clubs/{saved['club']}"
        members = by_name(site.get(path).json())
        nets = {name: each["nets"] for name, each in members.items()}
        assert nets == {"בן": [60, -80], "Noa": [-15, 160], "Ada": [-45, -80]}
        merges = members["Ada"]["merges"]
        assert [each["name"] for each in merges] == ["Phone", "Tablet"]
        which = {"member": merges[0]["member"], "into": merges[0]["into"]}
        after = site.ask(saved["profiles"]["Ada"], f"{path}/commands", type="separate", **which)
        after = by_name(after.json())
        assert (after["Ada"]["nets"], after["Phone"]["nets"]) == ([-30, -80], [-15, 0])


@BOTH
def test_a_seat_that_was_being_given_back_is_lost_to_its_old_token(tmp_path, fixture):
    with opened(fixture, tmp_path) as (_, _, games):
        table = games["given_back"]
        assert refused(table.get("בן")) == (401, "bad_token")
        assert table.view("tablet")["from_next_hand"]
        while eventually(lambda: [name] if (name := table.to_act()) != "בן" else None) != [None]:
            table.move()
        table.next_hand()
        assert table.view("tablet")["hand"]["own_cards"]
        hands = read_text(table.get("Ada", "/hands.phhs").text, "")
        assert [history.replay(hand).status for hand in hands] == ["verified"] * 2


@BOTH
def test_the_next_game_has_the_lock_the_mute_and_the_removal(tmp_path, fixture):
    with opened(fixture, tmp_path) as (site, saved, games):
        ended, people = games["ended"], saved["profiles"]
        made = site.ask(ended.tokens["host"], f"{ended.path}/again").json()
        table = saved_table(site, {"id": made["table"], "tokens": {}})
        assert refused(table.join("Gal")) == (403, "table_locked")
        assert refused(table.join("Noa", people["Noa"])) == (403, "removed")
        assert table.join("בן", people["בן"]).is_success
        assert refused(table.send("בן", "chat", text="hello")) == (403, "muted")


def test_format_3_reads_as_it_did_and_its_tournament_is_played_to_the_end(tmp_path):
    with opened("format-3", tmp_path) as (site, saved, games):
        for each in saved["answers"]:
            now = site.read(each["token"], each["route"]).raise_for_status().json()
            lost = set(facts(each["answer"])) - set(facts(now))
            assert [fact for fact in lost if not FOLLOWS_THE_CLOCK.search(fact)] == []
        lost_phone = saved["lost_phone"]
        assert refused(site.read(lost_phone, "/profile")) == (401, "bad_token")
        table, retry = games["tournament"], saved["handing_over"]
        assert [each.has_left for each in table.room.game.contest.players] == [False] * 3 + [True]
        table.do("Dan", "sit_in")
        assert table.do("host", **retry["command"]).json() == retry["answer"]
        table.tokens["host"] = table.tokens["בן"]
        table.do("host", "start")
        witness = Witness(table, Random(1), stack=200)  # It counts the chips at each step.
        while table.view()["status"] != "ended":
            witness.step()
