"""All-in luck: what a player won once the betting was over, less what his cards were worth.

Each pot is worth his equity in it, after the same rake. A player who cashed out has no luck. Nor
has a short stack whose opponents bet on to the end.
"""

import json
from collections.abc import Callable
from operator import sub

from sevenstud.cards import parse_cards, spell
from sevenstud.engine.faces import dealt_by
from sevenstud.engine.hand import cards_of
from sevenstud.engine.pots import winnings
from sevenstud.history import Record, Replay
from sevenstud.history.payout import cash_out_gains
from sevenstud.plumbing.pausing import pausing
from sevenstud.study.library.database import Db, writing

_AT_A_TIME = 50


def all_in_of(played: Replay) -> str | None:
    """Describe the moment, if betting ended with cards to come and every live hand is known."""
    last, record = played.hands[-1], played.record
    assert last.result and played.net and isinstance(record, Record)
    pots = last.result.pots
    if len(pots[0].seats) < 2:
        return None
    street = next(hand for hand in played.hands if hand.betting_is_over).street
    cards = [dealt_by(street, own) for own in cards_of(last)]
    if street == 7 or any(None in cards[seat] for seat in pots[0].seats):
        return None
    won = winnings(pots, len(cards))
    from_the_pot = map(sub, played.net, cash_out_gains(record))
    nets = zip(won, last.result.net, map(record.unit.chips, from_the_pot), strict=True)
    spot: dict[str, object] = {
        "variant": record.variant,
        "cards": [spell(own) for own in cards],
        "pots": [[pot.amount, list(pot.seats)] for pot in pots],
        "takings": [chips - ours + net for chips, ours, net in nets],  # after the rake
    }
    if record.cash_outs:
        spot["cashed_out"] = [each.seat for each in record.cash_outs]
    return json.dumps(spot)


def lacks_luck(db: Db) -> bool:
    return bool(db.execute("SELECT 1 FROM all_ins WHERE luck IS NULL").fetchone())


def work_out_luck(
    db: Db,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    most: int | None = None,
) -> None:
    """This comes after the hands are stored, as it needs the compiler."""
    waiting = db.execute("SELECT hand, spot FROM all_ins WHERE luck IS NULL").fetchall()[:most]
    for first in range(0, len(waiting), _AT_A_TIME):
        rows: list[tuple[str, int, str]] = []
        for hand, spot in pausing(waiting[first : first + _AT_A_TIME]):
            progress(first + len(rows), len(waiting))
            rows.append((json.dumps(_luck_in(spot)), hand, spot))
        with writing(db):
            db.executemany("UPDATE all_ins SET luck = ? WHERE hand = ? AND spot = ?", rows)


def _luck_in(described: str) -> list[float]:
    """Return each seat's, in chips. The rake is taken to be the same, whoever wins."""
    from sevenstud.study.chances import chances  # It loads Numba.

    spot = json.loads(described)
    cards = tuple(map(parse_cards, spot["cards"]))
    luck = list(map(float, spot["takings"]))
    after_rake = sum(luck) / sum([amount for amount, _ in spot["pots"]])
    # Counting every deal from third street would take far longer than reading the hand did.
    may_count = max(map(len, cards)) > 3
    for amount, seats in spot["pots"]:
        shares = {seats[0]: 1.0}
        if len(seats) > 1:
            shares = chances(cards, tuple(seats), variant=spot["variant"], may_count=may_count)
        for seat, share in shares.items():
            luck[seat] -= share * amount * after_rake
    for seat in spot.get("cashed_out", ()):  # The cards to come could not change what he got.
        luck[seat] = 0.0
    return luck
