"""Tokens, which are given out, and their keys, which are stored in their place."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256
from secrets import token_urlsafe
from typing import NamedTuple

from sevenstud.table.table import PlayerId


class Caller(NamedTuple):
    """Whom a token stands for. With neither field set, it is a spectator."""

    player: PlayerId | None = None
    is_host: bool = False


SPECTATOR = Caller()
HOST = Caller(is_host=True)


def new_token() -> str:
    return token_urlsafe(32)


def token_from(secret: str, game: str, player: PlayerId) -> str:
    """Return the same token for the same seat each time, so that the secret need not be kept."""
    digest = hmac.digest(secret.encode(errors="replace"), f"{game}/{player}".encode(), "sha256")
    return urlsafe_b64encode(digest).decode().rstrip("=")


def key_of(token: str) -> str:
    # A token is random, or made from a random secret, so it needs no salt or slow hash.
    return sha256(token.encode(errors="replace")).hexdigest()
