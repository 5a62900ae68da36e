"""The work behind the review and odds pages. It runs in a worker process, and stores nothing."""

from dataclasses import asdict
from itertools import islice
from time import monotonic

from sevenstud import history
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.files import decode, read_text
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.history.phh.writer import phh_text
from sevenstud.server import limits
from sevenstud.server.present import (
    Json,
    cards_json,
    event_json,
    hand_json,
    seats_json,
    stakes_json,
)
from sevenstud.study.statistics import currency_of, fingerprint, first_cards


def list_hands(data: bytes) -> Json:
    records = list(islice(read_text(decode(data), ""), limits.UPLOAD_HANDS + 1))
    if len(records) > limits.UPLOAD_HANDS:
        raise StudError("too_large", f"A file may have {limits.UPLOAD_HANDS:,} hands. Split it up.")
    return {"hands": [_summary(history.replay(record)) for record in records]}


def _summary(replay: Replay) -> Json:
    record = replay.record
    summary = {
        "line": record.line,
        "hand": record.hand,
        "status": replay.status,
        "reason": replay.reason,
    }
    if not isinstance(record, Record) or not replay.hands or not replay.hands[-1].street:
        return summary
    last = replay.hands[-1]
    contenders = last.result.pots[0].seats if last.result else ()
    return summary | {
        "id": fingerprint(replay).hex(),
        "players": record.players,
        "cards": list(map(cards_json, first_cards(record))),
        "net": replay.net and [record.unit.chips(net) for net in replay.net],
        "showdown": contenders if len(contenders) > 1 else (),
        "currency": currency_of(record),
        "stakes": stakes_json(last.rules, record.unit),
        # The page keeps this and sends it back for a review, so the server need keep nothing.
        "phh": phh_text(record),
    }


def review_hand(data: bytes) -> Json:
    from sevenstud.study.review import review

    replay = history.replay(next(read_text(decode(data), "")))
    record = replay.record
    if not isinstance(record, Record) or not replay.hands:
        raise StudError("bad_history", replay.reason or "")
    ids, moments = range(len(record.players)), []
    for moment in review(replay):
        public = moment.hand.view(None)
        seats = []
        for seat, name in enumerate(record.players):
            own = seats_json(moment.hand.view(seat))[seat]
            is_unknown = public.starting_stacks[seat] == UNKNOWN_STACK
            seats.append(
                own | {"player": seat, "name": name} | ({"stack": None} if is_unknown else {})
            )
        moments.append(
            {
                "pot": public.pot,
                "seats": seats,
                "hand": hand_json(public, ids, record.players) | {"events": []},
                "move": moment.move and event_json(moment.move, ids),
                "pot_odds": moment.pot_odds,
                "equity": [moment.as_known.get(seat) for seat in ids],
                "true_equity": [moment.true.get(seat) for seat in ids],
            }
        )
    return {"moments": moments}


def odds(hands: list[str], dead: str, common: str) -> Json:
    from sevenstud.equity import calculate

    spent, then = 0.0, monotonic()

    def keep_time(done: int, planned: int) -> None:
        nonlocal spent, then
        # A long gap is the compiler's, which is no fault of this request.
        spent, then = spent + min(monotonic() - then, 0.5), monotonic()
        if spent > limits.ODDS_SECONDS:
            raise StudError("too_slow", "These ranges take too long here. Use `sevenstud equity`.")

    return asdict(calculate(hands, dead=dead, common=common, seed=0, threads=1, progress=keep_time))
