"""The wording of the Winning Poker Network, which has Americas Cardroom, since 2019."""

from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.summary import read_net_summary
from sevenstud.history.sites.wording import AMOUNT, STUD_GAME, Site, header_in, other_game, pattern

_STUD = pattern(
    rf"(?:^ ?|- ){STUD_GAME} ?\(fixed limit\) - (?:level \d+ \()?"
    rf"(?P<small>{AMOUNT})/(?P<big>{AMOUNT})(?:, ante (?P<ante>{AMOUNT}))?"
)


def _header(text: str, below: str) -> Header | str:
    header = header_in(_STUD.search(text), is_tournament="tournament #" in text.lower())
    return header or other_game(text)


def _finish(hand: HandBuilder) -> None:
    if not any(hand.ledger.won.values()):
        hand.ledger.rake = None  # It is cut off, before the summary names the winner.


WPN = Site(
    name="WPN",
    # It does not name itself.
    start=r"(?:Game )?Hand #<number> -(?=.{1,300}\([\w -]{2,20} limit\) - )",
    read_header=_header,
    moves=[
        ("fold", r" folds(?: <cards>)?"),
        ("ante", r" posts ante <amount><and_all_in>"),
        ("call", r" calls <amount><and_all_in>"),
        ("check", r" checks"),
        ("raise", r" (?:bets|raises <adds> to) <amount><and_all_in>"),
        ("bring_in", r" brings in <amount><and_all_in>"),
        ("show", r" shows <cards>.*"),
        ("muck", r" (?:does not show|mucks(?: hand)?)"),
        ("win", r" collected <amount> from (?:main |side )?pot(?:-\d+)?"),
    ],
    verbs=pattern(r" (?:calls|posts|bets|raises|brings|shows|collected) "),
    read_summary=read_net_summary,
    zone="UTC",
    finish=_finish,
)
