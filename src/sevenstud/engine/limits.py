"""How much may be bet, in fixed limit and in no limit."""

from dataclasses import dataclass

from sevenstud.rules import Chips, FixedLimit, NoLimit, Rules


@dataclass(slots=True, unsafe_hash=True)
class Price:
    """Where the betting on one street stands."""

    street: int
    amount: Chips  # the street total that stays in
    steps: tuple[Chips, ...]  # what a raise adds: these in fixed limit, at least this in no limit
    full_bet: Chips = 0  # fixed limit: the last full bet, from which raises are measured
    bets: int = 0  # fixed limit: full bets so far, for the cap


def opening_price(rules: Rules, street: int, open_pair: bool) -> Price:
    if isinstance(rules, NoLimit):
        return Price(street, 0, (rules.bring_in,))
    if street > 4:
        return Price(street, 0, (rules.big_bet,))
    if open_pair and rules.big_bet > rules.small_bet:
        return Price(street, 0, (rules.small_bet, rules.big_bet))
    return Price(street, 0, (rules.small_bet,))


def bets_to_come(rules: FixedLimit, street: int) -> Chips:
    """Return what one bet on each street after this one adds up to."""
    return sum([opening_price(rules, later, False).steps[0] for later in range(street + 1, 8)])


def at_cap(rules: Rules, price: Price) -> bool:
    return isinstance(rules, FixedLimit) and price.bets == rules.cap


def after_bring_in(rules: Rules, price: Price) -> Price:
    """The others owe the whole bring-in even if less was posted (R9)."""
    if isinstance(rules, FixedLimit) and rules.bring_in == rules.small_bet:
        return Price(3, rules.bring_in, price.steps, rules.bring_in, 1)  # R7
    return Price(3, rules.bring_in, price.steps)


def after_raise(rules: Rules, price: Price, total: Chips) -> Price:
    street, steps, bets = price.street, price.steps, price.bets
    if isinstance(rules, NoLimit):
        # Before the bring-in the amount is 0, so an opening counts whole (R11).
        return Price(street, total, (max(steps[0], total - price.amount),))
    added = total - price.full_bet
    # Half a bet counts as a bet, but only the whole small bet completes the bring-in (R10).
    if added < steps[0] and (2 * added < steps[0] or (street == 3 and not bets)):
        return Price(street, total, steps, price.full_bet, bets)
    return Price(street, total, steps[-1:] if added == steps[-1] else steps, total, bets + 1)


def raise_totals(
    rules: Rules, price: Price, all_in: Chips, cover: Chips, faced: Chips | None
) -> tuple[Chips, ...] | range:
    """Return the totals open to a player.

    He can reach `all_in` and his deepest opponent `cover`. When he last acted on this street,
    if he has, the amount stood at `faced`.
    """
    street, amount, steps, full_bet = price.street, price.amount, price.steps, price.full_bet
    must_open = street == 3 and not amount
    to_beat = rules.bring_in if must_open else amount
    can_raise = all_in > to_beat and cover > to_beat  # R12

    if isinstance(rules, NoLimit):
        if not can_raise or (faced is not None and amount - faced < steps[0]):  # R11
            return range(0)
        least = to_beat + 1 if must_open else amount + steps[0]  # R5
        return range(min(least, all_in), all_in + 1)

    if not can_raise or at_cap(rules, price) or full_bet + steps[0] <= to_beat:
        return ()
    if faced is not None and 2 * (amount - faced) < steps[0]:
        completed_since = street == 3 and faced < rules.small_bet <= amount
        if not completed_since:  # R10
            return ()
    small = full_bet + steps[0]
    if all_in <= small:
        return (all_in,)
    return (small,) if len(steps) == 1 else (small, min(full_bet + steps[1], all_in))
