"""`import`, `library`, and the other commands when they are given no path."""

import json
import re
import signal
import sqlite3
import subprocess
import sys
import time
import zipfile
from collections import Counter
from contextlib import closing, contextmanager
from random import Random

import psutil
import pytest
from support.histories import BOTH, HAND, HANDS, LOW_HANDS
from support.libraries import import_files, many_hands, notes_in
from support.serving import eventually
from support.site_writers import played, written

from sevenstud.study.library import hands
from sevenstud.study.library.database import opened

DATA = "--data=data"


def players(sevenstud, *arguments, status=0):
    return json.loads(sevenstud("stats", "--json", *arguments, status=status).stdout)["players"]


def stored(tmp_path):
    path = (tmp_path / "data" / "library.sqlite3").as_uri()
    try:
        with closing(sqlite3.connect(f"{path}?mode=ro", uri=True)) as db:
            return db.execute("SELECT count(*) FROM hands WHERE status = 4").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


@contextmanager
def importing(tmp_path, *arguments, **details):
    command = [sys.executable, "-m", "sevenstud", "import", DATA, *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with psutil.Popen(command, cwd=tmp_path, **pipes, **details) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def test_the_library_answers_as_the_files_do_and_can_be_exported_and_emptied(sevenstud, tmp_path):
    assert "sevenstud import" in sevenstud("stats", DATA, status=1).stderr
    with zipfile.ZipFile(tmp_path / "old.zip", "w") as archive:
        archive.writestr("all.txt", BOTH)
    assert "9 new, 5 already there" in sevenstud("import", DATA, HANDS, LOW_HANDS, "old.zip").stdout
    assert "Of the verified: 5 already" in sevenstud("import", DATA, HANDS).stdout
    from_files = players(sevenstud, HANDS, LOW_HANDS)
    assert players(sevenstud, DATA) == from_files
    razz = sevenstud("replay", DATA, "--json", "--variant=razz", "--site=full tilt").stdout
    assert [json.loads(line)["hand"] for line in razz.splitlines()] == [402]
    assert "2026-05" in sevenstud("stats", DATA, "--by", "Month").stdout

    sevenstud("library", "export", DATA, "-o", "all.phhs")
    assert "9 already there" in sevenstud("import", DATA, "all.phhs").stdout
    assert (
        "Remove 3 hands"
        in sevenstud("library", "remove", DATA, "--tournament", typed="n\n", status=1).stdout
    )
    assert "Removed 3" in sevenstud("library", "remove", DATA, "--tournament", typed="y\n").stdout
    assert players(sevenstud, DATA) == players(sevenstud, HANDS, LOW_HANDS, "--cash")
    assert "3 new" in sevenstud("import", DATA, HANDS, LOW_HANDS).stdout
    assert ". 0 changed status." in sevenstud("library", "reread", DATA).stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--since=yesterday"], "is not a day"),
        (["--since=2026-05-02", "--until=2026-05-01"], "is after"),
        (["--by=week"], "takes one of"),
        (["--start=pocket rockets"], "big_pair"),
    ],
)
def test_a_filter_that_cannot_be_read_is_refused(sevenstud, flags, cause):
    assert cause in sevenstud("stats", HANDS, *flags, status=2).stderr


@pytest.mark.slow
def test_the_real_hands_twice_over(sevenstud, real_hands):
    replayed = sevenstud("replay", real_hands, "--json", status=1)
    counts = re.sub(r".* kB read\n", "", replayed.stderr).strip()  # A slow run tells its progress.
    for _ in range(2):
        told = sevenstud("import", DATA, real_hands, status=1).stdout
        assert counts and told.startswith(counts)
        assert players(sevenstud, DATA) == players(sevenstud, real_hands, status=1)

    def distinct(printed):
        lines = map(json.loads, printed.splitlines())
        return Counter(
            json.dumps([e["hand"], e["status"], e["net"]])
            for e in lines
            if e["players"] or e["hand"]
        )

    assert distinct(sevenstud("replay", DATA, "--json").stdout) == Counter(
        set(distinct(replayed.stdout))
    )


