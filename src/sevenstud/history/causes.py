"""Why a hand is not verified, without wording, so that each reader gets his own language."""

from typing import Literal, NamedTuple

Kind = Literal[
    # unreadable
    "no_hands",
    "bad_file",
    "garbled",
    "too_long",
    "bad_header",
    "lost_header",
    "bad_card",
    "bad_markup",
    "bad_history",
    # skipped
    "other_game",
    "cancelled",
    # disputed
    "bad_stakes",
    "out_of_turn",
    "wrong_cards",
    "illegal_move",
    "contradiction",
    "wrong_payout",
    # unverified
    "uneven_antes",
    "unknown_card",
    "cut_off",
    "short_ante",
]

_OF_READING: dict[str, Kind] = {
    "no_hands": "no_hands",
    "unreadable": "bad_file",
    "garbled": "garbled",
    "too_long": "too_long",
    "bad_header": "bad_header",
    "bad_card": "bad_card",
    "duplicate_card": "bad_card",
    "bad_markup": "bad_markup",
}
_OF_PLAYING: dict[str, Kind] = {
    "unknown_card": "unknown_card",
    "out_of_turn": "out_of_turn",
    "bad_deal": "wrong_cards",
    "card_count": "wrong_cards",
    "duplicate_card": "wrong_cards",
    "wrong_cards": "wrong_cards",
}


class Cause(NamedTuple):
    """`place` is as in `Step`, and `game` is the name of one that is not ours."""

    kind: Kind
    place: str = ""
    game: str = ""


def of_reading(code: str, place: str = "") -> Cause:
    return Cause(_OF_READING.get(code, "bad_history"), place)


def of_playing(code: str, place: str) -> Cause:
    return Cause(_OF_PLAYING.get(code, "illegal_move"), place)
