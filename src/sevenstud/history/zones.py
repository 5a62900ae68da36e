"""The time zones that a history's words may mean."""

import re
from contextlib import suppress
from datetime import timedelta, timezone, tzinfo
from functools import lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo

# A site's CET, like its ET, is the clock of that place, in summer too.
SITE_CLOCKS = {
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
# Away from a site's header, each of these is the time of more than one part of the world.
_AMBIGUOUS = "IST", "CST", "AST"
_HOURS_AHEAD = {
    **{"HST": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6},
    **{"CDT": -5, "EST": -5, "EDT": -4, "ADT": -3, "NST": -3.5, "NDT": -2.5},
    **{"Z": 0, "BST": 1, "WEST": 1, "CEST": 2, "SAST": 2, "EEST": 3, "IDT": 3, "HKT": 8, "KST": 9},
    **{"ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_COUNTRIES = {"united states of america": "us", "usa": "us", "united kingdom": "gb", "uk": "gb"}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?")
_IANA_NAME = re.compile(r"[A-Za-z][\w+-]*(?:/[A-Za-z][\w+-]*){0,3}")


@lru_cache(maxsize=256)
def zone_called(name: str) -> tzinfo | None:
    """`name` is such as `America/Toronto`, `EDT` or `UTC+3`."""
    short = name.strip().upper()
    if short in _AMBIGUOUS:
        return None
    if short in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[short]), short)
    if offset := _OFFSET.fullmatch(short):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return iana_zone(SITE_CLOCKS.get(short, name.strip()))


def iana_zone(name: str) -> ZoneInfo | None:
    """Return the zone with a name such as `America/Toronto`, if there is one."""
    # ZoneInfo imports each part of a name as a package, and lets some errors of that through.
    if _IANA_NAME.fullmatch(name):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return None


@lru_cache(maxsize=256)
def zones_of(country: str, city: str) -> tuple[tzinfo, ...]:
    """Return all of a country's, or only the city's if one of them is named after it."""
    country = country.strip().casefold()
    country = _COUNTRIES.get(country, country)
    codes = [row[0] for row in _rows_of("iso3166.tab") if country in map(str.casefold, row)]
    names = [row[2] for row in _rows_of("zone.tab") if row[0] in codes]
    ending = "/" + city.strip().casefold().replace(" ", "_")
    own = [name for name in names if name.casefold().endswith(ending)]
    return tuple(map(ZoneInfo, own or names))


def _rows_of(name: str) -> list[list[str]]:
    lines = (files("tzdata") / "zoneinfo" / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
