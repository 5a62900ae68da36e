import os
from contextlib import ExitStack
from functools import cache
from itertools import cycle

import pytest
from support import browsing
from support.deals import LADDER, deck_for, first_deal
from support.serving import fold, serving


@pytest.fixture(scope="package")
def _chromium():
    missing = None
    if not browsing.find_chromium():
        missing = "no Chromium on PATH or in SEVENSTUD_CHROMIUM"
    elif not browsing.AXE.exists():
        missing = "axe-core is not installed: run npm ci"
    if missing:
        (pytest.fail if os.environ.get("SEVENSTUD_NEEDS_BROWSER") else pytest.skip)(missing)
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture
def browser(_chromium):
    shared = _chromium.contexts
    yield _chromium
    for context in _chromium.contexts:
        if context not in shared:
            context.close()


@pytest.fixture
def heads_up(tmp_path):
    """The first to sit is dealt the best board, and the other the bring-in."""
    with serving(tmp_path, first_deal(LADDER[0], LADDER[3])) as site:
        yield site


@pytest.fixture
def ladder(tmp_path):
    with serving(tmp_path, first_deal(*LADDER)) as site:
        yield site


@pytest.fixture(scope="module")
def new_hand(_chromium, tmp_path_factory):
    """Return Ada's page and her table, with a hand just dealt in which Ben must bring in.

    She is the host, and her page's clock is stopped. Opening a page costs more than most tests, so
    those that ask for the same details share one.
    """

    @cache
    def opened(no_limit, size, locale):
        deals = cycle([(LADDER[3], LADDER[0]), (LADDER[0], LADDER[3])])  # The button moves.
        folder = tmp_path_factory.mktemp("data")
        site = stack.enter_context(serving(folder, lambda: deck_for(*next(deals))))
        table = site.table("Ada", "Ben", no_limit=no_limit, timer=1000, pause=99)
        details = {"size": dict(size), "locale": locale, "has_touch": dict(size) == browsing.PHONE}
        page = browsing.visit_as(_chromium, table, "Ada", host=True, clock=True, **details)
        stack.callback(page.context.close)
        browsing.freeze(page)
        return page, table

    def deal(no_limit=True, size=browsing.PHONE, locale="en"):
        page, table = opened(no_limit, tuple(size.items()), locale)
        browsing.sent_by(page)
        table.send("host", "start")
        table.finish_hand(fold)
        for name in ("Ada", "Ben"):
            table.send(name, "rebuy")
        table.next_hand()
        browsing.seen(page, table)
        browsing.start_afresh(page)
        return page, table

    with ExitStack() as stack:
        yield deal
