"""The socket that pushes a caller's view on each change."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError

from sevenstud.errors import StudError
from sevenstud.server import limits
from sevenstud.server.games.access import SPECTATOR
from sevenstud.server.http.context import parts_of
from sevenstud.server.tables.audience import Watcher
from sevenstud.server.tables.room import Room

router = APIRouter()
HELLO_WITHIN = 1.0  # seconds; a socket that is still silent is a spectator's, until it speaks
REFUSED = 1008


class Hello(BaseModel):
    token: str | None = None


@router.websocket("/tables/{table}/live")
async def live(socket: WebSocket, table: str, watch: int | None = None) -> None:
    lobby = parts_of(socket).lobby
    lobby.sockets += 1
    try:
        with suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                if lobby.sockets > limits.SOCKETS:
                    raise StudError("too_many_connections", "The server has too many connections.")
                await _serve(socket, await lobby.room(table), Watcher(watch))
            except StudError as error:
                # The client may have gone already.
                with suppress(RuntimeError):
                    await socket.close(REFUSED, error.code)
    finally:
        lobby.sockets -= 1


async def _serve(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    allowance = limits.Allowance(*limits.SOCKET_MESSAGES)
    sender = asyncio.create_task(_send_views(socket, watcher))
    first = asyncio.create_task(socket.receive())
    try:
        if token := socket.headers.get("authorization", "").partition(" ")[2]:
            watcher.token, watcher.caller = token, room.authenticate(token)
            room.audience.add(watcher)
        elif not (await asyncio.wait([first], timeout=HELLO_WITHIN))[0]:
            room.audience.add(watcher)
        message = await first
        while message["type"] == "websocket.receive":
            allowance.spend()
            if watcher.caller == SPECTATOR:
                watcher.token = _token_in(message.get("text"))
            watcher.caller = room.authenticate(watcher.token)
            # Any message is answered with the view, which lets a page test its connection.
            room.audience.add(watcher)
            message = await socket.receive()
    finally:
        first.cancel()
        sender.cancel()
        room.audience.remove(watcher)
        room.saw(watcher.caller.player)


def _token_in(text: str | None) -> str | None:
    try:
        return Hello.model_validate_json(text or "").token
    except ValidationError:
        raise StudError("bad_request", 'Send {"token": ...} or {}.') from None


async def _send_views(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            while True:
                await socket.send_text(await watcher.next_view())
        except StudError as error:
            await socket.close(REFUSED, error.code)
