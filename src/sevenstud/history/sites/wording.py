"""What a poker site's text must tell us about itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

AMOUNT = r"[$€£]?\d(?:[\d,.]{0,24}\d)?(?: ?[€£])?"
# Hi/lo comes before plain stud can, and stud high is not here.
_OTHER_GAME = re.compile(
    r"(?:7 card )?stud h(?:i|igh)?[/-]l(?:ow?)?|5 card stud|razz|hold ?'?em|"
    r"(?:\d card )?omaha(?: h(?:i)?/l(?:o)?)?|courchevel|badugi|irish|"
    r"(?:(?:single|triple|5 card|2-7|a-5) ){1,2}draw",
    re.IGNORECASE,
)


class Header(NamedTuple):
    """`small_bet` is empty unless the hand is limit stud high. Amounts are as written."""

    game: str
    small_bet: str = ""
    big_bet: str = ""
    ante: str = ""
    is_tournament: bool = False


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


def other_game(header: str) -> str:
    """Return the last game named in a header, since a tournament's name comes first."""
    return "".join(_OTHER_GAME.findall(header)[-1:])
