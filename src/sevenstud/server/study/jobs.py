"""The jobs that run in the worker process. They store nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import islice
from time import thread_time
from typing import TYPE_CHECKING, TypeVar

from sevenstud import history
from sevenstud.engine.view import View
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.encodings import decode
from sevenstud.history.formats import read_text
from sevenstud.history.identity import fingerprint
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.record import currency_of, first_cards
from sevenstud.history.takings import as_paid
from sevenstud.rules import VARIANT_NAMES, VariantName
from sevenstud.server import limits
from sevenstud.server.study import models
from sevenstud.server.views.hand import event_model, public_hand
from sevenstud.server.views.seats import Who, card_codes, seat_model
from sevenstud.server.worker.scheduling import pause
from sevenstud.wire.stakes import stakes_model
from sevenstud.wire.views import SeatModel

if TYPE_CHECKING:
    from sevenstud.study.review import Moment

T = TypeVar("T")


def list_hands(data: bytes) -> models.HandList:
    records = within_limit(read_text(decode(data), ""))
    return models.HandList([listed(history.replay(record)) for record in records])


def within_limit(records: Iterable[T]) -> Iterator[T]:
    first = list(islice(pausing(records), limits.UPLOAD_HANDS + 1))
    if len(first) > limits.UPLOAD_HANDS:
        raise StudError("too_large", f"A file may have {limits.UPLOAD_HANDS:,} hands. Split it up.")
    return pausing(first)


def pausing(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        pause()
        yield item


def listed(replay: Replay) -> models.Verdict:
    record = replay.record
    verdict = models.Verdict(
        line=record.line, hand=record.hand, status=replay.status, reason=replay.reason
    )
    if not isinstance(record, Record) or not replay.hands or not replay.hands[-1].street:
        return verdict
    last = replay.hands[-1]
    contenders = last.result.pots[0].seats if last.result else ()
    return models.ListedHand(
        **asdict(verdict),
        id=fingerprint(record, last),
        players=list(record.players),
        cards=[card_codes(cards) for cards in first_cards(record)],
        net=[record.unit.chips(net) for net in replay.net] if replay.net else None,
        showdown=list(contenders) if len(contenders) > 1 else [],
        currency=currency_of(record),
        stakes=stakes_model(last.rules, record.unit),
        phh=phh_text(record),
    )


def first_hand(data: bytes) -> tuple[Record, Replay]:
    return dealt(history.replay(next(read_text(decode(data), ""))))


def dealt(replay: Replay) -> tuple[Record, Replay]:
    if not isinstance(replay.record, Record) or not replay.hands:
        raise StudError("bad_history", replay.reason or "")
    return replay.record, replay


def review_hand(data: bytes) -> models.Review:
    from sevenstud.study.review import review

    record, replay = first_hand(data)
    players = [Who(seat, name) for seat, name in enumerate(record.players)]
    ending = replay.hands[-1].view(None)
    return models.Review(
        moments=[_moment(moment, replay, players) for moment in review(replay, pause)],
        status=replay.status,
        reason=replay.reason,
        cause=models.Cause(*replay.cause) if replay.cause else None,
        rake=round(record.rake.scaleb(record.unit.decimals)),
        cash_outs=[models.CashOut(s, record.unit.chips(got)) for s, got, _ in record.cash_outs],
        paid_by_the_rules=as_paid(ending, replay) == ending,
    )


def _moment(moment: "Moment", replay: Replay, players: list[Who]) -> models.Moment:
    public, seats = as_paid(moment.hand.view(None), replay), range(len(players))
    views = [as_paid(moment.hand.view(seat), replay) for seat in seats]
    return models.Moment(
        pot=public.pot,
        seats=[recorded_seat(view, seat, players[seat]) for seat, view in enumerate(views)],
        hand=replace(public_hand(public, players), events=[]),
        move=event_model(moment.move, seats) if moment.move else None,
        pot_odds=moment.pot_odds,
        equity=[moment.as_known.get(seat) for seat in seats],
        true_equity=[moment.true.get(seat) for seat in seats],
    )


def recorded_seat(view: View, seat: int, who: Who) -> SeatModel:
    model = seat_model(view, seat, who)
    return replace(model, stack=None) if view.starting_stacks[seat] == UNKNOWN_STACK else model


def odds(hands: list[str], dead: str, common: str, variant: VariantName = "high") -> models.Odds:
    from sevenstud.equity import calculate
    from sevenstud.equity.sampling import Enough

    spent, then, is_cut_short = 0.0, thread_time(), False

    def keep_time(done: int, planned: int) -> None:
        nonlocal spent, then, is_cut_short
        pause()
        # A long gap is the compiler's, which is no fault of this request.
        spent, then = spent + min(thread_time() - then, 0.5), thread_time()
        is_cut_short = spent > limits.ODDS_SECONDS and 0 < done < planned
        if is_cut_short:
            raise Enough

    found = calculate(
        hands, variant=variant, dead=dead, common=common, seed=0, threads=1, progress=keep_time
    )
    return models.Odds(
        exact=found.exact,
        deals=found.deals,
        common_card=found.common_card,
        players=[models.PlayerOdds(**asdict(player)) for player in found.players],
        variant=found.variant,
        cut_short=is_cut_short,
    )


# Each is small, and takes another way through the calculator.
_WARM_UP_QUESTIONS = (
    ["AsAhKd7c7d2c", "QcJcTc9c2h3h"],
    ["AsAhKd7c7d2c", "QcJcTc9c2h3h", "8s8h4d5d6d9s"],
    ["20%Ks", "(AA,QQ@50)Ts", "*"],
)


def warm_up() -> None:
    """Load and compile the calculator, so that the first question need not wait for that."""
    from sevenstud.study import review  # noqa: F401

    for variant in VARIANT_NAMES:
        for hands in _WARM_UP_QUESTIONS:
            odds(hands, "", "", variant)
