"""What clients send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from sevenstud.engine.actions import ActionKind
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS, BoardTie
from sevenstud.stakes import DEFAULT_STAKES

Amount = Annotated[int | str | None, Field(description="Whole chips, or text as a host types it.")]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class NewTable(_Message):
    # A misspelt setting must not quietly start the wrong game.
    model_config = ConfigDict(extra="forbid")

    stakes: str = DEFAULT_STAKES
    no_limit: bool = False
    stack: Amount = None
    ante: Amount = None
    bring_in: Amount = None
    cap: int | None = 4
    open_pair: bool = False
    board_tie: BoardTie = "position"
    seats: int = Field(default=MAX_PLAYERS, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    timer: float = Field(
        default=30, ge=0, le=3600, description="Seconds for a move; 0 for no timer."
    )
    pause: float = Field(default=5, ge=0, le=3600, description="Seconds between hands.")


class NewSeat(_Message):
    name: str


class Command(_Message):
    id: str = Field(min_length=1, max_length=100)
    type: Literal[
        "act",
        "sit_out",
        "sit_in",
        "rebuy",
        "leave",
        "start",
        "pause",
        "end",
        "add_bot",
        "remove",
        "show_dead",
        "hide_dead",
    ]
    turn: int | None = Field(default=None, description="For act: the view's turn.")
    action: ActionKind | None = Field(default=None, description="For act.")
    to: int | None = Field(default=None, description="For a raise: the total on this street.")
    bot: str = Field(default="rookie", description="For add_bot: its kind.")
    player: int | None = Field(default=None, description="For remove.")
    now: bool = Field(
        default=False, description="For end: call off the hand instead of finishing it."
    )


class OddsQuestion(_Message):
    hands: list[str]
    dead: str = ""
    common: str = ""
