"""One table's routes and socket, for one caller."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from secrets import token_urlsafe
from typing import TypeVar
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from pydantic import TypeAdapter, ValidationError
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from sevenstud.errors import StudError, quote
from sevenstud.wire.answers import Refusal, SeatTaken, Stored
from sevenstud.wire.views import MAX_EVENTS, HandModel, Log, TableView

TIMEOUT = 10  # seconds, for an answer

T = TypeVar("T")
_LINK = re.compile(r"<?(?:(https?)://)?([^\s/?#]+(?:/[^\s?#]*?)?)/t/([\w-]+)/?(?:[?#]\S*)?>?", re.I)
_VIEW, _SEAT, _STORED = TypeAdapter(TableView), TypeAdapter(SeatTaken), TypeAdapter(Stored)
_LOG, _REFUSAL = TypeAdapter(Log), TypeAdapter(Refusal)


class Unreachable(StudError):
    """Trying again may work."""


class Connection:
    def __init__(self, link: str) -> None:
        if not (parts := _LINK.fullmatch(link.strip())):
            example = "http://127.0.0.1:7777/t/TABLE"
            raise StudError("bad_link", f"{quote(link)} is not a table's link, such as {example}.")
        self._headers: dict[str, str] = {}
        scheme, self._site = (parts[1] or "http").lower(), parts[2]
        self._url = f"{scheme}://{self._site}/api/v1/tables/{parts[3]}"

    def join(self, name: str) -> None:
        body = {"name": name, "secret": token_urlsafe(24)}
        try:
            seat = self._ask("/seats", _SEAT, body)
        except Unreachable:  # If only the answer was lost, the secret gets that same seat.
            seat = self._ask("/seats", _SEAT, body)
        self._headers["Authorization"] = f"Bearer {seat.token}"

    def view(self) -> TableView:
        return self._ask("?all_events=true", _VIEW)

    def finished_hands(self, first: int, last: int) -> list[HandModel]:
        """The log gives only the latest of those asked for, so go back a page at a time."""
        route = f"/log?all_events=true&first={first}&last={last}"
        page = self._ask(route, _LOG).hands if first <= last else []
        return page and self.finished_hands(first, page[0].number - 1) + page

    def command(self, kind: str, **fields: object) -> None:
        self._ask("/commands", _STORED, {"id": token_urlsafe(9), "type": kind} | fields)

    def views(self) -> Iterator[TableView]:
        """Yield the view now, and then the latest one after each change."""
        address = f"ws{self._url.removeprefix('http')}/live"
        try:
            with connect(address, additional_headers=self._headers) as socket:
                while True:
                    text = socket.recv()
                    with suppress(TimeoutError):  # Skip those that came while the bot thought.
                        while True:
                            text = socket.recv(timeout=0)
                    view = _VIEW.validate_json(text)
                    hand = view.hand
                    is_for_the_bot = hand and (view.options or hand.over)
                    is_cut_short = hand and len(hand.events) >= MAX_EVENTS
                    yield self.view() if is_for_the_bot and is_cut_short else view
        except ConnectionClosed:
            raise self._unreachable("the connection was closed") from None
        except (OSError, WebSocketException) as error:
            raise self._unreachable(error) from None

    def _ask(self, route: str, answer: TypeAdapter[T], body: object = None) -> T:
        status, content = self._fetch(route, body)
        try:
            if status < 400:
                return answer.validate_json(content)
            refusal = _REFUSAL.validate_json(content)
        except ValidationError:
            message = f"{self._site} does not answer as this version of sevenstud does."
            raise StudError("bad_link", message) from None
        raise StudError(refusal.code, refusal.message)

    def _fetch(self, route: str, body: object) -> tuple[int, bytes]:
        data = None if body is None else json.dumps(body).encode()
        headers = self._headers | {"Content-Type": "application/json"}
        try:
            with urlopen(Request(self._url + route, data, headers), timeout=TIMEOUT) as reply:
                return reply.status, reply.read()
        except HTTPError as refused:
            if refused.code >= 500:
                raise self._unreachable(refused.reason) from None
            return refused.code, refused.read()
        except (OSError, HTTPException, ValueError) as error:
            raise self._unreachable(getattr(error, "reason", error)) from None

    def _unreachable(self, cause: object) -> Unreachable:
        return Unreachable("unreachable", f"Cannot reach {self._site}: {cause}.")
