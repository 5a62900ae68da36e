"""The catalogues: each sentence of the page and of the coach, in each language.

A sentence with a count has a key for each other form of its language, beside its own:

    "report.faults": "{count} costly moves",
    "report.faults[count=one]": "1 costly move",

The forms have the names that `Intl.PluralRules` gives them, and the plain key is the form `other`.
"""

import json
from functools import cache
from importlib.resources import files


@cache
def _english() -> dict[str, str]:
    return dict(json.loads((files(__name__) / "en.json").read_text("utf-8")))


def say(key: str, /, **values: object) -> str:
    """Return a sentence in English, as the page would word it."""
    sentences = _english()
    singulars = (f"{key}[{name}=one]" for name, value in values.items() if value == 1)
    return sentences[next((form for form in singulars if form in sentences), key)].format(**values)
