import ast
import inspect
import json
import re
from pathlib import Path
from typing import get_args

import pytest

from sevenstud import Category, bots
from sevenstud.engine import refusals
from sevenstud.engine.events import MoveKind
from sevenstud.errors import Cause
from sevenstud.history import causes
from sevenstud.rules import VARIANT_NAMES
from sevenstud.server.http import refusals as http_refusals
from sevenstud.server.http.pages import LANG, WEB
from sevenstud.study import coach
from sevenstud.study.coach import background, holdings, reasons
from sevenstud.study.starting_hands import group_names
from sevenstud.table.table import Reason

CATALOGUES = {path.stem: json.loads(path.read_text("utf-8")) for path in LANG.glob("*.json")}
ENGLISH = CATALOGUES["en"]
# These stop the server from starting, so they are only ever printed.
BEFORE_ANY_PAGE = {"bad_data", "bad_url", "cannot_listen", "data_in_use", "newer_data"}
# Only a program meets these. At a table, a bot's error becomes the notice `bot_failed`.
FOR_PROGRAMS = {"bad_match", "bad_weights", "hand_over", "not_a_view"}
NO_ROUTE_CALLS = {"cli", "arena", "env", "batch", "client"}


def placeholders(catalogue):
    return {key: sorted(re.findall(r"\{\w+\}", words)) for key, words in catalogue.items()}


@pytest.mark.parametrize("language", sorted({*CATALOGUES, "he"} - {"en"}))
def test_keys_and_placeholders_are_the_same_in_every_language(language):
    assert placeholders(CATALOGUES[language]) == placeholders(ENGLISH)


def test_every_key_that_the_page_uses_has_words():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    scripts = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    used = set(re.findall(rf'"((?:{groups})\.\w+)"', scripts))
    used |= {f"{group}.{kind.name.lower()}" for kind in Category for group in ("hand", "category")}
    used |= {f"bot.{kind}" for kind in bots.NAMES}
    used |= {f"{group}.{kind}" for kind in get_args(MoveKind) for group in ("move", "did")}
    used |= {f"forced.{reason}" for reason in get_args(Reason)}
    used |= {f"{group}.{name}" for name in VARIANT_NAMES for group in ("variant", "aim")}
    used |= {f"start.{name}" for variant in VARIANT_NAMES for name in group_names(variant)}
    used |= {f"reason.{kind}" for kind in get_args(causes.Kind)}
    assert len(used) > 100
    assert used - set(ENGLISH) == set()


def test_every_word_of_the_coach_is_in_the_catalogue_and_none_is_left_over():
    sources = "".join(path.read_text("utf-8") for path in Path(coach.__file__).parent.glob("*.py"))
    names = set(re.findall(r'"why\.(\w+)"|_say\("(\w+)"', sources))
    used = {f"why.{''.join(name)}" for name in names}
    used |= {f"why.by_{kind}" for kind in (*get_args(MoveKind), "other_size")}
    used |= {f"why.{name}_field" for name in reasons._BY_FIELD}
    used |= {f"why.{word}" for word in background._HOW_OFTEN}
    used |= {"why.both", "why.single", "why.better_high", "why.better_low"}
    used |= {"why.sure_high", "why.sure_low"}
    kinds = {*holdings.HIGH_KINDS, *holdings.LOW_KINDS}
    used |= {f"kind.{kind}" for kind in kinds}
    used |= {f"at_least.{kind}" for kind in kinds - set(background._NOTHING)}
    assert used <= set(ENGLISH)
    others = {key for key in ENGLISH if re.match(r"(why|kind|at_least)\.", key)} - used
    assert [key for key in others if f'"{key.removeprefix("why.")}"' not in sources] == []


def raised_codes():
    """Every code given to an error or a refusal, outside the packages that no route calls."""
    makers = {"StudError", "BadValue", "IllegalAction", "UnknownCard", "RangeError", "refusal"}
    for path in WEB.parent.rglob("*.py"):
        if NO_ROUTE_CALLS.isdisjoint(path.relative_to(WEB.parent).parts):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in makers:
                    yield from (each.value for each in node.args[:1] if type(each) is ast.Constant)


def test_every_error_code_and_cause_has_words():
    moves = re.findall(r'return "(\w+)", ', inspect.getsource(refusals))
    codes = {*raised_codes(), *moves, *http_refusals._STATUS_OF} - BEFORE_ANY_PAGE - FOR_PROGRAMS
    assert {"no_such_player", "must_call", "bad_range", "not_found"} <= codes
    keys = {f"error.{code}" for code in codes} | {f"cause.{cause}" for cause in get_args(Cause)}
    assert keys - set(ENGLISH) == set()


def test_no_two_causes_read_alike_and_the_hebrew_is_hebrew():
    for catalogue in CATALOGUES.values():
        said = [catalogue[f"cause.{cause}"] for cause in get_args(Cause)]
        assert len(set(said)) == len(said)
    errors = {key: words for key, words in CATALOGUES["he"].items() if re.match("error|cause", key)}
    assert [key for key, words in errors.items() if not re.search("[א-ת]", words)] == []
