"""A guest's library outlasts his becoming the owner, and the time that it lies in a backup."""

import os
import sqlite3
import time
from contextlib import closing, contextmanager

from support.histories import BOTH, RAKED
from support.serving import bearer, refused, serving

from sevenstud.server import limits
from sevenstud.server.storage.backup import GUESTS, back_up
from sevenstud.server.storage.database import FILE_NAME
from sevenstud.server.storage.expiry import DAY

LATER = RAKED.replace("0001:", "0002:").replace("03/04", "03/05").replace("Bob", "Dov")


@contextmanager
def studying(folder):
    with serving(folder) as site:
        site.timeout = 200  # The worker may have to compile.
        yield site


def upload(site, token, text):
    return site.post("/library/files?name=a.txt", content=text.encode(), headers=bearer(token))


def count(site, token):
    return site.read(token, "/library").raise_for_status().json()["count"]


def open_the_link(site, token):
    site.ask(token, "/owner", token=site.owners_token()).raise_for_status()


def test_a_guest_who_opens_the_owners_link_keeps_his_hands_and_notes(tmp_path):
    with studying(tmp_path) as site:
        earlier, guest = site.become_owner(), site.profile()
        shared = f"/library/hands/{upload(site, earlier, RAKED).json()['first']}"
        site.ask(earlier, shared, note="The server's note")
        upload(site, guest, RAKED)
        site.ask(guest, shared, note="His note")
        own = f"/library/hands/{upload(site, guest, LATER).json()['first']}"
        site.ask(guest, own, marked=True, note="שלום")

        open_the_link(site, guest)
        hand = site.read(guest, own).json()
        assert (hand["marked"], hand["note"], count(site, guest)) == (True, "שלום", 2)
        note = site.read(guest, shared).json()["note"]
        assert "The server's note" in note and "His note" in note
        site.ask(guest, f"{own}/removal").raise_for_status()
    with studying(tmp_path) as site:
        open_the_link(site, guest)
        assert count(site, guest) == 1
        open_the_link(site, earlier)
        assert (count(site, earlier), count(site, guest)) == (1, 2)
        upload(site, guest, LATER.replace("0002:", "0003:"))
        site.ask(earlier, shared, note="")
        open_the_link(site, guest)  # Only the hand that he has added since is copied.
        assert (count(site, guest), site.read(guest, shared).json()["note"]) == (2, "")
        assert refused(site.read(guest, own)) == (404, "no_such_hand")


def test_one_damaged_hand_keeps_no_other_from_the_owners_library(tmp_path, caplog):
    with studying(tmp_path) as site:
        upload(site, guest := site.profile(), f"{RAKED}\n\n{LATER}")
        (path,) = (tmp_path / GUESTS).glob("*.sqlite3")
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE copies SET text = x'00' WHERE hand = 1")
        open_the_link(site, guest)
        assert count(site, guest) == 1
    assert "Damaged hands that the owner had as a guest: 1." in caplog.messages


def test_a_guests_damaged_library_does_not_shut_him_out_of_the_owners(tmp_path, caplog):
    with studying(tmp_path) as site:
        upload(site, site.become_owner(), RAKED)
        upload(site, guest := site.profile(), LATER)
        (path,) = (tmp_path / GUESTS).glob("*.sqlite3")
        whole = path.read_bytes()
        path.write_bytes(b"")
        assert refused(site.read(guest, "/library")) == (503, "storage_failed")
        open_the_link(site, guest)
        assert count(site, guest) == count(site, guest) == 1
        assert sum(["was not copied" in each for each in caplog.messages]) == 1
        path.write_bytes(whole)
        assert count(site, guest) == 2


def test_restoring_an_old_backup_deletes_no_library_even_if_room_is_needed(tmp_path, monkeypatch):
    with studying(tmp_path / "data") as site:
        upload(site, guest := site.profile(), BOTH)
        hands = count(site, guest)
    copy, long_ago = back_up(tmp_path / "data", tmp_path), time.time() - 200 * DAY
    with closing(sqlite3.connect(copy / FILE_NAME)) as db, db:
        db.execute("UPDATE server SET value = ? WHERE setting = 'last_running'", [long_ago])
    for path in copy.rglob("*"):
        os.utime(path, (long_ago, long_ago))
    monkeypatch.setattr(limits, "GUESTS_BYTES", 1000)
    with studying(copy) as site:
        assert refused(upload(site, site.profile(), RAKED)) == (409, "library_full")
        assert count(site, guest) == hands > 0


def test_an_unused_library_stays_while_there_is_room(tmp_path):
    with studying(tmp_path) as site:
        upload(site, guest := site.profile(), RAKED)
        (path,) = (tmp_path / GUESTS).glob("*.sqlite3")
        os.utime(path, (0, time.time() - 200 * DAY))
        upload(site, site.profile(), RAKED).raise_for_status()
        assert count(site, guest) == 1
