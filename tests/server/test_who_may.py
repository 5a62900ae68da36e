"""Everyone tries every route and command. What is not his refuses him, and changes nothing."""

import json
from pathlib import Path

import pytest
from support.documents import types_of
from support.serving import bearer, serving

from sevenstud.wire.commands import ClubCommand, Command

OPENAPI = json.loads((Path(__file__).parents[1] / "compat" / "openapi.json").read_text("utf-8"))
PROFILES = {"profile", "organiser", "owner"}
AT_THE_TABLE = {"nobody", "host", "player"}
EVERYONE = {*PROFILES, *AT_THE_TABLE, "made up", "other table's host", "other table's player"}
TABLE, CLUB = "/tables/{table}", "/clubs/{club}"
CLUB_FIELDS = {
    "new_season": "",
    "rename_season": "name",
    "rename_club": "name",
    "rename": "member name",
    "merge": "member into",
    "separate": "member",
    "strike_off": "table",
    "count": "table",
}

# Who may use it, and a body that is good from him.
ROUTES = {
    f"GET {TABLE}": (AT_THE_TABLE, None),
    f"GET {TABLE}/log": (AT_THE_TABLE, None),
    f"GET {TABLE}/chat": (AT_THE_TABLE, None),
    f"GET {TABLE}/hands.phhs": (AT_THE_TABLE, None),
    f"POST {TABLE}/again": ({"host"}, {}),
    f"POST {TABLE}/codes": ({"host"}, {"player": 0}),
    f"POST {TABLE}/tokens": (PROFILES, {}),
    "GET /profile": (PROFILES, None),
    "POST /profile": (PROFILES, {"name": "Ada"}),
    "POST /profile/codes": (PROFILES, {}),
    "POST /profile/sign-out": (PROFILES, {}),
    "POST /clubs": (PROFILES, {"name": "Club"}),
    f"GET {CLUB}": ({"nobody", *PROFILES}, None),
    f"GET {CLUB}/season.csv": (EVERYONE, None),
    f"POST {CLUB}/commands": ({"organiser"}, {"type": "new_season"}),
    "GET /owner": ({"owner"}, None),
    "POST /owner/roles": ({"owner"}, {}),
    "POST /owner/settings": ({"owner"}, {"open_to_all": True}),
    "POST /owner/ending": ({"owner"}, {"table": "none"}),
    "POST /owner/removal": ({"owner"}, {"table": "none"}),
    "POST /owner": (set(), {"token": "a guess"}),
    **{f"GET /library{path}": (PROFILES, None) for path in ("", "/export", "/mistakes")},
    "GET /library/hands/{id}": (PROFILES, None),
    "POST /library/hands/{id}": (PROFILES, {}),
    "POST /library/hands/{id}/coaching": (PROFILES, {}),
    "POST /library/hands/{id}/removal": (PROFILES, {}),
    "POST /library/files": (PROFILES, {}),
    "POST /library/removal": (PROFILES, {"count": 0}),
    "POST /library/names": (PROFILES, {"names": []}),
    "POST /arrivals": (set(), {"secret": "s" * 16, "code": "A GUESS"}),
}
OPEN_TO_ALL = {"/server", "/health", "/structure", "/tables", f"{TABLE}/seats", "/profiles"}
OPEN_TO_ALL |= {
    "/page-setup",
    "/lesson",
    "/odds",
    "/histories",
    "/reviews",
    "/coaching",
    "/spots",
    "/spots/recorded",
}
OPEN_TO_ALL |= {f"/board/{path}" for path in ("steps", "analysis", "holding", "starts")}
OPEN_TO_ALL |= {"/board/progress/{ticket}"}
PLAYERS_COMMANDS = {
    "act",
    "sit_out",
    "sit_in",
    "rebuy",
    "cancel_rebuy",
    "leave",
    "choose_game",
    "show",
}


@pytest.fixture(params=[None, {"level_hands": 9}], ids=["cash", "tournament"])
def world(tmp_path, request):
    with serving(tmp_path) as site:
        tokens = {name: site.profile() for name in PROFILES}
        site.ask(tokens["owner"], "/owner", token=site.owners_token())
        club = site.ask(tokens["organiser"], "/clubs", name="Club").json()["club"]
        table, other = (
            site.table("Ada", "Ben", timer=0, club=club, tournament=request.param) for _ in range(2)
        )
        tokens |= {"nobody": None, "made up": "x" * 43, "host": table.tokens["host"]}
        tokens["player"] = table.tokens["Ada" if table.to_act() == "Ben" else "Ben"]
        tokens["other table's host"] = other.tokens["host"]
        tokens["other table's player"] = other.tokens["Ada"]
        yield site, table, club, tokens


def is_refused(site, method, path, token, body):
    db = site.lobby.database._db
    changes = db.total_changes
    answer = site.request(method, path, json=body, headers=bearer(token))
    if answer.status_code not in (401, 403):
        return False
    assert db.total_changes == changes and set(answer.json()) == {"code", "message"}
    return True


def test_no_route_is_left_out():
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in OPENAPI["paths"].items()
        for method in methods
        if path.removeprefix("/api/v1") not in OPEN_TO_ALL
    }
    assert routes == {*ROUTES, f"POST {TABLE}/commands", f"GET {TABLE}/hint"}


def test_each_route_serves_only_those_whose_it_is(world):
    site, table, club, tokens = world
    for route, (allowed, body) in ROUTES.items():
        method, path = route.format(table=table.id, club=club, id="a").split()
        served = {who for who in EVERYONE if not is_refused(site, method, path, tokens[who], body)}
        assert served == allowed, route


def test_each_command_is_refused_to_all_whose_it_is_not(world):
    site, table, club, tokens = world
    fields = {
        "turn": 0,
        "action": "fold",
        "variant": "razz",
        "player": 0,
        "text": "hi",
        "settings": {},
    }
    for kind in types_of(Command):
        allowed = {"player"} if kind in PLAYERS_COMMANDS else {"host"}
        for who in EVERYONE - ({"host", "player"} if kind == "chat" else allowed):
            body = {"id": kind, "type": kind} | fields
            assert is_refused(site, "POST", f"{table.path}/commands", tokens[who], body), (
                kind,
                who,
            )
    for kind in types_of(ClubCommand):
        body = {"type": kind, "season": 1} | dict.fromkeys(CLUB_FIELDS[kind].split(), "x")
        for who in EVERYONE - {"organiser"}:
            assert is_refused(site, "POST", f"/clubs/{club}/commands", tokens[who], body)


def test_no_profile_is_given_anothers_tokens_and_nobody_anothers_hint(world):
    site, table, _, tokens = world
    for who in PROFILES:
        assert table.sign_in(tokens[who], who) == {"token": None, "host_token": None}
    table.do("host", "hints_on")
    for token in tokens.values():
        assert site.read(token, f"{table.path}/hint").status_code in (401, 409)


@pytest.mark.parametrize("route", ["/clubs", "/profile", "/owner/removal", "/tables/none/codes"])
def test_a_bad_body_is_refused_before_a_bad_token(world, route):
    site, *_ = world
    assert site.ask("made up", route).status_code == 422
