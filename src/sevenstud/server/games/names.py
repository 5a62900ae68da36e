"""Nicknames, which must be visible and must not pass for each other."""

import unicodedata

import regex

from sevenstud.errors import BadValue
from sevenstud.server import limits

_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# The joiner, the variation selectors and the tags of flags are parts of emoji, and stay.
_UNSEEN = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}\p{Cf}]--[\u200d\p{Variation_Selector}\p{Emoji_Component}]]",
    regex.VERSION1,
)
# These are drawn as a gap, though Unicode counts them as letters or symbols.
_BLANK = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]+")
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}]")


def clean_name(typed: str) -> str:
    name = _UNSEEN.sub("", _BLANK.sub(" ", typed))
    name = " ".join(unicodedata.normalize("NFC", name).split()).strip("\u200d ")
    if _UNPRINTABLE.search(name):
        raise BadValue("bad_name", "A name cannot have control characters.", "unprintable_name")
    if not _VISIBLE.search(name):
        raise BadValue("bad_name", "A name needs a letter, a digit or a symbol.", "blank_name")
    if len(name) > limits.NAME_LENGTH:
        message = f"A name may have at most {limits.NAME_LENGTH} characters."
        raise BadValue("bad_name", message, "long_name")
    return name


def standard_form(name: str) -> str:
    """Return the name in Unicode's NFKC_Casefold form, in which look-alike spellings are equal."""
    folded = unicodedata.normalize("NFKC", _IGNORABLE.sub("", name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())
