"""PokerStars' wording."""

import re

from sevenstud.history.sites.wording import (
    AMOUNT,
    STUD_GAME,
    Header,
    Site,
    other_game,
    pattern,
    variant_in,
)

_STAKES = rf"[(,] ?(?P<small>{AMOUNT}) ?/ ?(?P<big>{AMOUNT})"
# Our stud is always "7 Card Stud" here, so any other is another game.
_STUD = pattern(rf"(?!stud){STUD_GAME} limit\b.*?{_STAKES}")
_ALL_IN = "(?P<all_in> and is all-in)?"


def _header(text: str) -> Header:
    text = re.sub(r"\{.*\}", "", text)  # A home game's club can be called anything.
    game = _STUD.search(text)
    if game and (variant := variant_in(game)):
        is_tournament = "tournament #" in text.lower()
        return Header("", game["small"], game["big"], is_tournament=is_tournament, variant=variant)
    return Header(other_game(text))


POKERSTARS = Site(
    name="PokerStars",
    start=r"PokerStars (?:Home Game |Zoom )?(?:Game |Hand )?#",
    read_header=_header,
    moves={
        "fold": pattern(r": folds(?: <cards>)?"),
        "check": pattern(r": checks"),
        "call": pattern(rf": calls <amount>{_ALL_IN}"),
        "ante": pattern(rf": posts (?:the )?ante <amount>{_ALL_IN}"),
        "raise": pattern(rf": (?:bets|raises <by> to|completes it to) <amount>{_ALL_IN}"),
        "bring_in": pattern(rf": brings[ -]in (?:for|low) <amount>{_ALL_IN}"),
        "show": pattern(r": shows <cards>.*"),
        "muck": pattern(r": (?:mucks|doesn't show) hand"),
        "win": pattern(r" collected <amount> from (?:main |(?P<side>side ))?pot(?:-\d+)?"),
    },
    verbs=pattern(r": (?:folds|checks|calls|posts|bets|raises|brings|shows|mucks)\b| collected "),
    is_chat=lambda line: ' said, "' in line,
    returned=pattern(r"uncalled bet \(<amount>\) returned to (?P<name>.+)"),
)
