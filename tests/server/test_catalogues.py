import ast
import inspect
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter
from support.serving import serving

from sevenstud import Category
from sevenstud.engine import refusals
from sevenstud.engine.events import MoveKind
from sevenstud.errors import Cause
from sevenstud.history import causes
from sevenstud.lang import say
from sevenstud.rules import VARIANT_NAMES, Limit
from sevenstud.server.http import refusals as http_refusals
from sevenstud.server.http.page_setup import PageLimits, PageSetup
from sevenstud.server.http.pages import LANG, WEB
from sevenstud.study import coach
from sevenstud.study.coach import background, holdings, reasons
from sevenstud.study.starting_hands import group_names
from sevenstud.table.table import Reason

CATALOGUES = {path.stem: json.loads(path.read_text("utf-8")) for path in LANG.glob("*.json")}
ENGLISH = CATALOGUES["en"]
# These stop the server from starting, so they are only ever printed.
BEFORE_ANY_PAGE = {"bad_data", "bad_url", "cannot_listen", "data_in_use", "newer_data"}
BEFORE_ANY_PAGE |= {"old_sqlite"}
# Only a program meets these. At a table, a bot's error becomes the notice `bot_failed`.
FOR_PROGRAMS = {"bad_match", "bad_rng", "bad_weights", "hand_over", "not_a_view"}
# The solver's. The coach asks only what it can take, or else gives an estimate.
FOR_PROGRAMS |= {"bad_lock", "bad_size", "bad_strategy", "bad_target", "no_such_node"}
FOR_PROGRAMS |= {"other_hand", "too_early", "tree_too_large"}
NO_ROUTE_CALLS = {"cli", "arena", "env", "batch", "client", "cluster", "cluster_worker", "tasks"}
# The forms beside `other` that `Intl.PluralRules` gives a whole number.
PLURAL_FORMS = {"en": {"one"}, "he": {"one", "two"}}
COUNTS = {"count", "hands", "levels", "live", "opponents", "players", "points"}
# Where these count one, another sentence is said, or none.
NEVER_ONE = r"why\.(\w+_field|outs_\w+|one_out_live)|odds\.holdings|form\.usual_prizes"
BARE_NUMBERS = {"tournament.prize"}  # under a heading that says what they are
FORM = re.compile(r"(.+)\[(\w+)=(\w+)\]")


def placeholders(words):
    return set(re.findall(r"\{(\w+)\}", words))


def plain_keys(catalogue):
    return {key: placeholders(words) for key, words in catalogue.items() if "[" not in key}


def plural_forms(catalogue):
    """Return each sentence's forms, as pairs of the count that chooses and the form's name."""
    forms = defaultdict(set)
    for found in filter(None, map(FORM.fullmatch, catalogue)):
        forms[found[1]].add((found[2], found[3]))
    return forms


@pytest.mark.parametrize("language", sorted({*CATALOGUES, "he"} - {"en"}))
def test_keys_and_placeholders_are_the_same_in_every_language(language):
    assert plain_keys(CATALOGUES[language]) == plain_keys(ENGLISH)


@pytest.mark.parametrize("language", CATALOGUES)
def test_every_sentence_with_a_count_has_all_the_forms_of_its_language(language):
    catalogue = CATALOGUES[language]
    forms = plural_forms(catalogue)
    counted = {key for key, names in plain_keys(ENGLISH).items() if names & COUNTS} - BARE_NUMBERS
    for key in counted.union(*map(plural_forms, CATALOGUES.values())):
        needed = PLURAL_FORMS[language] - ({"one"} if re.fullmatch(NEVER_ONE, key) else set())
        assert {form for _, form in forms[key]} == needed, key
        assert len({count for count, _ in forms[key]}) <= 1, key
        for count, form in forms[key]:
            said = placeholders(catalogue[f"{key}[{count}={form}]"])
            assert said | {count} == placeholders(catalogue[key]) | {count}, key
            assert count == "count" or count in placeholders(catalogue[key]), key


def test_a_terminal_says_a_count_as_the_page_does():
    said = [say("report.faults", count=count) for count in (0, 1, 2)]
    assert said == ["0 costly moves", "1 costly move", "2 costly moves"]
    assert say("why.suit_live", live=1, all=10, suit="clubs") == "1 of the 10 other clubs is live"
    assert say("log.hand", number=1) == "Hand 1"


def test_all_that_the_server_lists_for_the_page_has_words(tmp_path):
    with serving(tmp_path) as site:
        setup = TypeAdapter(PageSetup).validate_json(site.get("/page-setup").text)
    keys = {f"form.{rule.name}" for rule in setup.house_rules}
    keys |= {f"phrase.{phrase}" for phrase in setup.phrases}
    keys |= {f"street.{street}" for street in setup.streets}
    keys |= {f"bot.{kind}" for kind in setup.bots}
    keys |= {f"bot_games.{kind}" for kind, games in setup.bots.items() if games != setup.variants}
    keys |= {f"{group}.{name}" for name in setup.variants for group in ("variant", "aim")}
    for group, choices in [("show", setup.shows), ("order", setup.orders), ("by", setup.groupings)]:
        keys |= {f"{group}.{choice}" for choice in choices}
    assert keys - set(ENGLISH) == set()
    # The host's form has a tick for two choices and a list for a number, and nothing else.
    assert {len(rule.choices) for rule in setup.house_rules} <= {0, 2}


def test_a_refusal_names_only_limits_that_the_server_tells_the_page():
    refusing = [words for key, words in ENGLISH.items() if re.match(r"(error|cause)\.", key)]
    assert placeholders("".join(refusing)) <= set(PageLimits.model_fields)


def test_every_key_that_the_page_uses_has_words():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    scripts = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    used = set(re.findall(rf'"((?:{groups})\.\w+)"', scripts))
    used |= {f"{group}.{kind.name.lower()}" for kind in Category for group in ("hand", "category")}
    used |= {f"{group}.{kind}" for kind in get_args(MoveKind) for group in ("move", "did")}
    used |= {f"forced.{reason}" for reason in get_args(Reason)}
    used |= {f"{group}.{limit.name.lower()}" for limit in Limit for group in ("stakes", "keys")}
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
    used |= {f"why.{part}_mixed" for part in ("value_bet", "bluff", "bluff_catcher")}
    kinds = {*holdings.HIGH_KINDS, *holdings.LOW_KINDS}
    used |= {f"kind.{kind}" for kind in kinds}
    used |= {f"at_least.{kind}" for kind in kinds - set(background._NOTHING)}
    assert used <= set(ENGLISH)
    others = {key for key in plain_keys(ENGLISH) if re.match(r"(why|kind|at_least)\.", key)} - used
    assert [key for key in others if f'"{key.removeprefix("why.")}"' not in sources] == []


def raised_codes():
    """Every code given to an error or a refusal, outside the modules that no route calls."""
    makers = {"StudError", "BadValue", "IllegalAction", "UnknownCard", "RangeError", "refusal"}
    for path in WEB.parent.rglob("*.py"):
        if NO_ROUTE_CALLS.isdisjoint(path.relative_to(WEB.parent).with_suffix("").parts):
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
