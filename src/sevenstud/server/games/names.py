"""Nicknames and lines of chat, which must be visible. Names must not pass for each other."""

import unicodedata
from functools import lru_cache

import regex

from sevenstud.errors import BadValue, blaming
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


@blaming("name")
def clean_name(typed: str, longest: int = limits.NAME_LENGTH) -> str:
    name = _one_line(typed)
    if _UNPRINTABLE.search(name):
        raise BadValue("bad_name", "A name cannot have control characters.", "unprintable_name")
    if not _VISIBLE.search(name):
        raise BadValue("bad_name", "A name needs a letter, a digit or a symbol.", "blank_name")
    if len(name) > longest:
        raise BadValue("bad_name", f"A name may have at most {longest} characters.", "long_name")
    return name


@blaming("text")
def clean_chat(typed: str) -> str:
    text = _one_line(_UNPRINTABLE.sub(" ", typed))
    if not _VISIBLE.search(text):
        raise BadValue("bad_chat", "A line of chat needs some text.", "blank_chat")
    if len(text) > limits.CHAT_LENGTH:
        message = f"A line of chat may have at most {limits.CHAT_LENGTH} characters."
        raise BadValue("bad_chat", message, "long_chat")
    return text


def _one_line(typed: str) -> str:
    text = _UNSEEN.sub("", _BLANK.sub(" ", typed))
    return " ".join(unicodedata.normalize("NFC", text).split()).strip("\u200d ")


@lru_cache(maxsize=4096)
def standard_form(name: str) -> str:
    """Return the name in Unicode's NFKC_Casefold form, in which look-alike spellings are equal."""
    folded = unicodedata.normalize("NFKC", _IGNORABLE.sub("", name)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def clean_title(typed: str) -> str:
    return clean_name(typed, limits.CLUB_NAME_LENGTH)
