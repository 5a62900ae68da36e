"""What the terminal says at the end of a hand."""

from rich.text import Text

from sevenstud.cli.console.narration import Narrator
from sevenstud.cli.console.terminal import console
from sevenstud.money import Unit
from support.notation import NAMES


def ending(hand, you=None):
    """Return its lines, unwrapped and without colours."""
    width, console.width = console.width, 200
    try:
        with console.capture() as told:
            Narrator(NAMES, Unit(), you).ending(hand.view(you))
    finally:
        console.width = width
    return [" ".join(line.split()) for line in Text.from_ansi(told.get()).plain.splitlines()]
