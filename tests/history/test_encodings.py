"""Files that are cut in mid-character, or joined from two encodings."""

from itertools import permutations

import pytest
from support.histories import RAKED

from sevenstud import history

WIDE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def hand_of(name):
    return RAKED.replace("Ann", name) + "\n\n"


@pytest.fixture
def read(tmp_path):
    """Give each verified hand's first player, and any other hand's cause."""

    def outcomes(data):
        (tmp_path / "hands.txt").write_bytes(data)
        results = map(history.replay, history.read(tmp_path / "hands.txt"))
        return [each.cause.kind if each.cause else each.record.players[0] for each in results]

    return outcomes


@pytest.mark.parametrize("name", ["Zoë", "Ñ", "€uro", "Šárka", "Müller\u2019s"])
def test_windows_1252_is_told_from_one_name(read, name):
    assert read(hand_of(name).encode("cp1252")) == [name]


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("name", ["Zoë", "דנה", "李雷", "🂡ace"])
def test_a_cut_spoils_only_its_own_hand(read, encoding, name):
    text = hand_of(name) * 2
    data, last_name = text.encode(encoding), text.rindex(f"{name}: bets")
    start = len(text[:last_name].encode(encoding))
    for end in range(start, start + len(name.encode(encoding)) + 2):
        assert read(data[:end]) == [name, "cut_off"]


@pytest.mark.parametrize("name", ["JOSÉ™", "Groß€", "CAFÉ\u2019s", "Spaß²"])
def test_a_name_in_windows_1252_may_look_like_utf_8(read, name):
    assert read((hand_of("Zoë") + hand_of(name)).encode("cp1252")) == ["Zoë", name]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("before", [0, 1])
@pytest.mark.parametrize("name", ["Zoë", "אבי", "李雷", "🂡ace"])
def test_hands_that_follow_a_cut_are_read(read, mark, before, name):
    whole = hand_of("Zoë").encode()
    cut = whole[: whole.index("ë: posts".encode()) + 1]
    data = mark.encode() + whole * before + cut + b"\n\n" + hand_of(name).encode()
    *earlier, spoilt, later = read(data)
    assert (earlier, later) == (["Zoë"] * before, name) and not spoilt.startswith("Zo")


def test_utf_8_that_was_joined_to_windows_1252_is_read_whole(read):
    assert read(hand_of("Zoë").encode("cp1252") + hand_of("אבי").encode()) == ["Zoë", "אבי"]


@pytest.mark.parametrize(("first", "second"), list(permutations([*WIDE, "cp1252"], 2)))
@pytest.mark.parametrize("counts", [(1, 1), (8, 1), (1, 8)])
def test_two_encodings_lose_no_hand_and_garble_no_name_in_silence(read, first, second, counts):
    parts = hand_of("Zoë") * counts[0], hand_of("Søren") * counts[1]
    found = read(parts[0].encode(first) + parts[1].encode(second))
    assert set(found) <= {"Zoë", "Søren", "garbled", "no_hands", "lost_header"}
    assert "garbled" in found or found == ["Zoë"] * counts[0] + ["Søren"] * counts[1]


def test_a_bad_byte_in_the_chat_spoils_nothing(read):
    text = hand_of("Zoë").replace("Cat: folds", 'Bob said, "ol?"\nCat: folds')
    assert read(text.encode("utf-8-sig").replace(b"ol?", b"ol\xe9")) == ["Zoë"]
