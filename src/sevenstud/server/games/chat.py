"""What is said at a game: by the players, and by the table about what the host has done."""

from dataclasses import dataclass, replace

from sevenstud.errors import StudError
from sevenstud.server.games.names import clean_chat
from sevenstud.table.table import PlayerId
from sevenstud.wire.chat import Announcement, AnnouncementKind, ChatLine, Phrase

LINES_IN_VIEW = 30
ANNOUNCEMENTS_IN_VIEW = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Chat:
    lines: tuple[ChatLine, ...] = ()  # the latest
    announcements: tuple[Announcement, ...] = ()
    muted: frozenset[PlayerId] = frozenset()

    @property
    def said(self) -> int:
        return self.lines[-1].number if self.lines else 0

    def say(self, who: PlayerId | None, name: str, text: str, phrase: Phrase | None) -> "Chat":
        if who in self.muted:
            raise StudError("muted", "The host has muted you.")
        line = ChatLine(self.said + 1, who, name, clean_chat(text), phrase)
        return replace(self, lines=(*self.lines, line)[-LINES_IN_VIEW:])

    def announce(self, kind: AnnouncementKind, name: str | None = None) -> "Chat":
        earlier = self.announcements
        news = Announcement(earlier[-1].number + 1 if earlier else 1, kind, name)
        # Only the latest of a kind about a name stays, so a host cannot bury one under others.
        kept = [each for each in earlier if (each.kind, each.name) != (kind, name)]
        return replace(self, announcements=(*kept, news)[-ANNOUNCEMENTS_IN_VIEW:])

    def mute(self, who: PlayerId, is_muted: bool) -> "Chat":
        return replace(self, muted=self.muted | {who} if is_muted else self.muted - {who})
