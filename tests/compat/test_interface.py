"""What users may rely on. A line of interface.txt is a promise: add lines, and never change one."""

import dataclasses
import enum
import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest
import typer
from support.documents import facts
from support.histories import BOTH, HANDS
from support.serving import fold, serving

from sevenstud.cli.application import create_app

LISTING = Path(__file__).with_name("interface.txt")
RELEASED = sorted(Path(__file__).parent.glob("openapi-*.json"))  # without the page's own routes
OPENAPI = Path(__file__).with_name("openapi.json")
# A value that the server has stopped sending breaks no program that reads it.
NEVER_SENT = {"/components/schemas/RatedMove/properties/verdict/enum/ = not_blamed"}
MODULES = ["", ".arena", ".batch", ".bots", ".env.solo_v0", ".env.stud_v0", ".equity", ".history"]
MODULES += [".solver", ".study"]
CONSTRUCTED = {"Batch", "Card", "Deck", "FixedLimit", "Lock", "NoLimit", "StudError"}
INTERNAL = {
    "Advice": {
        *("others_must_pay", "reasons", "background", "remark", "opponents", "outs"),
        *("street", "to_call", "raise_kind"),
    },
    "Unread": {"cause", "label", "text"},
    "Replay": {"cause"},
    "SolvedDecision": {"range_of", "is_bluff", "after"},
    "FixedLimit": {"limit"},
    "NoLimit": {"limit"},
}
RECORD_FIELDS = {
    "file",
    "line",
    "hand",
    "players",
    "starting_stacks",
    "finishing_stacks",
    "rake",
    "details",
    "variant",
}


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        how = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        default = "" if each.default is each.empty else f"={each.default!r}"
        if each.name not in ("self", "cls"):
            yield f"{name}({each.name}{default}) {how}"


def members(name, kind):
    bases = [base.__name__ for base in kind.__bases__]
    yield from (f"{name} is a {base}" for base in bases if base != "object" and base[0] != "_")
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in kind)
        return
    if kind.__name__ in CONSTRUCTED:
        yield from parameters(name, kind.__new__ if "__new__" in vars(kind) else kind.__init__)
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    listed = {*fields, *vars(kind)} - INTERNAL.get(kind.__name__, set())
    for member in RECORD_FIELDS & {*fields} if kind.__name__ == "Record" else listed:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isfunction(value := getattr(kind, member, None)):
                yield from parameters(f"{name}.{member}", value)


def python_names():
    for suffix in MODULES:
        module = import_module(f"sevenstud{suffix}")
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif callable(value):
                yield from parameters(name, value)


def flags():
    commands = dict(typer.main.get_command(create_app()).commands)
    commands |= {f"library {name}": each for name, each in commands["library"].commands.items()}
    for name, command in commands.items():
        for each in command.params:
            default = "" if each.default is None else f"={each.default}"
            yield from (f"command {name} {flag}{default}" for flag in each.opts)
            yield from (f"command {name} {flag}" for flag in each.secondary_opts)


def key_paths(name, value):
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{name}.{key}"
            yield from key_paths(f"{name}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(f"{name}[]", item)


def json_fields(sevenstud, site):
    for command, *arguments in [
        ["replay", HANDS / "full-tilt.txt"],
        ["stats", HANDS],
        ["equity", "AsAhKd7c7d", "QcJcTc9c2h"],
        ["arena", "caller", "random", "--hands=4"],
    ]:
        line = sevenstud(command, "--json", *arguments).stdout.splitlines()[0]
        yield from key_paths(f"json {command} ", json.loads(line))
    yield from (
        f"csv stats {c}" for c in sevenstud("stats", "--csv", HANDS).stdout.split()[0].split(",")
    )
    table = site.table("Ada", "Ben", no_limit=True, pause=99)
    table.move()
    yield from key_paths("json view ", table.view(table.to_act()))
    table.finish_hand(fold)
    yield from key_paths("json view ", table.view())
    yield from key_paths("json histories ", site.post("/histories", content=BOTH.encode()).json())
    (moment, *_) = site.post("/reviews", content=BOTH.encode()).json()["moments"]
    yield from (f"json reviews .moments[].{key}" for key in moment)


def promises(document):
    """A route's commands are one schema or a union of many. Of either, list each type and field."""
    schemas = document["components"]["schemas"]
    for path in [path for path in document["paths"] if path.endswith("/commands")]:
        body = document["paths"][path]["post"].pop("requestBody")["content"]["application/json"]
        for each in body["schema"].get("oneOf", [body["schema"]]):
            fields = schemas.pop(each["$ref"].rpartition("/")[2])["properties"]
            kind = fields.pop("type")
            yield from (f"{path} takes {name}" for name in kind.get("enum") or [kind["const"]])
            for name, field in fields.items():
                shape = field.get("anyOf", [field])[0]
                yield from facts(
                    {k: v for k, v in shape.items() if k != "default"}, f"{path} {name}"
                )
    yield from facts(document)


def test_nothing_promised_is_gone_and_nothing_new_is_unlisted(sevenstud, tmp_path):
    with serving(tmp_path / "data") as site:
        now = {*python_names(), *flags(), *json_fields(sevenstud, site)}
    promised = set(LISTING.read_text("utf-8").splitlines())
    assert sorted(promised - now) == [], "these were removed or changed"
    assert sorted(now - promised) == [], "add these to interface.txt, or make them internal"


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.stem)
def test_the_routes_still_take_and_give_all_that_they_did(tmp_path, released):
    with serving(tmp_path) as site:
        now = site.get("/openapi.json").json()
    was = json.loads(released.read_text("utf-8"))
    assert sorted(set(promises(was)) - set(promises(now)) - NEVER_SENT) == []


def test_the_document_that_the_pages_types_are_made_from_is_the_servers(tmp_path):
    with serving(tmp_path) as site:
        now = site.get("/openapi.json").json()
    assert now == json.loads(OPENAPI.read_text("utf-8")), "run `make types`"
