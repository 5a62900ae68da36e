"""Reading one hand of a site's text, line by line. It knows no rules."""

from functools import lru_cache

from sevenstud.cards import known
from sevenstud.engine.streets import STREETS
from sevenstud.errors import StudError, quote
from sevenstud.history.sites.builder import HandBuilder, Names
from sevenstud.history.sites.moves import Move, make_move
from sevenstud.history.sites.wording import RETURNED, Site, cards_in, pattern

_HEADING = pattern(r"\*\*\* (?P<name>[\w /]+?) \* ?\*\*(?: <cards>)?.*")
_STREETS = {name: street for street, name in STREETS.items()}
_STREETS |= {"3rd": 3, "4th": 4, "5th": 5, "6th": 6, "7th": 7, "river": 7}
_DEALT = pattern(r":?(?: \[(?P<before>[^\]]*)\])? <cards>")
_DEALT_TO = pattern("dealt to +")


@lru_cache(maxsize=1024)  # The same players make the same moves, hand after hand.
def _move_in(site: Site, names: Names, line: str) -> tuple[str, Move] | None:
    for name in names:
        if line.startswith(name) and (move := _move_said(site, line[len(name) :])):
            return name, move
    return None


@lru_cache(maxsize=4096)
def _move_said(site: Site, words: str) -> Move | None:
    for kind, form in site.moves:
        if found := pattern(form).fullmatch(words):
            said = found.groupdict("")
            return Move(kind, *[said.get(part, "") for part in Move._fields[1:]])
    return None


class LineReader:
    def __init__(self, site: Site, hand: HandBuilder, *, has_deals: bool) -> None:
        self._site, self._hand, self._has_deals = site, hand, has_deals
        self._in_summary = False

    def read(self, text: str, number: int) -> None:
        hand, site, names = self._hand, self._site, self._hand.names
        ledger = hand.ledger
        ledger.line = number
        if self._in_summary:
            site.read_summary(hand, text)
        elif text.startswith(names) and (moved := _move_in(site, names, text)):
            name, move = moved
            make_move(hand, name, move, site.hero)
        elif (lead := _DEALT_TO.match(text)) and self._read_deal(text[lead.end() :]):
            return
        elif not ledger.street and not ledger.antes and (seat := site.seat.fullmatch(text)):
            hand.seat(seat["name"].strip(), hand.value(seat["amount"]))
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
        for name in self._hand.names:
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
        for name in self._hand.names:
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
