"""The keys that were pressed while nothing was being asked."""

import os
import sys

if sys.platform == "win32":
    import msvcrt

    def _waiting_keys() -> str:
        keys = ""
        while msvcrt.kbhit():
            keys += msvcrt.getwch()
        return keys

else:
    import termios

    def _waiting_keys() -> str:
        keyboard = sys.stdin.fileno()
        usual, at_once = termios.tcgetattr(keyboard), termios.tcgetattr(keyboard)
        # A terminal holds back an unfinished line, unless it is told not to wait for Enter.
        at_once[3] &= ~termios.ICANON
        at_once[6][termios.VMIN] = at_once[6][termios.VTIME] = 0
        try:
            termios.tcsetattr(keyboard, termios.TCSANOW, at_once)
            keys = b"".join(iter(lambda: os.read(keyboard, 4096), b""))
        finally:
            termios.tcsetattr(keyboard, termios.TCSANOW, usual)
        return keys.decode(errors="replace")


def take_typed_ahead() -> str:
    """Remove them from the input, and return them. Piped input is left alone."""
    return _waiting_keys() if sys.stdin.isatty() else ""
