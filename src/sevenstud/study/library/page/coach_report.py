"""What the coach has made of some of a library's hands so far."""

from collections.abc import Iterator

import numpy as np

from sevenstud.rules import MAX_PLAYERS, Limit, Seat
from sevenstud.study.coach.advice import Graded
from sevenstud.study.coach.totals import Totals, leak_name
from sevenstud.study.library import layout
from sevenstud.study.library.contents import Array, Selection
from sevenstud.study.library.database import Db
from sevenstud.study.library.grades import all_grades
from sevenstud.study.library.hands import with_ids
from sevenstud.study.library.page.answers import CoachReport, CostlyMove, HandToJudge, Losses

NEXT = 20


class GradedHands:
    """Those of the chosen that the coach has seen. A `leak` narrows which faults are looked for."""

    def __init__(self, db: Db, chosen: Selection, leak: str | None) -> None:
        self._db, self._grades, self._leak = db, all_grades(db), leak
        self._seen = seen = chosen.where(self._is_seen(chosen))
        limits = [seen.contents.games[game].limit for game in seen["game"].tolist()]
        self._seats = list(zip(seen["id"].tolist(), seen.places.tolist(), limits, strict=True))

    def worst(self, hand: int, seat: Seat, limit: Limit) -> Graded | None:
        return max(self._faults(hand, seat, limit), key=lambda move: move.loss, default=None)

    def with_the_leak(self) -> Selection:
        return self._seen.where(np.array([bool(self.worst(*each)) for each in self._seats], bool))

    def mistakes(self) -> Iterator[tuple[int, Seat, Graded]]:
        for hand, seat, limit in self._seats:
            yield from ((hand, seat, move) for move in self._faults(hand, seat, limit))

    def report(self, listed: Selection) -> CoachReport:
        """Hands are judged as they are `listed`, so those in sight come first."""
        totals = {limit: Totals[int](limit) for limit in Limit}
        for row, (hand, seat, limit) in enumerate(self._seats):
            if (moves := self._grades[hand, seat]) is not None:
                totals[limit].add(row, moves)
        verified = listed.verified()
        waiting = verified.where(~self._is_seen(verified))
        first = waiting.where(slice(NEXT))
        seats = dict(zip(first["id"].tolist(), first.places.tolist(), strict=True))
        judged = sum([each.hands for each in totals.values()])
        return CoachReport(
            hands=len(listed),
            judged=judged,
            refused=len(listed) - judged - len(waiting),
            next=[HandToJudge(hand.address, seats[hand.id]) for hand in with_ids(self._db, seats)],
            limits=[self._losses(each) for each in totals.values() if each.hands],
        )

    def _losses(self, totals: Totals[int]) -> Losses:
        cards = self._seen["cards"]
        return Losses(
            no_limit=totals.limit.no_limit,
            hands=totals.hands,
            per_100=totals.per_100,
            ci95=totals.ci95,
            costliest=[
                CostlyMove(
                    id=hand.address,
                    cards=layout.card_codes(cards[row]),
                    move=move.number,
                    leak=leak_name(move.street, move.kind, totals.limit),
                    loss=move.loss,
                    grade=move.grade,
                    solved=move.solved,
                )
                for row, move in totals.costliest
                for hand in with_ids(self._db, self._seats[row][:1])
            ],
            leaks=totals.leaks,
        )

    def _is_seen(self, chosen: Selection) -> Array:
        keys = [MAX_PLAYERS * hand + seat for hand, seat in self._grades]
        return np.isin(MAX_PLAYERS * chosen["id"] + chosen.places, keys)

    def _faults(self, hand: int, seat: Seat, limit: Limit) -> list[Graded]:
        return [
            move
            for move in self._grades.get((hand, seat)) or ()
            if move.grade != "good"
            and self._leak in (None, leak_name(move.street, move.kind, limit))
        ]
