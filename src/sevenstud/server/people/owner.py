"""Who owns the server, the links that make him so, and whether others may open tables."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from secrets import compare_digest
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.plumbing.databases import cause_of, check_not_empty
from sevenstud.server import limits
from sevenstud.server.games.tokens import key_of, new_token
from sevenstud.server.storage.database import FILE_NAME, Database

log = logging.getLogger("sevenstud")


class Owner:
    def __init__(self, database: Database, *, is_shared: bool) -> None:
        self._database = database
        # A choice that was made for the house is not one for the internet, nor the other way round.
        # So a shared server starts closed each time, and stores no change to that.
        self._is_open_while_shared = False if is_shared else None

    async def is_known(self) -> bool:
        return await self._database.setting("owner") is not None

    async def is_profile(self, profile: str | None) -> bool:
        return profile is not None and await self._database.setting("owner") == profile

    async def become(self, profile: str, token: str) -> None:
        """The owner is the profile that last opened a link."""
        key, _, expires = (await self._database.setting("owners_link") or "").partition(" ")
        if not (compare_digest(key_of(token), key) and float(expires) > time.time()):
            raise StudError("owner_only", "That link is wrong or too old. See `sevenstud owner`.")
        if not await self.is_profile(profile):
            await self._database.put_setting("library_copied_for", "")
            await self._database.put_setting("owner", profile)
        log.info("An owner's link has been used.")

    async def is_open_to_all(self) -> bool:
        if self._is_open_while_shared is not None:
            return self._is_open_while_shared
        return await self._database.setting("tables_opened_by") != "owner"

    async def open_to_all(self, is_open: bool) -> None:
        if self._is_open_while_shared is not None:
            self._is_open_while_shared = is_open
        else:
            await self._database.put_setting("tables_opened_by", "all" if is_open else "owner")

    async def check_may_open(self, profile: str | None) -> None:
        if not (await self.is_open_to_all() or await self.is_profile(profile)):
            raise StudError("owner_opens", "On this server only its owner opens tables.")

    async def note_address(self, url: str) -> None:
        await self._database.put_setting("address", url)


class Link(NamedTuple):
    address: str
    token: str

    def __str__(self) -> str:
        return f"{self.address}/owner#token={self.token}"


def new_link(folder: Path) -> Link:
    """It ends any earlier one. Whoever can write to a server's data may be its owner."""
    path, token = folder / FILE_NAME, new_token()
    missing = StudError("bad_data", f"No server has run in {folder}. Start one, or see --data.")
    if not path.exists():
        raise missing
    link = f"{key_of(token)} {time.time() + limits.CODE_SECONDS}"
    try:
        check_not_empty(path)
        with closing(sqlite3.connect(path)) as db, db:
            address = db.execute("SELECT value FROM server WHERE setting = 'address'").fetchone()
            if address is None:
                raise missing
            db.execute("REPLACE INTO server VALUES ('owners_link', ?)", [link])
    except sqlite3.Error as error:
        raise StudError("bad_data", f"Cannot use {path}: {cause_of(error)}.") from None
    return Link(address[0], token)
