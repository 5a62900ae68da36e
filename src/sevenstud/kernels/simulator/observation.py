"""What the player in turn knows, as one row of numbers.

docs/programmers/batch.md gives the layout.
"""

from sevenstud.kernels.arrays import Array
from sevenstud.kernels.compiling import kernel
from sevenstud.kernels.simulator.state import STREETS, UNKNOWN, has, paid_by


def layout(players: int) -> dict[str, tuple[int, ...]]:
    return {
        "street": (),
        "seat": (),
        "pot": (),
        "to_call": (),
        "common": (),
        "cards": (players, 7),
        "seats": (players, 3),
        "betting": (players, STREETS, 4),
    }


@kernel
def observe_rows(states: Array, rows: Array) -> None:
    for number in range(len(states)):
        state, row = states[number], rows[number]
        players, unit = state.setup.players, state.setup.big_bet
        row[0], row[1] = state.street, state.to_act
        row[2], row[3] = state.pot / unit, state.to_call / unit
        row[4] = state.common
        cards, seats, betting = 5, 5 + 7 * players, 5 + 10 * players
        for turn in range(players):
            seat = state.to_act + turn
            seat -= players * (seat >= players)
            for place in range(7):
                may_see = turn == 0 or 2 <= place < 6
                row[cards + place] = state.cards[seat, place] if may_see else UNKNOWN
            row[seats] = has(state.live, seat)
            row[seats + 1] = state.stacks[seat] / unit
            row[seats + 2] = paid_by(state, seat) / unit
            cards, seats = cards + 7, seats + 3
            for street in range(STREETS):
                row[betting] = state.bets[street, seat] / unit
                for kind in range(3):
                    row[betting + 1 + kind] = state.counts[street, seat, kind]
                betting += 4
