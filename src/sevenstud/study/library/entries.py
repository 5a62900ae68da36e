"""Making a replayed hand ready for a library."""

import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from sevenstud.cards import Cards
from sevenstud.engine.events import Moved
from sevenstud.engine.hand import Hand, cards_of, starting_stacks_of
from sevenstud.history import Record, Replay, Unread, replay
from sevenstud.history.causes import Cause
from sevenstud.history.identity import digest, fingerprint, label_of
from sevenstud.history.judge import UNKNOWN_STACK
from sevenstud.history.record import (
    ANONYMOUS,
    TOURNAMENT,
    HandNumber,
    currency_of,
    first_cards,
    hero_of,
)
from sevenstud.history.times import played_at
from sevenstud.plumbing.pausing import pausing
from sevenstud.rules import FixedLimit, Rules, VariantName, bet_unit
from sevenstud.study.library import layout
from sevenstud.study.library.layout import GameKind, SitePlayer
from sevenstud.study.library.luck import all_in_of
from sevenstud.study.library.nameless import first_file_of, is_nameless, with_their_files
from sevenstud.study.library.notes import Note, note_in
from sevenstud.study.rates import Chance, chances_taken
from sevenstud.study.starting_hands import group_names, starting_hand

NO_SITE = "PHH"
_PLACES = {rate: 2 * place for place, rate in enumerate(layout.COUNTED)}


class HandFacts(NamedTuple):
    """What the library can be asked of a hand. `pot` and `at_stake` are in big bets."""

    game: GameKind
    played: float | None
    time_kind: int
    pot: float
    at_stake: float
    hero: str | None
    players: list[SitePlayer]
    seats: list[bytes]
    all_in: str | None


class Entry(NamedTuple):
    """One copy of a hand, ready to be stored. With no `fingerprint` it is only a file's fault.

    Of two copies with one status, that with more `fullness` is kept. `facts` are missing if no
    cards were dealt.
    """

    status: str
    fingerprint: str
    label: str
    fullness: int
    file: str
    line: int
    number: HandNumber
    reason: str | None
    cause: Cause | None
    text: bytes
    facts: HandFacts | None
    first_file: str
    note: Note


def entries_of(records: Iterable[Record | Unread]) -> Iterator[Entry]:
    return map(entry_of, map(replay, pausing(with_their_files(records))))


def entry_of(played: Replay) -> Entry:
    record, facts = played.record, None
    # Each way of writing a damaged hand is another copy of it.
    mark, fullness = "", len(record.text)
    if played.reason and record.text:
        mark = digest([record.text.strip()])
    if isinstance(record, Unread):
        label = record.label
    else:
        first = first_cards(record)
        label = label_of(record, first)
        if played.hands and played.hands[-1].street:
            facts = _facts(played, record, first)
        if played.status == "verified":
            mark = fingerprint(record, played.hands[-1])
            fullness = _fullness(record, first, played.hands[-1])
    is_wanted = played.status != "skipped"  # Other games' text would fill most of the file.
    return Entry(
        played.status,
        mark,
        label or mark,
        fullness,
        record.file.encode(errors="replace").decode(),
        record.line,
        record.hand,
        played.reason,
        played.cause,
        _packed(record.text) if is_wanted else b"",
        facts,
        first_file_of(record),
        Note() if isinstance(record, Unread) else note_in(record),
    )


def _packed(text: str) -> bytes:
    # A small window is enough for one hand, and far quicker to set up.
    packer = zlib.compressobj(1, wbits=11, memLevel=4)
    return packer.compress(text.encode(errors="replace")) + packer.flush()


def _fullness(record: Record, first: list[Cards], last: Hand) -> int:
    """Score a copy by its payout first, then a hero's cards, its date and site, and cards seen."""
    has_payout = bool(record.finishing_stacks or record.winnings)
    about = ("year" in record.details) + ("venue" in record.details) + bool(record.unit.symbol)
    seen = sum([len(cards) - cards.count(None) for cards in cards_of(last)])
    return 10_000 * has_payout + 1000 * (hero_of(first) is not None) + 100 * about + seen


