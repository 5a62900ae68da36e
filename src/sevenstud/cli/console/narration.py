"""Telling a hand in words, for a live game and for a replay."""

from collections.abc import Sequence

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sevenstud.cards import Cards
from sevenstud.cli.console.hand_names import describe_holding, shown_hands
from sevenstud.cli.console.payouts import Payouts, pot_name
from sevenstud.cli.console.terminal import console, draw_cards, draw_hand, safe, tell
from sevenstud.engine.events import Dealt, Event, Moved
from sevenstud.engine.faces import dealt_by
from sevenstud.engine.streets import STREETS
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.money import Unit
from sevenstud.rules import FixedLimit, Rules, Seat

_INDENT = len("Seventh street  ")
_MOVES = {
    "fold": "fold{s}",
    "check": "check{s}",
    "call": "call{s} {paid}",
    "bring_in": "bring{s} in for {total}",
    "complete": "complete{s} to {total}",
    "bet": "bet{s} {total}",
    "raise": "raise{s} to {total}",
}


def describe_stakes(rules: Rules, unit: Unit) -> str:
    forced = f"ante {unit.show(rules.ante)}, bring-in {unit.show(rules.bring_in)}"
    if isinstance(rules, FixedLimit):
        return f"fixed limit {unit.show(rules.small_bet)}/{unit.show(rules.big_bet)}, {forced}"
    return f"no limit, {forced}"


class Narrator:
    """Tells one hand. The seat `you`, if there is one, is spoken to."""

    def __init__(self, names: Sequence[str], unit: Unit, you: Seat | None = None) -> None:
        self.names = [safe(name) for name in names]
        self.unit = unit
        self.you = you

    def event(self, event: Event, cards: Sequence[Cards] | None = None) -> None:
        """Tell one event. With each seat's `cards`, a new street lists the whole hands."""
        show = self.unit.show
        if isinstance(event, Dealt):
            self._street(event, cards)
        elif isinstance(event, Moved):
            words = _MOVES[event.kind] + (", all-in" if event.all_in else "")
            self._say(event.seat, words, paid=show(event.paid), total=show(event.total))
        else:
            self._say(event.seat, "take{s} back {amount} uncalled", amount=show(event.amount))

    def table(self, view: View) -> None:
        """Show all that a player needs for a decision."""
        show = self.unit.show
        rows = Table(box=None, pad_edge=False, header_style="dim")
        for heading in ("", "Cards", "Stack", "Bet"):
            rows.add_column(heading, justify="right" if heading in ("Stack", "Bet") else "left")
        for seat in view.live:
            player = view.seats[seat]
            rows.add_row(
                Text(self.names[seat], "bold" if seat == self.you else ""),
                draw_hand(player.cards),
                "all-in" if player.all_in else show(player.stack),
                show(player.bet) if player.bet else "",
            )
        console.print()
        console.print(Padding(rows, (0, 0, 0, 4), expand=False))
        if view.common:
            self._note("Common card: ", draw_cards((view.common,)))
        if view.dead:
            self._note("Dead cards: ", draw_cards(view.dead))
        pots = view.pots
        parts = [f"{pot_name(n, len(pots))} {show(pot.amount)}" for n, pot in enumerate(pots)]
        if bets := sum(player.bet for player in view.seats):
            parts.append(f"bets {show(bets)}")
        self._note(f"Pot: {show(view.pot)}", f" ({', '.join(parts)})" if len(pots) > 1 else "")
        if self.you is not None:
            self._note(f"You have {describe_holding(view, self.you)}.")

    def ending(self, view: View, *, odd_chips_by_the_rules: bool = True) -> None:
        """Tell the showdown, if there was one, and who won each pot."""
        result = view.result
        assert result
        shown = shown_hands(view)
        if len(shown) > 1:
            console.print("Showdown", style="bold")
            rows = Table.grid(padding=(0, 2))
            for seat, ways in shown.items():
                cards = draw_hand(view.seats[seat].cards)
                name = "; ".join(hand.name for hand in ways.values())
                rows.add_row(Text(self.names[seat]), cards, name)
            console.print(Padding(rows, (0, 0, 0, 2), expand=False))
        payouts = Payouts(
            names=self.names,
            unit=self.unit,
            you=self.you,
            variant=variant_of(view.rules),
            shown=shown,
            odd_chips_by_the_rules=odd_chips_by_the_rules,
        )
        for place, pot in reversed(list(enumerate(result.pots))):
            for line in payouts.lines(pot, pot_name(place, len(result.pots))):
                console.print(line, soft_wrap=True)

    def _street(self, event: Dealt, cards: Sequence[Cards] | None) -> None:
        line = Text.assemble((f"{STREETS[event.street].title()} street", "bold"))
        if event.common:
            line += Text.assemble(": the common card is ", draw_cards((event.common,)))
        elif event.up and cards is None:
            catches = [
                Text.assemble(self.names[seat], " ", draw_cards((card,)))
                for seat, card in zip(event.seats, event.up, strict=True)
            ]
            rows = [Text("   ").join(catches[at : at + 4]) for at in range(0, len(catches), 4)]
            line.set_length(_INDENT)
            line += Text("\n" + " " * _INDENT).join(rows)
        console.print(line)
        if cards is not None:
            width = max(len(self.names[seat]) for seat in event.seats)
            for seat in event.seats:
                hand = draw_hand(dealt_by(event.street, cards[seat]))
                self._note(self.names[seat].ljust(width + 2), hand)

    def _say(self, seat: Seat, template: str, **values: str) -> None:
        words = template.format(s="" if seat == self.you else "s", **values)
        tell(f"  {self.names[seat]} {words}")

    def _note(self, *parts: str | Text) -> None:
        console.print(Text.assemble("    ", *parts), soft_wrap=True)
