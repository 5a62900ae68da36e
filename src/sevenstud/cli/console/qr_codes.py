"""A link as a QR code, for a phone to read from the terminal."""

import sys

import segno

from sevenstud.cli.console.terminal import has_unicode


def print_qr_code(url: str) -> None:
    segno.make_qr(url).terminal(compact=has_unicode(), border=2)
    sys.stdout.flush()
