"""Reading one hand of a site's text, line by line. It knows no rules.

A move's pattern may capture its `amount`, what a raise is `by` over the bet, what it `adds` to the
player's own, `cards`, `all_in`, a `side` pot, and that the site made it when he was `late`.
"""

from collections.abc import Mapping
from functools import lru_cache

from sevenstud.cards import known
from sevenstud.errors import StudError, quote
from sevenstud.history.sites.builder import HandBuilder
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.wording import RETURNED, MoveKind, Site, cards_in, pattern

_HEADING = pattern(r"\*\*\* (?P<name>[\w /]+?) \*\*\*(?: <cards>)?.*")
_STREETS = {
    name: street
    for street, names in enumerate(
        (("3rd", "third"), ("4th", "fourth"), ("5th", "fifth"), ("6th", "sixth")), 3
    )
    for name in names
} | dict.fromkeys(("7th", "seventh", "river"), 7)
_DEALT = pattern(r":?(?: \[(?P<before>[^\]]*)\])? <cards>")
_DEALT_TO = pattern("dealt to +")
CANCELLED = pattern(r"hand (?:#\w+ )?(?:has been |was )?cancell?ed\.?")


class Cancelled(Exception):
    pass


@lru_cache(maxsize=4096)
def _move_in(site: Site, words: str) -> tuple[MoveKind, Mapping[str, str]] | None:
    for kind, form in site.moves:
        if move := form.fullmatch(words):
            return kind, {name: text for name, text in move.groupdict().items() if text}
    return None


class LineReader:
    def __init__(self, site: Site, hand: HandBuilder, *, has_deals: bool) -> None:
        self._site, self._hand, self._has_deals = site, hand, has_deals
        self._names: tuple[str, ...] = ()  # longest first, as one name can be the start of another
        self._in_summary = False

    def read(self, text: str, number: int) -> None:
        hand, site = self._hand, self._site
        ledger = hand.ledger
        ledger.line = number
        if text[0] in "Hh" and CANCELLED.fullmatch(text):
            raise Cancelled
        if self._in_summary:
            site.read_summary(hand, self._names, text)
        elif self._read_move(text) or self._read_deal(text):
            return
        elif not ledger.street and not ledger.antes and (seat := site.seat.fullmatch(text)):
            hand.seat(seat["name"].strip(), hand.value(seat["amount"]))
            self._names = tuple(sorted(ledger.stacks, key=len, reverse=True))
        elif back := RETURNED.fullmatch(text):
            if (name := back["name"].strip()) in ledger.stacks:
                ledger.give_back(name, hand.value(back["amount"]))
        elif site.is_chat(text):
            return
        elif heading := _HEADING.fullmatch(text):
            self._start(heading["name"].lower().removesuffix(" street"), heading["cards"])
        elif self._is_damaged(text):
            raise StudError("bad_history", f"{quote(text)} cannot be read.")

    def _is_damaged(self, text: str) -> bool:
        """Whether a line that fits no form began as a move. Others are the table's small talk."""
        for name in self._names:
            if text.startswith(name) and text[len(name) : len(name) + 1] in (" ", ":"):
                return bool(self._site.verbs.match(text, len(name)))
        return bool(_DEALT_TO.match(text))

    def _start(self, title: str, common: str | None) -> None:
        hand, street = self._hand, _STREETS.get(title)
        hand.deal_last_cards()
        self._in_summary = title == "summary"
        if street and common:
            hand.deal_common(cards_in(common))
        elif street and not self._has_deals:
            hand.deal_blind()
        elif street and self._site.has_true_headings:
            hand.start(street)

    def _read_deal(self, text: str) -> bool:
        if not (lead := _DEALT_TO.match(text)):
            return False
        text = text[lead.end() :]
        for name in self._names:
            if text.startswith(name) and (dealt := _DEALT.fullmatch(text, len(name))):
                self._deal(name, *dealt.groups())
                return True
        return False

    def _deal(self, name: str, earlier: str | None, cards: str) -> None:
        hand = self._hand
        before, new, held = cards_in(earlier or ""), cards_in(cards), hand.held.get(name)
        if not held:
            new = before + new
        elif not earlier and len(new) > 1:
            new = tuple([card for card in new if card not in held or card is None][-1:])
        elif before and before != held and not set(known(held)) <= set(before):
            hand.ledger.contradict(f"{name}'s earlier cards are not those that were dealt")
        if new != hand.common:
            hand.deal(name, new)

    def _read_move(self, text: str) -> bool:
        if text.startswith(self._names):
            for name in self._names:
                if text.startswith(name) and (move := _move_in(self._site, text[len(name) :])):
                    self._move(name, *move)
                    return True
        return False

    def _move(self, name: str, kind: MoveKind, said: Mapping[str, str]) -> None:
        hand = self._hand
        ledger, all_in = hand.ledger, "all_in" in said
        amount = hand.value(said["amount"]) if "amount" in said else ZERO
        if "late" in said or kind == "time_out":
            hand.time_out(name)
        match kind:
            case "ante":
                ledger.ante(name, amount, all_in)
            case "fold" | "muck":
                (hand.fold if kind == "fold" else hand.muck)(name)
                if "cards" in said:
                    hand.peek(name, cards_in(said["cards"]))
            case "check":
                hand.check(name)
            case "bring_in" | "call":
                hand.call(name, amount, all_in, opens=kind == "bring_in")
            case "call_to":
                hand.call(name, amount - ledger.bet_of(name), all_in)
            case "raise":
                if "adds" in said and hand.value(said["adds"]) != amount - ledger.bet_of(name):
                    ledger.contradict("the raise does not add up to its total")
                by = hand.value(said["by"]) if "by" in said else None
                hand.raise_to(name, amount, all_in, by)
            case "put_in":
                hand.put_in(name, amount, all_in)
            case "deal":
                hand.deal(name, cards_in(said.get("cards", "")), is_secret=name != self._site.hero)
            case "show":
                hand.show(name, cards_in(said.get("cards", "")))
            case "show_dealt":
                hand.show(name, hand.held.get(name, ()))
            case "returned":
                ledger.give_back(name, amount)
            case "win":
                hand.deal_last_cards()
                ledger.win(name, amount, "side" in said)
