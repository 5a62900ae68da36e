"""One type for each command."""

from dataclasses import dataclass

from sevenstud.engine.actions import ActionKind
from sevenstud.rules import Chips, VariantName
from sevenstud.server.games.chat import Phrase
from sevenstud.stakes import Stakes
from sevenstud.table.structure import Structure
from sevenstud.table.table import PlayerId


@dataclass(frozen=True)
class Act:
    turn: int
    kind: ActionKind
    to: Chips | None


class SitOut: ...


class SitIn: ...


class Rebuy: ...


class Leave: ...


@dataclass(frozen=True)
class ChooseGame:
    variant: VariantName
    turn: int | None


@dataclass(frozen=True)
class Show:
    hand: int | None


@dataclass(frozen=True)
class Say:
    text: str
    phrase: Phrase | None


class Start: ...


class Pause: ...


class EndBreak: ...


@dataclass(frozen=True)
class End:
    now: bool


@dataclass(frozen=True)
class AddBot:
    kind: str


@dataclass(frozen=True)
class Remove:
    player: PlayerId | None


@dataclass(frozen=True)
class LetBack:
    player: PlayerId | None


@dataclass(frozen=True)
class ShowDead:
    shown: bool


@dataclass(frozen=True)
class SetHints:
    on: bool


@dataclass(frozen=True)
class Lock:
    on: bool


@dataclass(frozen=True)
class Mute:
    player: PlayerId | None
    on: bool


@dataclass(frozen=True)
class HandOver:
    player: PlayerId | None


@dataclass(frozen=True, kw_only=True)
class Change:
    """What is None stays as it is."""

    stakes: Stakes | None
    structure: Structure | None
    timer: float | None
    time_bank: float | None


PlayerCommand = Act | SitOut | SitIn | Rebuy | Leave | ChooseGame | Show
HostCommand = (
    Start
    | Pause
    | EndBreak
    | End
    | AddBot
    | Remove
    | LetBack
    | ShowDead
    | SetHints
    | Lock
    | Mute
    | HandOver
    | Change
)
AnyCommand = PlayerCommand | HostCommand | Say
