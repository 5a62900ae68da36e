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
    """Each settles one player in full, or two whose amounts match, so there are few."""
    owing = {who: -net for who, net in nets.items() if net < 0}
    owed = {who: net for who, net in nets.items() if net > 0}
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
