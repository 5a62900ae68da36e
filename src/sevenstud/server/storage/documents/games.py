"""Games, their tables and their summaries as they are stored."""

from collections.abc import Iterable

from msgspec import Raw, Struct, field
from msgspec.json import encode

from sevenstud.money import Unit
from sevenstud.server.copying import copy_as, copy_if_any
from sevenstud.server.games.access import Access, Grant
from sevenstud.server.games.chat import Chat
from sevenstud.server.games.game import Game, InClub
from sevenstud.server.games.results import Score, Summary
from sevenstud.server.storage.documents import Number
from sevenstud.server.storage.documents.contests import load_contest, save_contest
from sevenstud.server.storage.documents.hands import (
    SavedHand,
    SavedRules,
    load_hand,
    load_rules,
    save_hand,
    save_rules,
)
from sevenstud.table.table import Occupant, Table
from sevenstud.wire.chat import Announcement


class SavedOccupant(Struct):
    player: int
    chair: int
    stack: int


class SavedTable(Struct):
    """What a move changes."""

    rules: SavedRules
    chairs: int
    occupants: list[SavedOccupant]
    dealer: int
    hands: int
    turn: int
    deal: SavedHand | None = field(name="hand")
    called_off: int | None


class SavedGrant(Struct):
    key: str
    role: int | None = field(name="player")  # null for the host
    device: str | None
    since: int


class SavedAccess(Struct):
    keys: list[SavedGrant]
    profiles: list[tuple[int | None, str]]
    given_back: list[tuple[int, int]]
    host: int | None


class SavedInClub(Struct):
    club: str = field(name="id")
    season: int


class SavedAnnouncement(Struct):
    number: int
    kind: str
    name: str | None


class SavedGame(Struct):
    """What stands above the tables. The lines of chat have rows of their own."""

    status: str
    last_hand: bool
    currency: str
    decimals: int
    timer: Number
    pause: Number
    time_bank: Number
    banks_used: list[tuple[int, Number]]
    locked: bool
    show_dead: bool
    hints: bool
    club: SavedInClub | None
    next_game: str | None
    muted: list[int]
    announcements: list[SavedAnnouncement]
    access: SavedAccess
    contest: Raw  # Its `kind` says which struct it is.
    dealt_in: list[int]
    have_left: list[int]


class SavedScore(Struct):
    name: str
    profile: str | None
    net: int | None
    place: int | None
    points: int | None


class SavedSummary(Struct):
    is_tournament: bool = field(name="tournament")
    status: str
    rules: SavedRules
    currency: str
    decimals: int
    mix: tuple[str, ...]
    hands: int
    players: int
    scores: list[SavedScore]
    played: list[bool] | None = None  # for each score. Format 2 did not say, so there all did.


def save_table(table: Table) -> SavedTable:
    occupants = [copy_as(SavedOccupant, each) for each in table.occupants]
    deal = table.deal and save_hand(table.deal)
    return copy_as(SavedTable, table, rules=save_rules(table.rules), occupants=occupants, deal=deal)


def _load_table(saved: SavedTable) -> Table:
    occupants = tuple([copy_as(Occupant, each) for each in saved.occupants])
    deal = saved.deal and load_hand(saved.deal)
    return copy_as(Table, saved, rules=load_rules(saved.rules), occupants=occupants, deal=deal)


def save_game(game: Game) -> SavedGame:
    access, entrants = game.access, game.tournament.players if game.tournament else ()
    keys = [copy_as(SavedGrant, grant, key=key) for key, grant in access.grants.items()]
    return copy_as(
        SavedGame,
        game,
        currency=game.unit.symbol,
        decimals=game.unit.decimals,
        banks_used=list(game.banks_used.items()),
        club=copy_if_any(SavedInClub, game.club),
        muted=sorted(game.chat.muted),
        announcements=[copy_as(SavedAnnouncement, each) for each in game.chat.announcements],
        access=SavedAccess(
            keys, [*access.profiles.items()], [*access.given_back.items()], access.host
        ),
        contest=Raw(encode(save_contest(game.contest))),
        dealt_in=sorted(game.contest.dealt_in),
        have_left=[who for who, entrant in enumerate(entrants) if entrant.has_left],
    )


def load_game(saved: SavedGame, saved_tables: Iterable[SavedTable]) -> Game:
    tables = tuple(map(_load_table, saved_tables))
    announcements = tuple([copy_as(Announcement, each) for each in saved.announcements])
    return copy_as(
        Game,
        saved,
        contest=load_contest(bytes(saved.contest), tables, saved.dealt_in, saved.have_left),
        unit=Unit(saved.currency, saved.decimals),
        banks_used=dict(saved.banks_used),
        access=_load_access(saved.access),
        chat=Chat(announcements=announcements, muted=frozenset(saved.muted)),
        club=copy_if_any(InClub, saved.club),
    )


def _load_access(saved: SavedAccess) -> Access:
    given_back = dict(saved.given_back)
    # Format 2 kept the old tokens of a seat that was given back, until its hand was over.
    grants = {
        each.key: copy_as(Grant, each)
        for each in saved.keys
        if each.role is None or each.since == given_back.get(each.role, 0)
    }
    profiles = dict(saved.profiles)
    return Access(grants=grants, profiles=profiles, given_back=given_back, host=saved.host)


def save_summary(summary: Summary) -> SavedSummary:
    return copy_as(
        SavedSummary,
        summary,
        rules=save_rules(summary.rules),
        currency=summary.unit.symbol,
        decimals=summary.unit.decimals,
        scores=[copy_as(SavedScore, score) for score in summary.scores],
        played=[score.played for score in summary.scores],
    )


def load_summary(saved: SavedSummary) -> Summary:
    played = [True] * len(saved.scores) if saved.played is None else saved.played
    pairs = zip(saved.scores, played, strict=True)
    scores = tuple([copy_as(Score, score, played=has_played) for score, has_played in pairs])
    unit = Unit(saved.currency, saved.decimals)
    return copy_as(Summary, saved, rules=load_rules(saved.rules), unit=unit, scores=scores)
