"""Whose library is whose. The owner has the data folder's, and each guest a file of his own."""

import asyncio
import os
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.tokens import Device
from sevenstud.server.people.owner import Owner
from sevenstud.server.storage.backup import GUESTS
from sevenstud.server.study.library_jobs import Shelf
from sevenstud.study.library.schema import FILE_NAME


class Libraries:
    def __init__(self, folder: Path, owner: Owner) -> None:
        self.owners = Shelf(folder / FILE_NAME, is_owners=True)
        self._guests, self._owner = folder / GUESTS, owner

    async def of(self, device: Device) -> Shelf:
        if await self._owner.is_profile(device.profile):
            return self.owners
        # Some disks take two names that differ only by case for one.
        path = self._guests / f"{sha256(device.profile.encode()).hexdigest()[:32]}.sqlite3"
        with suppress(OSError):
            os.utime(path)  # It is in use.
        return Shelf(path, is_owners=False)

    async def check_room(self, shelf: Shelf) -> None:
        if not shelf.is_owners and await asyncio.to_thread(self.tidy) > limits.GUESTS_BYTES:
            raise StudError("library_full", "This server has no more room for guests' hands.")

    def tidy(self) -> int:
        """Remove the libraries of guests who have not come back, and return the others' size."""
        size, oldest = 0, time.time() - limits.GUESTS_DAYS * 24 * 3600
        for path in self._guests.glob("*.sqlite3"):
            with suppress(OSError):
                if (found := path.stat()).st_mtime >= oldest:
                    size += found.st_size
                    continue
                # Its journal, lock and old copies go first, or a new library could meet them.
                for part in sorted(self._guests.glob(f"{path.name}*"), reverse=True):
                    part.unlink(missing_ok=True)
        return size
