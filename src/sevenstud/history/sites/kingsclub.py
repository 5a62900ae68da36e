"""KingsClub's wording. Its summary has each stack, but may leave out who won a side pot."""

from sevenstud.errors import quote
from sevenstud.history.record import CLUB_CHIPS, RAISES_FROM_BRING_IN
from sevenstud.history.sites.builder import HandBuilder, Header
from sevenstud.history.sites.ledger import ZERO
from sevenstud.history.sites.wording import (
    ALL_IN,
    AMOUNT,
    STUD_GAME,
    Names,
    Site,
    name_at,
    other_game,
    pattern,
    variant_in,
)

_STUD = pattern(rf" ?limit {STUD_GAME} - (?P<small>{AMOUNT})/(?P<big>{AMOUNT})")
_TOURNAMENT = pattern(r"table 'T\d+ \[\d+\]'")
_STACK = pattern(r"seat \d+: (?P<name>.+) \(<amount>\)(?: (?P<sign>[+-])?<by>)?")
_RAKE = pattern(r"rake <amount>")
_WIN = pattern(r" wins (?:(?:main |side )?pot (?:\d+ )?)?\(<amount>\).*")


def _header(text: str, below: str) -> Header | str:
    game = _STUD.match(text)
    if game and (variant := variant_in(game)):
        is_tournament = bool(_TOURNAMENT.search(below))
        details = {RAISES_FROM_BRING_IN: True, CLUB_CHIPS: True}
        return Header(
            variant, game["small"], game["big"], is_tournament=is_tournament, details=details
        )
    return other_game(text) or quote(text.rpartition(" - ")[0].strip())


def _read_summary(hand: HandBuilder, names: Names, text: str) -> None:
    ledger = hand.ledger
    if (seat := _STACK.fullmatch(text)) and (name := seat["name"]) in ledger.spent:
        ledger.give_back_uncalled()
        net = hand.value(seat["amount"]) - ledger.stacks[name]
        if net != hand.value(seat["by"] or "0") * (-1 if seat["sign"] == "-" else 1):
            ledger.contradict(f"{name}'s stack and what he won do not add up")
        ledger.win(name, net + ledger.spent[name])
    elif rake := _RAKE.fullmatch(text):
        ledger.rake = hand.value(rake["amount"])
    elif (winner := name_at(text, 0, names)) and (win := _WIN.fullmatch(text, len(winner))):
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
        ("fold", pattern(r" folds")),
        ("ante", pattern(rf": posts ante <amount>{ALL_IN}")),
        ("call_to", pattern(rf" calls <amount>{ALL_IN}")),
        ("check", pattern(r" checks")),
        ("raise", pattern(rf" (?:bets|raises to) <amount>{ALL_IN}")),
        ("bring_in", pattern(rf" brings in (?:low )?for <amount>{ALL_IN}")),
        ("show", pattern(r" shows <cards>.*")),
        ("muck", pattern(r" mucks.*")),
    ],
    verbs=pattern(r":? (?:calls|posts|bets|raises|brings|shows) "),
    read_summary=_read_summary,
    zone="",
    has_true_headings=False,  # Until 2022 they ran one behind.
    finish=_finish,
)
