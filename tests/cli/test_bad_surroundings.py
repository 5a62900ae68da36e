"""Full disks, closed pipes and the like: a quick message, no traceback, and nothing lost."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support.histories import HANDS
from support.serving import refused, serving

from sevenstud import history
from sevenstud.server.storage.database import FILE_NAME, Database

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="it uses Linux's devices and limits"
)
COMMAND = [sys.executable, "-m", "sevenstud"]


def run_with_room_for(size, folder, *arguments):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [*COMMAND, *arguments],
        input=b"c\n" * 200,
        cwd=folder,
        env=environment,
        capture_output=True,
        preexec_fn=limit,
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert b"Cannot write" in done.stderr


@pytest.mark.slow
def test_a_full_disk_leaves_only_whole_hands_in_a_saved_game(tmp_path):
    run_with_room_for(4000, tmp_path, "play", "--bots=rookie", "--seed=1", "--save=a.phhs")
    statuses = [history.replay(record).status for record in history.read(tmp_path)]
    assert set(statuses) == {"verified"}


@pytest.mark.slow
def test_a_full_disk_leaves_no_half_converted_file(tmp_path):
    run_with_room_for(1000, tmp_path, "convert", HANDS, "-o", "a.phhs")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("flags", [[], ["--json"]])
@pytest.mark.slow
def test_a_closed_pipe_or_a_full_output_ends_the_command_cleanly(flags):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed, Path("/dev/full").open("wb") as full:
        for output, cause in ((closed, ""), (full, r".*: No space left on device\.\n")):
            command = [*COMMAND, "replay", *flags, HANDS]
            done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, encoding="utf-8")
            assert done.returncode == 1 and re.fullmatch(cause, done.stderr), done.stderr


def test_what_is_not_a_file_is_not_written_over(sevenstud, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for target in (".", "pipe", "no/folder.phhs"):
        assert "Cannot write" in sevenstud("convert", HANDS, "-o", target, status=1).stderr
    assert (tmp_path / "pipe").is_fifo()


def test_an_endless_input_is_refused(sevenstud):
    assert "at most 50 MB" in sevenstud("stats", "/dev/zero", status=1).stderr


def test_an_unusable_data_folder_is_named(sevenstud, tmp_path):
    (tmp_path / "file").touch()
    done = sevenstud("serve", "--port=0", "--no-browser", "--data=file/data", status=1)
    assert "Cannot use file/data" in done.stderr


def test_a_damaged_database_is_refused_and_a_damaged_table_costs_only_itself(tmp_path):
    with serving(tmp_path) as site:
        good, bad = site.table("Ada", "Ben"), site.table("Ada", "Ben")
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE games SET state = '{' WHERE id = ?", [bad.id])
    with serving(tmp_path) as good.site:
        bad.site = good.site
        assert refused(bad.get()) == (503, "storage_failed")
        good.finish_hand()
    damaged = path.read_bytes()[:4096] + b"\xff" * 4096 + path.read_bytes()[8192:]
    path.write_bytes(damaged)
    with pytest.raises(ValueError, match=r"damaged|malformed"):
        Database(tmp_path)
    assert path.read_bytes() == damaged
