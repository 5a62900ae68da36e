"""The wording of the Winning Poker Network, which has Americas Cardroom, since 2019."""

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
    rf"(?:^ ?|- ){STUD_GAME} ?\(fixed limit\) - (?:level \d+ \()?"
    rf"(?P<small>{AMOUNT})/(?P<big>{AMOUNT})(?:, ante (?P<ante>{AMOUNT}))?"
)


def _header(text: str, below: str) -> Header | str:
    game = _STUD.search(text)
    if game and (variant := variant_in(game)):
        is_tournament = "tournament #" in text.lower()
        ante = game["ante"] or ""
        return Header(variant, game["small"], game["big"], ante, is_tournament=is_tournament)
    return other_game(text)


def _finish(hand: HandBuilder) -> None:
    if not any(hand.ledger.won.values()):
        hand.ledger.rake = None  # It is cut off, before the summary names the winner.


WPN = Site(
    name="WPN",
    # It does not name itself.
    start=r"(?:Game )?Hand #<number> -(?=.{1,300}\([\w -]{2,20} limit\) - )",
    read_header=_header,
    moves=[
        ("fold", pattern(r" folds(?: <cards>)?")),
        ("ante", pattern(rf" posts ante <amount>{ALL_IN}")),
        ("call", pattern(rf" calls <amount>{ALL_IN}")),
        ("check", pattern(r" checks")),
        ("raise", pattern(rf" (?:bets|raises <adds> to) <amount>{ALL_IN}")),
        ("bring_in", pattern(rf" brings in <amount>{ALL_IN}")),
        ("show", pattern(r" shows <cards>.*")),
        ("muck", pattern(r" (?:does not show|mucks(?: hand)?)")),
        ("win", pattern(r" collected <amount> from (?:main |side )?pot(?:-\d+)?")),
    ],
    verbs=pattern(r" (?:calls|posts|bets|raises|brings|shows|collected) "),
    read_summary=read_net_summary,
    zone="UTC",
    finish=_finish,
)
