"""Tokens, which are given out, and their keys, which are stored in their place."""

import hmac
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_hex, token_urlsafe


@dataclass(frozen=True, slots=True)
class Device:
    """A browser that has shown its profile's token."""

    id: str
    profile: str
    token: str = field(repr=False)


def new_id() -> str:
    # Hex, because chat apps cut a link short at a trailing dash or underscore.
    return token_hex(12)


def new_token() -> str:
    return token_urlsafe(32)


def token_from(secret: str, *purpose: object) -> str:
    """Return the same token for the same purpose each time, so that the secret need not be kept."""
    message = "/".join(map(str, purpose)).encode()
    digest = hmac.digest(secret.encode(errors="replace"), message, "sha256")
    return urlsafe_b64encode(digest).decode().rstrip("=")


def id_from(secret: str, *purpose: object) -> str:
    """As `new_id`, but the same for a retry."""
    return key_of(token_from(secret, *purpose))[:24]


def key_of(token: str) -> str:
    # A token is random, or made from a random secret, so it needs no salt or slow hash.
    return sha256(token.encode(errors="replace")).hexdigest()
