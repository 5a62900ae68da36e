"""The commands of a table and of a club. Each is told from the others by its `type`."""

from typing import Annotated, Literal

from pydantic import Field

from sevenstud.engine.actions import ActionKind
from sevenstud.rules import VariantName
from sevenstud.wire.chat import Phrase
from sevenstud.wire.messages import Message, StrictMessage
from sevenstud.wire.settings import Changes


class _Command(Message):
    id: str = Field(min_length=1, max_length=100)


class Act(_Command):
    type: Literal["act"]
    turn: int = Field(description="The view's.")
    action: ActionKind
    to: int | None = Field(default=None, description="For a raise: the total on this street.")


class SeatCommand(_Command):
    type: Literal["sit_out", "sit_in", "rebuy", "cancel_rebuy", "leave"]


class ChooseGame(_Command):
    type: Literal["choose_game"]
    variant: VariantName
    turn: int | None = Field(default=None, description="The view's, to refuse a late one.")


class Show(_Command):
    type: Literal["show"]
    hand: int | None = Field(default=None, description="Its number, to refuse a late one.")


class Say(_Command):
    type: Literal["chat"]
    text: str
    phrase: Phrase | None = Field(default=None, description="What its text means.")


class Switch(_Command):
    type: Literal[
        "start",
        "pause",
        "end_break",
        "lock",
        "unlock",
        "show_dead",
        "hide_dead",
        "hints_on",
        "hints_off",
    ]


class End(_Command):
    type: Literal["end"]
    now: bool = Field(default=False, description="Call off the hand instead of finishing it.")


class AddBot(_Command):
    type: Literal["add_bot"]
    bot: str = Field(default="rookie", description="Its kind.")


class AboutPlayer(_Command):
    type: Literal["remove", "let_back", "mute", "unmute", "hand_over"]
    player: int


class Change(_Command):
    type: Literal["change"]
    settings: Changes


PlayerCommand = Act | SeatCommand | ChooseGame | Show
HostCommand = Switch | End | AddBot | AboutPlayer | Change
Command = Annotated[PlayerCommand | HostCommand | Say, Field(discriminator="type")]


class _ClubCommand(StrictMessage):
    season: int | None = Field(
        default=None, ge=1, description="The one in view. A new_season follows it only once."
    )


class NewSeason(_ClubCommand):
    type: Literal["new_season"]
    name: str = ""


class RenameClub(_ClubCommand):
    type: Literal["rename_club"]
    name: str


class RenameSeason(_ClubCommand):
    type: Literal["rename_season"]
    name: str = Field(description="With an empty one, the season goes by its number.")


class RenameMember(_ClubCommand):
    type: Literal["rename"]
    member: str
    name: str


class MergeMembers(_ClubCommand):
    type: Literal["merge"]
    member: str
    into: str = Field(description="The member who stays.")
    name: str = Field(default="", description="For the two together.")


class SeparateMembers(_ClubCommand):
    type: Literal["separate"]
    member: str
    into: str | None = Field(default=None, description="As in that merge.")


class CountGame(_ClubCommand):
    type: Literal["strike_off", "count"]
    table: str


ClubCommand = Annotated[
    NewSeason
    | RenameSeason
    | RenameClub
    | RenameMember
    | MergeMembers
    | SeparateMembers
    | CountGame,
    Field(discriminator="type"),
]
