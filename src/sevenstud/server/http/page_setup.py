"""The limits, lists and defaults that the page takes from the server as it loads."""

import time
from dataclasses import dataclass
from typing import get_args

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict

from sevenstud.bots import registry
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import VARIANTS
from sevenstud.history.archives import SUFFIXES
from sevenstud.rules import (
    HOUSE_RULES,
    MAX_CHIPS,
    MAX_PLAYERS,
    MIN_PLAYERS,
    VARIANT_NAMES,
    HouseRule,
    Limit,
    VariantName,
)
from sevenstud.server import limits
from sevenstud.server.http.context import FOR_THE_PAGE, parts_of
from sevenstud.stakes import parse_stakes
from sevenstud.study.board.starts import CardsOut, Situation
from sevenstud.study.board.told import MAX_MOVES
from sevenstud.study.library.filters import ListedBy, Order, Shown
from sevenstud.study.library.hands import MAX_NOTE
from sevenstud.table.structure import MAX_ENTRANTS, POINTS_AN_ENTRY
from sevenstud.wire.chat import Phrase
from sevenstud.wire.commands import HostCommand
from sevenstud.wire.settings import MAX_LEVELS, Changes, NewTable, TournamentSettings

router = APIRouter(tags=FOR_THE_PAGE)


class _Complete(BaseModel):
    """In the page's types, a field with a default is always there."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class PageLimits(_Complete):
    """A sentence in a catalogue may have any of these as a placeholder."""

    name_length: int = limits.NAME_LENGTH
    club_name_length: int = limits.CLUB_NAME_LENGTH
    chat_length: int = limits.CHAT_LENGTH
    board_moves: int = MAX_MOVES
    note_length: int = MAX_NOTE
    fewest_players: int = MIN_PLAYERS
    most_players: int = MAX_PLAYERS
    most_chips: int = MAX_CHIPS
    most_entrants: int = MAX_ENTRANTS
    most_levels: int = MAX_LEVELS
    most_devices: int = limits.DEVICES
    points_an_entry: int = POINTS_AN_ENTRY
    upload_megabytes: float = limits.UPLOAD_BYTES / 1e6
    upload_hands: int = limits.UPLOAD_HANDS
    hands_listed: int = limits.HANDS_LISTED
    hands_exported: int = limits.HANDS_EXPORTED
    guests_hands: int = limits.GUESTS_HANDS
    guests_days: int = limits.GUESTS_DAYS
    unplayed_days: int = limits.UNPLAYED_DAYS
    code_minutes: int = limits.CODE_SECONDS // 60


class HostDefaults(_Complete):
    """What the host's form begins with. `ante` is what no limit takes if none is typed."""

    stakes: str = NewTable().stakes
    ante: str = str(parse_stakes(limit=Limit.NO_LIMIT).rules.ante)
    seats: int = NewTable().seats
    timer: float = NewTable().timer
    time_bank: float = 60
    break_minutes: float = TournamentSettings().break_minutes
    bot: str = TournamentSettings().bot


@dataclass
class HouseRuleModel:
    """A house rule, as the host's form offers it.

    Its value is one of `choices`. Where those are empty it is a number, or null for no such rule.
    `only_in` lists the games that have it, or is null if all do. `may_change` says whether the
    host may change it after the table is opened.
    """

    name: str
    usual: object
    choices: list[object]
    is_fixed_limit_only: bool
    only_in: list[VariantName] | None
    may_change: bool


@dataclass
class PageSetup:
    """`bots` has the games that each kind of bot knows. `shows`, `orders` and `groupings` are the
    ways in which Review can filter, sort and group hands. The last two are for starting hands."""

    time: float
    is_warming_up: bool
    limits: PageLimits
    defaults: HostDefaults
    house_rules: list[HouseRuleModel]
    variants: list[VariantName]
    streets: list[int]
    bots: dict[str, list[VariantName]]
    compiled_bots: list[str]
    phrases: list[Phrase]
    host_commands: list[str]
    file_suffixes: list[str]
    shows: list[Shown]
    orders: list[Order]
    groupings: list[ListedBy]
    situations: list[Situation]
    cards_out: list[CardsOut]


@router.get("/page-setup")
async def set_the_page_up(request: Request) -> PageSetup:
    rules = sorted(HOUSE_RULES, key=lambda rule: not rule.is_fixed_limit_only)
    return PageSetup(
        time=time.time(),
        is_warming_up=bool(parts_of(request).warming_up),
        limits=PageLimits(),
        defaults=HostDefaults(),
        house_rules=[_house_rule(rule) for rule in rules],
        variants=list(VARIANT_NAMES),
        streets=list(STREETS),
        bots={
            kind: [game for game in VARIANT_NAMES if registry.knows(kind, game)]
            for kind in registry.NAMES
        },
        compiled_bots=[name for name, kind in registry.KINDS.items() if kind.compiles],
        phrases=list(get_args(Phrase)),
        host_commands=[
            name
            for command in get_args(HostCommand)
            for name in get_args(command.model_fields["type"].annotation)
        ],
        file_suffixes=[*SUFFIXES, ".zip"],
        shows=list(get_args(Shown)),
        orders=list(get_args(Order)),
        groupings=list(get_args(ListedBy)),
        situations=list(get_args(Situation)),
        cards_out=list(get_args(CardsOut)),
    )


def _house_rule(rule: HouseRule) -> HouseRuleModel:
    with_open_pair = [name for name in VARIANT_NAMES if VARIANTS[name].has_open_pair]
    return HouseRuleModel(
        name=rule.name,
        usual=rule.usual,
        choices=list(rule.choices),
        is_fixed_limit_only=rule.is_fixed_limit_only,
        only_in=with_open_pair if rule.name == "open_pair" else None,
        may_change=rule.name in Changes.model_fields,
    )
