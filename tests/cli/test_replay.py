import json

from support.histories import HAND


def test_a_hand_is_told_street_by_street(sevenstud, tmp_path):
    (tmp_path / "a.phh").write_text(HAND, "utf-8")
    output = sevenstud("replay", "a.phh").stdout
    told = [
        "Third street",
        "Noa  [?? ??] 4♣",
        "Bén completes to 20",
        "Seventh street",
        "Showdown",
        "Ada wins the pot (95) with two pair, aces and nines: A♦ A♣ 9♠ 9♥ 7♥",
        "Net: Ada +50, Bén -45, Noa -5",
        "1 verified.",
    ]
    assert sorted(told, key=output.index) == told


def test_json_has_a_line_for_every_hand_and_a_bad_one_sets_the_status(sevenstud, tmp_path):
    (tmp_path / "deep").mkdir()
    other_game = HAND.replace("F7S", "NT")
    (tmp_path / "deep" / "a.PHHS").write_text(f"[4]\n{HAND}[5]\n{other_game}", "utf-8")
    first, second = map(json.loads, sevenstud("replay", "--json", ".").stdout.splitlines())
    assert first | {"file": ""} == {
        "file": "",
        "line": 1,
        "hand": 4,
        "variant": "high",
        "status": "verified",
        "reason": None,
        "players": ["Ada", "Bén", "Noa"],
        "net": ["50", "-45", "-5"],
        "rake": "0",
    }
    assert (second["hand"], second["status"]) == (5, "skipped")
    output = sevenstud("replay", "--json", "missing.phh", "deep", status=1).stdout
    statuses = [json.loads(line)["status"] for line in output.splitlines()]
    assert statuses == ["unreadable", "verified", "skipped"]


def test_a_time_is_told_with_its_zone_or_as_written(sevenstud, tmp_path):
    day = HAND + "year = 2026\nmonth = 7\nday = 4\n"
    timed = day + "time = 18:00:00\ntime_zone_abbreviation = '{}'\n"
    text = f"[1]\n{day}[2]\n{timed.format('EDT')}[3]\n{timed.format('IST')}"
    (tmp_path / "a.phhs").write_text(text, "utf-8")
    lines = sevenstud("replay", "a.phhs").stdout.splitlines()
    assert [line for line in lines if line.startswith("2026")] == [
        "2026-07-04",
        "2026-07-04 18:00 EDT",
        "2026-07-04 18:00 as written (its time zone is not known)",
    ]


def test_a_name_stays_text(sevenstud, tmp_path):
    (tmp_path / "a.phh").write_text(HAND.replace("'Ada'", r'"[/red]{s}\u001b[2J"'), "utf-8")
    output = sevenstud("replay", "a.phh").stdout
    assert "[/red]{s}?[2J wins" in output
    assert "\x1b" not in output


def test_a_file_without_hands_names_the_formats(sevenstud, tmp_path):
    for content in (b"", b"hello", bytes(range(256))):
        (tmp_path / "a.phh").write_bytes(content)
        assert "PHH" in sevenstud("replay", "a.phh", status=1).stdout
