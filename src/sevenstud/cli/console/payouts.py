"""Telling who won each pot, with what, and why it was divided as it was."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rich.text import Text

from sevenstud.cli.console.hand_names import NamedHand
from sevenstud.cli.console.terminal import draw_cards
from sevenstud.engine.pots import Award, Pot, halves_of, odd_chip_winners
from sevenstud.engine.variants import Half, Variant
from sevenstud.money import Unit
from sevenstud.rules import Seat

# By how many tie for a half: what each gets, and what one gets who has the other half to himself.
_FRACTIONS = {
    2: ("a quarter", "three quarters"),
    3: ("a sixth", "two thirds"),
    4: ("an eighth", "five eighths"),
}
_ODD_CHIP_CARDS: dict[Half, str] = {
    "high": "highest card by rank and suit",
    "both": "highest card by rank and suit",
    "low": "lowest card by rank and suit (aces low, clubs first)",
}


def pot_name(place: int, pots: int) -> str:
    if not place:
        return "pot" if pots == 1 else "main pot"
    return "side pot" if pots == 2 else f"side pot {place}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Payouts:
    names: Sequence[str]
    unit: Unit
    you: Seat | None
    variant: Variant
    shown: Mapping[Seat, Mapping[Half, NamedHand]]
    odd_chips_by_the_rules: bool  # and not as a house placed them, so that they can be explained

    def lines(self, pot: Pot, name: str) -> Iterator[Text]:
        halves = halves_of(pot)
        if len(halves) > 1:
            yield from self._halved(pot, name)
        elif "both" in halves and self._won_both_ways(pot):
            yield from self._both_ways(pot.awards, name)
        else:
            if self.variant.has_halves and "high" in halves:
                yield Text(
                    f"  There is no low for the {name} (five different ranks, eight or lower), "
                    "so high takes it all"
                )
            yield from self._shared(pot.awards, name)

    def _won_both_ways(self, pot: Pot) -> bool:
        """A pot that the others gave up is awarded for `both`, whatever its winner holds."""
        low = self.shown.get(pot.awards[0].seat, {}).get("low")
        return len(pot.seats) > 1 and low is not None and bool(low.five)

    def _shared(self, awards: Sequence[Award], name: str) -> Iterator[Text]:
        for award in awards:
            line = self._award(award, "win" if len(awards) == 1 else "split", name)
            half = self.variant.ways[0].half if award.half == "both" else award.half
            hand = self.shown.get(award.seat, {}).get(half)
            if hand and hand.five:
                line.append_text(Text.assemble(" with ", self._hand(hand)))
            yield line
        yield from self._odd_chips(awards)

    def _both_ways(self, awards: Sequence[Award], name: str) -> Iterator[Text]:
        for award in awards:
            if len(awards) == 1:
                yield self._award(award, "scoop", name).append(", winning both high and low")
            else:
                yield self._award(award, "split", name)
            for half, hand in self.shown[award.seat].items():
                yield Text.assemble(f"    {half.title()} with ", self._hand(hand))
        if len(awards) > 1:
            yield Text(f"  {self._all_of(awards)} tie both ways, so the {name} is split once")
        yield from self._odd_chips(awards)

    def _halved(self, pot: Pot, name: str) -> Iterator[Text]:
        halves = halves_of(pot)
        for half, awards in halves.items():
            yield from self._shared(awards, f"{half} half of the {name}")
        high, low = halves.values()
        yield from self._tie(high, low, name)
        yield from self._tie(low, high, name)
        if pot.amount % 2 and self.odd_chips_by_the_rules:
            total = self.unit.show(pot.amount)
            yield Text(f"  The {name} ({total}) does not halve evenly: the odd chip goes to high")

    def _tie(self, tied: Sequence[Award], other: Sequence[Award], name: str) -> Iterator[Text]:
        if len(tied) == 1:
            return
        tie = f"  {self._all_of(tied)} tie for {tied[0].half}"
        if len(tied) not in _FRACTIONS:
            yield Text(f"{tie}, and share that half")
            return
        each, with_other_half = _FRACTIONS[len(tied)]
        yield Text(f"{tie}, so that half gives each {each} of the {name}")
        if len(other) == 1 and other[0].seat in [award.seat for award in tied]:
            words = f"{with_other_half} in all, with the {other[0].half} half"
            yield self._sentence(other[0].seat, "get", words)

    def _odd_chips(self, awards: Sequence[Award]) -> Iterator[Text]:
        lucky = odd_chip_winners(awards) if self.odd_chips_by_the_rules else ()
        chip = "the odd chip" if len(lucky) == 1 else "an odd chip"
        for seat in lucky:
            place = "the" if seat == lucky[0] else "the next"
            card = _ODD_CHIP_CARDS[awards[0].half]
            yield self._sentence(seat, "get", f"{chip}, for {place} {card}")

    def _award(self, award: Award, verb: str, name: str) -> Text:
        line = self._sentence(award.seat, verb, f"the {name} ({self.unit.show(award.amount)})")
        line.stylize("bold yellow")
        return line

    def _hand(self, hand: NamedHand) -> Text:
        return Text.assemble(f"{hand.name}: ", draw_cards(hand.five))

    def _sentence(self, seat: Seat, verb: str, rest: str) -> Text:
        return Text(f"  {self.names[seat]} {verb}{'' if seat == self.you else 's'} {rest}")

    def _all_of(self, awards: Sequence[Award]) -> str:
        *others, last = [self.names[award.seat] for award in awards]
        return f"{', '.join(others)} and {last}"