def _facts(played: Replay, record: Record, first: list[Cards]) -> HandFacts:
    last, hero = played.hands[-1], hero_of(first)
    count, is_verified = len(record.players), played.status == "verified"
    nets, counts = [0] * count, [_counts(())] * count
    if is_verified and played.net:
        nets = [int(net.scaleb(record.unit.decimals)) for net in played.net]
        counts = [_counts(tuple(own)) for own in chances_taken(played)]
    seats = []
    for seat, street in enumerate(_streets_reached(last)):
        role = layout.WATCHED if hero is None else layout.HERO if seat == hero else layout.OPPONENT
        start, cards = _start(first[seat], record.variant)
        seats.append(layout.SEAT.pack(nets[seat], role, start, street, *cards) + counts[seat])
    game, when = _game(record, last.rules), played_at(record)
    pot = sum([pot.amount for pot in last.result.pots]) if last.result else last.view(None).pot
    return HandFacts(
        game,
        when.moment.timestamp() if when else None,
        layout.TIME_KINDS.index(when.kind if when else "instant"),
        pot / bet_unit(last.rules),
        _at_stake(last, pot) / bet_unit(last.rules),
        None if hero is None else record.players[hero],
        _players(record, game.site, hero),
        seats,
        all_in_of(played) if is_verified else None,
    )


def _at_stake(last: Hand, pot: int) -> int:
    """What a player could have lost at a stroke. A fixed limit has no such rare, large results."""
    if isinstance(last.rules, FixedLimit):
        return 0
    second_largest = sorted(starting_stacks_of(last))[-2]
    return pot if second_largest == UNKNOWN_STACK else second_largest


def _players(record: Record, site: str, hero: int | None) -> list[SitePlayer]:
    names, is_anonymous = record.players, record.details.get(ANONYMOUS) is True
    return [
        layout.ANONYMOUS
        if seat != hero and (is_anonymous or names.count(name) > 1)
        else SitePlayer(name, site, first_file_of(record) if is_nameless(record, seat) else "")
        for seat, name in enumerate(names)
    ]


@lru_cache(maxsize=4096)
def _counts(chances: tuple[Chance, ...]) -> bytes:
    counts = bytearray(2 * len(layout.COUNTED))
    for rate, did in chances:
        place = _PLACES[rate]
        if counts[place] < 255:
            counts[place] += 1
            counts[place + 1] += did
    return bytes(counts)


@lru_cache(maxsize=4096)
def _start(cards: Cards, variant: VariantName) -> tuple[int, tuple[int, ...]]:
    """Only cards known at the deal count, since those shown later are mostly winners."""
    group = starting_hand(cards, variant)
    codes = [layout.UNKNOWN if card is None else int(card) for card in cards]
    return group_names(variant).index(group) if group else layout.UNKNOWN, tuple(codes)


def _streets_reached(last: Hand) -> list[int]:
    is_showdown = last.result and len(last.result.pots[0].seats) > 1
    streets = [layout.SHOWDOWN if is_showdown else last.street] * len(last.stacks)
    for event in last.events:
        if isinstance(event, Moved) and event.kind == "fold":
            streets[event.seat] = event.street
    return streets


def _game(record: Record, rules: Rules) -> GameKind:
    venue = record.details.get("venue")
    site = venue.strip()[:60] if isinstance(venue, str) else ""
    bets = (rules.small_bet, rules.big_bet) if isinstance(rules, FixedLimit) else (0, 0)
    return GameKind(
        record.variant,
        site or NO_SITE,
        currency_of(record),
        record.unit.symbol,
        record.unit.decimals,
        record.details.get(TOURNAMENT) is True,
        rules.ante,
        rules.bring_in,
        *bets,
    )
