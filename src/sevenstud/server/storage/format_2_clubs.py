"""Clubs as format 2 stored them."""

import json
from typing import Any

from sevenstud.server.games.club import Club, Merge, Season


def read_club(text: str) -> Club:
    saved = json.loads(text)
    return club_from(saved, [Merge(member, into) for member, into in saved["merged"].items()])


def club_from(saved: dict[str, Any], merges: list[Merge]) -> Club:
    return Club(
        id=saved["id"],
        name=saved["name"],
        organiser=saved["organiser"],
        seasons=tuple([Season(each["name"], each["began"]) for each in saved["seasons"]]),
        names=saved["names"],
        merges=tuple(merges),
        struck_off=frozenset(saved["struck_off"]),
    )
