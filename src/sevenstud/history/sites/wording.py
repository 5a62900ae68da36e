"""What a poker site's text must tell us about itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from sevenstud.cards import Cards, parse_cards
from sevenstud.history.sites.builder import HandBuilder, Header, Names
from sevenstud.rules import VariantName

AMOUNT = r"(?:[$€£₹¥]|rs\. ?)?\d(?:[\d,.]{0,24}\d)?k?(?: ?[€£])?"
_ALL_IN = r"(?P<all_in>,? and is all[- ]in)?"
_CARDS = r"\[(?P<cards>[^\]]*)\]"
_OTHER_STUD = r"\b(?:(?:2-7|deuce[ -]to[ -]seven|(?:[56]|five|six)[ -]card|super) )"
_HI_LO = r"h(?:i|igh)?[/-]?l(?:ow?)?"
_OTHER_GAME = re.compile(
    rf"{_OTHER_STUD}{{1,2}}(?:razz|(?:7 card )?stud(?: {_HI_LO})?)|razz 2-7|razz-?d[a-z]{{3,5}}|"
    r"hold ?'?em|(?:\d ?card )?omaha(?: h(?:i)?[/-]?l(?:o)?)?|courchevel|badugi|irish|"
    r"(?:(?:single|triple|5 card|2-7|a-5) ){1,2}draw",
    re.IGNORECASE,
)
# A site's pattern for a header has this in it, and `variant_in` reads the match.
STUD_GAME = (
    rf"(?P<other>{_OTHER_STUD})?"
    rf"(?:(?P<razz>razz)|(?:(?:7|seven)[ -]?(?:card )?)?stud(?: (?P<hilo>{_HI_LO})| hi| high)?)"
)
_HIDDEN = re.compile(r"(?<!\S)[xX-](?!\S)")

# What may follow a player's name. A `call` adds its amount, and a `call_to` or a `raise` gives the
# street's total. `put_in` adds its amount as whichever that makes it.
MoveKind = Literal[
    "ante",
    "deal",
    "bring_in",
    "fold",
    "check",
    "call",
    "call_to",
    "raise",
    "put_in",
    "returned",
    "show",
    "show_dealt",
    "muck",
    "win",
    "cash_out",
    "time_out",
]


@cache
def pattern(text: str) -> re.Pattern[str]:
    """Compile it, with a named group for each of `<amount>`, `<cards>` and their like."""
    for name in ("amount", "by", "adds", "rake", "fee"):
        text = text.replace(f"<{name}>", f"(?P<{name}>{AMOUNT})")
    return re.compile(text.replace("<cards>", _CARDS).replace("<and_all_in>", _ALL_IN), re.I)


SEAT = pattern(
    r"seat \d+: (?P<name>.+) \(<amount>(?:(?: in chips|, )[^()]*)?\)(?:,? (?:is sit|out of).*)?"
)
RETURNED = pattern(r"(?:uncalled bet|ante) (?:of |\()<amount>\)? returned to (?P<name>.+)")


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Site:
    """A site that writes text. A move's `pattern` has groups named for the fields of a `Move`."""

    name: str
    start: str  # a header, as far as the hand's `<number>` and what marks its end
    # Given the rest of that line and the next two. For another game, it returns the name or "".
    read_header: Callable[[str, str], Header | str]
    moves: Sequence[tuple[MoveKind, str]]
    verbs: re.Pattern[str]  # how those start: a line that starts so and fits none is damaged
    read_summary: Callable[[HandBuilder, str], None]  # given one line
    flags: tuple[str, ...] = ()  # details that are true of each of its hands
    zone: str = "ET"  # of a time that names none, if that is known
    number: str = r"\d{1,24}"
    seat: re.Pattern[str] = SEAT
    has_true_headings: bool = True
    may_lack_deals: bool = False
    hero: str = ""  # what it calls the writer, if it gives everyone's cards
    is_chat: Callable[[str], bool] = lambda line: ' said, "' in line
    tidy: Callable[[str], str] = lambda text: text  # It must keep the count of lines.
    finish: Callable[[HandBuilder], None] = lambda hand: None


def variant_in(game: re.Match[str] | None) -> VariantName | None:
    """Return the game that `STUD_GAME` matched, unless it is only a relative, such as 2-7 razz."""
    if not game or game["other"]:
        return None
    return "razz" if game["razz"] else "hilo" if game["hilo"] else "high"


def header_in(game: re.Match[str] | None, *, is_tournament: bool) -> Header | None:
    """Read a match of `STUD_GAME` and its stakes: `small`, `big`, and any `ante` or `currency`."""
    if not game or not (variant := variant_in(game)):
        return None
    said = game.groupdict("")
    ante, currency = said.get("ante", ""), said.get("currency", "")
    return Header(variant, said["small"], said["big"], ante, currency, is_tournament)


def other_game(header: str) -> str:
    """Return the last game named in a header, since a tournament's name comes first."""
    return "".join(_OTHER_GAME.findall(header)[-1:])


@lru_cache(maxsize=8192)
def cards_in(text: str) -> Cards:
    return parse_cards(_HIDDEN.sub("??", text))


def name_at(line: str, start: int, names: Names) -> str | None:
    for name in names:
        if line.startswith(name, start) and line.startswith(" ", start + len(name)):
            return name
    return None
