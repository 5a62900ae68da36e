import json
import re

import pytest

from sevenstud import Category, bots
from sevenstud.server.http.pages import STATIC

CATALOGUES = {path.stem: json.loads(path.read_text("utf-8")) for path in STATIC.glob("lang/*.json")}
ENGLISH = CATALOGUES["en"]


def placeholders(catalogue):
    return {key: sorted(re.findall(r"\{\w+\}", words)) for key, words in catalogue.items()}


@pytest.mark.parametrize("language", sorted({*CATALOGUES, "he"} - {"en"}))
def test_keys_and_placeholders_are_the_same_in_every_language(language):
    assert placeholders(CATALOGUES[language]) == placeholders(ENGLISH)


def test_every_key_that_the_page_uses_has_words():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH})
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("*.js"))
    used = set(re.findall(rf'"((?:{groups})\.\w+)"', scripts))
    used |= {f"{group}.{kind.name.lower()}" for kind in Category for group in ("hand", "category")}
    used |= {f"bot.{kind}" for kind in bots.NAMES}
    assert len(used) > 100
    assert used - set(ENGLISH) == set()