@pytest.mark.slow
def test_a_folder_is_followed_as_a_site_writes_to_it(tmp_path):
    (tmp_path / "site").mkdir()
    text = many_hands(3)
    with importing(tmp_path, "--watch", "site") as process:
        assert "Watching" in process.stdout.readline()
        (tmp_path / "site" / "new").mkdir()
        (tmp_path / "site" / "new" / "table.txt").write_text(
            text[: text.index("#2") + 400], "utf-8"
        )
        eventually(lambda: stored(tmp_path) == 1)
        (tmp_path / "site" / "new" / "table.txt").write_text(text, "utf-8")
        eventually(lambda: stored(tmp_path) == 3)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[0]
    with closing(sqlite3.connect(tmp_path / "data" / "library.sqlite3")) as db:
        assert db.execute("SELECT count(*) FROM hands").fetchone() == (3,)


@pytest.fixture(scope="module")
def big_folder(tmp_path_factory):
    """It is large enough to be shared among processes."""
    folder, text = tmp_path_factory.mktemp("hands"), many_hands(250)
    for file in range(16):
        (folder / f"{file}.txt").write_text(
            text.replace("Hand #", f"Hand #{file + 10}000"), "utf-8"
        )
    return folder


@pytest.mark.slow
def test_a_kill_loses_nothing_and_leaves_no_process_and_the_next_run_goes_on(
    sevenstud, tmp_path, big_folder
):
    rng, counts = Random(1), [0]
    while counts[-1] < 3000:
        with importing(tmp_path, big_folder) as process:
            # Some kills come as it starts, and the others once it has stored something more.
            if len(counts) % 3 != 1:
                eventually(lambda: stored(tmp_path) > counts[-1], 120)
            time.sleep(rng.uniform(0, 0.6))
            children = process.children()
            process.kill()
        eventually(lambda: not any(map(is_alive, children)), 60)  # noqa: B023
        assert stored(tmp_path) >= counts[-1]
        counts.append(stored(tmp_path))
    assert len(counts) > 3
    sevenstud("import", DATA, big_folder)
    assert stored(tmp_path) == 4000
    assert players(sevenstud, DATA) == players(sevenstud, big_folder)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_a_full_disk_loses_nothing_and_the_next_run_goes_on(sevenstud, tmp_path, big_folder):
    resource = pytest.importorskip("resource")

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    sevenstud("import", DATA, HANDS)
    with importing(tmp_path, big_folder, preexec_fn=small_disk) as process:
        told = process.communicate(timeout=200)[0]
    assert process.returncode == 1 and "disk may be full" in told and "Traceback" not in told
    assert 5 < stored(tmp_path) < 4005
    sevenstud("import", DATA, big_folder)
    assert stored(tmp_path) == 4005


@pytest.fixture
def three_names(tmp_path):
    texts = [written("wpn", played(), n, names=(name, "Bo")) for n, name in enumerate("XYZ", 1)]
    (tmp_path / "hands.txt").write_text("".join(texts), "utf-8")
    with opened(tmp_path / "data" / "library.sqlite3") as db:
        import_files(db, [tmp_path / "hands.txt"])


def test_a_join_adds_to_the_last_and_each_name_then_finds_him(sevenstud, three_names):
    sevenstud("library", "names", DATA, "x", "y")
    assert sevenstud("library", "names", DATA, "X", "Z").stdout == "X, with Y, Z\n"
    assert "against you" in sevenstud("library", "names", DATA, "X", "Bo", status=2).stderr
    assert [(row["name"], row["hands"]) for row in players(sevenstud, DATA, "--player=y")] == [
        ("X", 3)
    ]
    assert sevenstud("library", "names", DATA, "--part").stdout.split() == ["X", "Y", "Z"]


def test_a_filter_that_can_fit_nothing_says_what_would(sevenstud, three_names):
    assert "There are: WPN." in sevenstud("stats", DATA, "--site=pokerstar", status=1).stderr
    assert "big bets" in sevenstud("stats", DATA, "--min-pot=$10", status=2).stderr
    assert players(sevenstud, DATA, "--max-pot=7.5 BB") == players(sevenstud, DATA)


def test_hands_that_are_nobodys_own_are_counted_as_left_out(sevenstud, three_names, tmp_path):
    (tmp_path / "watched.phh").write_text(HAND.replace("????3c", "KdKc3c"), "utf-8")
    sevenstud("import", DATA, "watched.phh")
    said = sevenstud("stats", DATA, "--by=site").stderr
    assert said.startswith("3 verified. 1 left out, as no player there is known to be you")


def test_a_clubs_chips_are_not_added_to_play_chips(sevenstud, tmp_path):
    (tmp_path / "club.txt").write_text(written("kingsclub", played()), "utf-8")
    sevenstud("convert", "club.txt", "-o", "club.phh")
    for file in ("club.txt", "club.phh"):
        assert {row["currency"] for row in players(sevenstud, file)} == {"club chips"}


