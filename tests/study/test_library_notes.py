"""Notes and marks go wherever their hands go."""

import pytest
from support.histories import HAND, RAKED
from support.libraries import add, exported, join, library_of, many_hands, notes_in, rows_in
from support.site_writers import played, written

from sevenstud.study.library import hands, merging


def annotate(db, number, note, is_marked=None):
    (hand,) = [each for each in hands.with_ids(db, hands.every_id(db)) if each.number == number]
    hands.annotate(db, hand, is_marked=is_marked, note=note)


@pytest.mark.parametrize(
    "note",
    [
        "לקפל בחמישי 🂡",
        "'''\"\"\" \\ \t\r\n\0\x1b[31m",
        f"Like this one:\n[2]\n{HAND}",
        RAKED[:900],
        '<?xml version="1.0"?><session sessioncode="1"><game gamecode="1">',
    ],
    ids=["hebrew", "quotes", "phh", "site", "xml"],
)
def test_an_export_brings_them_back_whatever_they_say(note):
    with library_of(many_hands(3)) as db:
        annotate(db, 1, note)
        annotate(db, 2, None, is_marked=True)
        with library_of(exported(db)) as new, library_of(many_hands(3), exported(db)) as old:
            assert notes_in(new) == notes_in(old) == {1: (False, note), 2: (True, "")}
            assert rows_in(new) == rows_in(db)
            assert exported(new) == exported(db)


def test_an_import_keeps_both_notes_and_says_nothing_twice():
    with library_of(many_hands(1)) as db:
        annotate(db, 1, "a" * 900, is_marked=True)
        earlier = exported(db)
        annotate(db, 1, "b" * 900, is_marked=False)
        add(db, earlier), add(db, earlier)
        assert notes_in(db) == {1: (True, "b" * 900 + "\n" + "a" * 900)}
        annotate(db, 1, "b" * 1500)  # He may cut it down by steps.


def test_a_note_that_he_has_wiped_out_is_not_exported():
    with library_of(many_hands(1)) as db:
        annotate(db, 1, "Secret", is_marked=True)
        with library_of(exported(db)) as new:
            annotate(new, 1, "", is_marked=False)
            assert "Secret" not in exported(new) and "_marked" not in exported(new)


def test_a_guests_library_is_merged_whole_though_the_work_is_stopped(monkeypatch):
    monkeypatch.setattr(merging, "AT_A_TIME", 2)
    other_name = written("wpn", played(), 50, names=("Annie", "Bo"))
    damaged = RAKED.replace("[4h]", "[of]")
    texts = many_hands(5), other_name, damaged
    with library_of(*texts) as guests, library_of(many_hands(2)) as owners:
        annotate(guests, 1, "The guest's", is_marked=True)
        annotate(guests, 5, "Only here")
        annotate(owners, 1, "The owner's")
        join(guests, "Ann", "Annie")
        next(merging.merging(guests, owners))
        for _ in range(2):
            list(merging.merging(guests, owners))
            assert notes_in(owners) == {
                1: (True, "The owner's\nThe guest's"),
                5: (False, "Only here"),
            }
            assert rows_in(owners) == rows_in(guests) and hands.count(owners, "unreadable") == 1
