"""Short-lived, single-use codes, which bring a profile to a device or a seat to a profile."""

import secrets
import sqlite3
import time
import unicodedata
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.tokens import key_of
from sevenstud.server.storage.database import Database
from sevenstud.table.table import PlayerId

# Crockford's: no letter looks like a digit. Eight of them make a million million codes.
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_LENGTH = 8


class CodeOffer(NamedTuple):
    """A profile, with the game to go on to if there is one; or a game's seat."""

    profile: str | None
    game: str | None
    player: PlayerId | None = None
    host_key: str | None = None  # A seat's code is good only while its maker is the host.


def bad_code() -> StudError:
    return StudError("bad_code", "That code is wrong, used or too old. Make a new one.")


class Codes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._guesses = limits.Allowances(*limits.WRONG_CODES)
        self._all_guesses = limits.Allowance(*limits.ALL_WRONG_CODES)

    async def make(self, offer: CodeOffer) -> tuple[str, float]:
        """Return a code and when it expires. It replaces any earlier one for the same thing."""
        code = "".join([secrets.choice(_LETTERS) for _ in range(_LENGTH)])
        now = time.time()
        expires = now + limits.CODE_SECONDS

        def store(db: sqlite3.Connection) -> None:
            stale = "expires < ? OR profile = ? OR (game = ? AND player = ?)"
            db.execute(
                f"DELETE FROM codes WHERE {stale}", (now, offer.profile, offer.game, offer.player)
            )
            db.execute(
                "REPLACE INTO codes VALUES (?, ?, ?, ?, ?, ?, NULL)",
                (_key(code), expires, *offer),
            )

        await self._database.transact(store)
        return f"{code[:4]}-{code[4:]}", expires

    async def use(self, typed: str, user: str, address: str) -> tuple[CodeOffer, bool]:
        """Return too whether this `user` has used it before, as he may if the answer was lost."""
        allowances = self._guesses[address], self._all_guesses
        for allowance in allowances:
            allowance.spend()

        def take(db: sqlite3.Connection) -> tuple[CodeOffer, bool]:
            key, by = _key(typed), key_of(user)
            row = db.execute(
                "SELECT used_by, profile, game, player, host_key FROM codes "
                "WHERE key = ? AND expires > ?",
                (key, time.time()),
            ).fetchone()
            if row is None or row[0] not in (None, by):
                raise bad_code()
            db.execute("UPDATE codes SET used_by = ? WHERE key = ?", (by, key))
            return CodeOffer(*row[1:]), row[0] is not None

        taken = await self._database.transact(take)
        for allowance in allowances:
            allowance.refund()
        return taken

    async def undo_use(self, typed: str) -> None:
        """Leave a code unused after all, because what it offered was refused."""
        await self._database.write("UPDATE codes SET used_by = NULL WHERE key = ?", _key(typed))


def _key(typed: str) -> str:
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    return key_of("".join(filter(str.isalnum, plain)))
