"""Documents to and from the text of a row, by its format. Only the latest is ever written."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import DecodeError, to_builtins
from msgspec.json import decode, encode

from sevenstud.errors import StudError
from sevenstud.server.games.club import Club
from sevenstud.server.games.game import Game
from sevenstud.server.games.results import Summary
from sevenstud.server.storage.database import Database
from sevenstud.server.storage.documents import clubs, format_1, games, hands
from sevenstud.table.table import Deal, Table

LATEST = 3


class Damaged(StudError):
    """One row cannot be read. The rest of the database may be sound."""

    def __init__(self) -> None:
        super().__init__("storage_failed", "This table's data is damaged.")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (DecodeError, ValueError, LookupError, TypeError, AttributeError):
        raise Damaged from None


@contextmanager
def noting_damage(database: Database, game: str, *, skips: bool) -> Iterator[None]:
    """List a damaged game for the owner. Then go on after the block if it `skips`, or else fail."""
    try:
        yield
    except Damaged:
        database.note_damage(game)
        if not skips:
            raise


def write_game(game: Game) -> str:
    return encode(games.save_game(game)).decode()


def write_table(table: Table) -> str:
    return encode(games.save_table(table)).decode()


@refusing_damage()
def read_game(format: int, game: bytes, tables: Sequence[bytes]) -> Game:
    """The migration has made every game of format 2 one of format 3."""
    if format == 1:
        return format_1.read_game(game)
    saved_tables = [decode(table, type=games.SavedTable) for table in tables]
    return games.load_game(decode(game, type=games.SavedGame), saved_tables)


def write_hand(deal: Deal) -> str:
    return encode(hands.save_hand(deal)).decode()


@refusing_damage()
def read_hand(hand: bytes) -> Deal:
    """Formats 2 and 3 are alike. Format 1 kept PHH, which is served as it stands."""
    return hands.load_hand(decode(hand, type=hands.SavedHand))


def write_summary(summary: Summary) -> str:
    return encode(games.save_summary(summary)).decode()


@refusing_damage()
def read_summary(summary: bytes) -> Summary:
    return games.load_summary(decode(summary, type=games.SavedSummary))


def write_club(club: Club) -> str:
    return json.dumps(to_builtins(clubs.save_club(club)))


@refusing_damage()
def read_club(format: int, club: str) -> Club:
    if format == 2:
        return clubs.load_club(decode(club, type=clubs.Format2Club))
    return clubs.load_club(decode(club, type=clubs.SavedClub))
