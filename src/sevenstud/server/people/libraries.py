"""Whose library is whose. The owner has the data folder's, and each guest a file of his own."""

import asyncio
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.tokens import Device
from sevenstud.server.log import log
from sevenstud.server.people.owner import Owner
from sevenstud.server.storage import expiry
from sevenstud.server.storage.backup import GUESTS
from sevenstud.server.storage.database import Database
from sevenstud.server.worker.parent import Worker
from sevenstud.study.library.schema import FILE_NAME


class LibraryAccess(NamedTuple):
    """The library that one person may open. Its file need not exist yet."""

    path: Path
    is_owners: bool


class Libraries:
    def __init__(self, database: Database, owner: Owner, worker: Worker) -> None:
        self.owners = LibraryAccess(database.folder / FILE_NAME, is_owners=True)
        self._database, self._guests, self._owner = database, database.folder / GUESTS, owner
        self._worker, self._bringing_in = worker, asyncio.Lock()
        self._failure: tuple[str, str] | None = None  # the last one logged

    async def of(self, device: Device) -> LibraryAccess:
        if not await self._owner.is_profile(device.profile):
            return self._as_guest(device.profile)
        await self.bring_in_the_owners()
        return self.owners

    async def bring_in_the_owners(self) -> None:
        """Copy each hand that he kept as a guest: once, so that one which he removes stays removed.
        The guest's file is kept, and is his again if someone else becomes the owner."""
        async with self._bringing_in:
            owner = await self._database.setting("owner")
            if not owner or owner == await self._database.setting("library_copied_for"):
                return
            try:
                if (his := self._as_guest(owner).path).exists():
                    job = "sevenstud.study.library.merging:merge"
                    if damaged := int(await self._worker.run(job, his, self.owners.path)):
                        log.error("Damaged hands that the owner had as a guest: %d.", damaged)
                    await self._database.put_setting("library_copied_for", owner)
            except StudError as error:
                # The next call goes on. A damaged file must not shut him out of the other one.
                if error.code in ("busy", "too_slow"):
                    raise
                if self._failure != (owner, error.code):
                    log.error("The owner's library as a guest was not copied (%s).", error.code)
                self._failure = owner, error.code

    def _as_guest(self, profile: str) -> LibraryAccess:
        # Some disks take two names that differ only by case for one.
        path = self._guests / f"{sha256(profile.encode()).hexdigest()[:32]}.sqlite3"
        with suppress(OSError):
            os.utime(path)  # It is in use.
        return LibraryAccess(path, is_owners=False)

    async def check_room(self, library: LibraryAccess) -> None:
        if library.is_owners:
            return
        oldest = await expiry.cut_off(self._database, limits.GUESTS_DAYS)
        if not await asyncio.to_thread(self._make_room, oldest):
            raise StudError("library_full", "This server has no more room for guests' hands.")

    def _make_room(self, oldest: float) -> bool:
        """Remove as few as will do, of those last used before then. Return whether it did do."""
        found = []
        for path in self._guests.glob("*.sqlite3"):
            with suppress(OSError):
                found.append((path.stat(), path))
        size = sum([stat.st_size for stat, _ in found])
        for stat, path in sorted(found, key=lambda each: each[0].st_mtime):
            if size <= limits.GUESTS_BYTES or stat.st_mtime >= oldest:
                break
            with suppress(OSError):
                # Its journal, lock and old copies go first, or a new library could meet them.
                for part in sorted(self._guests.glob(f"{path.name}*"), reverse=True):
                    part.unlink(missing_ok=True)
                size -= stat.st_size
        return size <= limits.GUESTS_BYTES
