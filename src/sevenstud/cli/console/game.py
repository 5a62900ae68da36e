"""A game in the terminal: one person and some bots, hand after hand."""

import sys
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from itertools import cycle
from random import Random

from rich.table import Table as Rows
from rich.text import Text

from sevenstud.bots.registry import STAND_IN, Bot, create, kind_of, knows, tell_hand_ended
from sevenstud.cli.console.narration import Narrator, describe_stakes
from sevenstud.cli.console.prompts import PlayerLeft, ask, ask_move, ask_yes
from sevenstud.cli.console.terminal import console, hands_counted
from sevenstud.engine.deck import Deck
from sevenstud.engine.variants import variant_of
from sevenstud.engine.view import View
from sevenstud.history.record import Record
from sevenstud.history.recorder import record_hand
from sevenstud.history.times import time_fields
from sevenstud.rules import FixedLimit, VariantName
from sevenstud.stakes import Stakes
from sevenstud.table.cash import CashGame
from sevenstud.table.table import PlayerId, Table

YOU = 0
BOT_PACE = 0.25  # seconds, so that a person can follow the moves
# High is what "stud" means, and goes without saying.
HOW_IT_IS_WON: dict[VariantName, str] = {
    "hilo": "The best high hand splits the pot with the best low: five different ranks,\n"
    "eight or lower, aces low. With no low, high takes it all.",
    "razz": "The lowest hand wins: aces are low, and straights and flushes do not count.\n"
    "5-4-3-2-A is the best. The highest door card brings in.",
}


class TerminalGame:
    def __init__(
        self, stakes: Stakes, players: int, kinds: Sequence[str], seed: int | None
    ) -> None:
        self.stakes = stakes
        self.variant = variant_of(stakes.rules)
        self.watched = sys.stdin.isatty() and sys.stdout.isatty()
        # The deck has its own generator, so a seed deals the same decks whatever anyone does.
        self.shuffler = None if seed is None else Random(f"deck {seed}")
        self.rng = Random(None if seed is None else f"bots {seed}")
        table = Table(rules=stakes.rules, chairs=players)
        self.cash = CashGame(tables=(table,), buy_in=stakes.stack).join("You")
        self.bots: dict[PlayerId, Bot] = {}
        self.stood_in_for: set[str] = set()
        for who, kind in zip(range(1, players), cycle([kind_of(kind) for kind in kinds])):
            self.cash = self.cash.join(f"{kind.title()} {who}", bot=kind)
            if not knows(kind, self.variant.name):
                self.stood_in_for.add(kind)
            # Making the stand-in itself saves loading a bot that would never be asked.
            self.bots[who] = create(STAND_IN if kind in self.stood_in_for else kind)
        self.save: Callable[[Record], None] | None = None
        self.hands_before = 0

    def run(self, hands: int | None) -> None:
        self._welcome()
        try:
            while True:
                self._play_hand()
                if self.cash.table.hands == hands:
                    break
                self._between_hands()
        except (PlayerLeft, EOFError, KeyboardInterrupt):
            console.print()
            if self.cash.table.playing:
                console.print("The hand is called off, and its chips go back.")
        finally:
            self._standings()

    def _welcome(self) -> None:
        rules, unit = self.stakes.rules, self.stakes.unit
        console.print(f"{self.variant.title}, {describe_stakes(rules, unit)}.", style="bold")
        if rules.variant in HOW_IT_IS_WON:
            console.print(HOW_IT_IS_WON[rules.variant])
        for kind in sorted(self.stood_in_for):
            console.print(f"{kind.title()}s do not know this game, and play it as {STAND_IN}s.")
        if isinstance(rules, FixedLimit):
            cap = f"Cap: {rules.cap} a round." if rules.cap else "No cap."
            console.print(cap, end=" ")
            if rules.open_pair:
                effect = (
                    "allows the big bet"
                    if self.variant.has_open_pair
                    else "changes nothing in this game"
                )
                console.print(f"An open pair {effect}.", end=" ")
        console.print(f"Everyone starts with {unit.show(self.stakes.stack)} in play money.")
        if self.hands_before:
            console.print(
                f"The file ends with hand {self.hands_before}, so these are added after it."
            )
        console.print("Cards in [brackets] are face down. Type ? for help, or q to leave.")

    def _play_hand(self) -> None:
        cash, unit = self.cash.deal(Deck.shuffled(self.shuffler)), self.stakes.unit
        deal = cash.table.deal
        assert deal
        number = self.hands_before + deal.number
        names = [cash.players[who].name for who in deal.players]
        narrator = Narrator(names, unit, deal.seat_of(YOU))
        console.print()
        game = f", {self.variant.title}" if self.variant.name in HOW_IT_IS_WON else ""
        console.rule(Text(f"Hand {number}{game} (dealer: {names[-1]})"), align="left")
        told = 0
        while deal := cash.table.deal:
            view = deal.view(YOU)
            # The file comes first, so that it has every hand that the standings count.
            if view.result and self.save:
                self.save(record_hand([view], names, unit, number, time_fields(datetime.now())))
            self.cash = cash
            for event in view.events[told:]:
                narrator.event(event)
            told = len(view.events)
            if (who := cash.table.to_act) is None:
                break
            if who == YOU:
                narrator.table(view)
                hint = partial(self._hint, view, names)
                cash = cash.act(ask_move(view, unit, hint))
            else:
                if self.watched and view.seat in view.live:
                    time.sleep(BOT_PACE)
                cash = cash.act(self.bots[who].act(deal.view(who), self.rng))
        assert deal
        for who in self.bots.keys() & deal.players:
            tell_hand_ended(self.bots[who], deal.view(who), names)
        narrator.ending(view)
        assert view.result and view.seat is not None
        net, stack = view.result.net[view.seat], cash.table.stacks[YOU]
        console.print(f"This hand: {unit.signed(net)}. Your stack: {unit.show(stack)}.")

    def _hint(self, view: View, names: Sequence[str]) -> None:
        from sevenstud.cli.console.advice import show_hint  # It loads Numba.

        show_hint(view, names, self.stakes.unit)

    def _between_hands(self) -> None:
        before, self.cash = self.cash, self.cash.top_up_bots()
        for was, now in zip(before.players, self.cash.players, strict=True):
            if now.buy_ins > was.buy_ins:
                console.print(f"{now.name} rebuys.")
            elif now.sitting_out and not was.sitting_out:
                console.print(f"{now.name} sits out: the table can hold no more chips.")
        if not self.cash.table.stacks[YOU]:
            price = self.stakes.unit.show(self.cash.buy_in)
            if not ask_yes(f"You are out of chips. Rebuy for {price}?"):
                raise PlayerLeft
            self.cash = self.cash.rebuy(YOU)
        elif not self.cash.has_players:
            raise PlayerLeft
        elif self.watched:
            ask("Enter deals the next hand, q leaves: ")

    def _standings(self) -> None:
        unit, table, nets = self.stakes.unit, self.cash.table, self.cash.nets
        console.print(f"\nStandings after {hands_counted(table.hands)}", style="bold")
        rows = Rows("Player", box=None, header_style="dim")
        for heading in ("Bought", "Stack", "Net"):
            rows.add_column(heading, justify="right")
        for who, stack in sorted(table.stacks.items(), key=lambda item: -nets[item[0]]):
            account = self.cash.players[who]
            amounts = unit.show(account.bought), unit.show(stack), unit.signed(nets[who])
            rows.add_row(account.name, *amounts)
        console.print(rows)
