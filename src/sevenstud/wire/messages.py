"""What the bodies of all requests have in common."""

import json
from hashlib import blake2s
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Secret = Annotated[str, Field(min_length=16, max_length=200)]
Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)

    def digest(self) -> str:
        """Tell a retry from another request that reuses its id or secret. Receipts store this."""
        fields = self.model_dump(exclude={"id", "secret"}, exclude_defaults=True)
        return blake2s(json.dumps(fields, sort_keys=True).encode(), digest_size=8).hexdigest()


class StrictMessage(Message):
    # A misspelt setting must not quietly start the wrong game.
    model_config = ConfigDict(extra="forbid")
