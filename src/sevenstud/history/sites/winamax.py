"""Winamax's wording. It returns no bet: one that nobody called is won with the pot."""

from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.summary import read_net_summary
from sevenstud.history.sites.wording import (
    ALL_IN,
    AMOUNT,
    STUD_GAME,
    Site,
    other_game,
    pattern,
    variant_in,
)

_STUD = pattern(
    rf" ?{STUD_GAME} (?:fixed )?limit "
    rf"\((?:(?P<ante>{AMOUNT})/)?(?P<small>{AMOUNT})/(?P<big>{AMOUNT})\)"
)
_TOURNAMENT = pattern(r"table: '.*\(\d+\)#\d+'")
# A completion is counted from nothing, and any other raise from the bet.
_RAISES = rf"raises (?:(?P<same>{AMOUNT}) to (?=(?P=same))|<by> to )"


def _header(text: str, below: str) -> Header | str:
    game = _STUD.match(text)
    if game and (variant := variant_in(game)):
        is_tournament = bool(_TOURNAMENT.match(below))
        ante = game["ante"] or ""
        return Header(variant, game["small"], game["big"], ante, is_tournament=is_tournament)
    return other_game(text)


WINAMAX = Site(
    name="Winamax",
    start=r"Winamax Poker - .{1,300}? - HandId: #<number> -",
    number=r"\d{1,24}(?:-\d{1,24}){0,2}",
    read_header=_header,
    moves=[
        ("fold", pattern(r" folds")),
        ("ante", pattern(rf" posts ante <amount>{ALL_IN}")),
        ("call", pattern(rf" calls <amount>{ALL_IN}")),
        ("check", pattern(r" checks")),
        ("put_in", pattern(rf" raises (?:-{AMOUNT}|0€?) to <amount>{ALL_IN}")),
        ("raise", pattern(rf" (?:bets |{_RAISES})<amount>{ALL_IN}")),
        ("bring_in", pattern(rf" (?:brings in|bring-in) <amount>{ALL_IN}")),
        ("show", pattern(r" shows <cards>.*")),
        ("muck", pattern(r" (?:mucks|doesn't show)(?: hand)?")),
        ("win", pattern(r" collected <amount> from (?:main |side )?pot(?: \d+)? ?(?:\(\w\w\))?")),
    ],
    verbs=pattern(r" (?:calls|posts|bets|raises|brings|bring-in|shows|collected) "),
    read_summary=read_net_summary,
    zone="UTC",
    may_lack_deals=True,  # when the writer was only watching
    finish=HandBuilder.muck_the_unseen,
)
