"""Hands as the analysis board's address writes them."""

from sevenstud.server.views.board import told_hand
from sevenstud.study.board.following import follow
from sevenstud.wire.board import BoardHand

# You have kings up against a board that may hide a flush, and he bets on the end.
RIVER = "KsKd9c9d4s2cJd-xxxx5h8hQhTc", "2b-1r-2c-1r-2c-1r-2c-1r-2c-1k-2r"
# He shows ace high and bets into your pair of nines, which beats only a bluff.
BLUFF_CATCHER = "3s4d9c9d2sJcKd-xxxx5h8hAhTc", "2b-1c" + "-1k-2k" * 3 + "-1k-2r"


def asked(cards, moves="", *, stack="", **settings):
    players = [{"name": "", "stack": stack, "cards": own} for own in cards.split("-")]
    return {"players": players, "moves": moves.split("-") if moves else []} | settings


def told(*args, **settings):
    return told_hand(BoardHand(**asked(*args, **settings)))


def followed(*args, **settings):
    return follow(told(*args, **settings))
