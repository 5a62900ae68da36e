"""What lies behind his equity: what the opponent usually has, and how live his own cards are."""

from collections.abc import Sequence
from itertools import accumulate

from sevenstud.cards import RANKS, SUITS, Card, known
from sevenstud.engine.events import Moved
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.lows import EIGHT, low_rank
from sevenstud.rules import Seat
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.holdings import KINDS, Reading, sorter
from sevenstud.study.coach.outs import REACH, Outs

USUALLY = 0.6
_SELDOM, _SURE = 0.02, 1 - 1e-9
_NOTHING = ("flush_draw", "no_pair", "no_low")


def background(
    view: View, readings: Sequence[Reading], outs: Outs | None, equity: float
) -> list[Clause]:
    rival = _rival(view)
    about_him = next((_about(view, each) for each in readings if each.seat == rival), None)
    about_cards = _about_start(view) if view.street == 3 else _about_outs(view, outs, equity)
    return [clause for clause in (about_him, about_cards) if clause]


def _rival(view: View) -> Seat | None:
    """The last opponent to raise, or else to stay by choice. Until then nothing is known."""
    moves = [
        event
        for event in view.events
        if isinstance(event, Moved) and event.seat in view.live and event.seat != view.seat
    ]
    raisers = [move.seat for move in moves if move.is_raise]
    stayers = [move.seat for move in moves if move.kind in ("call", "check")]
    return next(reversed(raisers or stayers), None)


def _about(view: View, reading: Reading) -> Clause | None:
    """Say how often he has a better kind of hand than the viewer's, or else as good a kind."""
    assert view.seat is not None
    own, variant = known((*view.seats[view.seat].cards, view.common)), variant_of(view.rules)
    better, as_good = [], []
    for half, shares in reading.kinds.items():
        place = KINDS[half].index(sorter(variant, half)(own))
        at_least = zip(shares, accumulate(shares.values()), strict=True)
        named = [(kind, share) for kind, share in at_least if kind not in _NOTHING]
        above = [each for each in named if KINDS[half].index(each[0]) < place]
        better += [each for each in above if each[1] >= USUALLY][:1] or above[-1:]
        as_good += [each for each in named if KINDS[half].index(each[0]) == place]
    worth_saying = [each for each in better if each[1] >= _SELDOM] or as_good
    if not worth_saying:
        return None
    kind, share = max(worth_saying, key=lambda each: each[1])
    key = "why.always" if share > _SURE else "why.usually" if share >= USUALLY else "why.sometimes"
    return Clause(key, {"share": share}, {}, {"kind": f"at_least.{kind}"}, reading.seat)


def _about_outs(view: View, outs: Outs | None, equity: float) -> Clause | None:
    if not outs:
        return None
    live, dead = len(outs.live), len(outs.dead)
    counts = {"live": live, "all": live + dead}
    if not dead:
        if not live:  # Nearer to even, a card could put him ahead and still not be an out.
            return Clause("why.no_outs") if equity < REACH - 0.1 else None
        return Clause("why.one_out" if live == 1 else "why.outs_all_live", counts=counts)
    if not live:
        return Clause("why.only_out_dead" if dead == 1 else "why.outs_all_dead", counts=counts)
    return Clause("why.one_out_live" if live == 1 else "why.outs_live", counts=counts)


def _about_start(view: View) -> Clause | None:
    """On third street, players count the dead cards of their pair, their suit or their low."""
    assert view.seat is not None
    variant, own = variant_of(view.rules), known(view.seats[view.seat].cards)
    gone = [card for card in view.seen if card not in own]
    ranks = [card.rank for card in own]
    if variant.counts_high and len(set(ranks)) == 2:
        pair = max(ranks, key=ranks.count)
        dead = sum([card.rank == pair for card in gone])
        name = ("pair_live", "pair_half_dead", "pair_dead")[dead]
        return Clause(f"why.{name}", terms={"ranks": f"ranks.{RANKS[pair]}"})
    if variant.low and len(set(ranks)) == 3 and all(map(_is_low, own)):
        dead = sum([_is_low(card) and card.rank not in ranks for card in gone])
        return Clause("why.lows_live", counts={"live": 20 - dead, "all": 20})
    if variant.counts_high and len({card.suit for card in own}) == 1:
        dead = sum([card.suit == own[0].suit for card in gone])
        terms = {"suit": f"suit.{SUITS[own[0].suit]}"}
        return Clause("why.suit_live", counts={"live": 10 - dead, "all": 10}, terms=terms)
    return None


def _is_low(card: Card) -> bool:
    return low_rank(card) <= EIGHT
