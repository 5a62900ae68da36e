"""Profiles and their devices. A device's token is made from a secret, so a retry gets the same."""

import sqlite3
import time
from collections.abc import Callable, Container

from sevenstud.errors import StudError, blaming
from sevenstud.server import limits
from sevenstud.server.games.names import clean_name
from sevenstud.server.games.tokens import Device, key_of, new_id, token_from
from sevenstud.server.storage.database import Database
from sevenstud.wire.people import DeviceRow


def device_token(secret: str) -> str:
    return token_from(secret, "device")


class Profiles:
    """`on_sign_out` is called once some tokens have stopped being good."""

    def __init__(self, database: Database, on_sign_out: Callable[[], None]) -> None:
        self._database, self._on_sign_out = database, on_sign_out
        self._new_profiles = limits.Allowances(*limits.NEW_PROFILES)
        self.changes = limits.Allowances(*limits.PROFILE_CHANGES)

    async def find(self, token: str | None) -> Device | None:
        if token is None:
            return None
        query = "id, profile FROM devices WHERE key = ? AND NOT signed_out"
        rows = await self._database.select(query, key_of(token))
        return Device(rows[0][0], rows[0][1], token) if rows else None

    async def create(self, secret: str, label: str, address: str) -> Device:
        if device := await self.find(device_token(secret)):
            return device
        self._new_profiles[address].spend()
        return await self.add_device(token_from(secret, "profile")[:24], secret, label)

    async def add_device(self, profile: str, secret: str, label: str) -> Device:
        token = device_token(secret)
        with blaming("device"):
            label = clean_name(label)

        def add(db: sqlite3.Connection) -> None:
            if db.execute("SELECT 1 FROM devices WHERE key = ?", [key_of(token)]).fetchone():
                return
            count = "SELECT count(*) FROM devices WHERE profile = ? AND NOT signed_out"
            if db.execute(count, [profile]).fetchone()[0] >= limits.DEVICES:
                message = f"A profile has at most {limits.DEVICES} devices. Sign one out first."
                raise StudError("too_many_devices", message)
            db.execute("INSERT OR IGNORE INTO profiles (id) VALUES (?)", [profile])
            db.execute(
                "INSERT INTO devices (id, key, profile, label, added) VALUES (?, ?, ?, ?, ?)",
                (new_id(), key_of(token), profile, label, time.time()),
            )

        await self._database.transact(add)
        if (device := await self.find(token)) is None or device.profile != profile:
            raise StudError("bad_token", "That secret was another device's. Send a new one.")
        return device

    async def has_joined_a_game(self, device: Device) -> bool:
        query = "1 FROM roles WHERE profile = ? LIMIT 1"
        return bool(await self._database.select(query, device.profile))

    async def devices(self, device: Device) -> list[DeviceRow]:
        query = "id, label, added FROM devices WHERE profile = ? AND NOT signed_out ORDER BY added"
        rows = await self._database.select(query, device.profile)
        return [DeviceRow(id, label, added, id == device.id) for id, label, added in rows]

    async def sign_out(self, device: Device, others: Container[str] | None) -> None:
        """Sign out some of its profile's other devices, or all of them."""

        def sign_out(db: sqlite3.Connection) -> list[str]:
            # A code that a lost phone has made would let its finder in again.
            db.execute("DELETE FROM codes WHERE profile = ?", [device.profile])
            query = "SELECT id FROM devices WHERE profile = ? AND id != ? AND NOT signed_out"
            rows = db.execute(query, (device.profile, device.id))
            gone = [id for (id,) in rows if others is None or id in others]
            db.executemany("UPDATE devices SET signed_out = 1 WHERE id = ?", zip(gone))
            return gone

        self._database.signed_out.update(await self._database.transact(sign_out))
        self._on_sign_out()

    async def name(self, device: Device) -> str | None:
        ((name,),) = await self._database.select("name FROM profiles WHERE id = ?", device.profile)
        return str(name) if name else None

    async def name_if_nameless(self, device: Device, name: str) -> None:
        change = "UPDATE profiles SET name = ? WHERE id = ? AND name IS NULL"
        await self._database.write(change, name, device.profile)

    async def rename(self, device: Device, typed: str) -> None:
        change = "UPDATE profiles SET name = ? WHERE id = ?"
        await self._database.write(change, clean_name(typed), device.profile)
