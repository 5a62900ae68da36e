"""Cash games and tournaments as they are stored, apart from their tables."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct, field
from msgspec.json import decode

from sevenstud.server.copying import copy_as, copy_if_any
from sevenstud.server.storage.documents import Number
from sevenstud.server.storage.documents.hands import SavedRules, load_rules, save_rules
from sevenstud.table.cash import Account, CashGame
from sevenstud.table.places import Exit
from sevenstud.table.players import Notice
from sevenstud.table.rotation import Choice, Rotation
from sevenstud.table.structure import Level, Structure
from sevenstud.table.table import Table
from sevenstud.table.tournament import Entrant, Tournament


class SavedNotice(Struct):
    kind: str
    hand: int
    move: str | None


class SavedPlayer(Struct):
    name: str
    bot: str | None
    sitting_out: bool
    timeouts: int
    was_removed: bool = field(name="removed")
    notice: SavedNotice | None


class SavedAccount(SavedPlayer):
    bought: int
    buy_ins: int
    cashed_out: int
    leaving: bool
    rebuying: bool


class SavedExit(Struct):
    order: int
    stack: int


class SavedEntrant(SavedPlayer):
    entries: int
    exit: SavedExit | None
    moves: int
    moved: str | None
    last_table: int
    turns: int


class SavedChoice(Struct):
    player: int
    variant: str


class SavedRotation(Struct):
    variants: tuple[str, ...]
    dealers_choice: bool
    since: int
    until: int | None
    choice: SavedChoice | None


class SavedStructure(Struct):
    levels: list[tuple[int, int, int | None, int | None]]  # ante, bring-in, small and big bet
    level_minutes: Number | None
    level_hands: int | None
    break_every: int
    break_minutes: Number
    late_levels: int
    re_entries: int
    prizes: tuple[int, ...]
    fill_to: int
    bot: str


class SavedContest(Struct):
    buy_in: int
    rotations: list[SavedRotation]
    kind: Literal["cash", "tournament"]


class SavedCashGame(SavedContest):
    players: list[SavedAccount]
    waiting: tuple[int, ...]
    next_rules: SavedRules | None


class SavedTournament(SavedContest):
    players: list[SavedEntrant]
    structure: SavedStructure
    has_begun: bool = field(name="begun")
    level: int
    on_break: bool
    level_began: tuple[int, ...]
    order: int
    round: list[int] | None


def save_contest(contest: CashGame | Tournament) -> SavedContest:
    rotations = [
        copy_as(SavedRotation, each, choice=copy_if_any(SavedChoice, each.choice))
        for each in contest.rotations
    ]
    if isinstance(contest, CashGame):
        accounts = [
            copy_as(SavedAccount, each, notice=copy_if_any(SavedNotice, each.notice))
            for each in contest.players
        ]
        next_rules = contest.next_rules and save_rules(contest.next_rules)
        return copy_as(
            SavedCashGame,
            contest,
            rotations=rotations,
            kind="cash",
            players=accounts,
            next_rules=next_rules,
        )
    entrants = [
        copy_as(
            SavedEntrant,
            each,
            notice=copy_if_any(SavedNotice, each.notice),
            exit=copy_if_any(SavedExit, each.exit),
        )
        for each in contest.players
    ]
    levels = [(lv.ante, lv.bring_in, lv.small_bet, lv.big_bet) for lv in contest.structure.levels]
    return copy_as(
        SavedTournament,
        contest,
        rotations=rotations,
        kind="tournament",
        players=entrants,
        structure=copy_as(SavedStructure, contest.structure, levels=levels),
        round=None if contest.round is None else sorted(contest.round),
    )


def load_contest(
    text: bytes, tables: tuple[Table, ...], dealt_in: Collection[int], have_left: Collection[int]
) -> CashGame | Tournament:
    contest = decode(text, type=SavedContest)
    rotations = [
        copy_as(Rotation, each, choice=copy_if_any(Choice, each.choice))
        for each in contest.rotations
    ]
    shared = {"tables": tables, "rotations": tuple(rotations), "dealt_in": frozenset(dealt_in)}
    if contest.kind == "cash":
        if len(tables) != 1:
            raise ValueError("a cash game has one table")
        cash = decode(text, type=SavedCashGame)
        accounts = [
            copy_as(Account, each, notice=copy_if_any(Notice, each.notice)) for each in cash.players
        ]
        next_rules = cash.next_rules and load_rules(cash.next_rules)
        return copy_as(CashGame, cash, **shared, players=tuple(accounts), next_rules=next_rules)
    saved = decode(text, type=SavedTournament)
    entrants = [
        copy_as(
            Entrant,
            each,
            notice=copy_if_any(Notice, each.notice),
            exit=copy_if_any(Exit, each.exit),
            has_left=who in have_left,
        )
        for who, each in enumerate(saved.players)
    ]
    levels = tuple([Level(*amounts) for amounts in saved.structure.levels])
    return copy_as(
        Tournament,
        saved,
        **shared,
        players=tuple(entrants),
        structure=copy_as(Structure, saved.structure, levels=levels),
        round=None if saved.round is None else frozenset(saved.round),
    )
