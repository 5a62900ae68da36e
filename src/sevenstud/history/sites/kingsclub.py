"""KingsClub's wording. Its summary has each stack, but may leave out who won a side pot."""

from sevenstud.errors import quote
from sevenstud.history.record import CLUB_CHIPS, RAISES_FROM_BRING_IN
from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.wording import (
    AMOUNT,
    STUD_GAME,
    Site,
    header_in,
    name_at,
    other_game,
    pattern,
)

_STUD = pattern(rf" ?limit {STUD_GAME} - (?P<small>{AMOUNT})/(?P<big>{AMOUNT})")
_TOURNAMENT = pattern(r"table 'T\d+ \[\d+\]'")
_STACK = pattern(r"seat \d+: (?P<name>.+) \(<amount>\)(?: (?P<sign>[+-])?<by>)?")
_RAKE = pattern(r"rake <amount>")
_WIN = pattern(r" wins (?:(?:main |side )?pot (?:\d+ )?)?\(<amount>\).*")


def _header(text: str, below: str) -> Header | str:
    header = header_in(_STUD.match(text), is_tournament=bool(_TOURNAMENT.search(below)))
    return header or other_game(text) or quote(text.rpartition(" - ")[0].strip())


def _read_summary(hand: HandBuilder, text: str) -> None:
    ledger = hand.ledger
    if (seat := _STACK.fullmatch(text)) and (name := seat["name"]) in ledger.spent:
        ledger.give_back_uncalled()
        net = hand.value(seat["amount"]) - ledger.stacks[name]
        if net != hand.value(seat["by"] or "0") * (-1 if seat["sign"] == "-" else 1):
            ledger.contradict(f"{name}'s stack and what he won do not add up")
        ledger.win(name, net + ledger.spent[name])
    elif rake := _RAKE.fullmatch(text):
        ledger.rake = hand.value(rake["amount"])
    elif (winner := name_at(text, 0, hand.names)) and (win := _WIN.fullmatch(text, len(winner))):
        ledger.awarded[winner] += hand.value(win["amount"])
        ledger.total(sum(ledger.spent.values(), ZERO), ledger.rake or ZERO)


def _finish(hand: HandBuilder) -> None:
    ledger = hand.ledger
    if not ledger.awarded:
        ledger.rake = None  # It is cut off.
        return
    for name, awarded in ledger.awarded.items():
        if awarded > ledger.won[name] or (awarded < ledger.won[name] and not ledger.has_all_in):
            ledger.contradict(f"the pot and the stacks differ on what {name} won")
    hand.muck_the_unseen()


KINGSCLUB = Site(
    name="KingsClub",
    # It does not name itself.
    start=r"(?<![a-z] )#<number>:(?= (?:no |pot )?limit .{1,60} - [\d,.]+/[\d,.]+\s*$)",
    read_header=_header,
    moves=[
        ("fold", r" folds"),
        ("ante", r": posts ante <amount><and_all_in>"),
        ("call_to", r" calls <amount><and_all_in>"),
        ("check", r" checks"),
        ("raise", r" (?:bets|raises to) <amount><and_all_in>"),
        ("bring_in", r" brings in (?:low )?for <amount><and_all_in>"),
        ("show", r" shows <cards>.*"),
        ("muck", r" mucks.*"),
    ],
    verbs=pattern(r":? (?:calls|posts|bets|raises|brings|shows) "),
    read_summary=_read_summary,
    flags=(RAISES_FROM_BRING_IN, CLUB_CHIPS),
    zone="",
    has_true_headings=False,  # Until 2022 they ran one behind.
    finish=_finish,
)
