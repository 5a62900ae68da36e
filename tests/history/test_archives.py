import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.histories import HAND, RAKED
from support.site_writers import played, written

from sevenstud import history
from sevenstud.history import archives
from sevenstud.history.files import history_files, texts_of


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def read(tmp_path, data):
    (tmp_path / "all.ZIP").write_bytes(data)
    found = list(history.read(tmp_path / "all.ZIP"))
    assert [path.name for path in tmp_path.iterdir()] == ["all.ZIP"]
    return [(each.file.rpartition("all.ZIP")[2], getattr(each, "reason", None)) for each in found]


def test_its_histories_are_read_and_its_other_files_passed_over(tmp_path):
    files = {"b/one.txt": RAKED.encode("utf-16"), "../a.phh": HAND, "photo.png": "x"}
    files["__MACOSX/b/._one.txt"] = "\0"
    assert read(tmp_path, zipped(files)) == [("/../a.phh", None), ("/b/one.txt", None)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.txt": " " * 2_000_000}), "100 times its own size"),
        (zipped({"a.zip": zipped({"a.txt": RAKED})}), "inside an archive"),
        (zipped({"a.txt": RAKED}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"a.txt": RAKED})[:-30], "is damaged"),
        (zipped({"a.png": ""}), "holds no hand histories"),
        (zipped({f"{n}.txt": "" for n in range(11)}), "at most 10 files"),
    ],
    ids=range(6),
)
def test_what_is_past_a_limit_is_refused(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 10)
    ((_, reason),) = read(tmp_path, data)
    assert cause in reason


def test_a_damaged_file_costs_only_itself(tmp_path):
    data = zipped({"a.txt": RAKED, "b.phh": HAND}, zipfile.ZIP_STORED).replace(b"Maple", b"Apple")
    assert read(tmp_path, data) == [
        ("/a.txt", "This file in the archive is damaged."),
        ("/b.phh", None),
    ]


SMALL = zipped({"a.txt": RAKED[:200], "é.phh": HAND[:100]})


@given(st.lists(st.tuples(st.integers(4, len(SMALL) - 1), st.integers(0, 255)), max_size=4))
def test_a_garbled_archive_gives_text_or_a_reason(harms):
    data = bytearray(SMALL)
    for place, byte in harms:
        data[place] = byte
    found = [text for _, text in texts_of(bytes(data), "all.zip")]
    assert found and all(isinstance(text, str) or text.reason for text in found)


def test_a_folders_other_archives_and_xml_files_are_no_fault(tmp_path):
    files = {"a.zip": zipped({"a.txt": "Read me", "b.txt": RAKED}), "b.zip": zipped({"a.txt": "x"})}
    files |= {"notes.xml": b"<notes/>", "table.xml": written("ipoker", played()).encode("utf-16")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert [path.name for path in history_files(tmp_path)] == ["a.zip", "table.xml"]


def test_a_folders_archive_that_cannot_be_looked_into_is_reported(tmp_path):
    whole = zipped({"a.txt": RAKED})
    locked = bytearray(whole)
    locked[whole.rindex(b"PK\x01\x02") + 8] |= 1
    for name, data in {"cut.zip": whole[:-40], "locked.zip": locked, "whole.zip": whole}.items():
        (tmp_path / name).write_bytes(data)
    cut, password, hand = history.read(tmp_path)
    assert "damaged" in cut.reason and "password" in password.reason and hand.players
