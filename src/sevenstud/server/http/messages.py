"""What the bodies of all requests have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Secret = Annotated[str, Field(min_length=16, max_length=200)]
Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class StrictMessage(Message):
    # A misspelt setting must not quietly start the wrong game.
    model_config = ConfigDict(extra="forbid")
