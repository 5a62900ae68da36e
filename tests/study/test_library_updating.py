"""A library brings itself up to date when the readers change."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from support.histories import RAKED
from support.libraries import add, import_files, library_of, many_hands, notes_in, rows_in

from sevenstud import history
from sevenstud.history.phh.writer import phh_text
from sevenstud.plumbing.sources import source_files
from sevenstud.study.coach.advice import Coaching
from sevenstud.study.library import adding, grades, hands, importing, updating
from sevenstud.study.library.readers import READER_SOURCES


@pytest.fixture
def older_readers(monkeypatch):
    @contextmanager
    def using(*fault):
        with monkeypatch.context() as patched:
            for module in (adding, importing):
                patched.setattr(module, "READERS", "older")
            if fault:
                patched.setattr(*fault)
            yield

    return using


def test_every_source_that_names_the_readers_or_the_coach_is_there():
    """One that had moved would be left out of the digest, and its mends would reach no library."""
    patterns = *READER_SOURCES, *grades.COACH_SOURCES
    assert [pattern for pattern in patterns if not source_files(pattern)] == []


def test_better_readers_mend_a_hand_and_it_keeps_its_note_and_address(older_readers):
    with library_of() as db:
        with older_readers("sevenstud.history.record.MAX_STEPS", 5):
            add(db, RAKED)
        (before,) = hands.with_ids(db, hands.every_id(db, "unreadable"))
        hands.annotate(db, before, is_marked=True, note="Why?")
        assert list(updating.updating(db)) == [updating.Updating(done=1, total=1, changed=1)]
        assert [row["net"] for row in rows_in(db, player="Ann")] == ["6.40"]
        assert hands.at_address(db, before.address).note == "Why?"
        assert list(updating.updating(db)) == []


def test_two_copies_that_turn_out_to_be_one_hand_leave_one_with_both_notes(older_readers):
    with library_of() as db:
        with older_readers("sevenstud.study.library.entries.label_of", lambda *_: ""):
            add(db, RAKED + "\n\n" + RAKED[: RAKED.index("*** 6th")])
        for hand in list(hands.with_ids(db, hands.every_id(db))):
            hands.annotate(db, hand, is_marked=None, note=hand.status.upper()[:5])
        list(updating.updating(db))
        assert hands.every_id(db) == hands.every_id(db, "verified")
        assert [sorted(note.split()) for _, note in notes_in(db).values()] == [["UNVER", "VERIF"]]


def test_work_that_is_stopped_goes_on_and_an_unchanged_hand_keeps_its_grades(
    older_readers, monkeypatch
):
    monkeypatch.setattr(updating, "AT_A_TIME", 2)
    with library_of() as db:
        with older_readers():
            add(db, many_hands(5))
        before = rows_in(db)
        grades.keep(db, 1, 0, grades.StoredAnswer(Coaching([], 0, [])))
        assert next(updating.updating(db)).done == 2
        assert [step.done for step in updating.updating(db)] == [4, 5]
        assert rows_in(db) == before and grades.all_grades(db) == {(1, 0): []}


@pytest.mark.parametrize("since", [None, "file moved", "file changed", "hand removed"])
@pytest.mark.parametrize("fault", ["another game", "no hand", "half a hand"])
def test_a_hand_that_was_missed_is_fetched_from_its_file(older_readers, tmp_path, fault, since):
    file = tmp_path / "hands.txt"
    file.write_text(many_hands(1) + "\n\n" + RAKED, "utf-8")
    read = importing.read_piece
    taken_for = {
        "another game": RAKED.replace("7 Card Stud Limit", "Badugi Limit"),
        "no hand": "",
        "half a hand": RAKED[: RAKED.index("*** 6th")],
    }

    def misread(text, *place):
        return read(text.replace(RAKED.strip(), taken_for[fault]), *place)

    with library_of() as db:
        with older_readers(importing, "read_piece", misread):
            import_files(db, [file])
        (first,) = hands.every_id(db, "verified")
        if since == "file moved":
            file.unlink()
        elif since == "file changed":
            file.write_text(file.read_text("utf-8") + "\n", "utf-8")
        elif since == "hand removed":
            hands.remove(db, [first])
        list(updating.updating(db))
        assert hands.count(db, "verified") == {None: 2, "hand removed": 0}.get(since, 1)
        assert since or len(hands.every_id(db)) == 2
        assert list(updating.updating(db)) == []


def test_each_hand_is_read_once_whether_or_not_its_file_is_there(
    older_readers, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("here.txt").write_text(many_hands(3), "utf-8")
    with library_of() as db:
        with older_readers():
            import_files(db, [Path("here.txt")])
            add(db, many_hands(2, first=4), "uploaded.txt")
        before, numbers = list(hands.with_ids(db, hands.every_id(db))), []

        def replay(record, replay=history.replay):
            numbers.append(record.hand)
            return replay(record)

        monkeypatch.setattr(history, "replay", replay)
        monkeypatch.setattr("sevenstud.study.library.entries.replay", replay)
        assert list(updating.updating(db))[-1] == updating.Updating(done=5, total=5, changed=0)
        after = [each._replace(readers="older") for each in hands.with_ids(db, hands.every_id(db))]
        assert numbers == [1, 2, 3, 4, 5] and after == before


@pytest.mark.parametrize("misread", [["fingerprint"], ["label_of"], ["fingerprint", "label_of"]])
def test_a_hand_that_is_known_otherwise_now_keeps_its_address_and_note(
    older_readers, tmp_path, monkeypatch, misread
):
    monkeypatch.chdir(tmp_path)
    Path("hands.txt").write_text(RAKED, "utf-8")
    with library_of() as db:
        with older_readers(), monkeypatch.context() as patched:
            for name in misread:
                patched.setattr(f"sevenstud.study.library.entries.{name}", lambda *_: "old")
            import_files(db, [Path("hands.txt")])
        (before,) = hands.with_ids(db, hands.every_id(db))
        hands.annotate(db, before, is_marked=True, note="Why?")
        list(updating.updating(db))
        (after,) = hands.with_ids(db, hands.every_id(db))
        assert (after.address, after.note, after.status) == (before.address, "Why?", "verified")


def test_a_file_that_is_read_again_brings_back_no_note_that_he_cleared(older_readers, tmp_path):
    file = tmp_path / "export.phh"
    with library_of(RAKED) as db:
        hands.annotate(db, next(hands.with_ids(db, [1])), is_marked=True, note="Why?")
        file.write_text(phh_text(next(hands.exported(db, [1]))), "utf-8")
    with library_of() as db:
        with older_readers():
            import_files(db, [file])
        (hand,) = hands.with_ids(db, [1])
        assert hand.note == "Why?"
        hands.annotate(db, hand, is_marked=False, note="")
        list(updating.updating(db))
        assert notes_in(db) == {}
