"""Winamax's wording. It returns no bet: one that nobody called is won with the pot."""

from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.summary import read_net_summary
from sevenstud.history.sites.wording import AMOUNT, STUD_GAME, Site, header_in, other_game, pattern

_STUD = pattern(
    rf" ?{STUD_GAME} (?:fixed )?limit "
    rf"\((?:(?P<ante>{AMOUNT})/)?(?P<small>{AMOUNT})/(?P<big>{AMOUNT})\)"
)
_TOURNAMENT = pattern(r"table: '.*\(\d+\)#\d+'")
# A completion is counted from nothing, and any other raise from the bet.
_RAISES = rf"raises (?:(?P<same>{AMOUNT}) to (?=(?P=same))|<by> to )"


def _header(text: str, below: str) -> Header | str:
    header = header_in(_STUD.match(text), is_tournament=bool(_TOURNAMENT.match(below)))
    return header or other_game(text)


WINAMAX = Site(
    name="Winamax",
    start=r"Winamax Poker - .{1,300}? - HandId: #<number> -",
    number=r"\d{1,24}(?:-\d{1,24}){0,2}",
    read_header=_header,
    moves=[
        ("fold", r" folds"),
        ("ante", r" posts ante <amount><and_all_in>"),
        ("call", r" calls <amount><and_all_in>"),
        ("check", r" checks"),
        ("put_in", rf" raises (?:-{AMOUNT}|0€?) to <amount><and_all_in>"),
        ("raise", rf" (?:bets |{_RAISES})<amount><and_all_in>"),
        ("bring_in", r" (?:brings in|bring-in) <amount><and_all_in>"),
        ("show", r" shows <cards>.*"),
        ("muck", r" (?:mucks|doesn't show)(?: hand)?"),
        ("win", r" collected <amount> from (?:main |side )?pot(?: \d+)? ?(?:\(\w\w\))?"),
    ],
    verbs=pattern(r" (?:calls|posts|bets|raises|brings|bring-in|shows|collected) "),
    read_summary=read_net_summary,
    zone="UTC",
    may_lack_deals=True,  # when the writer was only watching
    finish=HandBuilder.muck_the_unseen,
)
