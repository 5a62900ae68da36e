"""Playing a told hand through the engine, as far as it goes, and saying what it needs next."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from sevenstud.cards import Card, Cards, known, spell
from sevenstud.engine.actions import Action
from sevenstud.engine.dealing import in_deck_order
from sevenstud.engine.faces import BOARD, DOOR, dealt_on, down_cards
from sevenstud.engine.hand import Hand, cards_of, common_is_due
from sevenstud.engine.recorded import deal_unseen_doors, played
from sevenstud.engine.variants import variant_of
from sevenstud.errors import StudError, UnknownCard
from sevenstud.history import Record
from sevenstud.history.record import NO_SUITS, Step
from sevenstud.history.recorder import record_hand
from sevenstud.history.suits import stand_ins, with_stand_ins
from sevenstud.plumbing.pausing import pause
from sevenstud.rules import Seat
from sevenstud.study.board.told import ToldHand

Place = tuple[Seat, int]  # among a seat's cards. The common card has a seat after the last.


@dataclass(frozen=True, slots=True)
class Need:
    """What must be told before the hand can go on: the `next_cards`; the `forgotten_cards` or
    `suits` that decide who acts first; or which of some `seats` had the `bring_in`."""

    kind: Literal["next_cards", "forgotten_cards", "suits", "bring_in"]
    street: int
    places: list[Place] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Followed:
    """There is a hand before each of the `moves`, and one after them all. They stop short of those
    that were told where one does not fit, or at a `need`."""

    hands: list[Hand]
    moves: list[Action]
    need: Need | None
    stand_ins: list[Card]


def follow(told: ToldHand) -> Followed:
    hand = Hand.start(told.rules, told.stacks)
    first = _opener(told, hand)
    cards = _cards(told, None if isinstance(first, Need) else first)
    guessed = stand_ins(told.cards, cards)
    if isinstance(first, Need):
        return Followed([hand], [], first, guessed)
    hands, moves, need = list[Hand](), list[Action](), None
    while not need:
        pause()
        if hand.cards_due:
            dealt = _dealt(told, hand, cards, first, guessed)
            hand, need = (hand, dealt) if isinstance(dealt, Need) else (dealt, None)
            continue
        try:
            move = told.moves[len(moves)].action_in(hand)
            hands, moves, hand = [*hands, hand], [*moves, move], played(hand, move)
        except (IndexError, StudError):
            break
    return Followed([*hands, hand], moves, need, guessed)


def _cards(told: ToldHand, first: Seat | None) -> list[Cards]:
    return with_stand_ins(told.cards, variant_of(told.rules), first)


def _opener(told: ToldHand, start: Hand) -> Seat | Need | None:
    """Return who acts first, or None if nobody can."""
    if places := _untold(told, start, 3):
        return Need("next_cards", 3, places)
    possible = []
    for seat in start.live:
        deck = _deck(start, _cards(told, seat), 3)
        with suppress(StudError):
            deal_unseen_doors(start, deck, seat)
            possible.append(seat)
    said = told.moves[0].seat if told.moves else told.first
    if len(possible) > 1 and said not in possible:
        return Need("bring_in", 3, seats=possible)
    return said if said in possible else next(iter(possible), None)


def _untold(told: ToldHand, hand: Hand, street: int) -> list[Place]:
    """Each player's up card is asked for, and the teller's down cards too."""
    if common_is_due(hand):
        return [] if any(told.cards[-1]) else [(len(told.stacks), 0)]
    places = [(seat, street - 1) for seat in hand.live if street < 7 or seat == told.you]
    if street == 3:
        places.remove((told.you, DOOR))
        places[:0] = [(told.you, place) for place in range(3)]
    return [(seat, place) for seat, place in places if place >= len(told.cards[seat])]


def _deck(hand: Hand, cards: list[Cards], street: int) -> Cards:
    if common_is_due(hand):
        return cards[-1]
    return in_deck_order([dealt_on(street, (*cards[seat], None)) for seat in hand.live])


def _dealt(
    told: ToldHand, hand: Hand, cards: list[Cards], first: Seat | None, guessed: list[Card]
) -> Hand | Need:
    street = max(hand.street + 1, 3)
    if places := _untold(told, hand, street):
        return Need("next_cards", street, places)
    deck = _deck(hand, cards, street)
    if street == 3 and first is not None:
        return deal_unseen_doors(hand, deck, first)
    boards = {seat: cards[seat][:street][BOARD] for seat in hand.live}
    try:
        dealt = hand.deal(deck)
    except UnknownCard:
        places = [(s, DOOR + n) for s in boards for n, card in enumerate(boards[s]) if not card]
        return Need("forgotten_cards", street, places)
    deciding = _deciding_suits(dealt) if dealt.options else []
    places = [(s, cards[s].index(c)) for s in boards for c in boards[s] if c in deciding]
    places = [(seat, place) for seat, place in places if cards[seat][place] in guessed]
    return Need("suits", street, places) if places else dealt


def _deciding_suits(hand: Hand) -> list[Card]:
    """Return the cards whose suits say which of the best boards opens, where the house rules so."""
    variant = variant_of(hand.rules)
    boards = [known(cards_of(hand)[seat][BOARD]) for seat in hand.live]
    best = max(map(variant.board_worth, boards))
    tied = [board for board in boards if variant.board_worth(board) == best]
    if hand.rules.board_tie != "suit" or len(tied) < 2:
        return []
    top = [
        c for board in tied for c in board if variant.board_suit((c,)) == variant.board_suit(board)
    ]
    return [card for board in tied for card in board if card.rank == top[0].rank]


def record_of(told: ToldHand, followed: Followed) -> Record:
    """It is the teller's own history. Any down cards of the others come after its end."""
    last = followed.hands[-1]
    details = {NO_SUITS: spell(followed.stand_ins)} if followed.stand_ins else {}
    record = record_hand([last.view(told.you)], told.names, told.unit, None, details)
    shown = (told.you, *(last.result.shown if last.result else ()))
    peeks = [
        Step("peek", seat, cards)
        for seat, cards in enumerate(cards_of(last))
        if seat not in shown and known(down_cards(cards))
    ]
    return replace(record, steps=(*record.steps, *peeks))
