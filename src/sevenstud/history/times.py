"""When a hand was played."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from sevenstud.history.record import Record

# A site's CET, like its ET, is the clock of that place, in summer too.
_ZONES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "HT": "Pacific/Honolulu",
    "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires",
    "UTC": "UTC",
    "GMT": "UTC",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "CEST": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata",
    "CCT": "Asia/Shanghai",
    "JST": "Asia/Tokyo",
    "AWST": "Australia/Perth",
    "ACST": "Australia/Adelaide",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(
    r"\b(?:(\d{4})[/-](\d\d?)[/-](\d\d?)|(\d\d?)[/.-](\d\d?|[A-Za-z]{3})[/.-](\d{4}))(?!\d)"
)
_TIME = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?(?: ([A-Za-z]{2,5})\b)?")


def time_fields(moment: datetime) -> dict[str, Any]:
    """Return the PHH fields for an instant. One with no zone is by this computer's clock."""
    moment = moment.astimezone(UTC)
    clock = moment.time().replace(microsecond=0)
    return _date_fields(moment) | {"time": clock, "time_zone": "UTC"}


def stated_time(title: str, usual_zone: str) -> dict[str, Any]:
    """Return the PHH fields for the time in a site's header. Of two, it takes the second, which
    is the site's own and not the player's."""
    dates, clocks = _DATE.findall(title), _TIME.findall(title)
    if not dates:
        return {}
    try:
        fields = _date_fields(_date(*dates[-1]))
    except ValueError:
        return {}
    with suppress(ValueError, IndexError, KeyError):
        hour, minute, second, zone = clocks[-1]
        clock = time(int(hour), int(minute), int(second or 0))
        # A time with no zone would pass for UTC, so one in a strange zone is left out.
        fields |= {"time": clock, "time_zone": _ZONES[zone.upper() or usual_zone]}
    return fields


def played_at(record: Record) -> datetime | None:
    """A day with no time stands for its noon by this computer's clock, so it stays that day."""
    details = record.details
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        day, clock = date(details["year"], details["month"], details["day"]), details.get("time")
        if not 1970 < day.year < 3000:
            return None
        if not isinstance(clock, time):
            return datetime.combine(day, time(12)).astimezone()
        return datetime.combine(day, clock, _zone(record))
    return None


def _zone(record: Record) -> ZoneInfo:
    short = str(record.details.get("time_zone_abbreviation")).upper()
    with suppress(KeyError, TypeError, ValueError, OSError):
        return ZoneInfo(record.details.get("time_zone") or _ZONES[short])
    return ZoneInfo("UTC")


def _date(year: str, month: str, day: str, *day_first: str) -> date:
    if not year:
        day, month, year = day_first
    number = int(month) if month.isdecimal() else _MONTHS.index(month.lower()) + 1
    return date(int(year), number, int(day))


def _date_fields(day: date) -> dict[str, Any]:
    return {"year": day.year, "month": day.month, "day": day.day}
