"""What the coach has made of some of a library's hands so far."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from sevenstud.rules import MAX_PLAYERS
from sevenstud.server.study import library_models as models
from sevenstud.study.coach.totals import Graded, Totals
from sevenstud.study.library import layout
from sevenstud.study.library.database import Db
from sevenstud.study.library.grades import all_grades
from sevenstud.study.library.hands import kept
from sevenstud.study.library.selection import Array, Selection

NEXT = 20


class Judged:
    def __init__(self, db: Db, chosen: Selection) -> None:
        self._db, self._grades = db, all_grades(db)
        self._seen = chosen.where(self._is_seen(chosen))

    def worst(self, hand: int, seat: int, leak: str | None) -> Graded | None:
        blamed = self._blamed(hand, seat, leak)
        return max(blamed, key=lambda move: move.loss, default=None)

    def with_leak(self, leak: str) -> Selection:
        has_it = [
            bool(self._blamed(hand, seat, leak)) and leak.endswith(_limit(no_limit))
            for hand, seat, no_limit in self._seats()
        ]
        return self._seen.where(np.array(has_it, bool))

    def mistakes(self) -> Iterator[tuple[int, int, Graded]]:
        for hand, seat, _ in self._seats():
            yield from ((hand, seat, move) for move in self._blamed(hand, seat, None))

    def report(self, listed: Selection) -> models.Report:
        """Hands are judged as they are `listed`, so those in sight come first."""
        totals: dict[bool, Totals] = defaultdict(Totals)
        for row, (hand, seat, no_limit) in enumerate(self._seats()):
            if (moves := self._grades[hand, seat]) is not None:
                totals[no_limit].add(str(row), moves)
        verified = listed.verified()
        waiting = verified.where(~self._is_seen(verified))
        first = waiting.where(slice(NEXT))
        seats = dict(zip(first["id"].tolist(), first.places.tolist(), strict=True))
        judged = sum([each.loss.count for each in totals.values()])
        return models.Report(
            hands=len(listed),
            judged=judged,
            refused=len(listed) - judged - len(waiting),
            next=[models.Seated(hand.address, seats[hand.id]) for hand in kept(self._db, seats)],
            limits=[self._losses(no_limit, totals[no_limit]) for no_limit in sorted(totals)],
        )

    def _losses(self, no_limit: bool, totals: Totals) -> models.Losses:
        hands, interval = totals.loss.count, totals.ci95
        ids, cards = self._seen["id"], self._seen["cards"]
        return models.Losses(
            no_limit=no_limit,
            hands=hands,
            per_100=100 * totals.loss.mean,
            ci95=[100 * end for end in interval] if interval else None,
            costliest=[
                models.Fault(
                    id=hand.address,
                    cards=layout.card_codes(cards[int(row)]),
                    move=move.number,
                    leak=_leak(move.street, move.kind) + _limit(no_limit),
                    loss=move.loss,
                    grade=move.grade,
                )
                for row, move in totals.costliest
                for hand in kept(self._db, [int(ids[int(row)])])
            ],
            leaks=[
                models.Leak(
                    leak=_leak(*kind) + _limit(no_limit),
                    per_100=100 * leak.loss / hands,
                    faults=leak.faults,
                )
                for kind, leak in totals.leaks
            ],
        )

    def _is_seen(self, chosen: Selection) -> Array:
        keys = [MAX_PLAYERS * hand + seat for hand, seat in self._grades]
        return np.isin(MAX_PLAYERS * chosen["id"] + chosen.places, keys)

    def _seats(self) -> Iterator[tuple[int, int, bool]]:
        seen = self._seen
        limits = seen.contents.by_game(lambda game: game.no_limit, bool)[seen["game"]]
        return zip(seen["id"].tolist(), seen.places.tolist(), limits.tolist(), strict=True)

    def _blamed(self, hand: int, seat: int, leak: str | None) -> list[Graded]:
        return [
            move
            for move in self._grades.get((hand, seat)) or ()
            if move.grade != "good" and (not leak or leak.startswith(_leak(move.street, move.kind)))
        ]


def _leak(street: int, kind: str) -> str:
    return f"{street} {kind} "


def _limit(no_limit: bool) -> str:
    return "no-limit" if no_limit else "fixed"
