"""PokerStars' wording, which two other sites have taken."""

import re
from dataclasses import replace

from sevenstud.history.sites.builder import Header
from sevenstud.history.sites.summary import read_summary
from sevenstud.history.sites.wording import (
    ALL_IN,
    AMOUNT,
    STUD_GAME,
    Site,
    other_game,
    pattern,
    variant_in,
)

_STAKES = rf"[(,] ?(?P<small>{AMOUNT}) ?/ ?(?P<big>{AMOUNT})(?: (?P<code>[a-z]{{3}})\))?"
# Our stud is always "7 Card Stud" here, so any other is another game.
_STUD = pattern(rf"(?!stud){STUD_GAME} (?:fixed )?limit\b.*?{_STAKES}")
_CLUB = re.compile(r"\{.*\}")
_LATE = r"(?P<late> \(disconnect\))?"


def _header(text: str, below: str) -> Header | str:
    text = _CLUB.sub("", text)  # A home game's club can be called anything.
    game = _STUD.search(text)
    if game and (variant := variant_in(game)):
        return Header(
            variant,
            game["small"],
            game["big"],
            currency=game["code"] or "",
            is_tournament="tournament #" in text.lower(),
        )
    return other_game(text)


POKERSTARS = Site(
    name="PokerStars",
    start=r"PokerStars (?:Home Game |Zoom )?(?:Game |Hand )?#<number>:",
    read_header=_header,
    moves=[
        ("fold", pattern(rf": folds(?: <cards>)?{_LATE}")),
        ("ante", pattern(rf": posts (?:the )?ante <amount>{ALL_IN}")),
        ("call", pattern(rf": calls <amount>{ALL_IN}")),
        ("check", pattern(rf": checks{_LATE}")),
        ("raise", pattern(rf": (?:bets|raises <by> to|completes it to) <amount>{ALL_IN}")),
        ("bring_in", pattern(rf": brings[ -]in (?:low for|for|low) <amount>{ALL_IN}")),
        ("show", pattern(r": shows <cards>.*")),
        ("muck", pattern(r": (?:mucks|doesn't show) hand")),
        ("win", pattern(r" collected <amount> from (?:main |(?P<side>side ))?pot(?:-\d+)?")),
        ("cash_out", pattern(r" cashed out the hand for <amount>(?: \| .*)?")),
        ("time_out", pattern(r" has timed out(?: while (?:being )?disconnected)?")),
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
