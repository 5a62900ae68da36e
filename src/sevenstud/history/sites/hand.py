"""Reading one hand of a site's text, line by line. It knows no rules."""

import re
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from sevenstud.cards import Cards, known, parse_cards
from sevenstud.engine.faces import LAST, with_down_cards
from sevenstud.errors import StudError, quote
from sevenstud.history.record import MAX_STEPS, Record, Step, StepKind
from sevenstud.history.recorder import time_fields
from sevenstud.history.sites.ledger import ZERO, Ledger
from sevenstud.history.sites.wording import Header, Site, pattern
from sevenstud.money import Unit, parse_amount
from sevenstud.rules import MAX_PLAYERS, MIN_PLAYERS

MAX_LISTED = 10  # seats, dealt in or not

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
        self.ledger = Ledger(self.limits[0])
        self.names: list[str] = []  # longest first, as one name can be the start of another
        self.lines: list[_Line] = []
        self.held: dict[str, Cards] = {}
        self.gone: set[str] = set()
        self.common: Cards = ()
        self.due_last_card = self.in_summary = False

    def read(self, text: str, number: int) -> None:
        self.ledger.line = number
        if self.in_summary:
            self._read_summary(text)
        elif self._read_move(text) or self._read_deal(text):
            if len(self.lines) > MAX_STEPS:
                raise StudError("too_long", f"A hand may have at most {MAX_STEPS:,} actions.")
        elif not self.ledger.street and not self.ledger.antes and (seat := _SEAT.fullmatch(text)):
            if seat["name"] in self.ledger.stacks or len(self.ledger.stacks) == MAX_LISTED:
                raise StudError("bad_history", "A seat is listed twice, or there are too many.")
            self.ledger.stacks[seat["name"]] = self._value(seat["amount"])
            self.names = sorted(self.ledger.stacks, key=len, reverse=True)
        elif back := self.site.returned.fullmatch(text):
            if back["name"] in self.ledger.stacks:
                self.ledger.spent[back["name"]] -= self._value(back["amount"])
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

    def _add(self, kind: StepKind, name: str, cards: Cards = (), to: Decimal | None = None) -> None:
        self.lines.append(_Line(kind, name, self.ledger.line, cards, to))

    def _start(self, title: str, common: str | None) -> None:
        self._deal_last_cards()
        self.in_summary = title == "summary"
        if street := 7 if title == "river" else _STREETS.get(title):
            self.ledger.start(street)
            self.due_last_card = street == 7 and not common
            if common:
                self.common = _cards(common)
                self._add("common", "", self.common)

    def _deal_last_cards(self) -> None:
        """Only the writer's own seventh card gets a line."""
        if self.due_last_card:
            self.due_last_card = False
            for name, cards in self.held.items():
                if name not in self.gone and not cards[LAST]:
                    self._add("deal", name, (None,))

    def _read_deal(self, text: str) -> bool:
        if text[:9].lower() != "dealt to ":
            return False
        for name in self.names:
            if text.startswith(name, 9) and (dealt := _DEALT.fullmatch(text, 9 + len(name))):
                before, new = _cards(dealt["before"] or ""), _cards(dealt["cards"])
                held = self.held.get(name, ())
                if not held:
                    new = with_down_cards(3, new) if len(before + new) == 1 else before + new
                elif not dealt["before"] and len(new) > 1:
                    new = tuple([card for card in new if card not in held][-1:])
                elif before and not set(known(held)) <= set(before):
                    self.ledger.contradict(f"{name}'s earlier cards are not those that were dealt")
                if new != self.common:
                    self.held[name] = held + new
                    self._add("deal", name, new)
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
        ledger, cards, all_in = (
            self.ledger,
            _cards(said.get("cards") or ""),
            bool(said.get("all_in")),
        )
        if kind == "win":
            ledger.win(name, amount, bool(said["side"]))
        elif kind == "ante":
            ledger.ante(name, amount, all_in)
        elif kind in ("bring_in", "call"):
            self._add("bring_in" if kind == "bring_in" or ledger.is_unopened else "stay", name)
            ledger.call(name, amount, all_in)
        elif kind == "raise":
            self._add("raise", name, to=amount)
            ledger.raise_to(
                name, amount, self._value(said["by"]) if said.get("by") else None, all_in
            )
        elif kind == "check":
            self._add("stay", name)
            ledger.check(name)
        elif kind == "show":
            self._add("show", name, cards)
        else:
            self.gone.add(name)
            self._add("fold" if kind == "fold" else "muck", name)
            if cards:
                self._add("peek", name, cards)

    def _read_summary(self, text: str) -> None:
        if total := _TOTAL.fullmatch(text):
            pots = list(map(self._value, _PART.findall(total["parts"])))
            self.ledger.close(self._value(total["amount"]), pots, self._value(total["by"] or "0"))
        elif seat := _SUMMARY_SEAT.match(text):
            name = next(
                (name for name in self.names if text.startswith(name + " ", seat.end())), None
            )
            if name is None:
                return
            rest = text[seat.end() + len(name) :]
            if shown := _SUMMARY_CARDS.search(rest):
                self._add("peek", name, _cards(shown["cards"]))
            wins = _SUMMARY_WIN.findall(rest)
            if (wins or _SUMMARY_LOSS.search(rest)) and sum(
                map(self._value, wins)
            ) != self.ledger.won[name]:
                self.ledger.contradict(f"the summary and the hand differ on what {name} won")

    def record(self, file: str, line: int, number: int) -> Record:
        playing = {*self.ledger.antes, *(each.name for each in self.lines if each.kind != "peek")}
        players = [name for name in self.ledger.stacks if name in playing]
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
        posted = max(self.ledger.antes.values(), default=ZERO)
        ante = self._value(self.header.ante) if self.header.ante else posted
        unit = Unit(self.symbol, 2 if self.has_cents else 0)
        ledger = self.ledger
        stacks = tuple([ledger.stacks[name] for name in players])
        finishing = tuple(map(ledger.finishing_stack, players))
        return Record(
            file=file,
            line=line,
            hand=number,
            variant=self.header.variant,
            players=tuple(players),
            unit=unit,
            starting_stacks=stacks,
            antes=(ante,) * len(players),
            bring_in=ledger.bring_in(unit.value(1), sorted(stacks)[-2] - ante),
            limits=self.limits,
            steps=tuple(steps),
            finishing_stacks=None if ledger.rake is None else finishing,
            rake=ledger.rake or ZERO,
            is_cut_off=ledger.rake is None,
            contradiction=ledger.contradiction,
            details=self._details(),
        )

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
