"""What a recorded hand may hold, though a table of ours never allows it."""

from dataclasses import replace

from sevenstud.cards import DECK, Cards, known
from sevenstud.engine import betting
from sevenstud.engine.actions import Action
from sevenstud.engine.betting import cover, with_chips
from sevenstud.engine.dealing import Layout, deal_street
from sevenstud.engine.faces import BOARD
from sevenstud.engine.hand import Hand
from sevenstud.engine.limits import opening_price
from sevenstud.engine.order import clockwise, opener
from sevenstud.engine.variants import allows_open_pair, variant_of
from sevenstud.errors import StudError
from sevenstud.rules import Chips, FixedLimit, Seat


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


def deal_unseen_boards(hand: Hand, cards: Cards, first: Seat) -> Hand:
    """Deal a later street on the record's word that `first` acted first, if unknown up cards leave
    that possible."""
    layout, _ = deal_street(hand._layout, hand.live, cards)
    seen = tuple([seat for seat in hand.live if None not in layout.cards[seat][BOARD]])
    suspects = [seat for seat in hand.live if seat not in seen]
    if seen:
        suspects.append(opener(layout.street, layout.cards, seen, hand.rules))
    able = with_chips(hand.stacks, hand.live)
    passes_to_him = (seat for seat in suspects if clockwise(able, seat)[:1] == (first,))
    return hand._deal(cards, next(passes_to_him, suspects[-1]))


def allowing_recorded_raise(hand: Hand, action: Action, *, from_bring_in: bool = True) -> Hand:
    """Return the hand with `action` made legal, if it is a raise that stops short of a full one at
    just what the deepest opponent can call. The rest of a full one would only have come back.

    With `from_bring_in`, a raise may also pass over a bet that added little to the bring-in.
    A big bet on fourth street is allowed too, where an unknown up card may have made a pair.
    """
    options, total = hand.options, action.to
    if total is None or not options or not options.raise_to or total in options.raise_to:
        return hand
    is_cover = total < options.raise_to[-1] and total == cover(hand._betting)
    if is_cover or (from_bring_in and total == _raise_from_bring_in(hand)):
        return replace(hand, _options=replace(options, raise_to=(total,)))
    return _with_unseen_pair(hand, total) or hand


def played(hand: Hand, move: Action) -> Hand:
    """Make a move, which may be one that only a recorded hand allows."""
    return allowing_recorded_raise(hand, move).act(move)


def _with_unseen_pair(hand: Hand, total: Chips) -> Hand | None:
    """Return the hand with the big bet allowed, if an unknown up card may have made a pair."""
    rules, price = hand.rules, hand._betting.price
    if not price or price.street != 4 or not allows_open_pair(rules):
        return None
    boards = [cards[BOARD] for cards in hand._layout.cards]
    if not any(None in board for board in boards if board[1:]):
        return None
    steps = opening_price(rules, 4, open_pair=True).steps
    state = replace(hand._betting, price=replace(price, steps=steps))
    options = betting.options(rules, state)
    is_too_late = price.steps[0] != steps[0]  # After a big bet, every raise is big.
    if is_too_late or total not in options.raise_to:
        return None
    return replace(hand, _betting=state, _options=options)


def _raise_from_bring_in(hand: Hand) -> Chips | None:
    """Some houses count a completion that adds under half a bet as no bet at all."""
    rules, price = hand.rules, hand._betting.price
    if not isinstance(rules, FixedLimit) or not price or price.street != 3:
        return None
    added = price.amount - rules.bring_in
    return rules.bring_in + rules.small_bet if 0 < 2 * added < rules.small_bet else None
