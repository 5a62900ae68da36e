"""The wording of Bovada, Bodog and Ignition. They give every card, and no names or stakes."""

import re

from sevenstud.history.record import ANONYMOUS
from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.wording import Site, other_game, pattern
from sevenstud.rules import VariantName

HERO = "[ME]"
_STUD = pattern(r"\b7card(?P<hilo> hilo|_hl)?\b(?!.*\b(?:no|pot) limit)")
_TOTAL = pattern(r"total pot ?\(<amount>\)(?: \| rake \(<rake>\))?.*")
_HEROS_SEAT = re.compile(r"^([ \t]*)Seat\+\d+ +\[ME\]", re.MULTILINE | re.IGNORECASE)
# The site sometimes writes a line twice. Only a win can really be repeated.
_REPEATED = re.compile(r"^(\S{1,9} : (?!Hand [Rr]esult).{1,200})\n\1$", re.MULTILINE)
_WHY = r"(?P<late> ?\((?:timeout|auth|[\w -]{0,12}disconnect(?:ed)?)\))?"
_INFO = r"(?: chip info)?"


def _header(text: str, below: str) -> Header | str:
    if not (game := _STUD.search(text)):
        return other_game(text)
    variant: VariantName = "hilo" if game["hilo"] else "high"
    return Header(variant, is_tournament="tournament #" in text.lower())


def _tidy(text: str) -> str:
    """The writer's name must not change with his seat."""
    return _REPEATED.sub("\\1\n", _HEROS_SEAT.sub(rf"\1{HERO}", text))


def _read_summary(hand: HandBuilder, text: str) -> None:
    if total := _TOTAL.fullmatch(text):
        pot = hand.value(total["amount"])
        if total["rake"]:
            hand.ledger.total(pot, hand.value(total["rake"]))
        else:
            hand.ledger.total_with_unstated_rake(pot, is_raked=not hand.header.is_tournament)


def _finish(hand: HandBuilder) -> None:
    for name, cards in hand.held.items():
        if name != HERO:
            hand.peek(name, cards)


BOVADA = Site(
    name="Bovada",
    start=r"(?:Bovada|Bodog(?:\.\w{2,3}| UK| Canada|88)?|Ignition) Hand #C?<number>:?(?= )",
    read_header=_header,
    moves=[
        ("deal", r" : card dealt to a spot <cards>"),
        ("fold", rf" : folds?(?: & shows \[[^\]]*\])?{_WHY}"),
        ("ante", r" : ante chip <amount>"),
        ("call", rf" : calls?{_INFO}{_WHY} <amount>"),
        ("check", rf" : checks?{_WHY}"),
        ("raise", rf" : (?:d |double )?bets{_INFO}{_WHY} <amount>"),
        ("raise", rf" : (?:d |double )?raises{_INFO}{_WHY} (?:<adds> to )?<amount>"),
        ("raise", r" : (?P<all_in>all-in)\(raise[\w-]*\) (?:<adds> to )?<amount>"),
        ("put_in", rf" : (?P<all_in>all-in){_WHY} <amount>"),
        ("bring_in", rf" : (?:big blind/)?bring[_ ]in(?: chip)?{_WHY} <amount>"),
        ("returned", r" : return uncalled portion of bet <amount>"),
        ("show_dealt", r" : showdown\b.*"),  # It lists only the five that play.
        ("muck", r" : (?:does not show|mucks)\b.*"),
        ("win", r" : hand result(?:-side pot)? <amount>"),
    ],
    verbs=pattern(r" : (?:card|fold|ante|call|check|bets|raises|all-in|bring|return|hand result)"),
    read_summary=_read_summary,
    flags=(ANONYMOUS,),
    seat=pattern(r"(?P<name>seat\+\d+|\[me\]) ?: <amount> in chips"),
    has_true_headings=False,  # Some years have none.
    hero=HERO,
    tidy=_tidy,
    finish=_finish,
)
