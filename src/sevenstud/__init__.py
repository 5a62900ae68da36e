"""Seven Card Stud: fixed limit and no limit, 2 to 8 players, for play money."""

from time import time as _time

from sevenstud.cards import Card, parse_cards
from sevenstud.engine.actions import Action, Options
from sevenstud.engine.deck import Deck
from sevenstud.engine.events import Dealt, Moved, Returned
from sevenstud.engine.hand import Hand
from sevenstud.engine.pots import Award, Pot
from sevenstud.engine.showdown import Result
from sevenstud.engine.view import SeatView, View
from sevenstud.errors import IllegalAction, StudError, UnknownCard
from sevenstud.lows import Low
from sevenstud.ranking import Category, Ranking, evaluate
from sevenstud.rules import FixedLimit, NoLimit

_IMPORTED_AT = _time()  # The kernels' cache must know if the source has changed since.

__all__ = [
    "Action",
    "Award",
    "Card",
    "Category",
    "Dealt",
    "Deck",
    "FixedLimit",
    "Hand",
    "IllegalAction",
    "Low",
    "Moved",
    "NoLimit",
    "Options",
    "Pot",
    "Ranking",
    "Result",
    "Returned",
    "SeatView",
    "StudError",
    "UnknownCard",
    "View",
    "evaluate",
    "parse_cards",
]
