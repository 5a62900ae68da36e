"""What the routes answer, apart from the views."""

from typing import Literal

from pydantic import BaseModel

from sevenstud.errors import Cause
from sevenstud.wire.settings import TournamentSettings

Reach = Literal["computer", "network", "internet"]
TunnelState = Literal["starting", "up", "down"]


class About(BaseModel):
    """`reach` is who can open the link that the caller would hand out: `url`, or else the address
    that he used. Only a server that runs with `--share` has a `tunnel`."""

    url: str | None
    reach: Reach
    tunnel: TunnelState | None
    bots: list[str]
    open_to_all: bool


class Health(BaseModel):
    status: Literal["ok"]


class TableMade(BaseModel):
    """`token` is that of the host's seat, if he gave a `name`."""

    table: str
    host_token: str
    token: str | None = None


class SeatTaken(BaseModel):
    token: str


class OwnTokens(BaseModel):
    token: str | None
    host_token: str | None


class PlanModel(BaseModel):
    """Settings for `POST /tables`, and about how many `minutes` they make."""

    minutes: int
    stack: int
    tournament: TournamentSettings


class Code(BaseModel):
    """`qr` is the `url` as a QR code: rows of 1 for dark and 0 for light."""

    code: str
    url: str
    reach: Reach
    qr: list[str]
    expires: float


class Stored(BaseModel):
    turn: int


class Refusal(BaseModel):
    """`field` and `cause` come where a value in the request was to blame."""

    code: str
    message: str
    field: str | None = None
    cause: Cause | None = None


class SignedIn(BaseModel):
    """`table` is the game to go on to."""

    token: str
    table: str | None


class KeptToken(BaseModel):
    token: str | None
    name: str | None


class ClubMade(BaseModel):
    club: str
