"""Who has sat down in a club's games, in any season: when, under which names, and with whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sevenstud.server.games.club import Club, MemberId
from sevenstud.server.games.names import standard_form
from sevenstud.server.storage import summaries
from sevenstud.server.storage.database import Database
from sevenstud.server.storage.summaries import SeasonVersion, SummaryRow

CLUBS_KEPT = 50  # in memory: those that were asked for last

Moment = tuple[float, int]  # when a game was opened, and how many had joined it before


@dataclass(slots=True)
class Attendance:
    """One person's. `names` has the last spelling of each, by its standard form."""

    first: Moment
    last: Moment
    last_name: str
    names: dict[str, str] = field(default_factory=dict)
    last_played: float | None = None  # None if he has only sat down
    met: set[MemberId] = field(default_factory=set)

    def add(self, other: "Attendance") -> None:
        if other.last >= self.last:
            self.last, self.last_name = other.last, other.last_name
            self.names = self.names | other.names
        else:
            self.names = other.names | self.names
        self.first = min(self.first, other.first)
        if other.last_played is not None:
            self.last_played = max(self.last_played or 0, other.last_played)
        self.met |= other.met


Everyone = dict[MemberId, Attendance]


class Attendances:
    """A season's games are read again only when one of them has changed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[str, dict[SeasonVersion, Everyone]] = {}

    async def of(self, club: Club) -> Everyone:
        """Those who have been merged are one member."""
        kept, seasons = self._kept.get(club.id, {}), {}
        for version in await summaries.season_versions(self._database, club.id):
            is_kept = version in kept
            seasons[version] = kept[version] if is_kept else await self._read(club, version.season)
        self._keep(club.id, seasons)
        members: Everyone = {}
        for season in seasons.values():
            for who, attendance in season.items():
                _add_to(members, club.counted_as(who), attendance)
        for member in members.values():
            member.met = set(map(club.counted_as, member.met))
        return members

    async def _read(self, club: Club, season: int) -> Everyone:
        games = await summaries.of_season(self._database, club.id, season, skips_damage=True)
        return _before_merges(club, games)

    def _keep(self, club: str, seasons: dict[SeasonVersion, Everyone]) -> None:
        self._kept.pop(club, None)
        self._kept[club] = seasons
        if len(self._kept) > CLUBS_KEPT:
            del self._kept[next(iter(self._kept))]


def _before_merges(club: Club, games: Sequence[SummaryRow]) -> Everyone:
    everyone: Everyone = {}
    for game in games:
        opened, scores = game.opened or game.changed, game.summary.scores
        seats = [(club.own_id(s.profile, s.name), standard_form(s.name)) for s in scores]
        for place, (score, (who, name)) in enumerate(zip(scores, seats, strict=True)):
            night = Attendance(
                first=(opened, place),
                last=(opened, place),
                last_name=score.name,
                names={name: score.name},
                last_played=opened if score.played else None,
                # A table refuses a name that is in use, so two with one name were there in turn.
                met={other for other, others_name in seats if others_name != name},
            )
            _add_to(everyone, who, night)
    return everyone


def _add_to(everyone: Everyone, who: MemberId, more: Attendance) -> None:
    everyone.setdefault(who, Attendance(more.first, more.last, more.last_name)).add(more)
