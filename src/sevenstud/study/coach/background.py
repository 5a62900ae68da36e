"""What explains the equity: what the opponent usually has, and how live the player's cards are."""

from collections.abc import Sequence
from itertools import accumulate

from sevenstud.cards import RANKS, SUITS, Card, known
from sevenstud.engine.events import Moved
from sevenstud.engine.variants import Half, variant_of
from sevenstud.engine.view import View
from sevenstud.lows import EIGHT, low_rank
from sevenstud.rules import Seat
from sevenstud.study.coach.advice import LikelyHands, Outs, Spread
from sevenstud.study.coach.clauses import Clause
from sevenstud.study.coach.holdings import kinds_above
from sevenstud.study.coach.outs import LIFT, REACH

USUALLY = 0.6
_HOW_OFTEN = {"nearly_always": 0.95, "usually": USUALLY, "sometimes": 0}
_SELDOM = 0.02
_NOTHING = ("flush_draw", "no_pair", "no_low")
_UNMADE = (*_NOTHING, "four_low", "three_low")


def background(
    view: View, likely: Sequence[LikelyHands], outs: Outs | None, equity: float
) -> list[Clause]:
    rivals = _rivals(view)
    spreads = [
        (each.seat, *way) for each in likely if each.seat in rivals for way in each.spreads.items()
    ]
    threats = [threat for each in spreads if (threat := _threat(*each))]
    threats = threats or [match for each in spreads if (match := _match(*each))]
    about_him = max(threats, key=lambda clause: clause.shares["share"], default=None)
    about_cards = _about_start(view) if view.street == 3 else _about_outs(view, outs, equity)
    return [clause for clause in (about_him, about_cards or _about_low(likely)) if clause]


def _about_low(likely: Sequence[LikelyHands]) -> Clause | None:
    """In hi-lo, a hand that is beaten for high may still be sure of half."""
    spreads = likely[0].spreads if len(likely) == 1 else {}
    if len(spreads) < 2 or spreads["low"].own_kind in _UNMADE:
        return None
    share = 1 - spreads["low"].ahead
    return Clause("why.own_low", {"share": share}) if share >= USUALLY else None


def _rivals(view: View) -> set[Seat]:
    """The last to raise on this street, or else all who have stayed by choice."""
    opponents = set(view.live) - {view.seat}
    moves = [each for each in view.events if isinstance(each, Moved) and each.seat in opponents]
    raisers = [move.seat for move in moves if move.is_raise and move.street == view.street]
    return set(raisers[-1:]) or {move.seat for move in moves if move.kind != "bring_in"}


def _threat(seat: Seat, half: Half, spread: Spread) -> Clause | None:
    """Say how often he has the better hand: by its kind, if that tells most of it."""
    at_least = _at_least(spread)
    above = [kind for kind in kinds_above(half, spread.own_kind) if kind in at_least]
    usual = [kind for kind in above if at_least[kind] >= USUALLY]
    if usual:
        return _has(seat, usual[0], spread)
    share = at_least[above[-1]] if above else 0
    if spread.own_kind not in _UNMADE and spread.ahead > share + 0.1:
        return Clause(f"why.better_{half}", {"share": spread.ahead}, player=seat)
    return _has(seat, above[-1], spread) if share >= _SELDOM else None


def _match(seat: Seat, half: Half, spread: Spread) -> Clause | None:
    """Say how often he has as good a kind of hand. The best kind is too wide for that to tell."""
    share = _at_least(spread).get(spread.own_kind, 0)
    is_telling = share >= _SELDOM and kinds_above(half, spread.own_kind)
    return _has(seat, spread.own_kind, spread) if is_telling else None


def _at_least(spread: Spread) -> dict[str, float]:
    shares = zip(spread.kinds, accumulate(spread.kinds.values()), strict=True)
    return {kind: share for kind, share in shares if kind not in _NOTHING}


def _has(seat: Seat, kind: str, spread: Spread) -> Clause:
    share, is_his_worst = _at_least(spread)[kind], kind == list(spread.kinds)[-1]
    often = next(word for word, least in _HOW_OFTEN.items() if share >= least)
    return Clause(
        "why.always" if is_his_worst else f"why.{often}",
        {"share": share},
        terms={"kind": f"at_least.{kind}"},
        player=seat,
    )


def _about_outs(view: View, outs: Outs | None, equity: float) -> Clause | None:
    if not outs:
        return None
    live, dead = len(outs.live), len(outs.dead)
    counts = {"live": live, "all": live + dead}
    if not dead:
        if not live:  # With more equity, a card can reach that mark and lift him too little.
            return Clause("why.no_outs", {"reach": REACH}) if equity < REACH - LIFT else None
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
