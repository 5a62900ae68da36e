"""Reading one hand of a site's text, line by line. It adds up the chips, and knows no rules."""

import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from sevenstud.cards import Cards, known, parse_cards
from sevenstud.errors import StudError, quote
from sevenstud.history.record import MAX_STEPS, Record, Step, StepKind
from sevenstud.history.recorder import time_fields
from sevenstud.history.site_format import Header, Site, pattern
from sevenstud.money import Unit, parse_amount
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS

MAX_LISTED = 10  # seats, dealt in or not
ZERO = Decimal(0)

_SEAT = pattern(
    r"seat \d+: (?P<name>.+) \(<amount>(?: in chips[^()]*)?\)(?:,? (?:is sit|out of).*)?"
)
_STREET = pattern(r"\*\*\* (?P<name>[\w ]+?) \*\*\*(?: <cards>)?.*")
_STREETS = {"3rd street": 3, "4th street": 4, "5th street": 5, "6th street": 6, "7th street": 7}
_DEALT = pattern(r"(?: \[(?P<before>[^\]]*)\])? <cards>")
_TOTAL = pattern(r"total pot <amount>(?P<parts>[^|]*)(?:\| rake <by>)?(?: ?\|.*)?")
_SUMMARY_SEAT = pattern(r"seat \d+: ")
_SUMMARY_CARDS = pattern(r"(?:showed|mucked) <cards>")
_SUMMARY_WIN = pattern(r"(?:won|collected) \(<amount>\)")
_SUMMARY_LOSS = pattern(r" folded | and lost")
_PART = pattern(r"pot(?:[- ]#?\d+)? <amount>\.(?: |$)")
_DATE, _TIME = re.compile(r"(\d{4})/(\d\d?)/(\d\d?)"), re.compile(r"(\d\d?):(\d\d):(\d\d)")

_amount = lru_cache(maxsize=4096)(parse_amount)
_cards = lru_cache(maxsize=4096)(parse_cards)


class _Line(NamedTuple):
    """A step, before the seats of those who were dealt in are known."""

    kind: StepKind
    name: str
    number: int
    cards: Cards = ()
    to: Decimal | None = None


