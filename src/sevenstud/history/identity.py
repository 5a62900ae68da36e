"""Telling when two records are of one hand.

Libraries store these, so each is written out field by field, and must never change.
"""

from collections.abc import Iterable
from decimal import Decimal
from hashlib import blake2b

from sevenstud.cards import Cards, spell
from sevenstud.engine.events import Dealt, Moved
from sevenstud.engine.faces import BOARD
from sevenstud.engine.hand import Hand
from sevenstud.history.record import HandNumber, Record

# These never use a hand's number again.
SITES = "PokerStars", "Full Tilt", "Phenom Poker", "WPN", "KingsClub", "Winamax", "Bovada", "iPoker"
LONG_NUMBER = 7  # characters


def fingerprint(record: Record, last: Hand) -> str:
    """Identify a hand by what the whole table saw, so that two players' copies of it match."""
    number = _number(record)
    # Names may be respelt, or hidden. With a number as long as a site's, they are not needed.
    names = record.players if len(str(number)) < LONG_NUMBER else ()
    fields = [record.variant, *_seating(number, names, record.starting_stacks)]
    # A copy may count in cents where another counts in whole chips.
    scale = 10 ** (8 - record.unit.decimals)
    for event in last.events:
        if isinstance(event, Moved):
            fields.append(f"{event.seat} {event.kind} {int(event.total * scale)}")
        elif isinstance(event, Dealt):
            fields.append(spell([event.common] if event.common else event.up))
    return digest(fields)


def label_of(record: Record, first_cards: Iterable[Cards]) -> str:
    doors = [spell(cards[BOARD]) for cards in first_cards]
    venue = record.details.get("venue")
    return label(venue, _number(record), record.players, record.starting_stacks, doors)


def label(
    venue: object,
    number: HandNumber,
    players: Iterable[str] = (),
    stacks: Iterable[Decimal] = (),
    doors: Iterable[str] = (),
) -> str:
    """Identify a hand by what it begins with, which a damaged copy shares with a good one."""
    if venue in SITES and number is not None:
        return digest([str(venue), str(number)])
    return digest([*_seating(number, players, stacks), *doors])


def digest(fields: Iterable[str]) -> str:
    text = "".join([f"{len(field)}:{field}" for field in fields])
    return blake2b(text.encode("utf-8", "replace"), digest_size=12).hexdigest()


def _number(record: Record) -> HandNumber:
    return record.hand if record.is_numbered else None


def _seating(number: HandNumber, players: Iterable[str], stacks: Iterable[Decimal]) -> list[str]:
    amounts = [f"{stack.normalize():f}" for stack in stacks]
    return ["" if number is None else str(number), *players, *amounts]
