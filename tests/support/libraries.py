"""Libraries of made-up hands."""

import time
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from sevenstud.cli.console.stats_export import as_json
from sevenstud.history.formats import read_text
from sevenstud.history.phh.writer import phhs_entry
from sevenstud.study.library import hands, names
from sevenstud.study.library.adding import add_all
from sevenstud.study.library.contents import load
from sevenstud.study.library.database import opened
from sevenstud.study.library.entries import entries_of
from sevenstud.study.library.filters import parse_filters
from sevenstud.study.library.importing import FileImport
from sevenstud.study.library.luck import work_out_luck
from sevenstud.study.library.search import select
from sevenstud.study.library.statistics import Statistics
from support.notation import LIMIT
from support.random_play import random_hand
from support.site_writers import NOON, written


def add(db, text, file="hands.txt"):
    entries = [each for each in entries_of(read_text(text, file)) if each.fingerprint]
    outcomes = add_all(db, entries, None)
    work_out_luck(db)
    return [outcome for outcome, _ in outcomes]


def import_files(db, files):
    list(FileImport(db, files).steps())


@contextmanager
def library_of(*texts):
    with opened(None) as db:
        for text in texts:
            add(db, text)
        yield db


def rows_in(db, by=None, **filters):
    """As `stats --json` gives them."""
    return [as_json(row, by) for row in Statistics(select(load(db), parse_filters(**filters)), by)]


def join(db, *typed):
    known = load(db).unjoined
    names.join(db, [id for name in typed for id in known.joinable(name)])


def exported(db):
    records = hands.exported(db, sorted(hands.every_id(db)))
    return "".join(phhs_entry(number, record) for number, record in enumerate(records, 1))


def notes_in(db):
    every = hands.with_ids(db, hands.every_id(db))
    return {h.number: (h.is_marked, h.note) for h in every if h.is_marked or h.note}


def rows_of(text, by=None, joined=(), **filters):
    with library_of(text) as db:
        join(db, *joined)
        return rows_in(db, by, **filters)


def many_hands(count, first=1, site="pokerstars"):
    """A minute apart, with stacks too deep for an all-in."""
    rng, texts = Random(first), []
    for number in range(first, first + count):
        rules = replace(LIMIT, variant=rng.choice(["high", "hilo", "razz"]))
        hand = random_hand(rules, [9000] * rng.randint(2, 6), rng)[1][-1]
        texts.append(written(site, hand, number, NOON + timedelta(minutes=number)))
    return "".join(texts)


@contextmanager
def in_zone(name):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change its clock's zone")
    try:
        with pytest.MonkeyPatch.context() as patched:
            patched.setenv("TZ", name)
            time.tzset()
            yield
    finally:
        time.tzset()
