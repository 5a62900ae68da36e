"""A game in the terminal: one person and some bots, hand after hand."""

import sys
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import cycle
from random import Random

from rich.table import Table as Rows
from rich.text import Text

from sevenstud import bots
from sevenstud.cli.console.narration import Narrator, describe_stakes
from sevenstud.cli.console.prompts import Left, ask, ask_move, ask_yes
from sevenstud.cli.console.terminal import open_console
from sevenstud.engine.deck import Deck
from sevenstud.history.record import Record
from sevenstud.history.recorder import record_hand, time_fields
from sevenstud.rules import FixedLimit
from sevenstud.stakes import Stakes
from sevenstud.table import Table

YOU = 0
BOT_PACE = 0.25  # seconds, so that a person can follow the moves


class Game:
    def __init__(
        self, stakes: Stakes, players: int, kinds: Sequence[str], seed: int | None
    ) -> None:
        self.stakes = stakes
        self.console = open_console()
        self.watched = sys.stdin.isatty() and sys.stdout.isatty()
        # The deck has its own generator, so a seed deals the same decks whatever anyone does.
        self.shuffler = None if seed is None else Random(f"deck {seed}")
        self.rng = Random(None if seed is None else f"bots {seed}")
        self.table = Table(stakes.rules, players).join("You", stakes.stack)
        self.bots = {}
        lineup = cycle([(kind, bots.create(kind)) for kind in kinds])
        for who, (kind, bot) in zip(range(1, players), lineup, strict=False):
            self.bots[who] = bot
            self.table = self.table.join(f"{kind.title()} {who}", stakes.stack)
        self.save: Callable[[Record], None] | None = None
        self.hands_before = 0

    def run(self, hands: int | None) -> None:
        self._welcome()
        try:
            while True:
                self._play_hand()
                if self.table.hands == hands:
                    break
                self._between_hands()
        except (Left, EOFError, KeyboardInterrupt):
            self.console.print()
            if self.table.playing:
                self.console.print("The hand is called off, and its chips go back.")
        finally:
            self._standings()

    def _welcome(self) -> None:
        rules, unit = self.stakes.rules, self.stakes.unit
        self.console.print(f"Seven Card Stud, {describe_stakes(rules, unit)}.", style="bold")
        if isinstance(rules, FixedLimit):
            cap = f"Cap: {rules.cap} a round." if rules.cap else "No cap."
            self.console.print(cap + " An open pair allows the big bet." * rules.open_pair, end=" ")
        self.console.print(f"Everyone starts with {unit.show(self.stakes.stack)} in play money.")
        self.console.print("Cards in [brackets] are face down. Type ? for help, or q to leave.")

    def _play_hand(self) -> None:
        number = self.hands_before + self.table.hands + 1
        table = self.table.deal(Deck.shuffled(self.shuffler))
        unit = self.stakes.unit
        narrator = Narrator(self.console, table.names, unit, table.seat_of(YOU))
        self.console.print()
        self.console.rule(Text(f"Hand {number} (dealer: {table.names[-1]})"), align="left")
        told = 0
        while True:
            view = table.view(YOU)
            assert view
            # The file comes first, so that it has every hand that the standings count.
            if view.result and self.save:
                self.save(
                    record_hand([view], table.names, unit, number, time_fields(datetime.now()))
                )
            self.table = table
            for event in view.events[told:]:
                narrator.event(event)
            told = len(view.events)
            if (who := table.to_act) is None:
                break
            if who == YOU:
                narrator.table(view)
                table = table.act(ask_move(self.console, view, unit))
            else:
                if self.watched and view.seat in view.live:
                    time.sleep(BOT_PACE)
                bots_view = table.view(who)
                assert bots_view
                table = table.act(self.bots[who].act(bots_view, self.rng))
        narrator.ending(view)
        assert view.result and view.seat is not None
        net, stack = view.result.net[view.seat], table.players[YOU].stack
        self.console.print(f"This hand: {unit.signed(net)}. Your stack: {unit.show(stack)}.")

    def _between_hands(self) -> None:
        stack = self.stakes.stack
        for who in self.bots:
            if not self.table.players[who].stack:
                self.table = self.table.rebuy(who, stack)
                self.console.print(f"{self.table.players[who].name} rebuys.")
        if not self.table.players[YOU].stack:
            if not ask_yes(f"You are out of chips. Rebuy for {self.stakes.unit.show(stack)}?"):
                raise Left
            self.table = self.table.rebuy(YOU, stack)
        elif self.watched:
            ask("Enter deals the next hand, q leaves: ")

    def _standings(self) -> None:
        unit, hands = self.stakes.unit, self.table.hands
        self.console.print(f"\nStandings after {hands} hand{'s' * (hands != 1)}", style="bold")
        rows = Rows("Player", box=None, header_style="dim")
        for heading in ("Bought", "Stack", "Net"):
            rows.add_column(heading, justify="right")
        for player in sorted(self.table.players, key=lambda player: -player.net):
            amounts = unit.show(player.bought), unit.show(player.stack), unit.signed(player.net)
            rows.add_row(player.name, *amounts)
        self.console.print(rows)
