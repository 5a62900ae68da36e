"""When a hand was played, and what is said where that cannot be known."""

import tomllib
from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from support.histories import HAND, RAKED, replays
from support.site_writers import played, written

from sevenstud.history.phh.writer import phh_text
from sevenstud.history.times import played_at, time_fields

JULY = HAND + "year = 2026\nmonth = 7\nday = 4\ntime = 18:00:00\n"


def headed(stated):
    return RAKED.replace("2026/03/04 18:13:43 ET", stated)


def when(text):
    """It must be the same once the hand has been converted."""
    (result,) = replays(text)
    (again,) = replays(phh_text(result.record))
    (found,) = {played_at(each.record) or (None, None) for each in (result, again)}
    return found


def utc(text):
    return datetime.fromisoformat(f"{text}Z")


@pytest.mark.parametrize(
    ("stated", "instant"),
    [
        ("2026/03/04 18:13:43 ET", "2026-03-04 23:13:43"),
        ("2026/07/04 21:13:43 ET", "2026-07-05 01:13:43"),
        ("2026/01/04 0:13:43 CET", "2026-01-03 23:13:43"),
        ("2026/07/04 18:13:43 CET", "2026-07-04 16:13:43"),
        ("2026/07/05 5:58:43 XYZ [2026/07/04 20:13:43 ET]", "2026-07-05 00:13:43"),
        ("18:13:43 CET - 2026/03/04 [12:13:43 ET - 2026/03/04]", "2026-03-04 17:13:43"),
        ("2026/01/09 8:4:2 ET", "2026-01-09 13:04:02"),
        ("9:05 ET - Mon, August 3, 2009", "2009-08-03 13:05:00"),
        ("12:05 AM ET - Sep 3rd, 2009", "2009-09-03 04:05:00"),
    ],
)
def test_a_sites_time_is_written_as_the_right_instant(stated, instant):
    said = tomllib.loads(phh_text(replays(headed(stated))[0].record))
    day = date(said["year"], said["month"], said["day"])
    assert datetime.combine(day, said["time"], ZoneInfo(said["time_zone"])) == utc(instant)
    assert when(headed(stated)) == (utc(instant), "instant")


@pytest.mark.parametrize(("own", "instant"), [("6:10", "05:10"), ("7:10", "06:10")])
def test_the_players_own_clock_tells_which_of_a_repeated_hour_it_is(own, instant):
    moment, kind = when(headed(f"2025/11/02 {own}:00 CET [2025/11/02 1:10:00 ET]"))
    assert (moment.timestamp(), kind) == (utc(f"2025-11-02 {instant}").timestamp(), "instant")


@pytest.mark.parametrize(
    ("fields", "clock"),
    [
        ("", "18:00"),
        ("time_zone = 'Asia/Jerusalem'", "15:00"),
        ("time_zone_abbreviation = 'EDT'", "22:00"),
        ("time_zone_abbreviation = 'est'", "23:00"),
        ("time_zone_abbreviation = 'UTC+5:30'", "12:30"),
        ("time_zone = 'Europe/Paris'\ntime_zone_abbreviation = 'EDT'", "16:00"),
        ("time_zone_abbreviation = 'IST'\ncountry = 'Ireland'", "17:00"),
        ("time_zone_abbreviation = 'PST'\ncountry = 'Philippines'", "10:00"),
        ("time_zone_abbreviation = 'EDT'\ncountry = 'France'", "22:00"),
        ("country = 'France'", "16:00"),
        ("city = 'Toronto'\ncountry = 'Canada'", "22:00"),
    ],
)
def test_a_phh_time_is_in_its_zone_or_else_its_places(fields, clock):
    assert when(JULY + fields) == (utc(f"2026-07-04 {clock}"), "instant")


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        (JULY + "time_zone_abbreviation = 'IST'", "2026-07-04 18:00"),
        (JULY + "time_zone = 'Middle/Earth'", "2026-07-04 18:00"),
        (JULY + "time_zone = '../../etc'", "2026-07-04 18:00"),
        (JULY + "time_zone = '__init__/x'", "2026-07-04 18:00"),
        (JULY + f"time_zone = '{'a/' * 400}b'", "2026-07-04 18:00"),
        (JULY + "city = 'Springfield'", "2026-07-04 18:00"),
        (JULY + "country = 'United States of America'", "2026-07-04 18:00"),
        (headed("2026/03/04 18:13:43 XYZ"), "2026-03-04 18:13:43"),
        (written("ipoker", played()), "2026-03-04 12:00"),
        (written("kingsclub", played()), "2026-03-04 12:00"),
    ],
    ids=range(10),
)
def test_a_time_whose_zone_cannot_be_known_is_kept_as_written(text, clock):
    assert when(text) == (utc(clock), "as_written")


def test_a_day_with_no_time_stays_that_day():
    moment, kind = when(JULY.replace("time = 18:00:00", "city = 'Auckland'"))
    assert (moment.date(), kind) == (date(2026, 7, 4), "day")


def test_our_own_times_are_in_utc():
    ours = time_fields(datetime.fromisoformat("2026-03-05 01:30+02:00"))
    assert (ours["day"], str(ours["time"]), ours["time_zone"]) == (4, "23:30:00", "UTC")
