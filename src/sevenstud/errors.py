"""The errors that bad input can raise."""


class StudError(ValueError):
    """Something was refused. `code` is stable; the message is for people and may change."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class IllegalAction(StudError):
    """The rules do not allow this move now."""


class UnknownCard(StudError):
    """The answer depends on a card that nobody has revealed."""


def quote(value: object) -> str:
    """Return a user's value for a message: short, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "...")
