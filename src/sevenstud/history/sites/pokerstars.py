"""PokerStars' wording, which two other sites have taken."""

import re
from dataclasses import replace

from sevenstud.history.sites.builder import Header
from sevenstud.history.sites.summary import read_summary
from sevenstud.history.sites.wording import AMOUNT, STUD_GAME, Site, header_in, other_game, pattern

_STAKES = rf"[(,] ?(?P<small>{AMOUNT}) ?/ ?(?P<big>{AMOUNT})(?: (?P<currency>[a-z]{{3}})\))?"
# Our stud is always "7 Card Stud" here, so any other is another game.
_STUD = pattern(rf"(?!stud){STUD_GAME} (?:fixed )?limit\b.*?{_STAKES}")
_CLUB = re.compile(r"\{.*\}")
_LATE = r"(?P<late> \(disconnect\))?"


def _header(text: str, below: str) -> Header | str:
    text = _CLUB.sub("", text)  # A home game's club can be called anything.
    header = header_in(_STUD.search(text), is_tournament="tournament #" in text.lower())
    return header or other_game(text)


POKERSTARS = Site(
    name="PokerStars",
    start=r"PokerStars (?:Home Game |Zoom )?(?:Game |Hand )?#<number>:",
    read_header=_header,
    moves=[
        ("fold", rf": folds(?: <cards>)?{_LATE}"),
        ("ante", r": posts (?:the )?ante <amount><and_all_in>"),
        ("call", r": calls <amount><and_all_in>"),
        ("check", rf": checks{_LATE}"),
        ("raise", r": (?:bets|raises <by> to|completes it to) <amount><and_all_in>"),
        ("bring_in", r": brings[ -]in (?:low for|for|low) <amount><and_all_in>"),
        ("show", r": shows <cards>.*"),
        ("muck", r": (?:mucks|doesn't show) hand"),
        ("win", r" collected <amount> from (?:main |(?P<side>side ))?pot(?:-\d+)?"),
        ("cash_out", r" cashed out the hand for <amount>(?: \| .*)?"),
        ("time_out", r" has timed out(?: while (?:being )?disconnected)?"),
    ],
    verbs=pattern(
        r": (?:folds|checks|calls|posts|bets|raises|brings|shows|mucks)\b| collected | cashed out "
    ),
    read_summary=read_summary,
)
FULL_TILT_2016 = replace(POKERSTARS, name="Full Tilt", start=r"Full Tilt (?:Rush )?Hand #<number>:")
PHENOM = replace(
    POKERSTARS, name="Phenom Poker", start=r"Phenom Poker Hand #<number>:", number="[0-9a-f]{1,40}"
)
