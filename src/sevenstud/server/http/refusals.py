"""A refusal as an HTTP answer."""

from fastapi.responses import JSONResponse

from sevenstud.errors import Cause
from sevenstud.wire.answers import Refusal

_STATUSES = {
    401: "bad_token",
    403: "host_only not_seated bad_origin hints_off in_play muted table_locked bad_code owner_only "
    "organiser_only owner_opens players_only removed",
    404: "no_such_table no_such_club no_such_hand not_found",
    409: "stale_turn not_your_turn paused game_over table_full name_taken too_few_players "
    "stack_full too_many_players id_reused in_a_hand nothing_to_show entries_closed still_in "
    "has_begun has_a_seat waiting_list_full season_full too_many_seasons too_many_devices "
    "library_full library_changed would_leave_seats no_rebuy_waits",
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
