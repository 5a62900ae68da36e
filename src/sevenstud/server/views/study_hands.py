"""Recorded hands as the API lists them. These are jobs for the worker, and load no Numba."""

from dataclasses import asdict
from pathlib import Path

from sevenstud import history
from sevenstud.errors import StudError
from sevenstud.history import Record, Replay
from sevenstud.history.identity import fingerprint
from sevenstud.history.phh.writer import phh_text
from sevenstud.history.record import currency_of, dealt_cards, first_cards, made_up_suits
from sevenstud.server import limits
from sevenstud.server.views.seats import card_codes
from sevenstud.study.library.page import requests
from sevenstud.study.uploads import at_most, records_in
from sevenstud.wire.stakes import stakes_model
from sevenstud.wire.study import HandList, KeptHand, ListedHand, Verdict


def list_hands(data: bytes) -> HandList:
    records = at_most(limits.UPLOAD_HANDS, records_in(data))
    return HandList([_listed(history.replay(record)) for record in records])


def kept_hand(path: Path, address: str, player: str | None) -> KeptHand:
    hand, replay, seat = requests.open_hand(path, address, player)
    if not isinstance(listed := _listed(replay), ListedHand):
        raise StudError("bad_history", replay.reason or "")
    assert isinstance(replay.record, Record)
    own = card_codes(dealt_cards(replay.record)[seat])
    return KeptHand(
        hand=listed,
        seat=seat,
        own_cards=own,
        no_suits=made_up_suits(replay.record),
        marked=hand.is_marked,
        note=hand.note,
    )


def _listed(replay: Replay) -> Verdict:
    record = replay.record
    verdict = Verdict(
        line=record.line, hand=record.hand, status=replay.status, reason=replay.reason
    )
    if not isinstance(record, Record) or not replay.hands or not replay.hands[-1].street:
        return verdict
    last = replay.hands[-1]
    contenders = last.result.pots[0].seats if last.result else ()
    return ListedHand(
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
