"""Clubs as they are stored."""

import json

from sevenstud.server.games.club import Club, Season


def write_club(club: Club) -> str:
    saved = {
        "id": club.id,
        "name": club.name,
        "organiser": club.organiser,
        "seasons": [{"name": each.name, "began": each.began} for each in club.seasons],
        "names": dict(club.names),
        "merged": dict(club.merged),
        "struck_off": sorted(club.struck_off),
    }
    return json.dumps(saved)


def read_club(text: str) -> Club:
    saved = json.loads(text)
    return Club(
        id=saved["id"],
        name=saved["name"],
        organiser=saved["organiser"],
        seasons=tuple([Season(each["name"], each["began"]) for each in saved["seasons"]]),
        names=saved["names"],
        merged=saved["merged"],
        struck_off=frozenset(saved["struck_off"]),
    )
