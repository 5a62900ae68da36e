"""What a poker site's text must tell us about itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sevenstud.rules import VariantName

AMOUNT = r"[$€£]?\d(?:[\d,.]{0,24}\d)?(?: ?[€£])?"
_OTHER_STUD = r"\b(?:(?:2-7|deuce[ -]to[ -]seven|(?:[56]|five|six)[ -]card|super) )"
_HI_LO = r"h(?:i|igh)?[/-]?l(?:ow?)?"
_OTHER_GAME = re.compile(
    rf"{_OTHER_STUD}{{1,2}}(?:razz|(?:7 card )?stud(?: {_HI_LO})?)|razz 2-7|razz-?d[a-z]{{3,5}}|"
    r"hold ?'?em|(?:\d card )?omaha(?: h(?:i)?/l(?:o)?)?|courchevel|badugi|irish|"
    r"(?:(?:single|triple|5 card|2-7|a-5) ){1,2}draw",
    re.IGNORECASE,
)
# A site's pattern for a header has this in it, and `variant_in` reads the match.
STUD_GAME = (
    rf"(?P<other>{_OTHER_STUD})?"
    rf"(?:(?P<razz>razz)|(?:7 card )?stud(?: (?P<hilo>{_HI_LO})| hi| high)?)"
)


class Header(NamedTuple):
    """`small_bet` is empty unless the hand is a limit game of ours. Amounts are as written."""

    game: str
    small_bet: str = ""
    big_bet: str = ""
    ante: str = ""
    is_tournament: bool = False
    variant: VariantName = "high"


@dataclass(frozen=True, slots=True)
class Site:
    """The patterns may capture `amount`, `by`, `cards`, `all_in`, `side` and `name`."""

    name: str
    start: str  # of a header, up to the hand's number
    read_header: Callable[[str], Header]  # given the rest of that line
    moves: dict[str, re.Pattern[str]]  # what may follow a player's name, by kind
    verbs: re.Pattern[str]  # how those start: a line that starts so and fits none is damaged
    is_chat: Callable[[str], bool]
    returned: re.Pattern[str]


def pattern(text: str) -> re.Pattern[str]:
    text = text.replace("<amount>", f"(?P<amount>{AMOUNT})").replace("<by>", f"(?P<by>{AMOUNT})")
    return re.compile(text.replace("<cards>", r"\[(?P<cards>[^\]]*)\]"), re.IGNORECASE)


def variant_in(game: re.Match[str] | None) -> VariantName | None:
    """Return the game that `STUD_GAME` matched, unless it is only a relative, such as 2-7 razz."""
    if not game or game["other"]:
        return None
    return "razz" if game["razz"] else "hilo" if game["hilo"] else "high"


def other_game(header: str) -> str:
    """Return the last game named in a header, since a tournament's name comes first."""
    return "".join(_OTHER_GAME.findall(header)[-1:])
