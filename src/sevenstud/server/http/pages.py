"""The page. It is one document, whose script draws what the address asks for."""

import io
import mimetypes
from pathlib import Path

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from sevenstud.server.http.context import parts_of, url_for_friends

WEB, LANG = [Path(__file__).parents[2] / folder for folder in ("web", "lang")]
_CATALOGUES = StaticFiles(directory=LANG)
router = APIRouter(include_in_schema=False)

# Windows takes these from its registry, where they are often wrong, and modules then fail to load.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


async def page() -> FileResponse:
    return FileResponse(WEB / "index.html")


_TABLE = "t/{table}", "t/{table}/screen"
_STUDY = "board", "starts", "odds", "practice", "review"
for screen in ("", "help", "learn", "c/{club}", "me", "owner", *_TABLE, *_STUDY):
    router.add_api_route(f"/{screen}", page, methods=["GET", "HEAD"])


@router.api_route("/static/lang/{language}.json", methods=["GET", "HEAD"])
async def catalogue(request: Request, language: str) -> Response:
    return await _CATALOGUES.get_response(f"{language}.json", request.scope)


@router.get("/t/{table}/qr.svg")
async def invitation(request: Request, table: str) -> Response:
    await parts_of(request).lobby.room(table)
    return _qr_code(url_for_friends(request, f"/t/{table}"))


@router.get("/c/{club}/qr.svg")
async def club_invitation(request: Request, club: str) -> Response:
    await parts_of(request).clubs.load(club)
    return _qr_code(url_for_friends(request, f"/c/{club}"))


def _qr_code(url: str) -> Response:
    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
