"""The bodies of requests, apart from commands and a game's settings."""

from pydantic import Field

from sevenstud.wire.messages import Id, Message, Secret, StrictMessage


class NewSeat(Message):
    name: str
    secret: Secret | None = Field(
        default=None,
        description="Random, and made by the client. Sent again, it gets the same seat.",
    )
    wait: bool = Field(default=False, description="If the table is full, join its waiting list.")


class HeldTokens(Message):
    token: str | None = None
    host_token: str | None = None


class SeatToGiveBack(Message):
    player: int


class NewDevice(Message):
    secret: Secret = Field(description="Random. Sent again, it gets the same token.")
    device: str = Field(default="Program", description="What to call it in the list of devices.")


class Arrival(NewDevice):
    code: str = Field(max_length=100)
    leave_seats: bool = Field(
        default=False, description="Leave those that this device alone holds, for its old profile."
    )


class NewName(Message):
    name: str


class CodeWanted(Message):
    table: Id | None = None


class SignOut(StrictMessage):
    device: Id | None = Field(default=None, description="Without it, all the others.")


class NewClub(Message):
    name: str


class OwnersLink(Message):
    token: str


class RoleWanted(StrictMessage):
    table: Id | None = None
    club: Id | None = None


class WhichGame(StrictMessage):
    table: Id


class OwnersSettings(StrictMessage):
    open_to_all: bool