def test_cash_and_tournament_together_are_refused(sevenstud):
    refused = sevenstud("library", "remove", DATA, "--cash", "--tournament", "--yes", status=2)
    assert "Choose --tournament or --cash" in refused.stderr


def test_the_owners_rows_are_marked_and_his_names_can_be_joined(sevenstud, three_names):
    told = sevenstud("stats", DATA).stdout
    assert re.findall(r"(\w+) \(you\)", told) == ["X", "Y", "Z"] and "library names" in told
    assert "(you)" not in sevenstud("stats", DATA, "--csv").stdout
    sevenstud("library", "names", DATA, "X", "Y", "Z")
    told = sevenstud("stats", DATA).stdout
    assert re.findall(r"(\w+) \(you\)", told) == ["X"] and "library names" not in told


def test_a_filter_counts_what_it_left_out_of_the_players_own_hands(sevenstud, three_names):
    late = DATA, "--since=2099-01-01"
    assert sevenstud("stats", *late).stderr == "No hands. 3 left out by the filters.\n"
    assert "1 of X's 1 left out" in sevenstud("stats", *late, "--player=X").stderr
    said = sevenstud("coach", *late).stderr
    assert said == "No hands. 3 of your 3 left out by the filters.\n"


def test_a_few_hands_have_an_interval_only_for_programs(sevenstud, three_names):
    assert players(sevenstud, DATA, "--player=Bo")[0]["ci95"]
    assert re.search(r"Bo +3 .* too few hands", sevenstud("stats", DATA).stdout)


def test_a_name_that_several_have_is_never_added_up_or_chosen_in_silence(sevenstud, tmp_path):
    tables = [("pokerstars", "Ann", "Bo"), ("wpn", "Hero", "Ann"), ("wpn", "Hero", "Bo")]
    texts = [written(site, played(), n, names=names) for n, (site, *names) in enumerate(tables, 1)]
    (tmp_path / "hands.txt").write_text("".join(texts), "utf-8")
    sevenstud("import", DATA, "hands.txt")
    assert sevenstud("library", "names", DATA, "Ann", "Hero").stdout == "Ann, with Hero\n"
    done = sevenstud("stats", DATA, "--json", "--player=Ann")
    assert [row["hands"] for row in json.loads(done.stdout)["players"]] == [3]
    assert "'Ann' is taken to be Ann (PokerStars), not 'Ann (WPN)'." in done.stderr
    assert [row["hands"] for row in players(sevenstud, DATA, "--player=Ann (WPN)")] == [1]
    assert [row["name"] for row in players(sevenstud, DATA, "--player=Bo")] == ["Bo", "Bo"]
    for command in (["coach", "--player=Bo"], ["library", "remove", "--yes", "--opponent=Bo"]):
        assert (
            "Name one: 'Bo (PokerStars)', 'Bo (WPN)'" in sevenstud(*command, DATA, status=1).stderr
        )


def test_an_export_has_the_notes_and_replaces_only_an_earlier_export(
    sevenstud, three_names, tmp_path
):
    with opened(tmp_path / "data" / "library.sqlite3") as db:
        hands.annotate(db, next(hands.with_ids(db, [2])), is_marked=True, note="Too loose")
    for _ in range(2):
        assert "3 hands" in sevenstud("library", "export", DATA, "-o", "all.phhs").stdout
    sevenstud("convert", "hands.txt", "-o", "converted.phhs")
    for name in ("hands.txt", "converted.phhs", "data/library.sqlite3"):
        before = (tmp_path / name).read_bytes()
        assert "exists" in sevenstud("library", "export", DATA, "-o", name, status=1).stderr
        assert (tmp_path / name).read_bytes() == before
    sevenstud("library", "export", DATA, "-o", "all.phhs", "--since=2099-01-01", status=1)
    sevenstud("import", "--data=other", "all.phhs")
    with opened(tmp_path / "other" / "library.sqlite3") as db:
        assert notes_in(db) == {2: (True, "Too loose")}


@pytest.mark.slow
def test_a_time_with_no_zone_is_kept_as_written_and_said_to_be(sevenstud, tmp_path):
    (tmp_path / "hand.xml").write_text(written("ipoker", played()), "utf-8")
    done = sevenstud("stats", "hand.xml", "--by=session", TZ="Pacific/Kiritimati")
    assert "2026-03-04 12:00" in done.stdout and "1 with no known time zone" in done.stderr
