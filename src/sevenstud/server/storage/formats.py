"""One reader for each version of what is stored. Only the latest is ever written."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.json import encode

from sevenstud.errors import StudError
from sevenstud.server.games.club import Club
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import Summary
from sevenstud.server.storage import format_1, format_2, format_2_clubs, format_2_hands, format_3
from sevenstud.table.table import Deal

LATEST = 3
write_game = format_3.write_game
write_table = format_2.write_table
write_summary = format_3.write_summary
write_club = format_3.write_club

# The migration has made every game of format 2 one of format 3.
_GAME_READERS: dict[int, Callable[[str, list[str]], Game]] = {
    1: format_1.read_game,
    3: format_3.read_game,
}
# Format 1 kept a finished hand as PHH, which is served as it stands.
_HAND_READERS: dict[int, Callable[[Any], Deal]] = dict.fromkeys((2, 3), format_2_hands.read_deal)
_SUMMARY_READERS = {2: format_2.read_summary, 3: format_3.read_summary}
_CLUB_READERS = {2: format_2_clubs.read_club, 3: format_3.read_club}


class Damaged(StudError):
    """One row cannot be read. The rest of the database may be sound."""

    def __init__(self) -> None:
        super().__init__("storage_failed", "This table's data is damaged.")


def read_game(format: int, game: str, tables: list[str]) -> Game:
    with refusing_damage():
        return _GAME_READERS[format](game, tables)


def write_hand(deal: Deal) -> str:
    return encode(format_2_hands.write_deal(deal)).decode()


def read_hand(format: int, hand: str) -> Deal:
    with refusing_damage():
        return _HAND_READERS[format](json.loads(hand))


def read_summary(format: int, summary: str) -> Summary:
    with refusing_damage():
        return _SUMMARY_READERS[format](summary)


def read_club(format: int, club: str) -> Club:
    with refusing_damage():
        return _CLUB_READERS[format](club)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damaged from None