class SiteHand:
    def __init__(self, site: Site, header: Header, title: str) -> None:
        self.site, self.header, self.title = site, header, title
        self.symbol = _amount(header.small_bet).symbol
        self.has_cents = bool(self.symbol)
        self.limits = self._value(header.small_bet), self._value(header.big_bet)
        self.stacks: dict[str, Decimal] = {}
        self.names: list[str] = []  # longest first, as one name can be the start of another
        self.lines: list[_Line] = []
        self.street = 0
        self.in_summary = self.is_finished = False
        self.held: dict[str, Cards] = {}
        self.gone: set[str] = set()
        self.due_last_card = False
        self.common: Cards = ()
        self.antes: dict[str, Decimal] = {}
        self.bets: dict[str, Decimal] = {}  # on this street
        self.spent: dict[str, Decimal] = defaultdict(Decimal)
        self.won: dict[str, Decimal] = defaultdict(Decimal)
        self.opening: list[Decimal] = []  # the bring-in and the calls of it
        self.is_raised = self.has_all_in = False
        self.rake = self.from_side_pots = ZERO
        self.contradictions: list[str] = []
        self.number = 0

    def read(self, text: str, number: int) -> None:
        self.number = number
        if self.in_summary:
            self._read_summary(text)
        elif self._read_move(text) or self._read_deal(text):
            if len(self.lines) > MAX_STEPS:
                raise StudError("too_long", f"A hand may have at most {MAX_STEPS:,} actions.")
        elif not self.street and not self.antes and (seat := _SEAT.fullmatch(text)):
            if seat["name"] in self.stacks or len(self.stacks) == MAX_LISTED:
                raise StudError("bad_history", "A seat is listed twice, or there are too many.")
            self.stacks[seat["name"]] = self._value(seat["amount"])
            self.names = sorted(self.stacks, key=len, reverse=True)
        elif back := self.site.returned.fullmatch(text):
            if back["name"] in self.stacks:
                self.spent[back["name"]] -= self._value(back["amount"])
        elif self.site.is_chat(text):
            return
        elif street := _STREET.fullmatch(text):
            self._start(street["name"].lower(), street["cards"])
        elif self._is_damaged(text):
            raise StudError("bad_history", f"{quote(text)} cannot be read.")

    def _is_damaged(self, text: str) -> bool:
        """Whether a line that fits no form began as a move. Others are the table's small talk."""
        for name in self.names:
            if text.startswith(name) and text[len(name) : len(name) + 1] in (" ", ":"):
                return bool(self.site.verbs.match(text, len(name)))
        return text.lower().startswith("dealt to ")

    def _value(self, text: str) -> Decimal:
        amount = _amount(text)
        if amount.symbol not in ("", self.symbol):
            raise StudError("mixed_currency", f"{quote(text)} is not in the header's currency.")
        self.has_cents |= amount.has_decimals
        return amount.value

    def _contradict(self, why: str) -> None:
        self.contradictions.append(f"At line {self.number}: {why}.")

    def _start(self, title: str, common: str | None) -> None:
        self._deal_last_cards()
        self.in_summary = title == "summary"
        if street := 7 if title == "river" else _STREETS.get(title):
            self.street, self.bets = street, {}
            self.due_last_card = street == 7 and not common
            if common:
                self.common = _cards(common)
                self.lines.append(_Line("common", "", self.number, self.common))

    def _deal_last_cards(self) -> None:
        """Only the writer's own seventh card gets a line."""
        if self.due_last_card:
            self.due_last_card = False
            for name, cards in self.held.items():
                if name not in self.gone and len(cards) < 7:
                    self.lines.append(_Line("deal", name, self.number, (None,)))

    def _read_deal(self, text: str) -> bool:
        if text[:9].lower() != "dealt to ":
            return False
        for name in self.names:
            if text.startswith(name, 9) and (dealt := _DEALT.fullmatch(text, 9 + len(name))):
                before, new = _cards(dealt["before"] or ""), _cards(dealt["cards"])
                held = self.held.get(name, ())
                if not held:
                    new = (None, None, *new) if len(before + new) == 1 else before + new
                elif not dealt["before"] and len(new) > 1:
                    new = tuple([card for card in new if card not in held][-1:])
                elif before and not set(known(held)) <= set(before):
                    self._contradict(f"{name}'s earlier cards are not those that were dealt")
                if new != self.common:
                    self.held[name] = held + new
                    self.lines.append(_Line("deal", name, self.number, new))
                return True
        return False

    def _read_move(self, text: str) -> bool:
        for name in self.names:
            if text.startswith(name):
                for kind, form in self.site.moves.items():
                    if move := form.fullmatch(text, len(name)):
                        self._deal_last_cards()
                        self._move(name, kind, move.groupdict())
                        return True
        return False

    def _move(self, name: str, kind: str, said: dict[str, Any]) -> None:
        amount = self._value(said["amount"]) if "amount" in said else ZERO
        cards = _cards(said.get("cards") or "")
        if kind == "win":
            self.won[name] += amount
            self.from_side_pots += amount if said["side"] else 0
        elif kind == "ante":
            self.antes[name] = amount
            self._pay(name, amount, said["all_in"])
        elif kind in ("bring_in", "call", "raise"):
            self._bet(name, kind, amount, said)
        elif kind == "show":
            self.lines.append(_Line("show", name, self.number, cards))
        elif kind == "check":
            if max(self.bets.values(), default=0) > self.bets.get(name, 0):
                self._contradict(f"{name} checks after a bet")
            self.lines.append(_Line("stay", name, self.number))
        else:
            self.gone.add(name)
            self.lines.append(_Line("fold" if kind == "fold" else "muck", name, self.number))
            self.lines += [_Line("peek", name, self.number, cards)] if cards else []

    def _bet(self, name: str, kind: str, amount: Decimal, said: dict[str, Any]) -> None:
        before = self.bets.get(name, ZERO)
        total = amount if kind == "raise" else before + amount
        is_first = self.street == 3 and not self.bets
        # After an all-in on third street, a raise may be measured from a bring-in that nobody paid.
        can_check = said.get("by") and not (self.street == 3 and self.has_all_in)
        bases = self.bets.values() if self.has_all_in else sorted(self.bets.values())[-1:]
        if can_check and total - self._value(said["by"]) not in bases:
            self._contradict("the raise does not add up to its total")
        if self.street == 3 and not self.is_raised:
            self.is_raised = kind == "raise" and not (is_first and total < self.limits[0])
            self.opening += [] if self.is_raised else [total]
        price, may_be_short = (
            max(self.bets.values(), default=0),
            self.has_all_in and self.street == 3,
        )
        self.bets[name] = total
        self._pay(name, total - before, said["all_in"])
        # PHH gives a call no amount, so this is the last chance to see that it was wrong.
        is_under = total < price and self.spent[name] < self.stacks[name]
        is_over = total > price and not is_first and not (may_be_short and not self.is_raised)
        if kind == "call" and (is_under or is_over):
            self._contradict(f"{name}'s call is not the amount of the bet")
        if kind == "raise":
            self.lines.append(_Line("raise", name, self.number, to=total))
        else:
            is_bring_in = kind == "bring_in" or is_first
            self.lines.append(_Line("bring_in" if is_bring_in else "stay", name, self.number))

    def _pay(self, name: str, amount: Decimal, said_all_in: str | None) -> None:
        self.spent[name] += amount
        is_all_in = self.spent[name] == self.stacks[name]
        self.has_all_in |= is_all_in
        if said_all_in and not is_all_in:
            self._contradict(f"{name} is said to be all-in, but that is not his stack")

    def _read_summary(self, text: str) -> None:
        if total := _TOTAL.fullmatch(text):
            self.is_finished = True
            pot, self.rake = self._value(total["amount"]), self._value(total["by"] or "0")
            parts = list(map(self._value, _PART.findall(total["parts"])))
            won, side = sum(self.won.values()), self.from_side_pots
            if pot != won + self.rake:
                self._contradict("the total pot is not what was won plus the rake")
            elif parts and pot not in (sum(parts), sum(parts) + self.rake):
                self._contradict("the main and side pots do not add up to the total")
            elif parts and side and not won - parts[0] <= side <= sum(parts[1:]):
                self._contradict("more was won from a pot than it held")
        elif seat := _SUMMARY_SEAT.match(text):
            name = next(
                (name for name in self.names if text.startswith(name + " ", seat.end())), None
            )
            if name is None:
                return
            rest = text[seat.end() + len(name) :]
            if shown := _SUMMARY_CARDS.search(rest):
                self.lines.append(_Line("peek", name, self.number, _cards(shown["cards"])))
            wins = _SUMMARY_WIN.findall(rest)
            if (wins or _SUMMARY_LOSS.search(rest)) and sum(map(self._value, wins)) != self.won[
                name
            ]:
                self._contradict(f"the summary and the hand differ on what {name} won")

    def record(self, file: str, line: int, number: int) -> Record:
        playing = {*self.antes, *(each.name for each in self.lines if each.kind != "peek")}
        players = [name for name in self.stacks if name in playing]
        if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
            raise StudError("bad_history", f"The hand has {len(players)} players who are dealt in.")
        seats = {name: seat for seat, name in enumerate(players)}
        shows = {(each.name, frozenset(each.cards)) for each in self.lines if each.kind == "show"}
        steps = [
            Step(each.kind, seats.get(each.name, 0), each.cards, each.to, f"line {each.number}")
            for each in self.lines
            if each.kind != "peek"
            or (each.name in seats and (each.name, frozenset(each.cards)) not in shows)
        ]
        posted = max(self.antes.values(), default=ZERO)
        ante = self._value(self.header.ante) if self.header.ante else posted
        unit = Unit(self.symbol, 2 if self.has_cents else 0)
        finishing = [self.stacks[name] - self.spent[name] + self.won[name] for name in players]
        return Record(
            file=file,
            line=line,
            hand=number,
            players=tuple(players),
            unit=unit,
            starting_stacks=tuple([self.stacks[name] for name in players]),
            antes=(ante,) * len(players),
            bring_in=self._bring_in(unit, sorted(self.stacks[name] - ante for name in players)[-2]),
            limits=self.limits,
            steps=tuple(steps),
            finishing_stacks=tuple([max(ZERO, s) for s in finishing]) if self.is_finished else None,
            rake=self.rake,
            is_cut_off=not self.is_finished,
            contradiction=self.contradictions[0] if self.contradictions else None,
            details=self._details(),
        )

    def _bring_in(self, unit: Unit, second_stack: Decimal) -> Decimal:
        """No header gives it. If it was posted short, its callers show what it was."""
        if self.opening:
            return max(self.opening)
        # The opener bet in full, and any bring-in that left him room to do so fits the hand.
        chip = unit.value(1)
        return max(chip, min(self.limits[0] // (2 * chip) * chip, second_stack - chip))

    def _details(self) -> dict[str, Any]:
        details: dict[str, Any] = {"venue": self.site.name}
        if self.header.is_tournament:
            details["_tournament"] = True
        date, time = _DATE.search(self.title), _TIME.search(self.title)
        with suppress(ValueError):
            if date and time:
                moment = "{}/{}/{} {}:{}:{}".format(*date.groups(), *time.groups())
                details |= time_fields(datetime.strptime(moment, "%Y/%m/%d %H:%M:%S"))
        return details
