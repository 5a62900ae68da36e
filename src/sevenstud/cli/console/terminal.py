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

# There is one for each stream, so that what is printed goes above a progress bar.
console = Console(markup=False, highlight=False, emoji=False)
error_console = Console(stderr=True, markup=False, highlight=False, emoji=False)


def safe(text: str) -> str:
    return _UNSAFE.sub("?", text)


def is_worth_showing(interval: tuple[float, float], hands: int) -> bool:
    """A few hands can happen to agree, and then the interval claims far too much."""
    return hands >= ENOUGH_HANDS and interval[0] < interval[1]


def hands_counted(count: int) -> str:
    return "1 hand" if count == 1 else f"{count:,} hands"


def tell(line: str, style: str | None = None, *, stderr: bool = False) -> None:
    """Print a line that may hold a user's text. It is not wrapped, so that it can be copied."""
    (error_console if stderr else console).print(safe(line), style=style, soft_wrap=True)


def warn(line: str) -> None:
    tell(line, stderr=True)


def complain(line: str) -> None:
    tell(line, "red", stderr=True)


def print_traceback(text: str) -> None:
    for line in text.splitlines():
        tell(line, "dim", stderr=True)


def has_unicode() -> bool:
    return console.encoding.startswith("utf")


def draw_cards(cards: Cards) -> Text:
    suits = SUIT_SYMBOLS if has_unicode() else SUITS

    def draw(card: Card | None) -> Text:
        if card is None:
            return Text("??", "dim")
        return Text(RANKS[card.rank] + suits[card.suit], _SUIT_STYLES[card.suit])

    return Text(" ").join(map(draw, cards))


def draw_hand(cards: Cards) -> Text:
    """Draw a player's cards, with those dealt face down in brackets."""
    hole, board, last = (draw_cards(cards[part]) for part in (HOLE, BOARD, LAST))
    text = Text.assemble("[", hole, "] ", board)
    if last:
        text.append_text(Text.assemble(" [", last, "]"))
    return text
