"""A game's settings as a host sends them, for a new game or as a change."""

from typing import Annotated

from pydantic import Field

from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, VariantName
from sevenstud.stakes import DEFAULT_STAKES
from sevenstud.table.structure import MAX_ENTRANTS
from sevenstud.wire.messages import Id, Secret, StrictMessage
from sevenstud.wire.stakes import HouseRuleSettings

MAX_LEVELS = 40  # that a host may list
MAX_RE_ENTRIES = 10
Amount = Annotated[int | str | None, Field(description="Whole chips, or text as a host types it.")]
Seconds = Annotated[float, Field(ge=0, le=3600)]


class LevelSettings(StrictMessage):
    stakes: str | None = None
    ante: Amount = None
    bring_in: Amount = None


class TournamentSettings(StrictMessage):
    level_minutes: float | None = Field(default=None, gt=0, le=600)
    level_hands: int | None = Field(default=None, ge=1, le=10_000)
    levels: list[LevelSettings] = Field(
        default=[],
        max_length=MAX_LEVELS,
        description="Without them, the table's stakes are the first. They rise after the last.",
    )
    break_every: int = Field(default=0, ge=0, le=1000, description="Levels; 0 for no breaks.")
    break_minutes: float = Field(default=5, gt=0, le=600)
    late_levels: int | None = Field(
        default=None, ge=0, le=1000, description="The last level for an entry or a re-entry."
    )
    re_entries: int = Field(default=0, ge=0, le=MAX_RE_ENTRIES, description="For each player.")
    prizes: list[int] = Field(
        default=[], max_length=MAX_ENTRANTS, description="In percent, from first place down."
    )
    fill_to: int = Field(
        default=0, ge=0, le=MAX_ENTRANTS, description="So many players, with bots at the start."
    )
    bot: str = "rookie"


class NewTable(HouseRuleSettings):
    stakes: str = DEFAULT_STAKES
    no_limit: bool = False
    stack: Amount = None
    ante: Amount = None
    bring_in: Amount = None
    variant: VariantName | None = Field(
        default=None, description="The game, or the first of a mix. Stud high unless given."
    )
    mix: list[VariantName] | None = Field(
        default=None,
        max_length=10,
        description="Games to deal in turn, or for the dealer to choose from.",
    )
    dealers_choice: bool = False
    seats: int = Field(default=MAX_PLAYERS, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    timer: Seconds = Field(default=30, description="Seconds for a move; 0 for no timer.")
    time_bank: Seconds = Field(
        default=0, description="Seconds more, which each player has for the game."
    )
    pause: Seconds = Field(default=5, description="Seconds between hands.")
    hints: bool = Field(default=False, description="Whether everyone may ask the coach in play.")
    tournament: TournamentSettings | None = None
    club: Id | None = Field(default=None, description="The id of a club that it belongs to.")
    name: str | None = Field(default=None, description="With it the host takes a seat too.")
    secret: Secret | None = Field(
        default=None,
        description="Random, and made by the client. Sent again, it gets the same game.",
    )


class Changes(LevelSettings):
    """What is left out stays. A tournament's stakes can change only before it starts."""

    stack: Amount = None
    muck: bool | None = None
    timer: Seconds | None = None
    time_bank: Seconds | None = None
    tournament: TournamentSettings | None = None
