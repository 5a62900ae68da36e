"""The lines of a game's chat."""

from dataclasses import dataclass
from typing import Literal

from sevenstud.table.table import PlayerId

Phrase = Literal["hello", "nice_hand", "good_luck", "thanks", "one_moment", "good_game"]
AnnouncementKind = Literal[
    "given_back", "new_host", "owner_hosts", "owner_ended", "new_settings", "locked", "unlocked"
]


@dataclass(frozen=True, slots=True)
class ChatLine:
    """`player` is null for a host with no seat. A `phrase` may be read in any language."""

    number: int
    player: PlayerId | None
    name: str
    text: str
    phrase: Phrase | None


@dataclass(frozen=True, slots=True)
class Announcement:
    number: int
    kind: AnnouncementKind
    name: str | None
