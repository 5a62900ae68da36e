"""What every request goes through: the origin check, the size limit and the safety headers."""

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sevenstud.server import limits
from sevenstud.server.addresses import Urls, is_our_page
from sevenstud.server.http.refusals import refusal
from sevenstud.server.http.study_routes import UPLOADS

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # A table's address is its invitation.
]


class Guard:
    def __init__(self, app: ASGIApp, urls: Urls) -> None:
        self.app = app
        self.urls = urls

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Views hold cards. The page's files may be kept, but must follow an upgrade.
                caching = b"no-store" if scope["path"].startswith("/api/") else b"no-cache"
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            await send(message)

        app = self._objection(Headers(scope=scope), scope["path"]) or self.app
        if scope["type"] == "http":
            await app(scope, receive, send_with_headers)
        elif app is self.app:
            await app(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    def _objection(self, headers: Headers, path: str) -> JSONResponse | None:
        origin = headers.get("origin")
        is_foreign = origin and not is_our_page(origin, headers.get("host", ""), self.urls.public)
        # The page's own files stay open to it, so that it can say what is wrong.
        if is_foreign and not path.startswith("/static/"):
            return refusal("bad_origin", "That page is not this server's. See --public-url.")
        # Starlette enforces the limit too, but without a code where the length is declared.
        length = headers.get("content-length", "")
        most = limits.UPLOAD_BYTES if path.endswith(UPLOADS) else limits.MESSAGE_BYTES
        if length.isdecimal() and int(length[:20]) > most:
            return refusal("too_large", f"This request may have at most {most:,} bytes.")
        return None
