"""Who is who. A player is a site and a name, until the library's owner joins his own names.

An opponent who has one of those names on another site stays an opponent, and cannot be joined.
Opponents who cannot be followed from hand to hand, as at Bovada or where two at a table have one
name, all count as `layout.ANONYMOUS`. For PHH's `p1` and `p2`, see `nameless`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sevenstud.errors import StudError, quote
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db, writing
from sevenstud.study.library.layout import SitePlayer


@dataclass(frozen=True)
class Names:
    """The players who have hands, by id, before any are joined.

    `own` are those whose hole cards the histories were dealt, the most frequent first, and
    `watched` those in hands with no hero. The `joined` all count as their first.
    """

    players: dict[int, SitePlayer]
    own: list[int]
    watched: set[int]
    joined: list[int]

    @cached_property
    def labels(self) -> dict[int, str]:
        return labels_of(self.players, self.own)

    def joinable(self, typed: str) -> list[int]:
        """Find the players of this name whom the owner may join."""
        if not (found := ids_called(typed, self.labels, self.players)):
            raise StudError("no_such_name", f"The library has no player called {quote(typed)}.")
        for kind in (self.own, self.joined, self.watched):
            if ids := [id for id in found if id in kind]:
                return ids
        raise StudError("no_such_name", f"{quote(typed)} has only played against you.")


def labels_of(players: dict[int, SitePlayer], own: Iterable[int]) -> dict[int, str]:
    """Give each a label of his own: his name, and where he played if another has it too.

    The owner keeps his bare name against an opponent's.
    """
    sharing = Counter([player.name for player in players.values()])
    own_sharing = Counter([players[id].name for id in own])
    bare = {id for id in own if own_sharing[players[id].name] == 1}
    labels = {id: p.name for id, p in players.items() if sharing[p.name] == 1 or id in bare}
    taken, last_number = set(labels.values()), Counter[str]()
    for id in sorted(players.keys() - labels.keys()):
        label = full = players[id].in_full
        while label in taken:
            last_number[full] += 1
            label = f"{full} {last_number[full] + 1}"
        taken.add(label)
        labels[id] = label
    return labels


def ids_called(typed: str, labels: dict[int, str], players: dict[int, SitePlayer]) -> list[int]:
    """Find the player with this label, or else all with this name. Exact case is tried first."""
    spellings = (
        labels,
        {id: player.in_full for id, player in players.items()},
        {id: player.name for id, player in players.items()},
    )
    for plain in (str, lambda text: text.strip().casefold()):
        wanted = plain(typed)
        for spelling in spellings:
            if ids := [id for id, text in spelling.items() if plain(text) == wanted]:
                return ids
    return []


def seat_called(db: Db, hand: int, typed: str) -> int | None:
    """Find a player in one hand, by his label or by that of a name which is joined to his."""
    (seats,) = db.execute("SELECT seats FROM hands WHERE id = ?", [hand]).fetchone() or (b"",)
    seated = [id for id, _ in layout.players_in(seats)]
    which = f"joined OR id IN ({', '.join('?' * len(seated))}) ORDER BY joined"
    rows = db.execute(f"SELECT id, joined, name, site, file FROM players WHERE {which}", seated)
    players, joined = {}, []
    for id, rank, *who in rows:
        players[id] = SitePlayer(*who)
        joined += [id] if rank else []
    labels, unnumbered = labels_of(players, joined[:1]), typed.rpartition(" ")[0]
    found = ids_called(typed, labels, players) or ids_called(unnumbered, labels, players)
    found += joined if set(found) & set(joined) else []
    return next((seated.index(id) for id in found if id in seated), None)


def join(db: Db, ids: Sequence[int]) -> None:
    """Count them all as the first, and no others. With none, or one, each stands alone again."""
    others = set(ids) - set(ids[:1])
    with writing(db):
        db.execute("UPDATE players SET joined = NULL WHERE joined IS NOT NULL")
        if others:
            ranks = [(layout.MAIN_NAME, ids[0]), *[(layout.OTHER_NAME, id) for id in others]]
            db.executemany("UPDATE players SET joined = ? WHERE id = ?", ranks)
