"""Reading a range such as `(TT+,ss@50)Ks`. docs/players/odds.md describes the language.

Its finer points:

- `,` binds loosest. Where terms overlap, the larger weight counts.
- `(As4h)4c` and `As4h4c|9d` are the books' ways to mark the hole cards and third street.
- `As,Ah,Kd`, a list of single cards, is that hand.
- In razz the ace is always low: `[T+]` ends at the king, and `AA-33` is three pairs. In hi-lo it is
  low in a span of single cards that ends at eight or lower, as in `[A-5]` and `[5-A]`, and high in
  `[T-A]`, `[5+]` and any span of pairs.
- A razz percentage takes two ranks in all their suits or not at all, so it may be off by half a
  point.
- In razz a dead or common card may be given by its rank. It takes a suit that is named nowhere
  else, which matters only to a range that asks for suits.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

from sevenstud.cards import RANKS, SUIT_SYMBOLS, SUITS
from sevenstud.engine.variants import Variant
from sevenstud.errors import StudError
from sevenstud.lows import EIGHT
from sevenstud.ranking import ACE

MAX_LENGTH = 1000
MAX_NESTING = 10

ANY = frozenset(range(52))
_ACE_HIGH = tuple(range(13))
_ACE_LOW = (ACE, *range(ACE))
_LOW_CARDS = _ACE_LOW[: EIGHT + 1]


@dataclass(frozen=True, slots=True)
class OneOf:
    """One card, from a set."""

    cards: frozenset[int]
    width = 1


@dataclass(frozen=True, slots=True)
class Best:
    """The best share of hole cards."""

    share: float
    width = 2


@dataclass(frozen=True, slots=True)
class Pattern:
    """Parts that follow one another."""

    parts: tuple["OneOf | Best | AnyOf", ...]
    width: int


@dataclass(frozen=True, slots=True)
class Term:
    wanted: tuple[Pattern, ...]
    unwanted: tuple[Pattern, ...] = ()
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class AnyOf:
    """Any of some terms. Short ones are filled up to `width` with any cards."""

    terms: tuple[Term, ...]
    width: int
    unpaired: bool = False  # Its cards must all be of different ranks.


class RangeError(StudError):
    """`place` counts the characters of `text` before the fault."""

    def __init__(self, code: str, message: str, text: str = "", place: int = 0) -> None:
        super().__init__(code, message)
        self.text, self.place = text, place


_SUIT = f"[{SUITS}{SUIT_SYMBOLS}]"
_CARD = re.compile(rf"(10|[{RANKS}])({_SUIT})?\ufe0f?|({_SUIT})\ufe0f?|\*|\?\??", re.I | re.A)
_LOW_CARD = re.compile(rf"L({_SUIT})?\ufe0f?", re.I | re.A)
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%", re.A)
_WEIGHT = re.compile(r"(\d+(?:\.\d+)?)%?", re.A)

# A card as typed: its rank and its suit, where they are given.
Typed = tuple[int | None, int | None]


def parse_range(text: str, variant: Variant) -> AnyOf:
    if len(text) > MAX_LENGTH:
        raise StudError("too_long", f"A range may have at most {MAX_LENGTH:,} characters.")
    parser = _Parser(text, variant)
    choice = parser.any_of(offset=0, depth=0)
    if parser.peek():
        parser.fail("a card, a comma or the end")
    return choice


def _one_of(ranks: Sequence[int | None], suit: int | None) -> OneOf:
    fits = [c for c in ANY if (None in ranks or c >> 2 in ranks) and suit in (None, c & 3)]
    return OneOf(frozenset(fits))


def _suit_of(letter: str | None) -> int | None:
    return (SUITS + SUIT_SYMBOLS).index(letter.lower()) % 4 if letter else None


class _Parser:
    """`offset` is how many of the player's cards come before the part being read."""

    def __init__(self, text: str, variant: Variant) -> None:
        self.text, self.at = text, 0
        self.counts_high, self.counts_low = variant.counts_high, variant.low is not None

    def peek(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        if found:
            self.at += 1
        return found

    def fail(self, expected: str) -> NoReturn:
        mark = self.text[self.at : self.at + 1]
        found = repr(mark) if mark else "the end"
        message = f"At character {self.at + 1} of the range: expected {expected}, not {found}."
        if mark in ("{", "L", "l") and not self.counts_low:
            message += " Braces and L are for razz and hi-lo, and this game is stud high."
        raise RangeError("bad_range", message, self.text, self.at)

    def any_of(self, offset: int, depth: int) -> AnyOf:
        if depth > MAX_NESTING:
            raise StudError("too_long", f"Brackets may be at most {MAX_NESTING} deep.")
        terms = [self.term(offset, depth)]
        while self.take(","):
            terms.append(self.term(offset, depth))
        return AnyOf(tuple(terms), max(p.width for t in terms for p in t.wanted + t.unwanted))

    def term(self, offset: int, depth: int) -> Term:
        wanted, unwanted, weight = [self.pattern(offset, depth)], [], 1.0
        while True:
            if self.take(":"):
                wanted.append(self.pattern(offset, depth))
            elif self.take("!"):
                unwanted.append(self.pattern(offset, depth))
            elif self.take("@"):
                weight *= self.share(_WEIGHT, "a weight from 0 to 100")
            else:
                return Term(tuple(wanted), tuple(unwanted), weight)

    def share(self, form: re.Pattern[str], expected: str) -> float:
        self.peek()
        number = form.match(self.text, self.at)
        if not number or float(number[1]) > 100:
            self.fail(expected)
        self.at = number.end()
        return round(float(number[1]), 6) / 100

    def pattern(self, offset: int, depth: int) -> Pattern:
        parts: list[OneOf | Best | AnyOf] = []
        width = 0
        while self.peek() not in ("", *",:!@)}"):
            start = self.at
            if parts and self.take("|"):
                parts += [OneOf(ANY)] * (3 - offset - width)
            elif self.take("("):
                parts.append(self.any_of(offset + width, depth + 1))
                if not self.take(")"):
                    self.fail("a closing bracket")
            elif self.counts_low and self.take("{"):
                parts.append(replace(self.any_of(offset + width, depth + 1), unpaired=True))
                if not self.take("}"):
                    self.fail("a closing brace")
            elif low := self.low_card():
                parts.append(low)
            elif self.take("["):
                parts.append(self.card_list())
            elif not offset + width and _PERCENT.match(self.text, self.at):
                parts.append(Best(self.share(_PERCENT, "a percentage up to 100")))
            else:
                parts += self.cards_of_a_rank()
            width = sum(part.width for part in parts)
            if offset + width > 7:
                self.at = start
                self.fail("no more than seven cards")
        if not parts:
            self.fail("a card")
        return Pattern(tuple(parts), width)

    def card(self) -> Typed:
        self.peek()
        found = _CARD.match(self.text, self.at)
        if not found:
            self.fail("a rank, a suit or *")
        self.at = found.end()
        rank, suit = found[1], found[2] or found[3]
        return (
            RANKS.index(rank.upper().replace("10", "T")) if rank else None,
            _suit_of(suit),
        )

    def low_card(self) -> OneOf | None:
        """Read an `L`, which in the low games is any card from ace to eight."""
        self.peek()
        found = _LOW_CARD.match(self.text, self.at)
        if not found or not self.counts_low:
            return None
        self.at = found.end()
        return _one_of(_LOW_CARDS, _suit_of(found[1]))

    def span(self, rank: int, cards: int) -> Sequence[int] | None:
        """Read the `+`, `-QQ` or `-` that may follow some cards of one rank."""
        order = _ACE_HIGH if self.counts_high else _ACE_LOW
        if self.take("+"):
            return order[order.index(rank) :]
        if not self.take("-"):
            return None
        if self.counts_low and cards == 1 and self.peek() in (",", "]"):
            return _ACE_LOW[: _ACE_LOW.index(rank) + 1]
        start = self.at
        end, *others = {self.card()[0] for _ in range(cards)}
        if end is None or others:
            self.at = start
            self.fail("the end of a span such as 99-QQ or [T-A]")
        # In hi-lo the ace goes both ways: is low cards, but [T-A] and 77-AA are for high.
        if self.counts_low and cards == 1 and rank in _LOW_CARDS and end in _LOW_CARDS:
            order = _ACE_LOW
        first, last = sorted([order.index(rank), order.index(end)])
        return order[first : last + 1]

    def cards_of_a_rank(self) -> list[OneOf | AnyOf]:
        rank, suit = self.card()
        suits = [suit]
        while rank is not None and (following := _CARD.match(self.text, self.at)):
            next_rank, next_suit = self.card()
            if next_rank != rank:
                self.at = following.start()
                break
            suits.append(next_suit)
        # In AK-AT the span would quietly be read as K to A.
        if len(suits) == 1 and self.peek() == "-":
            self.fail("square brackets round a span of one card, as in A[T-K]")
        ranks = None if rank is None else self.span(rank, len(suits))
        if ranks is None:
            return [_one_of([rank], suit) for suit in suits]
        patterns = [Pattern(tuple(_one_of([r], s) for s in suits), len(suits)) for r in ranks]
        return [AnyOf(tuple(Term((pattern,)) for pattern in patterns), len(suits))]

    def card_or_span(self) -> OneOf:
        rank, suit = self.card()
        ranks = None if rank is None else self.span(rank, 1)
        return _one_of(ranks or [rank], suit)

    def card_list(self) -> OneOf:
        cards: frozenset[int] = frozenset()
        while True:
            cards |= (self.low_card() or self.card_or_span()).cards
            if self.take("]"):
                return OneOf(cards)
            if not self.take(","):
                self.fail("a comma or ]")
