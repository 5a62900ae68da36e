"""Who would hand chips to whom, to bring every net back to zero."""

from collections.abc import Mapping
from typing import NamedTuple

from sevenstud.rules import Chips
from sevenstud.table.table import PlayerId


class Transfer(NamedTuple):
    payer: PlayerId
    payee: PlayerId
    amount: Chips


def transfers(nets: Mapping[PlayerId, Chips]) -> list[Transfer]:
    """Each settles one player in full, or two whose amounts match, so there are few.

    Where bots have won or lost, people's nets do not add up to zero. The larger side is then
    scaled down to the smaller.
    """
    owing = {who: -net for who, net in nets.items() if net < 0}
    owed = {who: net for who, net in nets.items() if net > 0}
    total = min(sum(owing.values()), sum(owed.values()))
    owing, owed = _scaled(owing, total), _scaled(owed, total)
    made = []
    while owing:
        matches = {chips: who for who, chips in owed.items()}
        payer = max(owing, key=lambda who: (owing[who] in matches, owing[who]))
        payee = matches.get(owing[payer], matches[max(matches)])
        made.append(Transfer(payer, payee, min(owing[payer], owed[payee])))
        for side, who in ((owing, payer), (owed, payee)):
            side[who] -= made[-1].amount
            if not side[who]:
                del side[who]
    return made


def _scaled(amounts: Mapping[PlayerId, Chips], total: Chips) -> dict[PlayerId, Chips]:
    """Each takes his share of what is left, so the last one's rounding makes the total exact."""
    scaled, whole = {}, sum(amounts.values())
    for who, chips in amounts.items():
        if share := chips * total // whole:
            scaled[who] = share
        whole, total = whole - chips, total - share
    return scaled
