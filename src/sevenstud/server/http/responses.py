"""What the table routes answer, apart from the views."""

from fastapi.responses import JSONResponse
from pydantic import BaseModel

from sevenstud.errors import Cause


class About(BaseModel):
    url: str | None
    bots: list[str]


class TableMade(BaseModel):
    table: str
    host_token: str


class SeatTaken(BaseModel):
    token: str


class Stored(BaseModel):
    turn: int


class Refusal(BaseModel):
    """`field` and `cause` come where a value in the request was to blame."""

    code: str
    message: str
    field: str | None = None
    cause: Cause | None = None


_STATUSES = {
    401: "bad_token",
    403: "host_only not_seated bad_origin hints_off",
    404: "no_such_table not_found",
    409: "stale_turn not_your_turn paused game_over table_full name_taken too_few_players "
    "stack_full too_many_players id_reused",
    413: "too_large",
    429: "too_fast too_many_tables busy",
    500: "server_error",
    503: "storage_failed",
}
_STATUS_OF = {code: status for status, codes in _STATUSES.items() for code in codes.split()}


def refusal(
    code: str,
    message: str,
    *,
    status: int | None = None,
    field: str | None = None,
    cause: Cause | None = None,
) -> JSONResponse:
    body = Refusal(
        code=code, message=_sendable(message), field=_sendable(field or "") or None, cause=cause
    )
    return JSONResponse(body.model_dump(exclude_none=True), status or _STATUS_OF.get(code, 400))


def _sendable(text: str) -> str:
    """A user's text may hold half of a surrogate pair."""
    return text.encode(errors="replace").decode()
