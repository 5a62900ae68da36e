"""When a hand was played.

A site's time with no zone is in that site's usual `zone`. KingsClub and iPoker have none.

A PHH time is in its `time_zone`, or else its `time_zone_abbreviation`, or else the zone of its
`country` and `city`. With none of these, and no `region`, it is UTC. Where that does not settle the
instant, as for `IST` with no country, the time is kept as written.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any, Literal, NamedTuple

from sevenstud.history.record import ZONE_UNKNOWN, Record
from sevenstud.history.zones import SITE_CLOCKS, zone_called, zones_of

# Only an `instant` may be shown in another zone. The others are shown as they stand, in UTC:
# a clock whose zone cannot be known, or the noon of a day that has no time.
TimeKind = Literal["instant", "as_written", "day"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}"
_DATE = re.compile(
    r"\b(?:(\d{4})[/-](\d\d?)[/-](\d\d?)"
    rf"|(\d\d?)(?:[/.-]| (?=[a-z]))(\d\d?|{_MONTH})[/. -](\d{{4}})"
    rf"|({_MONTH})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}}))(?!\d)",
    re.IGNORECASE,
)
_TIME = re.compile(
    r"(?<![\d:])(\d\d?):(\d\d?)(?::(\d\d?))?(?!\d)(?: ?([ap])m\b)?"
    r"(?: ((?:(?:utc|gmt)?[+-]\d[\d:]{0,4}|[a-z]{2,5}))\b)?",
    re.IGNORECASE,
)


class PlayedAt(NamedTuple):
    moment: datetime
    kind: TimeKind


def time_fields(moment: datetime) -> dict[str, Any]:
    """Return the PHH fields for an instant. One with no zone is by this computer's clock."""
    moment = moment.astimezone(UTC)
    clock = moment.time().replace(microsecond=0)
    return _date_fields(moment) | {"time": clock, "time_zone": "UTC"}


def stated_time(title: str, usual_zone: str = "") -> dict[str, Any]:
    """Return the PHH fields for the time in a site's header. Of two, it takes the second, which
    is the site's own and not the player's."""
    dates, clocks = _DATE.findall(title), _TIME.findall(title)
    if not dates:
        return {}
    fields = _fields(dates[-1], clocks[-1] if clocks else None, usual_zone)
    if len(dates) > 1 and len(clocks) > 1:
        # An hour comes twice when the clocks go back. The player's own time tells which it is.
        own = {each.timestamp() for each in _instants(_fields(dates[-2], clocks[-2], ""))}
        instants = _instants(fields)
        fitting = [each for each in instants if each.timestamp() in own]
        if len(instants) > len(fitting) == 1:
            fields["time_zone_abbreviation"] = fitting[0].tzname()
    return fields


def played_at(record: Record) -> PlayedAt | None:
    if not (day := _day(record.details)):
        return None
    if not isinstance(clock := record.details.get("time"), time):
        return PlayedAt(datetime.combine(day, time(12), UTC), "day")
    if len(instants := _instants(record.details)) == 1:
        return PlayedAt(instants[0], "instant")
    return PlayedAt(datetime.combine(day, clock, UTC), "as_written")


def _day(fields: Mapping[str, Any]) -> date | None:
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = date(fields["year"], fields["month"], fields["day"])
        return day if 1970 < day.year < 3000 else None
    return None


def _instants(fields: Mapping[str, Any]) -> list[datetime]:
    """Return each different instant that these fields may mean."""
    day, clock = _day(fields), fields.get("time")
    if not day or not isinstance(clock, time):
        return []
    names = "time_zone", "time_zone_abbreviation", "country", "region", "city"
    name, short, country, region, city = [str(fields.get(each, "")).strip() for each in names]

    def by(*zones: tzinfo) -> list[datetime]:
        return [datetime.combine(day, clock, z).replace(fold=f) for z in zones for f in (1, 0)]

    def named(found: list[datetime]) -> list[datetime]:
        return [each for each in found if each.tzname() == short.upper()]

    local = by(*zones_of(country, city)) if country else []
    if zone := zone_called(name):
        found = named(by(zone)) or by(zone)
    elif short:  # A country may have its own use for one, as the Philippines has for PST.
        found = named(local) or (by(zone) if (zone := zone_called(short)) else [])
    elif name or country or region or city or fields.get(ZONE_UNKNOWN) is True:
        found = local
    else:
        found = by(UTC)
    return list({each.utcoffset(): each for each in found}.values())


def _fields(day: tuple[str, ...], clock: tuple[str, ...] | None, usual_zone: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    with suppress(ValueError):
        fields |= _date_fields(_date(day))
        if clock:
            hour, minute, second, half, zone = clock
            hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
            fields["time"] = time(hours, int(minute), int(second or 0))
            zone = zone.upper() or usual_zone
            if zone in SITE_CLOCKS:
                fields["time_zone"] = SITE_CLOCKS[zone]
            elif zone:
                fields["time_zone_abbreviation"] = zone
            else:  # In PHH, a time with no zone is UTC.
                fields[ZONE_UNKNOWN] = True
    return fields


def _date(found: tuple[str, ...]) -> date:
    """`found` has the parts of each of `_DATE`'s forms, and all but one form's are empty."""
    if found[0]:
        year, month, day = found[:3]
    elif found[3]:
        day, month, year = found[3:6]
    else:
        month, day, year = found[6:]
    number = int(month) if month.isdecimal() else _MONTHS.index(month[:3].lower()) + 1
    return date(int(year), number, int(day))


def _date_fields(day: date) -> dict[str, Any]:
    return {"year": day.year, "month": day.month, "day": day.day}
