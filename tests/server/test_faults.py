"""The health route, and the log."""

import asyncio
import logging

import pytest
from support.serving import eventually, refused, serving

from sevenstud.server import limits, log
from sevenstud.server.games.game import Game
from sevenstud.server.storage import database


@pytest.fixture
def logged(tmp_path):
    with log.logging_to(tmp_path):
        yield lambda: (tmp_path / log.FILE_NAME).read_text("utf-8")


def test_the_server_is_unhealthy_from_a_failed_write_until_one_works(tmp_path, logged, monkeypatch):
    with serving(tmp_path) as site:
        owner = site.become_owner()
        assert site.get("/health").json() == {"status": "ok"} and site.head("/health").is_success
        site.lobby.database._db.execute("PRAGMA query_only = ON")
        site.post("/tables")
        site.lobby.database._db.execute("PRAGMA query_only = OFF")
        assert refused(site.get("/health")) == (503, "storage_failed")
        monkeypatch.setattr(database, "UNWELL_FOR", 0)
        site.lobby.database._db.execute("PRAGMA query_only = ON")
        assert refused(site.get("/health")) == (503, "storage_failed")
        site.lobby.database._db.execute("PRAGMA query_only = OFF")
        assert site.get("/health").is_success
        (fault,) = site.read(owner, "/owner").json()["faults"]
    assert fault["text"] == "The database failed: attempt to write a readonly database."


def test_a_fault_is_logged_with_its_place_and_without_its_words(tmp_path, logged, monkeypatch):
    with serving(tmp_path) as site:
        table = site.table("Ada", "Ben", timer=300)
        secrets = [*table.tokens.values(), table.id, "Ada", "[As Kd]"]

        def fail(*_, **__):
            try:
                raise ExceptionGroup(str(secrets), [KeyError(secrets)])
            except ExceptionGroup as error:
                raise ZeroDivisionError(secrets) from error

        monkeypatch.setattr(Game, "act", fail)
        name, move = table.next_move()
        assert refused(table.send(name, "act", **move)) == (500, "server_error")
        eventually(lambda: "KeyError" in logged())
        table.skip_time()
        eventually(lambda: table.view()["trouble"] == "server_error")
    assert f"ERROR Table {table.id[:6]} could not go on. [ZeroDivisionError]" in logged()
    assert "ERROR Exception in ASGI application [ZeroDivisionError]" in logged()
    assert "test_faults.py" in logged()
    assert [secret for secret in secrets if secret in logged()] == []


def test_neither_a_library_nor_a_task_puts_a_value_there(logged):
    async def fail():
        raise ValueError("secret")

    async def run():
        asyncio.get_running_loop().call_soon(int, "secret")
        await asyncio.wait([log.in_background(fail(), "A chore")])

    asyncio.run(run())
    logging.getLogger("uvicorn.error").error("Refused %s", "secret")
    assert "A chore has stopped. [ValueError]" in logged() and "in callback int" in logged()
    assert "secret" not in logged()


def test_repeats_are_left_out_and_the_files_stay_small(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 500)
    with log.logging_to(tmp_path):
        for number in range(400):
            log.log.error("Fault %d.", number // 4)
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 1500
    texts = [fault.text for fault in log.latest_faults(tmp_path)]
    assert texts == [f"Fault {number}." for number in range(99, 89, -1)]


def test_one_fault_at_many_tables_is_written_once(logged):
    for table in range(5):
        try:
            raise KeyError
        except KeyError:
            log.log.exception("Table %d could not go on.", table)
    assert logged().count("ERROR") == 1


def test_a_damaged_row_is_not_quoted_and_leaves_the_owners_page_open(tmp_path, logged):
    with serving(tmp_path) as site:
        owner, table, other = site.become_owner(), site.table(), site.table()
        for damage in [
            "UPDATE games SET state = 'As Kd' || CAST(x'ff' AS TEXT) WHERE id = ?",
            "UPDATE summaries SET summary = '{' WHERE game = ?",
        ]:
            site.call(site.lobby.database.write(damage, table.id))
        answer, page = table.get(), site.read(owner, "/owner").json()
    assert refused(answer) == (503, "storage_failed") and "As Kd" not in answer.text + logged()
    assert [game["table"] for game in page["games"]] == [other.id]
    assert page["faults"][0]["text"] == f"The data of table {table.id[:6]} is damaged."
