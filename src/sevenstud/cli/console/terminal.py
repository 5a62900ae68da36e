"""Printing, so that a user's text is never read as markup or escape codes."""

import re

from rich.console import Console
from rich.text import Text

from sevenstud.cards import RANKS, SUIT_SYMBOLS, SUITS, Card, Cards
from sevenstud.engine.faces import BOARD, HOLE, LAST

ENOUGH_HANDS = 30  # for an interval, as on the page
_SUIT_STYLES = ("bold green", "bold bright_blue", "bold red", "bold")
# Control characters, and the marks that would turn the rest of a line round.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def open_console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def safe(text: str) -> str:
    return _UNSAFE.sub("?", text)


def is_worth_showing(interval: tuple[float, float] | None, hands: int) -> bool:
    """A few hands can happen to agree, and then the interval claims far too much."""
    return interval is not None and hands >= ENOUGH_HANDS and interval[0] < interval[1]


def hands_counted(count: int) -> str:
    return "1 hand" if count == 1 else f"{count:,} hands"


def complain(message: str) -> None:
    open_console(stderr=True).print(safe(message), style="red", soft_wrap=True)


def print_traceback(text: str) -> None:
    errors = open_console(stderr=True)
    for line in text.splitlines():
        errors.print(safe(line), style="dim", soft_wrap=True)


def draw_cards(cards: Cards, console: Console) -> Text:
    suits = SUIT_SYMBOLS if console.encoding.startswith("utf") else SUITS

    def draw(card: Card | None) -> Text:
        if card is None:
            return Text("??", "dim")
        return Text(RANKS[card.rank] + suits[card.suit], _SUIT_STYLES[card.suit])

    return Text(" ").join(map(draw, cards))


def draw_hand(cards: Cards, console: Console) -> Text:
    """Draw a player's cards, with those dealt face down in brackets."""
    hole, board, last = (draw_cards(cards[part], console) for part in (HOLE, BOARD, LAST))
    text = Text.assemble("[", hole, "] ", board)
    if last:
        text.append_text(Text.assemble(" [", last, "]"))
    return text
