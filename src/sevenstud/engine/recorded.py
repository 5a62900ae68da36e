"""Two things that records of live games have, and that a table of ours never allows."""

from dataclasses import replace

from sevenstud.cards import DECK, Cards, known
from sevenstud.engine.actions import Action
from sevenstud.engine.betting import cover, with_chips
from sevenstud.engine.dealing import Layout, deal_street
from sevenstud.engine.faces import BOARD
from sevenstud.engine.hand import Hand
from sevenstud.engine.order import clockwise
from sevenstud.engine.variants import variant_of
from sevenstud.errors import StudError
from sevenstud.rules import Seat


def deal_unseen_doors(start: Hand, cards: Cards, first: Seat) -> Hand:
    """Deal third street with door cards unknown, on the record's word that `first` acted first."""
    layout, _ = deal_street(start._layout, start.live, cards)
    return start._deal(cards, _worst_door(start, layout, first))


def check_first_turn(start: Hand, now: Hand, first: Seat) -> None:
    """Refuse that word after all, if the cards that have come to light since contradict it."""
    _worst_door(start, now._layout, first)


def _worst_door(start: Hand, layout: Layout, first: Seat) -> Seat:
    """Return a seat that may hold the worst door card, and from which the turn comes to `first`."""
    order = variant_of(start.rules).ways[0].card_order
    doors = [known(cards[BOARD][:1]) for cards in layout.cards]
    seen = {seat: order(door[0]) for seat, door in enumerate(doors) if door}
    unseen = [seat for seat in start.live if seat not in seen]
    spare = [order(card) for card in DECK if not layout.seen >> card & 1]
    suspects = unseen
    if seen:
        worst = min(seen, key=seen.__getitem__)
        better = sum([card > seen[worst] for card in spare])
        suspects = [worst] if better >= len(unseen) else []
        if better < len(spare):
            suspects += unseen
    able = with_chips(start.stacks, start.live)
    for seat in suspects:
        if clockwise(able, seat)[:1] == (first,):  # R8
            return seat
    raise StudError("out_of_turn", "The known cards give the bring-in to another player.")


def allowing_short_raise(hand: Hand, action: Action) -> Hand:
    """Return the hand with `action` made legal, if it is a raise that stops short of a full one at
    just what the deepest opponent can call. The rest of a full one would only have come back."""
    options, total = hand.options, action.to
    if total is None or not options or not options.raise_to or total in options.raise_to:
        return hand
    if total > options.raise_to[-1] or total != cover(hand._betting):
        return hand
    return replace(hand, _options=replace(options, raise_to=(total,)))
